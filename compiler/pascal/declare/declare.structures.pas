{ Records, objects, classes, interfaces and helpers: their ancestry, their fields and the rest of their members.

  A structure exists, marked incomplete, before its members are read, since they may name it. Once they are, its methods
  get their slots, and then the hidden fields follow the declared ones: an object's table, and a class's interfaces. }
unit Declare.Structures;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Symbols, Declare.Sites;

{ Symbol is nil for a nameless type. If it has a type already, that is a forward declaration to complete. }
function StructureType(Site: TSite; Node: PNode; Symbol: TSymbol): TType;
{ The type as a forward declaration gives it. }
function StartStructure(Site: TSite; Node: PNode; Symbol: TSymbol): TType;

implementation

uses
  Base.Diagnostics, Base.Names, Base.Vectors, Syntax.Switches, Model.Context, Model.Types, Declare.Ancestry,
  Declare.Blocks, Declare.Generics, Declare.Interfaces, Declare.Layouts, Declare.Methods, Declare.Names,
  Declare.Routines, Declare.Signatures, Declare.Types;

type
  TTypeList = specialize TVector<TType>;
  TNodeList = specialize TVector<PNode>;

  TStructureSite = class(TSite)
  public
    Layout: TLayout;
    Fields: TVariableList;
    Methods: TRoutineList;
    VariantDepth: Integer;
    { The nested classes that descend from this one, and their trees. They wait until it is complete. }
    Heirs: TTypeList;
    HeirNodes: TNodeList;
    { So do its class variables that are arrays of itself. }
    Tables: TNodeList;
    procedure AddField(Name: PNode; Typ: TType; Directives: PNode);
    procedure DeclareFields(Node: PNode);
    procedure DeclareVariantPart(Node: PNode);
    procedure SetVisibility(Node: PNode);
    procedure DeclareMembers(List: PNode);
    procedure StartLayout(Node: PNode);
    procedure AddHiddenFields;
    procedure FinishLayout(Node: PNode);
  end;

procedure TStructureSite.AddField(Name: PNode; Typ: TType; Directives: PNode);
var
  Field: TVariableSymbol;
begin
  Field := TVariableSymbol.Create;
  Prepare(Field, syField, Name);
  Field.Storage := stField;
  Field.Typ := Typ;
  Field.Directives := Directives;
  if VariantDepth > 0 then
    Include(Field.Flags, vfInVariant);
  if (Visibility = viPublished) and not (Typ.Kind in [tyClass, tyInterface, tyError]) then
    Error(Name^.Position, 'only a field of a class type can be published')
  else if (Visibility = viPublished) and (Typ.Kind = tyClass) and not IsDelphi(Name) and
    (Typ.Flags * [tfPublishes, tfIncomplete, tfOpenEnded] = []) and not Typ.Symbol.Module.IsRuntime then
    Error(Name^.Position, 'the class of a published field must be declared under {$M+}');
  Enter(Field);
  Layout.Place(Field, Name^.Switches^.LeastAlignment[alFields]);
  Fields.Add(Field);
  if Structure.Kind <> tyClass then
    Structure.Flags := Structure.Flags + Typ.Flags * [tfManaged, tfHasFile];
end;

procedure TStructureSite.DeclareFields(Node: PNode);
var
  Typ: TType;
  Name: PNode;
begin
  if Structure.Kind in [tyInterface, tyHelper] then
  begin
    Error(Node^.Names^.Position, 'an interface or a helper cannot have fields');
    Exit;
  end;
  Typ := StoredTypeOfNode(Self, Node^.Typ);
  if (VariantDepth > 0) and IsManaged(Typ) then
    Error(Node^.Typ^.Position, 'a variant part cannot hold a type that needs initialization');
  if (Node^.Find(diInitial) <> nil) or (Node^.Find(diAbsolute) <> nil) then
    Error(Node^.Names^.Position, 'a field cannot have an initial value or be absolute');
  Name := Node^.Names;
  while Name <> nil do
  begin
    AddField(Name, Typ, Node^.Directives);
    Name := Name^.Next;
  end;
end;

procedure CheckLabels(Site: TSite; List: PNode);
begin
  while List <> nil do
  begin
    if List^.Kind = nkRange then
    begin
      Site.OrdinalOf(List^.Lower);
      Site.OrdinalOf(List^.Upper);
    end
    else
      Site.OrdinalOf(List);
    List := List^.Next;
  end;
end;

procedure TStructureSite.DeclareVariantPart(Node: PNode);
var
  Selector: TType;
  Before, Variants: TLayout;
  Variant: PNode;
  First: Integer;
begin
  Selector := TypeOfNode(Self, Node^.Typ);
  if not IsOrdinal(Selector) and (Selector.Kind <> tyError) then
    Error(Node^.Typ^.Position, 'expected an ordinal type, but found ' + QuotedType(Selector));
  if Node^.Name <> NoName then
    AddField(Node, Selector, nil);
  Before := Layout;
  Variants.Start(Before.Limit, Before.InBits);
  First := Fields.Count;
  Inc(VariantDepth);
  Variant := Node^.Variants;
  while Variant <> nil do
  begin
    CheckLabels(Self, Variant^.Labels);
    Layout.Start(Before.Limit, Before.InBits);
    DeclareMembers(Variant^.Members);
    Variants.Overlay(Layout);
    Variant := Variant^.Next;
  end;
  Dec(VariantDepth);
  Layout := Before;
  Layout.Append(Variants, Fields, First);
