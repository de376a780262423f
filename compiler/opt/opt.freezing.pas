{ Ends a routine's early passes: packs it, and lets callers on any thread inline it from now on.

  Packing copies the routine in the order of its blocks, without the instructions that passes have removed, so that it
  takes less memory and each later walk runs straight through that. }
unit Opt.Freezing;

{$mode objfpc}{$H+}

interface

uses Opt.Context;

type
  TFreezing = class(TPass)
  private
    function InlineSize: Integer;
    procedure Pack;
  protected
    procedure Run; override;
  end;

implementation

uses Base.Host, IR.Dominators, IR.Instructions, IR.Modules, IR.Opcodes, IR.Routines, Opt.Costs;

function TFreezing.InlineSize: Integer;
var
  Place: Integer;
begin
  if (gfNoInline in Context.Module.Globals.Items[Routine.Global].Flags) or Routine.DependsOnItsFrame then
    Exit(High(Integer));
  Result := 0;
  for Place := 0 to Context.Order.Order.Count - 1 do
    Inc(Result, SizeOfBlock(Routine, Context.Order.Order.Items[Place]));
end;

procedure TFreezing.Pack;
var
  Flow: TFlow;
  Fresh: TRoutine;
  Value: TValue;
  Count: Integer;
begin
  Count := 0;
  for Value := 0 to Routine.Instructions.Count - 1 do
    Inc(Count, Ord(not (Routine.At(Value)^.Op in [opNothing, opCopy])));
  Flow := Context.Order;
  Fresh := Routine.EmptyTwin;
  Fresh.Instructions.Reserve(Count + 1);
  Fresh.Blocks.Reserve(Flow.Order.Count + 1);
  Emitter.Routine := Fresh;
  Context.Cloner.CloneRoutine(Routine, Flow.Order.Items[0..Flow.Order.Count - 1]);
  Context.Module.Globals.Items[Routine.Global].Routine := Fresh;
  Routine.Free;
  Routine := Fresh;
  Context.Start(Fresh);
end;

procedure TFreezing.Run;
begin
  Pack;
  Publish(Context.Facts.Globals.Items[Routine.Global].InlineSize, InlineSize);
end;

end.
