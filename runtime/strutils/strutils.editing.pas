{ Makes a string from others: parts, replacements, padding and trimming. }
unit StrUtils.Editing;

{$mode objfpc}{$H+}

interface

uses SysUtils;

const
  SErrAmountStrings = 'Amount of search and replace strings don''t match';

type
  { The result is the same with each, so the choice is ignored. }
  TStringReplaceAlgorithm = (sraDefault, sraManySmall, sraBoyerMoore);

function IfThen(Condition: Boolean; const IfTrue: AnsiString; const IfFalse: AnsiString = ''): AnsiString; overload;
function RandomFrom(const Values: array of AnsiString): AnsiString; overload;

function LeftStr(const S: AnsiString; Count: SizeInt): AnsiString; overload;
function LeftStr(const S: UnicodeString; Count: SizeInt): UnicodeString; overload;
function RightStr(const S: AnsiString; Count: SizeInt): AnsiString; overload;
function RightStr(const S: UnicodeString; Count: SizeInt): UnicodeString; overload;
function MidStr(const S: AnsiString; Start, Count: SizeInt): AnsiString; overload;
function MidStr(const S: UnicodeString; Start, Count: SizeInt): UnicodeString; overload;
function AnsiLeftStr(const S: AnsiString; Count: SizeInt): AnsiString;
function AnsiRightStr(const S: AnsiString; Count: SizeInt): AnsiString;
function AnsiMidStr(const S: AnsiString; Start, Count: SizeInt): AnsiString;
function LeftBStr(const S: AnsiString; Count: SizeInt): AnsiString;
function RightBStr(const S: AnsiString; Count: SizeInt): AnsiString;
function MidBStr(const S: AnsiString; Start, Count: SizeInt): AnsiString;

function DupeString(const S: AnsiString; Count: Integer): AnsiString;
function ReverseString(const S: AnsiString): AnsiString;
function AnsiReverseString(const S: AnsiString): AnsiString;
function StuffString(const S: AnsiString; Start, Count: Cardinal; const Part: AnsiString): AnsiString;
function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags;
  Algorithm: TStringReplaceAlgorithm): AnsiString; overload;
function AnsiReplaceStr(const S, Old, New: AnsiString): AnsiString;
function AnsiReplaceText(const S, Old, New: AnsiString): AnsiString;
function ReplaceStr(const S, Old, New: AnsiString): AnsiString;
function ReplaceText(const S, Old, New: AnsiString): AnsiString;
function StringsReplace(const S: AnsiString; OldPatterns, NewPatterns: array of AnsiString;
  Flags: TReplaceFlags): AnsiString;
function DelChars(const S: AnsiString; Unwanted: Char): AnsiString;
function DelSpace(const S: AnsiString): AnsiString;
{ Leaves one space of each run. }
function DelSpace1(const S: AnsiString): AnsiString;
function Tab2Space(const S: AnsiString; Spaces: Byte): AnsiString;

function AddChar(Filler: Char; const S: AnsiString; Width: Integer): AnsiString;
function AddCharR(Filler: Char; const S: AnsiString; Width: Integer): AnsiString;
function PadLeft(const S: AnsiString; Width: Integer): AnsiString;
function PadRight(const S: AnsiString; Width: Integer): AnsiString;
function PadCenter(const S: AnsiString; Width: SizeInt): AnsiString;
function TrimLeftSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
function TrimRightSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
function TrimSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
procedure RemoveLeadingChars(var S: AnsiString; const Chars: TSysCharSet);
procedure RemoveTrailingChars(var S: AnsiString; const Chars: TSysCharSet);
procedure RemovePadChars(var S: AnsiString; const Chars: TSysCharSet);
function IsEmptyStr(const S: AnsiString; const Blanks: TSysCharSet): Boolean;

implementation

function IfThen(Condition: Boolean; const IfTrue: AnsiString; const IfFalse: AnsiString): AnsiString;
begin
  if Condition then
    Result := IfTrue
  else
    Result := IfFalse;
end;

function RandomFrom(const Values: array of AnsiString): AnsiString;
begin
  if Length(Values) = 0 then
    Exit('');
  Result := Values[Random(Length(Values))];
end;

function LeftStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := Copy(S, 1, Count);
end;

function LeftStr(const S: UnicodeString; Count: SizeInt): UnicodeString;
begin
  Result := Copy(S, 1, Count);
end;

function RightStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := SysUtils.RightStr(S, Count);
end;

function RightStr(const S: UnicodeString; Count: SizeInt): UnicodeString;
begin
  Result := Copy(S, Length(S) - Count + 1, Count);
end;

