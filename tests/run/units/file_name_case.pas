{ ExpandFileNameCase finds a file by a path in another letter case. }
program FileNameCase;
{$mode objfpc}{$H+}
uses SysUtils;
const
  Paths: array[0..4] of string = ('Sub/One', 'sub/ONE', 'Sub/TWO', 'Sub/three', 'Sub/O*');
var
  Path, Found: string;
  Match: TFilenameCaseMatch;
begin
  CreateDir('Sub');
  FileClose(FileCreate('Sub/One'));
  FileClose(FileCreate('Sub/Two'));
  FileClose(FileCreate('Sub/two'));
  for Path in Paths do
  begin
    Found := ExpandFileNameCase(Path, Match);
    WriteLn(Match, ' ', FileExists(Found));
  end;
end.
