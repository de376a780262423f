{ Casts of variables, packed bits, short strings and old-style objects. }
program layouts;
{$mode objfpc}
type
  THalves = packed record
    Low, High: Word;
  end;
  TBits = bitpacked record
    Flag: Boolean;
    Small: -4..3;
    Wide: 0..2047;
    Last: 0..5;
  end;
  TTriples = bitpacked array[1..9] of 0..7;
  TAnswers = bitpacked array[0..7] of LongBool;
  PShape = ^TShape;
  TShape = object
    Name: string[7];
    constructor Init(const AName: string);
    destructor Done; virtual;
    function Sides: Integer; virtual;
  end;
  PSquare = ^TSquare;
  TSquare = object(TShape)
    function Sides: Integer; virtual;
  end;

constructor TShape.Init(const AName: string);
begin
  Name := AName;
  if AName = '' then Fail;
end;

destructor TShape.Done; begin WriteLn('done ', Name); end;
function TShape.Sides: Integer; begin Result := 0; end;
function TSquare.Sides: Integer; begin Result := 4; end;

procedure Casts;
var
  Whole: LongWord;
  Float: Single;
  Signed: ShortInt;
  Alias: Word absolute Whole;
begin
  Whole := 0;
  THalves(Whole).High := 2;
  Alias := 1;
  Float := 1;
  Inc(LongWord(Float), 1 shl 23);
  Byte(Signed) := 200;
  WriteLn(Whole, ' ', Float:0:1, ' ', Signed);
end;

procedure Fill(var Text: OpenString);
begin
  Text := 'abcdefghij';
  Write(High(Text), ' ');
end;

const
  Preset: TBits = (Flag: True; Small: 3; Wide: 1500; Last: 5);
var
  Bits: TBits;
  Triples: TTriples;
  Answers: TAnswers;
  I: Integer;
  Shape: PShape;
  Square: TSquare;
  Short: string[4];
begin
  Casts;
  Bits := Preset;
  Bits.Wide := Bits.Wide + 9;
  Bits.Small := -Bits.Small;
  WriteLn(Bits.Flag, Bits.Small, ' ', Bits.Wide, ' ', Bits.Last);
  for I := 1 to 9 do Triples[I] := (I * 3) and 7;
  for I := 1 to 9 do Write(Triples[I]);
  WriteLn;
  Byte(Answers) := 5;
  WriteLn(Answers[0], Answers[1], Answers[2]);
  Shape := New(PSquare, Init('a long name'));
  WriteLn(Shape^.Sides, ' ', Shape^.Name + '!' + Shape^.Name[1]);
  Dispose(Shape, Done);
  WriteLn(Square.Init(''), Square.Init('x'), Square.Sides);
  Fill(Short);
  WriteLn(Short, Short < 'b');
end.
