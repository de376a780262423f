{ The variables that change how files are named, and text that is written into a buffer or read from one. }
{$mode objfpc}{$H+}
uses SysUtils, SysConst;

function Folder(Global: Boolean): string;
begin
  Result := 'scratch' + BoolToStr(Global, '1', '0');
end;

function Named(const Dir, Prefix: string): string;
begin
  Result := Dir + '+' + Prefix;
end;

var
  Buffer: array[0..9] of Char;
  Narrow: AnsiString;
  Wide: UnicodeString;
  Counts: Boolean;
begin
  OnGetTempDir := @Folder;
  WriteLn(GetTempDir, ' ', GetTempDir(False), ' ', GetTempFileName);
  OnGetTempFile := @Named;
  WriteLn(GetTempFileName('a', 'b'));
  for Counts in Boolean do
  begin
    FirstDotAtFileNameStartIsExtension := Counts;
    WriteLn(ExtractFileExt('a/.b'), '|', ChangeFileExt('.b', '.c'), '|', ExtractFileExt('.a/b'));
  end;
  Buffer := 'xxxxxxxxxx';
  WriteLn(FloatToTextFmt(@Buffer[0], 12.5, '0.00'), ' ', Buffer);
  Wide := 'abc';
  SetString(Narrow, PWideChar(Wide), 2);
  WriteLn(Narrow, ' ', SCannotCreateEmptyDir);
end.
