{ A string that must be released however the routine ends, and a finally part. }
program Counted;

{$mode objfpc}{$H+}

var
  Depth: LongInt;

function Framed(const Text: string): SizeInt; noinline;
var
  Whole: string;
begin
  Inc(Depth);
  try
    Whole := '[' + Text + ']';
    Result := Length(Whole);
  finally
    Dec(Depth);
  end;
end;

begin
  Halt(Framed(ParamStr(0)) + Depth);
end.
