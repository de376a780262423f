{ What Unicode says of a character: its category, and its other case. TCharacter has each routine again as a method. }
unit Character;

{$mode objfpc}{$H+}

interface

type
  TUnicodeCategory = (ucUppercaseLetter, ucLowercaseLetter, ucTitlecaseLetter, ucModifierLetter, ucOtherLetter,
    ucNonSpacingMark, ucCombiningMark, ucEnclosingMark, ucDecimalNumber, ucLetterNumber, ucOtherNumber,
    ucConnectPunctuation, ucDashPunctuation, ucOpenPunctuation, ucClosePunctuation, ucInitialPunctuation,
    ucFinalPunctuation, ucOtherPunctuation, ucMathSymbol, ucCurrencySymbol, ucModifierSymbol, ucOtherSymbol,
    ucSpaceSeparator, ucLineSeparator, ucParagraphSeparator, ucControl, ucFormat, ucSurrogate, ucPrivateUse,
    ucUnassigned);

  TCharacterOption = (coIgnoreInvalidSequence);
  TCharacterOptions = set of TCharacterOption;

  TCharacter = class sealed
    class function GetUnicodeCategory(Value: UnicodeChar): TUnicodeCategory; overload; static;
    class function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory; overload; static;
    class function IsControl(Value: UnicodeChar): Boolean; overload; static;
    class function IsControl(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsDigit(Value: UnicodeChar): Boolean; overload; static;
    class function IsDigit(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLetter(Value: UnicodeChar): Boolean; overload; static;
    class function IsLetter(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLetterOrDigit(Value: UnicodeChar): Boolean; overload; static;
    class function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLower(Value: UnicodeChar): Boolean; overload; static;
    class function IsLower(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsNumber(Value: UnicodeChar): Boolean; overload; static;
    class function IsNumber(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsPunctuation(Value: UnicodeChar): Boolean; overload; static;
    class function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSeparator(Value: UnicodeChar): Boolean; overload; static;
    class function IsSeparator(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSymbol(Value: UnicodeChar): Boolean; overload; static;
    class function IsSymbol(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsUpper(Value: UnicodeChar): Boolean; overload; static;
    class function IsUpper(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsWhiteSpace(Value: UnicodeChar): Boolean; overload; static;
    class function IsSurrogate(Value: UnicodeChar): Boolean; overload; static;
    class function IsHighSurrogate(Value: UnicodeChar): Boolean; overload; static;
    class function IsLowSurrogate(Value: UnicodeChar): Boolean; overload; static;
    class function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSurrogatePair(First, Second: UnicodeChar): Boolean; overload; static;
    class function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function ConvertToUtf32(First, Second: UnicodeChar): UCS4Char; overload; static;
    class function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char; overload; static;
    class function ConvertFromUtf32(Point: UCS4Char): UnicodeString; overload; static;
    class function ToUpper(Value: UnicodeChar): UnicodeChar; overload; static;
    class function ToUpper(const S: UnicodeString): UnicodeString; overload; static;
    class function ToUpper(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString; overload; static;
    class function ToLower(Value: UnicodeChar): UnicodeChar; overload; static;
    class function ToLower(const S: UnicodeString): UnicodeString; overload; static;
    class function ToLower(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString; overload; static;
  end;

function GetUnicodeCategory(Value: UnicodeChar): TUnicodeCategory; overload;
function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory; overload;
function IsControl(Value: UnicodeChar): Boolean; overload;
function IsControl(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsDigit(Value: UnicodeChar): Boolean; overload;
function IsDigit(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLetter(Value: UnicodeChar): Boolean; overload;
function IsLetter(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLetterOrDigit(Value: UnicodeChar): Boolean; overload;
function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLower(Value: UnicodeChar): Boolean; overload;
function IsLower(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsNumber(Value: UnicodeChar): Boolean; overload;
function IsNumber(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsPunctuation(Value: UnicodeChar): Boolean; overload;
function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSeparator(Value: UnicodeChar): Boolean; overload;
function IsSeparator(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSymbol(Value: UnicodeChar): Boolean; overload;
function IsSymbol(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsUpper(Value: UnicodeChar): Boolean; overload;
function IsUpper(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsWhiteSpace(Value: UnicodeChar): Boolean; overload;
function IsSurrogate(Value: UnicodeChar): Boolean; overload;
function IsHighSurrogate(Value: UnicodeChar): Boolean; overload;
function IsLowSurrogate(Value: UnicodeChar): Boolean; overload;
function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSurrogatePair(First, Second: UnicodeChar): Boolean; overload;
function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean; overload;
function ConvertToUtf32(First, Second: UnicodeChar): UCS4Char; overload;
function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char; overload;
function ConvertFromUtf32(Point: UCS4Char): UnicodeString;
function ToUpper(Value: UnicodeChar): UnicodeChar; overload;
function ToUpper(const S: UnicodeString): UnicodeString; overload;
function ToLower(Value: UnicodeChar): UnicodeChar; overload;
function ToLower(const S: UnicodeString): UnicodeString; overload;

implementation

uses SysUtils, Character.Tables;

function CategoryOf(Point: UCS4Char): TUnicodeCategory;
var
  First, Limit, Middle, Kind: Integer;
begin
  First := 0;
  Limit := Length(Categories);
  while Limit - First > 1 do
  begin
    Middle := (First + Limit) div 2;
    if Categories[Middle] shr 5 <= Point then
      First := Middle
    else
      Limit := Middle;
  end;
  Kind := Categories[First] and 31;
  if Kind >= UpperIfEven then
    Kind := (Kind + Point) and 1;
  Result := TUnicodeCategory(Kind);
end;

function CharAt(const S: UnicodeString; Index: Integer): UnicodeChar;
begin
  if (Index < 1) or (Index > Length(S)) then
    raise EArgumentOutOfRangeException.Create('String index ' + IntToStr(Index) + ' out of range');
  Result := S[Index];
end;

function GetUnicodeCategory(Value: UnicodeChar): TUnicodeCategory;
begin
  Result := CategoryOf(Ord(Value));
end;

function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory;
begin
  Result := CategoryOf(ConvertToUtf32(S, Index));
end;

function IsControl(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucControl];
end;

function IsControl(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucControl];
end;

function IsDigit(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucDecimalNumber];
end;

function IsDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucDecimalNumber];
end;

function IsLetter(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucUppercaseLetter..ucOtherLetter];
end;

function IsLetter(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucUppercaseLetter..ucOtherLetter];
end;

function IsLetterOrDigit(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucUppercaseLetter..ucOtherLetter, ucDecimalNumber];
end;

function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucUppercaseLetter..ucOtherLetter, ucDecimalNumber];
end;

function IsLower(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucLowercaseLetter];
end;

function IsLower(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucLowercaseLetter];
end;

function IsNumber(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucDecimalNumber..ucOtherNumber];
end;

function IsNumber(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucDecimalNumber..ucOtherNumber];
end;

function IsPunctuation(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucConnectPunctuation..ucOtherPunctuation];
end;

function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucConnectPunctuation..ucOtherPunctuation];
end;

function IsSeparator(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucSpaceSeparator..ucParagraphSeparator];
end;

function IsSeparator(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucSpaceSeparator..ucParagraphSeparator];
end;

function IsSymbol(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucMathSymbol..ucOtherSymbol];
end;

function IsSymbol(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucMathSymbol..ucOtherSymbol];
end;

function IsUpper(Value: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(Value) in [ucUppercaseLetter];
end;

function IsUpper(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in [ucUppercaseLetter];
end;

function IsWhiteSpace(Value: UnicodeChar): Boolean;
begin
  Result := (Ord(Value) in [9..13, $85]) or IsSeparator(Value);
end;

function IsSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Ord(Value) shr 11 = $D800 shr 11;
end;

function IsHighSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Ord(Value) shr 10 = $D800 shr 10;
end;

function IsLowSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Ord(Value) shr 10 = $DC00 shr 10;
end;

function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsWhiteSpace(CharAt(S, Index));
end;

function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSurrogate(CharAt(S, Index));
end;

function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsHighSurrogate(CharAt(S, Index));
end;

function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsLowSurrogate(CharAt(S, Index));
end;

function IsSurrogatePair(First, Second: UnicodeChar): Boolean;
begin
  Result := IsHighSurrogate(First) and IsLowSurrogate(Second);
end;

function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsHighSurrogate(S, Index) and (Index < Length(S)) and IsLowSurrogate(S, Index + 1);
end;

function ConvertToUtf32(First, Second: UnicodeChar): UCS4Char;
begin
  Result := $10000 + (Ord(First) and $3FF) shl 10 + Ord(Second) and $3FF;
end;

function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char;
begin
  if IsSurrogatePair(S, Index) then
    Exit(ConvertToUtf32(S[Index], S[Index + 1]));
  Result := Ord(S[Index]);
end;

function ConvertFromUtf32(Point: UCS4Char): UnicodeString;
begin
  Result := UCS4StringToUnicodeString([Point, 0]);
end;

procedure CheckPairs(const S: UnicodeString; Options: TCharacterOptions);
var
  Index: SizeInt;
begin
  Index := 1;
  while (Index <= Length(S)) and not (coIgnoreInvalidSequence in Options) do
    if not IsSurrogate(S[Index]) then
      Inc(Index)
    else if IsSurrogatePair(S, Index) then
      Inc(Index, 2)
    else
      raise EArgumentException.Create('Invalid unicode code point sequence');
end;

function ToUpper(Value: UnicodeChar): UnicodeChar;
begin
  Result := Mapped(Value, ToUpperRanges);
end;

function ToUpper(const S: UnicodeString): UnicodeString;
begin
  Result := TCharacter.ToUpper(S, []);
end;

function ToLower(Value: UnicodeChar): UnicodeChar;
begin
  Result := Mapped(Value, ToLowerRanges);
end;

function ToLower(const S: UnicodeString): UnicodeString;
begin
  Result := TCharacter.ToLower(S, []);
end;

class function TCharacter.GetUnicodeCategory(Value: UnicodeChar): TUnicodeCategory;
begin
  Result := Character.GetUnicodeCategory(Value);
end;

class function TCharacter.GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory;
begin
  Result := Character.GetUnicodeCategory(S, Index);
end;

class function TCharacter.IsControl(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsControl(Value);
end;

class function TCharacter.IsControl(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsControl(S, Index);
end;

class function TCharacter.IsDigit(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsDigit(Value);
end;

class function TCharacter.IsDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsDigit(S, Index);
end;

class function TCharacter.IsLetter(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsLetter(Value);
end;

class function TCharacter.IsLetter(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLetter(S, Index);
end;

class function TCharacter.IsLetterOrDigit(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsLetterOrDigit(Value);
end;

class function TCharacter.IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLetterOrDigit(S, Index);
end;

class function TCharacter.IsLower(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsLower(Value);
end;

class function TCharacter.IsLower(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLower(S, Index);
end;

class function TCharacter.IsNumber(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsNumber(Value);
end;

class function TCharacter.IsNumber(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsNumber(S, Index);
end;

class function TCharacter.IsPunctuation(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsPunctuation(Value);
end;

class function TCharacter.IsPunctuation(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsPunctuation(S, Index);
end;

class function TCharacter.IsSeparator(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsSeparator(Value);
end;

class function TCharacter.IsSeparator(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSeparator(S, Index);
end;

class function TCharacter.IsSymbol(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsSymbol(Value);
end;

class function TCharacter.IsSymbol(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSymbol(S, Index);
end;

class function TCharacter.IsUpper(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsUpper(Value);
end;

class function TCharacter.IsUpper(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsUpper(S, Index);
end;

class function TCharacter.IsWhiteSpace(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsWhiteSpace(Value);
end;

class function TCharacter.IsSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsSurrogate(Value);
end;

class function TCharacter.IsHighSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsHighSurrogate(Value);
end;

class function TCharacter.IsLowSurrogate(Value: UnicodeChar): Boolean;
begin
  Result := Character.IsLowSurrogate(Value);
end;

class function TCharacter.IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsWhiteSpace(S, Index);
end;

class function TCharacter.IsSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSurrogate(S, Index);
end;

class function TCharacter.IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsHighSurrogate(S, Index);
end;

class function TCharacter.IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLowSurrogate(S, Index);
end;

class function TCharacter.IsSurrogatePair(First, Second: UnicodeChar): Boolean;
begin
  Result := Character.IsSurrogatePair(First, Second);
end;

class function TCharacter.IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSurrogatePair(S, Index);
end;

class function TCharacter.ConvertToUtf32(First, Second: UnicodeChar): UCS4Char;
begin
  Result := Character.ConvertToUtf32(First, Second);
end;

class function TCharacter.ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char;
begin
  Result := Character.ConvertToUtf32(S, Index);
end;

class function TCharacter.ConvertFromUtf32(Point: UCS4Char): UnicodeString;
begin
  Result := Character.ConvertFromUtf32(Point);
end;

class function TCharacter.ToUpper(Value: UnicodeChar): UnicodeChar;
begin
  Result := Character.ToUpper(Value);
end;

class function TCharacter.ToUpper(const S: UnicodeString): UnicodeString;
begin
  Result := Character.ToUpper(S);
end;

class function TCharacter.ToLower(Value: UnicodeChar): UnicodeChar;
begin
  Result := Character.ToLower(Value);
end;

class function TCharacter.ToLower(const S: UnicodeString): UnicodeString;
begin
  Result := Character.ToLower(S);
end;

class function TCharacter.ToUpper(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString;
begin
  CheckPairs(S, Options);
  Result := MappedString(S, ToUpperRanges);
end;

class function TCharacter.ToLower(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString;
begin
  CheckPairs(S, Options);
  Result := MappedString(S, ToLowerRanges);
end;

end.
