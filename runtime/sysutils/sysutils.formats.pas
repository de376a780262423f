{ Format, whose specifiers are %[index:][-][width][.precision]kind. A star takes any of the numbers from the
  arguments. }
unit SysUtils.Formats;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses SysUtils.Basics;

function Format(const Pattern: AnsiString; const Args: array of const; const Settings: TFormatSettings): AnsiString;
  overload;
function Format(const Pattern: AnsiString; const Args: array of const): AnsiString; overload;
function FormatAsUTF8(const Pattern: RawByteString; const Args: array of const;
  const Settings: TFormatSettings): RawByteString;
procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const;
  const Settings: TFormatSettings); overload;
procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const); overload;
function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const; const Settings: TFormatSettings): Cardinal; overload;
function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const): Cardinal; overload;
function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const;
  const Settings: TFormatSettings): PChar; overload;
function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const): PChar; overload;
function StrFmt(Buffer, Pattern: PChar; const Args: array of const; const Settings: TFormatSettings): PChar; overload;
function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar; overload;

implementation

uses SysUtils.Exceptions, SysUtils.Floats;

const
  Absent = -1;

type
  TFormatter = record
    Pattern: AnsiString;
    Next: PChar;
    Arguments: PVarRec;
    Count, Index: SizeInt;
    Settings: ^TFormatSettings;
    { Of the result. In UTF-8, widths and precisions count characters, not bytes. }
    CodePage: TSystemCodePage;
    Width, Precision: SizeInt;
    LeftAligned: Boolean;
    Output: RawByteString;
    procedure Refuse; noreturn; noinline;
    function Take: PVarRec;
    function TakeInteger(Signed: Boolean): Int64;
    function ScanNumber: SizeInt;
    procedure ScanSpecifier;
    function Extend(Count: SizeInt): PChar; noinline;
    procedure Put(Chars: PChar; Count: SizeInt); noinline;
    procedure Pad(Start, Count: SizeInt; Padding: Char); noinline;
    procedure PutNumeral(Value: QWord; Negative: Boolean; Base: QWord);
    procedure PutFloat(Format: TFloatFormat; Significant, Digits: Integer); noinline;
    procedure PutWide(Chars: PWideChar; Count: SizeInt);
    procedure PutVariant(const Value: Variant);
    procedure PutString;
    procedure PutField(Kind: Char);
    function Measure(Start: SizeInt; Cut: Boolean): SizeInt;
    procedure Run;
  end;

procedure TFormatter.Refuse;
begin
  raise EConvertError.Create('Invalid argument index in format "' + Pattern + '"');
end;

function TFormatter.Take: PVarRec;
begin
  if Index >= Count then
    Refuse;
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
      Refuse;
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
  Width := Abs(Width) * Ord(Width <> Absent);
  Precision := Absent;
  if Next^ = '.' then
  begin
    Inc(Next);
    Precision := ScanNumber;
    Inc(Precision, Ord(Precision = Absent));
  end;
end;

{ Gives the place for Count more characters. }
function TFormatter.Extend(Count: SizeInt): PChar;
begin
  SetLength(Output, Length(Output) + Count);
  Result := PChar(Pointer(Output)) + Length(Output) - Count;
end;

procedure TFormatter.Put(Chars: PChar; Count: SizeInt);
begin
  if Count > 0 then
    Move(Chars^, Extend(Count)^, Count);
end;

{ Inserts before the output from Start on. }
procedure TFormatter.Pad(Start, Count: SizeInt; Padding: Char);
var
  Moved: SizeInt;
  Gap: PChar;
begin
  if Count <= 0 then
    Exit;
  Moved := Length(Output) - Start;
  Gap := Extend(Count) - Moved;
  Move(Gap^, Gap[Count], Moved);
  FillChar(Gap^, Count, Padding);
end;

