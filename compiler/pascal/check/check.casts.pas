{ Casts: `T(X)`, `X is T` and `X as T`.

  A cast converts where an assignment would, but without a range check. Beyond that it reads the same bits as another
  type, which leaves a variable a variable; only between ordinals and pointers may the size differ. }
unit Check.Casts;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

function Cast(Value: PExpression; Target: TType): PExpression;
function TypeTest(Value, Target: PExpression): PExpression;
function CheckedCast(Value, Target: PExpression): PExpression;

implementation

uses
  Base.SoftFloat, Syntax.Switches, Syntax.Tree, Model.Constants, Model.Types, Check.Calls, Check.Closures,
  Check.Conversions, Check.Nodes, Check.Ordinals, Check.Overloads, Check.Places, Check.Procedurals, Check.Ranking,
  Check.Reals, Check.State, Check.Strings, Check.Values;

const
  ReferenceKinds = [tyNil, tyPointer, tyClass, tyInterface, tyClassReference];

function IsScalar(Typ: TType): Boolean;
begin
  Result := (Typ.Kind in OrdinalKinds + ReferenceKinds) or ((Typ.Kind = tyRoutine) and (Typ.RoutineKind = rtPlain));
end;

function Refuse(Value: PExpression; Target: TType): PExpression;
begin
  Result := Wrong('cannot cast ' + Describe(Value) + ' to ' + TypeName(Target));
end;

function RefuseUnrelated(Source, Target: TType): PExpression;
begin
  Result := Wrong('the classes ' + TypeName(Source) + ' and ' + TypeName(Target) + ' are not related');
end;

function MayResize(Value: PExpression; Target: TType): Boolean;
var
  Kinds: TTypeKinds;
begin
  Kinds := [Value^.Typ.Kind, Target.Kind];
  Result := (Kinds <= OrdinalKinds) or IsDelphi or ((Value^.Kind = ekConstant) and IsOrdinal(Value^.Typ)) or
    (Kinds = [tyInteger, tyPointer]) or ((Value^.Typ.Kind in [tyPointer, tyNil, tyClassReference, tyRoutine]) and
    (Target.Kind in OrdinalKinds - [tyEnum]));
end;

function CastScalar(Value: PExpression; Target: TType): PExpression;
begin
  if (Value^.Typ.Kind = tyBoolean) and (Target.Kind = tyBoolean) and
    ((Value^.Typ.Size <> Target.Size) or not IsPlace(Value)) then
    Result := ConvertOrdinal(Value, Target)
  else if IsOrdinalConstant(Value) or (Value^.Typ.Size <> Target.Size) then
    Result := Resized(Value, Target)
  else if (Value^.Kind = ekAddress) and (Target.Kind = tyPointer) then
    Result := Retyped(Value, Target)
  else
    Result := Reinterpreted(Value, Target);
end;

{ The bytes of a literal, or of a set, as an ordinal of the same size. }
function BytesAsOrdinal(Bytes: PByte; Target: TType): PExpression;
var
  Index: Integer;
  Bits: Int64;
begin
  Bits := 0;
  for Index := Target.Size - 1 downto 0 do
    Bits := Bits shl 8 or Bytes[Index];
  Result := Resized(NewOrdinal(Bits, Context.Int64Type), Target);
end;

function OrdinalAsSet(Bits: Int64; Target: TType): PExpression;
var
  Members: TByteSet;
  Index: Integer;
begin
  Members := [];
  for Index := 0 to 8 * Target.Size - 1 do
    if Odd(Bits shr Index) then
      Include(Members, Target.SetBase + Index);
  Result := NewConstant(SetConstant(Members), Target);
end;

{ The two types have one size. }
function CastBits(Value: PExpression; Target: TType): PExpression;
const
  Formats: array[Boolean] of TFloatFormat = (ffSingle, ffDouble);
