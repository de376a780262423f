{ only: lathe }
{ A Trunc that raises leaves the rounding as it was, where fpc's goes on truncating. }
program failed_trunc;
{$mode objfpc}
uses SysUtils;
var
  Value: Extended;

function Rounded(Number: Extended): Int64; noinline;
begin
  Result := Round(Number);
end;

procedure Show; noinline;
begin
  WriteLn(Trunc(Value));
end;

begin
  Value := 1e30 + ParamCount;
  try
    Show;
  except
    on EInvalidOp do WriteLn('invalid');
  end;
  WriteLn(Rounded(3.75));
end.
