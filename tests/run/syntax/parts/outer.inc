const
  Included = 'outer and ' + {$I inner};
