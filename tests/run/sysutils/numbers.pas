{ Numbers to text and back: FloatToStrF, FormatFloat, Format and the StrTo family. }
program Numbers;

{$mode objfpc}{$H+}

uses SysUtils;

const
  Values: array[0..12] of Double = (0, 0.5, -0.04, 2.6751, -1234.5678, 999.999, 1234567.891, 1e14, 1e15, 1.5e-5, 1e-5,
    1.25e-7, -1.5e100);
  Pictures: array[0..10] of string = ('', '0', '0.00', '#.##', '#,##0.0#', '000', '0.00E+00', '00.#e-0',
    '0.0;(0.0);nil', '"n="0 ''x''', '00-00');

procedure TryFormat(const Pattern: string; const Args: array of const);
begin
  try
    WriteLn(Format(Pattern, Args));
  except
    on E: EConvertError do
      WriteLn(E.Message);
  end;
end;

var
  X: Double;
  Money: Currency;
  Picture: string;
  Settings: TFormatSettings;
begin
  for X in Values do
  begin
    WriteLn(FloatToStr(X), '|', FloatToStrF(X, ffGeneral, 4, 2), '|', FloatToStrF(X, ffExponent, 5, 2), '|',
      FloatToStrF(X, ffExponent, 5, 0));
    if (Abs(X) > 1e13) or (X > 0) and (X < 0.01) then
      Continue;
    WriteLn(FloatToStrF(X, ffFixed, 15, 2), '|', FloatToStrF(X, ffNumber, 15, 0), '|',
      FloatToStrF(X, ffCurrency, 15, 2));
    WriteLn(Format('%e|%.3e|%f|%10.3f|%.4g|%n|%m', [X, X, X, X, X, X, X]));
    for Picture in Pictures do
      Write(FormatFloat(Picture, X), '|');
    WriteLn;
  end;
  Money := -1234.5;
  WriteLn(CurrToStr(Money), ' ', FloatToStr(Money), ' ', Format('%f %g', [Money, 0.25]), ' ',
    CurrToStr(StrToCurr('100')));
  TryFormat('%d|%5d|%-5d|%.3d|%6.3d|%u|%x|%.4x|%%', [1, 2, 3, -4, 5, -1, -1, 255]);
  TryFormat('%s|%6s|%-6s|%.2s|%1:s|%s|%0:s', ['a', 'bc', 'def', 'ghi']);
  TryFormat('%*d|%-*.*f|%d', [4, 1, 7, 1, 2.25, Int64(1) shl 40]);
  WriteLn(Format('%p', [Pointer(255)]) = IntToHex(255, 2 * SizeOf(Pointer)));
  TryFormat('%d %d', [1]);
  TryFormat('%d', ['one']);
  TryFormat('%f', [1]);
  WriteLn(IntToHex(-1, 2), ' ', IntToHex(255, 4), ' ', IntToHex(Byte(5)), ' ', StrToIntDef('x', 7), ' ',
    StrToInt('$10'));
  WriteLn(BoolToStr(True), BoolToStr(False, True), StrToBool('true'), StrToBool('0'), StrToFloat(' 1.5 '):0:1);
  Settings := FormatSettings;
  Settings.DecimalSeparator := ',';
  WriteLn(FloatToStr(StrToFloat('2,5', Settings), Settings), TryStrToFloat('2.5', X, Settings),
    TryStrToFloat('1,5', X));
  try
    StrToInt('1x');
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
end.
