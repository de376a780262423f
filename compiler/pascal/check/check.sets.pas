{ Sets: their constructors, conversions and operators.

  A list in brackets becomes a set once its use says so. Such a literal has no layout of its own, so it takes that of
  the set that it meets, as long as its members fit there. }
unit Check.Sets;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Whether values of the two types can be compared, or be members of one set. }
function SameOrdinalFamily(A, B: TType): Boolean;
{ Whether an ekList could be a set. Element is the type of its first item, or nil. }
function IsSetList(List: PExpression; out Element: TType): Boolean;
function AreCompatibleSets(A, B: TType): Boolean;

function ListToSet(List: PExpression): PExpression;
function ConvertSet(Value: PExpression; Target: TType): PExpression;
{ Gives nil for an operation that sets lack. }
function SetOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
function Membership(Member, Members: PExpression): PExpression;

implementation

uses Base.Maps, Model.Constants, Model.Types, Check.Integers, Check.Nodes, Check.Ordinals, Check.State, Check.Values;

type
  TTypeMap = specialize TMap<TType>;

var
  { By element type and $packset. }
  WholeSets: TTypeMap;

function SameOrdinalFamily(A, B: TType): Boolean;
begin
  Result := IsOrdinal(A) and (A.Kind = B.Kind) and ((A.Kind <> tyEnum) or (A.Host = B.Host));
end;

function ItemType(Item: PExpression): TType;
begin
  if Item^.Kind = ekRange then
    Item := Item^.Left;
  Result := TypeAsValue(Item);
end;

function IsSetList(List: PExpression; out Element: TType): Boolean;
var
  Index: Integer;
begin
  Element := nil;
  if List^.Count > 0 then
    Element := ItemType(List^.Operands^[0]);
  for Index := 0 to List^.Count - 1 do
    if not SameOrdinalFamily(Element, ItemType(List^.Operands^[Index])) then
      Exit(False);
  Result := True;
end;

function AreCompatibleSets(A, B: TType): Boolean;
begin
  Result := (A.Element = nil) or (B.Element = nil) or SameOrdinalFamily(A.Element, B.Element);
end;

