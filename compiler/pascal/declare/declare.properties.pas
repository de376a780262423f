{ Properties: their indices, and the field or method behind each way of reaching them. }
unit Declare.Properties;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Declare.Sites;

procedure DeclareProperty(Site: TSite; Node: PNode);

implementation

uses
  Base.Diagnostics, Base.Text, Model.Checked, Model.Constants, Model.Lookup, Model.Symbols, Model.Types, Check.Ranking,
  Declare.Names, Declare.Signatures, Declare.Types;

type
  TAccess = (acRead, acWrite, acStored);

  TPropertyReader = class
  public
    Site: TSite;
    Item: TPropertySymbol;
    function ValueType(Access: TAccess): TType;
    function Fits(Method: TRoutineSymbol; Access: TAccess; Node: PNode): Boolean;
    function FindMethod(var Search: TSearch; Access: TAccess; Node: PNode): TRoutineSymbol;
    function FollowPath(Node: PNode; var Accessor: TAccessor): TType;
    procedure CheckField(const Accessor: TAccessor; Typ: TType; Access: TAccess; Node: PNode);
    function AccessorOf(Node: PNode; Access: TAccess): TAccessor;
    procedure ReadStored(Node: PNode);
    procedure ReadDefault(Node: PNode);
    procedure ReadImplements(List: PNode);
    procedure MakeDefaultProperty(Node: PNode);
    procedure ReadDirective(Node: PNode);
    procedure Redeclare(Node: PNode);
  end;

function TPropertyReader.ValueType(Access: TAccess): TType;
begin
  if Access = acStored then
    Result := Site.Context.BooleanType
  else
    Result := Item.Typ;
end;

function TPropertyReader.Fits(Method: TRoutineSymbol; Access: TAccess; Node: PNode): Boolean;
var
  Parameters: TVariables;
  Count, Index: Integer;
begin
  Parameters := Method.Signature.Parameters;
  Count := Length(Item.Parameters) + Ord(pfIndexed in Item.Flags) + Ord(Access = acWrite);
  if (Length(Parameters) < Count) or (Method.Signature.Required > Count) then
    Exit(False);
  for Index := 0 to High(Item.Parameters) do
    if not AreAlike(Parameters[Index].Typ, Item.Parameters[Index].Typ) then
      Exit(False);
  if (pfIndexed in Item.Flags) and (Item.IndexValue <> nil) and
    not Site.Context.Checker.Converts(Item.IndexValue, Parameters[Length(Item.Parameters)].Typ, Node, Site.Scope) then
    Exit(False);
  if Access = acWrite then
    Result := AreAlike(Parameters[Count - 1].Typ, Item.Typ) and (Method.Signature.ResultType = nil)
  else
    Result := AreAlike(Method.Signature.ResultType, ValueType(Access));
end;

function TPropertyReader.FindMethod(var Search: TSearch; Access: TAccess; Node: PNode): TRoutineSymbol;
begin
  repeat
    if (Search.Symbol.Kind = syRoutine) and Fits(TRoutineSymbol(Search.Symbol), Access, Node) then
    begin
      Result := TRoutineSymbol(Search.Symbol);
      if (pfClass in Item.Flags) and Result.HasSelf then
        Error(Node^.Position, 'the accessor of a class property must be a static class method');
      Exit;
    end;
  until not Search.Next;
  Error(Node^.Position, 'the heading of ' + Quoted(Node^.Spelling) + ' does not fit the property');
  Result := nil;
end;

{ Gives the type at the end of a path of fields and constant indices, or nil after an error. }
function TPropertyReader.FollowPath(Node: PNode; var Accessor: TAccessor): TType;
var
  Symbol: TSymbol;
  Argument: PNode;
  Index: PExpression;
begin
  Result := nil;
  if Node^.Kind in [nkMember, nkIndex] then
  begin
    Result := FollowPath(Node^.Operand, Accessor);
    if Result = nil then
      Exit;
  end;
  if Node^.Kind = nkIndex then
  begin
    Argument := Node^.Arguments;
    while (Argument <> nil) and (Result.Kind = tyArray) and not (tfBitPacked in Result.Flags) do
    begin
      Index := Site.Context.Checker.Constant(Argument, Site.Scope, Result.Index);
      if Index^.Kind = ekConstant then
        Inc(Accessor.Offset, (Index^.Value^.Ordinal - Result.Low) * Result.Element.Size);
      Result := Result.Element;
      Argument := Argument^.Next;
    end;
    if Argument = nil then
      Exit;
  end;
  Symbol := nil;
  if Node^.Kind = nkName then
    Symbol := Lookup(Site.Scope, Node^.Name)
  else if (Node^.Kind = nkMember) and (Result.Kind in [tyRecord, tyObject]) then
    Symbol := FindMember(Result, Node^.Name, Site.Scope);
  if (Symbol = nil) or not (Symbol.Kind in [syField, syVariable]) or
    ((Symbol.Structure = nil) and (Site.Structure <> nil)) then
  begin
    Error(Node^.Position, 'expected a field or a method to reach the property through');
    Exit(nil);
  end;
  SetLength(Accessor.Path, Length(Accessor.Path) + 1);
  Accessor.Path[High(Accessor.Path)] := TVariableSymbol(Symbol);
  Result := Symbol.Typ;
