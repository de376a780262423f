{ The same float operation gives another result after the program changes the mode. }
program FloatModes;
{$mode objfpc}

uses Math, SysUtils;

procedure Show(Value: Double);
begin
  WriteLn(HexStr(PQWord(@Value)^, 16));
end;

var
  One, Three, Zero: Double;
  Large: Int64;
  Mode: TFPURoundingMode;
begin
  One := 1;
  Three := 3;
  Zero := ParamCount;
  Large := High(Int64) - ParamCount;
  for Mode in TFPURoundingMode do
  begin
    SetRoundMode(Mode);
    Show(One / Three);
    Show(Large);
  end;
  SetExceptionMask(GetExceptionMask + [exZeroDivide]);
  Show(One / Zero);
  SetExceptionMask(GetExceptionMask - [exZeroDivide]);
  try
    Show(One / Zero);
  except
    on EMathError do WriteLn('trapped');
    on EDivByZero do WriteLn('trapped');
  end;
end.
