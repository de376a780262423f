{ exit: 217 }
{ With SysUtils, run-time errors and faults are exceptions. }
program RunTimeErrors;

{$mode objfpc}{$H+}{$R+}{$Q+}{$C+}

uses SysUtils;

var
  Nowhere: PInteger;
  Small: Byte;
  F: Text;

procedure Provoke(Kind: Int64);
begin
  case Kind of
    1: WriteLn(Kind div ParamCount);
    2: Nowhere^ := 1;
    3: Small := Kind * 100;
    4: WriteLn(High(Int64) + Kind);
    5: Reset(F);
    6: WriteLn((TObject.Create as Exception).Message);
    7: Abort;
  end;
end;

var
  Kind: Integer;
begin
  Nowhere := nil;
  Assign(F, '/no/such/file');
  for Kind := 1 to 7 do
    try
      Provoke(Kind);
    except
      on E: Exception do
        WriteLn(E.ClassName, ': ', E.Message);
    end;
  raise Exception.CreateFmt('nothing catches %d', [1]);
end.