end;

procedure TPropertyReader.CheckField(const Accessor: TAccessor; Typ: TType; Access: TAccess; Node: PNode);
begin
  if Item.Parameters <> nil then
    Error(Node^.Position, 'a property with indices must be reached through methods')
  else if (Site.Structure <> nil) and (Site.Structure.Kind = tyHelper) and (Accessor.Path[0].Kind = syField) and
    (Site.Structure.Extended.Kind = tyRecord) then
    Error(Node^.Position, 'the property of a helper cannot use a field of the record')
  else if (pfClass in Item.Flags) and (Accessor.Path[0].Kind = syField) then
    Error(Node^.Position, 'a class property cannot use the field of an instance')
  else if not AreAlike(Typ, ValueType(Access)) and
    not ((Access = acRead) and (Typ.Kind in [tyClass, tyInterface]) and DescendsFrom(Typ, Item.Typ)) then
    Error(Node^.Position, 'incompatible types: the field is ' + QuotedType(Typ) + ', but the property needs ' +
      QuotedType(ValueType(Access)));
end;

function TPropertyReader.AccessorOf(Node: PNode; Access: TAccess): TAccessor;
var
  Search: TSearch;
  Typ: TType;
begin
  Result.Method := nil;
  Result.Path := nil;
  Result.Offset := 0;
  if Node^.Kind = nkName then
  begin
    if Site.Structure <> nil then
      Search.StartMembers(Site.Structure, Node^.Name, Site.Scope, False)
    else
      Search.Start(Site.Scope, Node^.Name);
    if Search.Next and (Search.Symbol.Kind = syRoutine) then
    begin
      Result.Method := FindMethod(Search, Access, Node);
      Exit;
    end;
    if (Search.Symbol = nil) and (Site.Structure <> nil) and (tfOpenEnded in Site.Structure.Flags) then
      Exit;
  end;
  Typ := FollowPath(Node, Result);
  if Typ <> nil then
    CheckField(Result, Typ, Access, Node);
end;

procedure TPropertyReader.ReadStored(Node: PNode);
var
  Symbol: TSymbol;
begin
  Exclude(Item.Flags, pfNotStored);
  Item.Stored.Method := nil;
  Item.Stored.Path := nil;
  if Node = nil then
    Exit;
  Symbol := nil;
  if Node^.Kind = nkName then
    Symbol := Lookup(Site.Scope, Node^.Name);
  if (Symbol = nil) or (Symbol.Kind <> syConstant) then
    Item.Stored := AccessorOf(Node, acStored)
  else if Symbol.Typ.Kind <> tyBoolean then
    Error(Node^.Position, 'expected a Boolean, but found ' + QuotedType(Symbol.Typ))
  else if TConstantSymbol(Symbol).Value.Ordinal = 0 then
    Include(Item.Flags, pfNotStored);
end;

procedure TPropertyReader.ReadDefault(Node: PNode);
var
  Value: PExpression;
begin
  if not (Item.Typ.Kind in OrdinalKinds + [tySet, tyFloat, tyPointer, tyClass, tyError]) or (Item.Parameters <> nil) or
    ((Item.Typ.Kind in [tySet, tyFloat]) and (Item.Typ.Size > 4)) then
  begin
    Error(Node^.Position, 'a property of this type cannot have a default value');
    Exit;
  end;
  Value := Site.Context.Checker.Constant(Node, Site.Scope, Item.Typ);
  Include(Item.Flags, pfHasDefault);
  if Value^.Kind = ekConstant then
    Item.DefaultValue := Value^.Value^;
end;

function ListedInterface(Typ, Intf: TType): TImplementation;
var
  Listed: TImplementation;
begin
  for Listed in Typ.Implemented do
    if Listed.Intf = Intf then
      Exit(Listed);
  Result := nil;
end;

procedure TPropertyReader.ReadImplements(List: PNode);
var
  Intf: TType;
  Listed: TImplementation;
begin
  while List <> nil do
  begin
    Intf := ResolveTypeName(Site.Context, List, Site.Scope);
    Listed := ListedInterface(Site.Structure, Intf);
    if Listed = nil then
      Error(List^.Position, 'the class does not list the interface ' + QuotedType(Intf))
    else if Listed.Delegate <> nil then
      Error(List^.Position, 'another property implements ' + QuotedType(Intf) + ' already')
    else if not DescendsFrom(Item.Typ, Intf) and (FindImplementation(Item.Typ, Intf) = nil) then
      Error(List^.Position, 'a property of type ' + QuotedType(Item.Typ) + ' cannot implement ' + QuotedType(Intf))
    else if ((Item.Reader.Method = nil) and (Item.Reader.Path = nil)) or (Item.Parameters <> nil) then
      Error(List^.Position, 'a property that implements an interface must be readable, and have no indices')
    else
      Listed.Delegate := Item;
    List := List^.Next;
  end;
