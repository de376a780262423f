{ Lowers calls of every kind, and routines taken as values.

  Arguments are borrowed: a callee that wants a copy of its own makes one. An aggregate result goes to memory that the
  caller provides and that nothing else can reach, so the callee may write it at any time. }
unit Lower.Calls;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, IR.Instructions, Lower.Code;

{ Gives a scalar result, owned if it is counted, or the address of an aggregate one. That is Into, if it is given. }
function LowerCall(Code: TCode; Call: PExpression; Into: TValue = NoValue; UsesValue: Boolean = True): TValue;
procedure LowerCallStatement(Code: TCode; Call: PExpression);
{ An instance, class or interface; or the address of any other value. }
function LowerSelf(Code: TCode; Expression: PExpression): TValue;
{ An ekRoutine as the address of its code, and as a pair in memory. }
function LowerCodeAddress(Code: TCode; Expression: PExpression): TValue;
function LowerClosure(Code: TCode; Expression: PExpression): TValue;

implementation

uses
  Syntax.Switches, Syntax.Tree, Model.Types, IR.Modules, IR.Opcodes, Lower.Arrays, Lower.Callbacks, Lower.Catalog,
  Lower.Classes, Lower.Effects, Lower.Expressions, Lower.Facts, Lower.Foreign, Lower.Frames, Lower.Intrinsics,
  Lower.Locations, Lower.Managers, Lower.Shapes, Lower.Strings, Lower.Temporaries;

const
  { fpc passes a constant record up to this size by value, so the callee must not see later changes to it. }
  ByValueSize = 16;

type
  { A call whose IR arguments are being gathered. }
  TCallSite = record
    Call: PExpression;
    { Nil for a call through a procedural value. }
    Callee: TRoutineSymbol;
    Signature: TSignature;
    Arguments: TArguments;
    { Where Self is among the arguments, or -1; and where the parameters start. }
    SelfIndex, FirstParameter: Integer;
    { The code to call, once it is known. }
    Target: TValue;
    UsesValue: Boolean;
  end;

function LowerSelf(Code: TCode; Expression: PExpression): TValue;
begin
  if Expression^.Typ.Kind in [tyClass, tyClassReference, tyInterface] then
    Result := LowerValue(Code, Expression)
  else
    Result := LowerAddress(Code, Expression);
end;

{ A class that is given to a class method does not escape if the method never looks at it. }
function IgnoresItsClass(Call: PExpression): Boolean;
var
  Method: TRoutineSymbol;
begin
  Method := TRoutineSymbol(Call^.Symbol);
  if (Call^.Kind <> ekCall) or (Call^.Left^.Kind <> ekClass) or not (rfClassMethod in Method.Flags) then
    Exit(False);
  if Call^.Dispatch = dkVirtual then
    Method := Call^.Left^.Subject.Slots[Method.Slot];
  Result := not Method.Module.IsRuntime and (Method.Body <> nil) and (Method.SelfVariable <> nil)
    and not (bfHasAssembler in TBody(Method.Body).Flags) and (Method.SelfVariable.Readings = 0);
end;

function LowerReceiver(Code: TCode; Expression: PExpression): TValue;
var
  Method: TRoutineSymbol;
  Receiver: PExpression;
begin
  Method := TRoutineSymbol(Expression^.Symbol);
  Receiver := Expression^.Left;
  if (Receiver = nil) or IgnoresItsClass(Expression) then
    Result := Code.PointerConstant(0)
  else if SelfIsAddress(Method) and (Receiver^.Kind <> ekClass) then
    Result := LowerAddress(Code, Receiver)
  else
  begin
    Result := LowerSelf(Code, Receiver);
    if (rfClassMethod in Method.Flags) and (Receiver^.Typ.Kind in [tyClass, tyObject]) then
      Result := TableOf(Code, Result, Receiver^.Typ);
  end;
end;

{ A table starts with a size and its negation, which an object that was never constructed will not point to. }
procedure CheckTable(Code: TCode; Table: TValue);
var
  Size: TValue;
begin
  Code.FailIf(Code.LogicalNot(Table), 'ObjectCheckError');
  Size := Code.LoadPointer(Table);
  Code.FailIf(Code.LogicalNot(Size), 'ObjectCheckError');
  Size := Code.Binary(opAdd, Size, Code.LoadPointer(Table, Code.PointerSize));
  Code.FailIf(Code.CompareWith(cdNotEqual, Size, 0), 'ObjectCheckError');
end;

