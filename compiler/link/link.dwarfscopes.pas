{ Reads a routine's line marks as a debugger wants them: a source position for each stretch of code, and a tree of the
  blocks and inlined calls that the stretches lie in.

  The runtime and the routines that the compiler makes are hidden, so that stepping stays in the user's source. Where
  one was inlined, its code counts as the line that called it. }
unit Link.DwarfScopes;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Positions, Base.Vectors, IR.Descriptions, IR.Fragments, IR.Modules;

const
  { Ends a list of scopes or stretches. }
  NoItem = -1;

type
  TStretch = record
    Start, Stop, Next: Integer;
  end;

  TCodeScope = record
    Parent, FirstChild, NextSibling, FirstStretch, LastStretch: Integer;
    { NoGlobal, unless it is an inlined call. }
    Callee: TGlobal;
    Site: TPosition;
  end;

  TScopeTree = class
  private
    Module: TModule;
    Routine: TGlobalEntry;
    { By a site and its callee: the scope. }
    Calls: TIntegerMap;
    function AddScope(Parent: Integer; Callee: TGlobal; Site: TPosition): Integer;
    function BlockAt(Position: TPosition): Integer;
    function Locate(var Position: TPosition): Integer;
    procedure Cover(Scope, Start, Stop: Integer);
  public
    { The routine itself, then its description's blocks, then the calls. Only one that has code is anybody's child. }
    Scopes: specialize TVector<TCodeScope>;
    Stretches: specialize TVector<TStretch>;
    Lines: specialize TVector<TLineMark>;
    constructor Create(AModule: TModule);
    { The routine must have a description. }
    procedure Read(ARoutine: TGlobalEntry);
  end;

