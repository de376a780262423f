{ only: lathe }
{ Inline variables take the type of their value, and what they hold ends with their block. }
{$mode delphi}
type
  TNoisy = class(TInterfacedObject)
    destructor Destroy; override;
  end;
  TCounter = reference to function: Integer;

destructor TNoisy.Destroy;
begin
  Write('released ');
end;

function NewCounter: TCounter;
begin
  var Text := 'ab';
  Result := function: Integer begin Text := Text + 'c'; Result := Length(Text); end;
end;

function FirstEven(const Values: array of Integer): string;
begin
  for var Value in Values do
  begin
    var Digits: string;
    Digits := Digits + Chr(Ord('0') + Value);
    if not Odd(Value) then
      Exit(Digits);
  end;
  Result := 'none';
end;

begin
  begin
    var Held: IUnknown := TNoisy.Create;
    Write('inside ');
  end;
  WriteLn('outside');
  var Count := 5;
  const Step = 2;
  Count := Count * 100000;
  WriteLn(Count + Step, ' ', SizeOf(Count));
  var Counter := NewCounter();
  for var Round := 1 to 2 do
    Write(Counter(), ' ');
  WriteLn(FirstEven([1, 3, 4, 6]));
end.
