{ What SysUtils and DateUtils give at the edges of their formats, and when they fail. }
program Edges;

{$mode objfpc}{$H+}

uses SysUtils, DateUtils;

procedure ShowPicture(const Picture: string);
const
  Values: array[0..5] of Double = (0, 0.004, -0.004, 12.5, -1234.567, 1e20);
var
  Value: Double;
begin
  for Value in Values do
    Write('[', FormatFloat(Picture, Value), ']');
  WriteLn;
end;

procedure ShowFault(const Text: string; const Pattern: string = '');
begin
  try
    if Pattern = '' then
      StrToDateTime(Text)
    else
      ScanDateTime(Pattern, Text);
  except
    on E: EConvertError do
      WriteLn(E.Message);
  end;
end;

var
  Moment: TDateTime = 8;
  Truth: Boolean = True;
  Small: Single = 1e10;
begin
  ShowPicture('0.##');
  ShowPicture('#,###.##');
  ShowPicture('##0.0E+0');
  ShowPicture('0E0');
  ShowPicture('n.a.');
  WriteLn(Format('%*d|%-*d|%.0g', [-4, 1, -4, 2, 2.5]), Format('100% sure, 5%', []), ' ', FloatToStr(Small));

  WriteLn(TryEncodeDate(2021, 2, 29, Moment), TryEncodeTime(25, 0, 0, 0, Moment),
    TryStrToBool('x', Truth), Moment:4:1, Truth, StrToFloat(#9'1.5'#10):4:1);
  WriteLn(CompareStr('z', 'a'), CompareStr('abc', 'a'):3, CompareText('a', 'abc'):3, AnsiCompareStr('a', 'z'):3,
    AnsiCompareText('abc', 'a'):3, StrComp('z', 'a'):3);
  WriteLn(IntToHex(ShortInt(-2)));
  WriteLn(Length('a,b,,c'.Split([','], 3, TStringSplitOptions.ExcludeLastEmpty)));

  WriteLn(FormatDateTime('yyyy_w', 43831));
  WriteLn(TryISOStrToDateTime('2020-12-31T10:00:00+02:00', Moment), ' ', DateToISO8601(Moment), ' ',
    DateToISO8601(ISO8601ToDate('2020-12-31T10:00:00+02:00')));
  ShowFault('31-2-2020');
  ShowFault('1-2-2020 25:00');
  ShowFault('25:00');
  ShowFault('1/2/2020 10:00');
  ShowFault('2020/01/02', 'yyyy-mm-dd');
  ShowFault('2020-xx-02', 'yyyy-mm-dd');
  ShowFault('2020 xx', 'yyyy mmm');
end.
