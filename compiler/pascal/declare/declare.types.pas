{ Turns the tree of a type into a type, and enters type declarations.

  In a type section, `^T` and `class of T` may name a T that comes later, even where an outer T is in scope. So their
  targets are resolved when the section ends. Records, classes and their kin are left to Declare.Structures. }
unit Declare.Types;

{$mode objfpc}{$H+}{$Q-}

interface

uses Syntax.Tree, Model.Symbols, Declare.Sites;

function TypeOfNode(Site: TSite; Node: PNode): TType;
{ For a variable, field or element, whose size must be known. }
function StoredTypeOfNode(Site: TSite; Node: PNode): TType;
{ Gives Symbol the type that an nkType declares. }
procedure DefineType(Site: TSite; Symbol: TSymbol; Node: PNode);
procedure DeclareType(Site: TSite; Node: PNode);
procedure EndTypeSection(Site: TSite);
{ Declares the enumerations within a generic, which all its specializations share. }
procedure ShareEnumerations(Site: TSite; List: PNode);

implementation

uses
  Base.BitSets, Base.Diagnostics, Base.Names, Syntax.Switches, Model.Checked, Model.Constants, Model.Context,
  Model.Types, Declare.Generics, Declare.Layouts, Declare.Names, Declare.Signatures, Declare.Structures;

function EnumerationSize(Low, High: Int64; Switches: PSwitches): Integer;
begin
  if (Low < -32768) or (High > 65535) then
    Result := 4
  else if (Low < -128) or (High > 255) then
    Result := 2
  else
    Result := 1;
  if Result < Switches^.PackEnum then
    Result := Switches^.PackEnum;
end;

procedure FitEnumeration(Typ: TType; Switches: PSwitches);
begin
  Typ.Size := EnumerationSize(Typ.Low, Typ.High, Switches);
  Typ.Alignment := Typ.Size;
  if Typ.Low < 0 then
    Include(Typ.Flags, tfSigned)
  else
    Exclude(Typ.Flags, tfSigned);
end;

function ExplicitOrdinal(Site: TSite; Node: PNode; Typ: TType; Implied: Int64): Int64;
var
  Value: PExpression;
begin
  Result := Implied;
  Value := Site.OrdinalOf(Node);
  if Value = nil then
    Exit;
  if not (Value^.Typ.Kind in [tyInteger, tyChar]) and (Value^.Typ <> Typ) then
    Error(Node^.Position, 'expected an integer, but found ' + QuotedType(Value^.Typ))
  else if (Value^.Value^.Ordinal < Low(LongInt)) or (Value^.Value^.Ordinal > High(LongWord)) then
    Error(Node^.Position, 'the value of an enumeration must fit in 32 bits')
  else
    Result := LongInt(Value^.Value^.Ordinal);
end;

{ The values belong to the block, even when the enumeration stands in a record or class. }
function EnumerationType(Site: TSite; Node: PNode): TType;
var
  Item: PNode;
  Value: TConstantSymbol;
  Index: Integer;
  Ordinal: Int64;
begin
  if Site.Context.SharedTypes.Find(Node^.Position, Result) then
    Exit;
  Result := Site.Context.NewType(tyEnum, 4, 4);
  Result.Flags := [tfSigned, tfIncomplete];
  Result.Members := TSymbolTable.Create;
  SetLength(Result.Values, CountOf(Node^.Items));
  Item := Node^.Items;
  Ordinal := 0;
  for Index := 0 to High(Result.Values) do
  begin
    if Item^.Initial <> nil then
      Ordinal := ExplicitOrdinal(Site, Item^.Initial, Result, Ordinal);
    if Ordinal > Result.High + Ord(Index > 0) then
      Include(Result.Flags, tfHasGaps);
    if (Index = 0) or (Ordinal < Result.Low) then
      Result.Low := Ordinal;
    if (Index = 0) or (Ordinal > Result.High) then
      Result.High := Ordinal;
    Value := TConstantSymbol.Create;
    Site.Block.Prepare(Value, syConstant, Item);
    Value.Typ := Result;
    Value.Value := OrdinalConstant(Ordinal);
    if not (swScopedEnums in Node^.Switches^.Enabled) then
      Site.Block.Enter(Value)
    else if Result.Members.Find(Value.Name) <> nil then
      ReportDuplicate(Item^.Position, Result.Members.Find(Value.Name));
    Result.Members.Add(Value);
    Result.Values[Index] := Value;
    Inc(Ordinal);
    Item := Item^.Next;
  end;
  Exclude(Result.Flags, tfIncomplete);
  FitEnumeration(Result, Node^.Switches);