begin
  Result := Reinterpreted(Value, Target);
  if Value^.Kind <> ekConstant then
    Exit;
  case Value^.Value^.Kind of
    ckOrdinal:
      if Target.Kind = tySet then
        Result := OrdinalAsSet(Value^.Value^.Ordinal, Target)
      else if Target.Kind = tyFloat then
        Result := NewReal(FloatOfBits(Formats[Target.Size = 8],
          QWord(Resized(Value, Context.IntegerType(Target.Size, False))^.Value^.Ordinal)), Target)
      else if IsScalar(Target) or (Target.Kind in RealKinds) then
        Result := Resized(Value, Target);
    ckReal:
      if IsOrdinal(Target) then
        Result := Resized(NewOrdinal(Int64(FloatOf(Value).Bits), Context.Int64Type), Target);
    ckSet:
      if IsOrdinal(Target) then
        Result := BytesAsOrdinal(PByte(Value^.Value^.Data) + Value^.Typ.SetBase div 8, Target);
  end;
end;

{ In a cast, a plain string counts as having the code page of the source. }
function PageInSource(Typ: TType): Word;
begin
  Result := Typ.CodePage;
  if Result = 0 then
    Result := Here.Switches^.CodePage;
end;

{ Gives nil where the general rules apply. }
function CastText(Value: PExpression; Target: TType): PExpression;
begin
  Result := nil;
  if IsTextConstant(Value) then
  begin
    if IsCharPointer(Target) then
      Result := ConvertText(Value, Target)
    else if IsOrdinal(Target) and (Value^.Value^.Count * CharWidth(Value^.Typ) = Target.Size) then
      Result := BytesAsOrdinal(Value^.Value^.Data, Target)
    else if (Target.Kind = tyChar) and (Value^.Value^.Count = 0) then
      Result := NewOrdinal(0, Target);
  end
  else if IsCharPointer(Target) and (Value^.Typ.Kind in [tyAnsiString, tyUnicodeString]) then
  begin
    if CharWidth(Target) = CharWidth(Value^.Typ) then
      Result := NewConversion(cvStringToPointer, Value, Target);
  end
  else if IsCharPointer(Target) and IsLiteral(Value) then
    Result := ConvertText(Value, Target)
  else if (Value^.Typ.Kind = tyAnsiString) and (Target.Kind = tyAnsiString) then
    if PageInSource(Value^.Typ) = PageInSource(Target) then
      Result := Reinterpreted(Value, Target)
    else
      Result := ConvertText(Value, Target);
end;

function CastRoutine(Overloads: PExpression; Target: TType): PExpression;
begin
  if ((Target.Kind = tyRoutine) and (MatchingRoutine(Overloads, Target) <> nil)) or
    SuitsReference(Overloads, Target) then
    Exit(ConvertNatively(Overloads, Target));
  if (efAddressOf in Overloads^.Flags) and (Target.Size = Context.PointerType.Size) then
    Result := CodeAddress(Overloads, Context.PointerType)
  else if not (efAddressOf in Overloads^.Flags) and (Target.Kind <> tyRoutine) and
    (TypeAsValue(Overloads).Kind <> tyUntyped) then
    Result := AsValue(Overloads)
  else if (Target.Kind = tyRoutine) and IsPlainPointer(TypeAsValue(Overloads)) and
    not (efAddressOf in Overloads^.Flags) then
    Result := AsValue(Overloads)
  else
    Result := NaturalRoutineValue(Overloads);
  Result := Cast(Result, Target);
end;

{ Whether the bits of the one are meant, although an assignment would convert. }
function KeepsBits(Value: PExpression; Target: TType): Boolean;
begin
  Result := (Value^.Typ.Size = Target.Size) and
    ((IsDelphi and (Value^.Typ.Kind <> Target.Kind) and (Value^.Kind <> ekConstant) and
    ([Value^.Typ.Kind, Target.Kind] <= RealKinds + [tyInteger])) or
    ((Value^.Typ.Kind = tyArray) and (Target.Kind = tyPointer) and not IsCharPointer(Target)) or
    ((Value^.Typ.Kind = tyChar) and (Target.Kind = tyArray)));
