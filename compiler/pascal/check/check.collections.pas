{ The built-in routines on strings and arrays: SetLength, Copy, Insert, Delete and their kin.

  For a string most are calls to the runtime. For a dynamic array they are primitives, since they must know how to copy
  and release an element. }
unit Check.Collections;

{$mode objfpc}{$H+}

interface

uses Model.Builtins, Model.Checked;

{ The arguments are operands, in the right number. }
function CallOnCollection(Builtin: TBuiltin; const Arguments: array of PExpression): PExpression;

implementation

uses Syntax.Switches, Syntax.Tree, Model.Symbols, Model.Types, Check.Arrays, Check.Calls, Check.Conversions,
  Check.Inquiries, Check.Integers, Check.Loops, Check.Nodes, Check.Operators, Check.Ordinals, Check.Places,
  Check.Ranking, Check.State, Check.Strings, Check.Values;

const
  Prefixes: array[tyShortString..tyUnicodeString] of AnsiString = ('Short', 'String', 'Unicode');

function AsSize(Value: PExpression): PExpression;
begin
  Result := Convert(Value, Context.SizeIntType);
end;

function Changed(Argument: PExpression): PExpression;
begin
  Result := AsValue(Argument);
  if Result^.Typ.Kind in StringKinds + [tyDynamicArray] then
    Result := UsePlace(Result, puAssign)
  else
    Result := Expected('a string or a dynamic array', Result);
end;

function CheckSetLength(const Arguments: array of PExpression): PExpression;
var
  Index: Integer;
  Typ: TType;
begin
  Result := NewPrimitive(prSetLength, nil, Arguments);
  Result^.Operands^[0] := Changed(Arguments[0]);
  Typ := Result^.Operands^[0]^.Typ;
  if Typ.Kind = tyError then
    Exit(Invalid);
  for Index := 1 to High(Arguments) do
  begin
    if (Index > 1) and (Typ.Kind <> tyDynamicArray) then
      Exit(WrongType('more lengths than dimensions: the next would be that of ', Typ));
    Result^.Operands^[Index] := AsSize(Arguments[Index]);
    Typ := Typ.Element;
  end;
end;

function CheckCopy(const Arguments: array of PExpression): PExpression;
var
  Source, Start, Count: PExpression;
  Typ: TType;
begin
  Source := AsValue(Arguments[0]);
  Start := NewSize(0);
  Count := NewSize(Context.SizeIntType.High);
  if High(Arguments) >= 1 then
    Start := AsSize(Arguments[1]);
  if High(Arguments) = 2 then
    Count := AsSize(Arguments[2]);
  if Source^.Typ.Kind = tyDynamicArray then
    Exit(NewPrimitive(prCopy, Source^.Typ, [Source, Start, Count]));
  if Source^.Typ.Kind = tyVariant then
    Source := Convert(Source, Context.AnsiStringType);
  if not IsTextual(Source^.Typ) then
    Exit(Expected('a string or a dynamic array', Source));
  if High(Arguments) = 0 then
    Exit(Wrong('Copy of a string needs an index'));
  Typ := CommonString([Source]);
  Result := Reinterpreted(CallRuntime(Prefixes[Typ.Kind] + 'Copy', [Source, Start, Count]), Typ);
end;

{ What is inserted may be another array, a list or one element. }
function AsElements(Source: PExpression; Typ: TType): PExpression;
begin
  if (Source^.Typ.Kind in [tyArray, tyOpenArray]) and EqualTypes(Source^.Typ.Element, Typ.Element) then
    Result := CopyToDynamicArray(Source, Typ)
  else if not (Source^.Typ.Kind in [tyNil, tyPointer, tyVariant]) and (NativeLevel(Source, Typ) <> lvNone) then
    Result := Convert(Source, Typ)
  else
    Result := Convert(WithOperands(ekList, Context.UntypedType, [Source]), Typ);
end;

function CheckInsert(Source, Target, Index: PExpression): PExpression;
var
  Steps: TSteps;
begin
  Target := Changed(Target);
  case Target^.Typ.Kind of
    tyError: Result := Target;
    tyDynamicArray: Result := NewPrimitive(prInsert, nil, [AsElements(Source, Target^.Typ), Target, AsSize(Index)]);
    tyShortString:
      begin
        Steps.Clear;
        Target := Repeatable(Target, Steps);
        Steps.Evaluate(CallRuntime('ShortInsert', [Source, Target, Index, HighOf(Target)]));
        Result := Steps.Yield(nil);
      end;
  else
    Result := CallRuntime(Prefixes[Target^.Typ.Kind] + 'Insert', [Source, Target, Index]);
  end;
end;

function CheckDelete(Target, Index, Count: PExpression): PExpression;
begin
  Target := Changed(Target);
  case Target^.Typ.Kind of
    tyError: Result := Target;
    tyDynamicArray: Result := NewPrimitive(prDelete, nil, [Target, AsSize(Index), AsSize(Count)]);
  else
    Result := CallRuntime(Prefixes[Target^.Typ.Kind] + 'Delete', [Target, Index, Count]);
  end;
end;

{ The type of the first dynamic array among the arguments, or nil. }
function ArrayTypeOf(const Arguments: array of PExpression): TType;
var
  Argument: PExpression;
