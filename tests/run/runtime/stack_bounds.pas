{ StackBottom and StackLength enclose the locals of the thread that asks. }
{$mode objfpc}{$H+}
uses cthreads;

function IsOnStack(Place: Pointer): Boolean;
begin
  Result := (PtrUInt(Place) > PtrUInt(StackBottom)) and (PtrUInt(Place) - PtrUInt(StackBottom) < StackLength);
end;

var
  InThread, MainInThread: Boolean;

function Work(MainLocal: Pointer): PtrInt;
var
  Local: LongInt;
begin
  InThread := IsOnStack(@Local);
  MainInThread := IsOnStack(MainLocal);
  Result := 0;
end;

procedure Check;
var
  Local: array[0..255] of LongInt;
begin
  WriteLn(IsOnStack(@Local));
  WaitForThreadTerminate(BeginThread(@Work, @Local), 0);
  WriteLn(InThread, ' ', MainInThread);
end;

begin
  Check;
end.
