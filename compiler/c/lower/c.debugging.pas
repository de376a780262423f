{ Describes C's functions, objects and types to debuggers.

  Only at -O0 does each local have a place. The checked tree does not keep the typedefs through which a type was named,
  but a structure or enumeration is described along with the first that it got. }
unit C.Debugging;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Names, IR.Descriptions, IR.Modules, IR.Routines, C.Catalog, C.Tree, C.Types;

type
  TDescriber = class
  private
    Catalog: TCatalog;
    { By the address of a plain type. }
    Known: specialize TMap<TDebugType>;
    Typedefs: specialize TMap<TName>;
    { For the function in hand. }
    Routine: TRoutine;
    Description: TDescription;
    function DebugTypeOf(Typ: TType): TDebugType;
    function SlotOf(Symbol: TSymbol): TDebugPlace;
    function TypeOfLocal(Typ: TType): TDebugType;
    procedure AddLocal(Symbol: TSymbol; IsParameter: Boolean);
    procedure AddLocals(Body: TBody);
  public
    constructor Create(ACatalog: TCatalog);
    procedure NoteTypedefs(Translated: TUnit);
    { Right after the global is defined. }
    procedure Describe(Global: TGlobalEntry);
  end;

implementation

uses IR.Fragments, IR.Instructions;

type
  TCType = class(TDebugType)
    Describer: TDescriber;
    Typ: TType;
    procedure DescribeNumber;
    procedure DescribeEnumeration;
    procedure DescribeRecord;
    procedure Complete; override;
  end;

function KeyOf(Typ: TType): Int64;
begin
  Result := Int64(PtrUInt(Typ.Plain));
end;

procedure TCType.DescribeNumber;
const
  Integers: array[Boolean] of TDebugKind = (dkUnsigned, dkSigned);
  Characters: array[Boolean] of TDebugKind = (dkCharacter, dkSignedCharacter);
begin
  Name := TypeText(Typ);
  Name := Copy(Name, 2, Length(Name) - 2); { without its quotes }
  case Typ.Kind of
    tyBool: Kind := dkBoolean;
    tyChar..tyUnsignedChar: Kind := Characters[Typ.IsSigned];
    tyFloat..tyLongDouble: Kind := dkFloat;
  else
    Kind := Integers[Typ.IsSigned];
  end;
end;

procedure TCType.DescribeEnumeration;
var
  Place: Integer;
begin
  Kind := dkEnumeration;
  for Place := 0 to Typ.Enumerators.Count - 1 do
    AddMember(Spelling(TSymbol(Typ.Enumerators[Place]).Name), nil, TSymbol(Typ.Enumerators[Place]).Value);
end;

procedure TCType.DescribeRecord;
const
  Kinds: array[Boolean] of TDebugKind = (dkRecord, dkUnion);
var
  Place: Integer;
  Member: TMember;
begin
  Kind := Kinds[Typ.Kind = tyUnion];
  for Place := 0 to Typ.Members.Count - 1 do
  begin
    Member := Typ.Members[Place];
    if Member.Width = NoWidth then
      AddMember(Spelling(Member.Name), Describer.DebugTypeOf(Member.Typ), Member.Offset)
    else if Member.Name <> NoName then
      AddMember(Spelling(Member.Name), Describer.DebugTypeOf(Member.Typ), 8 * Member.Offset + Member.Bit, Member.Width);
  end;
end;

procedure TCType.Complete;
var
  Parameter: TType;
begin
  Name := Spelling(Typ.Tag);
  Size := Typ.Size;
  if Typ.Kind in [tyPointer, tyArray, tyFunction, tyVector] then
  begin
    Size := 0;
    Target := Describer.DebugTypeOf(Typ.Base);
  end;
  case Typ.Kind of
    tyPointer: Kind := dkPointer;
    tyArray, tyVector:
      begin
        Kind := dkArray;
        High := Typ.Count - 1;
        if Typ.Count = Unknown then
          Extent := exUnknown;
      end;
    tyFunction:
      begin
        Kind := dkRoutine;
        for Parameter in Typ.Parameters do
          AddMember('', Describer.DebugTypeOf(Parameter), 0);
      end;
    tyStruct, tyUnion, tyComplex: DescribeRecord;
    tyOpaque: Kind := dkRecord;
  else
    if Typ.IsEnumeration then
      DescribeEnumeration
    else
      DescribeNumber;
  end;
end;

constructor TDescriber.Create(ACatalog: TCatalog);
begin
  inherited Create;
  Catalog := ACatalog;
