{ Reads numbers and strings.

  A plain string is not copied: its token points into the source. One with several pieces is gathered as code points,
  and stored as bytes unless something in it makes it wide. A real number stays text, since its type is not yet known. }
unit Syntax.Literals;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Vectors, Syntax.Inputs, Syntax.Tokens;

type
  TLiteralReader = class(TInputReader)
  private
    Codes: TIntegers;
    function ReadDigits(Radix: Integer; out Value: QWord): Boolean;
    function ReadInteger(out Value: QWord): Boolean;
    function SkipFraction: Boolean;
    function ReadUtf8: Integer;
    procedure ReadQuoted(var Token: TToken);
    procedure ReadCharacterCode(var Token: TToken);
    procedure AddCodePoint(Code: Integer);
    procedure StoreCodes(var Token: TToken);
    procedure ScanPieces(var Token: TToken);
  protected
    procedure ScanNumber(var Token: TToken);
    { With Cursor at a quote, a hash or a caret. }
    procedure ScanText(var Token: TToken);
    procedure SetText(var Token: TToken; const Text: AnsiString);
  end;

const
  Digits = ['0'..'9'];
  Letters = ['A'..'Z', 'a'..'z', '_'];
  NameCharacters = Letters + Digits;

implementation

uses Base.Text, Syntax.Switches;

function DigitValue(Character: Char): Integer;
begin
  case Character of
    '0'..'9': Result := Ord(Character) - Ord('0');
    'A'..'F': Result := Ord(Character) - Ord('A') + 10;
    'a'..'f': Result := Ord(Character) - Ord('a') + 10;
  else
    Result := 16;
  end;
end;

{ Returns False on overflow. }
function TLiteralReader.ReadDigits(Radix: Integer; out Value: QWord): Boolean;
var
  Digit: Integer;
begin
  Result := True;
  Value := 0;
  Digit := DigitValue(Cursor^);
  if Digit >= Radix then
    Report(PositionOf(Cursor), 'expected a digit');
  while Digit < Radix do
  begin
    if (Value shr 59 <> 0) and (Value > (High(QWord) - QWord(Digit)) div QWord(Radix)) then
      Result := False;
    Value := Value * QWord(Radix) + QWord(Digit);
    Inc(Cursor);
    Digit := DigitValue(Cursor^);
  end;
end;

function TLiteralReader.ReadInteger(out Value: QWord): Boolean;
var
  Radix: Integer;
begin
  case Cursor^ of
    '$': Radix := 16;
    '&': Radix := 8;
    '%': Radix := 2;
  else
    Radix := 10;
  end;
  if Radix <> 10 then
    Inc(Cursor);
  Result := ReadDigits(Radix, Value);
end;

function IsExponent(Place: PChar): Boolean;
begin
  Result := (Place^ in ['e', 'E']) and (Place[1 + Ord(Place[1] in ['+', '-'])] in Digits);
end;

{ Passes the fraction and the exponent, and returns whether there was either. `1..2` and `1.ToString` have none. }
function TLiteralReader.SkipFraction: Boolean;
var
  Place: PChar;
begin
  Place := Cursor;
  if (Place^ = '.') and (not (Place[1] in Letters + ['.', ')']) or IsExponent(Place + 1)) then
    repeat
      Inc(Place);
    until not (Place^ in Digits);
  if IsExponent(Place) then
  begin
    Inc(Place, 2);
    while Place^ in Digits do
      Inc(Place);
  end;
  Result := Place <> Cursor;
  Cursor := Place;
end;

procedure TLiteralReader.ScanNumber(var Token: TToken);
var
  Start: PChar;
  Value: QWord;
  Fits: Boolean;
begin
  Start := Cursor;
  Fits := ReadInteger(Value);
  Token.Kind := tkInteger;
  Token.Value := Int64(Value);
  Token.IsUnsigned := (Token.Value < 0) and (Start^ in Digits);
  if (Start^ in Digits) and (SkipFraction or not Fits) then
  begin
    Token.Kind := tkReal;
    Token.Bytes := Start;
    Token.Value := Cursor - Start;
  end
  else if not Fits then
    Report(Token.Position, 'this number does not fit in 64 bits');
end;

procedure TLiteralReader.AddCodePoint(Code: Integer);
begin
  if Code > $FFFF then
  begin
    Codes.Add($D800 + (Code - $10000) shr 10);
    Code := $DC00 + Code and $3FF;
  end;
  Codes.Add(Code);
