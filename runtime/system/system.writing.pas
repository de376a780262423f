{ The helpers behind Write, WriteLn and WriteStr.

  What fits the buffer is copied with no more ado. Everything else, errors included, is left to one slow routine. }
unit System.Writing;

{$mode objfpc}{$H+}{$I-}

interface

uses System.Types, System.FloatText;

procedure WriteString(var F: Text; const Value: RawByteString; Width: SizeInt = 0);
procedure WriteShort(var F: Text; const Value: ShortString; Width: SizeInt = 0);
procedure WriteUnicode(var F: Text; const Value: UnicodeString; Width: SizeInt = 0);
procedure WritePChar(var F: Text; Value: PChar; Width: SizeInt = 0);
procedure WriteChars(var F: Text; const Value: array of Char; Width: SizeInt = 0);
procedure WriteChar(var F: Text; Value: Char; Width: SizeInt = 0);
procedure WriteWideChar(var F: Text; Value: WideChar; Width: SizeInt = 0);
procedure WriteBoolean(var F: Text; Value: Boolean; Width: SizeInt = 0);
procedure WriteSigned(var F: Text; Value: Int64; Width: SizeInt = 0);
procedure WriteUnsigned(var F: Text; Value: QWord; Width: SizeInt = 0);
procedure WriteEnum(var F: Text; Value: Int64; const Names: RawByteString; Width: SizeInt = 0);
procedure WriteSingle(var F: Text; Value: Single; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals);
procedure WriteDouble(var F: Text; Value: Double; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals);
procedure WriteExtended(var F: Text; Value: Extended; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals);
procedure WriteCurrency(var F: Text; Value: Currency; Width: SizeInt = NoWidth; Decimals: SizeInt = NoDecimals);
procedure WriteEnd(var F: Text); noinline;
procedure WriteLineEnd(var F: Text); noinline;

procedure BeginWriteStr(out F: Text);
function EndWriteStr(var F: Text): RawByteString;
procedure WriteBytes(var F: Text; const Value: RawByteString; Width: SizeInt);

