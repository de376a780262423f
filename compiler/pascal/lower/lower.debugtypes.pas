{ Describes Pascal's types to debuggers, in the shapes that gdb prints well.

  A counted string is a pointer to its characters, and a short one a record with the field names that gdb takes for a
  string. A class is a pointer to the record of its instances.

  gdb gives all the elements of an array one size. So only a variable is a dynamic array outright: a field or an element
  is a reference to one. }
unit Lower.DebugTypes;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Descriptions, Lower.Catalog;

{ Nil for nil, and for what is untyped. }
function DebugTypeOf(Catalog: TCatalog; Typ: TType): TDebugType;
function DebugTypeOfVariable(Catalog: TCatalog; Typ: TType): TDebugType;
{ The fields of a record, object or class. }
function DebugTypeOfInstance(Catalog: TCatalog; Typ: TType): TDebugType;
{ For a dynamic or an open array. }
function VaryingArray(Catalog: TCatalog; Typ: TType; Extent: TExtent): TDebugType;

implementation

uses Base.Maps, Model.Types;

type
  TView = (
    vwNamed,     { as declarations name it }
    vwValue,     { what that name stands for }
    vwInstance); { the fields of a class }

  TPascalType = class(TDebugType)
    Catalog: TCatalog;
    Typ: TType;
    View: TView;
    function PartOf(Part: TType): TDebugType;
    function ArrayOf(Element: TType; First, Last: Int64): TDebugType;
    procedure DescribeNumber;
    procedure DescribeEnumeration;
    procedure DescribeSet;
    procedure DescribeArray;
    procedure DescribeShortString;
    procedure DescribeRoutine;
    procedure DescribeFields;
    procedure DescribeValue;
    procedure Complete; override;
  end;

const
  NumberKinds = [tyInteger, tyBoolean, tyChar] + RealKinds;

function ViewOf(Catalog: TCatalog; Typ: TType; View: TView): TDebugType;
var
  Made: TPascalType;
begin
  if (Typ = nil) or (Typ.Kind = tyUntyped) then
    Exit(nil);
  if Catalog.DebugTypes.Find(PairKey(Typ.Number, Ord(View)), Result) then
    Exit;
  Made := TPascalType.Create(dkAlias, nil, Typ.Size);
  Made.Catalog := Catalog;
  Made.Typ := Typ;
  Made.View := View;
  Catalog.DebugTypes.Put(PairKey(Typ.Number, Ord(View)), Made);
  Result := Made;
end;

function DebugTypeOf(Catalog: TCatalog; Typ: TType): TDebugType;
begin
  if (Typ <> nil) and (Typ.Symbol <> nil) and not (Typ.Kind in NumberKinds) then
    Result := ViewOf(Catalog, Typ, vwNamed)
  else
    Result := ViewOf(Catalog, Typ, vwValue);
end;

function DebugTypeOfInstance(Catalog: TCatalog; Typ: TType): TDebugType;
const
  Views: array[Boolean] of TView = (vwValue, vwInstance);
begin
  Result := ViewOf(Catalog, Typ, Views[Typ.Kind = tyClass]);
end;

{ It needs a name, since gdb cannot spell out a type whose bounds are computed. }
function VaryingArray(Catalog: TCatalog; Typ: TType; Extent: TExtent): TDebugType;
begin
  Result := TDebugType.Create(dkArray, DebugTypeOf(Catalog, Typ.Element));
  Result.Name := 'array of ' + TypeName(Typ.Element);
  Result.Extent := Extent;
end;

function DebugTypeOfVariable(Catalog: TCatalog; Typ: TType): TDebugType;
begin
  if Typ.Kind = tyDynamicArray then
    Result := VaryingArray(Catalog, Typ, exIndirect)
  else
    Result := DebugTypeOf(Catalog, Typ);
end;

function TPascalType.PartOf(Part: TType): TDebugType;
begin
  Result := DebugTypeOf(Catalog, Part);
end;

function TPascalType.ArrayOf(Element: TType; First, Last: Int64): TDebugType;
begin
  Result := TDebugType.Create(dkArray, PartOf(Element));
  Result.Low := First;
  Result.High := Last;
end;

procedure TPascalType.DescribeNumber;
const
  Integers: array[Boolean] of TDebugKind = (dkUnsigned, dkSigned);
  Characters: array[1..2] of TDebugKind = (dkCharacter, dkWideCharacter);
