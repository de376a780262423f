{ The rarer methods of a string and of a list of strings. }
{$mode objfpc}{$H+}
uses SysUtils, Classes;
var
  Text: string;
  List, Other: TStrings;
begin
  Text := '--alpha--';
  WriteLn(Text.TrimStart(['-']), ' ', Text.TrimEnd(['-']), ' ', Text.IndexOfAny(['ha', 'lp']));
  WriteLn(string.Create(Text.ToCharArray(2, 3)), ' ', string.Equals('a', 'a'), ' ', string.ToInteger('12') + 1);
  WriteLn(string.Compare(Text, 2, 'ALPS', 0, 3, True), ' ', string.Parse(Int64(5)), ' ', Text.IndexOfAny(['p', 'l']));
  WriteLn(Text.LastIndexOf('a', 5, 4), ' ', Text.LastIndexOf('a', 5, 3), ' ', Text.LastIndexOfAny(['l', 'a'], 5, 3));
  List := TStringList.Create;
  List.CommaText := 'a,b,c,d';
  List.Fill('x', 1, -2);
  Other := List.Reverse;
  WriteLn(Other.CommaText);
  Other.Free;
  Other := List.Slice(2);
  WriteLn(Other.CommaText);
  Other.Free;
  List.Free;
end.
