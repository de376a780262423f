program Callbacks;
{$mode tp}{$inline off}
type
  TAction = procedure(Frame: Pointer; Item: LongInt);

procedure ForEach(Action: Pointer);
var
  Item: LongInt;
begin
  for Item := 1 to 3 do
    TAction(Action)(get_caller_frame(get_frame, get_pc_addr), Item);
end;

function Total(Depth: LongInt): LongInt;
var
  Sum: LongInt;

  procedure Add(Item: LongInt); far;
  begin
    if Depth > 0 then
      Inc(Sum, Total(Depth - 1));
    Inc(Sum, Item);
  end;

begin
  Sum := 0;
  ForEach(@Add);
  Total := Sum;
end;

begin
  WriteLn(Total(0), ' ', Total(2));
  WriteLn(CompareByte(@ForEach^, (@ForEach)^, 1));
end.