function CodeOf(Code: TCode; Expression: PExpression; Receiver: TValue): TValue;
var
  Method: TRoutineSymbol;
begin
  Method := TRoutineSymbol(Expression^.Symbol);
  if Expression^.Dispatch = dkInterface then
    Exit(LoadSlot(Code, Code.LoadPointer(Receiver), Method));
  if (Expression^.Dispatch = dkStatic) or (rfFinal in Method.Flags) then
    Exit(Code.AddressOf(Code.Catalog.GlobalOf(Method)));
  if Expression^.Left^.Kind = ekClass then
    Exit(Code.AddressOf(Code.Catalog.GlobalOf(Expression^.Left^.Subject.Slots[Method.Slot])));
  if efRangeCheck in Expression^.Flags then
    Code.FailIf(Code.LogicalNot(Receiver), 'ObjectCheckError');
  if not (rfClassMethod in Method.Flags) and (Expression^.Left^.Typ.Kind <> tyClassReference) then
    Receiver := TableOf(Code, Receiver, Expression^.Left^.Typ);
  if (efRangeCheck in Expression^.Flags) and (Method.Structure.Kind = tyObject) then
    CheckTable(Code, Receiver);
  Result := LoadSlot(Code, Receiver, Method);
end;

function LowerCodeAddress(Code: TCode; Expression: PExpression): TValue;
begin
  if IsScalar(Expression^.Typ) and NeedsCallbackThunk(TRoutineSymbol(Expression^.Symbol)) then
    Result := CallbackAddress(Code, TRoutineSymbol(Expression^.Symbol))
  else if (Expression^.Left = nil) or (Expression^.Dispatch = dkStatic) then
    Result := Code.AddressOf(Code.Catalog.GlobalOf(Expression^.Symbol))
  else
    Result := CodeOf(Code, Expression, LowerReceiver(Code, Expression));
end;

function EnclosingFrame(Code: TCode; Routine: TRoutineSymbol): TValue;
begin
  if IsNested(Routine) then
    Result := FrameOf(Code, Routine.Owner)
  else
    Result := Code.PointerConstant(0);
end;

function LowerClosure(Code: TCode; Expression: PExpression): TValue;
var
  Environment: TValue;
begin
  if Expression^.Typ.RoutineKind = rtMethod then
    Environment := LowerReceiver(Code, Expression)
  else
    Environment := EnclosingFrame(Code, TRoutineSymbol(Expression^.Symbol));
  Result := TemporaryAggregate(Code, Expression^.Typ);
  if Expression^.Left = nil then
    Code.Store(wdWhole, Result, LowerCodeAddress(Code, Expression))
  else
    Code.Store(wdWhole, Result, CodeOf(Code, Expression, Environment));
  Code.Store(wdWhole, Result, Environment, Code.PointerSize);
end;

{ Whether nothing that a callee can reach is this value. }
function IsPrivate(Operand: PExpression): Boolean;
var
  Variable: TVariableSymbol;
begin
  while (Operand^.Kind in [ekField, ekIndex]) and (Operand^.Left^.Typ.Kind in [tyRecord, tyArray]) do
    Operand := Operand^.Left;
  if Operand^.Kind <> ekVariable then
    Exit(Operand^.Kind in [ekConstant, ekZero, ekCall, ekRoutine, ekAggregate]);
  Variable := TVariableSymbol(Operand^.Symbol);
  Result := (Variable.Passing = paConst) or (vfReadOnly in Variable.Flags);
end;

function LowerAggregateArgument(Code: TCode; Parameter: TVariableSymbol; Operand: PExpression): TValue;
var
  Source: TValue;
begin
  Result := LowerAddress(Code, Operand);
  if (Parameter.Passing = paConst) and (Parameter.Typ.Kind in [tyRecord, tyRoutine]) and
    (Parameter.Typ.Size <= ByValueSize) and not IsManaged(Parameter.Typ) and not IsPrivate(Operand) then
  begin
    Source := Result;
    Result := TemporaryAggregate(Code, Parameter.Typ);
    Code.CopyMemory(Result, Source, Parameter.Typ.Size);
  end;
end;

procedure LowerArgument(Code: TCode; var Site: TCallSite; Index, Slot: Integer);
var
  Parameter: TVariableSymbol;
  Operand: PExpression;
