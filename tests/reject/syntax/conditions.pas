program Conditions;
begin
{$if Absent} {$endif} // error: use defined()
{$error stop here} // error: stop here
{$ifdef FPC} // error: has no $endif
end.