end;

procedure TStructureSite.SetVisibility(Node: PNode);
begin
  Visibility := Node^.Visibility;
  IsPublishing := Visibility = viPublished;
  if Structure.Kind = tyInterface then
    Error(Node^.Position, 'the members of an interface have no visibility')
  else if (Structure.Kind = tyRecord) and (Visibility in [viStrictProtected, viProtected, viPublished]) then
    Error(Node^.Position, 'the members of a record cannot be protected or published')
  else if (Visibility = viPublished) and (Structure.Kind = tyClass) then
    Include(Structure.Flags, tfPublishes);
end;

function IsField(Node: PNode): Boolean;
begin
  Result := (Node^.Kind = nkVariable) and not (nfClass in Node^.Flags) and (Node^.Find(diStatic) = nil);
end;

{ A type without a name, or within a routine, has no place where its methods could be defined. }
function MayHaveOnlyFields(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyRecord) and ((Typ.Symbol = nil) or (Typ.Scope.Routine <> nil));
end;

function IsTableOf(Typ: TType; Node: PNode): Boolean;
begin
  Result := (Node^.Kind = nkVariable) and (Node^.Typ^.Kind = nkArrayType) and (Node^.Typ^.Indexes <> nil) and
    (Typ.Kind in [tyRecord, tyObject]) and (Typ.Symbol <> nil) and (Node^.Typ^.Element^.Name = Typ.Symbol.Name);
end;

procedure TStructureSite.DeclareMembers(List: PNode);
var
  Method: TRoutineSymbol;
begin
  while List <> nil do
  begin
    if IsField(List) then
      DeclareFields(List)
    else if List^.Kind = nkVariantPart then
      DeclareVariantPart(List)
    else if List^.Kind = nkVisibility then
      SetVisibility(List)
    else if MayHaveOnlyFields(Structure) and (List^.Kind <> nkEndOfTypes) then
      Error(List^.Position, 'a local or nameless record can declare only fields')
    else if List^.Kind = nkRoutine then
    begin
      Method := DeclareMethod(Self, List);
      if Method <> nil then
        Methods.Add(Method);
    end
    else if IsTableOf(Structure, List) then
      Tables.Add(List)
    else if List^.Kind <> nkResolution then
      DeclareOne(Self, List);
    List := List^.Next;
  end;
end;

procedure TStructureSite.StartLayout(Node: PNode);
var
  Parent: TType;
begin
  Packing := Outer.Packing + Node^.Flags * [nfPacked, nfBitPacked];
  if IsBitPacked(Node) then
    Include(Packing, nfBitPacked);
  if Packing = [] then
    Layout.Start(AlignmentLimit(Node), False)
  else
  begin
    Layout.Start(1, (nfBitPacked in Packing) and (Structure.Kind = tyRecord));
    Include(Structure.Flags, tfPacked);
  end;
  if Layout.InBits then
    Include(Structure.Flags, tfBitPacked);
  Parent := Structure.Parent;
  if (Parent <> nil) and (Structure.Kind in [tyObject, tyClass]) then
  begin
    Layout.Reserve(Parent.InstanceBytes, Parent.InstanceAlignment);
    Structure.TableOffset := Parent.TableOffset;
  end
  else if Structure.Kind = tyClass then
    Layout.Reserve(Context.Machine.PointerSize, Context.Machine.PointerSize);
end;

function NeedsTable(const Methods: TRoutineList): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Methods.Count - 1 do
    if (rfVirtual in Methods[Index].Flags) or
      ((Methods[Index].Form in [rkConstructor, rkDestructor]) and Methods[Index].HasSelf) then
      Exit(True);
  Result := False;
end;

procedure TStructureSite.AddHiddenFields;
var
  Implemented: TImplementation;
  Size: Integer;
begin
  Size := Context.Machine.PointerSize;
  if (Structure.Kind = tyObject) and not (tfHasTable in Structure.Flags) and NeedsTable(Methods) then
  begin
    Include(Structure.Flags, tfHasTable);
    Structure.TableOffset := Layout.Reserve(Size, Size);
  end;
  for Implemented in Structure.Implemented do
    if Implemented.Delegate = nil then
      Implemented.Offset := Layout.Reserve(Size, Size);
end;

procedure TStructureSite.FinishLayout(Node: PNode);
begin
  Structure.Fields := Copy(Fields.Items, 0, Fields.Count);
  if (Layout.PaddedSize < 0) or (Layout.PaddedSize > Context.SizeIntType.High) then
  begin
    Error(Node^.Position, 'the type is too large');
    Exit;
  end;
  Structure.InstanceBytes := Layout.PaddedSize;
  Structure.InstanceAlignment := Layout.Alignment;
  if Layout.Demanded > Layout.Alignment then
    Structure.InstanceAlignment := Layout.Demanded;
  if Structure.Kind in [tyRecord, tyObject] then
  begin
    Structure.Size := Structure.InstanceBytes;
    Structure.Alignment := Structure.InstanceAlignment;
  end;
