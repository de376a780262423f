{ Chooses the runtime's source: the copy inside the compiler, or a folder that --runtime names.

  Only Lathe can embed files, so a compiler that stage0 or fpc built always needs the option. }
unit Driver.Runtime;

{$mode objfpc}{$H+}

interface

{ Folder is empty for the built-in runtime. }
procedure ChooseRuntime(const Folder: AnsiString);

implementation

uses Base.Diagnostics, Base.Files, Base.Text;

const
  Archive = {$ifdef LATHE_EMBED} {$embed ../../runtime} {$else} '' {$endif};

procedure ChooseRuntime(const Folder: AnsiString);
begin
  MountBuiltInFiles(Archive);
  if Folder = '' then
    RuntimeFolder := BuiltInFolder
  else
    RuntimeFolder := JoinPath(Folder, '');
  if SourceExists(RuntimeFolder + 'system/system.pas') then
    Exit;
  if Folder = '' then
    UsageError('this compiler has no runtime built in; name one with --runtime=DIR');
  UsageError('''' + Folder + ''' is not a runtime: it lacks system/system.pas');
end;

end.