{ The set that can hold any member of Element's family. }
function WholeSet(Element: TType): TType;
var
  Key: Int64;
begin
  case Element.Kind of
    tyInteger: Element := Context.ByteType;
    tyChar: Element := Context.CharType;
    tyBoolean: Element := Context.BooleanType;
  else
    Element := Element.Host;
  end;
  Key := PairKey(Element.Number, Here.Switches^.PackSet);
  if WholeSets.Find(Key, Result) then
    Exit;
  if (Element.Low < 0) or (Element.High > 255) then
    Element := Context.NewSubrange(Element, 0, 255);
  Result := Context.NewSet(Element, Here.Switches);
  WholeSets.Put(Key, Result);
end;

function IsSmallConstant(Value: PExpression): Boolean;
begin
  Result := (Value^.Kind = ekConstant) and (Value^.Value^.Ordinal >= 0) and (Value^.Value^.Ordinal <= 255);
end;

function AsMember(Item: PExpression; Element: TType): PExpression;
begin
  Result := AsValue(Item);
  if not SameOrdinalFamily(Element, Result^.Typ) then
    Result := Mismatch(Result, Element)
  else if Element.Kind = tyBoolean then
    Result := ConvertOrdinal(Result, Context.BooleanType);
end;

{ Adds constant members to Members, and the others to the operands of Literal. Fails on a wrong item. }
function AddItem(Literal, Item: PExpression; Element: TType; var Members: TByteSet): Boolean;
var
  First, Last: PExpression;
  Member: Integer;
begin
  if Item^.Kind = ekRange then
  begin
    First := AsMember(Item^.Left, Element);
    Last := AsMember(Item^.Right, Element);
  end
  else
  begin
    First := AsMember(Item, Element);
    Last := First;
  end;
  Result := not IsWrong(First) and not IsWrong(Last);
  if IsSmallConstant(First) and IsSmallConstant(Last) then
  begin
    for Member := First^.Value^.Ordinal to Last^.Value^.Ordinal do
    begin
      if Result and (Member in Members) then
      begin
        WrongAt(First^.Position, 'duplicate element in a set constructor');
        Result := False;
      end;
      Include(Members, Member);
    end;
    Exit;
  end;
  if First <> Last then
    First := NewExpression(ekRange, First^.Typ, First, Last);
  Literal^.Operands^[Literal^.Count] := First;
  Inc(Literal^.Count);
end;

function ListToSet(List: PExpression): PExpression;
var
  Element: TType;
  Members: TByteSet;
  Index: Integer;
begin
  Members := [];
  if List^.Count = 0 then
    Exit(NewConstant(SetConstant(Members), Context.EmptySetType));
  Element := ItemType(List^.Operands^[0]);
  if not IsOrdinal(Element) then
    Exit(Expected('an ordinal', AsValue(List^.Operands^[0])));
  Result := NewExpression(ekSet, WholeSet(Element));
  Result^.Position := List^.Position;
  ReserveOperands(Result, List^.Count);
  Result^.Count := 0;
  for Index := 0 to List^.Count - 1 do
    if not AddItem(Result, List^.Operands^[Index], Element, Members) then
      Exit(Invalid);
  Result^.Value := NewConstant(SetConstant(Members), Result^.Typ)^.Value;
  if Result^.Count = 0 then
    Result^.Kind := ekConstant;
end;

function HasMembersOutside(Literal: PExpression; Element: TType): Boolean;
begin
  Result := Literal^.Value^.Members - [Element.Low..Element.High] <> [];
end;

function IsConstantItem(Item: PExpression): Boolean;
begin
  if Item^.Kind = ekRange then
    Result := (Item^.Left^.Kind = ekConstant) and (Item^.Right^.Kind = ekConstant)
  else
    Result := Item^.Kind = ekConstant;
end;

function ConvertLiteral(Literal: PExpression; Target: TType): PExpression;
var
  Member, Index: Integer;
begin
  for Index := 0 to Literal^.Count - 1 do
    if IsConstantItem(Literal^.Operands^[Index]) then
      Exit(WrongAt(Literal^.Position, 'a member of a set must lie in 0..255'));
  Result := Retyped(Literal, Target);
  if (Target.Element = nil) or not HasMembersOutside(Literal, Target.Element) then
    Exit;
  Member := 0;
  while not (Member in Literal^.Value^.Members - [Target.Element.Low..Target.Element.High]) do
    Inc(Member);
  CheckRange(NewOrdinal(Member, Target.Element), Target.Element);
  Result^.Value := NewConstant(SetConstant(Literal^.Value^.Members *
    [Target.SetBase..Target.SetBase + 8 * Target.Size - 1]), Target)^.Value;
end;

function ConvertSet(Value: PExpression; Target: TType): PExpression;
begin
  if Value^.Kind in [ekConstant, ekSet] then
    Result := ConvertLiteral(Value, Target)
  else if (Value^.Typ.Size = Target.Size) and (Value^.Typ.SetBase = Target.SetBase) then
    Result := Reinterpreted(Value, Target)
  else
    Result := NewConversion(cvSet, Value, Target);
end;

{ Whether a set of type Typ can hold all that Value may. }
function HoldsSet(Typ: TType; Value: PExpression): Boolean;
var
  Index: Integer;
begin
  if Value^.Typ.Element = nil then
    Exit(True);
  if Typ.Element = nil then
    Exit(False);
  if not (Value^.Kind in [ekConstant, ekSet]) then
    Exit(Covers(Typ.Element, Value^.Typ.Element));
  for Index := 0 to Value^.Count - 1 do
    if (Value^.Operands^[Index]^.Kind = ekRange) or not Covers(Typ.Element, Value^.Operands^[Index]^.Typ) then
      Exit(Covers(Typ.Element, Value^.Typ.Element));
  Result := not HasMembersOutside(Value, Typ.Element);
end;

function CommonSet(Left, Right: PExpression): TType;
begin
  if not (Right^.Kind in [ekConstant, ekSet]) and HoldsSet(Right^.Typ, Left) then
    Result := Right^.Typ
  else if HoldsSet(Left^.Typ, Right) then
    Result := Left^.Typ
  else if HoldsSet(Right^.Typ, Left) then
    Result := Right^.Typ
  else
    Result := WholeSet(Left^.Typ.Element);
end;

function FoldSets(Operation: TOperation; const Left, Right: TByteSet; Typ: TType): PExpression;
begin
  case Operation of
    poAdd: Result := NewConstant(SetConstant(Left + Right), Typ);
    poSubtract: Result := NewConstant(SetConstant(Left - Right), Typ);
    poMultiply: Result := NewConstant(SetConstant(Left * Right), Typ);
    poXor: Result := NewConstant(SetConstant((Left - Right) + (Right - Left)), Typ);
    poEqual: Result := NewBoolean(Left = Right);
    poNotEqual: Result := NewBoolean(Left <> Right);
    poLessEqual: Result := NewBoolean(Left <= Right);
  else
    Result := NewBoolean(Right <= Left);
  end;
end;

function SetOperation(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Typ: TType;
begin
  if not (Operation in [poAdd, poSubtract, poMultiply, poXor, poEqual, poNotEqual, poLessEqual, poGreaterEqual]) or
    not AreCompatibleSets(Left^.Typ, Right^.Typ) then
    Exit(nil);
  Typ := CommonSet(Left, Right);
  if (Left^.Kind = ekConstant) and (Right^.Kind = ekConstant) then
    Exit(FoldSets(Operation, Left^.Value^.Members, Right^.Value^.Members, Typ));
  Left := ConvertSet(Left, Typ);
  Right := ConvertSet(Right, Typ);
  if IsWrong(Left) or IsWrong(Right) then
    Result := Invalid
  else if Operation in Comparisons then
    Result := NewComparison(Operation, Left, Right)
  else
    Result := NewBinary(Operation, Left, Right);
end;

function Membership(Member, Members: PExpression): PExpression;
begin
  if Member^.Typ.Kind = tyBoolean then
    Member := ConvertOrdinal(Member, Context.BooleanType);
  if (Member^.Kind = ekConstant) and (Members^.Kind = ekConstant) then
    Result := NewBoolean(IsSmallConstant(Member) and (Member^.Value^.Ordinal in Members^.Value^.Members))
  else
    Result := NewExpression(ekIn, Context.BooleanType, Member, Members);
end;

end.
