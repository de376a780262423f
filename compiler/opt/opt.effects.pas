{ Whether an instruction may be dropped when unused, or run where the program did not ask for it. }
unit Opt.Effects;

{$mode objfpc}{$H+}

interface

uses IR.Instructions, IR.Routines;

{ Whether the instruction can raise an exception, by a call or by a hardware fault. }
function MayRaise(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether the instruction can run early, or needlessly, with no one noticing. }
function IsSpeculable(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether the instruction must stay although its value is unused: for its effect, or for its exception. }
function IsObservable(Routine: TRoutine; const Instruction: TInstruction): Boolean;

{ Whether an exception in the block goes to a landing that the programmer wrote, in this routine. }
function IsGuarded(Routine: TRoutine; Block: TBlock): Boolean;

implementation

uses IR.Opcodes;

function IsFixedAddress(Routine: TRoutine; Address: TValue): Boolean; inline;
begin
  Result := Routine.At(Address)^.Op in [opGlobal, opSlot];
end;

{ An index is taken to stay within its variable. }
function LiesInVariable(Routine: TRoutine; Address: TValue): Boolean;
const
  TermLimit = 8;
var
  Terms: Integer;
begin
  Result := False;
  for Terms := 1 to TermLimit do
  begin
    if Routine.At(Address)^.Op <> opAdd then
      Exit(IsFixedAddress(Routine, Address));
    if IsFixedAddress(Routine, Routine.At(Address)^.B) then
      Exit(True);
    Address := Routine.At(Address)^.A;
  end;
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
    opFloatAdd..opFloatMultiply, opFloatResize: Result := Routine.KeepsFaults;
    opLoad:
      Result := (Instruction.Flags and ifVolatile <> 0) or MayRaise(Routine, Instruction) and
        (Routine.KeepsFaults and (Instruction.Flags and ifArea <> ifHeader) and
        not LiesInVariable(Routine, Instruction.A) or IsGuarded(Routine, Instruction.Block));
  else
    Result := False;
  end;
end;

end.
