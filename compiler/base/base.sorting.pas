{ Stable sorting, by merging runs of doubling length.

  Stability makes the order depend on nothing but the input, and the time is n log n at worst. To sort large records,
  sort their indices. }
unit Base.Sorting;

{$mode objfpc}{$H+}

interface

uses Base.Vectors;

type
  TKeys = specialize TVector<Int64>;
  { Whether Left must come strictly before Right. }
  TPrecedes = function(Left, Right: Integer): Boolean of object;

procedure Sort(var Values: TIntegers; Precedes: TPrecedes);
{ Sorts indices into Keys by ascending key. }
procedure SortByKey(var Indices: TIntegers; const Keys: array of Int64);
procedure SortStrings(var Strings: TStrings);
{ Makes Indices the numbers from 0 to Count - 1. }
procedure ListIndices(var Indices: TIntegers; Count: Integer);

implementation

type
  TKeyOrder = class
    Keys: PInt64;
    function Precedes(Left, Right: Integer): Boolean;
  end;

  TStringOrder = class
    Strings: array of AnsiString;
    function Precedes(Left, Right: Integer): Boolean;
  end;

function TKeyOrder.Precedes(Left, Right: Integer): Boolean;
begin
  Result := Keys[Left] < Keys[Right];
end;

function TStringOrder.Precedes(Left, Right: Integer): Boolean;
begin
  Result := Strings[Left] < Strings[Right];
end;

{ Merges the sorted runs that start at Start and at Middle. }
procedure Merge(var Values, Scratch: TIntegers; Start, Middle, Limit: Integer; Precedes: TPrecedes);
var
  Left: Integer;
begin
  if not Precedes(Values[Middle], Values[Middle - 1]) then
    Exit;
  Scratch.Resize(Middle - Start);
  Move(Values.Items[Start], Scratch.Items[0], SizeInt(Scratch.Count) * SizeOf(Integer));
  Left := 0;
  while Left < Scratch.Count do
  begin
    if (Middle < Limit) and Precedes(Values[Middle], Scratch[Left]) then
    begin
      Values[Start] := Values[Middle];
      Inc(Middle);
    end
    else
    begin
      Values[Start] := Scratch[Left];
      Inc(Left);
    end;
    Inc(Start);
  end;
end;

procedure Sort(var Values: TIntegers; Precedes: TPrecedes);
var
  Scratch: TIntegers;
  Width, Start, Limit: Integer;
begin
  Scratch.Clear;
  Width := 1;
  while Width < Values.Count do
  begin
    Start := 0;
    while Start + Width < Values.Count do
    begin
      Limit := Start + 2 * Width;
      if Limit > Values.Count then
        Limit := Values.Count;
      Merge(Values, Scratch, Start, Start + Width, Limit, Precedes);
      Start := Limit;
    end;
    Width := 2 * Width;
  end;
end;

procedure SortByKey(var Indices: TIntegers; const Keys: array of Int64);
var
  Order: TKeyOrder;
begin
  if Indices.Count < 2 then
    Exit;
  Order := TKeyOrder.Create;
  Order.Keys := @Keys[0];
  Sort(Indices, @Order.Precedes);
  Order.Free;
end;

procedure ListIndices(var Indices: TIntegers; Count: Integer);
var
  Index: Integer;
begin
  Indices.Resize(Count);
  for Index := 0 to Count - 1 do
    Indices[Index] := Index;
end;

procedure SortStrings(var Strings: TStrings);
var
  Order: TStringOrder;
  Indices: TIntegers;
  Index: Integer;
begin
  Indices.Clear;
  ListIndices(Indices, Strings.Count);
  Order := TStringOrder.Create;
  Order.Strings := Copy(Strings.Items, 0, Strings.Count);
  Sort(Indices, @Order.Precedes);
  for Index := 0 to Strings.Count - 1 do
    Strings[Index] := Order.Strings[Indices[Index]];
  Order.Free;
end;

end.
