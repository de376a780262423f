program Memory;
{$mode objfpc}{$H+}

type
  TPoint = record X, Y: Double; end;
  TStack = class Count: Integer; Items: array of Byte; end;

var
  Counted: Integer;
  Unread: string;
  Table: array[0..999] of Integer;

function Sum(const A, B: TPoint): TPoint;
begin
  Result.X := A.X + B.X;
  Result.Y := A.Y + B.Y;
end;

function Records(X: Double): Double; noinline; // lacks: slot // lacks: call // has 2: fadd
var
  Point: TPoint;
begin
  Point.X := X;
  Point.Y := 1;
  Point := Sum(Point, Point);
  Result := Point.X + Point.Y;
end;

function Forwarded(Stack: TStack; Index: Integer): Integer; noinline; // has 1: load // has 2: store
begin
  Stack.Count := 1;
  Stack.Count := Index;
  Stack.Items[Index] := 7;
  Result := Stack.Count + Stack.Items[Index];
end;

function Kept(var A, B: Integer): Integer; noinline; // has 1: load // has 2: store
begin
  A := 1;
  B := 2;
  Result := A;
end;

procedure Unseen(Count: Integer); noinline; // lacks: store // lacks: phi // lacks: call
var
  Index: Integer;
begin
  Inc(Counted);
  Unread := 'never read';
  for Index := 0 to Count do
    Table[Index] := Table[Index] + Counted;
end;

var
  Local: Integer;
begin
  Unseen(ParamCount);
  WriteLn(Records(ParamCount), Forwarded(TStack.Create, ParamCount), Kept(Local, Local));
end.