end;

function CastByOperator(Value: PExpression; Target: TType): PExpression;
var
  Conversion: TRoutineSymbol;
begin
  Conversion := FindConversion(opExplicit, Value, Target);
  if Conversion = nil then
    Conversion := FindConversion(opImplicit, Value, Target);
  Result := nil;
  if Conversion <> nil then
    Result := Convert(CallRoutine(Conversion, nil, [Value]), Target);
end;

{ A class cast under $objectchecks, which still leaves a variable a variable. }
function CheckedDescent(Value: PExpression; Target: TType): PExpression;
var
  Steps: TSteps;
begin
  if not DescendsFrom(Target, Value^.Typ) then
    Exit(RefuseUnrelated(Value^.Typ, Target));
  Steps.Clear;
  Value := Repeatable(Value, Steps);
  Steps.Evaluate(NewExpression(ekAs, Target, Value, NewClass(Target)));
  Result := Steps.Yield(Reinterpreted(Value, Target));
end;

function CastValue(Value: PExpression; Target: TType): PExpression;
var
  Source: TType;
begin
  Source := Value^.Typ;
  Result := CastText(Value, Target);
  if Result <> nil then
    Exit;
  if (Source.Kind = tyClass) and (Target.Kind = tyInterface) and (ListedInterface(Source, Target) <> nil) then
    Exit(ConvertNatively(Value, Target));
  if (Source.Kind = tyClass) and (Target.Kind = tyInterface) and not IsDelphi then
    Exit(Refuse(Value, Target));
  if (Source.Kind = tyClass) and (Target.Kind = tyClass) and IsOn(swObjectChecks) and not DescendsFrom(Source,
    Target) then
    Exit(CheckedDescent(Value, Target));
  if IsScalar(Source) and IsScalar(Target) and ((Source.Size = Target.Size) or MayResize(Value, Target)) then
    Exit(CastScalar(Value, Target));
  if (Source.Kind = tyRoutine) and IsScalar(Target) then
    Exit(Cast(CodeAddress(Value, Context.PointerType), Target));
  if (Source.Kind = tyVariant) and (Target.Kind = tyInteger) then
    Exit(Resized(Convert(Value, Context.Int64Type), Target));
  if (Source.Kind = tyVariant) and (Target.Kind = tyVariant) then
    Exit(Reinterpreted(Value, Target));
  if IsDelphi and IsOrdinalConstant(Value) and (Source.Kind = tyInteger) and (Target.Kind in RealKinds) and
    (Target.Size <= 8) then
    Exit(CastBits(Resized(Value, Context.IntegerType(Target.Size, True)), Target));
  if (Value^.Kind = ekConstant) and (Source.Kind = tySet) and IsOrdinal(Target) then
    Exit(CastBits(Value, Target));
  if not KeepsBits(Value, Target) and (NativeLevel(Value, Target) <> lvNone) then
    Exit(ConvertNatively(Value, Target));
  Result := CastByOperator(Value, Target);
  if Result <> nil then
    Exit;
  if (Source.Kind = tyOpenArray) and IsPlace(Value) then
    Result := Dereferenced(AddressOf(Value), Target)
  else if (Source.Size = Target.Size) and not IsTextConstant(Value) then
    Result := CastBits(Value, Target)
  else if IsTextConstant(Value) and (Target.Kind = tyPointer) then
    Result := Reinterpreted(Value, Target)
  else if (Source.Kind = tyObject) and DescendsFrom(Target, Source) and IsPlace(Value) then
    Result := Dereferenced(AddressOf(Value), Target)
  else
    Result := Refuse(Value, Target);
end;

