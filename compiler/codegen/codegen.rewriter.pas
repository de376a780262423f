{ What the passes share that rewrite IR into operations which the CPU has. }
unit Codegen.Rewriter;

{$mode objfpc}{$H+}

interface

uses IR.Builder, IR.Helpers, IR.Instructions, IR.Modules, IR.Opcodes;

type
  TRewriter = class(TEmitter)
  protected
    Module: TModule;
    function HelperAddress(Helper: THelper): TValue;
    function CallHelper(Helper: THelper; ResultType: TValueType; const Arguments: array of TValue): TValue;
  public
    constructor Create(AModule: TModule);
  end;

implementation

uses Base.Diagnostics, IR.Fragments;

constructor TRewriter.Create(AModule: TModule);
begin
  inherited Create;
  Module := AModule;
end;

function TRewriter.HelperAddress(Helper: THelper): TValue;
begin
  if Module.Helpers[Helper] = NoGlobal then
    Fatal(Position, 'on ' + Module.Machine.Name + ' this needs ' + HelperNames[Helper] + ' from the Pascal runtime');
  Result := Routine.GlobalAddress(Module.Helpers[Helper]);
end;

function TRewriter.CallHelper(Helper: THelper; ResultType: TValueType; const Arguments: array of TValue): TValue;
begin
  Result := Call(ResultType, HelperAddress(Helper), Arguments);
end;

end.
