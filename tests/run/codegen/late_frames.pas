{ A routine that can return early builds its frame late. A fault must unwind both before and after that. }
program LateFrames;
{$mode objfpc}
uses SysUtils;

type
  PNode = ^TNode;
  TNode = record
    Value: Int64;
    Left, Right: PNode;
    Weight: PInt64;
  end;

function Sum(Node: PNode): Int64; {$ifdef LATHE}noinline;{$endif}
begin
  if Node^.Value = 0 then
    Exit(0);
  Result := Sum(Node^.Left) + Sum(Node^.Right) * Node^.Weight^ + Node^.Value;
end;

procedure Attempt(Node: PNode; A, B, C: Int64); {$ifdef LATHE}noinline;{$endif}
begin
  try
    Write(Sum(Node));
  except
    on EAccessViolation do
      Write('fault');
  end;
  WriteLn(' ', A, ' ', B, ' ', C);
end;

var
  Leaf, Root: TNode;
  Two: Int64 = 2;
  Step: Integer;
begin
  Root.Value := 5;
  for Step := 1 to 3 do
  begin
    Attempt(@Root, Step, 2 * Step, 3 * Step);
    Root.Left := @Leaf;
    Root.Right := @Leaf;
    if Step = 2 then
      Root.Weight := @Two;
  end;
end.
