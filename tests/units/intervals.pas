{ Each range operation must hold every result that the IR's arithmetic gives. The ranges lie within 8 bits, where all
  members are tried, or round the edges of the wider types. An argument multiplies the number of rounds. }
program Intervals;

{$mode objfpc}{$H+}{$Q-}{$R-}

uses IR.Arithmetic, IR.Opcodes, Opt.Intervals;

type
  TMembers = array of Int64;

const
  Edges: array[0..9] of Int64 = (0, 128, -128, 32768, 65536, Low(LongInt), High(LongInt), 4294967296, Low(Int64),
    High(Int64));

var
  Decided: Integer;

procedure Check(Condition: Boolean; const What: string; A, B: Int64);
begin
  if Condition then
    Exit;
  WriteLn(What, ' fails for ', A, ' and ', B);
  Halt(1);
end;

{ Some runs of numbers, and the range that their union makes. }
procedure Draw(ValueType: TValueType; Length: Integer; out Members: TMembers; out Range: TRange);
var
  Run, Index: Integer;
  Start, Step, Member: Int64;
begin
  Members := nil;
  Range := Nothing;
  for Run := 0 to Random(2) do
  begin
    Start := Random(384) - 128;
    if Random(3) = 0 then
      Start := Edges[Random(System.Length(Edges))] - Random(Length);
    Step := 1 shl (Random(4) * Random(2));
    for Index := 0 to Random(Length) * Random(2) do
    begin
      Member := Wrapped(ValueType, (Start + Index * Step) and -Step);
      SetLength(Members, System.Length(Members) + 1);
      Members[High(Members)] := Member;
      Range := Union(Range, Exactly(Member));
    end;
  end;
  for Member in Members do
    Check(Holds(Range, Member), 'union', Member, 0);
end;

procedure CheckConditions(const Left, Right: TMembers; const A, B: TRange);
var
  Condition: TCondition;
  Allowed: TRange;
  Outcome: TVerdict;
  X, Y: Int64;
begin
  for Condition in TCondition do
  begin
    Allowed := Restricted(A, Condition, B);
    Outcome := Verdict(A, Condition, B);
    Inc(Decided, Ord(Outcome <> veUnknown));
    for X in Left do
      for Y in Right do
        if ConditionHolds(Condition, X, Y) then
          Check(Holds(Allowed, X) and (Outcome <> veNever), ConditionNames[Condition], X, Y)
        else
          Check(Outcome <> veAlways, ConditionNames[Condition], X, Y);
  end;
end;

procedure CheckRound(ValueType: TValueType; Length: Integer);
var
  Left, Right: TMembers;
  A, B, Range: TRange;
  Op: TOpcode;
  Width: TWidth;
  X, Y, Outcome: Int64;
begin
  Draw(ValueType, Length, Left, A);
  Draw(ValueType, Length, Right, B);
  for Op := opAdd to opHighestBit do
  begin
    Range := RangeOfOperation(Op, ValueType, A, B);
    for X in Left do
      for Y in Right do
        if EvaluateInteger(Op, ValueType, X, Y, Outcome) then
          Check(Holds(Range, Outcome), OpcodeNames[Op], X, Y);
  end;
  for Width := wdSigned8 to wdUnsigned32 do
  begin
    Range := RangeOfExtension(Width, A);
    for X in Left do
      Check(Holds(Range, ExtendBits(Width, X)), WidthNames[Width], X, 0);
  end;
  for X in Left do
    Check(Holds(Union(A, B), X) and (Holds(Intersection(A, B), X) = Holds(B, X)) or not Holds(B, X), 'meet', X, 0);
  CheckConditions(Left, Right, A, B);
end;

var
  Round, Scale, Code: Integer;
  LowByte: TRange;
begin
  Val(ParamStr(1), Scale, Code);
  if Code <> 0 then
    Scale := 1;
  RandSeed := 1;
  for Round := 1 to 20000 * Scale do
    if Round mod 500 = 0 then
      CheckRound(TValueType(1 + Random(2)), 384)
    else
      CheckRound(TValueType(1 + Random(2)), 6);
  Check(Decided > 100000, 'deciding', Decided, 0);
  LowByte := RangeOfExtension(wdUnsigned8, RangeOfOperation(opShiftRightSigned, vtI32,
    RangeOfWidth(vtI32, wdSigned16), Exactly(9)));
  Check((LowByte.HoleLow = 64) and (LowByte.HoleHigh = 191), 'the hole', LowByte.HoleLow, LowByte.HoleHigh);
end.