begin
  Parameter := Site.Signature.Parameters[Index];
  Operand := Site.Call^.Operands^[Index];
  if Parameter.Typ.Kind = tyOpenArray then
    Site.Arguments[Slot] := LowerOpenArray(Code, Operand, Site.Arguments[Slot + 1])
  else if not PassesAddress(Parameter) then
    Site.Arguments[Slot] := LowerValue(Code, Operand)
  else
  begin
    Site.Arguments[Slot] := LowerAggregateArgument(Code, Parameter, Operand);
    if HasBound(Parameter) then
      Site.Arguments[Slot + 1] := CapacityOf(Code, Operand);
  end;
end;

{ Evaluates the arguments that may call something, or else the others. Like fpc, it goes from the last to the first. }
procedure LowerArguments(Code: TCode; var Site: TCallSite; Calling: Boolean);
var
  Index, Slot: Integer;
begin
  Slot := Site.FirstParameter + ArgumentCount(Site.Signature);
  for Index := High(Site.Signature.Parameters) downto 0 do
  begin
    Dec(Slot, 1 + Ord(HasBound(Site.Signature.Parameters[Index])));
    if (Site.Arguments[Slot] = NoValue) and (not Calling or MayCall(Site.Call^.Operands^[Index])) then
      LowerArgument(Code, Site, Index, Slot);
  end;
end;

{ Those that a C routine takes beyond its parameters. }
procedure LowerExtraArguments(Code: TCode; var Site: TCallSite);
var
  Index: Integer;
  Value: TValue;
begin
  for Index := Site.Call^.Count - 1 downto Length(Site.Signature.Parameters) do
  begin
    if not IsScalar(Site.Call^.Operands^[Index]^.Typ) then
      Refuse(Site.Call^.Position, 'passing a record or array to a routine that takes any number of arguments');
    Value := LowerValue(Code, Site.Call^.Operands^[Index]);
    if (Code.Routine.TypeOf(Value) = vtF64) and Code.Catalog.Module.Machine.PassesExtraFloatsAsBits then
      Value := Code.Emit(MakeInstruction(opReinterpret, vtI64, Value));
    Site.Arguments[Length(Site.Arguments) - Site.Call^.Count + Index] := Value;
  end;
end;

procedure EmptyOutArgument(Code: TCode; const Location: TLocation);
begin
  FinalizeAt(Code, Location);
  Manage(Code, acPrepare, Location);
end;

procedure EmptyOutArguments(Code: TCode; const Site: TCallSite);
var
  Index, Slot: Integer;
  Parameter: TVariableSymbol;
  Typ: TType;
  Walk: TWalk;
begin
  Slot := Site.FirstParameter;
  for Index := 0 to High(Site.Signature.Parameters) do
  begin
    Parameter := Site.Signature.Parameters[Index];
    Typ := Site.Call^.Operands^[Index]^.Typ;
    if (Parameter.Passing = paOut) and IsManaged(Typ) then
      if Parameter.Typ.Kind = tyOpenArray then
      begin
        Typ := Parameter.Typ.Element;
        Walk := OpenWalk(Code, Site.Arguments[Slot], Code.Displaced(Site.Arguments[Slot + 1], 1), Typ.Size);
        EmptyOutArgument(Code, InMemory(Typ, Walk.Item));
        CloseWalk(Code, Walk);
      end
      else
        EmptyOutArgument(Code, InMemory(Typ, Site.Arguments[Slot]));
    Inc(Slot, 1 + Ord(HasBound(Parameter)));
  end;
end;

function OpenSite(Call: PExpression): TCallSite;
var
  HasSelf, HasFrame: Boolean;
begin
  Result.Call := Call;
  Result.Callee := nil;
  if Call^.Dispatch = dkIndirect then
  begin
    Result.Signature := Call^.Right^.Typ.Signature;
    HasSelf := Call^.Right^.Typ.RoutineKind = rtMethod;
    HasFrame := Call^.Right^.Typ.RoutineKind = rtNested;
  end
  else
  begin
    Result.Callee := TRoutineSymbol(Call^.Symbol);
    Result.Signature := Result.Callee.Signature;
    HasSelf := Result.Callee.HasSelf;
    HasFrame := IsNested(Result.Callee);
  end;
  Result.FirstParameter := Ord(HasResultAddress(Result.Signature)) + Ord(HasSelf);
  Result.SelfIndex := -1;
  if HasSelf then
    Result.SelfIndex := Result.FirstParameter - 1;
  Result.Arguments := nil;
  SetLength(Result.Arguments, Result.FirstParameter + ArgumentCount(Result.Signature) + Ord(HasFrame) +
    Call^.Count - Length(Result.Signature.Parameters));
  Result.Target := NoValue;
