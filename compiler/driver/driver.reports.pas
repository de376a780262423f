{ The reports that are plain text: --dce-report, --why-live, --unused and --map. docs/dead-code.md shows each. }
unit Driver.Reports;

{$mode objfpc}{$H+}

interface

uses Driver.Inventory, Link.Layout;

function TextReport(Inventory: TInventory): AnsiString;
{ Covers the live globals of that name, with or without its unit and class, or else the dead ones. Empty for none. }
function WhyLiveReport(Inventory: TInventory; const Name: AnsiString): AnsiString;
function UnusedReport(Inventory: TInventory): AnsiString;
{ A line for each fragment: address, size, a hash of its bytes before relocation, and name. }
function MapReport(Layout: TLayout): AnsiString;

implementation

uses
  Base.Diagnostics, Base.Maps, Base.Names, Base.Positions, Base.Reachability, Base.Sorting, Base.Text, Base.Vectors,
  IR.Fragments, IR.Modules;

function Column(Value: Int64): AnsiString;
begin
  Result := PadLeft(IntegerText(Value), 10);
end;

function GroupRow(Group: TGroup; const Name: AnsiString): AnsiString;
begin
  Result := Column(Group.KeptBytes) + Column(Group.KeptRoutines) + Column(Group.DroppedBytes)
    + Column(Group.DroppedRoutines) + '  ' + Name;
end;

function OverheadRow(Bytes: Int64; const Name: AnsiString): AnsiString;
begin
  Result := Column(Bytes) + Repeated(' ', 32) + Name;
end;

function MemberRow(Inventory: TInventory; Global: TGlobalEntry): AnsiString;
var
  Fate: TFate;
begin
  Fate := Inventory.Fate(Global.Index);
  Result := Column(Inventory.FileBytes(Global)) + '  ' + PadRight(FateNames[Fate], 16)
    + PadRight(KindNames[Global.Kind], 10) + Global.Name;
  if Fate = ftFolded then
    Result := Result + ', into ' + Inventory.Module.Globals[Inventory.Layout.Folding.Holder(Global.Index)].QualifiedName
  else if (Global.Fragment <> nil) and (Global.Fragment.Size > Inventory.FileBytes(Global)) then
    Result := Result + ', ' + IntegerText(Global.Fragment.Size) + ' zero-filled';
end;

function TextReport(Inventory: TInventory): AnsiString;
var
  Output: TTextBuilder;
  Index, Member: Integer;
  Group: TGroup;
begin
  Output.Clear;
  Output.AddLine('      kept      kept   dropped   dropped');
  Output.AddLine('     bytes  routines     bytes  routines  unit');
  for Index := 0 to Inventory.Groups.Count - 1 do
    Output.AddLine(GroupRow(Inventory.Groups[Index], Inventory.Groups[Index].Name));
  Output.AddLine(GroupRow(Inventory.Total, 'all units'));
  Output.AddLine(OverheadRow(Inventory.HeaderBytes, 'headers'));
  Output.AddLine(OverheadRow(Inventory.PaddingBytes, 'padding'));
  if Inventory.DebugBytes > 0 then
    Output.AddLine(OverheadRow(Inventory.DebugBytes, 'debugging information'));
  Output.AddLine(OverheadRow(Inventory.FileSize, 'the executable'));
  for Index := 0 to Inventory.Groups.Count - 1 do
  begin
    Group := Inventory.Groups[Index];
    Output.AddLine;
    Output.AddLine(Group.Name);
    for Member := 0 to Group.Members.Count - 1 do
      Output.AddLine(MemberRow(Inventory, Inventory.Module.Globals[Group.Members[Member]]));
  end;
  Result := Output.ToText;
end;

{ A line that an editor can follow. }
function Located(Position: TPosition; const Text: AnsiString): AnsiString;
begin
  if Position = NoPosition then
    Result := Text
  else
    Result := PositionText(Position) + ': ' + Text;
end;

function Step(Inventory: TInventory; Global: TGlobalEntry): AnsiString;
var
  Reason: TReason;
begin
  Reason := Inventory.Reason(Global.Index);
  if Reason.Source <> NoNode then
    Result := Inventory.Module.Globals[Reason.Source].QualifiedName + ' keeps ' + Global.QualifiedName
  else if Global.Index = Inventory.Module.Entry then
    Result := Global.QualifiedName + ' is the entry'
  else
    Result := Global.QualifiedName + ' is a root';
  if Reason.Partner <> NoNode then
    Result := Result + ', together with ' + Inventory.Module.Globals[Reason.Partner].QualifiedName;
  Result := Located(Reason.Position, Result);
end;

{ An external that only leads to another of its name. }
function IsMereReference(Module: TModule; Global: TGlobal): Boolean;
begin
  Result := Module.Globals[Global].IsAlias
    and (Module.Globals[Module.Globals[Global].Meaning.Target].Kind = gkExternal);
