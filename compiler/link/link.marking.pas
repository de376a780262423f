{ Finds the globals that a program can reach, by marking from its entry to a fixpoint.

  Marking runs twice. The first run follows the IR, and has each global defined as it is reached, so that dead code is
  never lowered. The second follows the relocations of the emitted fragments, and has each routine encoded as it is
  reached: what the optimizer cut off, or inlined everywhere, is not. Nothing is removed here. Layout leaves out what
  is not marked, once. }
unit Link.Marking;

{$mode objfpc}{$H+}

interface

uses Base.Reachability, IR.Fragments, IR.Instructions, IR.Modules, IR.Routines;

type
  { Gives a global that has just been reached its Routine or its Fragment. }
  TSupplier = procedure(Global: TGlobalEntry) of object;

  { Its nodes are the indices of globals. }
  TMarking = class(TReachability)
  private
    Module: TModule;
    Supply: TSupplier;
    Examined: Integer; { the globals below this have been considered as roots }
    procedure AddNewRoots;
    procedure FollowRoutine(Routine: TRoutine);
    procedure FollowFragment(Source: TGlobal; Fragment: TFragment);
  protected
    procedure FollowUse(Routine: TRoutine; Value: TValue; Target: TGlobalEntry); virtual;
  public
    { Whether every global is a root. }
    KeepsAll: Boolean;
    { ASupply may be nil. The module's entry is the first root. }
    constructor Create(AModule: TModule; ASupply: TSupplier; AKeepsAll: Boolean);
    { Marks from the roots added so far, then from the globals that must be kept. }
    procedure Run;
    { Whether a relocation of a live fragment is in force. }
    function Counts(const Relocation: TRelocation): Boolean;
    { In the order of their declaration. }
    procedure ListLive(var Globals: TGlobals);
    { Reports each use of an external that is neither an alias, nor imported, nor weak. }
    procedure ReportUndefined;
  end;

implementation

uses Base.Diagnostics, Base.Positions, IR.Opcodes;

constructor TMarking.Create(AModule: TModule; ASupply: TSupplier; AKeepsAll: Boolean);
begin
  inherited Create;
  Module := AModule;
  Supply := ASupply;
  KeepsAll := AKeepsAll;
  Examined := NoGlobal + 1;
  if Module.Entry <> NoGlobal then
    AddRoot(Module.Entry);
end;

procedure TMarking.AddNewRoots;
var
  Global: TGlobalEntry;
begin
  while Examined < Module.Globals.Count do
  begin
    Global := Module.Globals[Examined];
    if (gfKeep in Global.Flags) or (KeepsAll and (Global.Kind <> gkExternal)) then
      AddRoot(Global.Index, Global.Position);
    Inc(Examined);
  end;
end;

procedure TMarking.FollowUse(Routine: TRoutine; Value: TValue; Target: TGlobalEntry);
begin
  AddEdge(Routine.Global, Target.Index, Routine.At(Value)^.Position);
end;

procedure TMarking.FollowRoutine(Routine: TRoutine);
var
  Block: TBlock;
  Value: TValue;
  Index: Integer;
  Operand: PInstruction;
begin
  for Block := EntryBlock to Routine.Blocks.Count - 1 do
  begin
    if Routine.BlockAt(Block)^.Kind = bkRemoved then
      Continue;
    Value := Routine.BlockAt(Block)^.First;
    while Value <> NoValue do
    begin
      for Index := 0 to Routine.OperandCount(Value) - 1 do
      begin
        Operand := Routine.At(Routine.Operand(Value, Index));
        if Operand^.Op = opGlobal then
          FollowUse(Routine, Value, Module.Globals[Operand^.A]);
      end;
      Value := Routine.At(Value)^.Next;
    end;
  end;
end;

procedure TMarking.FollowFragment(Source: TGlobal; Fragment: TFragment);
var
  Index: Integer;
  Relocation: TRelocation;
begin
  for Index := 0 to Fragment.Relocations.Count - 1 do
  begin
    Relocation := Fragment.Relocations[Index];
    if Relocation.Guard = NoGlobal then
      AddEdge(Source, Relocation.Target, Relocation.Position)
    else
      AddJointEdge(Source, Relocation.Guard, Relocation.Target, Relocation.Position);
  end;
end;

procedure TMarking.Run;
var
  Node: Integer;
  Global: TGlobalEntry;
begin
  repeat
    while Next(Node) do
    begin
      Global := Module.Globals[Node];
      if Assigned(Supply) then
        Supply(Global);
      if Global.Fragment <> nil then
        FollowFragment(Global.Index, Global.Fragment)
      else if Global.Routine <> nil then
        FollowRoutine(Global.Routine);
    end;
    Node := Live.Count;
    AddNewRoots;
  until Live.Count = Node;
end;

function TMarking.Counts(const Relocation: TRelocation): Boolean;
begin
  Result := (Relocation.Guard = NoGlobal) or IsLive(Relocation.Guard);
end;

procedure TMarking.ListLive(var Globals: TGlobals);
var
  Index: Integer;
begin
  Globals.Clear;
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    if IsLive(Index) then
      Globals.Add(Index);
end;

procedure TMarking.ReportUndefined;
var
  Node, Index: Integer;
  User, Target: TGlobalEntry;
  Relocation: TRelocation;
begin
  for Node := 0 to Live.Count - 1 do
  begin
    User := Module.Globals[Live[Node]];
    if User.Fragment = nil then
      Continue;
    for Index := 0 to User.Fragment.Relocations.Count - 1 do
    begin
      Relocation := User.Fragment.Relocations[Index];
      Target := Module.Globals[Relocation.Target];
      if not Counts(Relocation) or (Target.Kind <> gkExternal) or Target.IsAlias or (Target.Origin <> nil)
        or (gfWeak in Target.Flags) then
        Continue;
      if Relocation.Position = NoPosition then
        Relocation.Position := User.Position;
      if Relocation.Position = NoPosition then
        Error(NoPosition, 'undefined symbol ''' + Target.Name + ''', used by ' + User.QualifiedName)
      else
        Error(Relocation.Position, 'undefined symbol ''' + Target.Name + '''');
    end;
  end;
end;

end.