{ Nil for what is hidden. A routine that no front end has described gets a plain description. }
function DescriptionOf(Global: TGlobalEntry): TDescription;
{ The same, but a hidden routine is described after all if the user's code was inlined into it. }
function DescriptionOfCode(Module: TModule; Routine: TGlobalEntry): TDescription;

implementation

uses IR.Origins;

function IsHidden(Global: TGlobalEntry): Boolean;
begin
  Result := (Global.Flags * [gfRuntime, gfGenerated] <> []) or (Global.Position = NoPosition);
end;

function DescriptionOf(Global: TGlobalEntry): TDescription;
begin
  if IsHidden(Global) then
    Exit(nil);
  if (Global.Description = nil) and (Global.Kind = gkRoutine) then
    Global.Description := TDescription.Create(slC, SourceOf(Global.Position), Global.Name, Global.Position, nil);
  Result := Global.Description;
end;

function DescriptionOfCode(Module: TModule; Routine: TGlobalEntry): TDescription;
var
  Index: Integer;
  Position: TPosition;
  Guest: TDescription;
begin
  Result := DescriptionOf(Routine);
  if Result <> nil then
    Exit;
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
  begin
    Position := Routine.Fragment.Lines[Index].Position;
    if not IsInlined(Position) then
      Continue;
    Guest := DescriptionOf(Module.Globals[Routine.Routine.Origins.At(Position).Callee]);
    if Guest = nil then
      Continue;
    Routine.Description := TDescription.Create(Guest.Language, Guest.Home, Routine.Name, Guest.Position, nil);
    Exit(Routine.Description);
  end;
end;

constructor TScopeTree.Create(AModule: TModule);
begin
  inherited Create;
  Module := AModule;
end;

function TScopeTree.AddScope(Parent: Integer; Callee: TGlobal; Site: TPosition): Integer;
var
  Scope: TCodeScope;
begin
  Scope.Parent := Parent;
  Scope.FirstChild := NoItem;
  Scope.NextSibling := NoItem;
  Scope.FirstStretch := NoItem;
  Scope.LastStretch := NoItem;
  Scope.Callee := Callee;
  Scope.Site := Site;
  Result := Scopes.Add(Scope);
end;

{ The innermost block around a position is the last that opens before it, or an ancestor of that one. }
function TScopeTree.BlockAt(Position: TPosition): Integer;
var
  Description: TDescription;
  Limit, Middle: Integer;
begin
  Description := Routine.Description;
  Result := 0;
  Limit := Description.Blocks.Count + 1;
  while Limit - Result > 1 do
  begin
    Middle := (Result + Limit) div 2;
    if Description.Blocks[Middle - 1].Start <= Position then
      Result := Middle
    else
      Limit := Middle;
  end;
  while (Result > 0) and (Position >= Description.Blocks[Result - 1].Stop) do
    Result := Description.Blocks[Result - 1].Parent;
end;

{ Gives the scope of a mark's position, and turns that into the source position to show. }
function TScopeTree.Locate(var Position: TPosition): Integer;
var
  Origin: TOrigin;
  Outer: Integer;
begin
  if not IsInlined(Position) then
  begin
    if (Position = NoPosition) or (Position = Routine.Position) or IsHidden(Routine) then
      Position := Routine.Description.Position;
    Exit(BlockAt(Position));
  end;
  Origin := Routine.Routine.Origins.At(Position);
  Position := Origin.Site;
  Outer := Locate(Position);
  if DescriptionOf(Module.Globals[Origin.Callee]) = nil then
    Exit(Outer);
  if not Calls.Find(PairKey(Origin.Site, Origin.Callee), Result) then
  begin
    Result := AddScope(Outer, Origin.Callee, Position);
    Calls.Put(PairKey(Origin.Site, Origin.Callee), Result);
  end;
  Position := Origin.Source;
  if Position = Module.Globals[Origin.Callee].Position then
    Position := Module.Globals[Origin.Callee].Description.Position;
end;

{ Adds a stretch to a scope and to those around it. }
procedure TScopeTree.Cover(Scope, Start, Stop: Integer);
var
  Item: ^TCodeScope;
  Stretch: TStretch;
begin
  Stretch.Start := Start;
  Stretch.Stop := Stop;
  Stretch.Next := NoItem;
  while Scope > 0 do
  begin
    Item := @Scopes.Items[Scope];
    if Item^.FirstStretch = NoItem then
    begin
      Item^.NextSibling := Scopes[Item^.Parent].FirstChild;
      Scopes.Items[Item^.Parent].FirstChild := Scope;
      Item^.FirstStretch := Stretches.Count;
      Item^.LastStretch := Stretches.Add(Stretch);
    end
    else if Stretches[Item^.LastStretch].Stop = Start then
      Stretches.Items[Item^.LastStretch].Stop := Stop
    else
    begin
      Stretches.Items[Item^.LastStretch].Next := Stretches.Count;
      Item^.LastStretch := Stretches.Add(Stretch);
    end;
    Scope := Item^.Parent;
  end;
end;

procedure TScopeTree.Read(ARoutine: TGlobalEntry);
var
  Index, Stop: Integer;
  Mark: TLineMark;
begin
  Routine := ARoutine;
  Scopes.Clear;
  Stretches.Clear;
  Lines.Clear;
  Calls.Clear;
  AddScope(NoItem, NoGlobal, NoPosition);
  for Index := 0 to Routine.Description.Blocks.Count - 1 do
    AddScope(Routine.Description.Blocks[Index].Parent, NoGlobal, NoPosition);
  for Index := 0 to Routine.Fragment.Lines.Count - 1 do
  begin
    Mark := Routine.Fragment.Lines[Index];
    Stop := Routine.Fragment.Size;
    if Index + 1 < Routine.Fragment.Lines.Count then
      Stop := Routine.Fragment.Lines[Index + 1].Offset;
    if Stop = Mark.Offset then
      Continue;
    Cover(Locate(Mark.Position), Mark.Offset, Stop);
    Lines.Add(Mark);
  end;
end;

end.
