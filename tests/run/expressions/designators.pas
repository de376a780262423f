{ Names, properties, with, for in, literals as places, and what can be passed as an open array. }
program designators;
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$coperators on}

type
  TColor = (Red, Green, Blue);
  TColors = set of TColor;
  TPair = record
    A, B: Integer;
    class operator + (const Left, Right: TPair): TPair;
    class operator := (Value: Integer): TPair;
    class operator = (const Left, Right: TPair): Boolean;
  end;
  IThing = interface
    ['{00000001-0002-0003-0405-060708090A0B}']
  end;
  TBase = class
    FPair: TPair;
    constructor Create; virtual;
    function Get(Index: Integer): Integer;
    procedure Put(Index, Value: Integer);
    property Pair: TPair read FPair write FPair;
    property Items[Index: Integer]: Integer read Get write Put; default;
    property Third: Integer index 3 read Get write Put;
  end;
  TDerived = class(TBase)
    constructor Create; override;
    class function Plain: TBase;
  end;

class operator TPair.+ (const Left, Right: TPair): TPair;
begin
  Result.A := Left.A + Right.A;
  Result.B := Left.B + Right.B;
end;

class operator TPair.:= (Value: Integer): TPair;
begin
  Result.A := Value;
  Result.B := -Value;
end;

class operator TPair.= (const Left, Right: TPair): Boolean;
begin
  Result := Left.A = Right.A;
end;

constructor TBase.Create;
begin
  Write('base ');
end;

function TBase.Get(Index: Integer): Integer;
begin
  Get := Index;
  Inc(Get, 10);
end;

procedure TBase.Put(Index, Value: Integer);
begin
  WriteLn('put ', Index, ' ', Value);
end;

constructor TDerived.Create;
begin
  inherited;
  Write('derived ');
end;

class function TDerived.Plain: TBase;
begin
  Result := inherited Create;
end;

procedure Kinds(const Values: array of const);
var
  Value: TVarRec;
begin
  for Value in Values do
    Write(Value.VType, ' ');
  WriteLn;
end;

function Count(const Values: array of Integer): Integer;
begin
  Result := Length(Values);
end;

const
  Letters = 'abcd';
  ThingId = IThing;
  Offset = PtrUInt(@TPair(nil^).B);

var
  Subject: TBase;
  Sum: TPair;
  Color: TColor;
  Name: string;
  Buffer: array[0..3] of Char;
  Row: array[1..5] of Integer;
  Id: TGuid;
  Number: Integer = 0;
begin
  Subject := TDerived.Create;
  WriteLn(TDerived.Plain.ClassName);
  Subject[1] := Subject.Third;
  Subject.Pair := 4;
  with Subject.Pair do
    A := 5;
  Sum := 1 + Subject.Pair;
  Sum += 2;
  WriteLn(Sum.A, ' ', Sum.B, ' ', Sum <> 8, ' ', Offset);

  for Color in [Blue, Red] do
    Write(Color, ' ');
  for Color in TColors do
    Write(Ord(Color), ' ');
  for Name in ['zz', 'a'] do
    case Name of
      'a'..'c': WriteLn('early');
      'zz': Write('late ');
    end;

  Buffer := 'x';
  Move(Letters[2], Buffer, 3);
  WriteLn(Buffer, ' ', PChar(@Letters[3]), ' ', Ord(Letters[1]));
  Kinds([1, Int64(Number), 1.5, 'a', 'ab', Buffer, nil, Subject, TBase, True]);
  WriteLn(Count(Number), Count(Row[2..3]), Count(Slice(Row, 4)), Count([]));
  Id := ThingId;
  WriteLn(Id.D3, ' ', Id.D4[7]);
end.
