{ Describes a laid-out program to debuggers, in DWARF 4: its units, with their routines and variables.

  This runs after layout, so removed code leaves no trace. Addresses are relocations still, since an object file must
  keep them. The routines of different units lie mixed, so each unit lists its own as ranges. }
unit Link.Dwarf;

{$mode objfpc}{$H+}

interface

uses Link.DwarfEntries, Link.Layout;

{ The sources' paths are relative to Directory. Sections that stay empty are not needed. }
procedure DescribeProgram(Layout: TLayout; const Directory: AnsiString; out Sections: TDebugSections);

implementation

uses Base.Maps, Base.Positions, Base.Sorting, Base.Vectors, IR.Descriptions, IR.Fragments, IR.Modules, Link.DwarfFrames,
  Link.DwarfLines, Link.DwarfScopes, Link.DwarfTypes, Link.Format;

const
  SectionNames: array[TDebugSection] of AnsiString = ('.debug_abbrev', '.debug_info', '.debug_line', '.debug_ranges',
    '.debug_frame');
  Languages: array[TSourceLanguage] of Byte = ($09, $0C);

type
  TDescriber = class(TTypeWriter)
    Module: TModule;
    Directory: AnsiString;
    Tree: TScopeTree;
    { For the unit in hand: where it starts, its lines, and by global the entries that inlined calls refer to. }
    UnitStart: Integer;
    Lines: TLineTable;
    Callees: TIntegerMap;
    { For the routine in hand: by scope its first variable, and by variable the next. }
    Routine: TGlobalEntry;
    FirstVariables, NextVariables: TIntegers;
    procedure AddRange(Global: TGlobal; Start, Stop: Integer);
    procedure EndRanges;
    procedure AddDeclaration(const Name: AnsiString; Position: TPosition; Typ: TDebugType);
    procedure WriteCallees;
    procedure ChainVariables;
    procedure AddExtent(Stretch: Integer);
    function HasContents(Scope: Integer): Boolean;
    procedure WriteContents(Scope: Integer);
    procedure WriteScope(Scope: Integer);
    procedure WriteRoutine(Global: TGlobalEntry);
    procedure WriteDatum(Global: TGlobalEntry);
    procedure WriteUnitHeading(const Members: array of Integer);
    procedure WriteUnit(const Members: array of Integer);
    procedure WriteUnits;
  end;

procedure TDescriber.AddRange(Global: TGlobal; Start, Stop: Integer);
begin
  Sections[dsRanges].Fragment.AddAddress(Global, Start, PointerSize);
  Sections[dsRanges].Fragment.AddAddress(Global, Stop, PointerSize);
end;

procedure TDescriber.EndRanges;
begin
  AddRange(NoGlobal, 0, 0);
end;

procedure TDescriber.AddDeclaration(const Name: AnsiString; Position: TPosition; Typ: TDebugType);
begin
  AddText(AtName, Name);
  if Position <> NoPosition then
  begin
    AddUnsigned(AtFile, Lines.FileOf(Position));
    AddUnsigned(AtLine, LineOf(Position));
  end;
  AddType(Typ);
end;

procedure TDescriber.WriteCallees;
const
  WasInlined = 1;
var
  Index: Integer;
  Callee: TGlobalEntry;
begin
  for Index := 0 to Tree.Scopes.Count - 1 do
  begin
    Callee := Module.Globals[Tree.Scopes[Index].Callee];
    if (Callee = nil) or Callees.Contains(Callee.Index) then
      Continue;
    Callees.Put(Callee.Index, Open(TagSubprogram) - UnitStart);
    AddDeclaration(Callee.Description.Name, Callee.Description.Position, Callee.Description.Typ);
    AddUnsigned(AtInline, WasInlined);
    Close;
  end;
end;

procedure TDescriber.ChainVariables;
var
  Index, Block: Integer;
begin
  FirstVariables.Reset(Tree.Scopes.Count, NoItem);
  NextVariables.Resize(Routine.Description.Variables.Count);
  for Index := NextVariables.Count - 1 downto 0 do
  begin
    Block := Routine.Description.Variables.Items[Index].Block;
    NextVariables[Index] := FirstVariables[Block];
    FirstVariables[Block] := Index;
  end;
end;

{ Says where a list of stretches lies. }
procedure TDescriber.AddExtent(Stretch: Integer);
begin
  if Tree.Stretches[Stretch].Next = NoItem then
  begin
    AddAddress(AtLowAddress, Routine.Index, Tree.Stretches[Stretch].Start);
    AddUnsigned(AtHighAddress, Tree.Stretches[Stretch].Stop - Tree.Stretches[Stretch].Start);
    Exit;
  end;
  AddSectionEnd(AtRanges, dsRanges);
  while Stretch <> NoItem do
  begin
    AddRange(Routine.Index, Tree.Stretches[Stretch].Start, Tree.Stretches[Stretch].Stop);
    Stretch := Tree.Stretches[Stretch].Next;
  end;
  EndRanges;
end;

function TDescriber.HasContents(Scope: Integer): Boolean;
begin
  Result := (FirstVariables[Scope] <> NoItem) or (Tree.Scopes[Scope].FirstChild <> NoItem) or
    ((Scope = 0) and (Length(Routine.Labels) > 0));
end;

procedure TDescriber.WriteContents(Scope: Integer);
const
  Tags: array[Boolean] of Byte = (TagVariable, TagParameter);
var
  Index: Integer;
  Variable: ^TDebugVariable;
begin
  Index := FirstVariables[Scope];
  while Index <> NoItem do
  begin
    Variable := @Routine.Description.Variables.Items[Index];
    Open(Tags[Variable^.IsParameter]);
    AddDeclaration(Variable^.Name, Variable^.Position, Variable^.Typ);
    AddPlace(AtLocation, Variable^.Place);
    Close;
    Index := NextVariables[Index];
  end;
  Index := Tree.Scopes[Scope].FirstChild;
  while Index <> NoItem do
  begin
    WriteScope(Index);
    Index := Tree.Scopes[Index].NextSibling;
  end;
  if HasContents(Scope) then
    EndChildren;
end;

procedure TDescriber.WriteScope(Scope: Integer);
var
  Item: TCodeScope;
begin
  Item := Tree.Scopes[Scope];
  if Item.Callee = NoGlobal then
    Open(TagBlock, HasContents(Scope))
  else
  begin
    Open(TagInlinedCall, HasContents(Scope));
    AddAttribute(AtOrigin, FormLocalReference);
    Output.Bytes.Add32(Callees.Get(Item.Callee, 0));
    AddUnsigned(AtCallFile, Lines.FileOf(Item.Site));
    AddUnsigned(AtCallLine, LineOf(Item.Site));
  end;
  AddExtent(Item.FirstStretch);
  Close;
  WriteContents(Scope);
end;

procedure TDescriber.WriteRoutine(Global: TGlobalEntry);
var
  Place: TNamedPlace;
begin
  Routine := Global;
  Tree.Read(Routine);
  Lines.AddRoutine(Routine, Tree);
  WriteCallees;
  ChainVariables;
  Open(TagSubprogram, HasContents(0));
  AddDeclaration(Routine.Description.Name, Routine.Description.Position, Routine.Description.Typ);
  AddFlag(AtExternal, Routine.Description.IsPublic);
  AddFlag(AtMain, Routine.Description.IsMain);
  AddFlag(AtPrototyped, True);
  AddAddress(AtLowAddress, Routine.Index, 0);
  AddUnsigned(AtHighAddress, Routine.Fragment.Size);
  AddExpression(AtFrameBase, [DoFrameAddress]);
  Close;
  for Place in Routine.Labels do
  begin
    Open(TagLabel);
    AddDeclaration(Place.Name, Place.Position, nil);
    AddAddress(AtLowAddress, Routine.Index, Layout.OffsetWithin(Routine, Place.Position));
    Close;
  end;
  WriteContents(0);
end;

procedure TDescriber.WriteDatum(Global: TGlobalEntry);
begin
  Open(TagVariable);
  AddDeclaration(Global.Description.Name, Global.Description.Position, Global.Description.Typ);
  AddFlag(AtExternal, Global.Description.IsPublic);
  if not Global.Description.IsElsewhere then
    AddPlace(AtLocation, PlaceOfDatum(Global.Index));
  Close;
end;

procedure TDescriber.WriteUnitHeading(const Members: array of Integer);
var
  Member: TGlobal;
begin
  Output.Bytes.Add16(DwarfVersion);
  Output.AddAddress(Sections[dsAbbreviations].Index, 0, 4);
  Output.Bytes.Add8(PointerSize);
  Open(TagCompileUnit, True);
  AddText(AtProducer, 'Lathe');
  AddUnsigned(AtLanguage, Languages[Module.Globals[Members[0]].Description.Language]);
  AddText(AtName, Module.Globals[Members[0]].Description.Home.Path);
  AddText(AtDirectory, Directory);
  AddSectionEnd(AtLineTable, dsLines);
  AddAddress(AtLowAddress, NoGlobal, 0);
  AddSectionEnd(AtRanges, dsRanges);
  Close;
  for Member in Members do
    if Module.Globals[Member].Kind = gkRoutine then
      AddRange(Member, 0, Module.Globals[Member].Fragment.Size);
  EndRanges;
end;

procedure TDescriber.WriteUnit(const Members: array of Integer);
var
  Member: TGlobal;
begin
  UnitStart := Output.Bytes.Count;
  Lines := TLineTable.Create(PointerSize);
  Callees.Clear;
  Output.Bytes.Add32(0);
  WriteUnitHeading(Members);
  for Member in Members do
    if Module.Globals[Member].Kind = gkRoutine then
      WriteRoutine(Module.Globals[Member])
    else
      WriteDatum(Module.Globals[Member]);
  WriteWaitingTypes;
  EndChildren;
  Output.Bytes.Patch32(UnitStart, Output.Bytes.Count - UnitStart - 4);
  Lines.AppendTo(Sections[dsLines].Fragment);
  Lines.Free;
end;

procedure TDescriber.WriteUnits;
var
  Members: TIntegers;
  Homes: TKeys; { by global }
  Kind: TSectionKind;
  Index, First: Integer;
  Global: TGlobalEntry;
begin
  Members.Clear;
  Homes.Reset(Module.Globals.Count, 0);
  for Kind := Low(TSectionKind) to High(TSectionKind) do
    for Index := 0 to Layout.Sections[Kind].Members.Count - 1 do
    begin
      Global := Layout.Member(Kind, Index);
      if DescriptionOfCode(Module, Global) = nil then
        Continue;
      Members.Add(Global.Index);
      Homes[Global.Index] := Global.Description.Home.Number;
    end;
  SortByKey(Members, Homes.Items);
  First := 0;
  for Index := 0 to Members.Count - 1 do
    if (Index = Members.Count - 1) or (Homes[Members[Index + 1]] <> Homes[Members[Index]]) then
    begin
      WriteUnit(Members.Items[First..Index]);
      First := Index + 1;
    end;
  ResolveReferences;
  Sections[dsAbbreviations].Fragment.Bytes.Add8(0);
end;

procedure DescribeProgram(Layout: TLayout; const Directory: AnsiString; out Sections: TDebugSections);
var
  Describer: TDescriber;
  Part: TDebugSection;
begin
  for Part := Low(TDebugSection) to High(TDebugSection) do
  begin
    Sections[Part] := Layout.Module.Declare(gkFact, '', SectionNames[Part], NoPosition);
    Sections[Part].Fragment := TElfSection.Create(SectionNames[Part], SectionBits, 0, 1);
  end;
  Describer := TDescriber.Create(Layout, Sections);
  Describer.Module := Layout.Module;
  Describer.Directory := Directory;
  Describer.Tree := TScopeTree.Create(Layout.Module);
  Describer.WriteUnits;
  Describer.Tree.Free;
  Describer.Free;
  if Layout.Module.Product = pdExecutable then
    DescribeFrames(Layout, Sections[dsFrames]);
end;

end.
