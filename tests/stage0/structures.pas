{ Classes, records with methods, properties, generics and routines as values. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks;

type
  TShape = class;
  TShapeClass = class of TShape;
  TMeasure = function(Scale: Integer): Integer of object;
  TChange = procedure(var Number: Integer);

  TShape = class
  private
    FSide: Integer;
    function GetScaled(Factor: Integer): Integer;
  public
    class var Alive: Integer;
    constructor Create(Side: Integer = 2); virtual;
    destructor Destroy; override;
    class function Corners: Integer; virtual;
    function Area(Scale: Integer): Integer; virtual; abstract;
    property Side: Integer read FSide write FSide;
    property Scaled[Factor: Integer]: Integer read GetScaled; default;
  end;

  TSquare = class(TShape)
    Name: AnsiString;
    constructor Create(ASide: Integer = 2); override;
    class function Corners: Integer; override;
    function Area(Scale: Integer): Integer; override;
  end;

  generic TStack<T> = record
  type
    PItem = ^T;
  var
    Items: array of T;
    procedure Push(const Item: T);
    function Top: PItem;
    class function Single(const Item: T): TStack; static;
  end;

  TCountdown = record
    Left: Integer;
    function MoveNext: Boolean;
    function GetEnumerator: TCountdown;
    property Current: Integer read Left;
  end;

constructor TShape.Create(Side: Integer);
begin
  FSide := Side;
  Inc(Alive);
end;

destructor TShape.Destroy;
begin
  Dec(Alive);
  inherited;
end;

class function TShape.Corners: Integer; begin Result := 0 end;
function TShape.GetScaled(Factor: Integer): Integer; begin Result := Area(Factor) + Corners end;

constructor TSquare.Create(ASide: Integer);
begin
  inherited Create(ASide + 1);
  Name := Name + 'square';
end;

class function TSquare.Corners: Integer; begin Corners := inherited Corners + 4 end;
function TSquare.Area(Scale: Integer): Integer; begin Exit(Side * Side * Scale) end;

procedure TStack.Push(const Item: T); begin Insert(Item, Items, Length(Items)) end;
function TStack.Top: PItem; begin Result := @Items[High(Items)] end;

class function TStack.Single(const Item: T): TStack;
begin
  Result.Items := nil;
  Result.Push(Item);
end;

function TCountdown.MoveNext: Boolean;
begin
  Dec(Left);
  Result := Left > 0;
end;

function TCountdown.GetEnumerator: TCountdown; begin Result := Self end;

generic function Larger<T>(const A, B: T): T;
begin
  if A > B then Result := A else Result := B;
end;

procedure Double(var Number: Integer); begin Number *= 2 end;

function Nested(Depth: Integer): Integer;
var
  Total: Integer;

  procedure Middle(Step: Integer);

    procedure Inner;
    begin
      Inc(Total, Step * Depth);
      if Step > 1 then
        Middle(Step - 1);
    end;

  begin
    Inner;
  end;

begin
  Total := 0;
  Middle(3);
  Nested := Total;
end;

type
  TWords = specialize TStack<AnsiString>;

const
  Changes: array[0..0] of record Change: TChange; Start: Integer end = ((Change: @Double; Start: 21));

var
  Kind: TShapeClass;
  Shape: TShape;
  Measure: TMeasure;
  Words: TWords;
  Numbers: specialize TStack<Byte>;
  Countdown: TCountdown;
  Number, Sum: Integer;
begin
  Kind := TSquare;
  Shape := Kind.Create;
  Check((Shape.Side = 3) and (Shape[2] = 22) and (Kind.Corners = 4) and (TShape.Corners = 0) and (TShape.Alive = 1));
  Check((Shape is TSquare) and ((Shape as TSquare).Name = 'square') and (Shape.ClassType = TSquare));
  Measure := @Shape.Area;
  Shape.Side := 5;
  Check(Assigned(Measure) and (Measure(2) = 50));
  Shape.Free;
  Check(TShape.Alive = 0);
  Words := TWords.Single('a');
  Words.Push('bc');
  Numbers.Push(7);
  Inc(Numbers.Top^);
  Check((Words.Top^ = 'bc') and (Length(Words.Items) = 2) and (Numbers.Top^ = 8));
  Check((specialize Larger<Integer>(3, 4) = 4) and (specialize Larger<AnsiString>('b', 'ab') = 'b'));
  Number := Changes[0].Start;
  Changes[0].Change(Number);
  Check((Number = 42) and (Nested(2) = 12));
  Countdown.Left := 4;
  Sum := 0;
  for Number in Countdown do
    Sum := Sum * 10 + Number;
  Check(Sum = 321);
end.