begin
  Name := TypeName(Typ);
  case Typ.Kind of
    tyInteger: Kind := Integers[IsSigned(Typ)];
    tyBoolean: Kind := dkBoolean;
    tyChar: Kind := Characters[Typ.Size];
    tyFloat: Kind := dkFloat;
  else
    Kind := dkSigned;
  end;
end;

procedure TPascalType.DescribeEnumeration;
var
  Value: TSymbol;
begin
  Kind := dkEnumeration;
  for Value in Typ.Host.Values do
    AddMember(Value.Spelling, nil, TConstantSymbol(Value).Value.Ordinal);
end;

procedure TPascalType.DescribeSet;
begin
  Kind := dkSet;
  Target := TDebugType.Create(dkRange, PartOf(Typ.Element));
  Target.Low := Typ.SetBase;
  Target.High := Typ.Element.High;
end;

procedure TPascalType.DescribeArray;
begin
  Kind := dkArray;
  Target := PartOf(Typ.Element);
  Index := PartOf(Typ.Index);
  Low := Typ.Low;
  High := Typ.High;
  if tfBitPacked in Typ.Flags then
    ElementBits := PackedBits(Typ.Element);
end;

procedure TPascalType.DescribeShortString;
begin
  Kind := dkRecord;
  AddMember('length', PartOf(Catalog.Context.ByteType), 0);
  AddMember('st', ArrayOf(Catalog.Context.CharType, 1, Typ.High), 1);
end;

procedure TPascalType.DescribeRoutine;
var
  Code: TDebugType;
  Parameter: TVariableSymbol;
begin
  Code := TDebugType.Create(dkRoutine, PartOf(Typ.Signature.ResultType));
  for Parameter in Typ.Signature.Parameters do
    if PartOf(Parameter.Typ) <> nil then
      Code.AddMember('', PartOf(Parameter.Typ), 0);
  if Typ.RoutineKind = rtPlain then
  begin
    Kind := dkPointer;
    Target := Code;
    Exit;
  end;
  Kind := dkRecord;
  AddMember('Code', TDebugType.Create(dkPointer, Code), 0);
  AddMember('Data', PartOf(Catalog.Context.PointerType), Catalog.PointerSize);
end;

procedure TPascalType.DescribeFields;
var
  Field: TVariableSymbol;
begin
  Kind := dkRecord;
  Companion := PartOf(Typ);
  if Typ.Symbol <> nil then
    Name := TypeName(Typ);
  if Typ.Kind = tyClass then
    Size := Typ.InstanceBytes;
  if (Typ.Parent <> nil) and ((Typ.Parent.Parent <> nil) or (Length(Typ.Parent.Fields) > 0)) then
    Target := DebugTypeOfInstance(Catalog, Typ.Parent);
  for Field in Typ.Fields do
    if Field.BitSize > 0 then
      AddMember(Field.Spelling, PartOf(Field.Typ), Field.BitOffset, Field.BitSize)
    else
      AddMember(Field.Spelling, PartOf(Field.Typ), Field.Offset);
end;

procedure TPascalType.DescribeValue;
begin
  Kind := dkPointer;
  case Typ.Kind of
    tyInteger, tyBoolean, tyChar, tyFloat, tyCurrency, tyComp: DescribeNumber;
    tyEnum: DescribeEnumeration;
    tySet: DescribeSet;
    tyArray: DescribeArray;
    tyShortString: DescribeShortString;
    tyRoutine: DescribeRoutine;
    tyRecord, tyObject: DescribeFields;
    tyPointer, tyAnsiString, tyUnicodeString, tyOpenArray: Target := PartOf(Typ.Element);
    tyClass: Target := ViewOf(Catalog, Typ, vwInstance);
    tyDynamicArray:
      begin
        Kind := dkReference;
        Target := VaryingArray(Catalog, Typ, exHeader);
      end;
    tyFile, tyText, tyVariant:
      begin
        Kind := dkAlias;
        Target := ArrayOf(Catalog.Context.ByteType, 0, Typ.Size - 1);
      end;
  end;
end;

procedure TPascalType.Complete;
begin
  case View of
    vwNamed:
      begin
        Name := TypeName(Typ);
        Target := ViewOf(Catalog, Typ, vwValue);
      end;
    vwValue: DescribeValue;
    vwInstance: DescribeFields;
  end;
end;

end.
