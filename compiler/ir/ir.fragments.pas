{ A fragment is the emitted form of one routine or datum: bytes and typed relocations.

  No displacement between fragments is written before layout, so the relocations are both the reference graph that
  removal marks and the list that layout patches. }
unit IR.Fragments;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Positions, Base.Vectors;

type
  { An index into TModule.Globals. }
  TGlobal = type Integer;
  TGlobals = specialize TVector<TGlobal>;

const
  NoGlobal = 0;
  NoFrame = -2;
  ByFramePointer = -1;
  NotInFrame = High(Integer);

type
  TRelocationKind = (
    rkAbsolute32,   { Target + Addend }
    rkAbsolute64,
    rkRelative32,   { Target + Addend - the address of the field }
    rkCall32,       { the same, in a call or jump: it does not give Target's address away }
    rkInstruction,  { Target + Addend, in the fields of the instruction there; the machine knows which they are }
    rkCallInstruction,
    rkReference);   { patches nothing, but keeps Target alive }

const
  RelocationSizes: array[TRelocationKind] of Integer = (4, 8, 4, 4, 4, 4, 0);
  { For a whole address, by whether it has 64 bits. }
  AddressKinds: array[Boolean] of TRelocationKind = (rkAbsolute32, rkAbsolute64);

type
  TRelocation = record
    Offset: Integer;
    Kind: TRelocationKind;
    Target: TGlobal;
    { When set, the relocation counts only if this symbol is live too. Otherwise its field stays zero. }
    Guard: TGlobal;
    Position: TPosition;
    Addend: Int64;
  end;

  { The code from Offset up to the next mark comes from Position. }
  TLineMark = record
    Offset: Integer;
    Position: TPosition;
  end;

  { From Offset on, the frame's top lies Depth bytes above the stack pointer, unless Depth is ByFramePointer. So many
    words under it hold the return address and then the saved registers. }
  TFrameMark = record
    Offset, Depth, SavedWords: Integer;
  end;

  { An exception in Start..Stop - 1 resumes at Landing. Ranges are in order and do not overlap. A Landing of
    NoFrame instead marks code that runs with nothing on the stack but the return address. }
  TLandingRange = record
    Start, Stop, Landing: Integer;
  end;

  { What the unwinder needs to leave a routine; docs/runtime.md gives the table made from it. }
  TUnwindRecord = record
    FrameSize: Int64;
    SavedRegisters: Cardinal;
    HasFramePointer: Boolean;
    Landings: specialize TVector<TLandingRange>;
  end;

  TFragment = class
  public
    Bytes: TByteBuffer;
    { Zeros that follow Bytes, and need no room in the file when there are no Bytes. }
    ZeroTail: Int64;
    Alignment: Integer;
    Relocations: specialize TVector<TRelocation>;
    { The rest is for routines. }
    Unwind: TUnwindRecord;
    Lines: specialize TVector<TLineMark>;
    Frames: specialize TVector<TFrameMark>;
    { Under -g, by the IR's slot: its distance from the frame's top, or NotInFrame. }
    SlotOffsets: array of Integer;
    Listing: string;
    constructor Create(AnAlignment: Integer);
    function Size: Int64;
    procedure Relocate(Offset: Integer; Kind: TRelocationKind; Target: TGlobal; Addend: Int64;
      Position: TPosition; Guard: TGlobal = NoGlobal);
    { Appends the address that lies Addend bytes past Target, or just Addend for NoGlobal. }
    procedure AddAddress(Target: TGlobal; Addend: Int64; Width: Integer);
    { Appends 32 bits of code that refer to Target. }
    procedure AddInstruction(Instruction: Cardinal; Kind: TRelocationKind; Target: TGlobal);
    function HoldsAddresses: Boolean;
  end;

implementation

constructor TFragment.Create(AnAlignment: Integer);
begin
  inherited Create;
  Alignment := AnAlignment;
end;

function TFragment.Size: Int64;
begin
  Result := Bytes.Count + ZeroTail;
end;

procedure TFragment.Relocate(Offset: Integer; Kind: TRelocationKind; Target: TGlobal; Addend: Int64;
  Position: TPosition; Guard: TGlobal);
var
  Relocation: TRelocation;
begin
  Relocation.Offset := Offset;
  Relocation.Kind := Kind;
  Relocation.Target := Target;
  Relocation.Guard := Guard;
  Relocation.Position := Position;
  Relocation.Addend := Addend;
  Relocations.Add(Relocation);
end;

procedure TFragment.AddAddress(Target: TGlobal; Addend: Int64; Width: Integer);
begin
  if Target <> NoGlobal then
    Relocate(Bytes.Count, AddressKinds[Width = 8], Target, Addend, NoPosition);
  Bytes.AddInteger(Addend * Ord(Target = NoGlobal), Width);
end;

procedure TFragment.AddInstruction(Instruction: Cardinal; Kind: TRelocationKind; Target: TGlobal);
begin
  Relocate(Bytes.Count, Kind, Target, 0, NoPosition);
  Bytes.Add32(Instruction);
end;

function TFragment.HoldsAddresses: Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Relocations.Count - 1 do
    if Relocations[Index].Kind in [rkAbsolute32, rkAbsolute64] then
      Exit(True);
  Result := False;
end;

end.
