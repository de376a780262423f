{ What a debugger is told about routines, variables and types, in no language's terms.

  A front end makes descriptions only under -g, and nothing but the linker reads them, so they cannot change the code.
  A type is filled in when the linker first needs it. So types that refer to each other need no recursion, and one that
  only removed code uses costs nothing. }
unit IR.Descriptions;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, IR.Fragments, IR.Instructions, IR.Routines;

type
  TSourceLanguage = (slPascal, slC);

  { The way to an address. It starts at a slot of the routine Global, or for NoSlot at the datum Global. The first
    offset is added to that; each further one, to the pointer that lies at the address so far. }
  TDebugPlace = record
    { NoGlobal if the place is not known. }
    Global: TGlobal;
    Slot: TSlot;
    Offsets: array of Int64;
  end;

  TDebugKind = (
    dkSigned, dkUnsigned, dkBoolean, dkFloat, dkSignedCharacter, dkCharacter, dkWideCharacter,
    dkEnumeration,  { Members }
    dkRange,        { Low..High of Target }
    dkSet,          { one bit for each value of the range Target }
    dkAlias,        { another name for Target }
    dkConstant, dkVolatile,
    dkPointer,      { to Target }
    dkReference,    { a pointer that a debugger follows without being asked }
    dkArray,        { of Target, from the index Low }
    dkRecord,       { Members, after those of the ancestor Target }
    dkUnion,        { Members }
    dkRoutine);     { takes Members, and gives Target }

  { Where an array's highest index is found. }
  TExtent = (
    exFixed,    { it is High }
    exUnknown,
    exHeader,   { in the word before the elements, unless their address is nil }
    exIndirect, { the same, for an array whose own place holds only that address }
    exPlace,    { in the word at Bound }
    exCounted); { one less than that word }

  TDebugType = class;

  TDebugMember = record
    Name: string;
    Typ: TDebugType;
    { An enumeration's value, or a field's offset: in bytes, or in bits if Bits is not zero. }
    Value: Int64;
    Bits: Integer;
  end;

  { Nil stands for no type at all, such as C's void. }
  TDebugType = class
  public
    Kind: TDebugKind;
    Name: string;
    { Negative for a record that is only declared. }
    Size: Int64;
    Target: TDebugType;
    Members: specialize TVector<TDebugMember>;
    Low, High: Int64;
    { For arrays: the type of the indices if it matters, and the bits of an element if they are packed. }
    Index: TDebugType;
    ElementBits: Integer;
    Extent: TExtent;
    Bound: TDebugPlace;
    { Is written whenever this is, so that a user can cast to it. }
    Companion: TDebugType;
    { The linker's own: whether it has been asked for, and where it was written. }
    IsWanted: Boolean;
    Entry: Integer;
    constructor Create(AKind: TDebugKind; ATarget: TDebugType = nil; ASize: Int64 = 0);
    { Called once, before any field is read. }
    procedure Complete; virtual;
    procedure AddMember(const AName: string; Typ: TDebugType; Value: Int64; Bits: Integer = 0);
  end;

  TDebugVariable = record
    Name: string;
    Typ: TDebugType;
    Position: TPosition;
    Place: TDebugPlace;
    IsParameter: Boolean;
    { The number of the block that declares it, from one; zero for the routine itself. }
    Block: Integer;
  end;

  { The text from Start to just before Stop, within the block Parent. Blocks are listed as they open. }
  TDebugBlock = record
    Start, Stop: TPosition;
    Parent: Integer;
  end;

  { Describes one routine or datum. }
  TDescription = class
  public
    Language: TSourceLanguage;
    { The main file of its unit, whose names a debugger searches first. }
    Home: TSource;
    Name: string;
    { Where it is defined. }
    Position: TPosition;
    { A datum's type, or a routine's result. }
    Typ: TDebugType;
    { Whether other units can name it, and whether the program's own code starts here. }
    IsPublic, IsMain: Boolean;
    { For a datum whose value does not lie in its global, such as one that each thread has. }
    IsElsewhere: Boolean;
    Variables: specialize TVector<TDebugVariable>;
    Blocks: specialize TVector<TDebugBlock>;
    constructor Create(ALanguage: TSourceLanguage; AHome: TSource; const AName: string; APosition: TPosition;
      AType: TDebugType);
    procedure AddVariable(const AName: string; AType: TDebugType; APosition: TPosition; const Place: TDebugPlace;
      IsParameter: Boolean; Block: Integer = 0);
  end;

const
  NoSlot = -1;

function Nowhere: TDebugPlace;
function PlaceOfDatum(Global: TGlobal): TDebugPlace;
{ Nowhere, unless the value is the address of a slot or a global. Only at -O0 does a slot keep its number, and always
  hold its variable's value. }
function PlaceAt(Routine: TRoutine; Address: TValue; Offset: Int64 = 0): TDebugPlace;
{ Offset bytes past where the pointer in a place leads. }
function Followed(const Place: TDebugPlace; Offset: Int64 = 0): TDebugPlace;

implementation

uses IR.Opcodes;

constructor TDebugType.Create(AKind: TDebugKind; ATarget: TDebugType; ASize: Int64);
begin
  inherited Create;
  Kind := AKind;
  Target := ATarget;
  Size := ASize;
end;

procedure TDebugType.Complete;
begin
end;

procedure TDebugType.AddMember(const AName: string; Typ: TDebugType; Value: Int64; Bits: Integer);
var
  Member: TDebugMember;
begin
  Member.Name := AName;
  Member.Typ := Typ;
  Member.Value := Value;
  Member.Bits := Bits;
  Members.Add(Member);
end;

constructor TDescription.Create(ALanguage: TSourceLanguage; AHome: TSource; const AName: string; APosition: TPosition;
  AType: TDebugType);
begin
  inherited Create;
  Language := ALanguage;
  Home := AHome;
  Name := AName;
  Position := APosition;
  Typ := AType;
  IsPublic := True;
end;

procedure TDescription.AddVariable(const AName: string; AType: TDebugType; APosition: TPosition;
  const Place: TDebugPlace; IsParameter: Boolean; Block: Integer);
var
  Variable: TDebugVariable;
begin
  Variable.Name := AName;
  Variable.Typ := AType;
  Variable.Position := APosition;
  Variable.Place := Place;
  Variable.IsParameter := IsParameter;
  Variable.Block := Block;
  Variables.Add(Variable);
end;

function Nowhere: TDebugPlace;
begin
  Result := PlaceOfDatum(NoGlobal);
end;

function PlaceOfDatum(Global: TGlobal): TDebugPlace;
begin
  Result.Global := Global;
  Result.Slot := NoSlot;
  Result.Offsets := [0];
end;

function PlaceAt(Routine: TRoutine; Address: TValue; Offset: Int64): TDebugPlace;
begin
  Result := Nowhere;
  case Routine.At(Address)^.Op of
    opGlobal: Result.Global := Routine.At(Address)^.A;
    opSlot:
      begin
        Result.Global := Routine.Global;
        Result.Slot := Routine.At(Address)^.A;
      end;
  end;
  Result.Offsets := [Routine.At(Address)^.C + Offset];
end;

function Followed(const Place: TDebugPlace; Offset: Int64): TDebugPlace;
var
  Offsets: array of Int64;
begin
  Offsets := Copy(Place.Offsets);
  SetLength(Offsets, Length(Offsets) + 1);
  Offsets[High(Offsets)] := Offset;
  Result := Place;
  Result.Offsets := Offsets;
end;

end.
