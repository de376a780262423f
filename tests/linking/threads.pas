{ Threads of both kinds use both heaps and their own variables. }
program Threads;
{$mode objfpc}{$H+}

uses CThreads, SysUtils;

function malloc(Size: SizeInt): Pointer; cdecl; external 'c';
procedure free(Block: Pointer); cdecl; external 'c';
function pthread_create(out Id: PtrUInt; Attributes, Routine, Parameter: Pointer): Integer; cdecl; external 'pthread';
function pthread_join(Id: PtrUInt; Outcome: Pointer): Integer; cdecl; external 'pthread';

threadvar
  Own: Integer;

var
  Total: Integer;
  Lock: TRTLCriticalSection;

function Work(Parameter: Pointer): PtrInt;
var
  Round: Integer;
begin
  for Round := 1 to 20000 do
    try
      free(malloc(Round mod 100));
      Own := StrToInt(IntToStr(Own + 1));
      if Round mod 100 = 0 then
        Abort;
    except
      EnterCriticalSection(Lock);
      Inc(Total);
      LeaveCriticalSection(Lock);
    end;
  Result := Own;
end;

function ForeignWork(Parameter: Pointer): PtrInt; cdecl;
begin
  Result := Work(Parameter);
end;

var
  Ours: array[1..2] of TThreadID;
  Theirs: array[1..2] of PtrUInt;
  Outcome: PtrInt;
  Index: Integer;
begin
  InitCriticalSection(Lock);
  for Index := 1 to 2 do
  begin
    Ours[Index] := BeginThread(@Work);
    pthread_create(Theirs[Index], nil, @ForeignWork, nil);
  end;
  for Index := 1 to 2 do
  begin
    pthread_join(Theirs[Index], @Outcome);
    WriteLn(WaitForThreadTerminate(Ours[Index], 0), ' ', Outcome);
  end;
  WriteLn(Total, ' ', Own);
end.
