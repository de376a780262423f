{ Soundex: a code that English names share when they sound alike. }
unit StrUtils.Sounds;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

type
  TSoundexLength = 1..MaxInt;
  TSoundexIntLength = 1..8;
  TCompareTextProc = function(const Text, Other: AnsiString): Boolean;

function Soundex(const Text: AnsiString; Size: TSoundexLength = 4): AnsiString;
function SoundexInt(const Text: AnsiString; Size: TSoundexIntLength = 4): Integer;
function DecodeSoundexInt(Value: Integer): AnsiString;
function SoundexWord(const Text: AnsiString): Word;
function DecodeSoundexWord(Value: Word): AnsiString;
function SoundexCompare(const Text, Other: AnsiString; Size: TSoundexLength = 4): Integer;
function SoundexSimilar(const Text, Other: AnsiString; Size: TSoundexLength = 4): Boolean;
function SoundexProc(const Text, Other: AnsiString): Boolean;
function AnsiResemblesText(const Text, Other: AnsiString): Boolean;
function ResemblesText(const Text, Other: AnsiString): Boolean;

const
  AnsiResemblesProc: TCompareTextProc = @SoundexProc;
  ResemblesProc: TCompareTextProc = @SoundexProc;

implementation

uses SysUtils;

{ A vowel, 0, parts two consonants of one group. What is silent, -, does not. }
function GroupOf(Letter: Char): Char;
const
  Groups: array['A'..'Z'] of Char = '0123012-02245501262301-2-2';
begin
  if UpCase(Letter) in ['A'..'Z'] then
    Result := Groups[UpCase(Letter)]
  else
    Result := '0';
end;

function Soundex(const Text: AnsiString; Size: TSoundexLength): AnsiString;
var
  Previous, Group: Char;
  Index: SizeInt;
begin
  if Text = '' then
    Exit('');
  Result := UpCase(Text[1]);
  Previous := '0'; { as in fpc, the first letter hides no other of its group }
  for Index := 2 to Length(Text) do
  begin
    Group := GroupOf(Text[Index]);
    if not (Group in ['0', '-', Previous]) then
      Result := Result + Group;
    if Group <> '-' then
      Previous := Group;
  end;
  Result := Copy(Result + StringOfChar('0', Size), 1, Size);
end;

{ The letter and the first digit are in base 26, the other digits in base 7, and the length in base 9. }
function SoundexInt(const Text: AnsiString; Size: TSoundexIntLength): Integer;
var
  Code: AnsiString;
  Index: Integer;
begin
  Code := Soundex(Text + Copy('A', 1, Ord(Text = '')), Size);
  Result := Ord(Code[1]) - Ord('A');
  for Index := 2 to Size do
    Result := Result * (7 + 19 * Ord(Index = 2)) + Ord(Code[Index]) - Ord('0');
  Result := Result * 9 + Size;
end;

function DecodeSoundexInt(Value: Integer): AnsiString;
var
  Size, Index, Base: Integer;
begin
  Size := Value mod 9;
  Value := Value div 9;
  Result := '';
  for Index := Size downto 2 do
  begin
    Base := 7 + 19 * Ord(Index = 2);
    Result := Chr(Ord('0') + Value mod Base) + Result;
    Value := Value div Base;
  end;
  Result := Chr(Ord('A') + Value) + Result;
end;

function SoundexWord(const Text: AnsiString): Word;
begin
  Result := SoundexInt(Text) div 9;
end;

function DecodeSoundexWord(Value: Word): AnsiString;
begin
  Result := DecodeSoundexInt(Value * 9 + 4);
end;

function SoundexCompare(const Text, Other: AnsiString; Size: TSoundexLength): Integer;
begin
  Result := AnsiCompareStr(Soundex(Text, Size), Soundex(Other, Size));
end;

function SoundexSimilar(const Text, Other: AnsiString; Size: TSoundexLength): Boolean;
begin
  Result := SoundexCompare(Text, Other, Size) = 0;
end;

function SoundexProc(const Text, Other: AnsiString): Boolean;
begin
  Result := SoundexSimilar(Text, Other);
end;

function AnsiResemblesText(const Text, Other: AnsiString): Boolean;
begin
  Result := Assigned(AnsiResemblesProc) and AnsiResemblesProc(Text, Other);
end;

function ResemblesText(const Text, Other: AnsiString): Boolean;
begin
  Result := Assigned(ResemblesProc) and ResemblesProc(Text, Other);
end;

end.
