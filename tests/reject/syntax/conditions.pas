program Conditions;
{$if Absent} {$endif} // error: use defined()
{$error stop here} // error: stop here
begin
{$ifdef FPC} // error: has no $endif
end.
