{ In Delphi's syntax, `<` may open generic arguments or compare. }
program Angles;

{$mode delphi}

type
  TBox<T>=record
    Item: T;
    class function Size: Integer; static;
  end;
  TBoxed = TBox<TBox<Word>>;

class function TBox<T>.Size: Integer;
begin
  Result := SizeOf(T);
end;

function Same<T>(Value: T): T;
begin
  Result := Value;
end;

procedure Show(First, Second: Boolean);
begin
  WriteLn(First, ' ', Second);
end;

const
  Filled: TBox<Byte>=(Item: 7);

var
  A, B, C, D: Integer;

begin
  A := 1; B := 2; C := 3; D := 4;
  Show(A < B, C > D);
  Show(A < B, C > -D);
  WriteLn(TBox<Int64>.Size, ' ', TBoxed.Size, ' ', Same<Integer>(5), ' ', Filled.Item);
end.
