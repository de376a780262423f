{ An index is checked as the number that it is, whatever the size of an address. Val stops at a word's range. }
program WideIndex;

{$mode objfpc}{$R+}

uses SysUtils;

var
  Around: array[-5..5] of Byte;
  Grown: array of Byte = (1, 2);
  Long: Int64 = $100000001;
  Unsigned: Cardinal = $FFFFFFFF;
  Kind, Code: Integer;
begin
  for Kind := 1 to 3 do
    try
      case Kind of
        1: WriteLn(Around[Long]);
        2: WriteLn(Around[Unsigned]);
        3: WriteLn(Grown[Long]);
      end;
    except
      on ERangeError do WriteLn('out of range');
    end;
  {$R-}
  Val('4294967296', Unsigned, Code);
  WriteLn((Code = 0) = (SizeOf(Pointer) = 8));
end.
