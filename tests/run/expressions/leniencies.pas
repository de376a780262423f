{ What fpc accepts beyond the letter of its manual. }
program Leniencies;
{$mode delphi}
type
  TShape = object Sides: Integer; end;
  TSquare = object(TShape) end;
  PShape = ^TShape;
  TAccess = (acRead = 1, acWrite = 2, acBoth = acRead + acWrite, acMore = acBoth + 4);
  TTwo = array[0..1] of Integer;
  TFraction = record
    FTop: Integer;
    property Top: Integer read FTop write FTop;
  end;
  TSpeaker = class
    procedure Speak;
  end;
  IScripted = dispinterface
    ['{00000000-0000-0000-0000-000000000001}']
    procedure Run; dispid 1;
    property Size: Integer readonly dispid 2;
  end;
  TCell<TKey, TValue> = class
    Value: TValue;
    function Get: TValue;
  end;

function TCell<TKey, TValue>.Get: TKey;
begin
  Result := Value;
end;

procedure TSpeaker.Speak;
begin
  WriteLn('spoken');
end;

procedure Widen(var Number: SmallInt; var Letter: Char; var Shape: PShape);
begin
  Number := 7;
  Letter := 'q';
  Shape := nil;
end;

procedure ShowTwo(const Two: TTwo);
begin
  WriteLn(Two[1]);
end;

procedure ShowOpen(const Items: array of Integer);
begin
  ShowTwo(Items);
end;

function Negated(const Fraction: TFraction): Integer;
begin
  Fraction.Top := -Fraction.Top;
  Result := Fraction.Top;
end;

procedure Choose(Text: PChar); overload;
begin
  WriteLn('text');
end;

procedure Choose(Instance: TObject); overload;
begin
  WriteLn('instance');
end;

procedure Unmarked(Number: Integer); forward;
procedure Unmarked(const Text: string); forward;

procedure Unmarked(const Text: string);
begin
  WriteLn(Text);
end;

procedure Unmarked(Number: Integer);
begin
  WriteLn(Number);
end;

procedure ShowPage(const Text: RawByteString);
begin
  WriteLn(StringCodePage(Text));
end;

var
  Number: 0..1000;
  Letter: 'a'..'z';
  Square: ^TSquare;
  Method: procedure of object;
  Fraction: TFraction;
  Scripted: IScripted;
  Dispatched: IDispatch;
  Items: array of Integer;
begin
  Widen(Number, Letter, Square);
  WriteLn(Number, Letter, Square = nil);
  ShowOpen([1, 2]);
  Method := TSpeaker.Speak;
  Method;
  @Method := nil;
  WriteLn(Assigned(Method));
  Fraction.Top := 3;
  WriteLn(Negated(Fraction), Fraction.Top);
  Dispatched := Scripted;
  WriteLn(TCell<Byte, Integer>.Create.Get);
  ShowPage(UTF8String('abc'));
  Choose(@Items);
  Unmarked(Ord(acMore));
  Items := [1, 2, 3];
  Delete(Items, -1, 2);
  WriteLn(Length(Items));
end.