procedure TFormatter.PutNumeral(Value: QWord; Negative: Boolean; Base: QWord);
const
  Symbols: array[0..15] of Char = '0123456789ABCDEF';
var
  Digits: array[0..19] of Char;
  Used: SizeInt;
begin
  Put('-', Ord(Negative));
  Used := 0;
  repeat
    Inc(Used);
    Digits[Length(Digits) - Used] := Symbols[Value mod Base];
    Value := Value div Base;
  until Value = 0;
  Pad(Length(Output), Precision - Used, '0');
  Put(@Digits[Length(Digits) - Used], Used);
end;

procedure TFormatter.PutFloat(Format: TFloatFormat; Significant, Digits: Integer);
var
  Text: AnsiString;
begin
  with Take^ do
    if VType = vtExtended then
      Text := FloatToStrF(VExtended^, Format, Significant, Digits, Settings^)
    else if VType = vtCurrency then
      Text := FloatToStrF(VCurrency^, Format, Significant, Digits, Settings^)
    else
      Refuse;
  Put(Pointer(Text), Length(Text));
end;

procedure TFormatter.PutWide(Chars: PWideChar; Count: SizeInt);
var
  Text: RawByteString;
begin
  Text := UnicodeToPage(WideCharLenToString(Chars, Count), CodePage);
  Put(Pointer(Text), Length(Text));
end;

{ Through the hook, so that a program without variants does not pay for their conversions. }
procedure TFormatter.PutVariant(const Value: Variant);
var
  Text: RawByteString;
begin
  if not Assigned(VariantHooks.ToText) then
    Refuse;
  Text := VariantHooks.ToText(Value);
  Put(Pointer(Text), Length(Text));
end;

procedure TFormatter.PutString;
begin
  with Take^ do
    case VType of
      vtString: Put(@VString^[1], Length(VString^));
      vtChar: Put(@VChar, 1);
      vtPChar: Put(VPChar, StrLen(VPChar));
      vtAnsiString: Put(VAnsiString, Length(AnsiString(VAnsiString)));
      vtVariant: PutVariant(VVariant^);
      vtWideChar: PutWide(@VWideChar, 1);
      vtPWideChar: PutWide(VPWideChar, StrLen(VPWideChar));
      vtWideString, vtUnicodeString: PutWide(VUnicodeString, Length(UnicodeString(VUnicodeString)));
    else
      Refuse;
    end;
end;

procedure TFormatter.PutField(Kind: Char);
var
  Value: Int64;
begin
  case Kind of
    'D':
      begin
        Value := TakeInteger(True);
        if Arguments[Index - 1].VType = vtQWord then
          PutNumeral(QWord(Value), False, 10)
        else
          PutNumeral(QWord(Abs(Value)), Value < 0, 10);
      end;
    'U': PutNumeral(QWord(TakeInteger(False)), False, 10);
    'X': PutNumeral(QWord(TakeInteger(False)), False, 16);
    'E': PutFloat(ffExponent, Precision, 3);
    'G': PutFloat(ffGeneral, Precision, 3);
    'F': PutFloat(ffFixed, Absent, Precision);
    'N': PutFloat(ffNumber, Absent, Precision);
    'M': PutFloat(ffCurrency, Absent, Precision);
    'S': PutString;
    '%': Put('%', 1);
    'P':
      begin
        if Take^.VType <> vtPointer then
          Refuse;
        Precision := 2 * SizeOf(Pointer);
        PutNumeral(PtrUInt(Arguments[Index - 1].VPointer), False, 16);
      end;
  end; { any other kind stands for nothing, as in `100% sure` }
end;

{ Counts the characters of the output from Start on. If Cut, it drops those past the precision. }
function TFormatter.Measure(Start: SizeInt; Cut: Boolean): SizeInt;
var
  Place: SizeInt;