end;

{ An assigned value might depend on the arguments. }
function IsShareable(Node: PNode): Boolean;
begin
  Node := Node^.Items;
  while (Node <> nil) and ((Node^.Initial = nil) or (Node^.Initial^.Kind = nkInteger)) do
    Node := Node^.Next;
  Result := Node = nil;
end;

procedure ShareEnumerations(Site: TSite; List: PNode);
begin
  while List <> nil do
  begin
    case List^.Kind of
      nkEnumType:
        if IsShareable(List) then
          Site.Context.SharedTypes.Put(List^.Position, EnumerationType(Site, List));
      nkArrayType, nkSetType: ShareEnumerations(Site, List^.Element);
      nkRecordType, nkObjectType, nkClassType, nkVariant: ShareEnumerations(Site, List^.Members);
      nkType, nkVariable, nkVariantPart: ShareEnumerations(Site, List^.Typ);
    end;
    if List^.Kind = nkVariantPart then
      ShareEnumerations(Site, List^.Variants);
    List := List^.Next;
  end;
end;

function IsAboveInt64(Value: PExpression): Boolean;
begin
  Result := IsUnsigned64(Value^.Typ) and (Value^.Value^.Ordinal < 0);
end;

function AreInOrder(Lower, Upper: PExpression): Boolean;
begin
  if IsAboveInt64(Lower) <> IsAboveInt64(Upper) then
    Result := IsAboveInt64(Upper)
  else
    Result := Lower^.Value^.Ordinal <= Upper^.Value^.Ordinal;
end;

function SubrangeType(Site: TSite; Node: PNode): TType;
var
  Lower, Upper: PExpression;
  Host: TType;
begin
  Result := Site.Context.ErrorType;
  Lower := Site.OrdinalOf(Node^.Lower);
  Upper := Site.OrdinalOf(Node^.Upper);
  if (Lower = nil) or (Upper = nil) then
    Exit;
  Host := Upper^.Typ;
  if (Lower^.Typ.Kind <> Host.Kind) or ((Host.Kind = tyEnum) and (Lower^.Typ.Host <> Host.Host)) then
    Error(Node^.Position, 'incompatible types: the bounds are ' + QuotedType(Lower^.Typ) + ' and ' + QuotedType(Host))
  else if not AreInOrder(Lower, Upper) then
    Error(Node^.Position, 'the upper bound is less than the lower bound')
  else if IsAboveInt64(Upper) and not IsAboveInt64(Lower) and (Lower^.Value^.Ordinal < 0) then
    Error(Node^.Position, 'no integer type holds this range')
  else
  begin
    Result := Site.Context.NewSubrange(Host, Lower^.Value^.Ordinal, Upper^.Value^.Ordinal);
    if Host.Kind = tyEnum then
      FitEnumeration(Result, Node^.Switches);
  end;
end;

function StringTypeOfNode(Site: TSite; Node: PNode): TType;
begin
  if Node^.Operand = nil then
    Result := Site.Context.StringType(Node^.Switches)
  else
    Result := Site.Context.NewShortString(Site.IntegerOf(Node^.Operand, 1, 255));
end;

function CodePageType(Site: TSite; Node: PNode): TType;
begin
  Result := TypeOfNode(Site, Node^.Operand);
  if Result.Kind = tyAnsiString then
  begin
    Result := Site.Context.CopyType(Result);
    Result.CodePage := Site.IntegerOf(Node^.Arguments, 0, 65535);
  end
  else if Result.Kind <> tyError then
    Error(Node^.Position, 'only an AnsiString can have a code page');
end;

{ The innermost site whose type section is open, or nil. }
function OpenSection(Site: TSite): TSite;
begin
  Result := Site;
  while (Result <> nil) and not Result.InTypes do
    Result := Result.Outer;
end;

procedure SetTarget(Context: TContext; Typ, Element: TType; Node: PNode);
begin
  if (Typ.Kind = tyClassReference) and not (Element.Kind in [tyClass, tyError]) then
  begin
    Error(Node^.Position, 'expected a class, but found ' + QuotedType(Element));
    Element := Context.ErrorType;
  end
  else if Element = Typ then
  begin
    Error(Node^.Position, 'a pointer cannot point to its own type');
    Element := Context.ErrorType;
  end
  else if Element.Kind = tyHelper then
    Error(Node^.Position, 'a helper cannot be used as a type');
  Typ.Element := Element;
  Exclude(Typ.Flags, tfIncomplete);
end;

