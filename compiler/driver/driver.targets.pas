{ The targets that this compiler has. This is the only unit outside targets/ that names one. }
unit Driver.Targets;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, Codegen.Generator, IR.Machines;

type
  TTarget = record
    Machine: TMachine;
    Generator: TGeneratorClass;
  end;

{ The empty name means the CPU that the compiler runs on. An unknown one is a wrong call. }
function TargetNamed(const Name: AnsiString): TTarget;
function RunsNatively(const Target: TTarget): Boolean;
{ The path and the options of the program that runs the target's code. Its absence is a wrong call. }
function EmulatorOf(const Target: TTarget; const SystemRoot: AnsiString): TStrings;

implementation

uses AArch64.Target, Arm32.Target, Base.Diagnostics, Base.Host, Base.Text, RiscV.Target, X86.Target, Xtensa.Target;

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
  Add(Arm32Machine, TArm32Generator);
  Add(XtensaMachine, TXtensaGenerator);
  Add(AArch64Machine, TAArch64Generator);
  Add(RiscV64Machine, TRiscVGenerator);
  Add(RiscV32Machine, TRiscVGenerator);
end;

function TargetNames: AnsiString;
var
  Target: TTarget;
begin
  Result := '';
  for Target in AllTargets do
    Result := Result + ', ' + Target.Machine.Name;
  Delete(Result, 1, 2);
end;

function TargetNamed(const Name: AnsiString): TTarget;
begin
  for Result in AllTargets do
    if (Result.Machine.Name = Name) or (Name = '') and (Result.Machine.Name = HostCpu) then
      Exit;
  UsageError('there is no target ''' + Name + '''; the targets are: ' + TargetNames);
end;

function RunsNatively(const Target: TTarget): Boolean;
begin
  Result := (Target.Machine.Name = HostCpu) or (Target.Machine.Name + ' on ' + HostCpu = 'i386 on x86_64');
end;

function Split(const Text: AnsiString; Separator: Char): TStrings;
var
  Start, Stop: Integer;
begin
  Result := Default(TStrings);
  Start := 1;
  repeat
    Stop := FirstIndexOf(Separator, Text + Separator, Start);
    Result.Add(Copy(Text, Start, Stop - Start));
    Start := Stop + 1;
  until Start > Length(Text);
end;

function EmulatorOf(const Target: TTarget; const SystemRoot: AnsiString): TStrings;
var
  Folders: TStrings;
  Index: Integer;
begin
  Result := Split(Target.Machine.Emulator, ' ');
  if SystemRoot <> '' then
  begin
    Result.Add('-L');
    Result.Add(SystemRoot);
  end;
  Folders := Split(EnvironmentValue('PATH'), ':');
  for Index := 0 to Folders.Count - 1 do
    if (Folders[Index] <> '') and FileExists(JoinPath(Folders[Index], Result[0])) then
    begin
      Result[0] := JoinPath(Folders[Index], Result[0]);
      Exit;
    end;
  UsageError('a program for ' + Target.Machine.Name + ' needs ' + Result[0] + ' to run here; install qemu-user');
end;

end.
