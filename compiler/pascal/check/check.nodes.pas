{ Makes nodes of the checked tree, at the position in focus. Nothing here checks or converts. }
unit Check.Nodes;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Model.Checked, Model.Constants, Model.Symbols;

type
  { Statements being gathered. A local one needs Clear first. }
  TSteps = record
    First, Last: PStatement;
    procedure Clear;
    { Takes a list, or nil. }
    procedure Add(Statements: PStatement);
    procedure Evaluate(Value: PExpression);
    procedure Assign(Target, Value: PExpression);
    { A new temporary that holds the value. }
    function Hold(Value: PExpression): PExpression;
    { The steps, and then Value. With nil, they stand for the call of a procedure. }
    function Yield(Value: PExpression): PExpression;
  end;

function Allocate(Size: SizeInt): Pointer;

function Invalid: PExpression;
function IsWrong(Value: PExpression): Boolean;

function NewExpression(Kind: TExpressionKind; Typ: TType; Left: PExpression = nil;
  Right: PExpression = nil): PExpression;
function Duplicate(Value: PExpression): PExpression;
procedure ReserveOperands(Value: PExpression; Count: Integer);
function WithOperands(Kind: TExpressionKind; Typ: TType; const Operands: array of PExpression): PExpression;

function NewConstant(const Value: TConstant; Typ: TType): PExpression;
function NewOrdinal(Value: Int64; Typ: TType): PExpression;
function NewSize(Value: Int64): PExpression;
function NewBoolean(Value: Boolean): PExpression;
function NewText(const Text: AnsiString): PExpression;
function RuntimeConstant(const Name: AnsiString): PExpression;
{ The same constant, read as another type. }
function Retyped(Constant: PExpression; Typ: TType): PExpression;
function IsOrdinalConstant(Value: PExpression): Boolean;
function IsTextConstant(Value: PExpression): Boolean;

