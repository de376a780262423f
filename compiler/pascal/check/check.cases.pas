{ The case statement.

  Over ordinals it becomes a table of ranges, sorted so that overlapping labels are neighbours. Over strings it becomes
  a chain of comparisons. }
unit Check.Cases;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Syntax.Tree, Model.Checked;

function CheckCase(Node: PNode): PStatement;

implementation

uses
  Base.Sorting, Base.Vectors, Model.Symbols, Model.Types, Check.Conversions, Check.Expressions, Check.Integers,
  Check.Nodes, Check.Ordinals, Check.Sets, Check.State, Check.Statements, Check.Strings;

type
  TLabel = record
    First, Last: PExpression;
    Arm: Integer;
  end;
  TLabels = specialize TVector<TLabel>;

  TCase = class
  private
    Selector: PExpression;
    Labels: TLabels;
    { Indices of Labels, by ascending value. }
    Order: TIntegers;
    Table: PCaseTable;
    function Compare(Left, Right: PExpression): Integer;
    function LabelPrecedes(Left, Right: Integer): Boolean;
    function CheckBound(Node: PNode): PExpression;
    procedure AddLabel(Node: PNode; Arm: Integer);
    procedure CheckArms(Arm: PNode);
    procedure SortLabels;
    function AsTable(Alternative: PStatement): PStatement;
    function Matches(const Item: TLabel): PExpression;
    function AsChain(Alternative: PStatement): PStatement;
  end;

function TCase.Compare(Left, Right: PExpression): Integer;
begin
  if IsOrdinal(Selector^.Typ) then
    Result := CompareOrdinals(Left, Right)
  else
    Result := CompareLiterals(Left, Right);
end;

function TCase.LabelPrecedes(Left, Right: Integer): Boolean;
begin
  Result := Compare(Labels.Items[Left].First, Labels.Items[Right].First) < 0;
end;

function TCase.CheckBound(Node: PNode): PExpression;
begin
  Result := CheckConstant(Node, nil);
  if IsWrong(Result) or IsWrong(Selector) then
    Result := Invalid
  else if not IsOrdinal(Selector^.Typ) then
  begin
    if not IsLiteral(Result) then
      Result := Expected('a string', Result);
  end
  else if SameOrdinalFamily(Result^.Typ, Selector^.Typ) then
    Result := Convert(Result, Selector^.Typ)
  else
    Result := Mismatch(Result, Selector^.Typ);
end;

procedure TCase.AddLabel(Node: PNode; Arm: Integer);
var
  Item: TLabel;
begin
  Item.Arm := Arm;
  if Node^.Kind = nkRange then
  begin
    Item.First := CheckBound(Node^.Lower);
    Item.Last := CheckBound(Node^.Upper);
  end
  else
  begin
    Item.First := CheckBound(Node);
    Item.Last := Item.First;
  end;
  if IsWrong(Item.First) or IsWrong(Item.Last) then
    Exit;
  if Compare(Item.First, Item.Last) > 0 then
    WrongAt(Item.First^.Position, 'the upper bound of the case label is below its lower bound')
  else
    Labels.Add(Item);
end;

procedure TCase.CheckArms(Arm: PNode);
var
  Index: Integer;
  Item: PNode;
begin
  Table := Allocate(SizeOf(TCaseTable));
  Table^.ArmCount := CountOf(Arm);
  Table^.Arms := Allocate(Table^.ArmCount * SizeOf(PStatement));
  for Index := 0 to Table^.ArmCount - 1 do
  begin
    Item := Arm^.Labels;
    while Item <> nil do
    begin
      AddLabel(Item, Index);
      Item := Item^.Next;
    end;
    Table^.Arms^[Index] := CheckStatement(Arm^.Body);
    Arm := Arm^.Next;
  end;
end;

procedure TCase.SortLabels;
var
  Index, Later: Integer;
begin
  ListIndices(Order, Labels.Count);
  Sort(Order, @LabelPrecedes);
  for Index := 1 to Labels.Count - 1 do
    if Compare(Labels[Order[Index - 1]].Last, Labels[Order[Index]].First) >= 0 then
    begin
      Later := Order[Index];
      if Order[Index - 1] > Later then
        Later := Order[Index - 1];
      WrongAt(Labels[Later].First^.Position, 'duplicate case label');
    end;
end;

function TCase.AsTable(Alternative: PStatement): PStatement;
var
  Index: Integer;
  Item: TLabel;
begin
  Table^.RangeCount := Labels.Count;
  Table^.Ranges := Allocate(Labels.Count * SizeOf(TCaseRange));
  for Index := 0 to Labels.Count - 1 do
  begin
    Item := Labels[Order[Index]];
    Table^.Ranges^[Index].Low := Item.First^.Value^.Ordinal;
    Table^.Ranges^[Index].High := Item.Last^.Value^.Ordinal;
    Table^.Ranges^[Index].Arm := Item.Arm;
  end;
  Result := NewStatement(skCase, Selector);
  Result^.Table := Table;
  Result^.Alternative := Alternative;
end;

function TCase.Matches(const Item: TLabel): PExpression;
begin
  if Item.First = Item.Last then
    Result := StringComparison(poEqual, Selector, Item.First)
  else
    Result := NewExpression(ekAnd, Context.BooleanType, StringComparison(poGreaterEqual, Selector, Item.First),
      StringComparison(poLessEqual, Selector, Item.Last));
end;

function TCase.AsChain(Alternative: PStatement): PStatement;
var
  Steps: TSteps;
  Index: Integer;
begin
  Steps.Clear;
  if not (Selector^.Kind in [ekVariable, ekConstant]) then
    Selector := Steps.Hold(Selector);
  Result := Alternative;
  for Index := Labels.Count - 1 downto 0 do
    if (Index < Labels.Count - 1) and (Labels[Index].Arm = Labels[Index + 1].Arm) then
      Result^.Value := NewExpression(ekOr, Context.BooleanType, Result^.Value, Matches(Labels[Index]))
    else
      Result := NewIf(Matches(Labels[Index]), Table^.Arms^[Labels[Index].Arm], Result);
  Steps.Add(Result);
  Result := Steps.First;
end;

function CheckSelector(Node: PNode): PExpression;
begin
  Result := CheckValue(Node);
  if Result^.Typ.Kind = tyVariant then
    Result := Convert(Result, Context.Int64Type)
  else if Result^.Typ.Kind = tyBoolean then
    Result := BooleanOperation(poEqual, Result, NewBoolean(True))
  else if not (Result^.Typ.Kind in OrdinalKinds + StringKinds) then
    Result := Expected('an ordinal or a string', Result);
end;

function CheckCase(Node: PNode): PStatement;
var
  Work: TCase;
  Alternative: PStatement;
begin
  Work := TCase.Create;
  Work.Selector := CheckSelector(Node^.Operand);
  Work.CheckArms(Node^.Arms);
  Work.SortLabels;
  Alternative := CheckStatement(Node^.ElsePart);
  Focus(Node);
  if Work.Selector^.Typ.Kind in StringKinds then
    Result := Work.AsChain(Alternative)
  else
    Result := Work.AsTable(Alternative);
  Work.Free;
end;

end.