procedure Postpone(Section: TSite; Typ, Source: TType; Target: PNode; Scope: TScope);
var
  Pending: TPendingTarget;
begin
  Pending.Typ := Typ;
  Pending.Source := Source;
  Pending.Target := Target;
  Pending.Scope := Scope;
  Section.Targets.Add(Pending);
  Include(Typ.Flags, tfIncomplete);
end;

function IsDefinedHere(Site: TSite; Node: PNode): Boolean;
var
  Symbol: TSymbol;
begin
  Symbol := Site.Table.Find(Node^.Name);
  if (Symbol = nil) and IsSpecialized(Site.Scope) then
    Symbol := Site.Block.Table.Find(Node^.Name);
  Result := (Symbol <> nil) and (Symbol.Kind = syType) and (Symbol.Typ <> nil);
end;

function ReferenceType(Site: TSite; Node: PNode; Kind: TTypeKind): TType;
var
  Section: TSite;
begin
  Result := Site.Context.NewType(Kind, Site.Context.Machine.PointerSize, Site.Context.Machine.PointerSize);
  if (Kind = tyPointer) and (swPointerMath in Node^.Switches^.Enabled) then
    Include(Result.Flags, tfPointerMath);
  Result.Element := Site.Context.ErrorType;
  Section := OpenSection(Site);
  if (Section <> nil) and (Node^.Element^.Kind = nkName) and not IsDefinedHere(Section, Node^.Element) then
    Postpone(Section, Result, nil, Node^.Element, Site.Scope)
  else
    SetTarget(Site.Context, Result, TypeOfNode(Site, Node^.Element), Node^.Element);
end;

function IndexType(Site: TSite; Node: PNode): TType;
begin
  Result := TypeOfNode(Site, Node);
  if Result.Kind = tyError then
    Exit;
  if not IsOrdinal(Result) then
    Error(Node^.Position, 'expected an ordinal type, but found ' + QuotedType(Result))
  else if (tfHasGaps in Result.Flags) and (Node^.Kind <> nkRange) and not IsDelphi(Node) then
    Error(Node^.Position, 'an enumeration with assigned values cannot index an array')
  else if IsUnsigned64(Result) and (Result.High < 0) then
    Error(Node^.Position, 'the array is too large')
  else
    Exit;
  Result := Site.Context.ErrorType;
end;

function StaticArrayType(Site: TSite; Node, Dimension: PNode): TType;
var
  Index, Element: TType;
begin
  Index := IndexType(Site, Dimension);
  if Dimension^.Next <> nil then
    Element := StaticArrayType(Site, Node, Dimension^.Next)
  else
    Element := StoredTypeOfNode(Site, Node^.Element);
  if Index.Kind = tyError then
    Exit(Index);
  Result := Site.Context.NewArray(Index, Element);
  if nfPacked in Node^.Flags then
    Include(Result.Flags, tfPacked);
  if (nfBitPacked in Node^.Flags) and IsManaged(Element) then
    Error(Node^.Position, 'a bitpacked array cannot hold a type that needs initialization');
  if not LayOutArray(Result, IsBitPacked(Node), Site.Context.SizeIntType.High) then
  begin
    Error(Node^.Position, 'the array is too large');
    Result := Site.Context.ErrorType;
  end;
end;

function ArrayType(Site: TSite; Node: PNode): TType;
begin
  if Node^.Indexes = nil then
    Exit(Site.Context.NewDynamicArray(TypeOfNode(Site, Node^.Element)));
  if CountOf(Node^.Indexes) > MaximumNesting then
    Fatal(Node^.Position, 'the array''s dimensions nest too deeply');
  Result := StaticArrayType(Site, Node, Node^.Indexes);
end;

function SetType(Site: TSite; Node: PNode): TType;
var
  Element: TType;
begin
  Result := Site.Context.ErrorType;
  Element := TypeOfNode(Site, Node^.Element);
  if IsOrdinal(Element) and (Element.Low >= 0) and (Element.High >= 0) and (Element.High <= 255) then
    Result := Site.Context.NewSet(Element, Node^.Switches)
  else if Element.Kind <> tyError then
    Error(Node^.Element^.Position, 'the elements of a set must be ordinals in 0..255, not ' + QuotedType(Element));
end;

