unit Order.First;
{$mode objfpc}
interface
const Shared = 1;
function Describe(Value: LongInt): ShortString; overload;
implementation
uses Order.Second;
function Describe(Value: LongInt): ShortString;
begin
  Result := 'integer';
end;
initialization
  WriteLn('first sees ', Order.Second.Shared);
finalization
  WriteLn('first ends');
  Flush(Output);
end.
