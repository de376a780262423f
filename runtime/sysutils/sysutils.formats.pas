{ Format, whose specifiers are %[index:][-][width][.precision]kind. A star takes any of the numbers from the
  arguments. }
unit SysUtils.Formats;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses SysUtils.Basics;

function Format(const Pattern: AnsiString; const Args: array of const; const Settings: TFormatSettings): AnsiString;
  overload;
function Format(const Pattern: AnsiString; const Args: array of const): AnsiString; overload;
function FormatAsUTF8(const Pattern: RawByteString; const Args: array of const): RawByteString;
procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const);
function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const): Cardinal;
function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const): PChar;
function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar;

implementation

uses SysUtils.Exceptions, SysUtils.Integers, SysUtils.Floats;

const
  Absent = -1;
  WrongArgument = 'Invalid argument index in format ';

type
  TFormatter = record
    Pattern: AnsiString;
    Next: PChar;
    Arguments: PVarRec;
    Count, Index: SizeInt;
    Settings: ^TFormatSettings;
    { Of the result. In UTF-8, widths and precisions count characters. }
    CodePage: TSystemCodePage;
    Width, Precision: SizeInt;
    LeftAligned: Boolean;
    procedure Refuse(const Fault: AnsiString); noreturn;
    function Take: PVarRec;
    function TakeInteger(Signed: Boolean): Int64;
    function ScanNumber: SizeInt;
    procedure ScanSpecifier;
    function Padded(const Digits: AnsiString): AnsiString;
    function FloatText(Format: TFloatFormat; Significant, Digits: Integer): AnsiString;
    function StringText: AnsiString;
    function Field(Kind: Char): AnsiString;
    function Run(const Format: AnsiString; const Args: array of const): AnsiString;
  end;

procedure TFormatter.Refuse(const Fault: AnsiString);
begin
  raise EConvertError.Create(Fault + '"' + Pattern + '"');
end;

function TFormatter.Take: PVarRec;
begin
  if Index >= Count then
    Refuse(WrongArgument);
  Result := Arguments + Index;
  Inc(Index);
end;

function TFormatter.TakeInteger(Signed: Boolean): Int64;
begin
  with Take^ do
    if (VType = vtInteger) and Signed then
      Result := VInteger
    else if VType = vtInteger then
      Result := LongWord(VInteger)
    else if VType in [vtInt64, vtQWord] then
      Result := VInt64^
    else
      Refuse(WrongArgument);
end;

function TFormatter.ScanNumber: SizeInt;
begin
  if Next^ = '*' then
  begin
    Inc(Next);
    Exit(TakeInteger(True));
  end;
  if not (Next^ in ['0'..'9']) then
    Exit(Absent);
  Result := 0;
  while (Next^ in ['0'..'9']) and (Result < MaxInt) do
  begin
    Result := 10 * Result + Ord(Next^) - Ord('0');
    Inc(Next);
  end;
end;

procedure TFormatter.ScanSpecifier;
begin
  Width := ScanNumber;
  if Next^ = ':' then
  begin
    Inc(Next);
    Index := Width * Ord(Width > 0);
    Width := ScanNumber;
  end;
  LeftAligned := (Width = Absent) and (Next^ = '-');
  if LeftAligned then
  begin
    Inc(Next);
    Width := ScanNumber;
  end;
  Precision := Absent;
  if Next^ = '.' then
  begin
    Inc(Next);
    Precision := ScanNumber;
    Inc(Precision, Ord(Precision = Absent));
  end;
end;

function TFormatter.Padded(const Digits: AnsiString): AnsiString;
var
  Sign: SizeInt;
begin
  Result := Digits;
  Sign := Ord(Digits[1] = '-');
  Insert(StringOfChar('0', Precision - Length(Digits) + Sign), Result, 1 + Sign);
end;

function TFormatter.FloatText(Format: TFloatFormat; Significant, Digits: Integer): AnsiString;
begin
  with Take^ do
    if VType = vtExtended then
      Result := FloatToStrF(VExtended^, Format, Significant, Digits, Settings^)
    else if VType = vtCurrency then
      Result := FloatToStrF(VCurrency^, Format, Significant, Digits, Settings^)
    else
      Refuse(WrongArgument);
end;

