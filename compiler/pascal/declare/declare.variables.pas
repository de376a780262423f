{ Constants, variables and labels. A typed constant or a resource string is a global variable with an initial value. }
unit Declare.Variables;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Declare.Sites;

procedure DeclareConstant(Site: TSite; Node: PNode);
procedure DeclareVariables(Site: TSite; Node: PNode);
procedure DeclareLabels(Site: TSite; Node: PNode);

implementation

uses
  Base.Diagnostics, Base.Names, Base.Text, Syntax.Switches, Model.Checked, Model.Constants, Model.Symbols, Model.Types,
  Declare.Signatures, Declare.Types;

function NewVariable(Site: TSite; Name: PNode; Typ: TType; Storage: TStorage): TVariableSymbol;
begin
  Result := TVariableSymbol.Create;
  Site.Prepare(Result, syVariable, Name);
  Result.Typ := Typ;
  Result.Storage := Storage;
  if Name^.Kind = nkConstant then
    Result.LeastAlignment := Name^.Switches^.LeastAlignment[alConstants]
  else if Storage = stLocal then
    Result.LeastAlignment := Name^.Switches^.LeastAlignment[alLocals]
  else
    Result.LeastAlignment := Name^.Switches^.LeastAlignment[alGlobals];
  if Storage = stLocal then
    Site.Variables.Add(Result)
  else if (Storage = stGlobal) and not Site.Scope.IsTrial then
    Site.Scope.Module.Globals.Add(Result);
end;

procedure DeclareTypedConstant(Site: TSite; Node: PNode; Typ: TType);
var
  Variable: TVariableSymbol;
begin
  Variable := NewVariable(Site, Node, Typ, stGlobal);
  Variable.Directives := Node^.Directives;
  if nfResource in Node^.Flags then
    Variable.Flags := [vfResource, vfReadOnly]
  else if swWritableConstants in Node^.Switches^.Enabled then
    Variable.Flags := [vfTypedConstant]
  else
    Variable.Flags := [vfTypedConstant, vfReadOnly];
  Site.Enter(Variable);
  if Typ.Kind <> tyError then
    Variable.Initial := Site.Context.Checker.Initial(Node^.Initial, Site.Scope, Typ);
end;

procedure DeclareTrueConstant(Site: TSite; Node: PNode);
var
  Value: PExpression;
  Constant: TConstantSymbol;
begin
  Value := Site.Context.Checker.Constant(Node^.Initial, Site.Scope, nil);
  Constant := TConstantSymbol.Create;
  Site.Prepare(Constant, syConstant, Node);
  Constant.Directives := Node^.Directives;
  Constant.Typ := Site.Context.ErrorType;
  if Value^.Kind = ekConstant then
  begin
    Constant.Typ := Value^.Typ;
    Constant.Value := Value^.Value^;
  end;
  Site.Enter(Constant);
end;

procedure DeclareConstant(Site: TSite; Node: PNode);
begin
  if nfResource in Node^.Flags then
    DeclareTypedConstant(Site, Node, Site.Context.AnsiStringType)
  else if Node^.Typ <> nil then
    DeclareTypedConstant(Site, Node, StoredTypeOfNode(Site, Node^.Typ))
  else
    DeclareTrueConstant(Site, Node);
end;

{ The variable that a place lies in at a fixed offset, or nil. }
function RootOf(Place: PExpression): TVariableSymbol;
begin
  while ((Place^.Kind = ekField) and (Place^.Left^.Typ.Kind <> tyClass) and
    (TVariableSymbol(Place^.Symbol).BitSize = 0)) or
    ((Place^.Kind = ekConvert) and (Place^.Conversion = cvReinterpret)) or
    ((Place^.Kind = ekIndex) and (Place^.Left^.Typ.Kind in [tyArray, tyShortString]) and
    (Place^.Right^.Kind = ekConstant)) or
    ((Place^.Kind = ekDereference) and (Place^.Left^.Kind = ekAddress)) do
    if Place^.Kind = ekDereference then
      Place := Place^.Left^.Left
    else
      Place := Place^.Left;
  if Place^.Kind = ekVariable then
    Result := TVariableSymbol(Place^.Symbol)
  else
    Result := nil;
end;

function NewPlace(Kind: TExpressionKind; Typ: TType; Like: PExpression): PExpression;
begin
  New(Result);
  Result^ := Like^;
  Result^.Kind := Kind;
  Result^.Typ := Typ;
end;

function IsFieldOfSelf(Place: PExpression): Boolean;
begin
  Result := (Place^.Kind = ekField) and (RootOf(Place^.Left) <> nil) and (RootOf(Place^.Left).Storage = stSelf);
end;

procedure MakeAbsolute(Site: TSite; Variable: TVariableSymbol; Node: PNode);
var
  Place, Address: PExpression;
