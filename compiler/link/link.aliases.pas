{ Points code straight at the definitions that its externals have turned out to be.

  An external that one language declares and the other defines is an alias, through which the optimizer cannot see.
  Once marking has bound them all, a use of one can name the definition, and so be inlined. }
unit Link.Aliases;

{$mode objfpc}{$H+}

interface

uses IR.Modules;

procedure BypassAliases(Module: TModule);

implementation

uses IR.Fragments, IR.Instructions, IR.Opcodes, IR.Routines;

{ A weak definition may yet be overridden, and one from an object has no IR. }
function DefinitionOf(Module: TModule; Named: TGlobal): TGlobal;
var
  Global: TGlobalEntry;
begin
  Global := Module.Globals[Named];
  while Global.IsAlias and not (gfWeak in Global.Flags) and (Global.Meaning.Addend = 0) do
    Global := Module.Globals[Global.Meaning.Target];
  Result := Named;
  if Global.Definer <> nil then
    Result := Global.Index;
end;

procedure BypassIn(Module: TModule; Routine: TRoutine);
var
  Value: TValue;
  Index: Integer;
  Operand: TInstruction;
begin
  for Value := 1 to Routine.Instructions.Count - 1 do
    for Index := 0 to Routine.OperandCount(Value) - 1 do
    begin
      Operand := Routine.At(Routine.Operand(Value, Index))^;
      if (Operand.Op = opGlobal) and Module.Globals[Operand.A].IsAlias then
        Routine.SetOperand(Value, Index, Routine.GlobalAddress(DefinitionOf(Module, Operand.A), Operand.C));
    end;
end;

procedure BypassAliases(Module: TModule);
var
  Index: Integer;
begin
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    if Module.Globals[Index].Routine <> nil then
      BypassIn(Module, Module.Globals[Index].Routine);
end;

end.