function TFormatter.StringText: AnsiString;
begin
  with Take^ do
    case VType of
      vtString: Result := VString^;
      vtChar: Result := VChar;
      vtPChar: Result := VPChar;
      vtAnsiString: Result := AnsiString(VAnsiString);
      vtWideChar: Result := UnicodeToPage(VWideChar, CodePage);
      vtPWideChar: Result := UnicodeToPage(VPWideChar, CodePage);
      vtWideString, vtUnicodeString: Result := UnicodeToPage(UnicodeString(VUnicodeString), CodePage);
    else
      Refuse(WrongArgument);
    end;
  if (Precision >= 0) and (CodePage = CP_UTF8) then
    Result := UTF8Encode(Copy(UTF8Decode(Result), 1, Precision))
  else if Precision >= 0 then
    Result := Copy(Result, 1, Precision);
end;

function TFormatter.Field(Kind: Char): AnsiString;
begin
  case UpCase(Kind) of
    'D': Result := Padded(IntToStr(TakeInteger(True)));
    'U': Result := Padded(IntToStr(QWord(TakeInteger(False))));
    'X': Result := IntToHex(TakeInteger(False), Precision);
    'E': Result := FloatText(ffExponent, Precision, 3);
    'G': Result := FloatText(ffGeneral, Precision, 3);
    'F': Result := FloatText(ffFixed, Absent, Precision);
    'N': Result := FloatText(ffNumber, Absent, Precision);
    'M': Result := FloatText(ffCurrency, Absent, Precision);
    'S': Result := StringText;
    '%': Result := '%';
    'P':
      with Take^ do
        if VType = vtPointer then
          Result := HexStr(VPointer)
        else
          Refuse(WrongArgument);
  else
    Refuse('Invalid format specifier : ');
  end;
end;

function TFormatter.Run(const Format: AnsiString; const Args: array of const): AnsiString;
var
  Plain: SizeInt;
  Stop: PChar;
  Text: AnsiString;
begin
  Pattern := Format;
  Next := PChar(Format);
  Stop := Next + Length(Format);
  Arguments := @Args[0];
  Count := Length(Args);
  Index := 0;
  Result := '';
  repeat
    Plain := IndexChar(Next^, Stop - Next, '%');
    if Plain < 0 then
      Exit(Result + BytesToString(Next, Stop - Next));
    Result := Result + BytesToString(Next, Plain);
    Inc(Next, Plain + 1);
    ScanSpecifier;
    Text := Field(Next^);
    Inc(Next);
    if CodePage = CP_UTF8 then
      Inc(Width, Length(Text) - Length(UTF8Decode(Text)));
    if LeftAligned then
      Result := Result + Text + StringOfChar(' ', Width - Length(Text))
    else
      Result := Result + StringOfChar(' ', Width - Length(Text)) + Text;
  until False;
end;

function FormatIn(CodePage: TSystemCodePage; const Pattern: AnsiString; const Args: array of const;
  constref Settings: TFormatSettings): AnsiString;
var
  Formatter: TFormatter;
begin
  Formatter.CodePage := CodePage;
  Formatter.Settings := @Settings;
  Result := Formatter.Run(Pattern, Args);
end;

function Format(const Pattern: AnsiString; const Args: array of const; const Settings: TFormatSettings): AnsiString;
begin
  Result := FormatIn(CP_ACP, Pattern, Args, Settings);
end;

function Format(const Pattern: AnsiString; const Args: array of const): AnsiString;
begin
  Result := Format(Pattern, Args, DefaultFormatSettings);
end;

function FormatAsUTF8(const Pattern: RawByteString; const Args: array of const): RawByteString;
begin
  Result := FormatIn(CP_UTF8, Pattern, Args, DefaultFormatSettings);
end;

procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const);
begin
  Target := Format(Pattern, Args);
end;

function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const): Cardinal;
var
  Text: AnsiString;
begin
  Text := Copy(Format(BytesToString(@Pattern, PatternLength), Args), 1, Capacity);
  Result := Length(Text);
  Move(Pointer(Text)^, Buffer, Result);
end;

function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const): PChar;
begin
  Buffer[FormatBuf(Buffer^, Capacity, Pattern^, StrLen(Pattern), Args)] := #0;
  Result := Buffer;
end;

function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar;
begin
  Result := StrLFmt(Buffer, MaxInt, Pattern, Args);
end;

end.