end;

procedure LowerProceduralValue(Code: TCode; var Site: TCallSite);
var
  Pair: TLocation;
  Environment: TValue;
begin
  if Site.Call^.Right^.Typ.RoutineKind = rtPlain then
  begin
    Site.Target := LowerValue(Code, Site.Call^.Right);
    Exit;
  end;
  Pair := LowerLocation(Code, Site.Call^.Right);
  Site.Target := Code.LoadPointer(Pair.Value, Pair.Offset);
  Environment := Code.LoadPointer(Pair.Value, Pair.Offset + Code.PointerSize);
  if Site.SelfIndex >= 0 then
    Site.Arguments[Site.SelfIndex] := Environment
  else
    Site.Arguments[High(Site.Arguments)] := Environment;
end;

function ConstructsValue(const Site: TCallSite): Boolean;
begin
  Result := (efAllocates in Site.Call^.Flags) and SelfIsAddress(Site.Callee);
end;

{ Evaluates Self, or the procedural value, if whether that may call something is as given. }
procedure LowerCallee(Code: TCode; var Site: TCallSite; Calling: Boolean);
var
  Call: PExpression;
begin
  Call := Site.Call;
  if Site.Callee = nil then
  begin
    if MayCall(Call^.Right) = Calling then
      LowerProceduralValue(Code, Site);
  end
  else if (Site.SelfIndex >= 0) and not ConstructsValue(Site) then
  begin
    if ((Call^.Left <> nil) and MayCall(Call^.Left)) = Calling then
      Site.Arguments[Site.SelfIndex] := LowerReceiver(Code, Call);
  end
  else if IsNested(Site.Callee) and not Calling then
    Site.Arguments[High(Site.Arguments)] := EnclosingFrame(Code, Site.Callee);
end;

function NeedsResultCheck(const Site: TCallSite): Boolean;
begin
  Result := Site.UsesValue and (Site.Call^.Dispatch = dkStatic) and (Site.Callee.Body <> nil) and
    (TBody(Site.Callee.Body).ResultIsSet <> nil);
end;

procedure CheckForeignCall(Code: TCode; const Site: TCallSite);
begin
  if Site.Signature.Convention = cvSafeCall then
    Refuse(Site.Call^.Position, 'calling an external routine that is safecall');
  NoteExternalCall(Code, Site.Signature);
end;

function CallMethodOrRoutine(Code: TCode; const Site: TCallSite): TValue;
var
  Receiver, Target: TValue;
begin
  Receiver := NoValue;
  if Site.SelfIndex >= 0 then
    Receiver := Site.Arguments[Site.SelfIndex]
  else if Site.Call^.Dispatch = dkVirtual then
    Receiver := LowerReceiver(Code, Site.Call);
  if (rfExternal in Site.Callee.Flags) and
    (Code.Catalog.Module.Globals[Code.Catalog.GlobalOf(Site.Callee)].Kind = gkExternal) then
    CheckForeignCall(Code, Site);
  if NeedsResultCheck(Site) then
    Target := Code.AddressOf(Code.Catalog.CheckingCopyOf(Site.Callee))
  else
    Target := CodeOf(Code, Site.Call, Receiver);
  Result := Code.CallAt(Target, Site.Callee, Site.Arguments);
  if (Site.Callee.Flags * [rfNoReturn, rfNeverReturns] <> []) and (Site.Call^.Dispatch = dkStatic) then
    Code.Unreachable
  else if (rfExternal in Site.Callee.Flags) and (Site.Signature.ResultType <> nil) and
    IsOrdinal(Site.Signature.ResultType) then
    Result := Normalized(Code, Result, Site.Signature.ResultType);
end;

function IsOwnSelf(Receiver: PExpression): Boolean;
begin
  while Receiver^.Kind = ekConvert do
    Receiver := Receiver^.Left;
  Result := (Receiver^.Kind = ekVariable) and (TVariableSymbol(Receiver^.Symbol).Storage = stSelf);
end;

function ConstructValue(Code: TCode; var Site: TCallSite): TValue;
var
  Typ: TType;
begin
  Typ := Site.Call^.Typ;
  if IsCounted(Typ) then
    Result := Code.NewRoom(Typ.Size, Typ.Alignment)
  else
    Result := TemporaryAggregate(Code, Typ);
  if not IsManaged(Typ) or IsCounted(Typ) then
    Code.ZeroMemory(Result, Typ.Size);
  Site.Arguments[Site.SelfIndex] := Result;
  Code.CallRoutine(Site.Callee, Site.Arguments);
  if IsScalar(Typ) then
    Result := LoadFrom(Code, InMemory(Typ, Result));
