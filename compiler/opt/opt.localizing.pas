{ Moves a small global into the frame of the one routine that uses it, if that routine runs at most once.

  Pascal programs often count their main loops in global variables. As slots, those can go into registers. A global
  that nothing reads stays where it is, and so goes with its stores. }
unit Opt.Localizing;

{$mode objfpc}{$H+}

interface

uses Base.Maps, IR.Fragments, IR.Instructions, Opt.Context;

type
  TLocalizing = class(TPass)
  private
    { By global. }
    FSlots: TIntegerMap;
    function CanMove(Global: TGlobal): Boolean;
    function NewHome(Data: TFragment): TSlot;
  protected
    procedure Run; override;
  end;

implementation

uses IR.Modules, IR.Opcodes;

const
  SizeLimit = 64;

function TLocalizing.CanMove(Global: TGlobal): Boolean;
var
  Entry: TGlobalEntry;
begin
  Entry := Context.Module.Globals[Global];
  Result := (Entry.Kind = gkVariable) and (Context.Facts.Globals.Items[Global].OnlyUser = Routine.Global) and
    not Context.Facts.Globals.Items[Global].Escapes and not Context.Facts.IsConstant(Global) and
    not Context.Facts.IsWriteOnly(Global) and (Entry.Fragment.Size > 0) and
    (Entry.Fragment.Relocations.Count = 0) and
    ((Entry.Fragment.Size <= SizeLimit) and (Entry.Fragment.Bytes.Count = 0) or (Entry.Fragment.Size in [1, 2, 4, 8]));
end;

function TLocalizing.NewHome(Data: TFragment): TSlot;
var
  ValueType: TValueType;
begin
  Result := Routine.AddSlot(Data.Size, 8);
  Emitter.MoveBefore(Routine.FirstAfterPhis(EntryBlock));
  ValueType := vtI32;
  if Data.Size > 4 then
    ValueType := vtI64;
  if Data.Bytes.Count = 0 then
    Emitter.ZeroMemory(Routine.SlotAddress(Result), Data.Size)
  else
    Emitter.Store(WidthOfSize(ValueType, Data.Size, False), Routine.SlotAddress(Result),
      Emitter.Constant(ValueType, Data.Bytes.ReadInteger(0, Data.Bytes.Count)));
end;

procedure TLocalizing.Run;
var
  Value: TValue;
  Address: TInstruction;
begin
  if not Context.Facts.Globals.Items[Routine.Global].RunsOnce or Routine.CapturesContext or
    Context.Options.KeepsAll then
    Exit;
  FSlots.Clear;
  for Value := 1 to Routine.Instructions.Count - 1 do
  begin
    Address := Routine.At(Value)^;
    if Address.Op <> opGlobal then
      Continue;
    if not FSlots.Contains(Address.A) and CanMove(Address.A) and Context.Permits then
      FSlots.Put(Address.A, NewHome(Context.Module.Globals[Address.A].Fragment));
    if FSlots.Contains(Address.A) then
      Routine.Replace(Value, Routine.SlotAddress(FSlots.Get(Address.A, 0), Address.C));
  end;
end;

end.
