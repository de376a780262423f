{ Threads share the heap, strings and locks, and each has its own thread variables and exceptions. }
program Threads;

{$mode objfpc}{$H+}

uses CThreads, SysUtils, Classes, SyncObjs;

type
  TWorker = class(TThread)
    procedure Execute; override;
    procedure Report;
  end;

var
  Lock: TCriticalSection;
  Signal: TEvent;
  Shared: string;
  Total, Reports: Integer;

threadvar
  Own: Integer;

procedure TWorker.Report;
begin
  Inc(Reports, Ord(GetCurrentThreadId = MainThreadID));
end;

procedure TWorker.Execute;
var
  Round: Integer;
  Mine: string;
begin
  Signal.WaitFor(INFINITE);
  for Round := 1 to 20000 do
    try
      Lock.Enter;
      Mine := Shared;
      Shared := StringOfChar('x', Round mod 300);
      Inc(Total);
      Lock.Leave;
      Inc(Own, Ord(Mine = StringOfChar('x', Length(Mine))));
      if Round mod 100 = 0 then
        Abort;
    except
      on EAbort do
        Inc(Own);
    end;
  Synchronize(@Report);
  ReturnValue := Own;
end;

{ The comparison needs an aligned stack. }
function Twice(Parameter: Pointer): PtrInt;
var
  Pair: array[0..1] of Pointer;
begin
  Pair[0] := Parameter;
  Pair[1] := nil;
  Result := 2 * PtrInt(Parameter) * Ord(not CompareMem(Pointer(Shared), @Pair, SizeOf(Pair)));
end;

var
  Workers: array[1..4] of TWorker;
  Index: Integer;
begin
  Own := 5;
  Lock := TCriticalSection.Create;
  Signal := TEvent.Create(nil, True, False, '');
  WriteLn(Signal.WaitFor(1));
  for Index := 1 to 4 do
    Workers[Index] := TWorker.Create(False);
  Signal.SetEvent;
  for Index := 1 to 4 do
  begin
    WriteLn(Workers[Index].WaitFor);
    Workers[Index].Free;
  end;
  WriteLn(Total, ' ', Reports, ' ', Own, ' ', WaitForThreadTerminate(BeginThread(@Twice, Pointer(21)), 0));
end.
