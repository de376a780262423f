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
    function IsLeaf: Boolean;
  protected
    procedure Run; override;
  end;

implementation

uses Base.Host, IR.Instructions, IR.Opcodes, IR.Routines, Opt.Costs;

function TFreezing.IsLeaf: Boolean;
var
  Value: TValue;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    if (Routine.At(Value)^.Op = opCall) and not LooksCold(Routine, Routine.At(Value)^.Block) then
      Exit(False);
  Result := True;
end;

procedure TFreezing.Run;
var
  Fresh: TRoutine;
begin
  Fresh := Context.Cloner.CloneRoutine(Context.Order);
  Context.Module.Globals.Items[Routine.Global].Routine := Fresh;
  Routine.Free;
  Routine := Fresh;
  Context.Start(Routine);
  Context.Facts.Globals.Items[Routine.Global].IsLeaf := IsLeaf;
  Publish(Context.Facts.Globals.Items[Routine.Global].InlineSize, InlineSizeOf(Context.Module, Routine, Context.Order));
end;

end.
