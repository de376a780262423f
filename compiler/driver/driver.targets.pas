{ The targets that this compiler has. This is the only unit outside targets/ that names one. }
unit Driver.Targets;

{$mode objfpc}{$H+}

interface

uses Codegen.Generator, IR.Machines;

type
  TTarget = record
    Machine: TMachine;
    Generator: TGeneratorClass;
  end;

{ The empty name means the default. An unknown one is a wrong call. }
function TargetNamed(const Name: AnsiString): TTarget;

implementation

uses Base.Diagnostics, X86.Target;

function TargetNamed(const Name: AnsiString): TTarget;
begin
  Result.Machine := X86Machine;
  Result.Generator := TX86Generator;
  if (Name <> '') and (Name <> Result.Machine.Name) then
    UsageError('there is no target ''' + Name + '''; the targets are: ' + Result.Machine.Name);
end;

end.
