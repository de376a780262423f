{ Growing runs of bytes, for machine code, data and file formats.

  Numbers are stored little-endian and cut to their width, so signed and unsigned values are both welcome. A local
  buffer needs Clear first. }
unit Base.Buffers;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$Q-}{$R-}

interface

type
  TByteBuffer = record
    Bytes: array of Byte; { longer than Count: the rest is spare room }
    Count: Integer;
    procedure Clear;
    { Makes room for Size more bytes. }
    procedure Reserve(Size: Integer);
    procedure Add8(Value: Int64); inline;
    procedure Add16(Value: Int64);
    procedure Add32(Value: Int64);
    procedure Add64(Value: Int64);
    procedure AddInteger(Value: Int64; Size: Integer);
    procedure AddBytes(Source: Pointer; Size: Integer);
    procedure AddBuffer(const Other: TByteBuffer);
    procedure AddText(const Text: AnsiString);
    procedure AddZeroTerminated(const Text: AnsiString);
    procedure AddFill(Size: Integer; Value: Byte = 0);
    procedure Align(Alignment: Integer; Value: Byte = 0);
    { LEB128: seven bits a byte, the lowest first. }
    procedure AddUnsignedLeb(Value: QWord);
    procedure AddSignedLeb(Value: Int64);
    procedure Patch8(Offset: Integer; Value: Int64);
    procedure Patch16(Offset: Integer; Value: Int64);
    procedure Patch32(Offset: Integer; Value: Int64);
    procedure Patch64(Offset: Integer; Value: Int64);
    procedure PatchInteger(Offset: Integer; Value: Int64; Size: Integer);
    { Extends with zeros. }
    function ReadInteger(Offset, Size: Integer): Int64;
    function ToText: AnsiString;
    { The same on every host. }
    function Hash: Int64;
  end;

implementation

uses Base.Text;

procedure TByteBuffer.Clear;
begin
  Count := 0;
end;

procedure TByteBuffer.Reserve(Size: Integer);
begin
  if SizeInt(Count) + Size > Length(Bytes) then
    SetLength(Bytes, 2 * SizeInt(Count) + Size);
end;

procedure TByteBuffer.Add8(Value: Int64);
begin
  if Count = Length(Bytes) then
    Reserve(16);
  Bytes[Count] := Byte(Value);
  Inc(Count);
end;

procedure TByteBuffer.PatchInteger(Offset: Integer; Value: Int64; Size: Integer);
var
  Index: Integer;
begin
  for Index := Offset to Offset + Size - 1 do
  begin
    Bytes[Index] := Byte(Value);
    Value := Value shr 8;
  end;
end;

procedure TByteBuffer.AddInteger(Value: Int64; Size: Integer);
begin
  Reserve(Size);
  PatchInteger(Count, Value, Size);
  Inc(Count, Size);
end;

procedure TByteBuffer.Add16(Value: Int64);
begin
  AddInteger(Value, 2);
end;

procedure TByteBuffer.Add32(Value: Int64);
begin
  AddInteger(Value, 4);
end;

procedure TByteBuffer.Add64(Value: Int64);
begin
  AddInteger(Value, 8);
end;

procedure TByteBuffer.AddBytes(Source: Pointer; Size: Integer);
begin
  if Size <= 0 then
    Exit;
  Reserve(Size);
  Move(Source^, Bytes[Count], Size);
  Inc(Count, Size);
end;

procedure TByteBuffer.AddBuffer(const Other: TByteBuffer);
begin
  AddBytes(Pointer(Other.Bytes), Other.Count);
end;

procedure TByteBuffer.AddText(const Text: AnsiString);
begin
  AddBytes(Pointer(Text), Length(Text));
end;

procedure TByteBuffer.AddZeroTerminated(const Text: AnsiString);
begin
  AddText(Text);
  Add8(0);
end;

procedure TByteBuffer.AddFill(Size: Integer; Value: Byte);
begin
  if Size <= 0 then
    Exit;
  Reserve(Size);
  FillChar(Bytes[Count], Size, Value);
  Inc(Count, Size);
end;

procedure TByteBuffer.Align(Alignment: Integer; Value: Byte);
begin
  AddFill((-Count) and (Alignment - 1), Value);
end;

procedure TByteBuffer.AddUnsignedLeb(Value: QWord);
begin
  while Value > $7F do
  begin
    Add8(Byte(Value) or $80);
    Value := Value shr 7;
  end;
  Add8(Byte(Value));
end;

procedure TByteBuffer.AddSignedLeb(Value: Int64);
begin
  while (Value < -64) or (Value > 63) do
  begin
    Add8(Value or $80);
    Value := (Value - (Value and $7F)) div 128;
  end;
  Add8(Value and $7F);
end;

procedure TByteBuffer.Patch8(Offset: Integer; Value: Int64);
begin
  PatchInteger(Offset, Value, 1);
end;

procedure TByteBuffer.Patch16(Offset: Integer; Value: Int64);
begin
  PatchInteger(Offset, Value, 2);
end;

procedure TByteBuffer.Patch32(Offset: Integer; Value: Int64);
begin
  PatchInteger(Offset, Value, 4);
end;

procedure TByteBuffer.Patch64(Offset: Integer; Value: Int64);
begin
  PatchInteger(Offset, Value, 8);
end;

function TByteBuffer.ReadInteger(Offset, Size: Integer): Int64;
var
  Index: Integer;
begin
  Result := 0;
  for Index := Offset + Size - 1 downto Offset do
    Result := (Result shl 8) or Bytes[Index];
end;

function TByteBuffer.ToText: AnsiString;
begin
  Result := TextOfBytes(PChar(Pointer(Bytes)), Count);
end;

{ FNV-1a. }
function TByteBuffer.Hash: Int64;
var
  Index: Integer;
begin
  Result := -3750763034362895579;
  for Index := 0 to Count - 1 do
    Result := (Result xor Bytes[Index]) * 1099511628211;
end;

end.