begin
  Place := Site.Context.Checker.Expression(Node, Site.Scope);
  if (Place^.Kind = ekConstant) and (Place^.Typ.Kind = tyInteger) then
  begin
    Address := NewPlace(ekConstant, Site.Context.PointerTo(Variable.Typ), Place);
    Place := NewPlace(ekDereference, Variable.Typ, Place);
    Place^.Left := Address;
  end
  else if RootOf(Place) <> nil then
    RootOf(Place).Flags := RootOf(Place).Flags + [vfAddressTaken, vfAliased]
  else if (Place^.Kind <> ekError) and not IsFieldOfSelf(Place) then
    Error(Node^.Position, 'a variable can be absolute only to a fixed part of another, or to an address');
  Variable.Initial := Place;
end;

procedure ReadDirectives(Site: TSite; Variable: TVariableSymbol; Directive: PNode);
begin
  while Directive <> nil do
  begin
    case Directive^.Directive of
      diExternal, diWeakExternal:
        begin
          Include(Variable.Flags, vfExternal);
          if Directive^.Directive = diWeakExternal then
            Include(Variable.Flags, vfWeak);
          if Directive^.Arguments <> nil then
            Variable.LibraryName := Intern(Site.TextOf(Directive^.Arguments));
        end;
      diPublic, diExport: Include(Variable.Flags, vfPublic);
      diName: Variable.LinkName := Intern(Site.TextOf(Directive^.Arguments));
      diInitial:
        if Variable.Flags * [vfThread, vfExternal] <> [] then
          Error(Directive^.Position, 'a thread variable or an external one cannot have an initial value')
        else if Variable.Typ.Kind <> tyError then
          Variable.Initial := Site.Context.Checker.Initial(Directive^.Arguments, Site.Scope, Variable.Typ);
    end;
    Directive := Directive^.Next;
  end;
  if (Variable.Flags * [vfExternal, vfPublic] <> []) and (Variable.LinkName = NoName) then
    Variable.LinkName := Variable.Written;
  if (vfPublic in Variable.Flags) and not Site.Scope.IsTrial then
    Site.Context.Kept.Add(Variable);
end;

function StorageOf(Site: TSite; Node: PNode): TStorage;
begin
  if Node^.Find(diAbsolute) <> nil then
    Result := stAbsolute
  else if Site.Scope.Kind = scRoutine then
    Result := stLocal
  else
    Result := stGlobal;
end;

{ A variable's name is in scope before its type is read, so `var Point: Point` names no type. }
procedure RefuseSelfReference(Site: TSite; Node: PNode);
var
  Element, Name: PNode;
begin
  Element := Node^.Typ;
  while Element^.Kind in [nkArrayType, nkSetType] do
    Element := Element^.Element;
  if (Element^.Kind <> nkName) or (Site.Structure <> nil) then
    Exit;
  Name := Node^.Names;
  while Name <> nil do
  begin
    if Name^.Name = Element^.Name then
      Error(Element^.Position, 'expected a type, but found the variable ' + Quoted(Name^.Spelling));
    Name := Name^.Next;
  end;
end;

procedure DeclareVariables(Site: TSite; Node: PNode);
var
  Typ: TType;
  Name: PNode;
  Variable: TVariableSymbol;
begin
  RefuseSelfReference(Site, Node);
  if (Node^.Typ^.Kind = nkClassOf) and (Site.Structure = nil) and IsDelphi(Node) then
    Error(Node^.Typ^.Position, 'in this mode, `class of` stands only in a type section');
  { A record may have a class variable of its own type, since that takes no room in it. }
  if Site.Structure <> nil then
    Typ := TypeOfNode(Site, Node^.Typ)
  else
    Typ := StoredTypeOfNode(Site, Node^.Typ);
  Name := Node^.Names;
  if (Name^.Next <> nil) and ((Node^.Find(diInitial) <> nil) or (Node^.Find(diAbsolute) <> nil) or
    (Node^.Find(diExternal) <> nil) or (Node^.Find(diCVar) <> nil)) then
    Error(Name^.Next^.Position, 'only one variable at a time can be initialized, absolute or external');
  while Name <> nil do
  begin
    Variable := NewVariable(Site, Name, Typ, StorageOf(Site, Node));
    Variable.Directives := Node^.Directives;
    if nfThread in Node^.Flags then
      Include(Variable.Flags, vfThread);
    if Variable.Storage = stAbsolute then
      MakeAbsolute(Site, Variable, Node^.Find(diAbsolute)^.Arguments);
    if Variable.Owner <> nil then
      RefuseHiding(Variable, Variable.Owner.Structure, Node);
    Site.Enter(Variable);
    ReadDirectives(Site, Variable, Node^.Directives);
    Name := Name^.Next;
  end;
end;

procedure DeclareLabels(Site: TSite; Node: PNode);
var
  Name: PNode;
  Symbol: TLabelSymbol;
begin
  Name := Node^.Names;
  while Name <> nil do
  begin
    Symbol := TLabelSymbol.Create;
    Site.Prepare(Symbol, syLabel, Name);
    Site.Enter(Symbol);
    Name := Name^.Next;
  end;
end;

end.
