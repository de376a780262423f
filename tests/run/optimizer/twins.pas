{ Neighbouring doubles are computed in one vector only where no one can tell. }
program Twins;

{$mode objfpc}

type
  PPoint = ^TPoint;
  TPoint = record
    X, Y: Double;
  end;

var
  Points: array[0..3] of TPoint;

{ The differences are wanted by themselves too: one before its twin exists, and both in the next round. }
function Pull(Rounds: Integer; Strength: Double): Double; {$ifdef LATHE} noinline; {$endif}
var
  Index: Integer;
  Across, Down: Double;
begin
  Result := 0;
  Across := 1;
  Down := 2;
  for Index := 1 to Rounds do
  begin
    Result := Result + Across * Down;
    Across := (Points[0].X - Points[Index].X) * Strength;
    Result := Result + Across;
    Down := (Points[0].Y - Points[Index].Y) * Strength;
    Points[Index].X := Points[Index].X * Strength + Across * Strength;
    Points[Index].Y := Points[Index].Y * Strength + Down * Strength;
  end;
end;

procedure Blend(var Target, Source: TPoint; Rounds: Integer); {$ifdef LATHE} noinline; {$endif}
var
  Round: Integer;
begin
  for Round := 1 to Rounds do
  begin
    Target.X := Target.X * 0.5 + Source.X;
    Target.Y := Target.Y * 0.5 + Source.Y;
  end;
end;

{ The first store is read before the second is made. }
function Peek(var Target: TPoint; var Seen: Double; Rounds: Integer): Double; {$ifdef LATHE} noinline; {$endif}
var
  Round: Integer;
begin
  Result := 0;
  for Round := 1 to Rounds do
  begin
    Target.X := Target.X * Target.X - Target.X;
    Result := Result + Seen;
    Target.Y := Target.Y * Target.Y - Target.Y;
  end;
end;

var
  Index: Integer;
begin
  for Index := 0 to High(Points) do
  begin
    Points[Index].X := Index + 1;
    Points[Index].Y := 8 - Index;
  end;
  WriteLn(Pull(3 + ParamCount, 0.5 + ParamCount):0:4);
  Blend(PPoint(@Points[0].Y)^, Points[0], 2 + ParamCount);
  Blend(Points[2], Points[3], 2 + ParamCount);
  WriteLn(Peek(Points[3], Points[3].X, 2 + ParamCount):0:4);
  for Index := 0 to High(Points) do
    WriteLn(Points[Index].X:12:4, Points[Index].Y:12:4);
end.
