{ exit: 216 }
{ Without SysUtils, handlers see a run-time error as an exception without an object. }
program Faults;

{$mode objfpc}{$H+}

var
  Nowhere: PInteger;
  Nothing: procedure;
  Zero: Double;

procedure Provoke(Kind: Integer);
begin
  case Kind of
    1: WriteLn(Kind div ParamCount);
    2: Nowhere^ := 1;
    3: Nothing;
    4: WriteLn(1 / Zero);
    5: WriteLn(GetMem(High(PtrInt)) = nil);
  end;
end;

var
  Kind: Integer;
begin
  Nowhere := nil;
  Nothing := nil;
  Zero := ParamCount;
  for Kind := 1 to 5 do
    try
      Provoke(Kind);
    except
      WriteLn(Kind, ' gave ', ErrorCode);
    end;
  try
    Provoke(2);
  finally
    WriteLn('cleaned up');
  end;
end.