end;

procedure TPropertyReader.MakeDefaultProperty(Node: PNode);
begin
  if (Site.Structure = nil) or (Item.Parameters = nil) then
    Error(Node^.Position, 'only a member with indices can be the default property')
  else if Site.Structure.DefaultProperty <> nil then
    Error(Node^.Position, 'a type can have only one default property')
  else
    Site.Structure.DefaultProperty := Item;
end;

procedure CheckIndex(Index: PExpression);
begin
  if (Index <> nil) and ((Index^.Value^.Ordinal < Low(LongInt)) or (Index^.Value^.Ordinal > High(LongWord))) then
    Error(Index^.Position, 'the index of a property must fit in 32 bits');
end;

procedure TPropertyReader.ReadDirective(Node: PNode);
begin
  if (Node^.Directive in [diStored, diDefault, diNoDefault, diImplements]) and
    ((Site.Structure = nil) or (Site.Structure.Kind = tyRecord) or (pfClass in Item.Flags)) then
  begin
    Error(Node^.Position, 'this directive is only for the properties of an instance');
    Exit;
  end;
  case Node^.Directive of
    diIndex:
      begin
        Item.IndexValue := Site.OrdinalOf(Node^.Arguments);
        Include(Item.Flags, pfIndexed);
        CheckIndex(Item.IndexValue);
      end;
    diRead: Item.Reader := AccessorOf(Node^.Arguments, acRead);
    diWrite: Item.Writer := AccessorOf(Node^.Arguments, acWrite);
    diStored: ReadStored(Node^.Arguments);
    diDefault: ReadDefault(Node^.Arguments);
    diNoDefault: Item.Flags := Item.Flags - [pfHasDefault] + [pfNoDefault];
    diImplements: ReadImplements(Node^.Arguments);
    diDefaultProperty: MakeDefaultProperty(Node);
  end;
end;

procedure TPropertyReader.Redeclare(Node: PNode);
var
  Search: TSearch;
  Earlier: TPropertySymbol;
begin
  Item.Typ := Site.Context.ErrorType;
  Search.StartTable(nil, Node^.Name);
  if Site.Structure <> nil then
    Search.StartMembers(Site.Structure, Node^.Name, nil);
  while Search.Next do
    if Search.Symbol.Kind = syProperty then
    begin
      Earlier := TPropertySymbol(Search.Symbol);
      Item.Typ := Earlier.Typ;
      Item.Flags := Earlier.Flags;
      Item.Parameters := Earlier.Parameters;
      Item.Reader := Earlier.Reader;
      Item.Writer := Earlier.Writer;
      Item.Stored := Earlier.Stored;
      Item.IndexValue := Earlier.IndexValue;
      Item.DefaultValue := Earlier.DefaultValue;
      Exit;
    end;
  if (Site.Structure = nil) or not (tfOpenEnded in Site.Structure.Flags) then
    Error(Node^.Position, 'no ancestor has a property ' + Quoted(Node^.Spelling) + ' to redeclare');
end;

function MayBePublished(Item: TPropertySymbol): Boolean;
begin
  Result := not (pfClass in Item.Flags) and not (Item.Typ.Kind in [tyArray, tyRecord, tyObject, tyFile, tyText]);
end;

procedure DeclareProperty(Site: TSite; Node: PNode);
var
  Reader: TPropertyReader;
  Item: TPropertySymbol;
  Directive: PNode;
begin
  Item := TPropertySymbol.Create;
  Site.Prepare(Item, syProperty, Node);
  Item.Directives := Node^.Directives;
  Reader := TPropertyReader.Create;
  Reader.Site := Site;
  Reader.Item := Item;
  if Node^.Typ = nil then
    Reader.Redeclare(Node)
  else
  begin
    Item.Parameters := ParametersOf(Site, Node^.Parameters);
    Item.Typ := TypeOfNode(Site, Node^.Typ);
    if (Node^.Find(diRead) = nil) and (Node^.Find(diWrite) = nil) and (Site.Structure <> nil) and
      (Site.Structure.Kind <> tyInterface) then
      Error(Node^.Position, 'the property needs `read` or `write`');
  end;
  if nfClass in Node^.Flags then
    Include(Item.Flags, pfClass);
  if (Item.Visibility = viPublished) and not MayBePublished(Item) then
  begin
    if Site.IsPublishing then
      Error(Node^.Position, 'this kind of property cannot be published');
    Item.Visibility := viPublic;
  end;
  Directive := Node^.Directives;
  while Directive <> nil do
  begin
    Reader.ReadDirective(Directive);
    Directive := Directive^.Next;
  end;
  Site.Enter(Item);
  Reader.Free;
end;

end.
