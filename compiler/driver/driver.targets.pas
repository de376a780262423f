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

type
  TTargets = array of TTarget;

function AllTargets: TTargets;

  procedure Add(const Machine: TMachine; Generator: TGeneratorClass);
  begin
    SetLength(Result, Length(Result) + 1);
    Result[High(Result)].Machine := Machine;
    Result[High(Result)].Generator := Generator;
  end;

begin
  Result := nil;
  Add(X86Machine, TX86Generator);
  Add(I386Machine, TX86Generator);
end;

function TargetNamed(const Name: AnsiString): TTarget;
var
  Known: AnsiString;
begin
  Known := '';
  for Result in AllTargets do
    if (Name = '') or (Name = Result.Machine.Name) then
      Exit
    else
      Known := Known + ' ' + Result.Machine.Name;
  UsageError('there is no target ''' + Name + '''; the targets are:' + Known);
end;

end.
