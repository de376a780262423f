{ The values of typed constants and initialized variables.

  They are what the linker can write: constants, the addresses of fixed things, and arrays and records of those. }
unit Check.Initials;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Symbols;

function CheckInitial(Node: PNode; Typ: TType): PExpression;

implementation

uses Base.Text, Model.Constants, Model.Lookup, Model.Types, Check.Conversions, Check.Expressions, Check.Nodes,
  Check.Ranking, Check.Spelling, Check.State, Check.Strings, Check.Values;

function IsStatic(Value: PExpression): Boolean; forward;

function IsFixedPlace(Place: PExpression): Boolean;
begin
  case Place^.Kind of
    ekVariable:
      Result := (TVariableSymbol(Place^.Symbol).Storage = stGlobal) and
        not (vfThread in TVariableSymbol(Place^.Symbol).Flags);
    ekField: Result := (Place^.Left^.Typ.Kind <> tyClass) and IsFixedPlace(Place^.Left);
    ekIndex:
      Result := (Place^.Left^.Typ.Kind in [tyArray, tyShortString]) and (Place^.Right^.Kind = ekConstant) and
        IsFixedPlace(Place^.Left);
    ekConvert: Result := IsFixedPlace(Place^.Left);
    ekDereference: Result := IsStatic(Place^.Left);
  else
    Result := False;
  end;
end;

function IsStatic(Value: PExpression): Boolean;
var
  Index: Integer;
begin
  case Value^.Kind of
    ekError, ekConstant, ekZero, ekClass, ekTypeInfo, ekLabel: Result := True;
    ekRoutine:
      if Value^.Typ.RoutineKind = rtNested then
        Result := Value^.Symbol.Owner = nil
      else
        Result := (Value^.Left = nil) or (Value^.Left^.Kind in [ekClass, ekConstant]);
    ekAddress: Result := IsFixedPlace(Value^.Left);
    ekConvert:
      Result := (Value^.Conversion in [cvReinterpret, cvOrdinal]) and (Value^.Typ.Size = Value^.Left^.Typ.Size) and
        IsStatic(Value^.Left);
    ekBinary: Result := (Value^.Operation = poOffset) and IsStatic(Value^.Left) and (Value^.Right^.Kind = ekConstant);
    ekFieldValue: Result := IsStatic(Value^.Left);
    ekAggregate:
      begin
        Result := True;
        for Index := 0 to Value^.Count - 1 do
          Result := Result and IsStatic(Value^.Operands^[Index]);
      end;
  else
    Result := False;
  end;
end;

function HexValue(const Text: AnsiString; Index: Integer): Integer;
begin
  Result := FirstIndexOf(Text[Index], '0123456789abcdef') - 1;
end;

function GuidOfText(Literal: PExpression): PExpression;
const
  Shape = '{00000000-0000-0000-0000-000000000000}';
  { Where the digits of each byte start. }
  Starts: array[1..16] of Byte = (8, 6, 4, 2, 13, 11, 18, 16, 21, 23, 26, 28, 30, 32, 34, 36);
var
  Text, Bytes: AnsiString;
  Index: Integer;
begin
  Text := ToLower(TextOfWidth(Literal, 1).Text);
  for Index := 1 to Length(Shape) do
    if (Length(Text) <> Length(Shape)) or
      ((Text[Index] <> Shape[Index]) and ((Shape[Index] <> '0') or (HexValue(Text, Index) < 0))) then
      Exit(Wrong('a GUID has the form ' + Shape));
  Bytes := '';
  for Index := 1 to 16 do
    Bytes := Bytes + Chr(16 * HexValue(Text, Starts[Index]) + HexValue(Text, Starts[Index] + 1));
  Result := GuidConstant(Bytes);
end;

