{ Sets, small and large, constant and not. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks;

type
  TDay = (Monday, Tuesday, Wednesday, Thursday, Friday);
  TDays = set of TDay;
  TChars = set of Char;

const
  Letters = ['a'..'z', 'A'..'Z'];
  Consonants = Letters - ['a', 'e', 'i', 'o', 'u'];
  Early: TDays = [Monday..Tuesday];
  Table: array[Boolean] of TChars = ([], Letters + ['_']);

function Span(First, Last: Char): TChars;
begin
  Result := [First..Last];
end;

var
  Days: TDays;
  Day: TDay;
  Chars: TChars;
  Letter: Char;
  Seen: AnsiString;
  Number: Integer;
begin
  Check((SizeOf(TDays) = 4) and (SizeOf(TChars) = 32));
  Day := Friday;
  Days := Early + [Day];
  Check((Friday in Days) and not (Wednesday in Days) and (Early <= Days) and not (Early >= Days));
  Exclude(Days, Monday);
  Include(Days, Thursday);
  Check((Days = [Tuesday, Thursday, Friday]) and (Days * Early = [Tuesday]) and (Days - Days = []));
  Check(Days >< Early = [Monday, Thursday..Day]);
  Chars := Span('a', 'f') * Consonants + [#200];
  Seen := '';
  for Letter in Chars do
    Seen := Seen + Letter;
  Check(Seen = 'bcdf'#200);
  Check(('_' in Table[True]) and not ('_' in Table[False]) and (Chars <> Table[True]));
  Number := 300;
  Check(not (Number in [44, 1..5]) and not (Number - 301 in [0..255]) and (7 in [1, Number - 295..Number - 290]));
  Number := 0;
  for Day in [Friday, Tuesday] do
    Number := Number * 10 + Ord(Day);
  Check(Number = 14);
end.
