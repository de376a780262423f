{ Str gives its text the code page of the variable. }
program StrPages;
{$mode objfpc}{$H+}

type
  TLatin = type AnsiString(1252);

var
  Latin: TLatin;
  Short: string[2];
begin
  Str(-45, Latin);
  Str(678, Short);
  WriteLn(Latin, ' ', StringCodePage(Latin), ' ', Short);
end.
