{ Turns constant expressions into bytes and relocations: literals, typed constants and initialized variables.

  Equal literals share one global. Every datum is a fragment of its own, so that each can be removed alone. }
unit Lower.Data;

{$mode objfpc}{$H+}

interface

uses Base.SoftFloat, Model.Checked, Model.Constants, Model.Symbols, IR.Fragments, IR.Modules, Lower.Catalog;

type
  { Offset bytes past a global; or the plain number Offset, when there is no Target. }
  TStaticValue = record
    Target: TGlobal;
    Offset: Int64;
    { What follows from a program's having this value, or NoGlobal. }
    Fact: TGlobal;
  end;

{ A fragment of Size zeros, to be patched. }
function NewData(Size: Int64; Alignment: Integer): TFragment;
procedure PutAddress(Catalog: TCatalog; Data: TFragment; Offset: Integer; Target: TGlobal; Addend: Int64 = 0;
  Guard: TGlobal = NoGlobal);
{ The same, at the fragment's end. }
procedure AddWord(Catalog: TCatalog; Data: TFragment; Target: TGlobal; Addend: Int64 = 0);

function FloatOfConstant(Expression: PExpression): TFloat;
{ The bytes of a set of that type, as a text. }
function SetBytes(const Members: TByteSet; Typ: TType): AnsiString;
{ A text as a counted string or as a pointer to characters. }
function TextValue(Catalog: TCatalog; const Text: TConstant; Typ: TType): TStaticValue;
function ShortText(Catalog: TCatalog; const Text: AnsiString): TGlobal;
function SharedData(Catalog: TCatalog; const Bytes: AnsiString): TGlobal;

{ Whether ConstantData can hold the expression. }
function IsConstantData(Expression: PExpression): Boolean;
function ConstantData(Catalog: TCatalog; Expression: PExpression): TGlobal;
procedure DefineVariable(Catalog: TCatalog; Global: TGlobalEntry);

implementation

uses Base.Maps, Base.Names, Base.Positions, Model.Types, Lower.Facts, Lower.Shapes, Lower.Tables, Lower.TypeInfo;

const
  { The count of a string or dynamic array that is never freed. }
  ConstantCount = -1;

function StaticValue(Target: TGlobal; Offset: Int64): TStaticValue;
begin
  Result.Target := Target;
  Result.Offset := Offset;
  Result.Fact := NoGlobal;
end;

function NewData(Size: Int64; Alignment: Integer): TFragment;
begin
  Result := TFragment.Create(Alignment);
  Result.Bytes.AddFill(Size);
end;

procedure PutAddress(Catalog: TCatalog; Data: TFragment; Offset: Integer; Target: TGlobal; Addend: Int64;
  Guard: TGlobal);
begin
  if Target = NoGlobal then
    Data.Bytes.PatchInteger(Offset, Addend, Catalog.PointerSize)
  else if Catalog.PointerSize = 8 then
    Data.Relocate(Offset, rkAbsolute64, Target, Addend, NoPosition, Guard)
  else
    Data.Relocate(Offset, rkAbsolute32, Target, Addend, NoPosition, Guard);
end;

procedure AddWord(Catalog: TCatalog; Data: TFragment; Target: TGlobal; Addend: Int64);
begin
  Data.Bytes.AddFill(Catalog.PointerSize);
  PutAddress(Catalog, Data, Data.Bytes.Count - Catalog.PointerSize, Target, Addend);
end;

function FloatOfConstant(Expression: PExpression): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  Result := FloatOfBits(ffExtended, QWord(Expression^.Value^.Ordinal), Expression^.Value^.Exponent);
  if Expression^.Typ.Size = 4 then
    Result := FloatConvert(ffSingle, Result, Flags)
  else if Expression^.Typ.Size = 8 then
    Result := FloatConvert(ffDouble, Result, Flags);
end;

function SetBytes(const Members: TByteSet; Typ: TType): AnsiString;
var
  Index: Integer;
begin
  Result := '';
  SetLength(Result, Typ.Size);
  for Index := 0 to Typ.Size - 1 do
    if Typ.SetBase div 8 + Index < SizeOf(TByteSet) then
      Result[Index + 1] := PChar(@Members)[Typ.SetBase div 8 + Index]
    else
      Result[Index + 1] := #0;
end;

procedure PutCharacters(Data: TFragment; Offset: Integer; const Text: TConstant; Room: Int64; Size: Integer);
var
  Index: Integer;
begin
  if Room > Text.Count then
    Room := Text.Count;
  if (Size = 1) and (Text.Kind = ckText) and (Room > 0) then
    Move(Text.Data^, Data.Bytes.Bytes[Offset], Room)
  else
    for Index := 0 to Room - 1 do
      Data.Bytes.PatchInteger(Offset + Index * Size, Text.CodeAt(Index), Size);
end;

function CountedText(Catalog: TCatalog; const Text: TConstant; Size: Integer; CodePage: Word): TStaticValue;
const
  Purposes: array[Boolean] of TPurpose = (puText, puWideText);
var
  Key: Int64;
  Data: TFragment;
begin
  Result := StaticValue(NoGlobal, 3 * Catalog.PointerSize);
  Key := PairKey(Intern(Text.Text), 2 * CodePage + Size - 1);
  if Catalog.Find(Purposes[Text.Kind = ckWideText], Key, Result.Target) then
    Exit;
  Data := NewData(Result.Offset + (Text.Count + 1) * Size, Catalog.PointerSize);
  Data.Bytes.Patch16(0, CodePage);
  Data.Bytes.Patch16(2, Size);
  Data.Bytes.PatchInteger(Catalog.PointerSize, ConstantCount, Catalog.PointerSize);
  Data.Bytes.PatchInteger(2 * Catalog.PointerSize, Text.Count, Catalog.PointerSize);
  PutCharacters(Data, Result.Offset, Text, Text.Count, Size);
  Result.Target := Catalog.AddData('string', Data);
  Catalog.Remember(Purposes[Text.Kind = ckWideText], Key, Result.Target);
end;

function TextValue(Catalog: TCatalog; const Text: TConstant; Typ: TType): TStaticValue;
begin
  if (Typ.Kind in CountedStrings) and (Text.Count = 0) then
    Result := StaticValue(NoGlobal, 0)
  else if (Typ.Element.Size = 2) or ((Typ.Element.Size <> 1) and (Text.Kind = ckWideText)) then
    Result := CountedText(Catalog, Text, 2, Catalog.Context.UnicodeStringType.CodePage)
  else if Typ.CodePage = RawCodePage then
    Result := CountedText(Catalog, Text, 1, 0)
  else
    Result := CountedText(Catalog, Text, 1, Typ.CodePage);
end;

function SharedBytes(Catalog: TCatalog; Purpose: TPurpose; const Name, Bytes: AnsiString; Alignment: Integer): TGlobal;
var
  Data: TFragment;
begin
  if Catalog.Find(Purpose, Intern(Bytes), Result) then
    Exit;
  Data := TFragment.Create(Alignment);
  Data.Bytes.AddText(Bytes);
  Result := Catalog.AddData(Name, Data);
  Catalog.Remember(Purpose, Intern(Bytes), Result);
end;

function ShortText(Catalog: TCatalog; const Text: AnsiString): TGlobal;
var
  Kept: AnsiString;
begin
  Kept := Copy(Text, 1, 255);
  Result := SharedBytes(Catalog, puShortText, 'string', Chr(Length(Kept)) + Kept + #0, 1);
end;

function SharedData(Catalog: TCatalog; const Bytes: AnsiString): TGlobal;
begin
  Result := SharedBytes(Catalog, puData, 'constant', Bytes, Catalog.PointerSize);
end;

function EvaluateStatic(Catalog: TCatalog; Expression: PExpression): TStaticValue; forward;

function StaticAddress(Catalog: TCatalog; Place: PExpression): TStaticValue;
var
  Container: TType;
begin
  case Place^.Kind of
    ekVariable:
      if TVariableSymbol(Place^.Symbol).Storage = stAbsolute then
        Result := StaticAddress(Catalog, TVariableSymbol(Place^.Symbol).Initial)
      else
        Result := StaticValue(Catalog.GlobalOf(Place^.Symbol), 0);
    ekDereference: Result := EvaluateStatic(Catalog, Place^.Left);
    ekConvert: Result := StaticAddress(Catalog, Place^.Left);
    ekField, ekIndex:
      begin
        Container := Place^.Left^.Typ;
        if IsScalar(Container) then
          Result := EvaluateStatic(Catalog, Place^.Left)
        else
          Result := StaticAddress(Catalog, Place^.Left);
        if Place^.Kind = ekField then
          Inc(Result.Offset, TVariableSymbol(Place^.Symbol).Offset)
        else
          Inc(Result.Offset, Container.Element.Size *
            (EvaluateStatic(Catalog, Place^.Right).Offset - Container.Low - Ord(Container.Kind in CountedStrings)));
      end;
  else
    Result := StaticValue(ConstantData(Catalog, Place), 0);
  end;
end;

procedure PutConstant(Catalog: TCatalog; Data: TFragment; Offset: Integer; Expression: PExpression); forward;

procedure PutBits(Data: TFragment; FirstBit: Int64; Count: Integer; Value: Int64);
var
  Bit: Int64;
begin
  for Bit := FirstBit to FirstBit + Count - 1 do
    if Odd(Value shr (Bit - FirstBit)) then
      Data.Bytes.Bytes[Bit div 8] := Data.Bytes.Bytes[Bit div 8] or (1 shl (Bit mod 8));
end;

procedure PutElements(Catalog: TCatalog; Data: TFragment; Offset: Integer; Aggregate: PExpression);
var
  Index: Integer;
  Element: TType;
begin
  Element := Aggregate^.Typ.Element;
  for Index := 0 to Aggregate^.Count - 1 do
    if (tfBitPacked in Aggregate^.Typ.Flags) and IsOrdinal(Element) then
      PutBits(Data, 8 * Int64(Offset) + Index * PackedBits(Element), PackedBits(Element),
        EvaluateStatic(Catalog, Aggregate^.Operands^[Index]).Offset)
    else
      PutConstant(Catalog, Data, Offset + Index * Element.Size, Aggregate^.Operands^[Index]);
end;

procedure PutFields(Catalog: TCatalog; Data: TFragment; Offset: Integer; Aggregate: PExpression);
var
  Index: Integer;
  Field: TVariableSymbol;
  Value: PExpression;
begin
  for Index := 0 to Aggregate^.Count - 1 do
  begin
    Field := TVariableSymbol(Aggregate^.Operands^[Index]^.Symbol);
    Value := Aggregate^.Operands^[Index]^.Left;
    if Field.BitSize > 0 then
      PutBits(Data, 8 * Int64(Offset) + Field.BitOffset, Field.BitSize, EvaluateStatic(Catalog, Value).Offset)
    else
      PutConstant(Catalog, Data, Offset + Field.Offset, Value);
  end;
  if tfHasTable in Aggregate^.Typ.Flags then
  begin
    PutAddress(Catalog, Data, Offset + Aggregate^.Typ.TableOffset, MethodTable(Catalog, Aggregate^.Typ));
    Imply(Data, InstancesFact(Catalog, Aggregate^.Typ));
  end;
end;

{ The elements stay writable, since nothing makes a dynamic array unique before it is changed. }
function StaticArray(Catalog: TCatalog; Aggregate: PExpression): TStaticValue;
var
  Data: TFragment;
begin
  if Aggregate^.Count = 0 then
    Exit(StaticValue(NoGlobal, 0));
  Result := StaticValue(NoGlobal, 2 * Catalog.PointerSize);
  Data := NewData(Result.Offset + Aggregate^.Count * Aggregate^.Typ.Element.Size, Result.Offset);
  Data.Bytes.PatchInteger(0, ConstantCount, Catalog.PointerSize);
  Data.Bytes.PatchInteger(Catalog.PointerSize, Aggregate^.Count - 1, Catalog.PointerSize);
  PutElements(Catalog, Data, Result.Offset, Aggregate);
  Result.Target := Catalog.AddData('array', Data, gkVariable);
end;

function EvaluateStatic(Catalog: TCatalog; Expression: PExpression): TStaticValue;
begin
  case Expression^.Kind of
    ekConstant:
      if Expression^.Value^.Kind in [ckText, ckWideText] then
        Result := TextValue(Catalog, Expression^.Value^, Expression^.Typ)
      else
        Result := StaticValue(NoGlobal, Expression^.Value^.Ordinal);
    ekZero: Result := StaticValue(NoGlobal, 0);
    ekClass:
      begin
        Result := StaticValue(MethodTable(Catalog, Expression^.Subject), 0);
        Result.Fact := InstancesFact(Catalog, Expression^.Subject);
      end;
    ekTypeInfo: Result := StaticValue(TypeInfoCell(Catalog, Expression^.Subject), Catalog.PointerSize);
    ekRoutine:
      if (Expression^.Dispatch = dkVirtual) and (Expression^.Left^.Kind = ekClass) then
        Result := StaticValue(Catalog.GlobalOf(
          Expression^.Left^.Subject.Slots[TRoutineSymbol(Expression^.Symbol).Slot]), 0)
      else
        Result := StaticValue(Catalog.GlobalOf(Expression^.Symbol), 0);
    ekAddress: Result := StaticAddress(Catalog, Expression^.Left);
    ekAggregate: Result := StaticArray(Catalog, Expression);
    ekConvert: Result := EvaluateStatic(Catalog, Expression^.Left);
    ekBinary:
      begin
        Result := EvaluateStatic(Catalog, Expression^.Left);
        case Expression^.Operation of
          poAdd, poOffset: Inc(Result.Offset, EvaluateStatic(Catalog, Expression^.Right).Offset);
          poSubtract: Dec(Result.Offset, EvaluateStatic(Catalog, Expression^.Right).Offset);
        else
          Refuse(Expression^.Position, 'this operation on an address in a typed constant');
        end;
      end;
  else
    Refuse(Expression^.Position, 'this value in a typed constant');
  end;
end;

procedure PutText(Data: TFragment; Offset: Integer; const Text: TConstant; Typ: TType);
begin
  if Typ.Kind = tyShortString then
  begin
    if Text.Count < Typ.High then
      Data.Bytes.Patch8(Offset, Text.Count)
    else
      Data.Bytes.Patch8(Offset, Typ.High);
    PutCharacters(Data, Offset + 1, Text, Typ.High, 1);
  end
  else
    PutCharacters(Data, Offset, Text, Typ.High - Typ.Low + 1, Typ.Element.Size);
end;

procedure PutFloat(Data: TFragment; Offset: Integer; const Value: TFloat);
begin
  if Value.Format = ffSingle then
    Data.Bytes.Patch32(Offset, Int64(Value.Bits))
  else
    Data.Bytes.Patch64(Offset, Int64(Value.Bits));
  if Value.Format = ffExtended then
    Data.Bytes.Patch16(Offset + 8, Value.Top);
end;

procedure PutSet(Data: TFragment; Offset: Integer; Expression: PExpression);
begin
  Move(PChar(SetBytes(Expression^.Value^.Members, Expression^.Typ))^, Data.Bytes.Bytes[Offset], Expression^.Typ.Size);
end;

procedure PutStatic(Catalog: TCatalog; Data: TFragment; Offset, Size: Integer; Expression: PExpression);
var
  Value: TStaticValue;
begin
  Value := EvaluateStatic(Catalog, Expression);
  Imply(Data, Value.Fact);
  if Value.Target = NoGlobal then
    Data.Bytes.PatchInteger(Offset, Value.Offset, Size)
  else if Size < Catalog.PointerSize then
    Refuse(Expression^.Position, 'a part of an address in a typed constant')
  else
    PutAddress(Catalog, Data, Offset, Value.Target, Value.Offset);
end;

procedure PutConstant(Catalog: TCatalog; Data: TFragment; Offset: Integer; Expression: PExpression);
var
  Typ: TType;
begin
  Typ := Expression^.Typ;
  if Expression^.Kind = ekZero then
    Exit;
  if (Typ.Kind = tyInterface) and (Expression^.Kind <> ekConstant) then
    Imply(Data, UsageFact(Catalog, ugForeignInterfaces));
  if (Expression^.Kind = ekConvert) and (Expression^.Conversion = cvReinterpret) and
    (Expression^.Left^.Typ.Size = Typ.Size) then
    PutConstant(Catalog, Data, Offset, Expression^.Left)
  else if (Expression^.Kind = ekAggregate) and (Typ.Kind in [tyArray, tyOpenArray]) then
    PutElements(Catalog, Data, Offset, Expression)
  else if (Expression^.Kind = ekAggregate) and (Typ.Kind <> tyDynamicArray) then
    PutFields(Catalog, Data, Offset, Expression)
  else if Typ.Kind = tyRoutine then
  begin
    PutStatic(Catalog, Data, Offset, Catalog.PointerSize, Expression);
    if (Typ.RoutineKind = rtMethod) and (Expression^.Left <> nil) then
      PutStatic(Catalog, Data, Offset + Catalog.PointerSize, Catalog.PointerSize, Expression^.Left);
  end
  else if (Expression^.Kind = ekConstant) and (Typ.Kind = tyFloat) then
    PutFloat(Data, Offset, FloatOfConstant(Expression))
  else if (Expression^.Kind = ekConstant) and (Typ.Kind = tySet) then
    PutSet(Data, Offset, Expression)
  else if (Expression^.Kind = ekConstant) and (Expression^.Value^.Kind in [ckText, ckWideText]) and
    not IsScalar(Typ) then
    PutText(Data, Offset, Expression^.Value^, Typ)
  else if IsScalar(Typ) then
    PutStatic(Catalog, Data, Offset, Typ.Size, Expression)
  else
    Refuse(Expression^.Position, 'a constant of the type ' + TypeName(Typ));
end;

function IsConstantData(Expression: PExpression): Boolean;
var
  Index: Integer;
begin
  case Expression^.Kind of
    ekConstant, ekZero: Result := True;
    ekFieldValue: Result := IsConstantData(Expression^.Left);
    ekAggregate:
      begin
        for Index := 0 to Expression^.Count - 1 do
          if not IsConstantData(Expression^.Operands^[Index]) then
            Exit(False);
        Result := Expression^.Typ.Kind <> tyDynamicArray;
      end;
  else
    Result := False;
  end;
end;

function ConstantData(Catalog: TCatalog; Expression: PExpression): TGlobal;
var
  Typ: TType;
  Data: TFragment;
begin
  Typ := Expression^.Typ;
  if (Expression^.Kind = ekConstant) and (Typ.Kind = tyShortString) then
    Exit(ShortText(Catalog, Copy(Expression^.Value^.Text, 1, Typ.High)));
  if (Expression^.Kind = ekConstant) and (Typ.Kind = tySet) then
    Exit(SharedData(Catalog, SetBytes(Expression^.Value^.Members, Typ)));
  if Typ.Kind = tyOpenArray then
    Data := NewData(Expression^.Count * Typ.Element.Size, Typ.Alignment)
  else
    Data := NewData(Typ.Size, Typ.Alignment);
  PutConstant(Catalog, Data, 0, Expression);
  Result := Catalog.AddData('constant', Data);
end;

function IsAllZeros(Data: TFragment): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Data.Bytes.Count - 1 do
    if Data.Bytes.Bytes[Index] <> 0 then
      Exit(False);
  Result := Data.Relocations.Count = 0;
end;

procedure DefineVariable(Catalog: TCatalog; Global: TGlobalEntry);
var
  Variable: TVariableSymbol;
begin
  Variable := TVariableSymbol(Global.Origin);
  Global.Fragment := TFragment.Create(Variable.Alignment);
  if Variable.Initial <> nil then
  begin
    Global.Fragment.Bytes.AddFill(Variable.Typ.Size);
    PutConstant(Catalog, Global.Fragment, 0, Variable.Initial);
  end;
  if (Variable.Initial = nil) or ((Global.Kind = gkVariable) and IsAllZeros(Global.Fragment)) then
  begin
    Global.Fragment.Bytes.Clear;
    Global.Fragment.ZeroTail := Variable.Typ.Size;
  end;
end;

end.
