{ Sound syntax with wrong names and types. }
program Mistyped;

{$mode objfpc}{$H+}

procedure Greet(const Name: string; Times: Integer);
begin
end;

var
  Counter: Integer;

begin
  Countr := 1;
  Counter := 'one';
  Greet('you');
  if Counter then
    WriteLn(IntToStr(Counter));
end.
