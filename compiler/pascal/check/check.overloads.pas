{ Chooses among overloaded routines and operators.

  Each candidate gets a score: how many of its arguments need a conversion of each level. The one with the fewest of
  the worst level wins. Among equals it is the one whose parameters are nearest to the arguments: the narrowest integer
  or float that holds them, the closest ancestor. }
unit Check.Overloads;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Lookup, Model.Symbols;

{ An ekOverloads for the routine that Search has found, with all that overload it. }
function NewOverloads(var Search: TSearch; Subject: PExpression): PExpression;
function SingleOverload(Routine: TSymbol; Subject: PExpression): PExpression;
{ A routine or a generic one. }
function Candidate(Overloads: PExpression; Index: Integer): TSymbol;
procedure SetCandidate(Overloads: PExpression; Index: Integer; Symbol: TSymbol);

function TakesCount(Signature: TSignature; Count: Integer): Boolean;
{ The best routine, or nil if none takes the arguments. IsTied says that another is as good. }
function BestOverload(Overloads: PExpression; const Arguments: array of PExpression;
  out IsTied: Boolean): TRoutineSymbol;
{ These give nil if there is none. }
function FindOperator(Op: TOperator; const Arguments: array of PExpression): TRoutineSymbol;
function FindConversion(Op: TOperator; Value: PExpression; Target: TType): TRoutineSymbol;

implementation

uses Syntax.Switches, Model.Types, Check.Nodes, Check.Ranking, Check.State, Check.Strings, Check.Values, Check.Variants;

type
  TScore = record
    Counts: array[TLevel] of Integer;
    Distance: Int64;
  end;

  { The best candidate so far. }
  TContest = record
    Winner: TRoutineSymbol;
    Score: TScore;
    IsTied: Boolean;
  end;

var
  { A stack, since ranking an argument may look for an operator. }
  Gathered: TSymbolList;

function Candidate(Overloads: PExpression; Index: Integer): TSymbol;
begin
  Result := TSymbol(Overloads^.Operands^[Index]);
end;

procedure SetCandidate(Overloads: PExpression; Index: Integer; Symbol: TSymbol);
begin
  Overloads^.Operands^[Index] := PExpression(Symbol);
end;

function SingleOverload(Routine: TSymbol; Subject: PExpression): PExpression;
begin
  Result := NewExpression(ekOverloads, Context.UntypedType, Subject);
  Result^.Symbol := Routine;
  Result^.Count := 1;
  Result^.Operands := PExpressionArray(@Result^.Symbol);
end;

function NewOverloads(var Search: TSearch; Subject: PExpression): PExpression;
var
  First, Index: Integer;
begin
  First := Gathered.Count;
  Result := SingleOverload(Search.Symbol, Subject);
  Search.GatherOverloads(Gathered);
  if Gathered.Count > First + 1 then
  begin
    ReserveOperands(Result, Gathered.Count - First);
    for Index := 0 to Result^.Count - 1 do
      SetCandidate(Result, Index, Gathered[First + Index]);
  end;
  Gathered.Count := First;
end;

function TakesCount(Signature: TSignature; Count: Integer): Boolean;
begin
  if Count >= Length(Signature.Parameters) then
    Result := (Count = Length(Signature.Parameters)) or Signature.HasVarArgs
  else
    Result := Count >= Signature.Required;
end;

{ The number of its values, but small enough to add up. }
function Breadth(Typ: TType): Int64;
begin
  if (Typ.Size = 8) and ((Typ.High < 0) or (Typ.High > High(LongWord)) or (Typ.Low < Low(LongInt))) then
    Result := Int64(1) shl 40
  else
    Result := Typ.High - Typ.Low;
end;

function Generations(Typ, Ancestor: TType): Integer;
begin
  Result := 0;
  while (Typ <> nil) and (Typ <> Ancestor) do
  begin
    Inc(Result);
    Typ := Typ.Parent;
  end;
end;