end;

function TLiteralReader.ReadUtf8: Integer;
var
  Start: PChar;
  Size: Integer;
begin
  Start := Cursor;
  Size := 2 + Ord(Start^ >= #$E0) + Ord(Start^ >= #$F0);
  Result := Ord(Start^) and ($7F shr Size);
  Inc(Cursor);
  while (Cursor - Start < Size) and (Cursor^ in [#$80..#$BF]) do
  begin
    Result := Result shl 6 + Ord(Cursor^) and $3F;
    Inc(Cursor);
  end;
  if (Cursor - Start < Size) or not (Start^ in [#$C2..#$F4]) or (Result > $10FFFF) then
    Report(PositionOf(Start), 'this string is not valid UTF-8, which is the code page of the source');
end;

procedure TLiteralReader.ReadQuoted(var Token: TToken);
var
  Start: PChar;
begin
  Start := Cursor;
  Inc(Cursor);
  repeat
    if (Cursor^ in [#10, #13]) or AtEndOfInput then
    begin
      Report(PositionOf(Start), 'this string has no closing quote on its line');
      Exit;
    end;
    if (Cursor^ >= #$80) and (Switches^.CodePage = Utf8CodePage) then
    begin
      Token.IsWide := True;
      AddCodePoint(ReadUtf8);
      Continue;
    end;
    if Cursor^ = '''' then
    begin
      Inc(Cursor);
      if Cursor^ <> '''' then
        Exit;
    end;
    Codes.Add(Ord(Cursor^));
    Inc(Cursor);
  until False;
end;

{ As in fpc, a code that is written with more than three characters is wide whatever its value: #$00E4. }
procedure TLiteralReader.ReadCharacterCode(var Token: TToken);
var
  Start: PChar;
  Code: QWord;
begin
  Inc(Cursor);
  Start := Cursor;
  if not ReadInteger(Code) or (Code > $10FFFF) then
  begin
    Report(PositionOf(Start), 'this character code is above $10FFFF');
    Code := 0;
  end;
  if (Code > 255) or (Cursor - Start > 3) then
    Token.IsWide := True;
  AddCodePoint(Code);
end;

procedure TLiteralReader.StoreCodes(var Token: TToken);
var
  Index, Width: Integer;
begin
  Width := 1 + Ord(Token.IsWide);
  Token.Value := Codes.Count * Width;
  Token.Bytes := Options.Arena.Allocate(Token.Value + 1);
  for Index := 0 to Codes.Count - 1 do
  begin
    Token.Bytes[Index * Width] := Chr(Codes.Items[Index] and $FF);
    if Token.IsWide then
      Token.Bytes[Index * Width + 1] := Chr((Codes.Items[Index] shr 8) and $FF);
  end;
end;

procedure TLiteralReader.ScanPieces(var Token: TToken);
var
  Code: Integer;
begin
  Codes.Clear;
  repeat
    if Cursor^ = '''' then
      ReadQuoted(Token)
    else if Cursor^ = '#' then
      ReadCharacterCode(Token)
    else if (Cursor^ = '^') and (Cursor[1] <> #0) then
    begin
      Code := Ord(Cursor[1]);
      if Cursor[1] in ['a'..'z'] then
        Dec(Code, Ord('a') - Ord('A'));
      Codes.Add(Code xor 64);
      Inc(Cursor, 2);
    end
    else
      Break;
  until False;
  StoreCodes(Token);
end;

procedure TLiteralReader.ScanText(var Token: TToken);
var
  Place: PChar;
begin
  Token.Kind := tkText;
  Token.IsWide := False;
  Place := Cursor + 1;
  if Cursor^ = '''' then
  begin
    while (Place^ in [' '..#127]) and (Place^ <> '''') do
      Inc(Place);
    if (Place^ = '''') and not (Place[1] in ['''', '#', '^']) then
    begin
      Token.Bytes := Cursor + 1;
      Token.Value := Place - Token.Bytes;
      Cursor := Place + 1;
      Exit;
    end;
  end;
  ScanPieces(Token);
end;

procedure TLiteralReader.SetText(var Token: TToken; const Text: AnsiString);
begin
  Token.Kind := tkText;
  Token.IsWide := False;
  Token.Bytes := Options.Arena.Duplicate(PChar(Text), Length(Text) + 1);
  Token.Value := Length(Text);
end;

end.
