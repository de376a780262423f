{ The methods of a string. Their indices start at zero. }
unit SysUtils.StringHelper;

{$mode objfpc}{$H+}{$modeswitch typehelpers}

interface

uses SysUtils.Basics, SysUtils.Strings;

type
  {$scopedenums on}
  TStringSplitOptions = (None, ExcludeEmpty, ExcludeLastEmpty);

  TStringHelper = type helper for AnsiString
  const
    Empty = '';
  public
    function GetLength: SizeInt;
    function GetChar(Index: SizeInt): Char;
    class function Compare(const Left, Right: AnsiString; IgnoreCase: Boolean = False): Integer; static;
    class function CompareOrdinal(const Left, Right: AnsiString): Integer; static;
    class function CompareText(const Left, Right: AnsiString): Integer; static;
    class function Create(Value: Char; Count: SizeInt): AnsiString; static;
    class function EndsText(const Suffix, S: AnsiString): Boolean; static;
    class function Format(const Pattern: AnsiString; const Args: array of const): AnsiString; overload; static;
    class function IsNullOrEmpty(const S: AnsiString): Boolean; static;
    class function IsNullOrWhiteSpace(const S: AnsiString): Boolean; static;
    class function Join(const Separator: AnsiString; const Values: array of AnsiString): AnsiString; overload; static;
    class function Join(const Separator: AnsiString; const Values: array of AnsiString;
      Index, Count: SizeInt): AnsiString; overload; static;
    class function LowerCase(const S: AnsiString): AnsiString; static;
    class function UpperCase(const S: AnsiString): AnsiString; static;
    function CompareTo(const Other: AnsiString): Integer;
    function Contains(const Value: AnsiString): Boolean;
    function CountChar(Value: Char): SizeInt;
    function DeQuotedString(Quote: Char = ''''): AnsiString;
    function QuotedString(Quote: Char = ''''): AnsiString;
    function StartsWith(const Value: AnsiString; IgnoreCase: Boolean = False): Boolean;
    function EndsWith(const Value: AnsiString; IgnoreCase: Boolean = False): Boolean;
    function Equals(const Other: AnsiString): Boolean;
    function Format(const Args: array of const): AnsiString; overload;
    function GetHashCode: Integer;
    function IndexOf(const Value: AnsiString; Start: SizeInt = 0): SizeInt; overload;
    function IndexOf(const Value: AnsiString; Start, Count: SizeInt): SizeInt; overload;
    function IndexOfAny(const AnyOf: array of Char; Start: SizeInt = 0): SizeInt;
    function LastIndexOf(const Value: AnsiString; Start: SizeInt = High(SizeInt);
      Count: SizeInt = High(SizeInt)): SizeInt;
    function LastIndexOfAny(const AnyOf: array of Char; Start: SizeInt = High(SizeInt);
      Count: SizeInt = High(SizeInt)): SizeInt;
    function LastDelimiter(const Delimiters: AnsiString): SizeInt;
    function IsDelimiter(const Delimiters: AnsiString; Index: SizeInt): Boolean;
    function IsEmpty: Boolean;
    function Insert(Index: SizeInt; const Value: AnsiString): AnsiString;
    function PadLeft(Width: SizeInt; Padding: Char = ' '): AnsiString;
    function PadRight(Width: SizeInt; Padding: Char = ' '): AnsiString;
    function Remove(Index: SizeInt; Count: SizeInt = High(SizeInt)): AnsiString;
    function Replace(const OldValue, NewValue: AnsiString; Flags: TReplaceFlags = [rfReplaceAll]): AnsiString;
    function Substring(Index: SizeInt; Count: SizeInt = High(SizeInt)): AnsiString;
    function Split(const Separators: array of Char;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of Char; Count: SizeInt;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of Char; Quote: Char): TStringArray; overload;
    function Split(const Separators: array of Char; Opening, Closing: Char;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of AnsiString;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of AnsiString; Count: SizeInt;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of AnsiString; Quote: Char): TStringArray; overload;
    function Split(const Separators: array of AnsiString; Opening, Closing: Char;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function ToBoolean: Boolean;
    function ToInteger: Integer;
    function ToInt64: Int64;
    function ToSingle: Single;
    function ToDouble: Double;
    function ToExtended: Extended;
    function ToCharArray: TCharArray;
    function ToLower: AnsiString;
    function ToUpper: AnsiString;
    function ToLowerInvariant: AnsiString;
    function ToUpperInvariant: AnsiString;
    function Trim: AnsiString; overload;
    function TrimLeft: AnsiString; overload;
    function TrimRight: AnsiString; overload;
    function Trim(const Unwanted: array of Char): AnsiString; overload;
    function TrimLeft(const Unwanted: array of Char): AnsiString; overload;
    function TrimRight(const Unwanted: array of Char): AnsiString; overload;
    class function Create(const Characters: array of Char): AnsiString; static;
    class function Equals(const Left, Right: AnsiString): Boolean; static;
    class function Parse(Value: Int64): AnsiString; static;
    class function ToInteger(const S: AnsiString): Integer; static;
    class function ToInt64(const S: AnsiString): Int64; static;
    class function ToDouble(const S: AnsiString): Double; static;
    class function Compare(const Left: AnsiString; LeftIndex: SizeInt; const Right: AnsiString;
      RightIndex, Count: SizeInt; IgnoreCase: Boolean = False): Integer; static;
    function IndexOfAny(const AnyOf: array of AnsiString; Start: SizeInt = 0): SizeInt;
    function ToCharArray(Index, Count: SizeInt): TCharArray;
    function TrimStart(const Unwanted: array of Char): AnsiString;
    function TrimEnd(const Unwanted: array of Char): AnsiString;
    function Split(const Separators: array of Char; Opening, Closing: Char; Count: SizeInt;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    function Split(const Separators: array of AnsiString; Opening, Closing: Char; Count: SizeInt;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray; overload;
    class function Compare(const Left, Right: AnsiString; Options: TCompareOptions): Integer; static;
    class function Parse(Value: Boolean): AnsiString; static;
    class function Parse(Value: Extended): AnsiString; static;
    class function ToBoolean(const S: AnsiString): Boolean; static;
    class function ToSingle(const S: AnsiString): Single; static;
    class function ToExtended(const S: AnsiString): Extended; static;
    class function Create(const Characters: array of Char; Index, Count: SizeInt): AnsiString; static;
    class function Join(const Separator: AnsiString; const Values: array of const): AnsiString; overload; static;
    function IndexOfAny(const AnyOf: array of Char; Start, Count: SizeInt): SizeInt;
    function IndexOfUnQuoted(const Value: AnsiString; Opening, Closing: Char; Start: SizeInt = 0): SizeInt;
    procedure CopyTo(Index: SizeInt; var Target: array of Char; TargetIndex, Count: SizeInt);
    property Length: SizeInt read GetLength;
    property Chars[Index: SizeInt]: Char read GetChar;
  end;

implementation

uses SysUtils.Integers, SysUtils.Floats, SysUtils.Formats;

function IsAmong(Letter: Char; const Letters: array of Char): Boolean;
begin
  Result := IndexChar(Letters[0], Length(Letters), Letter) >= 0;
end;

function StandsAt(const Part, S: AnsiString; Index: SizeInt): Boolean;
begin
  Result := (Part <> '') and (Index + Length(Part) - 1 <= Length(S)) and
    (CompareByte(S[Index], Part[1], Length(Part)) = 0);
end;

function TextOfArgument(const Values: array of const; Index: SizeInt): AnsiString;
begin
  case Values[Index].VType of
    vtInteger, vtInt64, vtQWord: Result := Format('%d', Values[Index..Index]);
    vtBoolean: Result := BoolToStr(Values[Index].VBoolean, True);
    vtExtended: Result := FloatToStr(Values[Index].VExtended^);
    vtCurrency: Result := CurrToStr(Values[Index].VCurrency^);
    vtObject: Result := Values[Index].VObject.ToString;
  else
    Result := Format('%s', Values[Index..Index]);
  end;
end;

function AsStrings(const Letters: array of Char): TStringArray;
var
  Index: SizeInt;
begin
  SetLength(Result, Length(Letters));
  for Index := 0 to High(Letters) do
    Result[Index] := Letters[Index];
end;

function SeparatorLength(const S: AnsiString; Index: SizeInt; const Separators: array of AnsiString): SizeInt;
var
  Candidate: SizeInt;
begin
  for Candidate := 0 to High(Separators) do
    if StandsAt(Separators[Candidate], S, Index) then
      Exit(Length(Separators[Candidate]));
  Result := 0;
end;

{ A Limit of zero is none. Separators between Opening and Closing do not count. }
function SplitText(const S: AnsiString; const Separators: array of AnsiString; Opening, Closing: Char; Limit: SizeInt;
  Options: TStringSplitOptions): TStringArray;
var
  Start, Index, Depth, Skip: SizeInt;
begin
  Result := nil;
  Start := 1;
  Index := 1;
  Depth := 0;
  while (Index <= Length(S) + 1) and ((Limit = 0) or (Length(Result) < Limit)) do
  begin
    Skip := 0;
    if Index > Length(S) then
      Skip := 1
    else if (Depth > 0) and (S[Index] = Closing) then
      Dec(Depth)
    else if (Opening <> #0) and (S[Index] = Opening) then
      Inc(Depth)
    else if Depth = 0 then
      Skip := SeparatorLength(S, Index, Separators);
    if Skip > 0 then
    begin
      if (Index > Start) or (Options <> TStringSplitOptions.ExcludeEmpty) then
        Insert(Copy(S, Start, Index - Start), Result, Length(Result));
      Start := Index + Skip;
    end;
    Inc(Index, Skip + Ord(Skip = 0));
  end;
  if (Options = TStringSplitOptions.ExcludeLastEmpty) and (Result <> nil) and (Result[High(Result)] = '') then
    SetLength(Result, High(Result));
end;

function TStringHelper.GetLength: SizeInt;
begin
  Result := System.Length(Self);
end;

function TStringHelper.GetChar(Index: SizeInt): Char;
begin
  Result := Self[Index + 1];
end;

class function TStringHelper.Compare(const Left, Right: AnsiString; IgnoreCase: Boolean): Integer;
begin
  if IgnoreCase then
    Exit(CompareText(Left, Right));
  Result := CompareStr(Left, Right);
end;

class function TStringHelper.CompareOrdinal(const Left, Right: AnsiString): Integer;
begin
  Result := CompareStr(Left, Right);
end;

class function TStringHelper.CompareText(const Left, Right: AnsiString): Integer;
begin
  Result := SysUtils.Strings.CompareText(Left, Right);
end;

class function TStringHelper.Create(Value: Char; Count: SizeInt): AnsiString;
begin
  Result := StringOfChar(Value, Count);
end;

class function TStringHelper.EndsText(const Suffix, S: AnsiString): Boolean;
begin
  Result := S.EndsWith(Suffix, True);
end;

class function TStringHelper.Format(const Pattern: AnsiString; const Args: array of const): AnsiString;
begin
  Result := SysUtils.Formats.Format(Pattern, Args);
end;

class function TStringHelper.IsNullOrEmpty(const S: AnsiString): Boolean;
begin
  Result := S = '';
end;

class function TStringHelper.IsNullOrWhiteSpace(const S: AnsiString): Boolean;
begin
  Result := S.Trim = '';
end;

class function TStringHelper.Join(const Separator: AnsiString; const Values: array of AnsiString): AnsiString;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 0 to High(Values) do
    if Index = 0 then
      Result := Values[0]
    else
      Result := Result + Separator + Values[Index];
end;

class function TStringHelper.Join(const Separator: AnsiString; const Values: array of AnsiString;
  Index, Count: SizeInt): AnsiString;
begin
  if (Index < 0) or (Index > High(Values)) and (Index > 0) then
    RangeError;
  if Index + Count > System.Length(Values) then
    Count := System.Length(Values) - Index;
  Result := Join(Separator, Values[Index..Index + Count - 1]);
end;

class function TStringHelper.LowerCase(const S: AnsiString): AnsiString;
begin
  Result := S.ToLower;
end;

class function TStringHelper.UpperCase(const S: AnsiString): AnsiString;
begin
  Result := S.ToUpper;
end;

function TStringHelper.CompareTo(const Other: AnsiString): Integer;
begin
  Result := CompareStr(Self, Other);
end;

function TStringHelper.Contains(const Value: AnsiString): Boolean;
begin
  Result := Pos(Value, Self) > 0;
end;

function TStringHelper.CountChar(Value: Char): SizeInt;
var
  Letter: Char;
begin
  Result := 0;
  for Letter in Self do
    Inc(Result, Ord(Letter = Value));
end;

function TStringHelper.DeQuotedString(Quote: Char): AnsiString;
begin
  if (Length < 2) or (Self[1] <> Quote) or (Self[Length] <> Quote) then
    Exit(Self);
  Result := AnsiDequotedStr(Self, Quote);
end;

function TStringHelper.QuotedString(Quote: Char): AnsiString;
begin
  Result := AnsiQuotedStr(Self, Quote);
end;

function TStringHelper.StartsWith(const Value: AnsiString; IgnoreCase: Boolean): Boolean;
begin
  Result := Compare(LeftStr(Self, Value.Length), Value, IgnoreCase) = 0;
end;

function TStringHelper.EndsWith(const Value: AnsiString; IgnoreCase: Boolean): Boolean;
begin
  Result := Compare(RightStr(Self, Value.Length), Value, IgnoreCase) = 0;
end;

function TStringHelper.Equals(const Other: AnsiString): Boolean;
begin
  Result := Self = Other;
end;

function TStringHelper.Format(const Args: array of const): AnsiString;
begin
  Result := SysUtils.Formats.Format(Self, Args);
end;

function TStringHelper.GetHashCode: Integer;
var
  Letter: Char;
begin
  Result := 0;
  for Letter in Self do
    Result := Integer(31 * Int64(Result) xor Ord(Letter));
end;

function TStringHelper.IndexOf(const Value: AnsiString; Start: SizeInt): SizeInt;
begin
  Result := Pos(Value, Self, Start + 1) - 1;
end;

function TStringHelper.IndexOf(const Value: AnsiString; Start, Count: SizeInt): SizeInt;
begin
  Result := Substring(0, Start + Count).IndexOf(Value, Start);
end;

function TStringHelper.IndexOfAny(const AnyOf: array of Char; Start: SizeInt): SizeInt;
begin
  for Result := Start to Length - 1 do
    if (Result >= 0) and IsAmong(Self[Result + 1], AnyOf) then
      Exit;
  Result := -1;
end;

function TStringHelper.LastIndexOf(const Value: AnsiString; Start, Count: SizeInt): SizeInt;
begin
  if Start >= Length then
    Start := Length - 1;
  for Result := Start - Value.Length + 1 downto 0 do
    if (Start - Result < Count) and StandsAt(Value, Self, Result + 1) then
      Exit;
  Result := -1;
end;

function TStringHelper.LastIndexOfAny(const AnyOf: array of Char; Start, Count: SizeInt): SizeInt;
begin
  if Start >= Length then
    Start := Length - 1;
  for Result := Start downto 0 do
    if (Start - Result < Count) and IsAmong(Self[Result + 1], AnyOf) then
      Exit;
  Result := -1;
end;

function TStringHelper.LastDelimiter(const Delimiters: AnsiString): SizeInt;
begin
  Result := SysUtils.Strings.LastDelimiter(Delimiters, Self) - 1;
end;

function TStringHelper.IsDelimiter(const Delimiters: AnsiString; Index: SizeInt): Boolean;
begin
  Result := SysUtils.Strings.IsDelimiter(Delimiters, Self, Index + 1);
end;

function TStringHelper.IsEmpty: Boolean;
begin
  Result := Self = '';
end;

function TStringHelper.Insert(Index: SizeInt; const Value: AnsiString): AnsiString;
begin
  System.Insert(Value, Self, Index + 1);
  Result := Self;
end;

function TStringHelper.PadLeft(Width: SizeInt; Padding: Char): AnsiString;
begin
  Result := StringOfChar(Padding, Width - Length) + Self;
end;

function TStringHelper.PadRight(Width: SizeInt; Padding: Char): AnsiString;
begin
  Result := Self + StringOfChar(Padding, Width - Length);
end;

function TStringHelper.Remove(Index: SizeInt; Count: SizeInt): AnsiString;
begin
  Result := Self;
  Delete(Result, Index + 1, Count);
end;

function TStringHelper.Replace(const OldValue, NewValue: AnsiString; Flags: TReplaceFlags): AnsiString;
begin
  Result := StringReplace(Self, OldValue, NewValue, Flags);
end;

function TStringHelper.Substring(Index: SizeInt; Count: SizeInt): AnsiString;
begin
  Result := Copy(Self, Index + 1, Count);
end;

function TStringHelper.Split(const Separators: array of Char; Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, AsStrings(Separators), #0, #0, 0, Options);
end;

function TStringHelper.Split(const Separators: array of Char; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, AsStrings(Separators), #0, #0, Count, Options);
end;

function TStringHelper.Split(const Separators: array of Char; Quote: Char): TStringArray;
begin
  Result := SplitText(Self, AsStrings(Separators), Quote, Quote, 0, TStringSplitOptions.None);
end;

function TStringHelper.Split(const Separators: array of Char; Opening, Closing: Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, AsStrings(Separators), Opening, Closing, 0, Options);
end;

function TStringHelper.Split(const Separators: array of AnsiString; Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, Separators, #0, #0, 0, Options);
end;

function TStringHelper.Split(const Separators: array of AnsiString; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, Separators, #0, #0, Count, Options);
end;

function TStringHelper.Split(const Separators: array of AnsiString; Quote: Char): TStringArray;
begin
  Result := SplitText(Self, Separators, Quote, Quote, 0, TStringSplitOptions.None);
end;

function TStringHelper.Split(const Separators: array of AnsiString; Opening, Closing: Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, Separators, Opening, Closing, 0, Options);
end;

function TStringHelper.ToBoolean: Boolean;
begin
  Result := StrToBool(Self);
end;

function TStringHelper.ToInteger: Integer;
begin
  Result := StrToInt(Self);
end;

function TStringHelper.ToInt64: Int64;
begin
  Result := StrToInt64(Self);
end;

function TStringHelper.ToSingle: Single;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.ToDouble: Double;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.ToExtended: Extended;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.ToCharArray: TCharArray;
begin
  SetLength(Result, Length);
  Move(Pointer(Self)^, Pointer(Result)^, Length);
end;

function TStringHelper.ToLower: AnsiString;
begin
  Result := System.LowerCase(Self);
end;

function TStringHelper.ToUpper: AnsiString;
begin
  Result := UpCase(Self);
end;

function TStringHelper.ToLowerInvariant: AnsiString;
begin
  Result := ToLower;
end;

function TStringHelper.ToUpperInvariant: AnsiString;
begin
  Result := ToUpper;
end;

function TStringHelper.Trim: AnsiString;
begin
  Result := SysUtils.Strings.Trim(Self);
end;

function TStringHelper.TrimLeft: AnsiString;
begin
  Result := SysUtils.Strings.TrimLeft(Self);
end;

function TStringHelper.TrimRight: AnsiString;
begin
  Result := SysUtils.Strings.TrimRight(Self);
end;

function TStringHelper.Trim(const Unwanted: array of Char): AnsiString;
begin
  Result := TrimLeft(Unwanted).TrimRight(Unwanted);
end;

function TStringHelper.TrimLeft(const Unwanted: array of Char): AnsiString;
var
  Count: SizeInt;
begin
  Count := 0;
  while (Count < Length) and IsAmong(Self[Count + 1], Unwanted) do
    Inc(Count);
  Result := Substring(Count);
end;

function TStringHelper.TrimRight(const Unwanted: array of Char): AnsiString;
var
  Count: SizeInt;
begin
  Count := Length;
  while (Count > 0) and IsAmong(Self[Count], Unwanted) do
    Dec(Count);
  Result := Substring(0, Count);
end;

class function TStringHelper.Create(const Characters: array of Char): AnsiString;
begin
  SetString(Result, PChar(@Characters), System.Length(Characters));
end;

class function TStringHelper.Equals(const Left, Right: AnsiString): Boolean;
begin
  Result := Left = Right;
end;

class function TStringHelper.Parse(Value: Int64): AnsiString;
begin
  Result := IntToStr(Value);
end;

class function TStringHelper.ToInteger(const S: AnsiString): Integer;
begin
  Result := S.ToInteger;
end;

class function TStringHelper.ToInt64(const S: AnsiString): Int64;
begin
  Result := S.ToInt64;
end;

class function TStringHelper.ToDouble(const S: AnsiString): Double;
begin
  Result := S.ToDouble;
end;

class function TStringHelper.Compare(const Left: AnsiString; LeftIndex: SizeInt; const Right: AnsiString;
  RightIndex, Count: SizeInt; IgnoreCase: Boolean): Integer;
begin
  Result := Compare(Left.Substring(LeftIndex, Count), Right.Substring(RightIndex, Count), IgnoreCase);
end;

function TStringHelper.IndexOfAny(const AnyOf: array of AnsiString; Start: SizeInt): SizeInt;
var
  Value: AnsiString;
begin
  for Result := Start to Length - 1 do
    for Value in AnyOf do
      if (Value <> '') and StandsAt(Value, Self, Result + 1) then
        Exit;
  Result := -1;
end;

function TStringHelper.ToCharArray(Index, Count: SizeInt): TCharArray;
begin
  Result := Substring(Index, Count).ToCharArray;
end;

function TStringHelper.TrimStart(const Unwanted: array of Char): AnsiString;
begin
  Result := TrimLeft(Unwanted);
end;

function TStringHelper.TrimEnd(const Unwanted: array of Char): AnsiString;
begin
  Result := TrimRight(Unwanted);
end;

function TStringHelper.Split(const Separators: array of Char; Opening, Closing: Char; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, AsStrings(Separators), Opening, Closing, Count, Options);
end;

function TStringHelper.Split(const Separators: array of AnsiString; Opening, Closing: Char; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitText(Self, Separators, Opening, Closing, Count, Options);
end;

class function TStringHelper.Compare(const Left, Right: AnsiString; Options: TCompareOptions): Integer;
begin
  Result := Compare(Left, Right, coIgnoreCase in Options);
end;

class function TStringHelper.Parse(Value: Boolean): AnsiString;
begin
  Result := BoolToStr(Value);
end;

class function TStringHelper.Parse(Value: Extended): AnsiString;
begin
  Result := FloatToStr(Value);
end;

class function TStringHelper.ToBoolean(const S: AnsiString): Boolean;
begin
  Result := StrToBool(S);
end;

class function TStringHelper.ToSingle(const S: AnsiString): Single;
begin
  Result := StrToFloat(S);
end;

class function TStringHelper.ToExtended(const S: AnsiString): Extended;
begin
  Result := StrToFloat(S);
end;

class function TStringHelper.Create(const Characters: array of Char; Index, Count: SizeInt): AnsiString;
begin
  Result := Create(Characters).Substring(Index, Count);
end;

class function TStringHelper.Join(const Separator: AnsiString; const Values: array of const): AnsiString;
var
  Texts: TStringArray;
  Index: SizeInt;
begin
  SetLength(Texts, System.Length(Values));
  for Index := 0 to High(Values) do
    Texts[Index] := TextOfArgument(Values, Index);
  Result := Join(Separator, Texts);
end;

function TStringHelper.IndexOfAny(const AnyOf: array of Char; Start, Count: SizeInt): SizeInt;
begin
  Result := Substring(0, Start + Count).IndexOfAny(AnyOf, Start);
end;

function TStringHelper.IndexOfUnQuoted(const Value: AnsiString; Opening, Closing: Char; Start: SizeInt): SizeInt;
var
  Depth: SizeInt;
begin
  Depth := 0;
  for Result := Start to Length - 1 do
    if (Depth > 0) and (Self[Result + 1] = Closing) then
      Dec(Depth)
    else if Self[Result + 1] = Opening then
      Inc(Depth)
    else if (Depth = 0) and StandsAt(Value, Self, Result + 1) then
      Exit;
  Result := -1;
end;

procedure TStringHelper.CopyTo(Index: SizeInt; var Target: array of Char; TargetIndex, Count: SizeInt);
begin
  Move(PChar(Self)[Index], Target[TargetIndex], Count);
end;

end.
