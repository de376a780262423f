{ Turns a routine's IR into its fragment: rewrite what the CPU lacks, select, order, allocate, lay out the frame, emit.

  A generator serves one thread, and keeps its tables from one routine to the next. A target is a subclass that supplies
  the register facts, a selector and an emitter. }
unit Codegen.Generator;

{$mode objfpc}{$H+}

interface

uses Codegen.Allocator, Codegen.Code, Codegen.Emitter, Codegen.Liveness, Codegen.OddAccesses, Codegen.Order,
  Codegen.Pairs, Codegen.Prologues, Codegen.Selector, Codegen.SoftFloats, Codegen.Spills, IR.Fragments, IR.Modules;

type
  TGeneratorOptions = record
    Level: Integer;
    { Whether to check the allocation, and to fill in the fragment's Listing. }
    Verify, Listing: Boolean;
  end;

  TGenerator = class
  private
    Softener: TFloatSoftener;
    Splitter: TPairSplitter;
    AccessSplitter: TAccessSplitter;
    Order: TBlockOrder;
    Liveness: TLiveness;
    Allocator: TAllocator;
    Spills: TSpillPlanner;
    Prologues: TProloguePlanner;
    function SuitsDebuggers(Global: TGlobalEntry): Boolean;
    procedure Allocate;
    procedure Check(Global: TGlobalEntry);
    procedure RefuseFrame(Global: TGlobalEntry);
    procedure Describe(Global: TGlobalEntry; FrameSize: Integer);
  protected
    Module: TModule;
    Options: TGeneratorOptions;
    Code: TCode;
    { The subclass makes these two, and the generator owns them. }
    Selector: TSelector;
    Emitter: TEmitter;
  public
    constructor Create(AModule: TModule; const SomeOptions: TGeneratorOptions); virtual;
    destructor Destroy; override;
    { Sets Global.Fragment from Global.Routine, which it may rewrite. }
    procedure Generate(Global: TGlobalEntry);
    { The code at which the process starts. It calls the module's Entry. }
    function StartFragment: TFragment; virtual; abstract;
  end;
  TGeneratorClass = class of TGenerator;

implementation

uses Base.Diagnostics, Codegen.Checker, Codegen.Edges, Codegen.Frames, Codegen.Results;

constructor TGenerator.Create(AModule: TModule; const SomeOptions: TGeneratorOptions);
begin
  inherited Create;
  Module := AModule;
  Options := SomeOptions;
  Code := TCode.Create;
  Softener := TFloatSoftener.Create(Module);
  Splitter := TPairSplitter.Create(Module);
  AccessSplitter := TAccessSplitter.Create(Module);
  Order := TBlockOrder.Create(Code);
  Liveness := TLiveness.Create(Code);
  Allocator := TAllocator.Create(Code, Liveness);
  Spills := TSpillPlanner.Create(Code, Liveness);
  Prologues := TProloguePlanner.Create(Code);
end;

destructor TGenerator.Destroy;
begin
  Emitter.Free;
  Selector.Free;
  Prologues.Free;
  Spills.Free;
  Allocator.Free;
  Liveness.Free;
  Order.Free;
  AccessSplitter.Free;
  Splitter.Free;
  Softener.Free;
  Code.Free;
  inherited Destroy;
end;

{ On x86, gdb steps past a prologue only if that sets up a frame pointer. }
function TGenerator.SuitsDebuggers(Global: TGlobalEntry): Boolean;
begin
  Result := (Options.Level = 0) and (Global.Flags * [gfRuntime, gfGenerated] = []) and
    not Global.Routine.DependsOnItsFrame;
end;

procedure TGenerator.Allocate;
begin
  Liveness.Run(Order);
  Allocator.Run;
  if Allocator.HasParametersInSlots then
    Spills.ShareSlots;
  ConnectEdges(Allocator, Liveness);
  Spills.PlaceStores(Allocator);
end;

procedure TGenerator.Check(Global: TGlobalEntry);
var
  Checker: TAllocationChecker;
  Fault: string;
begin
  Checker := TAllocationChecker.Create;
  Fault := Checker.Check(Allocator, Liveness);
  Checker.Free;
  if Fault <> '' then
    InternalError('wrong register allocation for ' + Global.QualifiedName + ': ' + Fault);
end;

procedure TGenerator.RefuseFrame(Global: TGlobalEntry);
begin
  Fatal(Global.Position, 'the local variables of ' + Global.Name + ' take more than 1 GiB');
end;

{ Only the line marks keep their inlined positions. Those of relocations are for messages. }
procedure TGenerator.Describe(Global: TGlobalEntry; FrameSize: Integer);
var
  Fragment: TFragment;
  Index: Integer;
begin
  Fragment := Global.Fragment;
  SetLength(Fragment.SlotOffsets, Global.Routine.Slots.Count);
  for Index := 0 to High(Fragment.SlotOffsets) do
    Fragment.SlotOffsets[Index] := Selector.OffsetOfSlot(Index, FrameSize);
  for Index := 0 to Fragment.Relocations.Count - 1 do
    Fragment.Relocations.Items[Index].Position := Global.Routine.InSource(Fragment.Relocations[Index].Position);
end;

procedure TGenerator.Generate(Global: TGlobalEntry);
var
  Frame: TFrame;
begin
  PutResultsInRegisters(Global.Routine);
  if Module.Machine.IsSoftFloat then
    Softener.Run(Global.Routine);
  if Module.Machine.PointerSize = 4 then
    Splitter.Run(Global.Routine);
  if Module.Machine.NeedsAlignment then
    AccessSplitter.Run(Global.Routine);
  Selector.Run(Global.Routine, Options.Level >= 2);
  if SuitsDebuggers(Global) then
    Code.HasFramePointer := True;
  Order.Run;
  Allocate;
  if Options.Verify then
    Check(Global);
  Frame := LayOutFrame(Code);
  if Frame.TotalSize > FrameLimit then
    RefuseFrame(Global);
  Prologues.Run((Options.Level >= 2) and (Frame.TotalSize > Code.Facts.ReturnAddressSize));
  Emitter.FavoursSpeed := Options.Level >= 2;
  Emitter.MarksLines := Module.IsDescribed;
  Emitter.MarksFrames := Module.IsDescribed or (Module.Product <> pdExecutable);
  Emitter.IsPositionIndependent := Module.Machine.IsPositionIndependent;
  Global.Fragment := Emitter.Run(Global, Frame, Options.Listing);
  if Module.IsDescribed then
    Describe(Global, Frame.TotalSize);
end;

end.