end;

{ A constructor call that is made on an object from outside zeroes it, and gives it its method table. What the object
  held is not released, since it may be raw memory. }
function ConstructObject(Code: TCode; const Site: TCallSite): TValue;
var
  Typ: TType;
  Instance: TValue;
begin
  Typ := Site.Call^.Left^.Typ;
  Instance := Site.Arguments[Site.SelfIndex];
  if (tfHasTable in Typ.Flags) and not (efInherited in Site.Call^.Flags) and not IsOwnSelf(Site.Call^.Left) then
  begin
    if not (trPrepared in TraitsOf(Code.Catalog, Typ)) then
      Code.ZeroMemory(Instance, Typ.Size);
    Code.Store(wdWhole, Instance, ClassValue(Code, Typ), Typ.TableOffset);
  end;
  Result := CallMethodOrRoutine(Code, Site);
  if (Site.Call^.Typ <> nil) and (Site.Call^.Typ.Kind = tyBoolean) then
    Result := Code.CompareWith(cdNotEqual, Result, 0);
end;

function CallConstructor(Code: TCode; var Site: TCallSite): TValue;
var
  Call: PExpression;
begin
  Call := Site.Call;
  if ConstructsValue(Site) then
    Result := ConstructValue(Code, Site)
  else if SelfIsAddress(Site.Callee) then
    Result := ConstructObject(Code, Site)
  else if efAllocates in Call^.Flags then
    Result := Code.Call(Code.PointerType, Code.AddressOf(Construction(Code.Catalog, Call)), Site.Arguments)
  else
  begin
    Result := CallMethodOrRoutine(Code, Site);
    if not (efInherited in Call^.Flags) and not ((Code.Symbol.Form = rkConstructor) and IsOwnSelf(Call^.Left)) then
      CallObjectMethod(Code, 'AfterConstruction', Site.Arguments[Site.SelfIndex]);
  end;
end;

function CallSite(Code: TCode; var Site: TCallSite): TValue;
begin
  if Site.Callee = nil then
    Result := CallWith(Code, Code.Catalog.Module.Machine, Site.Signature, Site.Call^.Right^.Typ.RoutineKind = rtPlain,
      Code.ResultTypeOf(Site.Signature), Site.Target, Site.Arguments)
  else if rfIntrinsic in Site.Callee.Flags then
    Result := CallIntrinsic(Code, Site.Callee, Site.Arguments)
  else if (Site.Callee.Form = rkConstructor) and Site.Callee.HasSelf then
    Result := CallConstructor(Code, Site)
  else if efFrees in Site.Call^.Flags then
  begin
    CallObjectMethod(Code, 'BeforeDestruction', Site.Arguments[Site.SelfIndex]);
    Result := CallMethodOrRoutine(Code, Site);
    CallObjectMethod(Code, 'FreeInstance', Site.Arguments[Site.SelfIndex]);
  end
  else
    Result := CallMethodOrRoutine(Code, Site);
end;

function LowerCall(Code: TCode; Call: PExpression; Into: TValue; UsesValue: Boolean): TValue;
var
  Site: TCallSite;
  Calling: Boolean;
begin
  Site := OpenSite(Call);
  LowerExtraArguments(Code, Site);
  Site.UsesValue := UsesValue;
  for Calling := True downto False do
  begin
    LowerCallee(Code, Site, Calling);
    LowerArguments(Code, Site, Calling);
  end;
  EmptyOutArguments(Code, Site);
  if HasResultAddress(Site.Signature) then
  begin
    if Into = NoValue then
      Into := TemporaryAggregate(Code, Site.Signature.ResultType);
    Site.Arguments[0] := Into;
  end;
  Code.MoveTo(Call^.Position);
  Result := CallSite(Code, Site);
  if HasResultAddress(Site.Signature) then
    Result := Into;
end;

procedure LowerCallStatement(Code: TCode; Call: PExpression);
var
  Value: TValue;
begin
  Value := LowerCall(Code, Call, NoValue, False);
  if (Call^.Typ <> nil) and IsCounted(Call^.Typ) and Code.IsOpen then
    Drop(Code, Value, Call^.Typ)
  else if (Call^.Typ <> nil) and Code.IsOpen and Disown(Code, 0, Value) then
    Manage(Code, acRelease, InMemory(Call^.Typ, Value));
end;

end.
