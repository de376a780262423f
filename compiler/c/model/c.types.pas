{ C's types.

  A qualified or realigned type is a variant of a plain one, which alone holds what can change: the size and the
  members. An enumeration has the kind of the integer that holds it. Types that Lathe can lay out and copy but not
  compute with, such as complex integers, are opaque, so that a header may mention them. A complex type has its two
  parts as members. }
unit C.Types;

{$mode objfpc}{$H+}{$packenum 1}{$Q-}{$R-}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Machines, IR.Opcodes;

type
  { From tySignedChar on, each integer is followed by its unsigned twin. }
  TTypeKind = (tyError, tyVoid, tyBool, tyChar, tySignedChar, tyUnsignedChar, tyShort, tyUnsignedShort, tyInt,
    tyUnsignedInt, tyLong, tyUnsignedLong, tyLongLong, tyUnsignedLongLong, tyInt128, tyUnsignedInt128, tyFloat,
    tyDouble, tyLongDouble, tyComplex, tyPointer, tyArray, tyFunction, tyStruct, tyUnion, tyVector, tyOpaque);

const
  IntegerKinds = [tyBool..tyUnsignedInt128];
  WideKinds = [tyInt128, tyUnsignedInt128];
  FloatKinds = [tyFloat..tyLongDouble];
  RealKinds = [tyBool..tyLongDouble];
  ArithmeticKinds = [tyBool..tyComplex];
  ScalarKinds = [tyBool..tyPointer];
  RowKinds = [tyArray, tyVector];
  RecordKinds = [tyStruct, tyUnion];

  quConst = 1;
  quVolatile = 2;
  quAtomic = 4;

  Unknown = -1;
  NoWidth = -1;
  SizeLimit = Int64(1) shl 47;

