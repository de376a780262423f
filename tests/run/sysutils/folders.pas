{ needs: no emulator }
{ Files by handle, searching a folder, and running a program. }
program Folders;

{$mode objfpc}{$H+}

uses SysUtils;

var
  Folder, Text: string;
  Handle: THandle;
  Found: TSearchRec;
begin
  if ParamCount > 0 then
    Halt(Length(ParamStr(2)));
  Folder := ParamStr(0) + '.folder/';
  WriteLn(ForceDirectories(Folder + 'inner'), DirectoryExists(Folder), FileExists(Folder));
  Handle := FileCreate(Folder + 'one.txt');
  Text := 'abcdef';
  WriteLn(FileWrite(Handle, Text[1], 6), FileSeek(Handle, -2, fsFromEnd), FileRead(Handle, Text[1], 6), Text);
  FileClose(Handle);
  WriteLn(FileSetDate(Folder + 'one.txt', 1000000), ' ', FileAge(Folder + 'one.txt'), ' ',
    FileGetAttr(Folder + 'inner'));
  if FindFirst(Folder + '*n?*', faAnyFile and not faDirectory, Found) = 0 then
    repeat
      WriteLn(Found.Name, ' ', Found.Size, ' ', Found.Attr);
    until FindNext(Found) <> 0;
  FindClose(Found);
  WriteLn(FileOpen(Folder + 'none', fmOpenRead), ' ', SysErrorMessage(GetLastOSError));
  WriteLn(RenameFile(Folder + 'one.txt', Folder + 'two'), DeleteFile(Folder + 'two'), RemoveDir(Folder + 'inner'));
  WriteLn(RemoveDir(Folder), ExecuteProcess(ParamStr(0), 'a "b c"'));
end.
