{ A library with state, a jump table, exceptions, an import, and a routine that nothing exports. }
library Counter;
{$mode objfpc}{$H+}

uses SysUtils;

function strlen(Text: PChar): SizeInt; cdecl; external 'c';

var
  Calls: Integer;
  Greeting: AnsiString;
  Measure: function(Text: PChar): SizeInt; cdecl = @strlen;

function Parse(Text: PChar): Integer; cdecl;
begin
  Inc(Calls);
  try
    Result := StrToInt(Text);
  except
    Result := -Measure(Text) - strlen(PChar(Greeting));
  end;
end;

function Choose(Key, Value: Integer): Integer; cdecl;
const
  Table: array[0..3] of Integer = (5, 6, 7, 8);
begin
  case Key of
    0: Result := Value + 1;
    1: Result := Value * 3;
    2: Result := Table[Value and 3];
    3: Result := Value div 2;
    4: Result := Value xor 9;
    5: Result := -Value;
  else
    Result := Calls;
  end;
end;

procedure Hidden;
begin
  WriteLn('DEAD');
end;

exports
  Parse name 'counter_parse', Choose name 'counter_choose', Calls name 'counter_calls';

begin
  Greeting := 'hello ' + IntToStr(1);
end.
