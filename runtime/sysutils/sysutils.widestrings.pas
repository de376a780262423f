{ The string routines of SysUtils again, for UnicodeString. }
unit SysUtils.WideStrings;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics, SysUtils.Strings;

function UpperCase(const S: UnicodeString): UnicodeString; overload;
function LowerCase(const S: UnicodeString): UnicodeString; overload;
function UnicodeUpperCase(const S: UnicodeString): UnicodeString;
function UnicodeLowerCase(const S: UnicodeString): UnicodeString;
function WideUpperCase(const S: WideString): WideString;
function WideLowerCase(const S: WideString): WideString;

function UnicodeCompareStr(const Left, Right: UnicodeString): PtrInt;
function UnicodeCompareText(const Left, Right: UnicodeString): PtrInt;
function UnicodeSameStr(const Left, Right: UnicodeString): Boolean;
function UnicodeSameText(const Left, Right: UnicodeString): Boolean;
function WideCompareStr(const Left, Right: WideString): PtrInt;
function WideCompareText(const Left, Right: WideString): PtrInt;
function WideSameStr(const Left, Right: WideString): Boolean;
function WideSameText(const Left, Right: WideString): Boolean;

function TrimLeft(const S: UnicodeString): UnicodeString; overload;
function TrimRight(const S: UnicodeString): UnicodeString; overload;
function Trim(const S: UnicodeString): UnicodeString; overload;

function WideStringReplace(const S, OldPattern, NewPattern: WideString; Flags: TReplaceFlags): WideString;
function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const;
  const Settings: TFormatSettings): UnicodeString; overload;
function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString; overload;
function WideFormat(const Pattern: WideString; const Args: array of const;
  const Settings: TFormatSettings): WideString; overload;
function WideFormat(const Pattern: WideString; const Args: array of const): WideString; overload;
procedure UnicodeFmtStr(var Target: UnicodeString; const Pattern: UnicodeString; const Args: array of const);
procedure WideFmtStr(var Target: WideString; const Pattern: WideString; const Args: array of const);
function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString; Flags: TReplaceFlags;
  out Count: Integer): UnicodeString; overload;
function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString;
  Flags: TReplaceFlags): UnicodeString; overload;

implementation

uses SysUtils.Formats;

function UpperCase(const S: UnicodeString): UnicodeString;
begin
  Result := AsciiUpperUnicode(S);
end;

function LowerCase(const S: UnicodeString): UnicodeString;
begin
  Result := System.LowerCase(S);
end;

function UnicodeUpperCase(const S: UnicodeString): UnicodeString;
begin
  Result := UpCase(S);
end;

function UnicodeLowerCase(const S: UnicodeString): UnicodeString;
begin
  if ActiveManager = nil then
    Exit(System.LowerCase(S));
  Result := ActiveManager^.LowerUnicodeStringProc(S);
end;

function WideUpperCase(const S: WideString): WideString;
begin
  Result := UnicodeUpperCase(S);
end;

function WideLowerCase(const S: WideString): WideString;
begin
  Result := UnicodeLowerCase(S);
end;

function UnicodeCompareStr(const Left, Right: UnicodeString): PtrInt;
begin
  if ActiveManager = nil then
    Exit(UnicodeCompare(Left, Right));
  Result := ActiveManager^.CompareUnicodeStringProc(Left, Right, []);
end;

function UnicodeCompareText(const Left, Right: UnicodeString): PtrInt;
begin
  if ActiveManager = nil then
    Exit(CompareByCodes(Left, Right, [coIgnoreCase]));
  Result := ActiveManager^.CompareUnicodeStringProc(Left, Right, [coIgnoreCase]);
end;

function UnicodeSameStr(const Left, Right: UnicodeString): Boolean;
begin
  Result := Left = Right;
end;

function UnicodeSameText(const Left, Right: UnicodeString): Boolean;
begin
  Result := UnicodeCompareText(Left, Right) = 0;
end;

function WideCompareStr(const Left, Right: WideString): PtrInt;
begin
  Result := UnicodeCompareStr(Left, Right);
end;

function WideCompareText(const Left, Right: WideString): PtrInt;
begin
  Result := UnicodeCompareText(Left, Right);
end;

function WideSameStr(const Left, Right: WideString): Boolean;
begin
  Result := Left = Right;
end;

function WideSameText(const Left, Right: WideString): Boolean;
begin
  Result := UnicodeSameText(Left, Right);
end;

function TrimLeft(const S: UnicodeString): UnicodeString;
var
  First: SizeInt;
begin
  First := 1;
  while (First <= Length(S)) and (S[First] <= ' ') do
    Inc(First);
  Result := Copy(S, First, Length(S));
end;

function TrimRight(const S: UnicodeString): UnicodeString;
var
  Last: SizeInt;
begin
  Last := Length(S);
  while (Last > 0) and (S[Last] <= ' ') do
    Dec(Last);
  Result := Copy(S, 1, Last);
end;

function Trim(const S: UnicodeString): UnicodeString;
begin
  Result := TrimLeft(TrimRight(S));
end;

function WideStringReplace(const S, OldPattern, NewPattern: WideString; Flags: TReplaceFlags): WideString;
begin
  Result := UnicodeStringReplace(S, OldPattern, NewPattern, Flags);
end;

function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const;
  const Settings: TFormatSettings): UnicodeString;
begin
  Result := UTF8Decode(FormatAsUTF8(UTF8Encode(Pattern), Args, Settings));
end;

function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString;
begin
  Result := UnicodeFormat(Pattern, Args, DefaultFormatSettings);
end;

function WideFormat(const Pattern: WideString; const Args: array of const;
  const Settings: TFormatSettings): WideString;
begin
  Result := UnicodeFormat(Pattern, Args, Settings);
end;

function WideFormat(const Pattern: WideString; const Args: array of const): WideString;
begin
  Result := WideFormat(Pattern, Args, DefaultFormatSettings);
end;

procedure UnicodeFmtStr(var Target: UnicodeString; const Pattern: UnicodeString; const Args: array of const);
begin
  Target := UnicodeFormat(Pattern, Args);
end;

procedure WideFmtStr(var Target: WideString; const Pattern: WideString; const Args: array of const);
begin
  Target := UnicodeFormat(Pattern, Args);
end;

function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString; Flags: TReplaceFlags;
  out Count: Integer): UnicodeString;
var
  Searched, Pattern: UnicodeString;
  Start, Found: SizeInt;
begin
  Searched := S;
  Pattern := OldPattern;
  if rfIgnoreCase in Flags then
  begin
    Searched := UpCase(S);
    Pattern := UpCase(OldPattern);
  end;
  Result := '';
  Count := 0;
  Start := 1;
  Found := Pos(Pattern, Searched);
  while (Found > 0) and ((Count = 0) or (rfReplaceAll in Flags)) do
  begin
    Result := Result + Copy(S, Start, Found - Start) + NewPattern;
    Start := Found + Length(Pattern);
    Found := Pos(Pattern, Searched, Start);
    Inc(Count);
  end;
  Result := Result + Copy(S, Start, Length(S));
end;

function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString;
  Flags: TReplaceFlags): UnicodeString;
var
  Count: Integer;
begin
  Result := UnicodeStringReplace(S, OldPattern, NewPattern, Flags, Count);
end;

end.
