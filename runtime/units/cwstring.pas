{ Takes the system's code page from the locale, so that under a UTF-8 locale wide strings convert to and from UTF-8.

  System does the converting. Unlike fpc's unit of this name, it needs no C library, and adds no other code pages. }
unit CWString;

{$mode objfpc}{$H+}

interface

procedure SetCWidestringManager;

implementation

{ The first of these variables that is set names the locale. }
function Locale: AnsiString;
const
  Names: array[0..2] of AnsiString = ('LC_ALL=', 'LC_CTYPE=', 'LANG=');
var
  Name: AnsiString;
  Entry: PPChar;
begin
  Result := '';
  for Name in Names do
  begin
    Entry := EnvP;
    while (Result = '') and (Entry^ <> nil) do
    begin
      if Pos(Name, AnsiString(Entry^)) = 1 then
        Result := Entry^ + Length(Name);
      Inc(Entry);
    end;
  end;
end;

procedure SetCWidestringManager;
begin
  if (Pos('UTF-8', UpCase(Locale)) > 0) or (Pos('UTF8', UpCase(Locale)) > 0) then
  begin
    SetMultiByteConversionCodePage(CP_UTF8);
    SetMultiByteFileSystemCodePage(CP_UTF8);
    SetMultiByteRTLFileSystemCodePage(CP_UTF8);
  end;
end;

initialization
  SetCWidestringManager;
end.