function FileType(Site: TSite; Node: PNode): TType;
begin
  Result := Site.Context.FileType;
  if Node^.Element = nil then
    Exit;
  Result := Site.Context.CopyType(Result);
  Result.Element := StoredTypeOfNode(Site, Node^.Element);
  if msIsoIo in Node^.Switches^.Features then
  begin
    Include(Result.Flags, tfHasWindow);
    Result.Size := AlignUp(Result.Size + Result.Element.Size, Result.Alignment);
  end;
  if Result.Element.Flags * [tfManaged, tfHasFile] <> [] then
    Error(Node^.Element^.Position, 'a typed file cannot hold files or reference-counted values');
end;

function RoutineType(Site: TSite; Node: PNode): TType;
var
  Kind: TRoutineKind;
begin
  if nfOfObject in Node^.Flags then
    Kind := rtMethod
  else if nfIsNested in Node^.Flags then
    Kind := rtNested
  else
    Kind := rtPlain;
  Result := Site.Context.NewRoutineType(SignatureOf(Site, Node^.Signature), Kind);
end;

function IsStructureNode(Node: PNode): Boolean;
begin
  Result := (Node^.Kind in [nkRecordType, nkObjectType, nkClassType, nkInterfaceType, nkHelperType]) or
    ((Node^.Kind = nkRoutineType) and (nfReference in Node^.Flags));
end;

function TypeOrHelper(Site: TSite; Node: PNode): TType;
begin
  if IsStructureNode(Node) then
    Exit(StructureType(Site, Node, nil));
  case Node^.Kind of
    nkRange: Result := SubrangeType(Site, Node);
    nkStringType: Result := StringTypeOfNode(Site, Node);
    nkCodePageType: Result := CodePageType(Site, Node);
    nkPointerType: Result := ReferenceType(Site, Node, tyPointer);
    nkClassOf: Result := ReferenceType(Site, Node, tyClassReference);
    nkEnumType: Result := EnumerationType(Site, Node);
    nkArrayType: Result := ArrayType(Site, Node);
    nkSetType: Result := SetType(Site, Node);
    nkFileType: Result := FileType(Site, Node);
    nkRoutineType: Result := RoutineType(Site, Node);
  else
    Result := ResolveTypeName(Site.Context, Node, Site.Scope);
  end;
end;

function TypeOfNode(Site: TSite; Node: PNode): TType;
begin
  Result := TypeOrHelper(Site, Node);
  if Result.Kind = tyHelper then
  begin
    Error(Node^.Position, 'a helper cannot be used as a type');
    Result := Site.Context.ErrorType;
  end;
end;

function StoredTypeOfNode(Site: TSite; Node: PNode): TType;
begin
  Result := TypeOfNode(Site, Node);
  if (Result.Kind = tyRecord) and (tfForward in Result.Flags) then
    ResumeSpecializations(Result);
  if (Result.Kind in [tyRecord, tyObject]) and (tfIncomplete in Result.Flags) then
  begin
    Error(Node^.Position, 'the type ' + QuotedType(Result) + ' is not completely defined');
    Result := Site.Context.ErrorType;
  end
  else if tfOpenString in Result.Flags then
    Result := Site.Context.ShortStringType;
end;

function DistinctType(Site: TSite; Typ: TType): TType;
begin
  if Typ.Kind in [tyError, tyHelper] then
    Exit(Typ);
  Result := Site.Context.CopyType(Typ);
  Result.Original := Typ.Original;
  if (Typ.Kind in [tyPointer, tyClassReference]) and (tfIncomplete in Typ.Flags) and (OpenSection(Site) <> nil) then
    Postpone(OpenSection(Site), Result, Typ, nil, nil);
end;

{ The built-in file types take their size from the records that System describes them with. }
procedure SizeFiles(Context: TContext; Symbol: TSymbol);
begin
  if Symbol.Name = FoldedName('TextRec') then
    Context.TextType.Size := Symbol.Typ.Size
  else if Symbol.Name = FoldedName('FileRec') then
    Context.FileType.Size := Symbol.Typ.Size;
end;

{ `type T` of a class, object or interface declares a descendant that adds nothing. }
function DescendantType(Site: TSite; Symbol: TSymbol; Ancestor: PNode; Kind: TTypeKind): TType;
const
  Kinds: array[tyObject..tyInterface] of TNodeKind = (nkObjectType, nkClassType, nkInterfaceType);
var
  Node: PNode;
begin
  New(Node);
  Node^ := Default(TNode);
  Node^.Kind := Kinds[Kind];
  Node^.Position := Ancestor^.Position;
  Node^.Switches := Ancestor^.Switches;
  Node^.Ancestors := Ancestor;
  Result := StructureType(Site, Node, Symbol);
end;

procedure DefineType(Site: TSite; Symbol: TSymbol; Node: PNode);
var
  Typ: TType;
