{ On the x87, Currency arithmetic is rounded only when its result is stored. Elsewhere there is nothing to show. }
var
  Price, Share: Currency;
  Rate, Ratio: Double;
begin
  Price := 100;
  Rate := 0.1;
  Share := 1.2345;
  Share := Share * Rate;
  WriteLn(Share:0:4);
  Share := 0.1;
  WriteLn(Share = Rate);
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  Share := Price / 3 * 3;
  Ratio := -(Price / 7);
  {$else}
  Share := Price;
  Ratio := -100 / 7;
  {$endif}
  WriteLn(Share:0:4, ' ', Ratio:0:8);
end.
