program LibraryIdioms;
{$mode objfpc}{$H+}{$codepage utf8}

function Print(Format: PChar): LongInt; cdecl; varargs; external name 'printf';
function Print(Format: PChar; Items: array of const): LongInt; cdecl; external name 'printf';

procedure Fill(var Text: UTF8String);
begin
  Text := 'filled';
end;

var
  Text: string;
begin
  Fill(UTF8String(Text));
  WriteLn(Text);
end.