function MidStr(const S: AnsiString; Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function MidStr(const S: UnicodeString; Start, Count: SizeInt): UnicodeString;
begin
  Result := Copy(S, Start, Count);
end;

function AnsiLeftStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := LeftStr(S, Count);
end;

function AnsiRightStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := RightStr(S, Count);
end;

function AnsiMidStr(const S: AnsiString; Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function LeftBStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := LeftStr(S, Count);
end;

function RightBStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := RightStr(S, Count);
end;

function MidBStr(const S: AnsiString; Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function DupeString(const S: AnsiString; Count: Integer): AnsiString;
var
  Index: SizeInt;
begin
  if Count <= 0 then
    Exit('');
  SetLength(Result, Length(S) * Count);
  for Index := 0 to Count - 1 do
    Move(PChar(S)^, PChar(Result)[Index * Length(S)], Length(S));
end;

function ReverseString(const S: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  SetLength(Result, Length(S));
  for Index := 0 to Length(S) - 1 do
    PChar(Pointer(Result))[Index] := S[Length(S) - Index];
end;

function AnsiReverseString(const S: AnsiString): AnsiString;
begin
  Result := ReverseString(S);
end;

function StuffString(const S: AnsiString; Start, Count: Cardinal; const Part: AnsiString): AnsiString;
begin
  Result := S;
  Delete(Result, Start, Count);
  Insert(Part, Result, Start);
end;

function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags;
  Algorithm: TStringReplaceAlgorithm): AnsiString;
begin
  Result := SysUtils.StringReplace(S, OldPattern, NewPattern, Flags);
end;

function AnsiReplaceStr(const S, Old, New: AnsiString): AnsiString;
begin
  Result := StringReplace(S, Old, New, [rfReplaceAll]);
end;

function AnsiReplaceText(const S, Old, New: AnsiString): AnsiString;
begin
  Result := StringReplace(S, Old, New, [rfReplaceAll, rfIgnoreCase]);
end;

function ReplaceStr(const S, Old, New: AnsiString): AnsiString;
begin
  Result := AnsiReplaceStr(S, Old, New);
end;

function ReplaceText(const S, Old, New: AnsiString): AnsiString;
begin
  Result := AnsiReplaceText(S, Old, New);
end;

{ The index of the first pattern that starts there, or -1. }
function PatternAt(const S: AnsiString; Position: SizeInt; const Patterns: array of AnsiString): Integer;
begin
  for Result := 0 to High(Patterns) do
    if (Patterns[Result] <> '') and (Position + Length(Patterns[Result]) - 1 <= Length(S)) and (CompareByte(S[Position],
      PChar(Patterns[Result])^, Length(Patterns[Result])) = 0) then
      Exit;
  Result := -1;
end;

function StringsReplace(const S: AnsiString; OldPatterns, NewPatterns: array of AnsiString;
  Flags: TReplaceFlags): AnsiString;
var
  Searched: AnsiString;
  Position, Found: SizeInt;
begin
  if Length(OldPatterns) <> Length(NewPatterns) then
    raise Exception.Create(SErrAmountStrings);
  Searched := S;
  if rfIgnoreCase in Flags then
  begin
    Searched := AnsiUpperCase(S);
    for Found := 0 to High(OldPatterns) do
      OldPatterns[Found] := AnsiUpperCase(OldPatterns[Found]);
  end;
  Result := '';
  Position := 1;
  while Position <= Length(S) do
  begin
    Found := PatternAt(Searched, Position, OldPatterns);
    if Found < 0 then
    begin
      Result := Result + S[Position];
      Inc(Position);
      Continue;
    end;
    Result := Result + NewPatterns[Found];
    Inc(Position, Length(OldPatterns[Found]));
    if not (rfReplaceAll in Flags) then
      Exit(Result + Copy(S, Position, Length(S)));
  end;
end;

function DelChars(const S: AnsiString; Unwanted: Char): AnsiString;
begin
  Result := AnsiReplaceStr(S, Unwanted, '');
end;

function DelSpace(const S: AnsiString): AnsiString;
begin
  Result := DelChars(S, ' ');
end;

function DelSpace1(const S: AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Result := Copy(S, 1, 1);
  for Index := 2 to Length(S) do
    if (S[Index] <> ' ') or (S[Index - 1] <> ' ') then
      Result := Result + S[Index];
end;

function Tab2Space(const S: AnsiString; Spaces: Byte): AnsiString;
begin
  Result := AnsiReplaceStr(S, #9, StringOfChar(' ', Spaces));
end;

function AddChar(Filler: Char; const S: AnsiString; Width: Integer): AnsiString;
begin
  Result := StringOfChar(Filler, Width - Length(S)) + S;
end;

function AddCharR(Filler: Char; const S: AnsiString; Width: Integer): AnsiString;
begin
  Result := S + StringOfChar(Filler, Width - Length(S));
end;

function PadLeft(const S: AnsiString; Width: Integer): AnsiString;
begin
  Result := AddChar(' ', S, Width);
end;

function PadRight(const S: AnsiString; Width: Integer): AnsiString;
begin
  Result := AddCharR(' ', S, Width);
end;

function PadCenter(const S: AnsiString; Width: SizeInt): AnsiString;
begin
  Result := PadRight(StringOfChar(' ', Width div 2 - Length(S) div 2) + S, Width);
end;

function TrimLeftSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
var
  First: SizeInt = 1;
begin
  while (First <= Length(S)) and (S[First] in Chars) do
    Inc(First);
  Result := Copy(S, First, Length(S));
end;

function TrimRightSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
var
  Last: SizeInt;
begin
  Last := Length(S);
  while (Last > 0) and (S[Last] in Chars) do
    Dec(Last);
  Result := Copy(S, 1, Last);
end;

function TrimSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
begin
  Result := TrimLeftSet(TrimRightSet(S, Chars), Chars);
end;

procedure RemoveLeadingChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimLeftSet(S, Chars);
end;

procedure RemoveTrailingChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimRightSet(S, Chars);
end;

procedure RemovePadChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimSet(S, Chars);
end;

function IsEmptyStr(const S: AnsiString; const Blanks: TSysCharSet): Boolean;
begin
  Result := TrimLeftSet(S, Blanks) = '';
end;

end.
