{ only: lathe }
{ Anonymous functions keep the variables that they capture alive, and share them. }
program closures;
{$mode delphi}
type
  TAction = reference to procedure;
  TFunction<T> = reference to function: T;
  TMapper = reference to function(Value: Integer): Integer;
  TMaker = reference to function(Step: Integer): TMapper;
  TName = record
    First, Last: string;
  end;
  TNoisy = class(TInterfacedObject)
    Base: Integer;
    destructor Destroy; override;
    function Add(Value: Integer): Integer;
    function Scaler: TMapper;
  end;

destructor TNoisy.Destroy;
begin
  WriteLn('freed');
end;

function TNoisy.Add(Value: Integer): Integer;
begin
  Result := Base + Value;
end;

function TNoisy.Scaler: TMapper;
begin
  Result := function(Value: Integer): Integer begin Result := Value * Base; end;
end;

function Negate(Value: Integer): Integer;
begin
  Result := -Value;
end;

procedure MakeCounter(Start: Integer; out Step: TAction; out Current: TFunction<Integer>);
var
  Witness: IUnknown;
begin
  Witness := TNoisy.Create;
  Step := procedure begin Inc(Start, Ord(Witness <> nil)); end;
  Current := function: Integer begin Result := Start; end;
end;

function Greeter(const Greeting: string; const Name: TName): TFunction<TName>;
begin
  Result := function: TName
    begin
      Result.First := Greeting + ' ' + Name.First;
      Result.Last := Name.Last;
    end;
end;

function MakeGreeter: TFunction<TName>;
var
  Name: TName;
begin
  Name.First := Copy('Ada!', 1, 3);
  Name.Last := Copy('Byron!', 1, 5);
  Result := Greeter(Copy('hello!', 1, 5), Name);
end;

function Affine(Factor: Integer): TMaker;
begin
  Result := function(Step: Integer): TMapper
    begin
      Result := function(Value: Integer): Integer begin Result := Factor * Value + Step; end;
    end;
end;

procedure Show(const Mapper: TMapper);
begin
  if Assigned(Mapper) then
    WriteLn(Mapper(5))
  else
    WriteLn('none');
end;

var
  Step: TAction;
  Current: TFunction<Integer>;
  Greet: TFunction<TName>;
  Name: TName;
  Noisy: TNoisy;
  Plain: function(Value: Integer): Integer;
  Total: Integer;
begin
  MakeCounter(10, Step, Current);
  Step;
  Step();
  Total := Current;
  WriteLn(Total, ' ', Current(), ' ', Current = nil);
  Step := nil;
  WriteLn('one is left');
  Current := nil;
  Greet := MakeGreeter();
  Name := Greet();
  WriteLn(Name.First, ' ', Name.Last);
  Show(Affine(3)(4));
  Noisy := TNoisy.Create;
  Noisy.Base := 7;
  Show(Noisy.Scaler());
  Show(Noisy.Add);
  Show(Negate);
  Show(Plain);
  Show(function(Value: Integer): Integer begin Result := Value + Total; end);
end.
