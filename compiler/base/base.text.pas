{ Numbers as text, small operations on strings and paths, and a builder for long texts.

  Strings are bytes here. Letter case means ASCII's, whatever the locale. }
unit Base.Text;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

const
  ByteOrderMark = #$EF#$BB#$BF;

type
  { Appends in amortized constant time. A local builder needs Clear first. }
  TTextBuilder = record
  private
    Buffer: array of Char;
  public
    Count: SizeInt;
    procedure Clear;
    procedure AddBytes(Source: PChar; Size: SizeInt);
    procedure Add(const Text: AnsiString);
    procedure AddChar(Character: Char);
    procedure AddLine(const Text: AnsiString = '');
    function ToText: AnsiString;
  end;

function IntegerText(Value: Int64): AnsiString;
function UnsignedText(Value: QWord): AnsiString;
{ In lower case, with no prefix, and padded with zeros to Digits. }
function HexText(Value: QWord; Digits: Integer = 1): AnsiString;
{ Reads decimal digits and nothing else. Fails on overflow. }
function ParseNatural(const Text: AnsiString; out Value: Int64): Boolean;

function TextOfBytes(Source: PChar; Size: SizeInt): AnsiString;
function Repeated(Character: Char; Count: SizeInt): AnsiString;
function PadLeft(const Text: AnsiString; Width: Integer): AnsiString;
function PadRight(const Text: AnsiString; Width: Integer): AnsiString;
{ As a message gives a name. }
function Quoted(const Text: AnsiString): AnsiString;
{ As a JSON string, which is also safe inside an HTML script element. }
function JsonText(const Text: AnsiString): AnsiString;
function ToLower(const Text: AnsiString): AnsiString;
function ToUpper(const Text: AnsiString): AnsiString;
function StartsWith(const Text, Prefix: AnsiString): Boolean;
function EndsWith(const Text, Suffix: AnsiString): Boolean;
{ The text from index Start to its end. }
function TextFrom(const Text: AnsiString; Start: SizeInt): AnsiString;
{ These return zero when the character is absent. }
function FirstIndexOf(Character: Char; const Text: AnsiString; Start: SizeInt = 1): SizeInt;
function LastIndexOf(Character: Char; const Text: AnsiString): SizeInt;

{ The parts of 'a/b.c' are 'a/', 'b.c' and '.c'. }
function DirectoryOf(const Path: AnsiString): AnsiString;
function FileNameOf(const Path: AnsiString): AnsiString;
function ExtensionOf(const Path: AnsiString): AnsiString;
function WithoutExtension(const Path: AnsiString): AnsiString;
{ Path as seen from Directory, which may be empty. An absolute path stays as it is. }
function JoinPath(const Directory, Path: AnsiString): AnsiString;

implementation

procedure TTextBuilder.Clear;
begin
  Count := 0;
end;

procedure TTextBuilder.AddBytes(Source: PChar; Size: SizeInt);
begin
  if Size <= 0 then
    Exit;
  if Count + Size > Length(Buffer) then
    SetLength(Buffer, 2 * (Count + Size) + 32);
  Move(Source^, Buffer[Count], Size);
  Inc(Count, Size);
end;

procedure TTextBuilder.Add(const Text: AnsiString);
begin
  AddBytes(PChar(Text), Length(Text));
end;

procedure TTextBuilder.AddChar(Character: Char);
begin
  AddBytes(@Character, 1);
end;

procedure TTextBuilder.AddLine(const Text: AnsiString);
begin
  Add(Text);
  AddChar(#10);
end;

function TTextBuilder.ToText: AnsiString;
begin
  Result := TextOfBytes(PChar(Pointer(Buffer)), Count);
end;

function DigitsOf(Value, Radix: QWord): AnsiString;
const
  Alphabet: AnsiString = '0123456789abcdef';
var
  Digits: array[0..19] of Char;
  Start: Integer;
begin
  Start := Length(Digits);
  repeat
    Dec(Start);
    Digits[Start] := Alphabet[Integer(Value mod Radix) + 1];
    Value := Value div Radix;
  until Value = 0;
  Result := TextOfBytes(@Digits[Start], Length(Digits) - Start);
end;

function UnsignedText(Value: QWord): AnsiString;
begin
  Result := DigitsOf(Value, 10);
end;

function IntegerText(Value: Int64): AnsiString;
begin
  if Value < 0 then
    Result := '-' + DigitsOf(QWord(-Value), 10)
  else
    Result := DigitsOf(QWord(Value), 10);
end;

function HexText(Value: QWord; Digits: Integer): AnsiString;
begin
  Result := DigitsOf(Value, 16);
  Result := Repeated('0', Digits - Length(Result)) + Result;
end;

function ParseNatural(const Text: AnsiString; out Value: Int64): Boolean;
var
  Character: Char;
  Digit: Integer;
begin
  Value := 0;
  for Character in Text do
  begin
    Digit := Ord(Character) - Ord('0');
    if (Digit < 0) or (Digit > 9) or (Value > (High(Int64) - Digit) div 10) then
      Exit(False);
    Value := Value * 10 + Digit;
  end;
  Result := Text <> '';
end;

function TextOfBytes(Source: PChar; Size: SizeInt): AnsiString;
begin
  Result := '';
  if Size <= 0 then
    Exit;
  SetLength(Result, Size);
  Move(Source^, Pointer(Result)^, Size);
end;

function Repeated(Character: Char; Count: SizeInt): AnsiString;
begin
  Result := '';
  if Count <= 0 then
    Exit;
  SetLength(Result, Count);
  FillChar(Pointer(Result)^, Count, Ord(Character));
end;

function PadLeft(const Text: AnsiString; Width: Integer): AnsiString;
begin
  Result := Repeated(' ', Width - Length(Text)) + Text;
end;

function PadRight(const Text: AnsiString; Width: Integer): AnsiString;
begin
  Result := Text + Repeated(' ', Width - Length(Text));
end;

function Quoted(const Text: AnsiString): AnsiString;
begin
  Result := '''' + Text + '''';
end;

function JsonText(const Text: AnsiString): AnsiString;
var
  Character: Char;
begin
  Result := '"';
  for Character in Text do
    if Character in [#0..#31, '"', '\', '<'] then
      Result := Result + '\u' + HexText(Ord(Character), 4)
    else
      Result := Result + Character;
  Result := Result + '"';
end;

{ Switches the case of the letters from First to Last. }
function SwitchCase(const Text: AnsiString; First, Last: Char): AnsiString;
var
  Index: SizeInt;
begin
  Result := Text;
  for Index := 1 to Length(Result) do
    if (Result[Index] >= First) and (Result[Index] <= Last) then
      Result[Index] := Chr(Ord(Result[Index]) xor 32);
end;

function ToLower(const Text: AnsiString): AnsiString;
begin
  Result := SwitchCase(Text, 'A', 'Z');
end;

function ToUpper(const Text: AnsiString): AnsiString;
begin
  Result := SwitchCase(Text, 'a', 'z');
end;

function StartsWith(const Text, Prefix: AnsiString): Boolean;
begin
  Result := Copy(Text, 1, Length(Prefix)) = Prefix;
end;

function EndsWith(const Text, Suffix: AnsiString): Boolean;
begin
  Result := (Length(Text) >= Length(Suffix)) and (TextFrom(Text, Length(Text) - Length(Suffix) + 1) = Suffix);
end;

function TextFrom(const Text: AnsiString; Start: SizeInt): AnsiString;
begin
  Result := Copy(Text, Start, Length(Text));
end;

function FirstIndexOf(Character: Char; const Text: AnsiString; Start: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := Start to Length(Text) do
    if Text[Index] = Character then
      Exit(Index);
  Result := 0;
end;

function LastIndexOf(Character: Char; const Text: AnsiString): SizeInt;
begin
  Result := Length(Text);
  while (Result > 0) and (Text[Result] <> Character) do
    Dec(Result);
end;

function DirectoryOf(const Path: AnsiString): AnsiString;
begin
  Result := Copy(Path, 1, LastIndexOf('/', Path));
end;

function FileNameOf(const Path: AnsiString): AnsiString;
begin
  Result := TextFrom(Path, LastIndexOf('/', Path) + 1);
end;

function ExtensionOf(const Path: AnsiString): AnsiString;
begin
  if LastIndexOf('.', Path) > LastIndexOf('/', Path) + 1 then
    Result := TextFrom(Path, LastIndexOf('.', Path))
  else
    Result := '';
end;

function WithoutExtension(const Path: AnsiString): AnsiString;
begin
  Result := Copy(Path, 1, Length(Path) - Length(ExtensionOf(Path)));
end;

function JoinPath(const Directory, Path: AnsiString): AnsiString;
begin
  if (Directory = '') or StartsWith(Path, '/') then
    Result := Path
  else if EndsWith(Directory, '/') then
    Result := Directory + Path
  else
    Result := Directory + '/' + Path;
end;

end.