begin
  if IsStructureNode(Node^.Typ) then
    Typ := StructureType(Site, Node^.Typ, Symbol)
  else
  begin
    Typ := TypeOrHelper(Site, Node^.Typ);
    if (nfDistinct in Node^.Flags) and (Typ.Kind in [tyObject..tyInterface]) then
      Typ := DescendantType(Site, Symbol, Node^.Typ, Typ.Kind)
    else if (nfDistinct in Node^.Flags) and (Node^.Typ^.Kind <> nkCodePageType) then
      Typ := DistinctType(Site, Typ);
  end;
  Symbol.Typ := Typ;
  if (Typ.Symbol = nil) and (Typ.Kind <> tyError) and (Typ <> Site.Context.FileType) then
    Typ.Symbol := Symbol;
  if Site.Scope.IsTrial and (Typ.Symbol = Symbol) and (Typ.Kind <> tyEnum) then
    Include(Typ.Flags, tfUnknown);
  if (nfKeep in Node^.Flags) and not Site.Scope.IsTrial then
  begin
    Include(Typ.Flags, tfKeep);
    Site.Context.Kept.Add(Symbol);
  end;
  if (Typ.Kind = tyRecord) and Site.Scope.Module.IsSystem then
    SizeFiles(Site.Context, Symbol);
end;

function IsForwardOf(Symbol: TSymbol; Node: PNode): Boolean;
begin
  Result := (Symbol <> nil) and (Symbol.Kind = syType) and (Symbol.Typ <> nil) and (Symbol.Typ.Symbol = Symbol) and
    (tfForward in Symbol.Typ.Flags) and not (nfForward in Node^.Flags) and
    (((Symbol.Typ.Kind = tyClass) and (Node^.Kind = nkClassType)) or
    ((Symbol.Typ.Kind = tyInterface) and (Node^.Kind = nkInterfaceType)));
end;

function ForwardOf(Site: TSite; Node: PNode): TSymbol;
var
  Namesakes: TSymbolList;
  Index: Integer;
begin
  Namesakes.Clear;
  Site.ListNamesakes(Node^.Name, Namesakes);
  for Index := 0 to Namesakes.Count - 1 do
    if IsForwardOf(Namesakes[Index], Node^.Typ) then
      Exit(Namesakes[Index]);
  Result := nil;
end;

procedure DeclareType(Site: TSite; Node: PNode);
var
  Symbol: TSymbol;
begin
  Site.InTypes := True;
  if Node^.TypeParameters <> nil then
  begin
    DeclareGenericType(Site, Node);
    Exit;
  end;
  Symbol := ForwardOf(Site, Node);
  if Symbol = nil then
  begin
    Symbol := TSymbol.Create;
    Site.Prepare(Symbol, syType, Node);
    Site.Enter(Symbol);
  end;
  Symbol.Directives := Node^.Directives;
  DefineType(Site, Symbol, Node);
  if nfForward in Node^.Typ^.Flags then
    Site.Block.Promised.Add(Symbol);
end;

function IsDefined(Context: TContext; Node: PNode; Scope: TScope): Boolean;
var
  Symbol: TSymbol;
begin
  Symbol := ResolvePath(Context, Node, Scope, True);
  Result := (Symbol <> nil) and (Symbol.Typ <> nil);
end;

{ What a section within a type does not declare, the section around the type still may. }
procedure ResolveTarget(Site: TSite; const Pending: TPendingTarget);
var
  Outer: TSite;
begin
  Outer := OpenSection(Site);
  if Pending.Source <> nil then
  begin
    if (tfIncomplete in Pending.Source.Flags) and (Outer <> nil) then
      Outer.Targets.Add(Pending)
    else
      SetTarget(Site.Context, Pending.Typ, Pending.Source.Element, nil);
  end
  else if (Outer <> nil) and not IsDefined(Site.Context, Pending.Target, Pending.Scope) then
    Outer.Targets.Add(Pending)
  else
    SetTarget(Site.Context, Pending.Typ, ResolveTypeName(Site.Context, Pending.Target, Pending.Scope), Pending.Target);
end;

procedure EndTypeSection(Site: TSite);
var
  Index: Integer;
begin
  Site.InTypes := False;
  for Index := 0 to Site.Targets.Count - 1 do
    ResolveTarget(Site, Site.Targets[Index]);
  Site.Targets.Clear;
  for Index := 0 to Site.Generics.Count - 1 do
    TTemplate(Site.Generics[Index]).Horizon := Site.Context.Serial;
  Site.Generics.Clear;
end;

end.
