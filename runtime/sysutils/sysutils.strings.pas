{ Comparing, trimming, quoting and replacing in AnsiStrings. The Ansi routines follow the widestring manager. }
unit SysUtils.Strings;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TReplaceFlags = set of (rfReplaceAll, rfIgnoreCase);
  TLocaleOptions = (loInvariantLocale, loUserLocale);
  TMbcsByteType = (mbSingleByte, mbLeadByte, mbTrailByte);

function UpperCase(const S: AnsiString): AnsiString; overload;
function LowerCase(const S: AnsiString): AnsiString; overload;
function AnsiUpperCase(const S: AnsiString): AnsiString;
function AnsiLowerCase(const S: AnsiString): AnsiString;

function CompareStr(const Left, Right: AnsiString): Integer; overload;
function CompareText(const Left, Right: AnsiString): Integer; overload;
function AnsiCompareStr(const Left, Right: AnsiString): Integer;
function AnsiCompareText(const Left, Right: AnsiString): Integer;
function SameStr(const Left, Right: AnsiString): Boolean; overload;
function SameText(const Left, Right: AnsiString): Boolean; overload;
function AnsiSameStr(const Left, Right: AnsiString): Boolean;
function AnsiSameText(const Left, Right: AnsiString): Boolean;
function AnsiPos(const Pattern, S: AnsiString): SizeInt;

function Trim(const S: AnsiString): AnsiString; overload;
function TrimLeft(const S: AnsiString): AnsiString; overload;
function TrimRight(const S: AnsiString): AnsiString; overload;
function LeftStr(const S: AnsiString; Count: SizeInt): AnsiString;
function RightStr(const S: AnsiString; Count: SizeInt): AnsiString;
procedure AppendStr(var Dest: AnsiString; const S: AnsiString);

function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags;
  out Count: Integer): AnsiString; overload;
function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags): AnsiString; overload;
function AnsiQuotedStr(const S: AnsiString; Quote: Char): AnsiString;
function QuotedStr(const S: AnsiString): AnsiString;
function AnsiExtractQuotedStr(var Source: PChar; Quote: Char): AnsiString;
function AnsiDequotedStr(const S: AnsiString; Quote: Char): AnsiString;
function AdjustLineBreaks(const S: AnsiString; Style: TTextLineBreakStyle): AnsiString; overload;
function AdjustLineBreaks(const S: AnsiString): AnsiString; overload;
function WrapText(const Line, BreakStr: AnsiString; const BreakChars: TSysCharSet; MaxCol: Integer): AnsiString;
  overload;
function WrapText(const Line: AnsiString; MaxCol: Integer): AnsiString; overload;

function IsValidIdent(const Ident: AnsiString; AllowDots: Boolean = False; StrictDots: Boolean = False): Boolean;
function IsDelimiter(const Delimiters, S: AnsiString; Index: SizeInt): Boolean;
function LastDelimiter(const Delimiters, S: AnsiString): SizeInt;
function ByteType(const S: AnsiString; Index: SizeInt): TMbcsByteType;
function NewStr(const S: AnsiString): PString;
procedure DisposeStr(S: PString); overload;
procedure DisposeStr(S: PShortString); overload;
procedure AssignStr(var Target: PString; const S: AnsiString);
function UpperCase(const S: AnsiString; Locale: TLocaleOptions): AnsiString; overload;
function LowerCase(const S: AnsiString; Locale: TLocaleOptions): AnsiString; overload;
function CompareStr(const Left, Right: AnsiString; Locale: TLocaleOptions): Integer; overload;
function CompareText(const Left, Right: AnsiString; Locale: TLocaleOptions): Integer; overload;
function SameStr(const Left, Right: AnsiString; Locale: TLocaleOptions): Boolean; overload;
function SameText(const Left, Right: AnsiString; Locale: TLocaleOptions): Boolean; overload;
function AnsiLastChar(const S: AnsiString): PChar;
function IsLeadChar(Value: Char): Boolean;
function ByteToCharIndex(const S: AnsiString; Index: SizeInt): SizeInt;
function ByteToCharLen(const S: AnsiString; Most: SizeInt): SizeInt;
function CharToByteLen(const S: AnsiString; Most: SizeInt): SizeInt;
function StrByteType(Chars: PChar; Index: SizeUInt): TMbcsByteType;

