library Through;
{$mode objfpc}

type
  TCallback = function: LongInt; cdecl;

function Descend(Depth: LongInt; Callback: TCallback): LongInt; cdecl; noinline;
begin
  if Depth = 0 then
    Result := Callback() xor 1
  else
    Result := Descend(Depth - 1, Callback) xor 2;
end;

exports Descend;

end.
