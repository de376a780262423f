{ A loop that reads floats until IOResult complains must end. }
program ReadingPastEnd;

{$I-}

var
  Value: Double;
  Whole, Status: LongInt;
begin
  repeat
    Read(Value);
    Status := IOResult;
    WriteLn(Value:0:1, ' ', Status);
  until Status <> 0;
  Read(Whole);
  Status := IOResult;
  WriteLn(Whole, ' ', Status);
end.
