{ The heading of a structure: its parent, the interfaces that it lists, its GUID, and what a helper extends. }
unit Declare.Ancestry;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Symbols, Declare.Sites;

{ Site is where the type stands. }
procedure SetAncestry(Site: TSite; Typ: TType; Node: PNode);

implementation

uses Base.Diagnostics, Syntax.Switches, Model.Constants, Model.Types, Declare.Generics, Declare.Names, Declare.Types;

function IsComplete(Ancestor: TType; Node: PNode): Boolean;
begin
  ResumeSpecializations(Ancestor);
  Result := not (tfIncomplete in Ancestor.Flags);
  if not Result then
    Error(Node^.Position, 'the type ' + QuotedType(Ancestor) + ' is not completely defined');
end;

procedure Inherit(Typ, Parent: TType);
begin
  Typ.Parent := Parent;
  Typ.AncestorCount := Parent.AncestorCount + 1;
  Typ.Flags := Typ.Flags + Parent.Flags * [tfManaged, tfHasFile, tfHasTable, tfPublishes, tfCorba, tfOpenEnded];
  if tfCorba in Parent.Flags then
    Exclude(Typ.Flags, tfManaged)
  else
    Exclude(Typ.Flags, tfCorba);
  if tfFunctionReference in Parent.Flags then
  begin
    Include(Typ.Flags, tfFunctionReference);
    Typ.Signature := Parent.Signature;
  end;
end;

procedure SetParent(Typ, Parent: TType; Node: PNode);
const
  { A search for a member visits them all. }
  MostAncestors = 10000;
begin
  if Parent.AncestorCount >= MostAncestors then
    Fatal(Node^.Position, QuotedType(Typ) + ' has more ancestors than the limit of 10,000');
  if Parent.Kind = tyError then
    Include(Typ.Flags, tfOpenEnded)
  else if Parent.Kind <> Typ.Kind then
    Error(Node^.Position, QuotedType(Parent) + ' is not the kind of type that ' + QuotedType(Typ) + ' can descend from')
  else if IsComplete(Parent, Node) then
  begin
    if tfSealed in Parent.Flags then
      Error(Node^.Position, 'nothing can descend from the sealed type ' + QuotedType(Parent));
    Inherit(Typ, Parent);
  end;
end;

procedure ListInterface(Typ, Intf: TType; Node: PNode);
var
  Listed: TImplementation;
begin
  if Intf.Kind = tyError then
    Exit;
  if (Intf.Kind <> tyInterface) or (Typ.Kind <> tyClass) then
  begin
    Error(Node^.Position, 'only a class can list more ancestors, and those must be interfaces');
    Exit;
  end;
  for Listed in Typ.Implemented do
    if Listed.Intf = Intf then
    begin
      Error(Node^.Position, 'the interface ' + QuotedType(Intf) + ' is listed twice');
      Exit;
    end;
  if not IsComplete(Intf, Node) then
    Exit;
  Listed := TImplementation.Create;
  Listed.Intf := Intf;
  SetLength(Typ.Implemented, Length(Typ.Implemented) + 1);
  Typ.Implemented[High(Typ.Implemented)] := Listed;
end;

{ The roots themselves find no root, or find that they are it. }
procedure InheritRoot(Site: TSite; Typ: TType; const Name: AnsiString);
var
  Root: TSymbol;
begin
  Root := Site.Context.FindRuntime(Name);
  if (Root <> nil) and (Root.Typ <> Typ) then
    Inherit(Typ, Root.Typ);
end;

function HexDigit(Character: Char): Integer;
begin
  case Character of
    '0'..'9': Result := Ord(Character) - Ord('0');
    'a'..'f': Result := Ord(Character) - Ord('a') + 10;
    'A'..'F': Result := Ord(Character) - Ord('A') + 10;
  else
    Result := -1;
  end;
end;

{ The bytes of a TGuid, or nothing if the text is not one. }
function GuidBytes(const Text: AnsiString): AnsiString;
const
  Places: array[1..16] of Byte = (8, 6, 4, 2, 13, 11, 18, 16, 21, 23, 26, 28, 30, 32, 34, 36);
var
  Place: Byte;
begin
  Result := '';
  if (Length(Text) <> 38) or (Text[1] + Text[10] + Text[15] + Text[20] + Text[25] + Text[38] <> '{----}') then
    Exit;
  for Place in Places do
  begin
    if (HexDigit(Text[Place]) < 0) or (HexDigit(Text[Place + 1]) < 0) then
      Exit('');
    Result := Result + Chr(16 * HexDigit(Text[Place]) + HexDigit(Text[Place + 1]));
  end;