end;

function NewStructure(Context: TContext; Node: PNode): TType;
begin
  Result := Context.NewType(tyInterface, Context.Machine.PointerSize, Context.Machine.PointerSize);
  case Node^.Kind of
    nkRecordType: Result.Kind := tyRecord;
    nkObjectType: Result.Kind := tyObject;
    nkClassType: Result.Kind := tyClass;
    nkHelperType: Result.Kind := tyHelper;
  else
    if (swCorbaInterfaces in Node^.Switches^.Enabled) and (Node^.Kind = nkInterfaceType) then
      Include(Result.Flags, tfCorba)
    else
      Include(Result.Flags, tfManaged);
  end;
  Include(Result.Flags, tfIncomplete);
  Result.InstanceAlignment := 1;
  Result.Members := TSymbolTable.Create;
end;

{ `reference to` declares an interface with one method. }
procedure DeclareInvoke(Site: TStructureSite; Node: PNode);
var
  Invoke: TRoutineSymbol;
begin
  Include(Site.Structure.Flags, tfFunctionReference);
  Invoke := TRoutineSymbol.Create;
  Site.Context.Prepare(Invoke, syRoutine, Intern('Invoke'), Node^.Position, Site.Scope);
  Invoke.Form := Node^.Routine;
  Invoke.Declaration := Node;
  Invoke.Flags := [rfVirtual, rfAbstract];
  Invoke.Signature := SignatureOf(Site, Node^.Signature);
  Site.Structure.Signature := Invoke.Signature;
  Site.Enter(Invoke);
  Site.Methods.Add(Invoke);
end;

procedure DefineStructure(Outer: TSite; Typ: TType; Node: PNode);
var
  Site: TStructureSite;
  Index: Integer;
begin
  Site := TStructureSite.Create(Outer.Context, Typ.Scope, Outer);
  SetAncestry(Outer, Typ, Node);
  if (Typ.Kind = tyClass) and (tfPublishes in Typ.Flags) then
    Site.Visibility := viPublished;
  Site.StartLayout(Node);
  if Node^.Kind = nkRoutineType then
    DeclareInvoke(Site, Node)
  else if not (tfDispatch in Typ.Flags) then
    Site.DeclareMembers(Node^.Members);
  EndTypeSection(Site);
  AssignSlots(Typ, Site.Methods);
  if Typ.Kind = tyClass then
    ImplementInterfaces(Site, Node);
  Site.AddHiddenFields;
  Site.FinishLayout(Node);
  Exclude(Typ.Flags, tfIncomplete);
  for Index := 0 to Site.Heirs.Count - 1 do
    DefineStructure(Site, Site.Heirs[Index], Site.HeirNodes[Index]);
  for Index := 0 to Site.Tables.Count - 1 do
    DeclareOne(Site, Site.Tables[Index]);
  ResumeSpecializations(Typ);
  Site.Free;
end;

{ A class that descends from the one that it is nested in. }
function IsHeir(Site: TSite; Node: PNode): Boolean;
begin
  Result := (Site.Structure <> nil) and (Node^.Kind = nkClassType) and
    (Node^.Ancestors <> nil) and (ResolveTypeName(Site.Context, Node^.Ancestors, Site.Scope) = Site.Structure);
end;

function StructureType(Site: TSite; Node: PNode; Symbol: TSymbol): TType;
begin
  if not (Node^.Kind in [nkRecordType, nkRoutineType]) then
    if (Symbol = nil) and (Node^.Kind <> nkObjectType) then
    begin
      Error(Node^.Position, 'a class, interface or helper must be declared in a type section, with a name');
      Exit(Site.Context.ErrorType);
    end
    else if Site.Scope.Routine <> nil then
      Error(Node^.Position, 'a class, object, interface or helper cannot be local to a routine');
  Result := StartStructure(Site, Node, Symbol);
  if not (nfForward in Node^.Flags) then
    Exclude(Result.Flags, tfForward);
  if IsHeir(Site, Node) then
  begin
    Result.Parent := Site.Structure;
    TStructureSite(Site).Heirs.Add(Result);
    TStructureSite(Site).HeirNodes.Add(Node);
  end
  else if not (nfForward in Node^.Flags) then
    DefineStructure(Site, Result, Node);
end;

function StartStructure(Site: TSite; Node: PNode; Symbol: TSymbol): TType;
begin
  if (Symbol <> nil) and (Symbol.Typ <> nil) then
    Result := Symbol.Typ
  else
    Result := NewStructure(Site.Context, Node);
  if Symbol <> nil then
  begin
    Symbol.Typ := Result;
    Result.Symbol := Symbol;
  end;
  Result.Scope := TScope.Create(scMembers, Site.Scope);
  Result.Scope.Structure := Result;
  Result.Scope.Within := Result;
  if Site.Scope.IsTrial then
    Include(Result.Flags, tfUnknown);
  Include(Result.Flags, tfForward);
end;

end.
