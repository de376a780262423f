{ Declarations whose start or end could be read in two ways. }
program Declarations;

{$mode objfpc}{$H+}

label 7, Done;

const
  Base = 2;

type
  Register = Byte;
  TOne = (Only);
  TSpan = 2 * (Base + 1)..Base * 5;
  TCallback = function(Value: Integer): Integer; cdecl;
  TCell = record
    Hook: TCallback;
    Static, Default: Byte;
    case Kind: (Whole, Halves) of
      Whole: (Value: Word);
      Halves: (Lower: Byte; case Boolean of True: (Upper: Byte;););
  end platform;

function Next(Value: Integer): Integer cdecl;
begin
  Result := Value + 1;
end;

const
  Callback: function(Value: Integer): Integer; cdecl = @Next;
  Single: array[0..0] of Integer = ((Base + 1) * 2);
  Nested: array[0..1, 0..0] of Integer = ((1), ((2)));
  Sum: Integer = (Base + 1) * 2;

var
  Count: Register = 0;
  Absolute: Integer;

begin
  WriteLn(Low(TSpan), ' ', High(TSpan), ' ', Ord(Only), ' ', Callback(1), ' ', Single[0], ' ', Nested[1, 0], ' ', Sum);
7:
  Inc(Count);
  case Count of
    1: goto 7;
    2: if Count = 0 then WriteLn('no') else WriteLn('the else of the if');
  otherwise
    WriteLn('no');
  end;
  case Count of
    1: if Count = 0 then WriteLn('no');
  else
    Absolute := 3;
    WriteLn('the else of the case ', Absolute);
    goto Done;
  end;
Done:
end.
