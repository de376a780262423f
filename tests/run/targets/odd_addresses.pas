{ Values of each size at each odd address, near and far from the start of a record, in a global and in a large frame. }
program OddAddresses;

{$mode objfpc}

type
  TFields = packed record
    Tag: Byte;
    Half: SmallInt;
    Unsigned: Word;
    Whole: LongInt;
    Pair: Int64;
    Short: Single;
    Long: Double;
  end;
  TSpread = packed record
    Near: array[0..3] of TFields;
    Gap: array[0..70000] of Byte;
    Far: TFields;
  end;

procedure Fill(var Spread: TSpread; Number: Integer); {$ifdef LATHE} noinline; {$endif}
var
  Index: Integer;
begin
  with Spread.Far do
  begin
    Half := -Number;
    Unsigned := 60000 + Number;
    Whole := 100000 * Number;
    Pair := 10000000000 * Number;
    Short := Number / 2;
    Long := Number / 4;
  end;
  for Index := 0 to 3 do
    Spread.Near[Index] := Spread.Far;
end;

procedure Show(const Fields: TFields); {$ifdef LATHE} noinline; {$endif}
begin
  with Fields do
    WriteLn(Half, ' ', Unsigned, ' ', Whole, ' ', Pair, Short:5:1, Long:6:2);
end;

procedure Check(var Spread: TSpread);
var
  Fields: TFields;
begin
  Fill(Spread, 3);
  for Fields in Spread.Near do
    Show(Fields);
end;

procedure InFrame;
var
  Spread: TSpread;
begin
  Check(Spread);
  Spread.Far.Long := Spread.Far.Long + Spread.Near[1].Short;
  Show(Spread.Far);
end;

var
  Global: TSpread;
begin
  Check(Global);
  InFrame;
end.
