{ Specializations are shared, have class variables of their own, and may be made before their bodies are read. }
program Generics;
{$mode delphi}
type
  TBox<T> = class
  public type
    PNode = ^TNode;
    TNode = record
      Value: T;
      Next: PNode;
      function Size: LongInt;
    end;
  class var
    Count: LongInt;
  public
    Head: TNode;
    constructor Create(const Value: T);
    function Describe(const Value: T): string; overload;
    function Describe(Number: Char): string; overload;
  end;
  TBox<A, B> = record
    Left: A;
    Right: B;
  end;
  TBox = class
    class function Larger<T>(const A, B: T): T;
  end;
  TIntegerBox = TBox<LongInt>;
  TTextBox = class(TBox<string>);

function TBox<T>.TNode.Size: LongInt;
begin
  Result := SizeOf(Value);
end;

constructor TBox<T>.Create(const Value: T);
begin
  Head.Value := Value;
  Inc(Count);
end;

function TBox<T>.Describe(Number: Char): string;
begin
  Result := 'char';
end;

function TBox<T>.Describe(const Value: T): string;
begin
  Result := 'value';
end;

class function TBox.Larger<T>(const A, B: T): T;
begin
  if A > B then
    Result := A
  else
    Result := B;
end;

var
  Box: TBox<LongInt>;
  Pair: TBox<Byte, Int64>;
begin
  TBox<LongInt>.Create(1).Free;
  Box := TIntegerBox.Create(2);
  TTextBox.Create('text').Free;
  WriteLn(TIntegerBox.Count, ' ', TTextBox.Count, ' ', Box.Head.Size, ' ', SizeOf(Pair));
  WriteLn(Box.Describe(1), ' ', Box.Describe('c'));
  WriteLn(TBox.Larger<LongInt>(3, 4), ' ', TBox.Larger<string>('b', 'a'));
  Box.Free;
  {$if declared(TBox<,>) and not declared(TBox<,,>) and not declared(TArray)}
  WriteLn('arities');
  {$endif}
end.