implementation

function UpperCase(const S: AnsiString): AnsiString;
begin
  Result := UpCase(S);
end;

function LowerCase(const S: AnsiString): AnsiString;
begin
  Result := System.LowerCase(S);
end;

function AnsiUpperCase(const S: AnsiString): AnsiString;
begin
  if ActiveManager = nil then
    Exit(UpCase(S));
  Result := ActiveManager^.UpperAnsiStringProc(S);
end;

function AnsiLowerCase(const S: AnsiString): AnsiString;
begin
  if ActiveManager = nil then
    Exit(System.LowerCase(S));
  Result := ActiveManager^.LowerAnsiStringProc(S);
end;

function Shorter(const Left, Right: AnsiString): SizeInt;
begin
  Result := Length(Left);
  if Length(Right) < Result then
    Result := Length(Right);
end;

{ Programs print these results, so they have fpc's magnitudes: the distance of the first letters that differ, or 1. }
function CompareStr(const Left, Right: AnsiString): Integer;
begin
  Result := CompareByte(Pointer(Left)^, Pointer(Right)^, Shorter(Left, Right));
  if Result = 0 then
    Result := Ord(Length(Left) > Length(Right)) - Ord(Length(Left) < Length(Right));
end;

function CompareText(const Left, Right: AnsiString): Integer;
var
  Index: SizeInt;
begin
  for Index := 1 to Shorter(Left, Right) do
    if (Left[Index] <> Right[Index]) and (UpCase(Left[Index]) <> UpCase(Right[Index])) then
      Exit(Ord(UpCase(Left[Index])) - Ord(UpCase(Right[Index])));
  Result := Ord(Length(Left) > Length(Right)) - Ord(Length(Left) < Length(Right));
end;

function AnsiCompareStr(const Left, Right: AnsiString): Integer;
begin
  if ActiveManager = nil then
    Exit(AsciiCompare(Left, Right));
  Result := ActiveManager^.CompareStrAnsiStringProc(Left, Right);
end;

function AnsiCompareText(const Left, Right: AnsiString): Integer;
begin
  if ActiveManager = nil then
    Exit(AsciiCompareFolded(Left, Right));
  Result := ActiveManager^.CompareTextAnsiStringProc(Left, Right);
end;

function SameStr(const Left, Right: AnsiString): Boolean;
begin
  Result := Left = Right;
end;

function SameText(const Left, Right: AnsiString): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and (CompareText(Left, Right) = 0);
end;

function AnsiSameStr(const Left, Right: AnsiString): Boolean;
begin
  Result := Left = Right;
end;

function AnsiSameText(const Left, Right: AnsiString): Boolean;
begin
  Result := AnsiCompareText(Left, Right) = 0;
end;

function AnsiPos(const Pattern, S: AnsiString): SizeInt;
begin
  Result := Pos(Pattern, S);
end;

function FirstVisible(const S: AnsiString): SizeInt;
begin
  Result := 1;
  while (Result <= Length(S)) and (S[Result] <= ' ') do
    Inc(Result);
end;

function LastVisible(const S: AnsiString): SizeInt;
begin
  Result := Length(S);
  while (Result > 0) and (S[Result] <= ' ') do
    Dec(Result);
end;

function Between(const S: AnsiString; First, Last: SizeInt): AnsiString;
begin
  if (First = 1) and (Last = Length(S)) then
    Exit(S);
  Result := Copy(S, First, Last - First + 1);
end;

function Trim(const S: AnsiString): AnsiString;
begin
  Result := Between(S, FirstVisible(S), LastVisible(S));
end;

function TrimLeft(const S: AnsiString): AnsiString;
begin
  Result := Between(S, FirstVisible(S), Length(S));
end;

function TrimRight(const S: AnsiString): AnsiString;
begin
  Result := Between(S, 1, LastVisible(S));
end;

function LeftStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := Copy(S, 1, Count);
end;

function RightStr(const S: AnsiString; Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Length(S) - Count + 1, Count);
end;

procedure AppendStr(var Dest: AnsiString; const S: AnsiString);
begin
  Dest := Dest + S;
end;

{ In upper case, with each character where it was. }
function FoldedInPlace(const S: AnsiString): AnsiString;
begin
  Result := AnsiUpperCase(S);
  if Length(Result) <> Length(S) then
    Result := UpCase(S);
end;

function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags;
  out Count: Integer): AnsiString;
