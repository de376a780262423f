{ Calls: choosing the routine, passing the arguments, and finding Self.

  What stands before a method's name is its subject: an instance, a class reference, or a type. The subject and the kind
  of method together say what Self is, whether the call is virtual, and whether a constructor allocates. }
unit Check.Calls;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Calls an ekOverloads or a procedural value. The arguments are operands. A procedure's call has no type. }
function CallWith(Callee: PExpression; const Arguments: array of PExpression): PExpression;
function CallRoutine(Routine: TRoutineSymbol; Subject: PExpression; const Arguments: array of PExpression): PExpression;
{ Calls one of the runtime's helpers. }
function CallRuntime(const Name: AnsiString; const Arguments: array of PExpression): PExpression;
{ Follows a call with the test of IOResult that $I+ asks for. }
function WithIoCheck(Call: PExpression): PExpression;

{ A method pointer outlives the expression, so it Escapes. }
function SelfArgument(Subject: PExpression; Routine: TRoutineSymbol; Escapes: Boolean): PExpression;
function DispatchOf(Overloads: PExpression; Routine: TRoutineSymbol): TDispatch;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, Syntax.Switches, Syntax.Tree, Model.Types, Check.Arrays, Check.Closures,
  Check.Constructors, Check.Conversions, Check.Names, Check.Nodes, Check.Ordinals, Check.Overloads, Check.Places,
  Check.Procedurals, Check.PureCalls, Check.Ranking, Check.State, Check.Strings, Check.Values;

function RefuseReference(Argument: PExpression; Typ: TType): PExpression;
begin
  Result := WrongAt(Argument^.Position, 'a variable passed by reference must match exactly: expected ' +
    TypeName(Typ) + ', but found ' + Describe(Argument));
end;

function PassByReference(Argument: PExpression; Typ: TType): PExpression;
begin
  if (Argument^.Kind = ekOverloads) or (Argument^.Kind = ekType) then
    Argument := AsValue(Argument);
  if ReferenceLevel(Argument, Typ) = lvNone then
  begin
    if not IsPlace(Argument) then
      Exit(UsePlace(Argument, puChange));
    Exit(RefuseReference(Argument, Typ));
  end;
  if Typ.Kind <> tyOpenArray then
    Exit(UsePlace(Argument, puChange));
  if (Argument^.Kind = ekPrimitive) and (Argument^.Primitive = prSlice) then
    NoteUse(Argument^.Operands^[0]^.Left, puChange);
  if (Argument^.Typ.Kind <> tyDynamicArray) and not (Argument^.Kind in [ekPrimitive, ekSequence, ekCall]) and
    ((Argument^.Kind <> ekList) or (Argument^.Count > 0)) then
    Argument := UsePlace(Argument, puChange);
  Result := Convert(Argument, Typ);
end;

function LiesInMemory(Value: PExpression): Boolean;
begin
  Result := IsPlace(Value) or (Value^.Kind in [ekField, ekIndex, ekCall, ekSequence, ekAs]) or
    (Value^.Typ.Kind in [tyError, tySet, tyRecord, tyArray]) or IsTextConstant(Value) or
    ((Value^.Kind = ekConvert) and (Value^.Conversion = cvReinterpret) and LiesInMemory(Value^.Left));
end;

function PassUntyped(Argument: PExpression): PExpression;
begin
  if (Argument^.Kind = ekOverloads) and not (efAddressOf in Argument^.Flags) and
    (TypeAsValue(Argument).Kind = tyUntyped) then
    Exit(Dereferenced(CodeAddress(Argument, Context.PointerType), Context.UntypedType));
  Result := AsUncalled(Argument);
  if IsTextConstant(Result) and (Result^.Value^.Count > 0) then
    Result := Indexed(Reinterpreted(Result, Context.PointerTo(Result^.Typ.Element)), NewSize(0))
  else if Origin(Result) <> Result then
    Result := Origin(Result)
  else if not LiesInMemory(Result) then
    Result := WrongAt(Result^.Position, 'a variable is expected');
  NoteUse(Result, puBorrow);
end;

{ Through a procedural value, fpc takes any variable that converts to the parameter's type with the same bits. }
function AsLooseReference(Argument: PExpression; Parameter: TVariableSymbol): PExpression;
begin
  Result := Argument;
  if (Parameter.Passing in [paVar, paOut]) and IsPlace(Argument) and (Argument^.Typ.Size = Parameter.Typ.Size) and
    ([Argument^.Typ.Kind, Parameter.Typ.Kind] <= [tyInteger, tyPointer, tyClass, tyClassReference]) and
    (NativeLevel(Argument, Parameter.Typ) <> lvNone) then
    Result := Reinterpreted(Argument, Parameter.Typ);
end;

function Pass(Argument: PExpression; Parameter: TVariableSymbol): PExpression;
begin
  if (Parameter.Passing in [paVar, paOut]) and (Parameter.Typ.Kind = tyAnsiString) and
    not Parameter.Module.IsRuntime and
    (Argument^.Typ.Kind = tyAnsiString) and (Argument^.Typ.CodePage <> Parameter.Typ.CodePage) then
    Exit(RefuseReference(Argument, Parameter.Typ));
  if Parameter.Passing in [paVar, paOut] then
    Exit(PassByReference(Argument, Parameter.Typ));
  if Parameter.Typ.Kind = tyUntyped then
    Exit(PassUntyped(Argument));
  Result := Convert(Argument, Parameter.Typ);
  if Parameter.Passing = paConstRef then
    NoteUse(Result, puBorrow);
end;

{ An argument beyond those that a C routine declares, promoted as in C. }
function PassVariadic(Argument: PExpression): PExpression;
begin
  Result := AsValue(Argument);
  if IsTextConstant(Result) or IsCharArray(Result^.Typ) then
    Result := Convert(Result, Context.PointerTo(Result^.Typ.Element))
  else if Result^.Typ.Kind in [tyAnsiString, tyUnicodeString] then
    Result := NewConversion(cvStringToPointer, Result, Context.PointerTo(Result^.Typ.Element))
  else if (Result^.Typ.Kind = tyFloat) and ((Result^.Typ.Size = 4) or (Result^.Kind = ekConstant)) then
    Result := Convert(Result, Context.DoubleType)
  else if IsOrdinal(Result^.Typ) and (Result^.Typ.Size < 4) then
    Result := Resized(Result, Context.LongIntType);
end;

function RefuseCount(Callee: PExpression; Signature: TSignature; Count: Integer): PExpression;
var
  Name, Wanted: AnsiString;
begin
  Name := 'the procedural value';
  if Callee^.Kind = ekOverloads then
    Name := Quoted(Callee^.Symbol.Spelling);
  Wanted := IntegerText(Length(Signature.Parameters));
  if Signature.Required < Length(Signature.Parameters) then
    Wanted := IntegerText(Signature.Required) + ' to ' + Wanted;
  Result := Wrong('wrong number of arguments: ' + Name + ' takes ' + Wanted + ', but got ' + IntegerText(Count));
end;

type
  TArgumentList = array of PExpression;

{ The arguments, with the items of the last in its place. }
function Spread(const Arguments: array of PExpression): TArgumentList;
var
  Index: Integer;
begin
  Result := nil;
  SetLength(Result, High(Arguments) + Arguments[High(Arguments)]^.Count);
  for Index := 0 to High(Result) do
    if Index < High(Arguments) then
      Result[Index] := Arguments[Index]
    else
      Result[Index] := Arguments[High(Arguments)]^.Operands^[Index - High(Arguments)];
end;

function NewCall(Callee: PExpression; Signature: TSignature; const Arguments: array of PExpression): PExpression;
var
  Index: Integer;
  Argument: PExpression;
  Failed: Boolean;
begin
  if Signature.SpreadsList and (High(Arguments) = Length(Signature.Parameters)) and
    (Arguments[High(Arguments)]^.Kind = ekList) then
    Exit(NewCall(Callee, Signature, Spread(Arguments)));
  if not TakesCount(Signature, Length(Arguments)) then
    Exit(RefuseCount(Callee, Signature, Length(Arguments)));
  Result := NewExpression(ekCall, Signature.ResultType);
  if Length(Arguments) > Length(Signature.Parameters) then
    ReserveOperands(Result, Length(Arguments))
  else
    ReserveOperands(Result, Length(Signature.Parameters));
  Failed := False;
  for Index := 0 to Result^.Count - 1 do
  begin
    if Index > High(Arguments) then
      Argument := Signature.Parameters[Index].Initial
    else if Index > High(Signature.Parameters) then
      Argument := PassVariadic(Arguments[Index])
    else if Callee^.Kind <> ekOverloads then
      Argument := Pass(AsLooseReference(Arguments[Index], Signature.Parameters[Index]), Signature.Parameters[Index])
    else
      Argument := Pass(Arguments[Index], Signature.Parameters[Index]);
    Failed := Failed or IsWrong(Argument);
    Result^.Operands^[Index] := Argument;
  end;
  Here.Position := Result^.Position;
  if Failed then
    Result := Invalid;
end;

function ClassArgument(Subject: PExpression): PExpression;
begin
  if Subject^.Kind = ekType then
  begin
    if Subject^.Typ.Kind = tyHelper then
      Exit(NewClass(Subject^.Typ.Extended));
    Exit(NewClass(Subject^.Typ));
  end;
  case Subject^.Typ.Kind of
    tyClassReference: Result := Subject;
    tyClass: Result := NewPrimitive(prClassOf, Context.ClassReferenceTo(Subject^.Typ), [Subject]);
  else
    Result := NewClass(Subject^.Typ);
  end;
end;

function SelfArgument(Subject: PExpression; Routine: TRoutineSymbol; Escapes: Boolean): PExpression;
const
  UseOfSelf: array[Boolean] of TUse = (puChange, puAddress);
var
  Wanted: TType;
begin
  if rfClassMethod in Routine.Flags then
    Exit(ClassArgument(Subject));
  if (Subject^.Kind = ekType) or (Subject^.Typ.Kind = tyClassReference) then
    Exit(WrongName('', Routine, ' needs an instance: only class methods can be called on a class'));
  Result := Subject;
  Wanted := Routine.Structure;
  if (Wanted.Kind = tyHelper) and not (Subject^.Typ.Kind in StructureKinds) and (Subject^.Kind = ekConstant) then
    Result := Convert(Subject, Wanted.Extended);
  if not (Result^.Typ.Kind in [tyClass, tyInterface]) then
    NoteUse(Result, UseOfSelf[Escapes]);
end;

function DispatchOf(Overloads: PExpression; Routine: TRoutineSymbol): TDispatch;
begin
  if (Routine.Structure = nil) or not (rfVirtual in Routine.Flags) then
    Result := dkStatic
  else if Routine.Structure.Kind = tyInterface then
    Result := dkInterface
  else if (efInherited in Overloads^.Flags) and not (efOfExtended in Overloads^.Flags) then
    Result := dkStatic
  else
    Result := dkVirtual;
end;

function WithIoCheck(Call: PExpression): PExpression;
var
  Steps: TSteps;
begin
  if not IsOn(swIoChecks) or IsWrong(Call) then
    Exit(Call);
  Steps.Clear;
  Result := nil;
  if Call^.Typ = nil then
    Steps.Evaluate(Call)
  else
    Result := Steps.Hold(Call);
  Steps.Evaluate(CallRuntime('CheckIO', []));
  Result := Steps.Yield(Result);
end;

{ Within a method, `TAncestor.Name` is a call on Self that is not virtual. }
procedure RedirectToSelf(Callee: PExpression; Routine: TRoutineSymbol);
var
  Own: TVariableSymbol;
begin
  if (Callee^.Left^.Kind <> ekType) or (rfClassMethod in Routine.Flags) or
    ((Routine.Form = rkConstructor) and (Callee^.Left^.Typ.Kind <> tyObject)) then
    Exit;
  Own := EnclosingSelf;
  if (Own <> nil) and DescendsFrom(Own.Typ, Callee^.Left^.Typ) and
    ((Own.Typ.Kind = tyObject) or HasFeature(msClassicProcVars)) then
  begin
    Callee^.Left := NewVariable(Own);
    Include(Callee^.Flags, efInherited);
  end;
end;

function CompleteMethodCall(Call, Callee: PExpression; Routine: TRoutineSymbol): PExpression;
begin
  if Callee^.Left = nil then
    Exit(WrongName('', Routine, ' needs an instance'));
  RedirectToSelf(Callee, Routine);
  Call^.Flags := Callee^.Flags * [efInherited];
  Call^.Dispatch := DispatchOf(Callee, Routine);
  if (rfAbstract in Routine.Flags) and (Call^.Dispatch = dkStatic) then
    Exit(WrongName('the abstract method ', Routine, ' cannot be called directly'));
  if (Call^.Dispatch = dkVirtual) and (IsOn(swRangeChecks) or IsOn(swObjectChecks)) then
    Include(Call^.Flags, efRangeCheck);
  if Routine.Form = rkConstructor then
    Exit(CompleteConstruction(Call, Callee^.Left));
  Call^.Left := SelfArgument(Callee^.Left, Routine, False);
  if IsWrong(Call^.Left) then
    Exit(Invalid);
  if (Call^.Dispatch = dkVirtual) and (Call^.Left^.Typ.Kind = tyClass) and IsOn(swObjectChecks) then
    Call^.Left := NewExpression(ekAs, Call^.Left^.Typ, Call^.Left, NewClass(Routine.Structure));
  if (Routine.Form = rkDestructor) and (Call^.Left^.Typ.Kind = tyClass) and not (efInherited in Call^.Flags) then
    Include(Call^.Flags, efFrees);
  Result := Call;
end;

function CallChosen(Callee: PExpression; Routine: TRoutineSymbol; const Arguments: array of PExpression): PExpression;
begin
  Result := FoldCall(Routine, Arguments, Here.Routine = nil);
  if Result <> nil then
    Exit;
  Result := NewCall(Callee, Routine.Signature, Arguments);
  if Result^.Kind = ekError then
    Exit;
  Result^.Symbol := Routine;
  if Routine.Module.IsSystem and (Spelling(Routine.Name) = 'stringrefcount') then
    Context.CountsReferences := True;
  if Routine.Directives <> nil then
    WarnOfHints(Routine);
  if Routine.HasSelf then
    Result := CompleteMethodCall(Result, Callee, Routine);
  if rfIoCheck in Routine.Flags then
    Result := WithIoCheck(Result);
end;

function CallRoutine(Routine: TRoutineSymbol; Subject: PExpression; const Arguments: array of PExpression): PExpression;
begin
  Result := CallChosen(SingleOverload(Routine, Subject), Routine, Arguments);
end;

function CallRuntime(const Name: AnsiString; const Arguments: array of PExpression): PExpression;
var
  Routine: TSymbol;
begin
  Routine := Context.FindRuntime(Name);
  if Routine = nil then
    Exit(Unsupported('the runtime routine ' + Name));
  Result := NewCall(SingleOverload(Routine, nil), TRoutineSymbol(Routine).Signature, Arguments);
  Result^.Symbol := Routine;
end;

function RefuseOverloads(Callee: PExpression; const Arguments: array of PExpression; IsTied: Boolean): PExpression;
const
  MostNotes = 8;
var
  Index: Integer;
  Types: AnsiString;
  Symbol: TSymbol;
begin
  Types := '';
  for Index := 0 to High(Arguments) do
  begin
    if Index > 0 then
      Types := Types + ', ';
    Types := Types + Describe(Arguments[Index]);
  end;
  if IsTied then
    Result := WrongName('cannot tell which overload of ', Callee^.Symbol, ' is meant for (' + Types + ')')
  else if Callee^.Symbol.Kind = syGeneric then
    Exit(WrongName('the generic routine ', Callee^.Symbol, ' must be specialized'))
  else
    Result := WrongName('no overload of ', Callee^.Symbol, ' takes (' + Types + ')');
  for Index := Callee^.Count - 1 downto 0 do
  begin
    Symbol := Candidate(Callee, Index);
    if (Symbol.Kind = syRoutine) and (Callee^.Count <= MostNotes) then
      Note(Symbol.Position, 'there is ' + Symbol.Spelling + SignatureText(TRoutineSymbol(Symbol).Signature));
  end;
end;

function IsRuntimeRoutine(Symbol: TSymbol; const Name: AnsiString): Boolean;
begin
  Result := Symbol.Module.IsRuntime and (Symbol.Name = Context.RuntimeSymbol(Name).Name);
end;

{ Reset and Rewrite of a typed file are those of an untyped one, with the size of its elements. }
function OpensTypedFile(Callee: PExpression; const Arguments: array of PExpression): Boolean;
begin
  Result := (Length(Arguments) = 1) and (Arguments[0]^.Typ.Kind = tyFile) and (Arguments[0]^.Typ.Element <> nil) and
    (IsRuntimeRoutine(Callee^.Symbol, 'Reset') or IsRuntimeRoutine(Callee^.Symbol, 'Rewrite'));
end;

function CallOverloads(Callee: PExpression; const Arguments: array of PExpression): PExpression;
var
  Routine: TRoutineSymbol;
  IsTied: Boolean;
begin
  if OpensTypedFile(Callee, Arguments) then
    Exit(CallOverloads(Callee, [Arguments[0], NewOrdinal(Arguments[0]^.Typ.Element.Size, Context.LongIntType)]));
  if (Length(Arguments) = 2) and (Arguments[0]^.Typ.Kind = tyText) and IsRuntimeRoutine(Callee^.Symbol,
    'SetTextBuf') then
    Exit(CallOverloads(Callee, [Arguments[0], Arguments[1], NewSize(Arguments[1]^.Typ.Size)]));
  if (Callee^.Count = 1) and (Callee^.Symbol.Kind = syRoutine) then
    Exit(CallChosen(Callee, TRoutineSymbol(Callee^.Symbol), Arguments));
  Routine := BestOverload(Callee, Arguments, IsTied);
  if (Routine = nil) or IsTied then
    Result := RefuseOverloads(Callee, Arguments, IsTied)
  else
    Result := CallChosen(Callee, Routine, Arguments);
end;

function CallWith(Callee: PExpression; const Arguments: array of PExpression): PExpression;
var
  Argument: PExpression;
begin
  for Argument in Arguments do
    if IsWrong(Argument) then
      Exit(Invalid);
  if Callee^.Kind = ekOverloads then
    Exit(CallOverloads(Callee, Arguments));
  if tfFunctionReference in Callee^.Typ.Flags then
    Exit(CallReference(Callee, Arguments));
  if Callee^.Typ.Kind <> tyRoutine then
    Exit(Expected('a routine', Callee));
  Result := NewCall(Callee, Callee^.Typ.Signature, Arguments);
  Result^.Dispatch := dkIndirect;
  Result^.Right := Callee;
end;

end.
