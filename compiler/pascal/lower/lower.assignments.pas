{ Lowers assignments.

  The side that calls something is evaluated first, so a call cannot move a place that has already been found. A
  function's result is moved into its target rather than copied and released. }
unit Lower.Assignments;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Lower.Code;

procedure LowerAssignment(Code: TCode; Target, Value: PExpression);
procedure LowerModification(Code: TCode; Statement: PStatement);
{ The same as an assignment, to a place that has been found. }
procedure AssignTo(Code: TCode; const Target: TLocation; Value: PExpression);

implementation

uses
  Model.Symbols, Model.Types, IR.Instructions, Lower.Arithmetic, Lower.Calls, Lower.Catalog, Lower.Effects,
  Lower.Expressions, Lower.Locations, Lower.Managers, Lower.Shapes, Lower.Strings, Lower.Temporaries;

const
  { Up to this size, a managed value that is replaced is first moved aside. }
  MovedAsideLimit = 256;

{ The scalar to store, or the address of the aggregate to copy. }
function LowerSource(Code: TCode; Value: PExpression): TValue;
begin
  if IsCounted(Value^.Typ) then
    Result := LowerOwned(Code, Value)
  else if IsScalar(Value^.Typ) then
    Result := LowerValue(Code, Value)
  else
    Result := LowerAddress(Code, Value);
end;

{ The old value is released last, so that a destructor finds the new one in place. }
procedure MoveAggregate(Code: TCode; Typ: TType; Target, Source: TValue);
var
  Old: TValue;
begin
  Old := Code.NewRoom(Typ.Size, Typ.Alignment);
  Code.CopyMemory(Old, Target, Typ.Size);
  Code.CopyMemory(Target, Source, Typ.Size);
  Manage(Code, acRelease, InMemory(Typ, Old));
end;

function CanMove(Code: TCode; Value: PExpression; Source: TValue; Mark: Integer): Boolean;
begin
  Result := IsManaged(Value^.Typ) and (Value^.Typ.Size <= MovedAsideLimit) and
    not (trOperators in TraitsOf(Code.Catalog, Value^.Typ)) and
    ((Value^.Kind = ekZero) or ((Value^.Kind = ekCall) and Disown(Code, Mark, Source)));
end;

procedure StoreSource(Code: TCode; const Target: TLocation; Value: PExpression; Source: TValue; Mark: Integer);
begin
  if IsCounted(Target.Typ) then
    ReplaceValue(Code, Target, Source)
  else if IsScalar(Target.Typ) then
    StoreTo(Code, Target, Source)
  else if CanMove(Code, Value, Source, Mark) then
    MoveAggregate(Code, Target.Typ, AddressAt(Code, Target), Source)
  else
    AssignAggregate(Code, Target.Typ, AddressAt(Code, Target), Source, FlagsOf(Code, Target));
end;

function IsPlainZero(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekZero) and not IsScalar(Value^.Typ) and not IsManaged(Value^.Typ);
end;

procedure AssignTo(Code: TCode; const Target: TLocation; Value: PExpression);
var
  Mark: Integer;
begin
  Mark := Code.Busy.Count;
  if IsPlainZero(Value) then
    Code.ZeroMemory(AddressAt(Code, Target), Target.Typ.Size, FlagsOf(Code, Target))
  else if Target.Typ.Kind = tyShortString then
    LowerShortInto(Code, AddressAt(Code, Target), Code.PointerConstant(Target.Typ.High), Value)
  else
    StoreSource(Code, Target, Value, LowerSource(Code, Value), Mark);
end;

{ Whether nobody can look at the target while the call runs. }
function IsHiddenFrom(Call, Target: PExpression): Boolean;
var
  Variable: TVariableSymbol;
begin
  if (Target^.Kind <> ekVariable) or (Call^.Kind <> ekCall) then
    Exit(False);
  Variable := TVariableSymbol(Target^.Symbol);
  Result := (Variable.Storage in [stLocal, stResult]) and (Variable.Flags * [vfAddressTaken, vfCaptured] = []) and
    not MayMention(Call, Variable);
end;

{ A managed result must start empty, unless it has operators: then it starts as fpc's does, as the target was. }
function CanBuildInPlace(Code: TCode; Target, Value: PExpression): Boolean;
begin
  Result := not IsScalar(Target^.Typ) and (Target^.Typ.Size = Value^.Typ.Size) and not (efAllocates in Value^.Flags) and
    (not IsManaged(Target^.Typ) or (trOperators in TraitsOf(Code.Catalog, Target^.Typ))) and
    not (bfHasTry in Code.BodyFlags) and IsHiddenFrom(Value, Target);
end;

{ Whether a counted value is held by a temporary on its way: because finding the target can raise, or because it is an
  interface that would linger under fpc. }
function GoesThroughTemporary(Target, Value: PExpression): Boolean;
begin
  if not IsCounted(Target^.Typ) or not MayCall(Value) then
    Result := False
  else if (Target^.Typ.Kind = tyInterface) and not (tfFunctionReference in Target^.Typ.Flags) then
    Result := not IsHiddenFrom(Value, Target) or (vfPassedByReference in TVariableSymbol(Target^.Symbol).Flags)
  else
    Result := MayCall(Target);
end;

procedure LowerAssignment(Code: TCode; Target, Value: PExpression);
var
  Mark: Integer;
  Source: TValue;
  Location: TLocation;
begin
  Mark := Code.Busy.Count;
  if CanBuildInPlace(Code, Target, Value) then
    LowerCall(Code, Value, LowerAddress(Code, Target))
  else if (Target^.Typ.Kind = tyShortString) and (Target^.Kind = ekVariable) and not IsPlainZero(Value) then
  begin
    Source := LowerAddress(Code, Target);
    LowerShortInto(Code, Source, CapacityOf(Code, Target), Value);
  end
  else if GoesThroughTemporary(Target, Value) then
  begin
    Source := LowerValue(Code, Value);
    Location := LowerLocation(Code, Target);
    RetainValue(Code, Source, Target^.Typ);
    ReplaceValue(Code, Location, Source);
  end
  else if MayCall(Target) or IsPlainZero(Value) or ((Target^.Typ.Kind = tyShortString) and not MayCall(Value)) then
    AssignTo(Code, LowerLocation(Code, Target), Value)
  else if Target^.Typ.Kind = tyShortString then
  begin
    Source := LowerAddress(Code, Value);
    Code.CallHelper('ShortAssign', [LowerAddress(Code, Target), Code.PointerConstant(Target^.Typ.High), Source]);
  end
  else if not LowerAppend(Code, Target, Value) then
  begin
    Source := LowerSource(Code, Value);
    StoreSource(Code, LowerLocation(Code, Target), Value, Source, Mark);
  end;
end;

procedure LowerModification(Code: TCode; Statement: PStatement);
var
  Target: TLocation;
  Value: TValue;
begin
  if MayCall(Statement^.Target) and not MayCall(Statement^.Value) then
  begin
    Target := LowerLocation(Code, Statement^.Target);
    Value := LowerValue(Code, Statement^.Value);
  end
  else
  begin
    Value := LowerValue(Code, Statement^.Value);
    Target := LowerLocation(Code, Statement^.Target);
  end;
  Value := Operate(Code, Statement^.Operation, Target.Typ, LoadFrom(Code, Target), Value);
  if (Target.Kind = lkVariable) and (Target.Typ.Size < 4) then
    Value := Normalized(Code, Value, Target.Typ);
  StoreTo(Code, Target, Value);
end;

end.