function CheckLeaf(Node: PNode; Typ: TType): PExpression;
begin
  Result := CheckOperand(Node);
  if (Result^.Kind = ekVariable) and (vfResource in TVariableSymbol(Result^.Symbol).Flags) then
    Result := TVariableSymbol(Result^.Symbol).Initial;
  Focus(Node);
  if IsTextConstant(Result) and IsGuid(Typ) then
    Exit(GuidOfText(Result));
  if IsTextConstant(Result) and IsCharArray(Typ) and
    (TextOfWidth(Result, CharWidth(Typ)).Count > Typ.High - Typ.Low + 1) then
    Exit(WrongType('the string is too long for ', Typ));
  { Turbo Pascal's stream records give an address as `Ofs(X)`. }
  if (Typ.Kind = tyPointer) and (Result^.Kind = ekConvert) and (Result^.Left^.Kind = ekAddress) then
    Result := Result^.Left;
  Result := Convert(Result, Typ);
  if not IsStatic(Result) then
    Result := WrongAt(Node^.Position, 'a constant is expected');
end;

function RefuseCount(Count, Wanted: Int64): PExpression;
begin
  Result := Wrong('expected ' + IntegerText(Wanted) + ' elements, but found ' + IntegerText(Count));
end;

function CheckElements(Item: PNode; Typ: TType): PExpression;
var
  Index: Integer;
begin
  if (Typ.Kind = tyArray) and (CountOf(Item) <> Typ.High - Typ.Low + 1) then
    Exit(RefuseCount(CountOf(Item), Typ.High - Typ.Low + 1));
  if Item = nil then
    Exit(NewExpression(ekZero, Typ));
  Result := NewExpression(ekAggregate, Typ);
  ReserveOperands(Result, CountOf(Item));
  for Index := 0 to Result^.Count - 1 do
  begin
    Result^.Operands^[Index] := CheckInitial(Item, Typ.Element);
    Item := Item^.Next;
  end;
end;

{ Whether a field outside the variant part lies between two that are given, or before the first. }
function SkipsField(Typ: TType; Previous, Field: TVariableSymbol): Boolean;
var
  Other: TVariableSymbol;
begin
  for Other in Typ.Fields do
    if (Other.Serial < Field.Serial) and ((Previous = nil) or (Other.Serial > Previous.Serial)) and
      not (vfInVariant in Other.Flags) then
      Exit(True);
  Result := False;
end;

function CheckField(Item: PNode; Typ: TType; Previous: TVariableSymbol): PExpression;
var
  Field: TSymbol;
begin
  Focus(Item);
  Field := FindMember(Typ, Item^.Name, nil);
  if (Field = nil) or (Field.Kind <> syField) then
    Exit(UnknownMember(Item, Typ));
  if (Previous <> nil) and (Field.Serial <= Previous.Serial) and not (vfInVariant in TVariableSymbol(Field).Flags) then
    Exit(WrongName('the field ', Field, ' is out of order'));
  if (Typ.Kind = tyRecord) and not IsDelphi and ((Previous = nil) or (Field.Serial > Previous.Serial + 1)) and
    SkipsField(Typ, Previous, TVariableSymbol(Field)) then
    Exit(WrongName('a field before ', Field, ' has no value'));
  Result := NewExpression(ekFieldValue, Field.Typ);
  Result^.Symbol := Field;
  Result^.Left := CheckInitial(Item^.Initial, Field.Typ);
end;

function CheckFields(Item: PNode; Typ: TType): PExpression;
var
  Index: Integer;
  Previous: TVariableSymbol;
begin
  Result := NewExpression(ekAggregate, Typ);
  ReserveOperands(Result, CountOf(Item));
  Previous := nil;
  for Index := 0 to Result^.Count - 1 do
  begin
    Result^.Operands^[Index] := CheckField(Item, Typ, Previous);
    if Result^.Operands^[Index]^.Kind = ekError then
      Exit(Invalid);
    Previous := TVariableSymbol(Result^.Operands^[Index]^.Symbol);
    Item := Item^.Next;
  end;
end;

function CheckInitial(Node: PNode; Typ: TType): PExpression;
var
  IsArray: Boolean;
begin
  Focus(Node);
  IsArray := Typ.Kind in [tyArray, tyDynamicArray];
  if Typ.Kind = tyError then
    Result := Invalid
  else if IsArray and (Node^.Kind = nkArrayValue) then
    Result := CheckElements(Node^.Items, Typ)
  else if IsArray and (Node^.Kind = nkParentheses) and
    (not IsCharArray(Typ) or (Typ.High = Typ.Low)) then
    Result := CheckElements(Node^.Operand, Typ)
  else if (Typ.Kind in [tyRecord, tyObject]) and
    ((Node^.Kind = nkRecordValue) or ((Node^.Kind = nkArrayValue) and (Node^.Items = nil))) then
    Result := CheckFields(Node^.Items, Typ)
  else if Node^.Kind in [nkArrayValue, nkRecordValue] then
    Result := WrongType('this list of values does not suit ', Typ)
  else
    Result := CheckLeaf(Node, Typ);
end;

end.
