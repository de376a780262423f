{ The helpers behind Read, ReadLn and ReadStr, and the tests for the end of a line or file.

  A line ends in LF, CR or both. Numbers and lines are taken straight from the buffer where they lie whole within it. }
unit System.Reading;

{$mode objfpc}{$H+}{$I-}

interface

uses System.Types;

var
  CtrlZMarksEOF: Boolean;

function ReadSigned(var F: Text): Int64;
function ReadUnsigned(var F: Text): QWord;
function ReadFloat(var F: Text): ValReal;
function ReadEnum(var F: Text; const Names: RawByteString): Int64;
function ReadChar(var F: Text): Char;
function ReadWideChar(var F: Text): WideChar;
procedure ReadString(var F: Text; var S: RawByteString);
function ReadShort(var F: Text; Capacity: SizeInt): ShortString;
function ReadUnicode(var F: Text): UnicodeString;
procedure ReadChars(var F: Text; var Chars: array of Char);
procedure ReadLineEnd(var F: Text);

procedure BeginReadStr(out F: Text; const S: RawByteString);
procedure EndReadStr(var F: Text);

function Eof(var F: Text): Boolean; overload; iocheck;
function Eof: Boolean; overload; iocheck;
function Eoln(var F: Text): Boolean; overload; iocheck;
function Eoln: Boolean; overload; iocheck;
function SeekEof(var F: Text): Boolean; overload; iocheck;
function SeekEof: Boolean; overload; iocheck;
function SeekEoln(var F: Text): Boolean; overload; iocheck;
function SeekEoln: Boolean; overload; iocheck;

implementation

uses
  System.Machine, System.Memory, System.Strings, System.Unicode, System.Numerals, System.FloatText, System.Errors,
  System.Handles, System.Texts;

const
  EndOfFile = #26;
  InvalidNumber = 106;

type
  TToken = record
    Length: SizeInt;
    Chars: array[0..254] of Char;
  end;

function Refill(var F: TextRec): Boolean; noinline;
begin
  if not TextIsReady(F, fmInput) then
    Exit(False);
  TTextRoutine(F.InOutFunc)(F);
  Result := F.BufPos < F.BufEnd;
end;

{ Only a file that is open for reading has anything between BufPos and BufEnd. }
function HasMore(var F: TextRec): Boolean; inline;
begin
  Result := (F.BufPos < F.BufEnd) and (InOutRes = 0) or Refill(F);
end;

function Current(const F: TextRec): Char; inline;
begin
  Result := PChar(F.BufPtr)[F.BufPos];
end;

function AtEnd(var F: TextRec): Boolean; inline;
begin
  Result := not HasMore(F) or CtrlZMarksEOF and (Current(F) = EndOfFile);
end;

{ How many characters come before the end of the line or of the buffer. }
function LineLength(const F: TextRec): SizeInt;
var
  Chars: PChar;
  Count: SizeInt;
  Found: LongWord;
