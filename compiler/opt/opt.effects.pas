{ Whether an instruction may be dropped when unused, or run where the program did not ask for it. }
unit Opt.Effects;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, IR.Routines;

{ Whether the instruction can raise an exception, by a call or by a hardware fault. }
function MayRaise(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether the instruction can run early, or needlessly, with no one noticing. }
function IsSpeculable(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether the instruction must stay although its value is unused. Programs rely on the exceptions of division, square
  roots and conversions anywhere. Those of a load or of other float arithmetic are kept only inside a try. }
function IsObservable(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether an exception in the block goes to a landing that the programmer wrote, in this routine. }
function IsGuarded(Routine: TRoutine; Block: TBlock): Boolean;

implementation

uses IR.Opcodes;

function IsFixedAddress(Routine: TRoutine; Address: TValue): Boolean; inline;
begin
  Result := Routine.At(Address)^.Op in [opGlobal, opSlot];
end;

function MayRaise(Routine: TRoutine; const Instruction: TInstruction): Boolean;
begin
  case Instruction.Op of
    opDivideSigned..opRemainderUnsigned:
      Result := not Routine.IsConstant(Instruction.B) or (QWord(Routine.At(Instruction.B)^.Bits + 1) <= 1);
    opVector: Result := TOpcode(Instruction.C) in TrappingFloatOpcodes;
    opCompare: Result := Routine.TypeOf(Instruction.A) in FloatTypes;
    opLoad, opStore, opZeroMemory: Result := not IsFixedAddress(Routine, Instruction.A);
    opCopyMemory: Result := not IsFixedAddress(Routine, Instruction.A) or not IsFixedAddress(Routine, Instruction.B);
  else
    Result := Instruction.Op in TrappingFloatOpcodes + [opCall, opIntrinsic];
  end;
end;

function IsSpeculable(Routine: TRoutine; const Instruction: TInstruction): Boolean;
begin
  Result := (Instruction.Op in Computations) and not MayRaise(Routine, Instruction);
end;

function IsGuarded(Routine: TRoutine; Block: TBlock): Boolean;
begin
  repeat
    Block := Routine.BlockAt(Block)^.Landing;
  until Routine.BlockAt(Block)^.Kind <> bkCleanup;
  Result := Block <> NoBlock;
end;

function IsObservable(Routine: TRoutine; const Instruction: TInstruction): Boolean;
begin
  case Instruction.Op of
    opParameter, opStore..opUnreachable: Result := True;
    opDivideSigned..opRemainderUnsigned, opSquareRoot, opFloatTruncate, opFloatRound:
      Result := MayRaise(Routine, Instruction);
    opFloatDivide: Result := True;
    opLoad, opFloatAdd..opFloatMultiply, opFloatResize, opCompare:
      Result := (Instruction.Flags and ifVolatile <> 0) or (Routine.BlockAt(Instruction.Block)^.Landing <> NoBlock) and
        MayRaise(Routine, Instruction) and IsGuarded(Routine, Instruction.Block);
  else
    Result := False;
  end;
end;

end.
