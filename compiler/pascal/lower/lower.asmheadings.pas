{ How an assembler routine expects its arguments. Its author counted on fpc's calling convention, not on Lathe's.

  For most headings the two agree. For the others, on x86-64, a list of slots says what each register or stack word
  must hold, in an order in which a plain call puts them there. Microsoft's convention is reached in the same way: its
  registers are among those of System V, so padding and reordering are enough. }
unit Lower.AsmHeadings;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Opcodes, Lower.Catalog;

type
  TSlotKind = (
    slPadding,
    slArgument,  { one of Lathe's arguments, as it is }
    slPiece,     { up to eight bytes of the aggregate that such an argument points to }
    slRoom);     { the address of room for a counted result }

  TArgumentSlot = record
    Kind: TSlotKind;
    ValueType: TValueType;
    { In the order of Lower.Shapes. }
    Argument: Integer;
    Offset, Size: Integer;
    { What the assembler text calls it, or nil. }
    Variable: TVariableSymbol;
  end;

  TAssemblyHeading = class
  private
    Catalog: TCatalog;
    Routine: TRoutineSymbol;
    IsMicrosoft, HasPieces: Boolean;
    function TravelsInRegisters(Typ: TType): Boolean;
    function PieceType(Typ: TType; Offset: Integer): TValueType;
    procedure Add(Kind: TSlotKind; ValueType: TValueType; Argument: Integer; Variable: TVariableSymbol);
    procedure AddResult;
    procedure AddParameter(Parameter: TVariableSymbol; Argument: Integer);
    procedure ArrangeForMicrosoft;
    procedure CheckRegisters;
  public
    Slots: array of TArgumentSlot;
    { The type of the register in which a small aggregate comes back, or vtVoid. }
    PieceResult: TValueType;
    { Refuses a heading that it cannot serve. }
    constructor Create(ACatalog: TCatalog; ARoutine: TRoutineSymbol);
    { Whether the slots are not simply Lathe's arguments. }
    function NeedsAdapter: Boolean;
  end;

implementation

uses Syntax.Switches, Syntax.Tree, IR.Conventions, Lower.Foreign, Lower.Shapes;

const
  PieceSize = 8;
  IntegerRegisters = 6;
  FloatRegisters = 8;

function IsFloat(const Slot: TArgumentSlot): Boolean;
begin
  Result := Slot.ValueType in [vtF32, vtF64];
end;

function TAssemblyHeading.TravelsInRegisters(Typ: TType): Boolean;
begin
  Result := not IsScalar(Typ) and (Typ.Kind in [tyRecord, tyObject, tySet, tyRoutine]) and (Typ.Size <= 2 * PieceSize);
  if IsMicrosoft then
    Result := Result and (Typ.Size in [1, 2, 4, 8]);
  if Result and ((Catalog.PointerSize <> PieceSize) or not (IsPlainRecord(Typ) or (Typ.Kind = tyRoutine)) or
    (Typ.Size = 0) or ShapeOf(Catalog.Module.Machine, Typ).IsMisaligned or
    (vtF80 in ShapeOf(Catalog.Module.Machine, Typ).LeafTypes)) then
    Refuse(Routine.Position, 'this kind of parameter or result in an assembler routine');
end;

function TAssemblyHeading.PieceType(Typ: TType; Offset: Integer): TValueType;
begin
  Result := vtI64;
  if not IsMicrosoft and (ShapeOf(Catalog.Module.Machine, Typ).IntegerBytes shr Offset and $FF = 0) then
    Result := vtF64;
end;

procedure TAssemblyHeading.Add(Kind: TSlotKind; ValueType: TValueType; Argument: Integer; Variable: TVariableSymbol);
var
  Slot: TArgumentSlot;
begin
  Slot := Default(TArgumentSlot);
  Slot.Kind := Kind;
  Slot.ValueType := ValueType;
  Slot.Argument := Argument;
  Slot.Variable := Variable;
  Insert(Slot, Slots, Length(Slots));
end;

procedure TAssemblyHeading.AddResult;
var
  Typ: TType;
begin
  Typ := Routine.Signature.ResultType;
  if IsCounted(Typ) then
    Add(slRoom, Catalog.Module.Machine.PointerType, 0, Routine.ResultVariable)
  else if not TravelsInRegisters(Typ) then
    Add(slArgument, Catalog.Module.Machine.PointerType, 0, Routine.ResultVariable)
  else if Typ.Size <= PieceSize then
    PieceResult := PieceType(Typ, 0)
  else
    Refuse(Routine.Position, 'an assembler routine that returns 9 to 16 bytes in registers');
end;

procedure TAssemblyHeading.AddParameter(Parameter: TVariableSymbol; Argument: Integer);
var
  Typ: TType;
  Offset: Integer;
begin
  Typ := Parameter.Typ;
  if not PassesAddress(Parameter) then
    Add(slArgument, ValueTypeOf(Typ), Argument, Parameter)
  else if (Parameter.Passing in [paValue, paConst]) and TravelsInRegisters(Typ) then
    for Offset := 0 to (Typ.Size - 1) div PieceSize do
    begin
      HasPieces := True;
      Add(slPiece, PieceType(Typ, Offset * PieceSize), Argument, Parameter);
      Slots[High(Slots)].Offset := Offset * PieceSize;
      Slots[High(Slots)].Size := PieceSize;
      if Typ.Size < (Offset + 1) * PieceSize then
        Slots[High(Slots)].Size := Typ.Size mod PieceSize;
    end
  else if not IsMicrosoft and (Typ.Kind in [tyRecord, tyObject]) and ((Parameter.Passing = paValue) or
    (Parameter.Passing = paConst) and HasForeignRecords(Routine.Signature)) then
    Refuse(Parameter.Position, 'an assembler routine that takes a large record by value')
  else
    Add(slArgument, Catalog.Module.Machine.PointerType, Argument, Parameter);
  if HasBound(Parameter) then
    Add(slArgument, Catalog.Module.Machine.PointerType, Argument + 1, nil);
end;

{ The first four go by their place in rcx, rdx, r8 and r9 or in xmm0 to xmm3, and the rest after four empty words. }
procedure TAssemblyHeading.ArrangeForMicrosoft;
const
  InRegisters = 4;
  { For rdi, rsi, rdx, rcx, r8 and r9. }
  Places: array[1..IntegerRegisters] of Integer = (-1, -1, 1, 0, 2, 3);
var
  Listed: array of TArgumentSlot;
  Place: Integer;

  procedure Take(Place: Integer; AsFloat: Boolean);
  const
    PaddingTypes: array[Boolean] of TValueType = (vtI64, vtF64);
  begin
    if (Place >= 0) and (Place < InRegisters) and (Place < Length(Listed)) and (IsFloat(Listed[Place]) = AsFloat) then
      Insert(Listed[Place], Slots, Length(Slots))
    else
      Add(slPadding, PaddingTypes[AsFloat], 0, nil);
  end;

begin
  Listed := Slots;
  Slots := nil;
  for Place in Places do
    Take(Place, False);
  for Place := 0 to FloatRegisters - 1 do
    Take(Place, True);
  for Place := 1 to InRegisters do
    Take(-1, False);
  for Place := InRegisters to High(Listed) do
    Insert(Listed[Place], Slots, Length(Slots));
end;

{ A record that the registers cannot hold whole goes to the stack whole. }
procedure TAssemblyHeading.CheckRegisters;
var
  Slot: TArgumentSlot;
  Floats: Integer;
begin
  Floats := 0;
  for Slot in Slots do
    Inc(Floats, Ord(IsFloat(Slot)));
  if HasPieces and ((Floats > FloatRegisters) or (Length(Slots) - Floats > IntegerRegisters)) then
    Refuse(Routine.Position, 'an assembler routine that takes a record by value, and arguments on the stack');
end;

constructor TAssemblyHeading.Create(ACatalog: TCatalog; ARoutine: TRoutineSymbol);
var
  Parameter: TVariableSymbol;
  Argument: Integer;
  Outcome: TType;
begin
  inherited Create;
  Catalog := ACatalog;
  Routine := ARoutine;
  IsMicrosoft := (Routine.Signature.Convention = cvMicrosoft) and (Catalog.PointerSize = PieceSize);
  Outcome := Routine.Signature.ResultType;
  Argument := Ord(HasResultAddress(Routine.Signature));
  if Routine.HasSelf then
    Add(slArgument, Catalog.Module.Machine.PointerType, Argument, Routine.SelfVariable);
  Inc(Argument, Ord(Routine.HasSelf));
  if (Outcome <> nil) and (IsCounted(Outcome) or not IsScalar(Outcome)) then
    AddResult;
  for Parameter in Routine.Signature.Parameters do
  begin
    AddParameter(Parameter, Argument);
    Inc(Argument, 1 + Ord(HasBound(Parameter)));
  end;
  if IsNested(Routine) and (Slots <> nil) then
    Refuse(Routine.Position, 'a nested assembler routine with parameters');
  if IsMicrosoft then
    ArrangeForMicrosoft
  else
    CheckRegisters;
  if NeedsAdapter and
    ((Catalog.PointerSize <> PieceSize) or (Routine.Declaration^.Signature^.Find(diVectorCall) <> nil)) then
    Refuse(Routine.Position, 'this kind of heading for an assembler routine');
end;

function TAssemblyHeading.NeedsAdapter: Boolean;
var
  Index: Integer;
begin
  Result := (PieceResult <> vtVoid) or (IsPlain(Routine) and NeedsPlan(Catalog.Module.Machine, Routine.Signature));
  for Index := 0 to High(Slots) do
    Result := Result or (Slots[Index].Kind <> slArgument) or (Slots[Index].Argument <> Index);
end;

end.