begin
  Chars := PChar(F.BufPtr) + F.BufPos;
  Count := F.BufEnd - F.BufPos;
  Result := 0;
  while (Result + 16 <= Count) and not CtrlZMarksEOF do
  begin
    Found := MatchingBytes(PByte(Chars) + Result, 10) or MatchingBytes(PByte(Chars) + Result, 13);
    if Found <> 0 then
      Exit(Result + LowestBit(Found));
    Inc(Result, 16);
  end;
  while (Result < Count) and not (Chars[Result] in [#10, #13]) and
    not (CtrlZMarksEOF and (Chars[Result] = EndOfFile)) do
    Inc(Result);
end;

{ Gives the number of characters. }
function TakeLine(var F: TextRec; Target: PChar; Capacity: SizeInt): SizeInt;
var
  Part: SizeInt;
begin
  Result := 0;
  while (Result < Capacity) and HasMore(F) do
  begin
    Part := LineLength(F);
    if Part = 0 then
      Break;
    if Part > Capacity - Result then
      Part := Capacity - Result;
    Move(PChar(F.BufPtr)[F.BufPos], Target[Result], Part);
    Inc(F.BufPos, Part);
    Inc(Result, Part);
  end;
end;

procedure TakeToken(var F: TextRec; out Token: TToken);
begin
  while not AtEnd(F) and (Current(F) <= ' ') do
    Inc(F.BufPos);
  Token.Length := 0;
  while (Token.Length < Length(Token.Chars)) and HasMore(F) and (Current(F) > ' ') do
  begin
    Token.Chars[Token.Length] := Current(F);
    Inc(Token.Length);
    Inc(F.BufPos);
  end;
end;

{ At the very end of a file an integer reads as zero, but a float or an enumeration is an error. }
procedure ExpectToken(var F: TextRec; out Token: TToken);
begin
  if AtEnd(F) and (InOutRes = 0) then
    InOutRes := InvalidNumber;
  TakeToken(F, Token);
end;

function TakeIntegerSlowly(var F: TextRec; Signed: Boolean): Int64; noinline;
var
  Token: TToken;
begin
  TakeToken(F, Token);
  if (ParseInteger(@Token.Chars[0], Token.Length, SizeOf(Int64), Signed, Result) <> 0) and (Token.Length > 0) then
    InOutRes := InvalidNumber;
end;

{ Serves the usual number: in base ten, too short to overflow, and far from the buffer's end. }
function TakeInteger(var F: TextRec; Signed: Boolean): Int64;
const
  SafeDigits = 18;
var
  First, Next, Stop: PChar;
  Sign: Int64;
  Digit: QWord;
begin
  if (F.BufPos + SafeDigits + 3 > F.BufEnd) or (InOutRes <> 0) then
    Exit(TakeIntegerSlowly(F, Signed));
  First := PChar(F.BufPtr) + F.BufPos;
  Stop := PChar(F.BufPtr) + F.BufEnd - (SafeDigits + 2);
  while (First^ in [#9, #10, #13, ' ']) and (First < Stop) do
    Inc(First);
  Sign := -(Ord(First^ = '-') and Ord(Signed));
  Dec(First, Sign);
  Next := First;
  Stop := First + SafeDigits;
  Result := 0;
  repeat
    Digit := QWord(PByte(Next)^ - Ord('0'));
    if Digit > 9 then
      Break;
    Result := 10 * Result + Int64(Digit);
    Inc(Next);
  until Next = Stop;
  if (Next = First) or (Next^ > ' ') then
    Exit(TakeIntegerSlowly(F, Signed));
  F.BufPos := Next - PChar(F.BufPtr);
  Result := (Result xor Sign) - Sign;
end;

function ReadSigned(var F: Text): Int64;
begin
  Result := TakeInteger(TextRec(F), True);
end;

function ReadUnsigned(var F: Text): QWord;
begin
  Result := QWord(TakeInteger(TextRec(F), False));
end;

function ReadFloat(var F: Text): ValReal;
var
  Token: TToken;
  Value: ValReal;
begin
  ExpectToken(TextRec(F), Token);
  if (ParseFloat(@Token.Chars[0], Token.Length, @Value, SizeOf(Value)) <> 0) and (Token.Length > 0) then
    InOutRes := InvalidNumber;
  Result := Value;
end;

function ReadEnum(var F: Text; const Names: RawByteString): Int64;
var
  Token: TToken;
begin
  ExpectToken(TextRec(F), Token);
  if (ParseEnumeration(BytesToString(@Token.Chars, Token.Length), Names, Result) <> 0) and (Token.Length > 0) then
    InOutRes := InvalidNumber;
end;

function ReadChar(var F: Text): Char;
begin
  if not HasMore(TextRec(F)) then
    Exit(EndOfFile);
  Result := Current(TextRec(F));
  Inc(TextRec(F).BufPos);
end;

function Decoded(const F: TextRec; const Bytes: RawByteString): UnicodeString;
begin
  Result := BytesToUnicode(Pointer(Bytes), Length(Bytes), F.CodePage);
end;

function ReadWideChar(var F: Text): WideChar;
var
  Bytes: RawByteString;
begin
  Bytes := ReadChar(F);
  if IsUTF8Page(TextRec(F).CodePage) and (Bytes[1] >= #$C0) then
    while HasMore(TextRec(F)) and (Current(TextRec(F)) in [#$80..#$BF]) do
      Bytes := Bytes + ReadChar(F);
  Result := Decoded(TextRec(F), Bytes)[1];
end;

{ Reuses the string's block, so that a loop over lines seldom allocates. }
procedure TakeString(var F: TextRec; var S: Pointer);
var
  Count, Part: SizeInt;
begin
  Count := 0;
  while HasMore(F) do
  begin
    Part := LineLength(F);
    S := StringResize(S, Count + Part);
    Move(PChar(F.BufPtr)[F.BufPos], PChar(S)[Count], Part);
    Inc(Count, Part);
    Inc(F.BufPos, Part);
    if F.BufPos < F.BufEnd then
      Exit;
  end;
  S := StringResize(S, Count);
end;

procedure ReadString(var F: Text; var S: RawByteString);
begin
  TakeString(TextRec(F), Pointer(S));
end;

function ReadShort(var F: Text; Capacity: SizeInt): ShortString;
begin
  Result[0] := Chr(TakeLine(TextRec(F), @Result[1], Capacity));
end;

function ReadUnicode(var F: Text): UnicodeString;
var
  Bytes: RawByteString;
begin
  Bytes := '';
  ReadString(F, Bytes);
  Result := Decoded(TextRec(F), Bytes);
end;

procedure ReadChars(var F: Text; var Chars: array of Char);
var
  Count: SizeInt;
begin
  Count := TakeLine(TextRec(F), @Chars[0], Length(Chars));
  FillByte(Chars[Count], Length(Chars) - Count, 0);
end;

procedure SkipLine(var F: TextRec);
var
  Skipped: Char;
begin
  repeat
    if AtEnd(F) then
      Exit;
    Skipped := Current(F);
    Inc(F.BufPos);
  until (Skipped = #10) or (Skipped = #13);
  if (Skipped = #13) and HasMore(F) and (Current(F) = #10) then
    Inc(F.BufPos);
end;

procedure ReadLineEnd(var F: Text);
begin
  SkipLine(TextRec(F));
end;

procedure NothingMore(var F: TextRec);
begin
end;

{ The string itself is the buffer. }
procedure BeginReadStr(out F: Text; const S: RawByteString);
begin
  Assign(F, '');
  CountedRetain(Pointer(S));
  TextRec(F).BufPtr := Pointer(S);
  TextRec(F).BufEnd := Length(S);
  TextRec(F).Mode := fmInput;
  TextRec(F).InOutFunc := @NothingMore;
end;

procedure EndReadStr(var F: Text);
begin
  StringRelease(TextRec(F).BufPtr);
end;

function Eof(var F: Text): Boolean;
begin
  Result := AtEnd(TextRec(F));
end;

function Eoln(var F: Text): Boolean;
begin
  Result := AtEnd(TextRec(F)) or (Current(TextRec(F)) in [#10, #13]);
end;

function SeekEof(var F: Text): Boolean;
begin
  repeat
    Result := AtEnd(TextRec(F));
    if Result or not (Current(TextRec(F)) in [#9, #10, #13, ' ']) then
      Exit;
    Inc(TextRec(F).BufPos);
  until False;
end;

function SeekEoln(var F: Text): Boolean;
begin
  repeat
    Result := Eoln(F);
    if Result or not (Current(TextRec(F)) in [#9, ' ']) then
      Exit;
    Inc(TextRec(F).BufPos);
  until False;
end;

function Eof: Boolean;
begin
  Result := Eof(Input);
end;

function Eoln: Boolean;
begin
  Result := Eoln(Input);
end;

function SeekEof: Boolean;
begin
  Result := SeekEof(Input);
end;

function SeekEoln: Boolean;
begin
  Result := SeekEoln(Input);
end;

end.
