{ Properties, which become a field or a call once it is known whether they are read or written. }
unit Check.Properties;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

function NewProperty(Symbol: TSymbol; Subject: PExpression): PExpression;
{ Whether it is an ekProperty that still needs its indices. }
function AwaitsIndices(Designator: PExpression): Boolean;
function ReadProperty(Designator: PExpression): PExpression;
function WriteProperty(Designator, Value: PExpression): PStatement;

implementation

uses Model.Lookup, Check.Calls, Check.Conversions, Check.Names, Check.Nodes, Check.Overloads, Check.Places,
  Check.State;

function NeedsInstance(Symbol: TPropertySymbol; Subject: PExpression): Boolean;
begin
  Result := not (pfClass in Symbol.Flags) and (Symbol.Structure <> nil) and not IsInstance(Subject);
end;

function NewProperty(Symbol: TSymbol; Subject: PExpression): PExpression;
begin
  if NeedsInstance(TPropertySymbol(Symbol), Subject) and not Here.WantsTypeOnly then
    Exit(WrongName('the property ', Symbol, ' needs an instance'));
  Result := NewExpression(ekProperty, Symbol.Typ, Subject);
  Result^.Symbol := Symbol;
end;

function AwaitsIndices(Designator: PExpression): Boolean;
begin
  Result := (Designator^.Kind = ekProperty) and (Designator^.Count = 0) and
    (Length(TPropertySymbol(Designator^.Symbol).Parameters) > 0);
end;

function FollowPath(Designator: PExpression; const Accessor: TAccessor): PExpression;
var
  Variable: TVariableSymbol;
  Offset: Int64;
begin
  Result := Designator^.Left;
  Offset := Accessor.Offset;
  for Variable in Accessor.Path do
    if Variable.Kind <> syField then
      Result := VariableValue(Variable)
    else if (Variable = Accessor.Path[0]) or (Result^.Typ.Kind <> tyArray) then
      Result := NewField(Result, Variable)
    else
      Inc(Offset, Variable.Offset);
  if (Offset <> 0) or (Result^.Typ.Size <> Designator^.Typ.Size) then
    Result := Dereferenced(Displaced(AddressOf(Result), NewSize(Offset)), Designator^.Typ)
  else
    Result := Reinterpreted(Result, Designator^.Typ);
end;

{ As in fpc, arguments that the accessor does not take may go to one of its overloads. }
function AccessorFor(Method: TRoutineSymbol; Subject: PExpression; const Arguments: array of PExpression): PExpression;
var
  Search: TSearch;
  IsTied: Boolean;
begin
  Result := SingleOverload(Method, Subject);
  if Method.Structure = nil then
    Exit;
  Search.StartTable(Method.Structure.Members, Method.Name);
  if Search.Next and Search.Next and (BestOverload(Result, Arguments, IsTied) = nil) then
  begin
    Search.StartTable(Method.Structure.Members, Method.Name);
    Search.Next;
    Result := NewOverloads(Search, Subject);
  end;
end;

{ Value is nil for reading. }
function CallAccessor(Designator: PExpression; Method: TRoutineSymbol; Value: PExpression): PExpression;
var
  Symbol: TPropertySymbol;
  Arguments: PExpressionArray;
  Count: Integer;
begin
  Symbol := TPropertySymbol(Designator^.Symbol);
  if Designator^.Count <> Length(Symbol.Parameters) then
    Exit(WrongName('wrong number of indices for the property ', Symbol, ''));
  if (pfIndexed in Symbol.Flags) and (Symbol.IndexValue = nil) then
    Exit(Invalid);
  Count := Designator^.Count;
  Arguments := Allocate((Count + 2) * SizeOf(PExpression));
  if Count > 0 then
    Move(Designator^.Operands^, Arguments^, Count * SizeOf(PExpression));
  if pfIndexed in Symbol.Flags then
  begin
    Arguments^[Count] := Symbol.IndexValue;
    Inc(Count);
  end;
  Arguments^[Count] := Value;
  Inc(Count, Ord(Value <> nil));
  Result := CallWith(AccessorFor(Method, Designator^.Left, Arguments^[0..Count - 1]), Arguments^[0..Count - 1]);
end;

function ReadProperty(Designator: PExpression): PExpression;
var
  Symbol: TPropertySymbol;
begin
  Symbol := TPropertySymbol(Designator^.Symbol);
  Here.Position := Designator^.Position;
  if Here.WantsTypeOnly and NeedsInstance(Symbol, Designator^.Left) then
    Result := NewExpression(ekZero, Symbol.Typ)
  else if Symbol.Reader.Method <> nil then
    Result := CallAccessor(Designator, Symbol.Reader.Method, nil)
  else if Length(Symbol.Reader.Path) > 0 then
    Result := FollowPath(Designator, Symbol.Reader)
  else
    Result := WrongName('the property ', Symbol, ' cannot be read');
  Include(Result^.Flags, efProperty);
end;

function WriteProperty(Designator, Value: PExpression): PStatement;
var
  Symbol: TPropertySymbol;
  Target: PExpression;
begin
  Symbol := TPropertySymbol(Designator^.Symbol);
  Here.Position := Designator^.Position;
  if Symbol.Writer.Method <> nil then
    Exit(NewEvaluation(CallAccessor(Designator, Symbol.Writer.Method, Value)));
  if Length(Symbol.Writer.Path) = 0 then
    Exit(NewEvaluation(WrongName('the property ', Symbol, ' cannot be written')));
  Target := Unrestricted(FollowPath(Designator, Symbol.Writer));
  { As a method could, a property may change a constant parameter. }
  if (Designator^.Left <> nil) and (Designator^.Left^.Kind = ekVariable) and
    (TVariableSymbol(Designator^.Left^.Symbol).Storage = stParameter) then
    NoteUse(Target, puAssign)
  else
    Target := UsePlace(Target, puAssign);
  Result := NewAssignment(Target, Convert(Value, Target^.Typ));
end;

end.
