{ Turns a routine's call of itself, when nothing follows but the return, into a jump back to its start.

  The frame is then reused, so no slot's address may have escaped. }
unit Opt.TailCalls;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, Opt.Context;

type
  TTailCalls = class(TPass)
  private
    FCalls: TValues;
    function ReturnsAtOnce(Call: TValue): Boolean;
    function FrameIsPrivate: Boolean;
    function MakeLoopHeader: TBlock;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Opcodes, Opt.Addresses, Opt.Aliases;

function TTailCalls.ReturnsAtOnce(Call: TValue): Boolean;
var
  Next: PInstruction;
  Edge: TEdge;
  Returned: TValue;
begin
  Next := Routine.At(Routine.At(Call)^.Next);
  Returned := Next^.A;
  if Next^.Op = opJump then
  begin
    Edge := Routine.SuccessorEdge(Next^.Block, 0);
    Next := Routine.At(Routine.FirstAfterPhis(Edge.Block));
    Returned := Next^.A;
    if (Next^.Op = opReturn) and (Routine.At(Returned)^.Block = Edge.Block) then
      Returned := Routine.ListItem(Returned, Edge.Index);
  end;
  Result := (Next^.Op = opReturn) and ((Returned = NoValue) or (Returned = Call)) and
    (Routine.BlockAt(Routine.At(Call)^.Block)^.Landing = NoBlock);
end;

function TTailCalls.FrameIsPrivate: Boolean;
var
  Aliases: TAliases;
  Index: Integer;
begin
  Aliases := Context.Aliases;
  Result := not Routine.DependsOnItsFrame;
  for Index := 0 to Aliases.Escaped.Count - 1 do
    Result := Result and (Aliases.Escaped[Index] > NoOwner);
end;

{ Each parameter becomes the variable with its number. }
function TTailCalls.MakeLoopHeader: TBlock;
var
  Value: TValue;
  Parameter: TInstruction;
  Index: Integer;
begin
  for Index := 0 to Routine.ParameterTypes.Count - 1 do
    Routine.Variables.Add(Routine.ParameterTypes[Index]);
  Result := Routine.SplitBlock(Routine.BlockAt(EntryBlock)^.First);
  Routine.AddJump(EntryBlock, Result);
  Value := Routine.BlockAt(Result)^.First;
  while Routine.At(Value)^.Op = opParameter do
  begin
    Parameter := Routine.At(Value)^;
    Routine.At(Value)^.Op := opGet;
    Value := Routine.Insert(Parameter, EntryBlock, Routine.BlockAt(EntryBlock)^.First);
    Routine.Insert(MakeInstruction(opSet, vtVoid, Value, NoValue, Parameter.C), EntryBlock,
      Routine.BlockAt(EntryBlock)^.Last);
    Value := Parameter.Next;
  end;
end;

procedure TTailCalls.Run;
var
  Call: TValue;
  Header, Block: TBlock;
  Index: Integer;
begin
  FCalls.Clear;
  for Call := 1 to Routine.Instructions.Count - 1 do
    if Routine.IsCallOf(Routine.At(Call)^, Routine) and ReturnsAtOnce(Call) then
      FCalls.Add(Call);
  if (FCalls.Count = 0) or not FrameIsPrivate or not Context.Permits then
    Exit;
  Header := MakeLoopHeader;
  while FCalls.Count > 0 do
  begin
    Call := FCalls.Pop;
    Block := Routine.At(Call)^.Block;
    for Index := 0 to Routine.At(Call)^.C - 1 do
      Routine.Insert(MakeInstruction(opSet, vtVoid, Routine.ListItem(Call, Index), NoValue, Index), Block, Call);
    if Routine.SuccessorCount(Block) > 0 then
      Routine.RemoveEdge(Block, 0);
    Routine.Remove(Routine.At(Call)^.Next);
    Routine.Remove(Call);
    Routine.AddJump(Block, Header);
  end;
end;

end.
