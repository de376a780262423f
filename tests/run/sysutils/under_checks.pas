{ flags: -Cro -Ct -Mdelphi }
{ The program's checks do not reach the library, whose hashes and generators wrap around. }
uses SysUtils, Math, Contnrs;

var
  Names: TFPHashList;
begin
  Names := TFPHashList.Create;
  Names.Add('a rather long name, to overflow any hash', Names);
  RandSeed := 1;
  WriteLn(Names.FindIndexOf('a rather long name, to overflow any hash'), ' ', Random(100), ' ', IsNan(NaN));
  WriteLn(FloatToStr(1e-300), ' ', IntToHex(-1, 4), ' ', StrToQWord('18446744073709551615'));
end.
