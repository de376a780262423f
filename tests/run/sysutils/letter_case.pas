{ The case of letters outside ASCII, under a manager that needs no locale. }
{$mode objfpc}{$H+}
uses {$ifndef LATHE} UnicodeDucet, {$endif} FPWideString, SysUtils;

var
  Wide: UnicodeString;
begin
  Wide := 'a' + WideChar($E9) + WideChar($416);
  WriteLn(UTF8Encode(UnicodeUpperCase(Wide) + WideLowerCase(Wide) + UpCase(Wide) + UpperCase(Wide)));
  WriteLn(Copy(AnsiUpperCase('x'#$C3#$A9), 1, 3), ' ', AnsiSameText(#$C3#$A9, #$C3#$89));
  WriteLn(AnsiCompareStr('a', 'B'), ' ', AnsiCompareStr('a', 'A'), ' ', UnicodeSameText(Wide, UpCase(Wide)));
end.
