{ Under an alignment limit, a variant part starts at a multiple of it. }
type
  TNatural = record A: Byte; case Boolean of True: (B: Byte; C: Word) end;
  {$A4}
  TFour = record A: Byte; case Boolean of True: (B: Byte; C: Word) end;
  {$A8}
  TEight = record A: Byte; case Boolean of True: (B: Byte; C: Word) end;
  {$packrecords c}
  TLikeC = record A: Byte; case Boolean of True: (B: Byte; C: Word) end;
begin
  WriteLn(SizeOf(TNatural), ' ', SizeOf(TFour), ' ', SizeOf(TEight), ' ', SizeOf(TLikeC));
  WriteLn(PtrUInt(@TEight(nil^).B));
end.
