{$mode iso}
program Standard(Input, Output);
label 9;
type
  string = packed array[1..5] of Char;
  Kind = (Whole, Real);
  Number = record case Tag: Kind of Whole: (I: Integer); Real: () end;
var
  unit, I: Integer;
  Word: string;
  C: Char;
  P: ^Number;

procedure Numbers;
var
  F: file of Integer;
  I: Integer;
begin
  Rewrite(F);
  for I := 1 to 3 do
  begin
    F^ := I * I;
    Put(F)
  end;
  Write(F, 16, 25);
  Reset(F);
  Read(F, I);
  Write(I:3);
  while not Eof(F) do
  begin
    Write(F^:3);
    Get(F)
  end;
  WriteLn
end;

procedure Lines;
var
  F: Text;
begin
  Rewrite(F);
  F^ := 'a';
  Put(F);
  WriteLn(F, 'b');
  WriteLn(F, 'c');
  Reset(F);
  Write(F^);
  while not Eof(F) do
  begin
    Read(F, C);
    Write('<', C, '>')
  end;
  Rewrite(F);
  WriteLn(F, ' 12,-3x');
  Reset(F);
  Read(F, I, C, unit);
  WriteLn(I, unit, F^)
end;

function Search(Limit: Integer; function Holds(N: Integer): Boolean): Integer;
label 1;
var
  Steps: Integer;

  procedure Descend(N: Integer);
  begin
    Steps := Steps + 1;
    if Holds(N) then
      goto 1;
    if N = Limit then
      goto 9;
    Descend(N + 1)
  end;

begin
  Steps := 100;
  Descend(1);
1:
  Search := Steps
end;

function IsLarge(N: Integer): Boolean;
begin
  IsLarge := N > 4
end;

begin
  unit := -7;
  I := 3;
  WriteLn(unit mod I, unit mod 3, -7 mod 3, MaxInt, Round(2.5), Round(-2.5));
  Word := 'abcde';
  WriteLn(True, False:7, True:2, Word:3, Word:7, 1.5, 1.5:9, 1.5:5:1);
  New(P, Whole);
  Dispose(P, Whole);
  Numbers;
  Lines;
  for I := 2 downto 1 do
  begin
    unit := I;
    WriteLn(Search(3 * I, IsLarge))
  end;
  unit := 0;
9:
  WriteLn(unit, I)
end.
