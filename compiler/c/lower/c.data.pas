{ Turns the initializer of a static object into bytes and relocations. }
unit C.Data;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Fragments, C.Catalog, C.Tree;

function DataOf(Catalog: TCatalog; Symbol: TSymbol): TFragment;

implementation

uses Base.Buffers, Base.Diagnostics, Base.Maps, C.Constants, C.Types;

type
  TDataWriter = class
    Catalog: TCatalog;
    Fragment: TFragment;
    { By offset: the store that has put an address there, or nil if a later one has overwritten it. }
    Addresses: specialize TMap<PInitial>;
    function Claim(Initial: PInitial; Size: Int64): Integer;
    procedure PutBits(Initial: PInitial);
    procedure PutNumber(Offset: Integer; Value: PExpression);
    procedure Put(Initial: PInitial);
    procedure Relocate(Initial: PInitial);
  end;

const
  DataLimit = 1 shl 30;

{ Returns the offset in the fragment. }
function TDataWriter.Claim(Initial: PInitial; Size: Int64): Integer;
var
  Offset: Integer;
begin
  if Initial^.Offset + Size > DataLimit then
    Fatal(Initial^.Value^.Position, 'an object''s initial values may take at most 1 GiB');
  Result := Initial^.Offset;
  if Result < Fragment.Bytes.Count then
    for Offset := Result to Result + Size - 1 do
      if Addresses.Contains(Offset) then
        Addresses.Put(Offset, nil);
  if Result + Size > Fragment.Bytes.Count then
    Fragment.Bytes.AddFill(Result + Size - Fragment.Bytes.Count);
end;

procedure TDataWriter.PutBits(Initial: PInitial);
var
  Offset, Index, Bit: Integer;
  Place: PByte;
begin
  Offset := Claim(Initial, (Initial^.BitField.Bit + Initial^.BitField.Width + 7) div 8);
  for Index := 0 to Initial^.BitField.Width - 1 do
  begin
    Bit := Initial^.BitField.Bit + Index;
    Place := @Fragment.Bytes.Bytes[Offset + Bit div 8];
    Place^ := Place^ and not (1 shl (Bit mod 8)) or (((Initial^.Value^.Bits shr Index) and 1) shl (Bit mod 8));
  end;
end;

procedure TDataWriter.PutNumber(Offset: Integer; Value: PExpression);
begin
  if Value^.Typ.Size <= 8 then
    Fragment.Bytes.PatchInteger(Offset, Value^.Bits, Value^.Typ.Size)
  else
  begin
    Fragment.Bytes.Patch64(Offset, Value^.Bits);
    Fragment.Bytes.PatchInteger(Offset + 8, Value^.Top, Value^.Typ.Size - 8);
  end;
end;

procedure TDataWriter.Put(Initial: PInitial);
var
  Value: PExpression;
  Size: Int64;
  Offset: Integer;
  Target: TSymbol;
  Bits: Int64;
begin
  Value := Initial^.Value;
  Size := Initial^.Typ.Size;
  if (Value = nil) and (Initial^.Offset + Size > Fragment.Bytes.Count) then
    Size := Fragment.Bytes.Count - Initial^.Offset;
  if Size <= 0 then
    Exit;
  Offset := Claim(Initial, Size);
  FillChar(Fragment.Bytes.Bytes[Offset], Size, 0);
  if Value = nil then
    Exit;
  if Initial^.Typ.Kind = tyArray then
  begin
    if Size > Length(Value^.Symbol.Text) then
      Size := Length(Value^.Symbol.Text);
    Move(PChar(Value^.Symbol.Text)^, Fragment.Bytes.Bytes[Offset], Size);
  end
  else if Value^.Kind = ekComplex then
  begin
    PutNumber(Offset, Value^.Left);
    PutNumber(Offset + Size div 2, Value^.Right);
  end
  else if Size > 8 then
    PutNumber(Offset, Value)
  else if not FindAddress(Value, Target, Bits) or (Target = nil) then
    Fragment.Bytes.PatchInteger(Offset, Bits, Size)
  else
    Addresses.Put(Offset, Initial);
end;

procedure TDataWriter.Relocate(Initial: PInitial);
var
  Target: TSymbol;
  Offset: Int64;
begin
  if (Initial <> nil) and FindAddress(Initial^.Value, Target, Offset) then
    Fragment.Relocate(Initial^.Offset, AddressKinds[Initial^.Typ.Size = 8], Catalog.GlobalOf(Target), Offset,
      Initial^.Value^.Position);
end;

function IsAllZeros(const Bytes: TByteBuffer): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Bytes.Count - 1 do
    if Bytes.Bytes[Index] <> 0 then
      Exit(False);
  Result := True;
end;

function DataOf(Catalog: TCatalog; Symbol: TSymbol): TFragment;
var
  Writer: TDataWriter;
  Initial: PInitial;
  Index: Integer;
  Size: Int64;
begin
  Result := TFragment.Create(AlignmentOf(Symbol));
  Writer := TDataWriter.Create;
  Writer.Catalog := Catalog;
  Writer.Fragment := Result;
  Initial := Symbol.Initial;
  while Initial <> nil do
  begin
    if Initial^.BitField <> nil then
      Writer.PutBits(Initial)
    else
      Writer.Put(Initial);
    Initial := Initial^.Next;
  end;
  for Index := 0 to Writer.Addresses.Count - 1 do
    Writer.Relocate(Writer.Addresses.Values[Index]);
  Size := Symbol.Typ.Size + Ord(Symbol.Typ.Size = 0);
  if Size < Result.Bytes.Count then
    Size := Result.Bytes.Count;
  if (Result.Relocations.Count = 0) and IsAllZeros(Result.Bytes) then
    Result.Bytes.Clear;
  Result.ZeroTail := Size - Result.Bytes.Count;
  Writer.Free;
end;

end.
