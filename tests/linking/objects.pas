{ Uses helper.c, which the test supplies as an object, an archive or a shared library. }
program Objects;
{$mode objfpc}
{$ifdef OBJECT}{$link helper.o}{$else}{$linklib helper}{$endif}

function helper_name(Index: Integer): PChar; cdecl; external;
function helper_add(Value: Integer): Integer; cdecl; external;

var
  helper_total: Integer; cvar; external;

function Twice(Value: Integer): Integer; cdecl; public name 'pascal_twice';
begin
  Result := 2 * Value;
end;

begin
  Inc(helper_total);
  WriteLn(helper_name(1), ' ', helper_add(3), ' ', helper_total);
end.
