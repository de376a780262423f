{ Finds and compares strings. A position counts from one, and zero means that nothing was found.

  `Text` in a name means that the case of letters is ignored, and `Str` that it matters. }
unit StrUtils.Searching;

{$mode objfpc}{$H+}

interface

uses SysUtils;

const
  WordDelimiters: TSysCharSet = [#0..#255] - ['a'..'z', 'A'..'Z', '0'..'9'];

type
  SizeIntArray = array of SizeInt;
  TStringSearchOption = (soDown, soMatchCase, soWholeWord);
  TStringSearchOptions = set of TStringSearchOption;

function PosEx(const SubStr, S: AnsiString; Offset: SizeInt = 1): SizeInt; overload;
function PosEx(Wanted: Char; const S: AnsiString; Offset: SizeInt = 1): SizeInt; overload;
function PosEx(const SubStr, S: UnicodeString; Offset: SizeInt = 1): SizeInt; overload;
{ The last match that ends at Limit or before. }
function RPosEx(const SubStr, S: AnsiString; Limit: SizeInt): SizeInt;
function RPos(const SubStr, S: AnsiString): SizeInt;
function NPos(const SubStr, S: AnsiString; Number: Integer): SizeInt;
function PosSetEx(const Chars: TSysCharSet; const S: AnsiString; Offset: SizeInt): SizeInt; overload;
function PosSetEx(const Chars, S: AnsiString; Offset: SizeInt): SizeInt; overload;
function PosSet(const Chars: TSysCharSet; const S: AnsiString): SizeInt; overload;
function PosSet(const Chars, S: AnsiString): SizeInt; overload;
function FindMatchesBoyerMooreCaseSensitive(const S, Pattern: AnsiString; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
function FindMatchesBoyerMooreCaseInsensitive(const S, Pattern: AnsiString; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
{ Searches after the selection, or before it. }
function SearchBuf(Buffer: PChar; BufferLength, SelectionStart, SelectionLength: SizeInt; Wanted: AnsiString;
  Options: TStringSearchOptions = [soDown]): PChar;

function AnsiContainsStr(const Text, Part: AnsiString): Boolean;
function AnsiContainsText(const Text, Part: AnsiString): Boolean;
function AnsiStartsStr(const Part, Text: AnsiString): Boolean;
function AnsiStartsText(const Part, Text: AnsiString): Boolean;
function AnsiEndsStr(const Part, Text: AnsiString): Boolean;
function AnsiEndsText(const Part, Text: AnsiString): Boolean;
function ContainsStr(const Text, Part: AnsiString): Boolean;
function ContainsText(const Text, Part: AnsiString): Boolean;
function StartsStr(const Part, Text: AnsiString): Boolean;
function StartsText(const Part, Text: AnsiString): Boolean;
function EndsStr(const Part, Text: AnsiString): Boolean;
function EndsText(const Part, Text: AnsiString): Boolean;

{ An index counts from zero, and is -1 if no value matches. }
function AnsiIndexStr(const Text: AnsiString; const Values: array of AnsiString): Integer;
function AnsiIndexText(const Text: AnsiString; const Values: array of AnsiString): Integer;
function IndexStr(const Text: AnsiString; const Values: array of AnsiString): Integer; overload;
function IndexStr(const Text: UnicodeString; const Values: array of UnicodeString): Integer; overload;
function IndexText(const Text: AnsiString; const Values: array of AnsiString): Integer;
function AnsiMatchStr(const Text: AnsiString; const Values: array of AnsiString): Boolean;
function AnsiMatchText(const Text: AnsiString; const Values: array of AnsiString): Boolean;
function MatchStr(const Text: AnsiString; const Values: array of AnsiString): Boolean; overload;
function MatchStr(const Text: UnicodeString; const Values: array of UnicodeString): Boolean; overload;
function MatchText(const Text: AnsiString; const Values: array of AnsiString): Boolean;

{ In a pattern, `?` stands for any character, and `*` for any number of them. }
function IsWild(const S, Pattern: AnsiString; IgnoreCase: Boolean): Boolean;
function FindPart(const Pattern, S: AnsiString): SizeInt;
{ Orders runs of digits by their value. Gives -1, 0 or 1. }
function NaturalCompareText(const S1, S2: AnsiString): Integer;

implementation

function PosEx(const SubStr, S: AnsiString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(SubStr, S, Offset);
end;

function PosEx(Wanted: Char; const S: AnsiString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Wanted, S, Offset);
end;

function PosEx(const SubStr, S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(SubStr, S, Offset);
end;

function OccursAt(const SubStr, S: AnsiString; Position: SizeInt): Boolean;
begin
  Result := (Position >= 1) and (Position + Length(SubStr) - 1 <= Length(S)) and (CompareByte(PChar(S)[Position - 1],
    PChar(SubStr)^, Length(SubStr)) = 0);
end;

function RPosEx(const SubStr, S: AnsiString; Limit: SizeInt): SizeInt;
begin
  if Limit > Length(S) then
    Limit := Length(S);
  if SubStr <> '' then
    for Result := Limit - Length(SubStr) + 1 downto 1 do
      if (S[Result] = SubStr[1]) and OccursAt(SubStr, S, Result) then
        Exit;
  Result := 0;
end;

function RPos(const SubStr, S: AnsiString): SizeInt;
begin
  Result := RPosEx(SubStr, S, Length(S));
end;

function NPos(const SubStr, S: AnsiString; Number: Integer): SizeInt;
begin
  Result := 0;
  for Number := Number downto 1 do
  begin
    Result := Pos(SubStr, S, Result + 1);
    if Result = 0 then
      Exit;
  end;
end;

function PosSetEx(const Chars: TSysCharSet; const S: AnsiString; Offset: SizeInt): SizeInt;
begin
  if Offset >= 1 then
    for Result := Offset to Length(S) do
      if S[Result] in Chars then
        Exit;
  Result := 0;
end;

function PosSetEx(const Chars, S: AnsiString; Offset: SizeInt): SizeInt;
var
  Wanted: TSysCharSet = [];
  Letter: Char;
begin
  for Letter in Chars do
    Include(Wanted, Letter);
  Result := PosSetEx(Wanted, S, Offset);
end;

function PosSet(const Chars: TSysCharSet; const S: AnsiString): SizeInt;
begin
  Result := PosSetEx(Chars, S, 1);
end;

function PosSet(const Chars, S: AnsiString): SizeInt;
begin
  Result := PosSetEx(Chars, S, 1);
end;

function FindMatchesBoyerMooreCaseSensitive(const S, Pattern: AnsiString; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
var
  Count, Position: SizeInt;
begin
  Count := 0;
  Position := Pos(Pattern, S);
  while (Position > 0) and (MatchAll or (Count = 0)) do
  begin
    if Count = Length(Matches) then
      SetLength(Matches, 2 * Count + 1);
    Matches[Count] := Position;
    Inc(Count);
    Position := Pos(Pattern, S, Position + 1);
  end;
  SetLength(Matches, Count);
  Result := Count > 0;
end;

function FindMatchesBoyerMooreCaseInsensitive(const S, Pattern: AnsiString; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
begin
  Result := FindMatchesBoyerMooreCaseSensitive(AnsiLowerCase(S), AnsiLowerCase(Pattern), Matches, MatchAll);
end;

function SearchBuf(Buffer: PChar; BufferLength, SelectionStart, SelectionLength: SizeInt; Wanted: AnsiString;
  Options: TStringSearchOptions): PChar;
var
  Text: AnsiString;
  Position: SizeInt;

  function IsEdge(Index: SizeInt): Boolean;
  begin
    Result := not (soWholeWord in Options) or (Index < 1) or (Index > Length(Text)) or (Text[Index] in WordDelimiters);
  end;

begin
  SetString(Text, Buffer, BufferLength);
  if not (soMatchCase in Options) then
  begin
    Text := AnsiLowerCase(Text);
    Wanted := AnsiLowerCase(Wanted);
  end;
  if soDown in Options then
    Position := Pos(Wanted, Text, SelectionStart + SelectionLength + 1)
  else
    Position := RPosEx(Wanted, Text, SelectionStart + Ord(SelectionStart < BufferLength));
  while (Position > 0) and not (IsEdge(Position - 1) and IsEdge(Position + Length(Wanted))) do
    if soDown in Options then
      Position := Pos(Wanted, Text, Position + 1)
    else
      Position := RPosEx(Wanted, Text, Position + Length(Wanted) - 2);
  if Position = 0 then
    Exit(nil);
  Result := Buffer + Position - 1;
end;

function AnsiContainsStr(const Text, Part: AnsiString): Boolean;
begin
  Result := Pos(Part, Text) > 0;
end;

function AnsiContainsText(const Text, Part: AnsiString): Boolean;
begin
  Result := Pos(AnsiUpperCase(Part), AnsiUpperCase(Text)) > 0;
end;

function AnsiStartsStr(const Part, Text: AnsiString): Boolean;
begin
  Result := OccursAt(Part, Text, 1);
end;

function AnsiStartsText(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiSameText(Copy(Text, 1, Length(Part)), Part);
end;

function AnsiEndsStr(const Part, Text: AnsiString): Boolean;
begin
  Result := OccursAt(Part, Text, Length(Text) - Length(Part) + 1);
end;

function AnsiEndsText(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiSameText(RightStr(Text, Length(Part)), Part);
end;

function ContainsStr(const Text, Part: AnsiString): Boolean;
begin
  Result := AnsiContainsStr(Text, Part);
end;

function ContainsText(const Text, Part: AnsiString): Boolean;
begin
  Result := AnsiContainsText(Text, Part);
end;

function StartsStr(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiStartsStr(Part, Text);
end;

function StartsText(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiStartsText(Part, Text);
end;

function EndsStr(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiEndsStr(Part, Text);
end;

function EndsText(const Part, Text: AnsiString): Boolean;
begin
  Result := AnsiEndsText(Part, Text);
end;

function AnsiIndexStr(const Text: AnsiString; const Values: array of AnsiString): Integer;
begin
  for Result := 0 to High(Values) do
    if Values[Result] = Text then
      Exit;
  Result := -1;
end;

function AnsiIndexText(const Text: AnsiString; const Values: array of AnsiString): Integer;
begin
  for Result := 0 to High(Values) do
    if AnsiSameText(Values[Result], Text) then
      Exit;
  Result := -1;
end;

function IndexStr(const Text: AnsiString; const Values: array of AnsiString): Integer;
begin
  Result := AnsiIndexStr(Text, Values);
end;

function IndexStr(const Text: UnicodeString; const Values: array of UnicodeString): Integer;
begin
  for Result := 0 to High(Values) do
    if Values[Result] = Text then
      Exit;
  Result := -1;
end;

function IndexText(const Text: AnsiString; const Values: array of AnsiString): Integer;
begin
  Result := AnsiIndexText(Text, Values);
end;

function AnsiMatchStr(const Text: AnsiString; const Values: array of AnsiString): Boolean;
begin
  Result := AnsiIndexStr(Text, Values) >= 0;
end;

function AnsiMatchText(const Text: AnsiString; const Values: array of AnsiString): Boolean;
begin
  Result := AnsiIndexText(Text, Values) >= 0;
end;

function MatchStr(const Text: AnsiString; const Values: array of AnsiString): Boolean;
begin
  Result := AnsiMatchStr(Text, Values);
end;

function MatchStr(const Text: UnicodeString; const Values: array of UnicodeString): Boolean;
begin
  Result := IndexStr(Text, Values) >= 0;
end;

function MatchText(const Text: AnsiString; const Values: array of AnsiString): Boolean;
begin
  Result := AnsiMatchText(Text, Values);
end;

{ After a mismatch only the last `*` needs to take more, so nothing is tried twice from one place. }
function IsWild(const S, Pattern: AnsiString; IgnoreCase: Boolean): Boolean;
var
  InText, InPattern, AfterStar, Retry: SizeInt;
begin
  if IgnoreCase then
    Exit(IsWild(AnsiUpperCase(S), AnsiUpperCase(Pattern), False));
  InText := 1;
  InPattern := 1;
  AfterStar := 0;
  Retry := 0;
  while InText <= Length(S) do
    if (InPattern <= Length(Pattern)) and (Pattern[InPattern] = '*') then
    begin
      Inc(InPattern);
      AfterStar := InPattern;
      Retry := InText;
    end
    else if (InPattern <= Length(Pattern)) and (Pattern[InPattern] in ['?', S[InText]]) then
    begin
      Inc(InPattern);
      Inc(InText);
    end
    else if AfterStar = 0 then
      Exit(False)
    else
    begin
      Inc(Retry);
      InText := Retry;
      InPattern := AfterStar;
    end;
  Result := PosSetEx([#0..#255] - ['*'], Pattern, InPattern) = 0;
end;

function FindPart(const Pattern, S: AnsiString): SizeInt;
var
  Matched: SizeInt;
begin
  if Pattern <> '' then
    for Result := 1 to Length(S) - Length(Pattern) + 1 do
    begin
      Matched := 0;
      while (Matched < Length(Pattern)) and (Pattern[Matched + 1] in ['?', S[Result + Matched]]) do
        Inc(Matched);
      if Matched = Length(Pattern) then
        Exit;
    end;
  Result := 0;
end;

{ Takes a run of digits without its leading zeros. }
function TakeNumber(var Next: PChar): AnsiString;
var
  First: PChar;
begin
  while Next^ = '0' do
    Inc(Next);
  First := Next;
  while Next^ in ['0'..'9'] do
    Inc(Next);
  SetString(Result, First, Next - First);
end;

function CompareNumbers(var Left, Right: PChar): SizeInt;
var
  A, B: AnsiString;
  Padding: SizeInt;
begin
  Padding := Left - Right;
  A := TakeNumber(Left);
  B := TakeNumber(Right);
  Result := Length(A) - Length(B);
  if Result = 0 then
    Result := CompareStr(A, B);
  if Result = 0 then
    Result := Left - Right - Padding;
end;

function NaturalCompareText(const S1, S2: AnsiString): Integer;
var
  Left, Right: PChar;
  Order: SizeInt = 0;
begin
  Left := PChar(S1);
  Right := PChar(S2);
  while (Order = 0) and ((Left^ <> #0) or (Right^ <> #0)) do
    if (Left^ in ['0'..'9']) and (Right^ in ['0'..'9']) then
      Order := CompareNumbers(Left, Right)
    else
    begin
      Order := Ord(UpCase(Left^)) - Ord(UpCase(Right^));
      Inc(Left);
      Inc(Right);
    end;
  Result := Ord(Order > 0) - Ord(Order < 0);
end;

end.
