{ What became of each routine and datum. The reports on dead code are different views of this one list. }
unit Driver.Inventory;

{$mode objfpc}{$H+}

interface

uses Base.Reachability, Base.Vectors, IR.Fragments, IR.Modules, Link.Layout, Link.Marking;

type
  TFate = (
    ftKept,
    ftFolded,    { shares the body of an identical routine }
    ftOptimized, { reachable in the source, but inlined everywhere or cut off by the optimizer }
    ftDropped);  { unreachable }

  { The globals of one unit, the largest first. }
  TGroup = class
    Name: AnsiString;
    Members: TIntegers;
    KeptRoutines, DroppedRoutines: Integer;
    KeptBytes, DroppedBytes: Int64;
  end;
  TGroups = specialize TVector<TGroup>;

  TInventory = class
  private
    Reached: TMarking;
    Homes: TIntegers; { by global: the name of the unit under which it is listed }
    procedure Adopt(User: TGlobalEntry);
    procedure FindHomes;
    function GroupPrecedes(Left, Right: Integer): Boolean;
    procedure AddToGroup(Group: TGroup; Global: TGlobalEntry);
    procedure MakeGroups;
  public
    Module: TModule;
    Layout: TLayout;
    { Filled by Count, the largest first. }
    Groups: TGroups;
    Total: TGroup;
    { With Total.KeptBytes, these three make up FileSize. }
    HeaderBytes, PaddingBytes, DebugBytes: Int64;
    FileSize: Int64;
    { AReached is the marking that followed the IR. }
    constructor Create(AReached: TMarking; ALayout: TLayout);
    { Takes the sizes of the file's headers, of all that is loaded, and of the whole. }
    procedure Count(HeaderSize, LoadedSize, WholeSize: Int64);
    function IsLive(Global: TGlobal): Boolean;
    function Fate(Global: TGlobal): TFate;
    { For a live global. A reference that stands nowhere in the source takes the position of a neighbour in the chain. }
    function Reason(Global: TGlobal): TReason;
    { What the global takes in the file, or would take if it were kept. Zero-filled variables take nothing. }
    function FileBytes(Global: TGlobalEntry): Int64;
  end;

const
  FateNames: array[TFate] of AnsiString = ('kept', 'folded', 'optimized away', 'dropped');
  KindNames: array[TGlobalKind] of AnsiString = ('routine', 'constant', 'variable', 'external', 'fact', 'table');

implementation

uses Base.Maps, Base.Names, Base.Positions, Base.Sorting;

constructor TInventory.Create(AReached: TMarking; ALayout: TLayout);
begin
  inherited Create;
  Reached := AReached;
  Layout := ALayout;
  Module := Layout.Module;
end;

function TInventory.IsLive(Global: TGlobal): Boolean;
begin
  Result := Reached.IsLive(Global) or Layout.Marking.IsLive(Global);
end;

function TInventory.Fate(Global: TGlobal): TFate;
begin
  if Layout.Folding.Holder(Global) <> Global then
    Result := ftFolded
  else if Layout.Marking.IsLive(Global) then
    Result := ftKept
  else if Reached.IsLive(Global) then
    Result := ftOptimized
  else
    Result := ftDropped;
end;

{ The first marking speaks of the program as it was written. Only the second knows what the back end added. }
function TInventory.Reason(Global: TGlobal): TReason;
begin
  if Reached.IsLive(Global) then
    Result := Reached.ReasonFor(Global)
  else
    Result := Layout.Marking.ReasonFor(Global);
  if Result.Position = NoPosition then
    Result.Position := Module.Globals[Global].Position;
  if (Result.Position = NoPosition) and (Result.Source <> NoNode) then
    Result.Position := Module.Globals[Result.Source].Position;
  if (Result.Position = NoPosition) and (Result.Source <> NoNode) then
    Result.Position := Reason(Result.Source).Position;
end;

function TInventory.FileBytes(Global: TGlobalEntry): Int64;
begin
  if (Global.Fragment = nil) or (Global.Kind in [gkExternal, gkFact]) or (SectionOf(Global) = skZeros) then
    Result := 0
  else
    Result := Global.Fragment.Size;
end;

procedure TInventory.AddToGroup(Group: TGroup; Global: TGlobalEntry);
begin
  Group.Members.Add(Global.Index);
  if Fate(Global.Index) = ftKept then
  begin
    Inc(Group.KeptRoutines, Ord(Global.Kind = gkRoutine));
    Inc(Group.KeptBytes, FileBytes(Global));
  end
  else
  begin
    Inc(Group.DroppedRoutines, Ord(Global.Kind = gkRoutine));
    Inc(Group.DroppedBytes, FileBytes(Global));
  end;
end;

function TInventory.GroupPrecedes(Left, Right: Integer): Boolean;
begin
  if Groups[Left].KeptBytes <> Groups[Right].KeptBytes then
    Result := Groups[Left].KeptBytes > Groups[Right].KeptBytes
  else
    Result := Groups[Left].DroppedBytes > Groups[Right].DroppedBytes;
end;

procedure TInventory.Adopt(User: TGlobalEntry);
var
  Index: Integer;
begin
  if User.Fragment <> nil then
    for Index := 0 to User.Fragment.Relocations.Count - 1 do
      if Homes[User.Fragment.Relocations[Index].Target] = NoName then
        Homes[User.Fragment.Relocations[Index].Target] := Homes[User.Index];
end;

{ What no unit declares, such as a string literal, is charged to its first user: a kept one, if there is any. }
procedure TInventory.FindHomes;
var
  Index: Integer;
begin
  Homes.Reset(Module.Globals.Count, NoName);
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    Homes[Index] := Intern(Module.Globals[Index].Namespace);
  for Index := 0 to Layout.Marking.Live.Count - 1 do
    Adopt(Module.Globals[Layout.Marking.Live[Index]]);
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    Adopt(Module.Globals[Index]);
end;

procedure TInventory.MakeGroups;
var
  Keys: TKeys;
  Order: TIntegers;
  Names: TKeyIndex;
  Index, Place: Integer;
  Global: TGlobalEntry;
  Sorted: TGroups;
begin
  Keys.Reset(Module.Globals.Count, 0);
  Order.Clear;
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    if not (Module.Globals[Index].Kind in [gkExternal, gkFact]) then
    begin
      Keys[Index] := -FileBytes(Module.Globals[Index]);
      Order.Add(Index);
    end;
  SortByKey(Order, Keys.Items);
  Names.Clear;
  Total := TGroup.Create;
  for Index := 0 to Order.Count - 1 do
  begin
    Global := Module.Globals[Order[Index]];
    Place := Names.Enter(Homes[Global.Index]);
    if Place = Groups.Count then
      Groups.Add(TGroup.Create);
    Groups[Place].Name := Spelling(Homes[Global.Index]);
    if Homes[Global.Index] = NoName then
      Groups[Place].Name := '(no unit)';
    AddToGroup(Groups[Place], Global);
    AddToGroup(Total, Global);
  end;
  ListIndices(Order, Groups.Count);
  Sort(Order, @GroupPrecedes);
  Sorted.Clear;
  for Index := 0 to Order.Count - 1 do
    Sorted.Add(Groups[Order[Index]]);
  Groups := Sorted;
end;

procedure TInventory.Count(HeaderSize, LoadedSize, WholeSize: Int64);
begin
  FindHomes;
  MakeGroups;
  FileSize := WholeSize;
  HeaderBytes := HeaderSize;
  PaddingBytes := LoadedSize - HeaderSize - Total.KeptBytes;
  DebugBytes := WholeSize - LoadedSize;
end;

end.
