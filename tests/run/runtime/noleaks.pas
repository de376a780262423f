{ only: lathe }
{ HeapTrc does not take the string that a global still holds for a leak. }
program NoLeaks;

{$mode objfpc}{$H+}

uses HeapTrc;

var
  Held: string;
begin
  HaltOnNotReleased := True;
  Held := StringOfChar('x', 100);
end.
