{ What the runtime knows of Xtensa. System.X86 and System.LoadStore explain the names.

  The CPU faults on a word at an odd address, and not every kernel makes up for that, so the runtime does. }
unit System.Xtensa;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  CalleeSavedCount = 4;

  OpenDirectly = $4000;
  OpenLarge = $8000;
  OpenOnlyFolder = $10000;
  OpenWithoutFollowing = $20000;
  MapOffsetUnit = 4096;

  SignalRecordOffset = 128;
  SignalAddressPlace = 5;
  { The registers follow in their order. }
  SignalLinkPlace = 13;
  SignalStackPlace = SignalLinkPlace + 1;
  SignalScratchPlace = SignalLinkPlace + 10;
  SignalSavedPlaces: array[0..CalleeSavedCount - 1] of Byte = (28, 25, 26, 27);

  FloatTrapBits: array[0..5] of Byte = (1, 2, 4, 8, $10, $20);
  RoundingBits: array[0..3] of LongWord = (0, $400, $800, $C00);
  InitialFloatControl = $D;
  { Division traps by itself, and soft floats raise. These are no illegal instruction. }
  DivisorTrap = $F03DF03D;
  FloatTrap = DivisorTrap;

type
  TKernelSignalAction = packed record
    Handler: Pointer;
    Flags: PtrUInt;
    Restorer: Pointer;
    Blocked: QWord;
  end;

{ If the signal struck a load or a store at an odd address, does it by bytes and moves the interrupted code past it. }
function EmulateAccess(Signal: PPtrUInt): Boolean;
{ Move and FillByte, with no such access. }
procedure MoveAligned(Source, Target: PByte; Count: SizeInt);
procedure FillAligned(Target: PByte; Count: SizeInt; Value: Byte);

implementation

procedure MoveAligned(Source, Target: PByte; Count: SizeInt);
var
  Index, Words: SizeInt;
  From, Into: PLongInt;
begin
  From := PLongInt(Source);
  Into := PLongInt(Target);
  Words := 0;
  if ((PtrInt(Source) or PtrInt(Target)) and 3 = 0) and (Count > 0) then
    Words := Count shr 2;
  if PtrUInt(Target - Source) < PtrUInt(Count) then
  begin
    for Index := Count - 1 downto 4 * Words do
      Target[Index] := Source[Index];
    for Index := Words - 1 downto 0 do
      Into[Index] := From[Index];
    Exit;
  end;
  for Index := 0 to Words - 1 do
    Into[Index] := From[Index];
  for Index := 4 * Words to Count - 1 do
    Target[Index] := Source[Index];
end;

procedure FillAligned(Target: PByte; Count: SizeInt; Value: Byte);
var
  Size: SizeInt;
  Whole: PLongWord;
begin
  while Count > 0 do
  begin
    Size := 1;
    if (Count >= 4) and (PtrInt(Target) and 3 = 0) then
    begin
      Size := 4;
      Whole := PLongWord(Target);
      Whole^ := LongWord($01010101) * Value;
    end
    else
      Target^ := Value;
    Inc(Target, Size);
    Dec(Count, Size);
  end;
end;

function EmulateAccess(Signal: PPtrUInt): Boolean;
const
  NarrowLoad = 8; NarrowStore = 9; WideAccess = 2;
  LoadHalf = 1; LoadWord = 2; StoreHalf = 5; StoreWord = 6; LoadSignedHalf = 9;
var
  Code, Data, Place: PByte;
  Loaded: PPtrUInt;
  Kind, Size, Offset, Length, Index: SizeInt;
begin
  Code := PByte(Signal[SignalAddressPlace]);
  Kind := Code[1] shr 4;
  Offset := Kind;
  Length := 2;
  case Code[0] and 15 of
    NarrowLoad: Kind := LoadWord;
    NarrowStore: Kind := StoreWord;
    WideAccess:
      begin
        Offset := Code[2];
        Length := 3;
      end;
  else
    Exit(False);
  end;
  Size := 2 + 2 * Ord(Kind in [LoadWord, StoreWord]);
  Loaded := Signal + SignalLinkPlace + Code[0] shr 4;
  Data := PByte(Loaded);
  Place := PByte(Signal[SignalLinkPlace + Code[1] and 15]) + Size * Offset;
  Result := (Kind in [LoadHalf, LoadWord, StoreHalf, StoreWord, LoadSignedHalf]) and
    (PtrInt(Place) and (Size - 1) <> 0);
  if not Result then
    Exit;
  for Index := 0 to Size - 1 do
    if Kind in [StoreHalf, StoreWord] then
      Place[Index] := Data[Index]
    else
      Data[Index] := Place[Index];
  if Kind = LoadHalf then
    Loaded^ := Word(Loaded^)
  else if Kind = LoadSignedHalf then
    Loaded^ := PtrUInt(SmallInt(Loaded^));
  Inc(Signal[SignalAddressPlace], Length);
end;

end.
