{ Frames, offsets, copies and constants beyond what one instruction holds, and the checks that raise. }
program Large;

{$mode objfpc}{$H+}

uses SysUtils;

type
  TOdd = packed record
    Bytes: array[0..1002] of Byte;
  end;
  TWide = record
    First: Word;
    Gap: array[0..20000000] of Byte;
    Last: Int64;
  end;

var
  Wide: TWide;
  Zero: LongInt;
  Huge: Double = 1e300;
  Nowhere: procedure;

function Frame(A, B, C, D, E, F, G, H, I: LongInt; J: Int64; K: Double): Int64;
var
  Before: TOdd;
  Room: array[0..299999] of LongInt;
  After: TOdd;
begin
  Before := Default(TOdd);
  Before.Bytes[1002] := I;
  After := Before;
  Room[0] := A;
  Room[299999] := H;
  Room[J] := B + C + D + E + F + G;
  try
    Result := A div Zero;
  except
    Result := Room[0] + Room[299999] + Room[J] + After.Bytes[1002] + After.Bytes[500] + J + Trunc(K);
  end;
end;

function Far(var Item: TWide): Int64;
begin
  Item.Last := Item.Last + $123456789ABCDEF0 xor Item.First;
  Result := Item.Last and $00FF00FF00FF00FF + (Item.Last or $7FFFF800) - $FFFFFFFF;
end;

procedure Attempt(Kind: LongInt);
begin
  case Kind of
    0: Wide.Last := Wide.Last mod Zero;
    1: Huge := Huge * Huge;
    2: Huge := Sqrt(-Huge);
    3: Zero := Trunc(Huge);
    4: Zero := PLongInt(PtrInt(Zero))^;
    5: Nowhere;
  end;
end;

var
  Kind: LongInt;
begin
  WriteLn(Frame(1, 2, 3, 4, 5, 6, 7, 8, 9, 100000, 2.5));
  Wide.First := 5;
  WriteLn(Far(Wide));
  for Kind := 0 to 5 do
    try
      Attempt(Kind);
    except
      on Fault: Exception do WriteLn(Fault.ClassName, ' ', Huge:9);
    end;
end.
