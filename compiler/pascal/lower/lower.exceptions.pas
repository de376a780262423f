{ Lowers `raise`, `try` and the jumps that leave them.

  A `try` costs nothing until something is raised: its body is a region with a landing. A `finally` part is lowered
  twice, for the plain ways out and for the landing, which keeps the plain ways free of tests. One that lies within such
  a copy is lowered once and serves both, so nesting cannot multiply the code. }
unit Lower.Exceptions;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Lower.Code;

{ Jumps, by way of the guards in between. }
procedure Leave(Code: TCode; const Target: TDestination);
procedure LowerRaise(Code: TCode; Statement: PStatement);
procedure LowerTryFinally(Code: TCode; Statement: PStatement);
procedure LowerTryExcept(Code: TCode; Statement: PStatement);
{ The body of a `safecall` routine, which turns an exception into a status, and a bad status into an error. }
procedure LowerSafeCall(Code: TCode; Statements: PStatement);

implementation

uses
  Model.Symbols, IR.Instructions, IR.Opcodes, Lower.Classes, Lower.Expressions, Lower.Frames, Lower.Locations,
  Lower.Statements, Lower.Temporaries;

const
  { The route of a guard that an exception has entered. }
  UnwindingRoute = -1;

function OpenGuard(Code: TCode): TGuard;
begin
  Result := TGuard.Create;
  Result.Start := Code.NewBlock;
  Result.Selector := Code.NewVariable(vtI32);
  Code.Guards.Add(Result);
end;

