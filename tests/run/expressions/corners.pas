{ Booleans with other bits, the types of folded constants, lists among overloads, and types as subjects. }
program Corners;
{$mode objfpc}{$H+}
type
  TLetters = set of Char;
  TQuartet = array[0..3] of LongInt;
  TFamily = class of TInterfacedObject;

procedure Take(const Items: TLetters); begin Write('set ') end;
procedure Take(const Items: array of Char); begin Write('array ') end;
procedure Give(const Items: array of LongInt); begin Write('array ') end;
procedure Give(const Items: array of const); begin Write('const ') end;
procedure Count(var Items: array of LongInt); begin WriteLn(Length(Items)) end;

function Quartet: TQuartet;
begin
  Result := Default(TQuartet);
end;

function Counter: PLongInt;
const
  Value: LongInt = 0;
begin
  Write('called ');
  Result := @Value;
end;

var
  Bits: Byte = 2;
  Number: LongInt = 1;
  Truth: Boolean absolute Bits;
  Numbers: array of LongInt;
  Mixed: Variant;
  Text: System.string;
begin
  WriteLn(Truth = True, True <> Truth, Truth = False);
  case Truth of
    False: WriteLn('false');
    True: WriteLn('true');
  end;
  WriteLn(SizeOf(Sqr(1.5)) = SizeOf(Extended), SizeOf(Abs(-1.5)) = SizeOf(Extended));
  Take(['a']);
  Give([Number]);
  Give([]);
  Count(Quartet);
  WriteLn(SizeOf(TQuartet[0]), SizeOf(string[3]), TFamily.ClassName, SizeOf(Text) = SizeOf(Pointer));
  Counter^ += 1;
  WriteLn($FF shl 56);
  Mixed := 5;
  Insert(Mixed, Numbers, 0);
  WriteLn(Numbers[0]);
end.
