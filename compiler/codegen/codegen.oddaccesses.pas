{ Takes apart the loads and stores that may lie at an odd address, for a CPU that faults on those.

  The front end marks them with ifUnaligned. The runtime emulates any other that faults, so the mark is only a matter
  of speed: a dozen instructions here, against microseconds there. This runs when no value is wider than a word. }
unit Codegen.OddAccesses;

{$mode objfpc}{$H+}

interface

uses Codegen.Rewriter, IR.Instructions, IR.Routines;

type
  TAccessSplitter = class(TRewriter)
  private
    function MayBeOdd(const Access: TInstruction; Size: Integer): Boolean;
    function LoadedByBytes(const Access: TInstruction; Size: Integer): TValue;
    procedure StoreByBytes(const Access: TInstruction; Size: Integer);
  public
    procedure Run(ARoutine: TRoutine);
  end;

implementation

uses IR.Opcodes;

function TAccessSplitter.MayBeOdd(const Access: TInstruction; Size: Integer): Boolean;
var
  Address: PInstruction;
begin
  Address := Routine.At(Access.A);
  if (Address^.Op = opSlot) and (Routine.Slots.Items[Address^.A].Alignment >= Size) then
    Result := (Address^.C + Access.C) and (Size - 1) <> 0
  else
    Result := (Size > 1) and (Access.Flags and ifUnaligned <> 0);
end;

function TAccessSplitter.LoadedByBytes(const Access: TInstruction; Size: Integer): TValue;
var
  Index: Integer;
begin
  Result := Load(vtI32, WidthOfSize(vtI32, 1, Access.Width in SignedWidths), Access.A, Access.C + Size - 1,
    Access.Flags);
  for Index := Size - 2 downto 0 do
  begin
    Result := WithConstant(opShiftLeft, Result, 8);
    Result := Binary(opOr, Result, Load(vtI32, wdUnsigned8, Access.A, Access.C + Index, Access.Flags));
  end;
end;

procedure TAccessSplitter.StoreByBytes(const Access: TInstruction; Size: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Size - 1 do
    Store(wdUnsigned8, Access.A, WithConstant(opShiftRightUnsigned, Access.B, 8 * Index), Access.C + Index,
      Access.Flags);
end;

procedure TAccessSplitter.Run(ARoutine: TRoutine);
var
  Value: TValue;
  Access: TInstruction;
  Size: Integer;
begin
  Routine := ARoutine;
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Access := Routine.At(Value)^;
    if not (Access.Op in [opLoad, opStore]) then
      Continue;
    Size := AccessSize(vtI32, Access.Width);
    if not MayBeOdd(Access, Size) then
      Continue;
    MoveBefore(Value);
    if Access.Op = opLoad then
      Routine.Replace(Value, LoadedByBytes(Access, Size))
    else
    begin
      StoreByBytes(Access, Size);
      Routine.Remove(Value);
    end;
  end;
  Routine.ResolveCopies;
end;

end.