type
  TType = class;

  TMember = class
  public
    Name: TName;
    Typ: TType;
    Position: TPosition;
    Index: Integer;
    Offset: Int64;
    { A bit-field starts Bit bits, fewer than eight, past Offset. }
    Bit, Width: Integer;
    { What an attribute asks for. }
    Alignment: Integer;
    IsPacked: Boolean;
  end;

  TType = class
  private
    NextVariant, CachedPointer: TType;
  public
    Kind: TTypeKind;
    Qualifiers: Byte;
    { What holds a scalar in the IR; vtVoid for what is known by its address. }
    ValueType: TValueType;
    { What carries a vector in a call; vtVoid if it goes as integers do. }
    Carrier: TValueType;
    { The bits of the type that a wide bit-field computes in; otherwise zero. }
    Precision: Byte;
    IsSigned, IsEnumeration, IsVariadic, HasPrototype, IsTransparent, HasConstMember: Boolean;
    { An array whose size is known only at run time. }
    IsVariable: Boolean;
    Plain: TType;
    { What it points to, holds or returns. }
    Base: TType;
    Bytes: Int64;
    { Zero in a variant that has its plain type's. }
    OwnAlignment: Integer;
    { Of elements, or Unknown. }
    Count: Int64;
    { The hidden variable that holds the count of a variable-length array. }
    Counter: TObject;
    Parameters: array of TType;
    Tag: TName;
    Enumerators: specialize TVector<TObject>;
    Members: specialize TVector<TMember>;
    { From a name to the index of the member that has it, or of the anonymous member within which it lies. }
    Names: TIntegerMap;
    function Size: Int64; inline;
    function Alignment: Integer;
    function IsComplete: Boolean;
    { Gives an enumeration, and its variants, the representation of an integer. }
    procedure Become(Model: TType);
  end;

  TTypes = class
  private
    Precise: array[Boolean, 33..63] of TType;
  public
    Basic: array[tyError..tyLongDouble] of TType;
    Complex: array[tyFloat..tyLongDouble] of TType;
    Int, SizeType, Difference, WideChar, VoidPointer: TType;
    Machine: TMachine;
    constructor Create(const AMachine: TMachine; CharIsSigned: Boolean);
    function PointerTo(Base: TType): TType;
    { Nil if there is none. }
    function IntegerOfSize(Size: Integer; IsSigned: Boolean): TType;
    function VectorOf(Element: TType; Size: Integer): TType;
    { What a bit-field's value is promoted to. }
    function TypeOfBits(BitField: TMember): TType;
  end;

function NewType(Kind: TTypeKind; Base: TType; Size: Int64; Alignment: Integer): TType;
function OpaqueType(const Name: AnsiString; Size: Int64; Alignment: Integer): TType;
function ArrayOf(Element: TType; Count: Int64): TType;
function Qualified(Typ: TType; Qualifiers: Byte): TType;
function Realigned(Typ: TType; Alignment: Integer): TType;
{ A long double of 128 bits, which the IR lacks: it is kept in memory, as a structure is. }
function IsQuadruple(Typ: TType): Boolean; inline;
{ That of the parts of a complex type. Any other is its own. }
function RealType(Typ: TType): TType;
function IsReadOnly(Typ: TType): Boolean;
function AreCompatible(Left, Right: TType): Boolean;
{ The same, whatever their own qualifiers. }
function AreAlike(Left, Right: TType): Boolean;
{ The value that an integer or pointer of this type has for these bits. }
function Normalized(Typ: TType; Bits: Int64): Int64;
{ As C spells it, in quotes. }
function TypeText(Typ: TType): AnsiString;

implementation

uses Base.Text, IR.Conventions;

function TType.Size: Int64;
begin
  Result := Plain.Bytes;
end;

function TType.Alignment: Integer;
begin
  Result := OwnAlignment;
  if Result = 0 then
    Result := Plain.OwnAlignment;
  if (Qualifiers and quAtomic <> 0) and (Size > Result) and (Size <= 16) and (Size and (Size - 1) = 0) then
    Result := Size;
end;

function TType.IsComplete: Boolean;
begin
  Result := ((Size <> Unknown) or IsVariable) and not (Kind in [tyVoid, tyFunction]);
end;

procedure TType.Become(Model: TType);
var
  Each: TType;
begin
  Bytes := Model.Size;
  OwnAlignment := Model.Alignment;
  Each := Self;
  while Each <> nil do
  begin
    Each.Kind := Model.Kind;
    Each.IsSigned := Model.IsSigned;
    Each.ValueType := Model.ValueType;
    Each := Each.NextVariant;
  end;
end;

function NewType(Kind: TTypeKind; Base: TType; Size: Int64; Alignment: Integer): TType;
begin
  Result := TType.Create;
  Result.Kind := Kind;
  Result.Plain := Result;
  Result.Base := Base;
  Result.Bytes := Size;
  Result.OwnAlignment := Alignment;
end;

function OpaqueType(const Name: AnsiString; Size: Int64; Alignment: Integer): TType;
begin
  Result := NewType(tyOpaque, nil, Size, Alignment);
  Result.Tag := Intern(Name);
end;

function ComplexOf(Part: TType): TType;
const
  Names: array[0..1] of AnsiString = ('real', 'imaginary');
var
  Member: TMember;
  Index: Integer;
begin
  Result := NewType(tyComplex, nil, 2 * Part.Size, Part.Alignment);
  for Index := 0 to 1 do
  begin
    Member := TMember.Create;
    Member.Name := Intern(Names[Index]);
    Member.Typ := Part;
    Member.Offset := Index * Part.Size;
    Member.Width := NoWidth;
    Member.Index := Result.Members.Add(Member);
  end;
end;

constructor TTypes.Create(const AMachine: TMachine; CharIsSigned: Boolean);
const
  Sizes: array[tyError..tyLongDouble] of Integer = (1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 0, 0, 8, 8, 16, 16, 4, 8, 0);
var
  Kind: TTypeKind;
  Size: Integer;
  Typ: TType;
begin
  inherited Create;
  Machine := AMachine;
  for Kind := tyError to tyLongDouble do
  begin
    Size := Sizes[Kind];
    if Kind in [tyLong, tyUnsignedLong] then
      Size := Machine.PointerSize
    else if Kind = tyLongDouble then
      Size := Machine.Convention.LongDoubleSize;
    Typ := NewType(Kind, nil, Size, Machine.Convention.AlignmentOf(Size));
    Typ.IsSigned := (Kind in [tySignedChar, tyShort, tyInt, tyLong, tyLongLong, tyInt128])
      or (Kind = tyChar) and CharIsSigned;
    if Kind in IntegerKinds - WideKinds then
      Typ.ValueType := TValueType(Ord(vtI32) + Ord(Size = 8))
    else if Kind in FloatKinds then
      Typ.ValueType := TValueType(Ord(vtF32) + Ord(Size > 4) + Ord(Size > 8));
    Basic[Kind] := Typ;
  end;
  if Machine.Convention.LongDouble = ldQuadruple then
    Basic[tyLongDouble].ValueType := vtVoid;
  for Kind := tyFloat to tyLongDouble do
    Complex[Kind] := ComplexOf(Basic[Kind]);
  if Machine.PointerSize = 4 then
    for Kind in WideKinds do
      Basic[Kind] := OpaqueType('__int128', 16, 16);
  Int := Basic[tyInt];
  SizeType := IntegerOfSize(Machine.PointerSize, False);
  Difference := IntegerOfSize(Machine.PointerSize, True);
  WideChar := IntegerOfSize(4, Machine.Convention.WideCharIsSigned);
  VoidPointer := PointerTo(Basic[tyVoid]);
end;

function TTypes.PointerTo(Base: TType): TType;
begin
  if Base.CachedPointer = nil then
  begin
    Base.CachedPointer := NewType(tyPointer, Base, Machine.PointerSize, Machine.PointerSize);
    Base.CachedPointer.ValueType := Machine.PointerType;
  end;
  Result := Base.CachedPointer;
end;

function TTypes.IntegerOfSize(Size: Integer; IsSigned: Boolean): TType;
var
  Kind: TTypeKind;
begin
  for Kind := tySignedChar to tyUnsignedLongLong do
    if (Basic[Kind].Size = Size) and (Basic[Kind].IsSigned = IsSigned) then
      Exit(Basic[Kind]);
  Result := nil;
end;

function TTypes.VectorOf(Element: TType; Size: Integer): TType;
begin
  Result := NewType(tyVector, Element.Plain, Size, Size);
  Result.Count := Size div Element.Size;
  if Size > Machine.Convention.LargestAlignment then
    Result.OwnAlignment := Machine.Convention.LargestAlignment;
  if (Machine.Convention is TBankedConvention) and (Size = 8) then
    Result.Carrier := vtF64
  else if (Machine.Convention is TBankedConvention) and (Size = 16) then
    Result.Carrier := vtV128;
end;

{ One that an int can hold becomes one, whatever its type. As with gcc, a wider one computes in its own width. }
function TTypes.TypeOfBits(BitField: TMember): TType;
begin
  if BitField.Width <= 32 then
    Exit(IntegerOfSize(4, (BitField.Width < 32) or BitField.Typ.IsSigned));
  if BitField.Width = 64 then
    Exit(Basic[BitField.Typ.Kind]);
  Result := Precise[BitField.Typ.IsSigned, BitField.Width];
  if Result <> nil then
    Exit;
  Result := NewType(tyInt, nil, 0, 0);
  Result.Become(IntegerOfSize(8, BitField.Typ.IsSigned));
  Result.Precision := BitField.Width;
  Precise[BitField.Typ.IsSigned, BitField.Width] := Result;
end;

function ArrayOf(Element: TType; Count: Int64): TType;
begin
  Result := NewType(tyArray, Element, Unknown, Element.Alignment);
  Result.Count := Count;
  Result.IsVariable := Element.IsVariable and (Count <> Unknown);
  if (Count <> Unknown) and not Element.IsVariable then
    Result.Bytes := Count * Element.Size;
end;

function VariantOf(Typ: TType; Qualifiers: Byte; Alignment: Integer): TType;
begin
  Result := Typ.Plain;
  if (Qualifiers = 0) and (Alignment = 0) then
    Exit;
  repeat
    Result := Result.NextVariant;
  until (Result = nil) or (Result.Qualifiers = Qualifiers) and (Result.OwnAlignment = Alignment);
  if Result <> nil then
    Exit;
  Result := NewType(Typ.Kind, Typ.Base, Unknown, Alignment);
  Result.Plain := Typ.Plain;
  Result.Qualifiers := Qualifiers;
  Result.ValueType := Typ.ValueType;
  Result.IsSigned := Typ.IsSigned;
  Result.IsVariable := Typ.IsVariable;
  Result.Count := Typ.Count;
  Result.Counter := Typ.Counter;
  Result.NextVariant := Typ.Plain.NextVariant;
  Typ.Plain.NextVariant := Result;
end;

{ To qualify an array is to qualify its elements. }
function Qualified(Typ: TType; Qualifiers: Byte): TType;
begin
  if (Qualifiers and not Typ.Qualifiers = 0) or (Typ.Kind in [tyError, tyFunction]) then
    Exit(Typ);
  if Typ.Kind <> tyArray then
    Exit(VariantOf(Typ, Typ.Qualifiers or Qualifiers, Typ.OwnAlignment * Ord(Typ <> Typ.Plain)));
  Result := ArrayOf(Qualified(Typ.Base, Qualifiers), Typ.Count);
  Result.Counter := Typ.Counter;
  Result.IsVariable := Typ.IsVariable;
  Result.OwnAlignment := Typ.Alignment;
end;

function Realigned(Typ: TType; Alignment: Integer): TType;
begin
  Result := Typ;
  if Typ.Kind <> tyFunction then
    Result := VariantOf(Typ, Typ.Qualifiers, Alignment);
end;

function IsQuadruple(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyLongDouble) and (Typ.ValueType = vtVoid);
end;

function RealType(Typ: TType): TType;
begin
  Result := Typ.Plain;
  if Typ.Kind = tyComplex then
    Result := Result.Members[0].Typ;
end;

function IsReadOnly(Typ: TType): Boolean;
begin
  while Typ.Kind = tyArray do
    Typ := Typ.Base;
  Result := Typ.Qualifiers = quConst;
end;

function HaveSameParameters(Left, Right: TType): Boolean;
var
  Index: Integer;
begin
  if not Left.HasPrototype or not Right.HasPrototype then
    Exit(True);
  Result := (Length(Left.Parameters) = Length(Right.Parameters)) and (Left.IsVariadic = Right.IsVariadic);
  for Index := 0 to High(Left.Parameters) do
    Result := Result and AreAlike(Left.Parameters[Index], Right.Parameters[Index]);
end;

function AreAlike(Left, Right: TType): Boolean;
begin
  Left := Left.Plain;
  Right := Right.Plain;
  if (Left = Right) or (tyError in [Left.Kind, Right.Kind]) then
    Exit(True);
  if Left.Kind <> Right.Kind then
    Exit(False);
  case Left.Kind of
    tyPointer: Result := AreCompatible(Left.Base, Right.Base);
    tyArray, tyVector:
      Result := ((Left.Count = Right.Count) or (Left.Count = Unknown) or (Right.Count = Unknown))
        and AreCompatible(Left.Base, Right.Base);
    tyFunction: Result := AreAlike(Left.Base, Right.Base) and HaveSameParameters(Left, Right);
    tyOpaque: Result := (Left.Tag = Right.Tag) and (Left.Size = Right.Size);
  else
    Result := Left.IsEnumeration <> Right.IsEnumeration;
  end;
end;

function AreCompatible(Left, Right: TType): Boolean;
begin
  Result := (Left.Qualifiers = Right.Qualifiers) and AreAlike(Left, Right);
end;

function Normalized(Typ: TType; Bits: Int64): Int64;
var
  Sign: Int64;
begin
  if Typ.Kind = tyBool then
    Exit(Ord(Bits <> 0));
  if Typ.Precision <> 0 then
    Sign := Int64(1) shl (Typ.Precision - 1)
  else if (Typ.Size >= 8) or (Typ.Size < 1) then
    Exit(Bits)
  else
    Sign := Int64(1) shl (8 * Typ.Size - 1);
  Result := Bits and (2 * Sign - 1);
  if Typ.IsSigned then
    Result := (Result xor Sign) - Sign;
end;

function QualifierText(Typ: TType): AnsiString;
begin
  Result := Copy('const ', 1, 6 * Ord(Typ.Qualifiers and quConst <> 0))
    + Copy('volatile ', 1, 9 * Ord(Typ.Qualifiers and quVolatile <> 0))
    + Copy('_Atomic ', 1, 8 * Ord(Typ.Qualifiers and quAtomic <> 0));
end;

function SpecifierText(Typ: TType): AnsiString;
const
  Names: array[TTypeKind] of AnsiString = ('?', 'void', '_Bool', 'char', 'signed char', 'unsigned char', 'short',
    'unsigned short', 'int', 'unsigned int', 'long', 'unsigned long', 'long long', 'unsigned long long', '__int128',
    'unsigned __int128', 'float', 'double', 'long double', '_Complex ', '', '', '', 'struct ', 'union ',
    'vector of ', '');
begin
  Result := Names[Typ.Kind];
  if Typ.Kind = tyComplex then
    Result := Result + Names[RealType(Typ).Kind];
  if Typ.Kind = tyVector then
    Result := Result + IntegerText(Typ.Count) + ' ' + SpecifierText(Typ.Base);
  if Typ.IsEnumeration then
    Result := 'enum ';
  if Typ.Tag <> NoName then
    Result := Result + Spelling(Typ.Tag)
  else if EndsWith(Result, ' ') then
    Result := Result + '<anonymous>';
end;

function Declaration(Typ: TType; Inner: AnsiString): AnsiString;
var
  Index: Integer;
begin
  while Typ.Kind in [tyPointer..tyFunction] do
  begin
    if (Typ.Kind <> tyPointer) and StartsWith(Inner, '*') then
      Inner := '(' + Inner + ')';
    if Typ.Kind = tyPointer then
      Inner := '*' + QualifierText(Typ) + Inner
    else if Typ.Kind = tyArray then
      Inner := Inner + '[' + Copy(IntegerText(Typ.Count), 1, 20 * Ord(Typ.Count <> Unknown)) + ']'
    else
    begin
      Inner := Inner + '(';
      for Index := 0 to High(Typ.Parameters) do
        Inner := Inner + Copy(', ', 1, 2 * Ord(Index > 0)) + Declaration(Typ.Parameters[Index], '');
      Inner := Inner + Copy(', ...', 1, 5 * Ord(Typ.IsVariadic)) + ')';
    end;
    Typ := Typ.Base;
  end;
  Result := QualifierText(Typ) + SpecifierText(Typ.Plain) + Copy(' ', 1, Length(Inner)) + Inner;
end;

function TypeText(Typ: TType): AnsiString;
begin
  Result := '''' + Declaration(Typ, '') + '''';
end;

end.
