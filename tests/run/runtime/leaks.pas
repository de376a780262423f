{ exit: 203 }
{ only: lathe }
{ HeapTrc notices a block that was lost. }
program Leaks;

{$mode objfpc}{$H+}

uses HeapTrc;

var
  Held: string;
begin
  HaltOnNotReleased := True;
  Held := StringOfChar('x', 100);
  GetMem(Length(Held) - 36);
end.
