{ How Pascal's types and calls look to the IR.

  A scalar is held in one IR value, and one narrower than 32 bits is kept extended as its sign says. All else is an
  aggregate, which lives in memory and travels by its address.

  A call passes, in this order: the address for an aggregate result, Self, the parameters, and the frame of the
  enclosing routine. That frame comes last so that a routine which needs none can stand in for one that does. }
unit Lower.Shapes;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Symbols, IR.Opcodes;

const
  { Counted strings and dynamic arrays point past a header, which ends with the length or the highest index. }
  CountedStrings = [tyAnsiString, tyUnicodeString];

function IsScalar(Typ: TType): Boolean;
{ A scalar that owns a reference. }
function IsCounted(Typ: TType): Boolean;
function ValueTypeOf(Typ: TType): TValueType;
function WidthOf(Typ: TType): TWidth;

{ Whether a parameter travels as an address, and whether its highest index follows that. }
function PassesAddress(Parameter: TVariableSymbol): Boolean;
function HasBound(Parameter: TVariableSymbol): Boolean;
function HasResultAddress(Signature: TSignature): Boolean;
{ Whether Self is the address of a value, rather than an instance or a class. }
function SelfIsAddress(Method: TRoutineSymbol): Boolean;
function IsNested(Routine: TRoutineSymbol): Boolean;
{ Whether it is neither nested nor a method. }
function IsPlain(Routine: TRoutineSymbol): Boolean;
{ The IR arguments that the parameters take. }
function ArgumentCount(Signature: TSignature): Integer;

implementation

function IsScalar(Typ: TType): Boolean;
begin
  case Typ.Kind of
    tyNil, tyInteger, tyBoolean, tyChar, tyEnum, tyFloat, tyCurrency, tyComp, tyPointer, tyAnsiString, tyUnicodeString,
    tyDynamicArray, tyClass, tyInterface, tyClassReference:
      Result := True;
    tySet: Result := Typ.Size in [1, 2, 4, 8];
    tyRoutine: Result := Typ.RoutineKind = rtPlain;
  else
    Result := False;
  end;
end;

function IsCounted(Typ: TType): Boolean;
begin
  Result := (tfManaged in Typ.Flags) and (Typ.Kind in [tyAnsiString, tyUnicodeString, tyDynamicArray, tyInterface]);
end;

function ValueTypeOf(Typ: TType): TValueType;
begin
  if Typ.Kind <> tyFloat then
  begin
    if Typ.Size = 8 then
      Result := vtI64
    else
      Result := vtI32;
  end
  else if Typ.Size = 4 then
    Result := vtF32
  else if Typ.Size = 8 then
    Result := vtF64
  else
    Result := vtF80;
end;

function WidthOf(Typ: TType): TWidth;
begin
  if Typ.Size >= 4 then
    Result := wdWhole
  else
    Result := WidthOfSize(vtI32, Typ.Size, tfSigned in Typ.Flags);
end;

function PassesAddress(Parameter: TVariableSymbol): Boolean;
begin
  Result := (Parameter.Passing in [paVar, paOut, paConstRef]) or not IsScalar(Parameter.Typ);
end;

function HasBound(Parameter: TVariableSymbol): Boolean;
begin
  Result := (Parameter.Typ.Kind = tyOpenArray) or
    ((tfOpenString in Parameter.Typ.Flags) and (Parameter.Storage = stParameter) and
    (Parameter.Passing in [paVar, paOut]));
end;

function HasResultAddress(Signature: TSignature): Boolean;
begin
  Result := (Signature.ResultType <> nil) and not IsScalar(Signature.ResultType);
end;

function SelfIsAddress(Method: TRoutineSymbol): Boolean;
begin
  if rfClassMethod in Method.Flags then
    Result := False
  else if Method.Structure.Kind = tyHelper then
    Result := not (Method.Structure.Extended.Kind in [tyClass, tyInterface])
  else
    Result := Method.Structure.Kind in [tyRecord, tyObject];
end;

function IsNested(Routine: TRoutineSymbol): Boolean;
begin
  Result := (Routine.Owner <> nil) and (Routine.Structure = nil) and not (rfExternal in Routine.Flags);
end;

function IsPlain(Routine: TRoutineSymbol): Boolean;
begin
  Result := not Routine.HasSelf and not IsNested(Routine);
end;

function ArgumentCount(Signature: TSignature): Integer;
var
  Index: Integer;
begin
  Result := Length(Signature.Parameters);
  for Index := 0 to High(Signature.Parameters) do
    Inc(Result, Ord(HasBound(Signature.Parameters[Index])));
end;

end.
