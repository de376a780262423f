{ Checks C's operators, casts and calls, and gives the tree for each. }
unit C.Operators;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, C.Conversions, C.Tokens, C.Tree, C.Types;

type
  TOperatorChecker = class(TConverter)
  private
    function Operate(Operation: TTokenKind; Typ: TType; Left, Right: PExpression; Position: TPosition): PExpression;
    function Displaced(Operation: TTokenKind; Address, Index: PExpression; Position: TPosition): PExpression;
    function Distance(Left, Right: PExpression; Position: TPosition): PExpression;
    function RejectOperands(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition): PExpression;
    function CheckPointerOperator(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition): PExpression;
    function CheckVectorOperator(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition): PExpression;
    function CommonPointer(Left, Right: PExpression): TType;
    function IsAssignable(Target: PExpression; Position: TPosition): Boolean;
    function CheckArgument(Argument: PExpression; Callee: TType; Index: Integer): PExpression;
  protected
    { The arguments of the calls that are being read. }
    Arguments: TExpressions;
    function SizeOfType(Typ: TType; Position: TPosition): PExpression;
    function CheckUnary(Operation: TTokenKind; Operand: PExpression; Position: TPosition): PExpression;
    { __real__ or __imag__. }
    function CheckPart(Operation: TTokenKind; Number: PExpression; Position: TPosition): PExpression;
    function CheckAddress(Place: PExpression; Position: TPosition): PExpression;
    function CheckDereference(Address: PExpression; Position: TPosition): PExpression;
    function CheckMember(Whole: PExpression; Name: TName; Position: TPosition): PExpression;
    function CheckBinary(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition): PExpression;
    function CheckSubscript(Row, Index: PExpression; Position: TPosition): PExpression;
    { Either may be nil. }
    function Sequence(Left, Right: PExpression): PExpression;
    function CheckConditional(Test, Left, Right: PExpression; Position: TPosition): PExpression;
    { Operation is tkAssign, or the binary operator of a compound assignment. }
    function CheckAssignment(Operation: TTokenKind; Target, Source: PExpression; Position: TPosition): PExpression;
    function CheckCast(Typ: TType; Operand: PExpression; Position: TPosition): PExpression;
    { These two take the arguments from First on. }
    function TakeArguments(Call: PExpression; First: Integer): PExpression;
    function CheckCall(Callee: PExpression; First: Integer; Position: TPosition): PExpression;
  end;

implementation

uses Base.Diagnostics, Base.Text, C.Constants, C.Warnings;

function TOperatorChecker.Operate(Operation: TTokenKind; Typ: TType; Left, Right: PExpression; Position: TPosition):
  PExpression;
begin
  Result := NewNode(ekBinary, Typ.Plain, Position, Left, Right);
  Result^.Operation := Operation;
  if Operation >= tkAnd then
    Result^.Kind := ekLogical;
  Fold(Result);
end;

function TOperatorChecker.SizeOfType(Typ: TType; Position: TPosition): PExpression;
begin
  if Typ.IsVariable and (Typ.Counter <> nil) then
    Result := Named(TSymbol(Typ.Counter), Position)
  else if Typ.IsVariable then
    Result := NewInteger(Types.SizeType, Typ.Count, Position)
  else if Typ.Size = Unknown then
    Result := RejectTypes(Position, 'the size of % is not known here', Typ)
  else
    Result := NewInteger(Types.SizeType, Typ.Size, Position);
  if Typ.IsVariable then
    Result := Operate(tkStar, Types.SizeType, Result, SizeOfType(Typ.Base, Position), Position);
end;

function TOperatorChecker.CheckUnary(Operation: TTokenKind; Operand: PExpression; Position: TPosition): PExpression;
var
  Number: TType;
begin
  if Operation = tkNot then
    Exit(CheckBinary(tkEqual, Tested(Operand), NewInteger(Types.Int, 0, Position), Position));
  Operand := Promoted(Operand);
  Number := Operand^.Typ;
  if Number.Kind = tyVector then
    Number := Number.Base;
  if not (Number.Kind in ArithmeticKinds) or (Operation = tkTilde) and (Number.Kind in FloatKinds) then
    Exit(RejectTypes(Position, '''' + TokenSpellings[Operation] + ''' cannot be applied to %', Operand^.Typ));
  Result := NewNode(ekUnary, Operand^.Typ.Plain, Position, Operand);
  Result^.Operation := Operation;
  if Operation = tkPlus then
    Result^.Kind := ekConvert;
  Fold(Result);
end;

function TOperatorChecker.CheckPart(Operation: TTokenKind; Number: PExpression; Position: TPosition): PExpression;
begin
  if not (Number^.Typ.Kind in ArithmeticKinds) then
    Result := RejectTypes(Position, '''' + TokenSpellings[Operation] + ''' cannot be applied to %', Number^.Typ)
  else if IsComplexConstant(Number) and (Operation = tkReal) then
    Result := Number^.Left
  else if IsComplexConstant(Number) then
    Result := Number^.Right
  else if Number^.Typ.Kind = tyComplex then
  begin
    Result := NewNode(ekMember, Qualified(RealType(Number^.Typ), Number^.Typ.Qualifiers and not quAtomic), Position,
      Number);
    Result^.Detail := Pointer(Number^.Typ.Plain.Members[Ord(Operation = tkImaginary)]);
  end
  else if Operation = tkReal then
    Result := Number
  else
    Result := Sequence(Number, Converted(NewInteger(Types.Int, 0, Position), Number^.Typ));
end;

function TOperatorChecker.CheckAddress(Place: PExpression; Position: TPosition): PExpression;
begin
  if IsBitField(Place) then
    Result := Reject(Position, 'a bit-field has no address')
  else if not IsPlace(Place) then
    Result := RejectTypes(Position, '''&'' needs an object or a function, and this is a value of type %', Place^.Typ)
  else
    Result := AddressOf(Place, Place^.Typ, Position);
end;

function TOperatorChecker.CheckDereference(Address: PExpression; Position: TPosition): PExpression;
begin
  Address := Decayed(Address);
  if Address^.Typ.Kind <> tyPointer then
    Result := RejectTypes(Position, 'this needs a pointer or an array, and is given %', Address^.Typ)
  else if (Address^.Kind = ekAddress) and (Address^.Left^.Typ.Kind = tyFunction) then
    Result := Address^.Left
  else
    Result := NewNode(ekDereference, Address^.Typ.Base, Position, Address);
end;

function TOperatorChecker.CheckMember(Whole: PExpression; Name: TName; Position: TPosition): PExpression;

  function Refused(Typ: TType): PExpression;
  begin
    if (Typ.Kind = tyPointer) and (Typ.Base.Kind in RecordKinds) then
      Result := RejectTypes(Position, 'this is a pointer, of type %: its members are reached with ''->''', Typ)
    else if (Typ.Kind in RecordKinds) and not Typ.IsComplete then
      Result := RejectTypes(Position, 'the members of % are not known here', Typ)
    else
      Result := RejectTypes(Position, 'there is no member ' + QuotedName(Name) + ' in %', Typ);
  end;

var
  Member: TMember;
  Index: Integer;
begin
  Result := Whole;
  repeat
    if not Result^.Typ.Plain.Names.Find(Name, Index) then
      Exit(Refused(Result^.Typ));
    Member := Result^.Typ.Plain.Members[Index];
    Result := NewNode(ekMember, Qualified(Member.Typ, Result^.Typ.Qualifiers and not quAtomic), Position, Result);
    Result^.Detail := Pointer(Member);
  until Member.Name = Name;
end;

function TOperatorChecker.Displaced(Operation: TTokenKind; Address, Index: PExpression; Position: TPosition):
  PExpression;
begin
  Index := Converted(Index, Types.Difference);
  if Address^.Typ.Base.Size <> 1 then
    Index := Operate(tkStar, Types.Difference, Index,
      Converted(SizeOfType(Address^.Typ.Base, Position), Types.Difference), Position);
  Result := Operate(Operation, Address^.Typ, Address, Index, Position);
end;

{ The division is exact, so a shift will do for a power of two. }
function TOperatorChecker.Distance(Left, Right: PExpression; Position: TPosition): PExpression;
var
  Size: PExpression;
  Shift: Integer;
begin
  if not AreAlike(Left^.Typ.Base, Right^.Typ.Base) then
    Exit(RejectOperands(tkMinus, Left, Right, Position));
  Size := Converted(SizeOfType(Left^.Typ.Base, Position), Types.Difference);
  Result := Operate(tkMinus, Types.Difference, Converted(Left, Types.Difference), Converted(Right, Types.Difference),
    Position);
  if (Size^.Kind <> ekInteger) or (Size^.Bits and (Size^.Bits - 1) <> 0) then
    Exit(Operate(tkSlash, Types.Difference, Result, Size, Position));
  Shift := 0;
  while Int64(1) shl Shift < Size^.Bits do
    Inc(Shift);
  Result := Operate(tkShiftRight, Types.Difference, Result, NewInteger(Types.Int, Shift, Position), Position);
end;

function TOperatorChecker.RejectOperands(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition):
  PExpression;
begin
  Result := RejectTypes(Position, '''' + TokenSpellings[Operation] + ''' cannot be applied to % and %', Left^.Typ,
    Right^.Typ);
end;

function TOperatorChecker.CheckPointerOperator(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition):
  PExpression;
var
  Kinds: set of TTypeKind;
begin
  Kinds := [Left^.Typ.Kind, Right^.Typ.Kind];
  if Kinds - IntegerKinds <> [tyPointer] then
    Result := RejectOperands(Operation, Left, Right, Position)
  else if Operation in [tkLess..tkNotEqual] then
  begin
    if (Kinds <> [tyPointer]) and not IsNullPointer(Left) and not IsNullPointer(Right) then
      Warn(Options, wnIntegerConversion, Position, 'this compares a pointer with an integer');
    if Left^.Typ.Kind = tyPointer then
      Right := Converted(Right, Left^.Typ)
    else
      Left := Converted(Left, Right^.Typ);
    Result := Operate(Operation, Types.Int, Left, Right, Position);
  end
  else if (Operation in [tkPlus, tkMinus]) and (Right^.Typ.Kind <> tyPointer) then
    Result := Displaced(Operation, Left, Right, Position)
  else if (Operation = tkPlus) and (Left^.Typ.Kind <> tyPointer) then
    Result := Displaced(Operation, Right, Left, Position)
  else if (Operation = tkMinus) and (Kinds = [tyPointer]) then
    Result := Distance(Left, Right, Position)
  else
    Result := RejectOperands(Operation, Left, Right, Position);
end;

function TOperatorChecker.CheckVectorOperator(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition):
  PExpression;
var
  Vector: TType;

  function Suits(Typ: TType): Boolean;
  begin
    if Typ.Kind = tyVector then
      Result := (Typ.Size = Vector.Size) and (Typ.Base.ValueType = Vector.Base.ValueType) and (Typ.Count = Vector.Count)
    else
      Result := (Typ.Kind in IntegerKinds) or ([Typ.Kind, Vector.Base.Kind] <= FloatKinds);
  end;

begin
  Vector := Left^.Typ;
  if Vector.Kind <> tyVector then
    Vector := Right^.Typ;
  if not Suits(Left^.Typ) or not Suits(Right^.Typ)
    or (Vector.Base.Kind in FloatKinds) and (Operation in [tkPercent, tkShiftLeft..tkBar]) then
    Exit(RejectOperands(Operation, Left, Right, Position));
  if Left^.Typ.Kind <> tyVector then
    Left := Converted(Left, Vector.Base);
  if Right^.Typ.Kind <> tyVector then
    Right := Converted(Right, Vector.Base)
  else if (Operation in [tkSlash, tkPercent]) or (Operation >= tkLess) then
  begin
    if Vector.Base.IsSigned then
      Vector := Right^.Typ;
    Right := Converted(Right, Vector);
    if Left^.Typ.Kind = tyVector then
      Left := Converted(Left, Vector);
  end;
  if Operation >= tkLess then
    Vector := Types.VectorOf(Types.IntegerOfSize(Vector.Base.Size, True), Vector.Size);
  Result := Operate(Operation, Vector, Left, Right, Position);
end;

function TOperatorChecker.CheckSubscript(Row, Index: PExpression; Position: TPosition): PExpression;
begin
  if Row^.Typ.Kind = tyVector then
    Row := AddressOf(Row, Qualified(Row^.Typ.Base, Row^.Typ.Qualifiers), Position);
  Result := CheckDereference(CheckBinary(tkPlus, Row, Index, Position), Position);
end;

function TOperatorChecker.CheckBinary(Operation: TTokenKind; Left, Right: PExpression; Position: TPosition):
  PExpression;
var
  Common: TType;
begin
  if Operation >= tkAnd then
    Exit(Operate(Operation, Types.Int, Tested(Left), Tested(Right), Position));
  Left := Promoted(Left);
  Right := Promoted(Right);
  if not (Left^.Typ.Kind in ArithmeticKinds) or not (Right^.Typ.Kind in ArithmeticKinds) then
    if tyVector in [Left^.Typ.Kind, Right^.Typ.Kind] then
      Exit(CheckVectorOperator(Operation, Left, Right, Position))
    else
      Exit(CheckPointerOperator(Operation, Left, Right, Position));
  Common := CommonType(Left^.Typ, Right^.Typ);
  if not (Common.Kind in IntegerKinds) and (Operation in [tkPercent, tkShiftLeft..tkBar])
    or (Common.Kind = tyComplex) and (Operation in [tkLess..tkGreaterOrEqual]) then
    Exit(RejectOperands(Operation, Left, Right, Position));
  if (Operation in [tkShiftLeft, tkShiftRight]) and (Right^.Typ.Kind in WideKinds) then
    Right := Converted(Right, Types.Int);
  if Operation in [tkShiftLeft, tkShiftRight] then
    Exit(Operate(Operation, Left^.Typ, Left, Right, Position));
  if (Left^.Typ.Kind = tyComplex) or (Operation = tkSlash) and (Right^.Typ.Kind = tyComplex) then
    Left := Converted(Left, Common)
  else
    Left := Converted(Left, RealType(Common));
  if Right^.Typ.Kind = tyComplex then
    Right := Converted(Right, Common)
  else
    Right := Converted(Right, RealType(Common));
  if Operation >= tkLess then
    Common := Types.Int;
  Result := Operate(Operation, Common, Left, Right, Position);
end;

function TOperatorChecker.Sequence(Left, Right: PExpression): PExpression;
begin
  if Left = nil then
    Exit(Right);
  if Right = nil then
    Exit(Left);
  Right := Decayed(Right);
  Result := NewNode(ekComma, Right^.Typ.Plain, Left^.Position, Left, Right);
end;

function TOperatorChecker.CommonPointer(Left, Right: PExpression): TType;
var
  Base: TType;
begin
  if (Right^.Typ.Kind <> tyPointer) or IsNullPointer(Right) and (Left^.Typ.Kind = tyPointer) then
    Exit(Left^.Typ.Plain);
  if (Left^.Typ.Kind <> tyPointer) or IsNullPointer(Left) then
    Exit(Right^.Typ.Plain);
  Base := Left^.Typ.Base;
  if not AreAlike(Base, Right^.Typ.Base) then
    Base := Types.Basic[tyVoid]
  else if not Base.IsComplete and not Base.HasPrototype then
    Base := Right^.Typ.Base;
  Result := Types.PointerTo(Qualified(Base, Left^.Typ.Base.Qualifiers or Right^.Typ.Base.Qualifiers));
end;

function TOperatorChecker.CheckConditional(Test, Left, Right: PExpression; Position: TPosition): PExpression;
var
  IsShort: Boolean;
  Kinds: set of TTypeKind;
  Common: TType;
begin
  Test := Tested(Test);
  IsShort := Left = nil;
  if IsShort then
    Left := Test;
  Left := Promoted(Left);
  Right := Promoted(Right);
  Kinds := [Left^.Typ.Kind, Right^.Typ.Kind];
  if Kinds <= ArithmeticKinds then
    Common := CommonType(Left^.Typ, Right^.Typ)
  else if Kinds - IntegerKinds = [tyPointer] then
    Common := CommonPointer(Left, Right)
  else if tyVoid in Kinds then
    Common := Types.Basic[tyVoid]
  else if AreAlike(Left^.Typ, Right^.Typ) and not (tyError in Kinds) then
    Common := Left^.Typ.Plain
  else
    Exit(RejectTypes(Position, 'the arms of ''?'' have the types % and %, which do not agree', Left^.Typ, Right^.Typ));
  if IsConstant(Test) then
  begin
    if not IsTrue(Test) then
      Left := Right;
    Exit(Fold(NewNode(ekConvert, Common, Position, Left)));
  end;
  Result := NewNode(ekConditional, Common, Position, Test);
  if not IsShort then
    Result^.Right := Converted(Left, Common);
  Result^.Detail := Converted(Right, Common);
end;

function TOperatorChecker.IsAssignable(Target: PExpression; Position: TPosition): Boolean;
begin
  Result := False;
  if not IsPlace(Target) or (Target^.Typ.Kind in [tyArray, tyFunction]) or not Target^.Typ.IsComplete then
    RejectTypes(Position, 'this cannot be assigned to: it is no variable, or has the type %', Target^.Typ)
  else if (Target^.Typ.Qualifiers and quConst <> 0) or Target^.Typ.Plain.HasConstMember then
    RejectTypes(Position, 'this cannot be assigned to, since % is read-only', Target^.Typ)
  else
    Result := Target^.Typ.Kind <> tyError;
end;

function TOperatorChecker.CheckAssignment(Operation: TTokenKind; Target, Source: PExpression; Position: TPosition):
  PExpression;
begin
  if not IsAssignable(Target, Position) then
    Exit(Reject(Position, ''));
  Result := NewNode(ekAssign, Target^.Typ.Plain, Position, Target);
  if Operation <> tkAssign then
  begin
    Include(Result^.Flags, efReads);
    Source := CheckBinary(Operation, NewNode(ekPrevious, Target^.Typ.Plain, Position, Target), Source, Position);
  end;
  Result^.Right := AsIfAssigned(Source, Target^.Typ, 'the assignment');
end;

function TOperatorChecker.CheckCast(Typ: TType; Operand: PExpression; Position: TPosition): PExpression;
var
  Kinds: set of TTypeKind;
begin
  Operand := Decayed(Operand);
  Kinds := [Typ.Kind, Operand^.Typ.Kind];
  if (Typ.Kind = tyVoid) or (Kinds <= ArithmeticKinds) or (Kinds <= IntegerKinds + [tyPointer])
    or (Kinds <= [tyStruct..tyOpaque]) and AreAlike(Typ, Operand^.Typ)
    or (Kinds - IntegerKinds = [tyVector]) and (Typ.Size = Operand^.Typ.Size) then
    Result := Fold(NewNode(ekConvert, Typ.Plain, Position, Operand))
  else
    Result := RejectTypes(Position, 'there is no cast from % to %', Operand^.Typ, Typ);
end;

function TOperatorChecker.TakeArguments(Call: PExpression; First: Integer): PExpression;
begin
  Result := Call;
  Call^.Bits := Arguments.Count - First;
  if Call^.Bits > 0 then
    Call^.Detail := Translated.Arena.Duplicate(@Arguments.Items[First], Call^.Bits * SizeOf(PExpression));
  Arguments.Count := First;
end;

{ A transparent union takes the value of any of its members, and is passed as the first. }
function TOperatorChecker.CheckArgument(Argument: PExpression; Callee: TType; Index: Integer): PExpression;
begin
  if Index >= Length(Callee.Parameters) then
    Result := DefaultPromoted(Argument)
  else if Callee.Parameters[Index].Plain.IsTransparent and (Argument^.Typ.Kind <> tyUnion) then
    Result := CheckCast(Callee.Parameters[Index].Plain.Members[0].Typ, Argument, Argument^.Position)
  else
    Result := AsIfAssigned(Argument, Callee.Parameters[Index], 'the argument');
  if not Result^.Typ.IsComplete or (Result^.Typ.Kind = tyOpaque) then
    Result := RejectTypes(Result^.Position, 'an argument cannot have the type %', Result^.Typ);
end;

{ The length of a literal is a constant, as with gcc. }
procedure FoldLength(Call: PExpression);
var
  Text: TSymbol;
  Offset: Int64;
begin
  if (Call^.Bits <> 1) or (CalleeOf(Call) = nil) or not FindAddress(Call^.Argument(0), Text, Offset) or (Text = nil)
    or not (sfString in Text.Flags) or (Offset <> 0) or (Spelling(CalleeOf(Call).LinkName) <> 'strlen')
    or (CalleeOf(Call).Flags * [sfExternal, sfDefined] <> [sfExternal])
    or not (Call^.Typ.Kind in [tyInt..tyUnsignedLong]) then
    Exit;
  Call^.Kind := ekInteger;
  Call^.Bits := FirstIndexOf(#0, Text.Text) - 1;
  Call^.Left := nil;
end;

function TOperatorChecker.CheckCall(Callee: PExpression; First: Integer; Position: TPosition): PExpression;
var
  Typ: TType;
  Index: Integer;

  procedure RejectCount;
  begin
    Error(Position, 'the function takes ' + Copy('at least ', 1, 9 * Ord(Typ.IsVariadic))
      + IntegerText(Length(Typ.Parameters)) + ' argument' + Copy('s', 1, Ord(Length(Typ.Parameters) <> 1))
      + ', and is given ' + IntegerText(Arguments.Count - First));
    if CalleeOf(Result) <> nil then
      Note(CalleeOf(Result).Position, QuotedName(CalleeOf(Result).Name) + ' is declared here');
  end;

begin
  Callee := Decayed(Callee);
  Typ := Callee^.Typ.Base;
  if (Typ = nil) or (Typ.Kind <> tyFunction) then
    Exit(TakeArguments(RejectTypes(Position, 'only a function can be called, and this is %', Callee^.Typ), First));
  if (Typ.Base.Size = Unknown) or (Typ.Base.Kind = tyOpaque) then
    Exit(TakeArguments(RejectTypes(Position, 'the function returns %, which is not complete', Typ.Base), First));
  Result := NewNode(ekCall, Typ.Base.Plain, Position, Callee);
  if (Arguments.Count - First < Length(Typ.Parameters))
    or (Arguments.Count - First > Length(Typ.Parameters)) and Typ.HasPrototype and not Typ.IsVariadic then
    RejectCount;
  for Index := First to Arguments.Count - 1 do
    Arguments[Index] := CheckArgument(Arguments[Index], Typ, Index - First);
  FoldLength(TakeArguments(Result, First));
end;

end.