begin
  for Argument in Arguments do
    if Argument^.Typ.Kind = tyDynamicArray then
      Exit(Argument^.Typ);
  Result := nil;
end;

function CheckConcat(const Arguments: array of PExpression): PExpression;
var
  Typ: TType;
  Index: Integer;
begin
  Typ := ArrayTypeOf(Arguments);
  if (Typ = nil) and (Arguments[0]^.Kind = ekList) then
    Exit(JoinLists(Arguments));
  Result := WithOperands(ekConcat, Typ, Arguments);
  for Index := 0 to High(Arguments) do
  begin
    if Typ <> nil then
      Result^.Operands^[Index] := Convert(Arguments[Index], Typ)
    else
      Result^.Operands^[Index] := AsValue(Arguments[Index]);
    if (Typ = nil) and not IsTextual(Result^.Operands^[Index]^.Typ) then
      Exit(Expected('a string or a dynamic array', Result^.Operands^[Index]));
  end;
  if Typ = nil then
    Result := Concatenate(Result^.Operands^[0..High(Arguments)]);
end;

function CheckSlice(Source, Count: PExpression): PExpression;
begin
  if not (Source^.Typ.Kind in ArrayKinds) then
    Exit(Expected('an array', Source));
  Result := FirstElements(Source, AsSize(Count));
end;

{ Initialize and Finalize, of one variable or of several in a row. }
function Manage(Primitive: TPrimitive; const Arguments: array of PExpression): PExpression;
var
  Steps: TSteps;
  Place, Counter: PExpression;
begin
  Steps.Clear;
  Place := UsePlace(AsUncalled(Arguments[0]), puAssign);
  if not IsManaged(Place^.Typ) then
    Exit(Steps.Yield(nil));
  if High(Arguments) = 0 then
    Exit(NewPrimitive(Primitive, nil, [Place]));
  Counter := NewTemporary(Context.SizeIntType);
  Place := Dereferenced(Displaced(Steps.Hold(AddressOf(Place)),
    NewBinary(poMultiply, Counter, NewSize(Place^.Typ.Size))), Place^.Typ);
  Steps.Add(NewLoop(Counter, NewSize(0), NewBinary(poSubtract, AsSize(Arguments[1]), NewSize(1)),
    NewEvaluation(NewPrimitive(Primitive, nil, [Place]))));
  Result := Steps.Yield(nil);
end;

{ Pack(Loose, Start, Tight) and Unpack(Tight, Loose, Start) copy all of Tight. }
function Repack(Loose, Start, Tight: PExpression; Packs: Boolean): PExpression;
var
  Steps: TSteps;
  Counter, InLoose, InTight: PExpression;
begin
  Steps.Clear;
  if Loose^.Typ.Kind <> tyArray then
    Exit(Expected('an array', Loose));
  if (Tight^.Typ.Kind <> tyArray) or ([tfPacked, tfBitPacked] * Tight^.Typ.Flags = []) then
    Exit(Expected('a packed array', Tight));
  Counter := NewTemporary(Context.SizeIntType);
  Start := Resized(Convert(Start, Loose^.Typ.Index), Context.SizeIntType);
  if Start^.Kind = ekConstant then
    CheckRange(NewSize(Start^.Value^.Ordinal + Tight^.Typ.High - Tight^.Typ.Low), Loose^.Typ.Index, True);
  Start := Steps.Hold(Start);
  InLoose := ElementAt(Pinned(Loose, Steps), NewBinary(poAdd, Counter, Start));
  if IsOn(swRangeChecks) then
    Include(InLoose^.Flags, efRangeCheck);
  InTight := ElementAt(Pinned(Tight, Steps), NewBinary(poAdd, Counter, NewSize(Tight^.Typ.Low)));
  Steps.Add(NewLoop(Counter, NewSize(0), NewSize(Tight^.Typ.High - Tight^.Typ.Low), nil));
  if Packs then
    Steps.Last^.Body := NewAssignment(UsePlace(InTight, puAssign), Convert(InLoose, InTight^.Typ))
  else
    Steps.Last^.Body := NewAssignment(UsePlace(InLoose, puAssign), Convert(InTight, InLoose^.Typ));
  Result := Steps.Yield(nil);
end;

function CallOnCollection(Builtin: TBuiltin; const Arguments: array of PExpression): PExpression;
begin
  case Builtin of
    biInitialize: Result := Manage(prInitialize, Arguments);
    biFinalize: Result := Manage(prFinalize, Arguments);
    biSetLength: Result := CheckSetLength(Arguments);
    biCopy: Result := CheckCopy(Arguments);
    biConcat: Result := CheckConcat(Arguments);
    biInsert: Result := CheckInsert(Arguments[0], Arguments[1], Arguments[2]);
    biDelete: Result := CheckDelete(Arguments[0], Arguments[1], Arguments[2]);
    biSlice: Result := CheckSlice(AsValue(Arguments[0]), Arguments[1]);
    biPack: Result := Repack(AsValue(Arguments[0]), Arguments[1], AsValue(Arguments[2]), True);
  else
    Result := Repack(AsValue(Arguments[1]), Arguments[2], AsValue(Arguments[0]), False);
  end;
end;

end.
