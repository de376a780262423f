{ exit: 200 }
{ Dos, which must not bring in SysUtils: the division at the end halts instead of raising. }
program TurboDos;
uses Dos;

procedure Split(const Path: string);
var
  Dir, Name, Ext: string;
begin
  FSplit(Path, Dir, Name, Ext);
  WriteLn(Dir, '|', Name, '|', Ext, '|', FExpand('/r/' + Path));
end;

procedure Count(const Pattern: string; Attr: Word);
var
  Found: SearchRec;
  Number, Attributes: Integer;
begin
  Number := 0;
  Attributes := 0;
  FindFirst(Pattern, Attr, Found);
  while DosError = 0 do
  begin
    Inc(Number);
    Inc(Attributes, Found.Attr);
    FindNext(Found);
  end;
  WriteLn(Pattern, ' ', Number, ' ', Attributes, ' ', DosError);
  FindClose(Found);
end;

var
  F: Text;
  Raw: file;
  Parts: DateTime = (Year: 2020; Month: 2; Day: 29; Hour: 23; Min: 59; Sec: 58);
  Bits: LongInt;
  Attr: Word;
  Found: SearchRec;
begin
  Split('a/b.c/d.e.f'); Split('.hidden'); Split('a/../b/./c/'); Split('../../x.');
  MkDir('sub');
  Assign(Raw, 'sub/.secret'); Rewrite(Raw); Close(Raw);
  Assign(F, 'sub/one.txt'); Rewrite(F); WriteLn(F, 'text'); Flush(F);
  PackTime(Parts, Bits); SetFTime(F, Bits); Bits := 0; GetFTime(F, Bits); Close(F);
  UnpackTime(Bits, Parts);
  WriteLn(Bits, ' ', Parts.Year, Parts.Month, Parts.Day, Parts.Sec, ' ', WeekDay(2020, 2, 29));
  GetFAttr(F, Attr); WriteLn(Attr, DosError);
  GetFAttr(Raw, Attr); WriteLn(Attr, DosError);
  Assign(F, 'none'); GetFAttr(F, Attr); WriteLn(Attr, DosError);
  Count('sub/*', AnyFile); Count('sub/*', 0); Count('sub/*.t?t', Directory); Count('sub', Directory); Count('sub', 0);
  Count('none/*', AnyFile);
  FindFirst('sub/one.txt', 0, Found); WriteLn(Found.Name, Found.Size, Found.Time = Bits); FindClose(Found);
  WriteLn(FSearch('one.txt', 'x:sub'), '|', FSearch('two.txt', 'sub'), '|', GetEnv('UNSET'), DiskSize(0) > 0);
  Flush(Output);
  Exec('/bin/sh', '-c "exit 5"'); WriteLn(DosError, DosExitCode);
  Flush(Output);
  Exec('./none', ''); WriteLn(DosError);
  WriteLn(1 div Attr);
end.
