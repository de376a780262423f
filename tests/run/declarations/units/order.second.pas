unit Order.Second;
{$mode objfpc}
interface
uses Order.First;
const Shared = Order.First.Shared + 1;
function Describe(Value: Char): ShortString; overload;
implementation
function Describe(Value: Char): ShortString;
begin
  Result := 'char';
end;
initialization
  WriteLn('second starts');
finalization
  WriteLn('second ends');
  Flush(Output);
end.
