{ Where a chain of + is cut to 255 characters. }
program ShortChains;
{$mode objfpc}{$H+}
var
  Full: ShortString;
  Small: string[5];
  Long: AnsiString;

procedure Show(const Text: AnsiString);
begin
  Write(Length(Text), ' ');
end;

begin
  Full := StringOfChar('a', 255);
  Long := 'yz';
  Show(Full + Full);
  Show(Full + 'a' + 'b');
  Show(Full + 'ab');
  Show(Full + '' + Full);
  Show(Full + Full + Long);
  Show(Full + Full + 'ab');
  Show(Long + Full + Full);
  Show(Long + (Full + Full));
  WriteLn(Full + 'ab' = Full, Ord(Char('')));
  Small := 'ab';
  Small := Small + 'cd' + Small;
  Full := '<<' + Full + '>';
  WriteLn(Small, Length(Full), Copy(Full, 1, 3), Full[255]);
  {$H-}
  WriteLn(Length(Full + 'abc'));
end.
