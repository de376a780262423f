{ What System.X86 leaves to the hardware, for the CPUs that have neither string instructions nor arithmetic traps.

  The compiler checks divisors and float flags, and a failed check executes DivisorTrap, or FloatTrap with the flags
  in the scratch register. FloatControl is the rounding mode, as RoundingBits gives it, and the flags that trap, as
  FloatTrapBits does. Both tables are in the order of the x87's control word, which is the form that programs know. }
unit System.LoadStore;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  InitialExtendedControl = $1372;

function ExtendedControl: Word;
procedure SetExtendedControl(Value: Word);
procedure CopyForward(Target, Source: PByte; Count: SizeInt);
procedure FillBytes(Target: PByte; Count: SizeInt; Value: Byte);
procedure SetThreadPointer(Block: Pointer); intrinsic;
procedure StartFloats;
procedure RestoreFloats(Signal: Pointer);
function TrapCause(Signal: Pointer): LongInt;
{ The kernel has code of its own for that. }
procedure AllowSignalReturn(var Action);

implementation

uses System.Machine;

const
  RoundingShift = 10;

function ExtendedControl: Word;
const
  AllMasked = $137F;
var
  Index: SizeInt;
begin
  Result := AllMasked;
  for Index := 0 to High(FloatTrapBits) do
    if FloatControl and FloatTrapBits[Index] <> 0 then
      Result := Result xor 1 shl Index;
  for Index := 0 to High(RoundingBits) do
    if FloatControl and (RoundingBits[1] or RoundingBits[2]) = RoundingBits[Index] then
      Result := Result or Index shl RoundingShift;
end;

procedure SetExtendedControl(Value: Word);
var
  Control: LongWord;
  Index: SizeInt;
begin
  Control := RoundingBits[Value shr RoundingShift and 3];
  for Index := 0 to High(FloatTrapBits) do
    if not Odd(Value shr Index) then
      Control := Control or FloatTrapBits[Index];
  SetFloatControl(Control);
end;

procedure CopyForward(Target, Source: PByte; Count: SizeInt);
type
  PChunk = ^TChunk;
  TChunk = record
    Bytes: array[0..63] of Byte;
  end;
var
  Index: SizeInt;
begin
  for Index := 0 to Count div SizeOf(TChunk) - 1 do
    PChunk(Target)[Index] := PChunk(Source)[Index];
  for Index := Count and -SizeOf(TChunk) to Count - 1 do
    Target[Index] := Source[Index];
end;

procedure FillBytes(Target: PByte; Count: SizeInt; Value: Byte);
var
  Index: SizeInt;
begin
  for Index := 0 to Count div SizeOf(PtrUInt) - 1 do
    PPtrUInt(Target)[Index] := High(PtrUInt) div High(Byte) * Value;
  for Index := Count and -SizeOf(PtrUInt) to Count - 1 do
    Target[Index] := Value;
end;

procedure StartFloats;
begin
  SetFloatControl(InitialFloatControl);
end;

{ A handler inherits the modes, and setting them clears the flags. }
procedure RestoreFloats(Signal: Pointer);
begin
  SetFloatControl(FloatControl);
end;

function TrapCause(Signal: Pointer): LongInt;
const
  IntegerDivision = 1;
  Causes: array[0..5] of Byte = (7, 5, 3, 4, 5, 6);
var
  Instruction: LongWord;
  Index: SizeInt;
begin
  Instruction := PLongWord(PPointer(Signal)[SignalAddressPlace])^;
  if Instruction = FloatTrap then
    for Index := 0 to High(FloatTrapBits) do
      if PPtrUInt(Signal)[SignalScratchPlace] and FloatTrapBits[Index] <> 0 then
        Exit(Causes[Index]);
  Result := IntegerDivision * Ord(Instruction = DivisorTrap);
end;

procedure AllowSignalReturn(var Action);
begin
end;

end.
