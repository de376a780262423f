{ fgl from Delphi mode, with records, a descendant and an order of the program's own. }
program DelphiLists;
{$mode delphi}
uses SysUtils, Classes, Contnrs, Math, StrUtils, DateUtils, Types, fgl;
type
  TSpot = record
    Name: string;
    Size: Byte;
    class operator Equal(const A, B: TSpot): Boolean;
  end;
  TItems = class(TFPGObjectList<TStringList>)
    function Total: Integer;
  end;

class operator TSpot.Equal(const A, B: TSpot): Boolean; begin Result := A.Name = B.Name; end;

function TItems.Total: Integer;
var
  Item: TStringList;
begin
  Result := 0;
  for Item in Self do
    Inc(Result, Item.Count);
end;

function Backwards(const A, B: string): Integer; begin Result := CompareText(B, A); end;

var
  Spots: TFPGList<TSpot>;
  Spot: TSpot;
  Items: TItems;
  Map: TFPGMap<string, Double>;
begin
  Spots := TFPGList<TSpot>.Create;
  Spot.Name := IntToStr(1); Spots.Add(Spot); Spot.Name := IntToStr(2); Spots.Add(Spot);
  Items := TItems.Create(True);
  Items.Add(TStringList.Create); Items[0].Add('x');
  Map := TFPGMap<string, Double>.Create;
  Map.OnKeyCompare := Backwards; Map.Sorted := True; Map['a'] := 1; Map['B'] := 2; Map['A'] := 3;
  WriteLn(Spots.IndexOf(Spot), Items.Total, Map.Keys[0], Map['a']:4:1, IfThen(Map.Count = 2, 'yes', 'no'),
    IfThen(False, 1, 2), LeftStr('abc', 2), CompareDate(1, 2) = LessThanValue, CompareValue(1, 1) = EqualsValue);
  Spots.Free; Items.Free; Map.Free;
end.
