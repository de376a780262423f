{ A statement that fills a string can lie in a block that nothing reaches. }
program unreached_filling;
{$mode objfpc}{$H+}{$goto on}
var
  Log: string;

procedure Skip(First, Second: Integer);
label
  Unused, Done;
begin
  goto Done;
Unused:
  Log := Log + 'never';
Done:
  WriteLn(First, Second, Log);
end;

begin
  Skip(1, 2);
end.