end;

procedure TDescriber.NoteTypedefs(Translated: TUnit);
var
  Index: Integer;
  Typ: TType;
begin
  for Index := 0 to Translated.Typedefs.Count - 1 do
  begin
    Typ := Translated.Typedefs[Index].Typ;
    if ((Typ.Kind in RecordKinds) or Typ.Plain.IsEnumeration) and not Typedefs.Contains(KeyOf(Typ)) then
      Typedefs.Put(KeyOf(Typ), Translated.Typedefs[Index].Name);
  end;
end;

{ A type with no tag goes by its typedef. }
function TDescriber.DebugTypeOf(Typ: TType): TDebugType;
var
  Made: TCType;
begin
  if Typ.Kind = tyVoid then
    Result := nil
  else if not Known.Find(KeyOf(Typ), Result) then
  begin
    Made := TCType.Create(dkRecord);
    Made.Describer := Self;
    Made.Typ := Typ.Plain;
    Result := Made;
    if Typedefs.Contains(KeyOf(Typ)) then
    begin
      Made.Companion := TDebugType.Create(dkAlias, Made);
      Made.Companion.Name := Spelling(Typedefs.Get(KeyOf(Typ), NoName));
      if Typ.Plain.Tag = NoName then
        Result := Made.Companion;
    end;
    Known.Put(KeyOf(Typ), Result);
  end;
  if Typ.Qualifiers and quConst <> 0 then
    Result := TDebugType.Create(dkConstant, Result);
  if Typ.Qualifiers and quVolatile <> 0 then
    Result := TDebugType.Create(dkVolatile, Result);
end;

function TDescriber.SlotOf(Symbol: TSymbol): TDebugPlace;
begin
  Result := Nowhere;
  if not Catalog.KeepsVariablesInMemory or (Symbol.Stamp <> Routine.Global) then
    Exit;
  if Symbol.AddressCell <> NoValue then
    Exit(Followed(PlaceAt(Routine, Symbol.AddressCell)));
  Result.Global := Routine.Global;
  Result.Slot := Symbol.Home;
end;

{ The length of a variable-length array is in the frame of the function in hand. }
function TDescriber.TypeOfLocal(Typ: TType): TDebugType;
begin
  if not Typ.IsVariable then
    Exit(DebugTypeOf(Typ));
  Result := TDebugType.Create(dkArray, TypeOfLocal(Typ.Base));
  Result.High := Typ.Count - 1;
  if Typ.Counter = nil then
    Exit;
  Result.Extent := exCounted;
  Result.Bound := SlotOf(TSymbol(Typ.Counter));
end;

procedure TDescriber.AddLocal(Symbol: TSymbol; IsParameter: Boolean);
var
  Place: TDebugPlace;
begin
  if Symbol.Name = NoName then
    Exit;
  if not (sfStatic in Symbol.Flags) then
    Place := SlotOf(Symbol)
  else if Catalog.IsThreadLocal(Symbol) then
    Place := Nowhere
  else
    Place := PlaceOfDatum(Symbol.Global);
  Description.AddVariable(Spelling(Symbol.Name), TypeOfLocal(Symbol.Typ), Symbol.Position, Place, IsParameter,
    Symbol.Block);
end;

procedure TDescriber.AddLocals(Body: TBody);
var
  Index: Integer;
begin
  Description.Blocks := Body.Blocks;
  for Index := 0 to Body.Parameters.Count - 1 do
    AddLocal(Body.Parameters[Index], True);
  for Index := 0 to Body.Locals.Count - 1 do
    AddLocal(Body.Locals[Index], False);
end;

{ A static local is described with its function. }
procedure TDescriber.Describe(Global: TGlobalEntry);
var
  Symbol: TSymbol;
begin
  Symbol := TSymbol(Global.Origin);
  if (gfRuntime in Global.Flags) or (Symbol.Owner.Linked.Get(Symbol.Name, nil) <> Symbol) then
    Exit;
  Description := TDescription.Create(slC, Symbol.Owner.Source, Global.Name, Symbol.Position, nil);
  Description.IsPublic := sfExternal in Symbol.Flags;
  Description.IsElsewhere := Catalog.IsThreadLocal(Symbol);
  Global.Description := Description;
  Routine := Global.Routine;
  if Routine = nil then
    Description.Typ := DebugTypeOf(Symbol.Typ)
  else
  begin
    Description.Typ := DebugTypeOf(Symbol.Typ.Base);
    AddLocals(Symbol.Body);
  end;
end;

end.