end;

procedure SetGuid(Site: TSite; Typ: TType; Node: PNode);
begin
  Include(Typ.Flags, tfHasGuid);
  Typ.Guid := Site.TextOf(Node);
  if tfCorba in Typ.Flags then
    Exit;
  Typ.Guid := GuidBytes(Typ.Guid);
  if Typ.Guid = '' then
    Error(Node^.Position, 'this is not a valid GUID');
end;

function MayExtend(Node: PNode; Extended: TType): Boolean;
begin
  if nfTypeHelper in Node^.Flags then
    Result := not (Extended.Kind in [tyRoutine, tyFile, tyText, tyUntyped])
  else if not (nfRecordHelper in Node^.Flags) then
    Result := Extended.Kind = tyClass
  else if IsDelphi(Node) then
    Result := not (Extended.Kind in [tyRoutine, tyFile, tyText, tyClass, tyObject, tyInterface])
  else
    Result := Extended.Kind = tyRecord;
end;

procedure SetExtended(Site: TSite; Typ: TType; Node: PNode);
var
  Extended: TType;
begin
  Extended := TypeOfNode(Site, Node^.Extended);
  Typ.Extended := Extended;
  if Extended.Kind = tyError then
    Exit;
  if not MayExtend(Node, Extended) then
    Error(Node^.Extended^.Position, 'this kind of helper cannot extend ' + QuotedType(Extended))
  else if (Typ.Parent <> nil) and not DescendsFrom(Extended, Typ.Parent.Extended) then
    Error(Node^.Extended^.Position, 'a derived helper must extend ' + QuotedType(Typ.Parent.Extended) +
      ' or a descendant')
  else if (Typ.Parent <> nil) and (nfRecordHelper in Node^.Flags) and IsDelphi(Node) then
    Error(Node^.Ancestors^.Position, 'a record helper cannot have an ancestor in Delphi''s mode')
  else if tfForward in Extended.Flags then
    IsComplete(Extended, Node^.Extended);
  Include(Extended.Flags, tfHelped);
  Site.Block.Table.AddHelper(Typ);
end;

procedure ReadAncestors(Site: TSite; Typ: TType; List: PNode);
var
  Node: PNode;
  Ancestor: TType;
begin
  Node := List;
  while Node <> nil do
  begin
    Ancestor := ResolveTypeName(Site.Context, Node, Site.Scope);
    if (Node = List) and not ((Typ.Kind = tyClass) and (Ancestor.Kind = tyInterface)) then
      SetParent(Typ, Ancestor, Node)
    else
      ListInterface(Typ, Ancestor, Node);
    Node := Node^.Next;
  end;
end;

procedure SetAncestry(Site: TSite; Typ: TType; Node: PNode);
begin
  if not (Node^.Kind in [nkRecordType, nkRoutineType]) then
    ReadAncestors(Site, Typ, Node^.Ancestors);
  if (Typ.Parent = nil) and (Typ.Kind = tyClass) then
    InheritRoot(Site, Typ, 'TObject')
  else if (Typ.Parent = nil) and (nfDispatch in Node^.Flags) then
    InheritRoot(Site, Typ, 'IDispatch')
  else if (Typ.Parent = nil) and (Typ.Kind = tyInterface) and not (tfCorba in Typ.Flags) then
    InheritRoot(Site, Typ, 'IUnknown');
  if nfAbstract in Node^.Flags then
    Include(Typ.Flags, tfAbstract);
  if nfSealed in Node^.Flags then
    Include(Typ.Flags, tfSealed);
  if Node^.Flags * [nfAbstract, nfSealed] = [nfAbstract, nfSealed] then
    Error(Node^.Position, 'a type cannot be both abstract and sealed');
  if swTypeInfo in Node^.Switches^.Enabled then
    Include(Typ.Flags, tfPublishes);
  if nfDispatch in Node^.Flags then
    Include(Typ.Flags, tfDispatch);
  if (Node^.Kind = nkInterfaceType) and (Node^.Guid <> nil) then
    SetGuid(Site, Typ, Node^.Guid);
  if Typ.Kind = tyHelper then
    SetExtended(Site, Typ, Node);
end;

end.
