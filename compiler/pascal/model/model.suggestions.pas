{ What a name that is not declared may have been meant as: the nearest spelling among the names in scope. }
unit Model.Suggestions;

{$mode objfpc}{$H+}

interface

uses Model.Symbols;

{ Name is in lower case. Gives nil if nothing is near enough. }
function NearestSymbol(const Name: AnsiString; Scope: TScope): TSymbol;

{ Whether Name, in any letter case, may be a slip for Wanted. }
function IsNear(const Name, Wanted: AnsiString): Boolean;

implementation

uses Base.Names, Base.Text, Model.Lookup;

const
  LongestName = 63;

function Least(A, B: Integer): Integer;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

{ The insertions, deletions, replacements and swaps of neighbours that make B of A. }
function EditDistance(const A, B: AnsiString): Integer;
var
  Costs: array[0..LongestName, 0..LongestName] of Byte;
  Row, Column, Cost: Integer;
begin
  Costs[0, 0] := 0;
  for Row := 0 to Length(A) do
    for Column := 0 to Length(B) do
    begin
      Cost := Row + Column;
      if (Row > 0) and (Column > 0) then
        Cost := Least(Least(Costs[Row - 1, Column], Costs[Row, Column - 1]) + 1,
          Costs[Row - 1, Column - 1] + Ord(A[Row] <> B[Column]));
      if (Row > 1) and (Column > 1) and (A[Row] = B[Column - 1]) and (A[Row - 1] = B[Column]) then
        Cost := Least(Cost, Costs[Row - 2, Column - 2] + 1);
      Costs[Row, Column] := Cost;
    end;
  Result := Costs[Length(A), Length(B)];
end;

function SlipsAllowed(const Name: AnsiString): Integer;
begin
  Result := Least(Length(Name) div 3, 2);
end;

function IsNear(const Name, Wanted: AnsiString): Boolean;
begin
  Result := (Length(Name) <= LongestName) and (Length(Wanted) <= LongestName) and
    (EditDistance(ToLower(Name), ToLower(Wanted)) <= SlipsAllowed(Name));
end;

function NearestSymbol(const Name: AnsiString; Scope: TScope): TSymbol;
var
  Best: TSymbol;
  Bound: Integer;

  procedure Consider(Table: TSymbolTable);
  var
    Index: Integer;
    Candidate: AnsiString;
  begin
    if Table = nil then
      Exit;
    for Index := Table.Count - 1 downto 0 do
    begin
      Candidate := Spelling(Table.At(Index).Name);
      if (Abs(Length(Candidate) - Length(Name)) < Bound) and (Length(Candidate) <= LongestName) and
        (EditDistance(Name, Candidate) < Bound) and (Lookup(Scope, Table.At(Index).Name) <> nil) then
      begin
        Best := Table.At(Index);
        Bound := EditDistance(Name, Candidate);
      end;
    end;
  end;

var
  Link: TScope;
  Typ: TType;
begin
  Best := nil;
  Bound := SlipsAllowed(Name) + 1;
  Link := Scope;
  while (Link <> nil) and (Length(Name) <= LongestName) do
  begin
    Consider(Link.Table);
    Typ := Link.Structure;
    while Typ <> nil do
    begin
      Consider(Typ.Members);
      Typ := Typ.Parent;
    end;
    Link := Link.Parent;
  end;
  Result := Best;
end;

end.