var
  { Set with Transcode, to write a string in the file's code page. }
  WriteTranscoded: procedure(var F: Text; const Value: RawByteString; Width: SizeInt);

implementation

uses System.Memory, System.Strings, System.Unicode, System.Numerals, System.Errors, System.Handles, System.Texts;

function HasRoom(const F: TextRec; Count: SizeInt): Boolean; inline;
begin
  Result := (F.BufPos + Count <= F.BufSize) and (F.Mode = fmOutput) and (InOutRes = 0);
end;

procedure PutSlowly(var F: TextRec; Chars: PChar; Count: SizeInt); noinline;
var
  Part: SizeInt;
begin
  while TextIsReady(F, fmOutput) and (Count > 0) do
    if F.BufPos >= F.BufSize then
      TTextRoutine(F.InOutFunc)(F)
    else
    begin
      Part := F.BufSize - F.BufPos;
      if Part > Count then
        Part := Count;
      Move(Chars^, PChar(F.BufPtr)[F.BufPos], Part);
      Inc(F.BufPos, Part);
      Inc(Chars, Part);
      Dec(Count, Part);
    end;
end;

procedure PutCharSlowly(var F: TextRec; Value: Char); noinline;
begin
  PutSlowly(F, @Value, 1);
end;

procedure PutChar(var F: TextRec; Value: Char); noinline;
var
  Place: SizeInt;
begin
  if not HasRoom(F, 1) then
  begin
    PutCharSlowly(F, Value);
    Exit;
  end;
  Place := F.BufPos;
  F.BufPos := Place + 1;
  PChar(F.BufPtr)[Place] := Value;
end;

procedure PutBlanks(var F: TextRec; Count: SizeInt); noinline;
begin
  repeat
    PutChar(F, ' ');
    Dec(Count);
  until Count = 0;
end;

procedure Put(var F: TextRec; Chars: PChar; Count, Width: SizeInt); noinline;
var
  Place: SizeInt;
begin
  if Width > Count then
    PutBlanks(F, Width - Count);
  if not HasRoom(F, Count) then
  begin
    PutSlowly(F, Chars, Count);
    Exit;
  end;
  Place := F.BufPos;
  F.BufPos := Place + Count;
  Move(Chars^, PChar(F.BufPtr)[Place], Count);
end;

procedure WriteString(var F: Text; const Value: RawByteString; Width: SizeInt);
begin
  if Assigned(WriteTranscoded) then
    WriteTranscoded(F, Value, Width)
  else
    WriteBytes(F, Value, Width);
end;

procedure WriteBytes(var F: Text; const Value: RawByteString; Width: SizeInt);
begin
  Put(TextRec(F), Pointer(Value), Length(Value), Width);
end;

procedure WriteShort(var F: Text; const Value: ShortString; Width: SizeInt);
begin
  Put(TextRec(F), @Value[1], Length(Value), Width);
end;

procedure WriteUnicode(var F: Text; const Value: UnicodeString; Width: SizeInt);
begin
  if Width > Length(Value) then
    PutBlanks(TextRec(F), Width - Length(Value));
  WriteString(F, UnicodeToPage(Value, TextRec(F).CodePage));
end;

procedure WritePChar(var F: Text; Value: PChar; Width: SizeInt);
begin
  Put(TextRec(F), Value, StrLen(Value), Width);
end;

procedure WriteChars(var F: Text; const Value: array of Char; Width: SizeInt);
var
  Count: SizeInt;
begin
  Count := IndexByte(Value[0], Length(Value), 0);
  if Count < 0 then
    Count := Length(Value);
  Put(TextRec(F), @Value[0], Count, Width);
end;

procedure WriteChar(var F: Text; Value: Char; Width: SizeInt);
begin
  if Width > 1 then
    PutBlanks(TextRec(F), Width - 1);
  PutChar(TextRec(F), Value);
end;

procedure WriteWideChar(var F: Text; Value: WideChar; Width: SizeInt);
begin
  WriteUnicode(F, WideCharToUnicode(Value), Width);
end;

procedure WriteBoolean(var F: Text; Value: Boolean; Width: SizeInt);
begin
  if Value then
    Put(TextRec(F), 'TRUE', 4, Width)
  else
    Put(TextRec(F), 'FALSE', 5, Width);
end;

procedure WriteSigned(var F: Text; Value: Int64; Width: SizeInt);
var
  Buffer: TDigitBuffer;
  Count: SizeInt;
begin
  Count := SignedImage(Value, Buffer);
  Put(TextRec(F), @Buffer[SizeOf(Buffer) - Count], Count, Width);
end;

procedure WriteUnsigned(var F: Text; Value: QWord; Width: SizeInt);
var
  Buffer: TDigitBuffer;
  Count: SizeInt;
begin
  Count := UnsignedImage(Value, Buffer);
  Put(TextRec(F), @Buffer[SizeOf(Buffer) - Count], Count, Width);
end;

{ Unlike all else, a name is padded on the right. }
procedure WriteEnum(var F: Text; Value: Int64; const Names: RawByteString; Width: SizeInt);
var
  Name: RawByteString;
begin
  Name := EnumerationName(Value, Names);
  if (Name = '') and (InOutRes = 0) then
    InOutRes := 107;
  WriteString(F, Name);
  Put(TextRec(F), nil, 0, Width - Length(Name));
end;

procedure PutFloat(var F: TextRec; Value: Pointer; Size, Width, Decimals: SizeInt);
var
  Image: TFloatImage;
begin
  FloatImage(Value, Size, Width, Decimals, Image);
  Put(F, @Image.Chars[0], Image.Length, Width);
end;

procedure WriteSingle(var F: Text; Value: Single; Width, Decimals: SizeInt);
begin
  PutFloat(TextRec(F), @Value, SizeOf(Value), Width, Decimals);
end;

procedure WriteDouble(var F: Text; Value: Double; Width, Decimals: SizeInt);
begin
  PutFloat(TextRec(F), @Value, SizeOf(Value), Width, Decimals);
end;

procedure WriteExtended(var F: Text; Value: Extended; Width, Decimals: SizeInt);
begin
  PutFloat(TextRec(F), @Value, SizeOf(Value), Width, Decimals);
end;

procedure WriteCurrency(var F: Text; Value: Currency; Width, Decimals: SizeInt);
var
  Image: TFloatImage;
begin
  CurrencyImage(PInt64(@Value)^, Width, Decimals, Image);
  Put(TextRec(F), @Image.Chars[0], Image.Length, Width);
end;

procedure WriteEnd(var F: Text);
begin
  if (TextRec(F).FlushFunc <> nil) and (InOutRes = 0) then
    TTextRoutine(TextRec(F).FlushFunc)(TextRec(F));
end;

procedure WriteLineEnd(var F: Text);
var
  Ending: PChar;
begin
  Ending := @TextRec(F).LineEnd[0];
  if Ending[0] = #0 then
    PutChar(TextRec(F), #10);
  while Ending^ <> #0 do
  begin
    PutChar(TextRec(F), Ending^);
    Inc(Ending);
  end;
  WriteEnd(F);
end;

{ The text so far is a string in UserData. }
procedure CollectBuffer(var F: TextRec);
var
  Collected: PRawByteString;
begin
  Collected := PRawByteString(@F.UserData);
  Collected^ := Collected^ + BytesToString(F.BufPtr, F.BufPos);
  F.BufPos := 0;
end;

procedure BeginWriteStr(out F: Text);
begin
  Assign(F, '');
  TextRec(F).Mode := fmOutput;
  TextRec(F).InOutFunc := @CollectBuffer;
end;

function EndWriteStr(var F: Text): RawByteString;
begin
  CollectBuffer(TextRec(F));
  Pointer(Result) := PPointer(@TextRec(F).UserData)^;
end;

end.