{ A string that must change its code page prefers UTF-8, which loses nothing, and then the system's. }
function PageDistance(Source, Target: TType): Integer;
begin
  if Target.Kind <> tyAnsiString then
    Result := Ord(Target.Original <> Target)
  else if (Source.Kind = tyAnsiString) and (Source.CodePage = Target.CodePage) then
    Result := 0
  else if (Target.CodePage = Utf8CodePage) and (Source.Kind in [tyShortString, tyAnsiString]) then
    Result := 1
  else
    Result := 2 + Ord(Target.CodePage <> 0) + Ord((Target.CodePage <> 0) and (Target.CodePage <> RawCodePage));
end;

function DistanceOf(Source, Target: TType): Int64;
begin
  Result := 0;
  if Source.Kind <> Target.Kind then
  begin
    if Source.Kind = tyVariant then
      Result := VariantDistance(Target)
    else if Target.Kind = tyFloat then
      Result := Target.Size
    else if Target.Kind in RealKinds then
      Result := 16
    else if Target.Kind in StringKinds + [tyVariant] then
      Result := PageDistance(Source, Target);
    Exit;
  end;
  case Source.Kind of
    tyInteger:
      begin
        Result := 2 * (Breadth(Target) - Breadth(Source));
        if Result < 0 then
          Result := -Result;
        Inc(Result, Ord(IsSigned(Source) <> IsSigned(Target)));
      end;
    tyFloat, tyBoolean:
      if Target.Size >= Source.Size then
        Result := Target.Size - Source.Size
      else
        Result := 16 * (Source.Size - Target.Size);
    tyClass, tyObject, tyInterface: Result := Generations(Source, Target);
    tyClassReference: Result := Generations(Source.Element, Target.Element);
    tyPointer: Result := 3 * Ord(IsCharPointer(Source));
    tyVariant: Result := Ord(Target.Original <> Target);
    tyAnsiString, tyUnicodeString: Result := PageDistance(Source, Target);
  end;
end;

function ArgumentLevel(Argument: PExpression; Parameter: TVariableSymbol; WithOperators: Boolean): TLevel;
begin
  if Parameter.Passing in [paVar, paOut] then
    Result := ReferenceLevel(Argument, Parameter.Typ)
  else if WithOperators then
    Result := LevelOf(Argument, Parameter.Typ)
  else
    Result := NativeLevel(Argument, Parameter.Typ);
end;

function ArgumentDistance(Argument: PExpression; Target: TType): Int64;
begin
  if (Argument^.Kind = ekList) and (Target.Kind = tySet) then
    Result := -1
  else if (Argument^.Kind = ekList) and (Argument^.Count > 0) and (Target.Kind in ArrayKinds) then
    Result := ArgumentDistance(Argument^.Operands^[0], Target.Element)
  else
    Result := DistanceOf(TypeAsValue(Argument), Target);
end;

{ An integer that no parameter holds gives no reason to prefer one. The runtime's overloads take the nearest. }
function IsArbitrary(Argument: PExpression; Level: TLevel): Boolean;
begin
  Result := (Argument^.Typ.Kind = tyInteger) and (Level in [lv3, lv4]);
end;

{ Negative if A is the better. }
function CompareScores(const A, B: TScore): Int64;
var
  Level: TLevel;
begin
  for Level := lvOperator downto lvEqual do
    if A.Counts[Level] <> B.Counts[Level] then
      Exit(A.Counts[Level] - B.Counts[Level]);
  Result := A.Distance - B.Distance;
end;

{ Where Extended is Double, the runtime's overloads for the two are twins, and either serves. }
function AreOneInRuntime(Routine, Other: TRoutineSymbol): Boolean;
begin
  Result := Routine.Module.IsRuntime and SameSignature(Routine.Signature, Other.Signature);
end;

procedure Enter(var Contest: TContest; Routine: TRoutineSymbol; const Arguments: array of PExpression;
  WithOperators: Boolean);
var
  Score: TScore;
  Index: Integer;
  Level: TLevel;
  Order: Int64;
begin
  if not TakesCount(Routine.Signature, Length(Arguments)) or (Routine = Contest.Winner) then
    Exit;
  Score := Default(TScore);
  if Routine.Signature.HasVarArgs and
    (Routine.Signature.SpreadsList <> ((High(Arguments) >= 0) and (Arguments[High(Arguments)]^.Kind = ekList))) then
    Score.Distance := 1;
  for Index := 0 to High(Arguments) do
    if Index <= High(Routine.Signature.Parameters) then
    begin
      Level := ArgumentLevel(Arguments[Index], Routine.Signature.Parameters[Index], WithOperators);
      if Level = lvNone then
        Exit;
      Inc(Score.Counts[Level]);
      if (Level <> lvExact) and (Routine.Module.IsRuntime or not IsArbitrary(Arguments[Index], Level)) then
        Inc(Score.Distance, ArgumentDistance(Arguments[Index], Routine.Signature.Parameters[Index].Typ));
    end;
  Order := -1;
  if Contest.Winner <> nil then
    Order := CompareScores(Score, Contest.Score);
  if Order < 0 then
  begin
    Contest.Winner := Routine;
    Contest.Score := Score;
    Contest.IsTied := False;
  end
  else if (Order = 0) and (Routine.Module = Contest.Winner.Module) and
    (Routine.Structure = Contest.Winner.Structure) and not AreOneInRuntime(Routine, Contest.Winner) then
    Contest.IsTied := True;
end;

function BestOverload(Overloads: PExpression; const Arguments: array of PExpression;
  out IsTied: Boolean): TRoutineSymbol;
var
  Contest: TContest;
  Index: Integer;
begin
  Contest := Default(TContest);
  for Index := 0 to Overloads^.Count - 1 do
    if Candidate(Overloads, Index).Kind = syRoutine then
      Enter(Contest, TRoutineSymbol(Candidate(Overloads, Index)), Arguments, True);
  IsTied := Contest.IsTied;
  Result := Contest.Winner;
end;

function FindOperator(Op: TOperator; const Arguments: array of PExpression): TRoutineSymbol;
var
  Contest: TContest;
  First, Index: Integer;
  Left, Right: TType;
begin
  Contest := Default(TContest);
  First := Gathered.Count;
  Left := TypeAsValue(Arguments[0]);
  Right := TypeAsValue(Arguments[High(Arguments)]);
  GatherOperators(Op, Left, Right, Here.Scope, Gathered);
  for Index := First to Gathered.Count - 1 do
    Enter(Contest, TRoutineSymbol(Gathered[Index]), Arguments, True);
  Gathered.Count := First;
  Result := Contest.Winner;
end;

{ How well an operator's result serves as Target. Of several that give short strings, only ShortString's counts. }
function ResultLevel(Op: TOperator; Source, Target: TType; IsAlone: Boolean): TLevel;
begin
  if (Source.Kind = tyShortString) and (Source.High <> 255) and (Op = opImplicit) and not IsAlone then
    Result := lvNone
  else if Source = Target then
    Result := lvExact
  else if EqualTypes(Source, Target) then
    Result := lvEqual
  else if (Source.Kind = tyShortString) and (Target.Kind = tyShortString) and (Op = opImplicit) then
    Result := lv1
  else if (Source.Kind = Target.Kind) and ((Source.Kind = tyAnsiString) or
    ((Source.Kind = tyInteger) and (Source.Size = Target.Size) and (IsSigned(Source) = IsSigned(Target)))) then
    Result := lv1
  else
    Result := lvNone;
end;

function ShortResults(First: Integer): Integer;
var
  Index: Integer;
begin
  Result := 0;
  for Index := First to Gathered.Count - 1 do
    Inc(Result, Ord(TRoutineSymbol(Gathered[Index]).Signature.ResultType.Kind = tyShortString));
end;

function FindConversion(Op: TOperator; Value: PExpression; Target: TType): TRoutineSymbol;
var
  Contest: TContest;
  First, Index: Integer;
  Level: TLevel;
  IsAlone: Boolean;
begin
  Contest := Default(TContest);
  First := Gathered.Count;
  GatherOperators(Op, TypeAsValue(Value), Target, Here.Scope, Gathered);
  IsAlone := ShortResults(First) = 1;
  for Level := lvExact to lv1 do
    if Contest.Winner = nil then
      for Index := First to Gathered.Count - 1 do
        if ResultLevel(Op, TRoutineSymbol(Gathered[Index]).Signature.ResultType, Target, IsAlone) = Level then
          Enter(Contest, TRoutineSymbol(Gathered[Index]), [Value], False);
  Gathered.Count := First;
  Result := Contest.Winner;
end;

end.
