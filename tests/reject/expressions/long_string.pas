{ Without long strings, a long text may be written in place, but not through a constant's name. }
program long_string;

const
  Line = 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx';
  Page = Line + Line + Line;

var
  Long: AnsiString;
begin
  Long := Line + Line + Line;
  Long := Page; // error: more than 255 characters
end.