{ A guard has few routes: the end of its statement, Exit, and one loop's Break and Continue. }
procedure Leave(Code: TCode; const Target: TDestination);
var
  Guard: TGuard;
  Route: Integer;
begin
  if Code.IsOpen and (Target.Depth < Code.Guards.Count) then
  begin
    Guard := Code.Guards.Last;
    Route := 0;
    while (Route < Guard.Routes.Count) and (Guard.Routes[Route].Block <> Target.Block) do
      Inc(Route);
    if Route = Guard.Routes.Count then
      Guard.Routes.Add(Target);
    Code.WriteVariable(Guard.Selector, Code.Constant(vtI32, Route));
    Code.Jump(Guard.Start);
  end
  else
    Code.Jump(Target.Block);
end;

{ After a guard's code, goes on along the route that entered it. Frees the guard. }
procedure FollowRoutes(Code: TCode; Guard: TGuard);
var
  Route: Integer;
  Other: TBlock;
begin
  for Route := 0 to Guard.Routes.Count - 1 do
    if Code.IsOpen and (Route < Guard.Routes.Count - 1) then
    begin
      Other := Code.SkipUnless(Code.CompareWith(cdEqual, Code.ReadVariable(Guard.Selector), Route));
      Leave(Code, Guard.Routes[Route]);
      Code.Resume(Other);
    end
    else
      Leave(Code, Guard.Routes[Route]);
  Code.Unreachable;
  Guard.Free;
end;

procedure LowerRaise(Code: TCode; Statement: PStatement);
var
  Mark: Integer;
  Instance, Address: TValue;
begin
  if Statement^.Value = nil then
  begin
    Code.CallHelper('RaiseAgain', []);
    Exit;
  end;
  Mark := Code.Busy.Count;
  Instance := LowerValue(Code, Statement^.Value);
  Address := Code.PointerConstant(0);
  if Statement^.Limit <> nil then
    Address := LowerValue(Code, Statement^.Limit);
  EndTemporaries(Code, Mark);
  Code.Position := Statement^.Position;
  Code.CallHelper('RaiseObject', [Instance, Address]);
end;

{ Lowers a `try` statement's body, which then leaves for Done. Goes on in the landing. }
procedure LowerProtected(Code: TCode; Statement: PStatement; const Done: TDestination);
var
  Landing: TBlock;
  Since: Integer;
begin
  Since := Code.Clock;
  Landing := Code.OpenRegion;
  LowerStatements(Code, Statement^.Body);
  Leave(Code, Done);
  Code.CloseRegion;
  Code.Position := Statement^.Position;
  Code.Enter(Landing);
  ReleaseTakenSince(Code, Since);
end;

procedure CallIf(Code: TCode; Condition: TValue; const Helper: AnsiString);
var
  Done: TBlock;
begin
  if not Code.IsOpen then
    Exit;
  Done := Code.SkipUnless(Condition, ifUnlikely);
  if Code.IsOpen then
    Code.CallHelper(Helper, []);
  Code.Resume(Done);
end;

{ Ends a region that runs with an exception in flight, if Unwinding holds. That exception is dropped when a jump or a
  second exception leaves the region. }
procedure CloseHandling(Code: TCode; Cover: TBlock; Unwinding: TValue);
var
  Guard: TGuard;
begin
  Code.CloseRegion;
  Guard := Code.Guards.Pop;
  Code.Resume(Guard.Start);
  CallIf(Code, Unwinding, 'EndHandler');
  FollowRoutes(Code, Guard);
  Code.Enter(Cover);
  CallIf(Code, Unwinding, 'AbandonHandler');
  CallIf(Code, Code.Truth(True), 'ResumeUnwinding');
end;

{ Goes on after the part only if Unwinding does not hold. }
procedure LowerFinallyPart(Code: TCode; Part: PStatement; Unwinding: TValue);
var
  Cover, After: TBlock;
begin
  After := Code.NewBlock;
  Cover := Code.OpenRegion(bkCleanup);
  OpenGuard(Code);
  LowerStatements(Code, Part);
  Code.Jump(After);
  CloseHandling(Code, Cover, Unwinding);
  Code.Resume(After);
  CallIf(Code, Unwinding, 'ResumeUnwinding');
end;

procedure LowerTryFinally(Code: TCode; Statement: PStatement);
var
  Done: TDestination;
  Guard: TGuard;
begin
  Done := Code.Destination(Code.NewBlock);
  Guard := OpenGuard(Code);
  LowerProtected(Code, Statement, Done);
  Code.Guards.Pop;
  if Code.IsDuplicating or (bfHasGoto in Code.BodyFlags) then
  begin
    Code.WriteVariable(Guard.Selector, Code.Constant(vtI32, UnwindingRoute));
    Code.Enter(Guard.Start);
    LowerFinallyPart(Code, Statement^.Alternative,
      Code.CompareWith(cdEqual, Code.ReadVariable(Guard.Selector), UnwindingRoute));
  end
  else
  begin
    Code.IsDuplicating := True;
    LowerFinallyPart(Code, Statement^.Alternative, Code.Truth(True));
    Code.Resume(Guard.Start);
    LowerStatements(Code, Statement^.Alternative);
    Code.IsDuplicating := False;
  end;
  FollowRoutes(Code, Guard);
  Code.Resume(Done.Block);
end;

procedure LowerHandlers(Code: TCode; Handler: PStatement; const Done: TDestination);
var
  Instance: TValue;
  Other: TBlock;
begin
  Instance := Code.CallHelper('CaughtObject', []);
  while Handler <> nil do
  begin
    Code.Position := Handler^.Position;
    Other := Code.SkipUnless(Code.CallHelper('InstanceIs', [Instance, LowerTestedClass(Code, Handler^.Value)]));
    if Handler^.Symbol <> nil then
      StoreTo(Code, LocateVariable(Code, TVariableSymbol(Handler^.Symbol)), Instance);
    LowerStatements(Code, Handler^.Body);
    Leave(Code, Done);
    Code.Enter(Other);
    Handler := Handler^.Next;
  end;
end;

procedure LowerTryExcept(Code: TCode; Statement: PStatement);
var
  Done: TDestination;
  Cover, Unhandled: TBlock;
begin
  Done := Code.Destination(Code.NewBlock);
  Unhandled := Code.NewBlock;
  LowerProtected(Code, Statement, Done);
  Cover := Code.OpenRegion(bkCleanup);
  OpenGuard(Code);
  if Statement^.Handlers <> nil then
    LowerHandlers(Code, Statement^.Handlers, Done);
  if sfCatchesAll in Statement^.Flags then
  begin
    LowerStatements(Code, Statement^.Alternative);
    Leave(Code, Done);
  end;
  Code.Jump(Unhandled);
  CloseHandling(Code, Cover, Code.Truth(True));
  if Code.Resume(Unhandled) then
    Code.CallHelper('ResumeUnwinding', []);
  Code.Resume(Done.Block);
end;

procedure LowerSafeCall(Code: TCode; Statements: PStatement);
var
  Block: TStatement;
  Instance: TValue;
begin
  Block := Default(TStatement);
  Block.Position := Code.Position;
  Block.Body := Statements;
  LowerProtected(Code, @Block, Code.ExitTo);
  Instance := Code.PointerConstant(0);
  if (Code.Symbol.SelfVariable <> nil) and (Code.Symbol.SelfVariable.Typ.Kind = tyClass) then
    Instance := LoadFrom(Code, LocateVariable(Code, Code.Symbol.SelfVariable));
  Code.CallHelper('HandleSafeCall', [Instance]);
end;

end.