end;

procedure AddChain(var Output: TTextBuilder; Inventory: TInventory; Global: TGlobalEntry);
const
  Verdicts: array[TFate] of AnsiString = (' is live:', ' is live, and shares the body of an identical routine:',
    ' is reached, but was inlined or optimized away:', ' is dead: nothing that the entry reaches refers to it');
var
  Chain: TIntegers;
  Index: Integer;
begin
  Output.AddLine(Global.QualifiedName + Verdicts[Inventory.Fate(Global.Index)]);
  if not Inventory.IsLive(Global.Index) then
    Exit;
  Chain.Clear;
  Chain.Add(Global.Index);
  while Inventory.Reason(Chain.Last).Source <> NoNode do
    Chain.Add(Inventory.Reason(Chain.Last).Source);
  for Index := Chain.Count - 1 downto 0 do
    if (Index = Chain.Count - 1) or not IsMereReference(Inventory.Module, Chain[Index + 1]) then
      Output.AddLine(Step(Inventory, Inventory.Module.Globals[Chain[Index]]));
end;

function WhyLiveReport(Inventory: TInventory; const Name: AnsiString): AnsiString;
var
  Output: TTextBuilder;
  Index: Integer;
  Wanted: Boolean;
begin
  Output.Clear;
  for Wanted := True downto False do
    if Output.Count = 0 then
      for Index := NoGlobal + 1 to Inventory.Module.Globals.Count - 1 do
        if (Inventory.IsLive(Index) = Wanted) and not IsMereReference(Inventory.Module, Index)
          and EndsWith(ToLower('.' + Inventory.Module.Globals[Index].QualifiedName), ToLower('.' + Name)) then
          AddChain(Output, Inventory, Inventory.Module.Globals[Index]);
  Result := Output.ToText;
end;

function IsUsersOwn(Global: TGlobalEntry): Boolean;
begin
  Result := (Global.Kind in [gkRoutine, gkVariable]) and (Global.Flags * [gfRuntime, gfGenerated] = [])
    and (Global.Position <> NoPosition) and not SourceOf(Global.Position).IsRuntime;
end;

function UnusedLine(Position: TPosition; const Kind, Name: AnsiString): AnsiString;
begin
  Result := MessageLine(Position, 'warning', 'unused ' + Kind + ' ''' + Name + '''');
end;

{ The specializations of a generic share a position, and it is used if any of them is. }
function UnusedReport(Inventory: TInventory): AnsiString;
var
  Output: TTextBuilder;
  SettledPositions, SettledUnits: TKeyIndex;
  Candidates: TIntegers;
  Positions: TKeys;
  Index: Integer;
  Global: TGlobalEntry;
begin
  SettledPositions.Clear;
  SettledUnits.Clear;
  Candidates.Clear;
  Positions.Reset(Inventory.Module.Globals.Count, NoPosition);
  for Index := NoGlobal + 1 to Inventory.Module.Globals.Count - 1 do
  begin
    Global := Inventory.Module.Globals[Index];
    Positions[Index] := Global.Position;
    if Inventory.IsLive(Index) then
      SettledUnits.Enter(Intern(Global.Namespace));
    if IsUsersOwn(Global) and Inventory.IsLive(Index) then
      SettledPositions.Enter(Global.Position)
    else if IsUsersOwn(Global) then
      Candidates.Add(Index);
  end;
  SortByKey(Candidates, Positions.Items);
  Output.Clear;
  for Index := 0 to Candidates.Count - 1 do
  begin
    Global := Inventory.Module.Globals[Candidates[Index]];
    if SettledUnits.IndexOf(Intern(Global.Namespace)) < 0 then
      Output.AddLine(UnusedLine(SourceOf(Global.Position).LineStart(1), 'unit', Global.Namespace));
    if SettledPositions.IndexOf(Global.Position) < 0 then
      Output.AddLine(UnusedLine(Global.Position, KindNames[Global.Kind], Global.Name));
    SettledUnits.Enter(Intern(Global.Namespace));
    SettledPositions.Enter(Global.Position);
  end;
  Result := Output.ToText;
end;

function MapReport(Layout: TLayout): AnsiString;
var
  Output: TTextBuilder;
  Kind: TSectionKind;
  Index: Integer;
  Global: TGlobalEntry;
begin
  Output.Clear;
  for Kind := Low(TSectionKind) to High(TSectionKind) do
    for Index := 0 to Layout.Sections[Kind].Members.Count - 1 do
    begin
      Global := Layout.Member(Kind, Index);
      Output.AddLine(HexText(Layout.Addresses[Global.Index], 8) + ' ' + Column(Global.Fragment.Size) + ' '
        + HexText(QWord(Global.Fragment.Bytes.Hash), 16) + ' ' + Global.QualifiedName);
    end;
  Result := Output.ToText;
end;

end.