begin
  Result := 0;
  for Place := Start + 1 to Length(Output) do
    if (CodePage = CP_UTF8) and (Ord(Output[Place]) and $C0 = $80) then
      Continue
    else if Cut and (Result = Precision) then
    begin
      SetLength(Output, Place - 1);
      Exit;
    end
    else
      Inc(Result);
end;

procedure TFormatter.Run;
var
  Plain, Start, Shown: SizeInt;
  Stop: PChar;
begin
  Next := PChar(Pattern);
  Stop := Next + Length(Pattern);
  repeat
    Plain := IndexChar(Next^, Stop - Next, '%');
    if Plain < 0 then
      Break;
    Put(Next, Plain);
    Inc(Next, Plain + 1);
    ScanSpecifier;
    Start := Length(Output);
    PutField(UpCase(Next^));
    Shown := 0;
    if (Width > 0) or (Precision >= 0) then
      Shown := Measure(Start, (UpCase(Next^) = 'S') and (Precision >= 0));
    if LeftAligned then
      Start := Length(Output);
    Pad(Start, Width - Shown, ' ');
    Inc(Next, Ord(Next < Stop));
  until False;
  Put(Next, Stop - Next);
end;

function FormatIn(CodePage: TSystemCodePage; const Pattern: AnsiString; const Args: array of const;
  constref Settings: TFormatSettings): AnsiString;
var
  Formatter: TFormatter;
begin
  Formatter.CodePage := CodePage;
  Formatter.Settings := @Settings;
  Formatter.Pattern := Pattern;
  Formatter.Arguments := @Args[0];
  Formatter.Count := Length(Args);
  Formatter.Index := 0;
  Formatter.Run;
  Result := Formatter.Output;
end;

function Format(const Pattern: AnsiString; const Args: array of const; const Settings: TFormatSettings): AnsiString;
begin
  Result := FormatIn(CP_ACP, Pattern, Args, Settings);
end;

function Format(const Pattern: AnsiString; const Args: array of const): AnsiString;
begin
  Result := Format(Pattern, Args, DefaultFormatSettings);
end;

function FormatAsUTF8(const Pattern: RawByteString; const Args: array of const;
  const Settings: TFormatSettings): RawByteString;
begin
  Result := FormatIn(CP_UTF8, Pattern, Args, Settings);
end;

procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const;
  const Settings: TFormatSettings);
begin
  Target := Format(Pattern, Args, Settings);
end;

procedure FmtStr(var Target: AnsiString; const Pattern: AnsiString; const Args: array of const);
begin
  FmtStr(Target, Pattern, Args, DefaultFormatSettings);
end;

function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const; const Settings: TFormatSettings): Cardinal;
var
  Text: AnsiString;
begin
  Text := Copy(Format(BytesToString(@Pattern, PatternLength), Args, Settings), 1, Capacity);
  Result := Length(Text);
  Move(Pointer(Text)^, Buffer, Result);
end;

function FormatBuf(var Buffer; Capacity: Cardinal; const Pattern; PatternLength: Cardinal;
  const Args: array of const): Cardinal;
begin
  Result := FormatBuf(Buffer, Capacity, Pattern, PatternLength, Args, DefaultFormatSettings);
end;

function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const;
  const Settings: TFormatSettings): PChar;
begin
  Buffer[FormatBuf(Buffer^, Capacity, Pattern^, StrLen(Pattern), Args, Settings)] := #0;
  Result := Buffer;
end;

function StrLFmt(Buffer: PChar; Capacity: Cardinal; Pattern: PChar; const Args: array of const): PChar;
begin
  Result := StrLFmt(Buffer, Capacity, Pattern, Args, DefaultFormatSettings);
end;

function StrFmt(Buffer, Pattern: PChar; const Args: array of const; const Settings: TFormatSettings): PChar;
begin
  Result := StrLFmt(Buffer, MaxInt, Pattern, Args, Settings);
end;

function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar;
begin
  Result := StrFmt(Buffer, Pattern, Args, DefaultFormatSettings);
end;

end.
