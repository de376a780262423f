{ Where a sort leaves equal strings, what it draws from Random, and that many equal strings take it no longer. }
{$mode objfpc}{$H+}
uses Classes, SysUtils;

var
  Comparisons: Int64;

function ByLength(List: TStringList; A, B: Integer): Integer;
begin
  Inc(Comparisons);
  Result := Length(List[A]) - Length(List[B]);
end;

var
  List: TStringList;
  Index: Integer;
begin
  List := TStringList.Create;
  for Index := 1 to 60 do
    List.Add(IntToStr(Index * Index * 37 mod 1009));
  List.CustomSort(@ByLength);
  WriteLn(List.CommaText, ' ', Random(1000), ' ', Comparisons);
  {$ifdef LATHE}
  for Index := 1 to 20000 do
    List.Add('ab');
  List.CustomSort(@ByLength);
  if (Comparisons > 5000000) or (Length(List[List.Count - 1]) < 3) then
    Halt(1);
  {$endif}
end.
