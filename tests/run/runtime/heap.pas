{ Blocks of every size keep their contents while others come, go and change size, and all memory comes back. }
program Heap;

{$mode objfpc}{$H+}

const
  SlotCount = 600;

var
  Blocks: array[0..SlotCount - 1] of PByte;
  Sizes: array[0..SlotCount - 1] of SizeInt;

function RandomSize: SizeInt;
begin
  if Random(60) = 0 then
    Result := 1 + Random(1 shl Random(23))
  else
    Result := 1 + Random(1 shl Random(13));
end;

procedure Verify(Slot: Integer; Size: SizeInt);
begin
  if (Size > 0) and ((Blocks[Slot][0] <> Byte(Slot)) or
    (CompareByte(Blocks[Slot]^, Blocks[Slot][1], Size - 1) <> 0)) then
    Halt(1);
end;

procedure Change(Slot: Integer);
var
  Size: SizeInt;
begin
  Verify(Slot, Sizes[Slot]);
  Size := RandomSize;
  if Random(2) = 0 then
  begin
    ReAllocMem(Blocks[Slot], Size);
    if Size < Sizes[Slot] then
      Sizes[Slot] := Size;
    Verify(Slot, Sizes[Slot]);
  end
  else
  begin
    FreeMem(Blocks[Slot]);
    Blocks[Slot] := AllocMem(Size);
    if Blocks[Slot][Size - 1] <> 0 then
      Halt(2);
  end;
  if (MemSize(Blocks[Slot]) < Size) or (PtrUInt(Blocks[Slot]) mod 16 <> 0) then
    Halt(3);
  Sizes[Slot] := Size;
  FillChar(Blocks[Slot]^, Size, Byte(Slot));
end;

procedure GrowByAppending;
var
  S: string;
  Index: Integer;
begin
  S := '';
  for Index := 1 to 1000000 do
    S := S + 'twelve chars';
  if (Length(S) <> 12000000) or (Copy(S, 6000001, 6) <> 'twelve') then
    Halt(4);
end;

var
  Before: PtrUInt;
  Round: Integer;
begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  for Round := 1 to 40000 do
    Change(Random(SlotCount));
  for Round := 0 to SlotCount - 1 do
    FreeMem(Blocks[Round]);
  GrowByAppending;
  if GetFPCHeapStatus.CurrHeapUsed <> Before then
    Halt(5);
  WriteLn('all returned');
end.
