{ Keeps the optimizer's reasons, for --dump-passes and --why-removed. Without those options there is no journal.

  A pass reports each test that it decides, and each branch that it cuts. For the line under watch, the journal counts
  the instructions that control can still reach, and blames the cut or the pass after which there are fewer. }
unit Opt.Journal;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Positions, Base.Vectors, IR.Dominators, IR.Fragments, IR.Instructions, IR.Opcodes, IR.Routines,
  Opt.Intervals;

type
  TGround = (
    grUnknown,
    grRanges,    { of the two operands; a constant is a range too }
    grSameValue, { both operands are one value }
    grRelation); { an earlier test of the same operands decides it }

  TDecision = record
    Pass: string;
    Ground: TGround;
    IsTrue: Boolean;
    Condition: TCondition;
    Left, Right: TRange;
  end;

  { Some of the watched line's code went from a routine. Test is NoPosition if no branch was cut. }
  TRemoval = record
    Routine: TGlobal;
    Pass: string;
    Test: TPosition;
    Decision: TDecision;
  end;

  TJournal = class
  private
    FRoutine: TRoutine;
    FPass: string;
    FFlow: TFlow;
    FWatchedCount: Integer;
    { By the position of a test, in the current routine. }
    FDecisions: specialize TMap<TDecision>;
    function IsWatched(Position: TPosition): Boolean;
    procedure AddRemoval(Test: TPosition);
  public
    { The watched line is WatchStart up to WatchStop. }
    WatchStart, WatchStop: TPosition;
    Removals: specialize TVector<TRemoval>;
    { The routines that had code for that line when the optimizer got them. }
    Holders: TGlobals;
    { Comments on the pass that is running, for its dump: by value, and as whole lines. }
    Remarks: TStrings;
    Notes: string;
    constructor Create;
    function CountWatched(Routine: TRoutine): Integer;
    procedure StartRoutine(Routine: TRoutine);
    procedure StartPass(const Name: string);
    procedure FinishPass;
    procedure NoteRange(Value: TValue; const Range: TRange);
    procedure NoteDecision(const Test: TInstruction; IsTrue: Boolean; Ground: TGround; const Left, Right: TRange);
    { For a test whose operands alone decide it. }
    procedure NoteFolding(const Test: TInstruction; IsTrue: Boolean);
    { Call it after the edges have gone. }
    procedure NoteCut(Test: TPosition);
  end;

function RangeText(const Range: TRange): string;

implementation

uses Base.Text;

function SpanText(Low, High: Int64): string;
begin
  Result := IntegerText(Low);
  if High <> Low then
    Result := Result + '..' + IntegerText(High);
end;

function RangeText(const Range: TRange): string;
begin
  if HasHole(Range) then
    Result := SpanText(Range.Low, Range.HoleLow - 1) + ' or ' + SpanText(Range.HoleHigh + 1, Range.High)
  else
    Result := SpanText(Range.Low, Range.High);
end;

constructor TJournal.Create;
begin
  inherited Create;
  FFlow := TFlow.Create;
end;

function TJournal.IsWatched(Position: TPosition): Boolean;
begin
  Result := (Position >= WatchStart) and (Position < WatchStop);
end;

function TJournal.CountWatched(Routine: TRoutine): Integer;
var
  Value: TValue;
  Instruction: PInstruction;
begin
  Result := 0;
  FFlow.FindOrder(Routine);
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Instruction := Routine.At(Value);
    if IsWatched(Routine.InSource(Instruction^.Position)) and FFlow.IsReachable(Instruction^.Block) and
      not (Instruction^.Op in [opParameter, opPhi, opGet, opJump, opUnreachable]) then
      Inc(Result);
  end;
end;

procedure TJournal.StartRoutine(Routine: TRoutine);
begin
  FRoutine := Routine;
  FDecisions.Clear;
  FWatchedCount := CountWatched(Routine);
  if FWatchedCount > 0 then
    Holders.Add(Routine.Global);
end;

procedure TJournal.StartPass(const Name: string);
begin
  FPass := Name;
  Remarks.Clear;
  Notes := '';
end;

procedure TJournal.AddRemoval(Test: TPosition);
var
  Removal: TRemoval;
begin
  Removal.Routine := FRoutine.Global;
  Removal.Pass := FPass;
  Removal.Test := Test;
  Removal.Decision := FDecisions.Get(Test, Default(TDecision));
  Removals.Add(Removal);
end;

procedure TJournal.FinishPass;
var
  Count: Integer;
begin
  Count := CountWatched(FRoutine);
  if (Count = 0) and (FWatchedCount > 0) then
    AddRemoval(NoPosition);
  FWatchedCount := Count;
end;

procedure TJournal.NoteRange(Value: TValue; const Range: TRange);
var
  Whole: TRange;
begin
  Whole := Anything(FRoutine.TypeOf(Value));
  while Remarks.Count <= Value do
    Remarks.Add('');
  if (FRoutine.At(Value)^.Op <> opCompare) and (RangeText(Range) <> RangeText(Whole)) then
    Remarks[Value] := RangeText(Range);
end;

procedure TJournal.NoteDecision(const Test: TInstruction; IsTrue: Boolean; Ground: TGround; const Left, Right: TRange);
const
  Outcomes: array[Boolean] of string = ('false', 'true');
var
  Decision: TDecision;
  Position: TPosition;
begin
  Decision.Pass := FPass;
  Decision.Ground := Ground;
  Decision.IsTrue := IsTrue;
  Decision.Condition := Test.Condition;
  Decision.Left := Left;
  Decision.Right := Right;
  Position := FRoutine.InSource(Test.Position);
  if Position <> NoPosition then
    FDecisions.Put(Position, Decision);
  Notes := Notes + '; ' + PositionText(Position) + ': ' + ConditionNames[Test.Condition] + ' is always ' +
    Outcomes[IsTrue];
  if Ground = grRanges then
    Notes := Notes + ', for ' + RangeText(Left) + ' and ' + RangeText(Right);
  Notes := Notes + #10;
end;

procedure TJournal.NoteFolding(const Test: TInstruction; IsTrue: Boolean);
var
  Left, Right: PInstruction;
begin
  Left := FRoutine.At(FRoutine.Resolved(Test.A));
  Right := FRoutine.At(FRoutine.Resolved(Test.B));
  if (Left^.Op = opConstant) and (Right^.Op = opConstant) and (Left^.ValueType in IntegerTypes) then
    NoteDecision(Test, IsTrue, grRanges, Exactly(Left^.Bits), Exactly(Right^.Bits))
  else if Left = Right then
    NoteDecision(Test, IsTrue, grSameValue, Nothing, Nothing)
  else
    NoteDecision(Test, IsTrue, grUnknown, Nothing, Nothing);
end;

procedure TJournal.NoteCut(Test: TPosition);
var
  Count: Integer;
begin
  Test := FRoutine.InSource(Test);
  if (FWatchedCount = 0) and not IsWatched(Test) then
    Exit;
  Count := CountWatched(FRoutine);
  if IsWatched(Test) or (Count < FWatchedCount) then
    AddRemoval(Test);
  FWatchedCount := Count;
end;

end.
