{ Rough measures of code size, in machine instructions, for the passes that copy code. }
unit Opt.Costs;

{$mode objfpc}{$H+}

interface

uses IR.Dominators, IR.Instructions, IR.Modules, IR.Routines;

function SizeOfBlock(Routine: TRoutine; Block: TBlock): Integer;

{ The size of the whole routine, or High(Integer) if it must not be inlined. Flow must hold its order. }
function InlineSizeOf(Module: TModule; Routine: TRoutine; Flow: TFlow): Integer;

{ Whether the block is seldom run, as far as it and its one way in show. }
function LooksCold(Routine: TRoutine; Block: TBlock): Boolean;

implementation

uses IR.Opcodes;

function SizeOfBlock(Routine: TRoutine; Block: TBlock): Integer;
var
  Instruction: PInstruction;
begin
  Result := 0;
  Instruction := Routine.At(Routine.BlockAt(Block)^.First);
  repeat
    case Instruction^.Op of
      opParameter, opPhi, opGet, opSet, opExtend, opTruncate, opJump, opReturn, opUnreachable: ;
      opCall, opIntrinsic, opSwitch: Inc(Result, 2 + Instruction^.C);
      opCopyMemory, opZeroMemory, opTry: Inc(Result, 3);
    else
      Inc(Result);
    end;
    Instruction := Routine.At(Instruction^.Next);
  until Instruction^.Op = opNothing;
end;

function InlineSizeOf(Module: TModule; Routine: TRoutine; Flow: TFlow): Integer;
var
  Place: Integer;
begin
  if (gfNoInline in Module.Globals.Items[Routine.Global].Flags) or Routine.DependsOnItsFrame then
    Exit(High(Integer));
  Result := 0;
  for Place := 0 to Flow.Order.Count - 1 do
    Inc(Result, SizeOfBlock(Routine, Flow.Order.Items[Place]));
end;

function LooksCold(Routine: TRoutine; Block: TBlock): Boolean;
const
  AvoidingFlags: array[Boolean] of Byte = (ifLikely, ifUnlikely);
var
  Edge: TEdge;
begin
  Result := (Routine.BlockAt(Block)^.Kind in LandingKinds) or
    (Routine.Terminator(Block)^.Op = opUnreachable) and (Block <> EntryBlock);
  if Result or (Routine.PredecessorCount(Block) <> 1) then
    Exit;
  Edge := Routine.PredecessorEdge(Block, 0);
  Result := Routine.Terminator(Edge.Block)^.Flags and AvoidingFlags[Edge.Index = 0] <> 0;
end;

end.
