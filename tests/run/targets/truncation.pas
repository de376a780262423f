{ targets: x86_64 i386 }
{ The x87 truncates alike in each rounding mode, up to the ends of Int64, and leaves the mode as it was. }
program Truncation;

{$mode objfpc}

uses Math, SysUtils;

var
  Samples: array[0..11] of Extended = (0, 0.25, 0.5, 0.75, 1, 2.5, 3.5, 4294967295.75, 9007199254740993.5,
    9223372036854775807.0, 9223372036854775807.5, 9223372036854775808.0);

procedure Show(Value: Extended);
var
  Narrow: Double;
begin
  Narrow := Value / 4;
  try
    Write(' ', Trunc(Value));
  except
    on EInvalidOp do
      Write(' invalid');
  end;
  if Abs(Value) < 1e10 then
    Write('/', Trunc(Narrow));
end;

var
  Mode: TFPURoundingMode;
  Sample: Extended;
begin
  for Mode in TFPURoundingMode do
    for Sample in Samples do
    begin
      SetRoundMode(Mode);
      Show(Sample);
      Write(' ', Round(Samples[3]), Round(-Samples[3]));
      Show(-Sample);
      WriteLn;
    end;
end.
