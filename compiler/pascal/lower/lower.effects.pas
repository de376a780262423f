{ Quick questions about an expression that decide in which order its parts are evaluated.

  Pascal leaves that order open, but programs lean on what fpc does: operands that call something come first, and plain
  reads after them. That order is also the safe one, since a call can free what a read has found. Each question looks
  at a few nodes only and gives the cautious answer beyond them, so asking it at every level stays linear. }
unit Lower.Effects;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

{ Whether evaluating it may call a routine or make a temporary. }
function MayCall(Expression: PExpression): Boolean;
function MayMention(Expression: PExpression; Variable: TSymbol): Boolean;
{ Whether it only reads a place, and perhaps converts what it finds. Widening counts only if it is to be undone. }
function IsPlainRead(Expression: PExpression; Narrow: Boolean): Boolean;
{ Whether the two surely are one place or value, and call nothing. }
function IsSame(A, B: PExpression): Boolean;

implementation

uses Model.Constants, Model.Types;

const
  NodeLimit = 48;

function CallsItself(Expression: PExpression): Boolean;
begin
  case Expression^.Kind of
    ekCall, ekConcat, ekSequence, ekAs, ekAggregate: Result := True;
    ekConvert: Result := Expression^.Conversion in [cvString, cvInterface, cvReference];
    ekPrimitive: Result := not (Expression^.Primitive in [prLength, prHigh, prClassOf, prTruncate, prRound]);
  else
    Result := False;
  end;
end;

{ Looks for the variable, or for a call if that is nil. }
function Search(Expression: PExpression; Variable: TSymbol; var Budget: Integer): Boolean;
var
  Index: Integer;
begin
  while Expression <> nil do
  begin
    Dec(Budget);
    if (Budget < 0) or (Expression^.Kind = ekSequence) then
      Exit(True);
    if ((Variable = nil) and CallsItself(Expression)) or ((Variable <> nil) and (Expression^.Symbol = Variable)) then
      Exit(True);
    if (Expression^.Right <> nil) and Search(Expression^.Right, Variable, Budget) then
      Exit(True);
    for Index := 0 to Expression^.Count - 1 do
      if Search(Expression^.Operands^[Index], Variable, Budget) then
        Exit(True);
    Expression := Expression^.Left;
  end;
  Result := False;
end;

function MayMention(Expression: PExpression; Variable: TSymbol): Boolean;
var
  Budget: Integer;
begin
  Budget := NodeLimit;
  Result := Search(Expression, Variable, Budget);
end;

function MayCall(Expression: PExpression): Boolean;
begin
  Result := not (Expression^.Kind in [ekConstant, ekVariable]) and MayMention(Expression, nil);
end;

function IsPlainRead(Expression: PExpression; Narrow: Boolean): Boolean;
begin
  while (Expression^.Kind = ekConvert) and (Expression^.Conversion in [cvOrdinal, cvReinterpret]) and
    (Narrow or (Expression^.Typ.Size <= Expression^.Left^.Typ.Size)) do
    Expression := Expression^.Left;
  Result := (Expression^.Kind in [ekVariable, ekField, ekIndex, ekDereference]) and not MayCall(Expression);
end;

function SameTree(A, B: PExpression): Boolean;
begin
  while (A <> nil) and (B <> nil) do
  begin
    if (A^.Kind <> B^.Kind) or (A^.Symbol <> B^.Symbol) or (A^.Operation <> B^.Operation) or
      not (A^.Kind in [ekConstant, ekVariable, ekField, ekIndex, ekDereference, ekConvert, ekBinary]) or
      (A^.Conversion <> B^.Conversion) or not SameType(A^.Typ, B^.Typ) or not SameTree(A^.Right, B^.Right) or
      ((A^.Kind = ekConstant) and not SameConstant(A^.Value^, B^.Value^)) then
      Exit(False);
    A := A^.Left;
    B := B^.Left;
  end;
  Result := A = B;
end;

function IsSame(A, B: PExpression): Boolean;
begin
  Result := not MayCall(A) and SameTree(A, B);
end;

end.