function Cast(Value: PExpression; Target: TType): PExpression;
begin
  Value := AsOperand(Value);
  if IsWrong(Value) or (Target.Kind = tyError) then
    Exit(Invalid);
  if Target.Kind = tyHelper then
    Exit(Refuse(Value, Target));
  case Value^.Kind of
    ekOverloads: Exit(CastRoutine(Value, Target));
    ekList, ekType:
      if NativeLevel(Value, Target) <> lvNone then
        Exit(ConvertNatively(Value, Target))
      else if CastByOperator(Value, Target) <> nil then
        Exit(CastByOperator(Value, Target));
  end;
  if (Value^.Typ.Kind <> tyRoutine) or not (Target.Kind in [tyRoutine, tyRecord]) then
    Value := AsValue(Value);
  if IsWrong(Value) or (Value^.Typ = Target) then
    Result := Value
  else if Value^.Typ.Kind = tyUntyped then
    Result := Reinterpreted(Value, Target)
  else
    Result := CastValue(Value, Target);
end;

{ The runtime's helpers borrow an interface as a plain pointer. }
function Borrowed(Value: PExpression): PExpression;
begin
  Result := Reinterpreted(Value, Context.PointerType);
end;

function IsComInterface(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyInterface) and not (tfCorba in Typ.Flags);
end;

function QueryInterface(Value: PExpression; Intf: TType; IsTest: Boolean): PExpression;
const
  OfInstance: array[Boolean] of AnsiString = ('InstanceAsInterface', 'InstanceSupports');
  OfInterface: array[Boolean] of AnsiString = ('InterfaceAsInterface', 'InterfaceSupports');
  ByName: array[Boolean] of AnsiString = ('InstanceAsNamed', 'InstanceSupportsNamed');
begin
  if (Value^.Typ.Kind = tyClass) and (tfCorba in Intf.Flags) then
    Result := CallRuntime(ByName[IsTest], [Value, InterfaceIdentifier(Intf)])
  else if Value^.Typ.Kind = tyClass then
    Result := CallRuntime(OfInstance[IsTest], [Value, InterfaceIdentifier(Intf)])
  else if IsComInterface(Value^.Typ) and IsComInterface(Intf) then
    Result := CallRuntime(OfInterface[IsTest], [Borrowed(Value), InterfaceIdentifier(Intf)])
  else
    Exit(Expected('an instance or a COM interface', Value));
  if not IsTest and not IsWrong(Result) then
    Result^.Typ := Intf;
end;

function TestOrCast(Kind: TExpressionKind; Value, Target: PExpression): PExpression;
var
  Source, Wanted: TType;
begin
  Value := AsValue(Value);
  if IsWrong(Value) or IsWrong(Target) then
    Exit(Invalid);
  if (Target^.Kind = ekType) and (Target^.Typ.Kind = tyInterface) then
    Exit(QueryInterface(Value, Target^.Typ, Kind = ekIs));
  Target := AsValue(Target);
  if Target^.Typ.Kind <> tyClassReference then
    Exit(Expected('a class or an interface', Target));
  Wanted := Target^.Typ.Element;
  if IsComInterface(Value^.Typ) then
    Value := CallRuntime('InterfaceInstance', [Borrowed(Value)]);
  Source := Value^.Typ;
  if Source.Kind <> tyClass then
    Exit(Expected('an instance of a class', Value));
  if not DescendsFrom(Source, Wanted) and not DescendsFrom(Wanted, Source) then
    Exit(RefuseUnrelated(Source, Wanted));
  if Kind = ekIs then
    Wanted := Context.BooleanType;
  Result := NewExpression(Kind, Wanted, Value, Target);
end;

function TypeTest(Value, Target: PExpression): PExpression;
begin
  Result := TestOrCast(ekIs, Value, Target);
end;

function CheckedCast(Value, Target: PExpression): PExpression;
begin
  Result := TestOrCast(ekAs, Value, Target);
end;

end.