function NewConversion(Conversion: TConversion; Value: PExpression; Typ: TType): PExpression;
function Reinterpreted(Value: PExpression; Typ: TType): PExpression;
function NewBinary(Operation: TOperation; Left, Right: PExpression): PExpression;
function NewUnary(Operation: TOperation; Value: PExpression): PExpression;
function NewComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
function NewPrimitive(Primitive: TPrimitive; Typ: TType; const Operands: array of PExpression): PExpression;
function NewField(Subject: PExpression; Field: TSymbol): PExpression;
function NewClass(Subject: TType): PExpression;
{ This also notes that the variable is captured: named outside its routine, or a program's outside its main block. }
function NewVariable(Variable: TVariableSymbol): PExpression;
function NewTemporary(Typ: TType): PExpression;

function NewStatement(Kind: TStatementKind; Value: PExpression = nil): PStatement;
function NewAssignment(Target, Value: PExpression): PStatement;
function NewIf(Condition: PExpression; Body: PStatement; Alternative: PStatement = nil): PStatement;
{ The statement that evaluates Value for its effects. }
function NewEvaluation(Value: PExpression): PStatement;

implementation

uses Base.Arenas, Base.Names, Check.Closures, Check.State;

var
  Arena: TArena;

function Allocate(Size: SizeInt): Pointer;
begin
  Result := Arena.Allocate(Size);
end;

function NewExpression(Kind: TExpressionKind; Typ: TType; Left, Right: PExpression): PExpression;
begin
  Result := Arena.Allocate(SizeOf(TExpression));
  Result^.Kind := Kind;
  Result^.Position := Here.Position;
  Result^.Typ := Typ;
  Result^.Left := Left;
  Result^.Right := Right;
end;

function Invalid: PExpression;
begin
  Result := NewExpression(ekError, Context.ErrorType);
end;

function IsWrong(Value: PExpression): Boolean;
begin
  Result := Value^.Typ = Context.ErrorType;
end;

function Duplicate(Value: PExpression): PExpression;
begin
  Result := Arena.Allocate(SizeOf(TExpression));
  Result^ := Value^;
end;

procedure ReserveOperands(Value: PExpression; Count: Integer);
begin
  Value^.Count := Count;
  Value^.Operands := Arena.Allocate(Count * SizeOf(PExpression));
end;

function WithOperands(Kind: TExpressionKind; Typ: TType; const Operands: array of PExpression): PExpression;
var
  Index: Integer;
begin
  Result := NewExpression(Kind, Typ);
  ReserveOperands(Result, Length(Operands));
  for Index := 0 to High(Operands) do
    Result^.Operands^[Index] := Operands[Index];
end;

function NewConstant(const Value: TConstant; Typ: TType): PExpression;
begin
  Result := NewExpression(ekConstant, Typ);
  Result^.Value := Arena.Allocate(SizeOf(TConstant));
  Result^.Value^ := Value;
end;

function NewOrdinal(Value: Int64; Typ: TType): PExpression;
begin
  Result := NewExpression(ekConstant, Typ);
  Result^.Value := Arena.Allocate(SizeOf(TConstant));
  Result^.Value^.Kind := ckOrdinal;
  Result^.Value^.Ordinal := Value;
end;

function NewSize(Value: Int64): PExpression;
begin
  Result := NewOrdinal(Value, Context.SizeIntType);
end;

function NewBoolean(Value: Boolean): PExpression;
begin
  Result := NewOrdinal(Ord(Value), Context.BooleanType);
end;

function NewText(const Text: AnsiString): PExpression;
begin
  Result := NewConstant(TextConstant(Text), Context.AnsiStringType);
end;

function RuntimeConstant(const Name: AnsiString): PExpression;
var
  Symbol: TSymbol;
begin
  Symbol := Context.RuntimeSymbol(Name);
  Result := NewConstant(TConstantSymbol(Symbol).Value, Symbol.Typ);
end;

function Retyped(Constant: PExpression; Typ: TType): PExpression;
begin
  Result := Duplicate(Constant);
  Result^.Typ := Typ;
end;

function IsOrdinalConstant(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekConstant) and (Value^.Value^.Kind = ckOrdinal);
end;

function IsTextConstant(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekConstant) and (Value^.Value^.Kind in [ckText, ckWideText]) and
    (Value^.Typ.Kind in [tyShortString, tyAnsiString, tyUnicodeString]);
end;

function NewConversion(Conversion: TConversion; Value: PExpression; Typ: TType): PExpression;
begin
  Result := NewExpression(ekConvert, Typ, Value);
  Result^.Conversion := Conversion;
  Result^.Position := Value^.Position;
end;

function Reinterpreted(Value: PExpression; Typ: TType): PExpression;
begin
  if (Value^.Typ = Typ) or IsWrong(Value) then
    Result := Value
  else
    Result := NewConversion(cvReinterpret, Value, Typ);
end;

function NewBinary(Operation: TOperation; Left, Right: PExpression): PExpression;
begin
  Result := NewExpression(ekBinary, Left^.Typ, Left, Right);
  Result^.Operation := Operation;
end;

function NewUnary(Operation: TOperation; Value: PExpression): PExpression;
begin
  Result := NewExpression(ekUnary, Value^.Typ, Value);
  Result^.Operation := Operation;
end;

function NewComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
begin
  Result := NewExpression(ekCompare, Context.BooleanType, Left, Right);
  Result^.Operation := Operation;
end;

function NewPrimitive(Primitive: TPrimitive; Typ: TType; const Operands: array of PExpression): PExpression;
begin
  Result := WithOperands(ekPrimitive, Typ, Operands);
  Result^.Primitive := Primitive;
end;

function NewField(Subject: PExpression; Field: TSymbol): PExpression;
begin
  Result := NewExpression(ekField, Field.Typ, Subject);
  Result^.Symbol := Field;
end;

function NewClass(Subject: TType): PExpression;
begin
  Result := NewExpression(ekClass, Context.ClassReferenceTo(Subject));
  Result^.Subject := Subject;
end;

function IsCapturedHere(Variable: TVariableSymbol): Boolean;
begin
  if Variable.Storage = stGlobal then
    Result := (Here.Routine = nil) or not (rfUnitBody in Here.Routine.Flags) or not Here.Routine.Module.IsProgram or
      (Variable.Module <> Here.Routine.Module)
  else
    Result := (Here.Routine <> nil) and (Variable.Owner <> Here.Routine);
end;

function NewVariable(Variable: TVariableSymbol): PExpression;
begin
  if IsCapturedHere(Variable) then
  begin
    Include(Variable.Flags, vfCaptured);
    CheckCapture(Variable);
  end;
  Inc(Variable.Readings);
  Result := NewExpression(ekVariable, Variable.Typ);
  Result^.Symbol := Variable;
end;

function NewTemporary(Typ: TType): PExpression;
var
  Variable: TVariableSymbol;
begin
  Variable := Context.NewVariable(NoName, Typ, Here.Position, Here.Scope);
  Variable.Structure := nil;
  Variable.Owner := Here.Routine;
  Variable.Storage := stLocal;
  Variable.Flags := [vfSynthetic, vfAssigned];
  Temporaries.Add(Variable);
  Result := NewVariable(Variable);
end;

function NewStatement(Kind: TStatementKind; Value: PExpression): PStatement;
begin
  Result := Arena.Allocate(SizeOf(TStatement));
  Result^.Kind := Kind;
  Result^.Flags := [sfSynthetic];
  Result^.Position := Here.Position;
  Result^.Value := Value;
end;

function NewAssignment(Target, Value: PExpression): PStatement;
begin
  Result := NewStatement(skAssign, Value);
  Result^.Target := Target;
end;

function NewIf(Condition: PExpression; Body, Alternative: PStatement): PStatement;
begin
  Result := NewStatement(skIf, Condition);
  Result^.Body := Body;
  Result^.Alternative := Alternative;
end;

function NewEvaluation(Value: PExpression): PStatement;
begin
  if (Value^.Kind = ekSequence) and ((Value^.Left = nil) or (Value^.Left^.Kind = ekVariable)) then
    Result := Value^.Statements
  else
    Result := NewStatement(skEvaluate, Value);
end;

procedure TSteps.Clear;
begin
  First := nil;
  Last := nil;
end;

procedure TSteps.Add(Statements: PStatement);
begin
  if Statements = nil then
    Exit;
  if First = nil then
    First := Statements
  else
    Last^.Next := Statements;
  Last := Statements;
  while Last^.Next <> nil do
    Last := Last^.Next;
end;

procedure TSteps.Evaluate(Value: PExpression);
begin
  Add(NewEvaluation(Value));
end;

procedure TSteps.Assign(Target, Value: PExpression);
begin
  Add(NewAssignment(Target, Value));
end;

function TSteps.Hold(Value: PExpression): PExpression;
begin
  Result := NewTemporary(Value^.Typ);
  Assign(Result, Value);
end;

function TSteps.Yield(Value: PExpression): PExpression;
begin
  if (Value <> nil) and ((First = nil) or IsWrong(Value)) then
    Exit(Value);
  Result := NewExpression(ekSequence, nil, Value);
  if Value <> nil then
    Result^.Typ := Value^.Typ;
  Result^.Statements := First;
end;

end.
