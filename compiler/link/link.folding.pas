{ Lets routines with identical code share one body.

  A routine's description is its bytes, its unwind record and its relocations, with each target replaced by the routine
  that holds that target's body. Callees are described before their callers, so a whole tree of twins folds in one walk.
  Routines that call one another in a cycle stay apart. So does a routine whose address is taken, since a program may
  compare it with another's. }
unit Link.Folding;

{$mode objfpc}{$H+}

interface

uses Base.Buffers, Base.Maps, Base.Vectors, IR.Fragments, IR.Modules, Link.Marking;

type
  TFolding = class
  private
    Module: TModule;
    Marking: TMarking;
    Holders: TIntegerMap;
    ByHash: TIntegerMap;
    AddressIsTaken: TBooleans;
    Description, Rival: TByteBuffer;
    procedure FindTakenAddresses;
    procedure Describe(Routine: TGlobal; var Output: TByteBuffer);
    procedure Fold(Routine: TGlobal);
  public
    { Until Run, nothing is folded. }
    constructor Create(AModule: TModule; AMarking: TMarking);
    procedure Run;
    { The global whose bytes stand for this one: itself, unless it was folded. }
    function Holder(Global: TGlobal): TGlobal;
  end;

implementation

constructor TFolding.Create(AModule: TModule; AMarking: TMarking);
begin
  inherited Create;
  Module := AModule;
  Marking := AMarking;
end;

function TFolding.Holder(Global: TGlobal): TGlobal;
begin
  Result := Holders.Get(Global, Global);
end;

procedure TFolding.FindTakenAddresses;
var
  Node, Index: Integer;
  User: TGlobalEntry;
  Relocation: TRelocation;
begin
  AddressIsTaken.Reset(Module.Globals.Count, False);
  for Node := 0 to Marking.Live.Count - 1 do
  begin
    User := Module.Globals[Marking.Live[Node]];
    if gfKeep in User.Flags then
      AddressIsTaken[User.Index] := True;
    if User.Fragment = nil then
      Continue;
    for Index := 0 to User.Fragment.Relocations.Count - 1 do
    begin
      Relocation := User.Fragment.Relocations[Index];
      if (Relocation.Target = User.Index) and (Relocation.Addend > 0) then { its own jump table or literal }
        Continue;
      if User.IsAlias or
        not (Relocation.Kind in [rkCall32, rkCallInstruction, rkReference]) and Marking.Counts(Relocation) then
        AddressIsTaken[Relocation.Target] := True;
    end;
  end;
end;

procedure TFolding.Describe(Routine: TGlobal; var Output: TByteBuffer);
var
  Fragment: TFragment;
  Relocation: TRelocation;
  Index: Integer;
begin
  Fragment := Module.Globals[Routine].Fragment;
  Output.Clear;
  Output.Add32(Fragment.Bytes.Count);
  Output.AddBuffer(Fragment.Bytes);
  Output.Add32(Fragment.Relocations.Count);
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    Output.AddUnsignedLeb(Relocation.Offset);
    Output.Add8(Ord(Relocation.Kind));
    Output.AddUnsignedLeb(Relocation.Guard);
    Output.AddSignedLeb(Relocation.Addend);
    if Relocation.Target = Routine then
      Output.AddUnsignedLeb(NoGlobal)
    else
      Output.AddUnsignedLeb(Holder(Relocation.Target));
  end;
  Output.AddSignedLeb(Fragment.Unwind.FrameSize);
  Output.AddUnsignedLeb(Fragment.Unwind.SavedRegisters);
  Output.AddBytes(Pointer(Fragment.Unwind.Landings.Items), Fragment.Unwind.Landings.Count * SizeOf(TLandingRange));
end;

procedure TFolding.Fold(Routine: TGlobal);
var
  Twin: Integer;
  Hash: Int64;
begin
  Describe(Routine, Description);
  Hash := Description.Hash;
  if not ByHash.Find(Hash, Twin) then
    ByHash.Put(Hash, Routine)
  else if not AddressIsTaken[Routine] then
  begin
    Describe(Twin, Rival);
    if Rival.ToText = Description.ToText then
      Holders.Put(Routine, Twin);
  end;
end;

{ A depth-first walk of the calls, which folds each routine as it leaves it. }
procedure TFolding.Run;
var
  Path, Progress: TIntegers; { Progress holds each routine's next relocation, or Unseen }
  Node: Integer;
  Fragment: TFragment;
  Target: TGlobal;
const
  Unseen = -1;

  procedure Enter(Global: TGlobal);
  begin
    if (Progress[Global] <> Unseen) or (Module.Globals[Global].Kind <> gkRoutine) or not Marking.IsLive(Global) then
      Exit;
    Progress[Global] := 0;
    Path.Add(Global);
  end;

begin
  FindTakenAddresses;
  Path.Clear;
  Progress.Reset(Module.Globals.Count, Unseen);
  for Node := 0 to Marking.Live.Count - 1 do
  begin
    Enter(Marking.Live[Node]);
    while Path.Count > 0 do
    begin
      Fragment := Module.Globals[Path.Last].Fragment;
      if Progress[Path.Last] = Fragment.Relocations.Count then
        Fold(Path.Pop)
      else
      begin
        Target := Fragment.Relocations[Progress[Path.Last]].Target;
        Inc(Progress.Items[Path.Last]);
        Enter(Target);
      end;
    end;
  end;
end;

end.
