program Control;
{$mode objfpc}

function IsDigit(Character: Char): Boolean;
begin
  if Character < '0' then Exit(False);
  if Character > '9' then Exit(False);
  Result := True;
end;

procedure Threaded(Character: Char); noinline; // lacks: phi // lacks: IsDigit
begin
  if IsDigit(Character) then WriteLn;
end;

function Bounded(Number: Integer): Integer; noinline; // has 1: compare
begin
  Result := 0;
  if (Number >= -3) and (Number < 500) then Result := 1000 div Number;
end;

function Larger(A, B: Integer): Integer; noinline; // has 1: select // lacks: branch
begin
  if A > B then Result := A else Result := B;
end;

function Divisor(A, B: Integer): Integer; noinline; // lacks: call
begin
  if B = 0 then Exit(A);
  Result := Divisor(B, A mod B);
end;

function Divided(A: Integer; B: QWord): Int64; noinline; // lacks: div // lacks: rem
begin
  Result := A div 7 + A mod 16 + Int64(B div 10);
end;

{$R+}{$Q+}
function Checked(Index: Byte): Integer; noinline; // lacks: Error
const
  Squares: array[0..3] of Integer = (0, 1, 4, 9);
begin
  Result := Squares[Index and 3] and 15 + Index div (Index + 1);
end;

function StillChecked(Index: Byte): Integer; noinline; // has 1: RangeError
const
  Squares: array[0..3] of Integer = (0, 1, 4, 9);
begin
  Result := Squares[Index and 7];
end;

begin
  WriteLn(Bounded(ParamCount));
  Threaded(Chr(ParamCount));
  WriteLn(Larger(ParamCount, 1), Divisor(ParamCount, 1), Divided(ParamCount, 1), Checked(ParamCount),
    StillChecked(ParamCount));
end.