var
  Searched, Pattern: AnsiString;
  Start, Found: SizeInt;
begin
  Searched := S;
  Pattern := OldPattern;
  if rfIgnoreCase in Flags then
  begin
    Searched := FoldedInPlace(S);
    Pattern := FoldedInPlace(OldPattern);
  end;
  Result := '';
  Count := 0;
  Start := 1;
  repeat
    Found := Pos(Pattern, Searched, Start);
    if Found = 0 then
      Break;
    Result := Result + Copy(S, Start, Found - Start) + NewPattern;
    Start := Found + Length(Pattern);
    Inc(Count);
  until not (rfReplaceAll in Flags);
  Result := Result + Between(S, Start, Length(S));
end;

function StringReplace(const S, OldPattern, NewPattern: AnsiString; Flags: TReplaceFlags): AnsiString;
var
  Count: Integer;
begin
  Result := StringReplace(S, OldPattern, NewPattern, Flags, Count);
end;

function AnsiQuotedStr(const S: AnsiString; Quote: Char): AnsiString;
begin
  Result := Quote + StringReplace(S, Quote, StringOfChar(Quote, 2), [rfReplaceAll]) + Quote;
end;

function QuotedStr(const S: AnsiString): AnsiString;
begin
  Result := AnsiQuotedStr(S, '''');
end;

function AnsiExtractQuotedStr(var Source: PChar; Quote: Char): AnsiString;
begin
  Result := '';
  if (Source = nil) or (Source^ <> Quote) then
    Exit(Source);
  Inc(Source);
  while Source^ <> #0 do
  begin
    Inc(Source);
    if Source[-1] = Quote then
      if Source^ = Quote then
        Inc(Source)
      else
        Break;
    Result := Result + Source[-1];
  end;
end;

function AnsiDequotedStr(const S: AnsiString; Quote: Char): AnsiString;
var
  Source: PChar;
begin
  Source := PChar(S);
  Result := AnsiExtractQuotedStr(Source, Quote);
end;

function AdjustLineBreaks(const S: AnsiString; Style: TTextLineBreakStyle): AnsiString;
const
  Endings: array[TTextLineBreakStyle] of AnsiString = (#10, #13#10, #13);
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 1 to Length(S) do
    if not (S[Index] in [#10, #13]) then
      Result := Result + S[Index]
    else if (S[Index] = #10) or (PChar(S)[Index] <> #10) then
      Result := Result + Endings[Style];
end;

function AdjustLineBreaks(const S: AnsiString): AnsiString;
begin
  Result := AdjustLineBreaks(S, DefaultTextLineBreakStyle);
end;

{ A line is broken after the first break character at or past MaxCol that is outside quotes. }
function WrapText(const Line, BreakStr: AnsiString; const BreakChars: TSysCharSet; MaxCol: Integer): AnsiString;
var
  Index, Start: SizeInt;
  Quote: Char;
begin
  Result := '';
  Start := 1;
  Quote := #0;
  for Index := 1 to Length(Line) - 1 do
    if Line[Index] = Quote then
      Quote := #0
    else if (Quote = #0) and (Line[Index] in ['''', '"']) then
      Quote := Line[Index]
    else if (Index >= Length(BreakStr)) and (Copy(Line, Index - Length(BreakStr) + 1, Length(BreakStr)) = BreakStr) then
    begin
      Result := Result + Between(Line, Start, Index);
      Start := Index + 1;
    end
    else if (Quote = #0) and (Index - Start + 1 >= MaxCol) and (Line[Index] in BreakChars) then
    begin
      Result := Result + Between(Line, Start, Index) + BreakStr;
      Start := Index + 1;
    end;
  Result := Result + Between(Line, Start, Length(Line));
end;

function WrapText(const Line: AnsiString; MaxCol: Integer): AnsiString;
begin
  Result := WrapText(Line, sLineBreak, [' ', '-', #9], MaxCol);
end;

function IsValidIdent(const Ident: AnsiString; AllowDots: Boolean; StrictDots: Boolean): Boolean;
var
  Letter: Char;
  AtStart: Boolean;
begin
  AtStart := True;
  for Letter in Ident do
    if (Letter in ['A'..'Z', 'a'..'z', '_']) or not AtStart and (Letter in ['0'..'9']) then
      AtStart := False
    else if AllowDots and not AtStart and (Letter = '.') then
      AtStart := StrictDots
    else
      Exit(False);
  Result := not AtStart;
end;

function IsDelimiter(const Delimiters, S: AnsiString; Index: SizeInt): Boolean;
begin
  Result := (Index > 0) and (Index <= Length(S)) and (Pos(S[Index], Delimiters) > 0);
end;

function LastDelimiter(const Delimiters, S: AnsiString): SizeInt;
begin
  Result := Length(S);
  while (Result > 0) and not IsDelimiter(Delimiters, S, Result) do
    Dec(Result);
end;

function ByteType(const S: AnsiString; Index: SizeInt): TMbcsByteType;
begin
  Result := mbSingleByte;
end;

function NewStr(const S: AnsiString): PString;
begin
  if S = '' then
    Exit(nil);
  New(Result);
  Result^ := S;
end;

procedure DisposeStr(S: PString);
begin
  if S <> nil then
    Dispose(S);
end;

procedure DisposeStr(S: PShortString);
begin
  FreeMem(S);
end;

procedure AssignStr(var Target: PString; const S: AnsiString);
begin
  Target^ := S;
end;

function UpperCase(const S: AnsiString; Locale: TLocaleOptions): AnsiString;
begin
  if Locale = loUserLocale then
    Exit(AnsiUpperCase(S));
  Result := UpperCase(S);
end;

function LowerCase(const S: AnsiString; Locale: TLocaleOptions): AnsiString;
begin
  if Locale = loUserLocale then
    Exit(AnsiLowerCase(S));
  Result := LowerCase(S);
end;

function CompareStr(const Left, Right: AnsiString; Locale: TLocaleOptions): Integer;
begin
  if Locale = loUserLocale then
    Exit(AnsiCompareStr(Left, Right));
  Result := CompareStr(Left, Right);
end;

function CompareText(const Left, Right: AnsiString; Locale: TLocaleOptions): Integer;
begin
  if Locale = loUserLocale then
    Exit(AnsiCompareText(Left, Right));
  Result := CompareText(Left, Right);
end;

function SameStr(const Left, Right: AnsiString; Locale: TLocaleOptions): Boolean;
begin
  if Locale = loUserLocale then
    Exit(AnsiSameStr(Left, Right));
  Result := SameStr(Left, Right);
end;

function SameText(const Left, Right: AnsiString; Locale: TLocaleOptions): Boolean;
begin
  if Locale = loUserLocale then
    Exit(AnsiSameText(Left, Right));
  Result := SameText(Left, Right);
end;

function AnsiLastChar(const S: AnsiString): PChar;
begin
  Result := PChar(S) + Length(S) - Ord(S <> '');
end;

function IsLeadChar(Value: Char): Boolean;
begin
  Result := Value in LeadBytes;
end;

function ByteToCharIndex(const S: AnsiString; Index: SizeInt): SizeInt;
begin
  Result := Index;
end;

function ByteToCharLen(const S: AnsiString; Most: SizeInt): SizeInt;
begin
  Result := Length(LeftStr(S, Most));
end;

function CharToByteLen(const S: AnsiString; Most: SizeInt): SizeInt;
begin
  Result := ByteToCharLen(S, Most);
end;

function StrByteType(Chars: PChar; Index: SizeUInt): TMbcsByteType;
begin
  Result := mbSingleByte;
end;

end.
