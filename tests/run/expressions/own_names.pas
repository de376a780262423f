{ In this mode a function's own name is its result only where a statement starts. }
program OwnNames;
{$mode delphi}
type
  TPair = record A, B: Integer; end;
  TOpaque = record;
  INamed = interface
    function Name: string;
  end;
  TNamed = class(TInterfacedObject, INamed)
    function Name: RawByteString;
  end;
var
  Calls: Integer;

function TNamed.Name: RawByteString;
begin
  Name := 'named';
end;

function Deep: Boolean;
begin
  Inc(Calls);
  Deep := True;
  if Calls < 3 then
    if Deep then
      Write('if ');
  if Calls = 3 then
    repeat Write('repeat ') until Deep;
end;

function Count: Integer;
var
  Step: Integer;
begin
  Inc(Calls);
  Count := Calls;
  if Calls = 1 then
    case Count of
      1: Write('result ');
      2: Write('call ');
    end
  else if Calls = 2 then
    for Step := Count to 3 do
      Write('for ');
end;

function Pair: TPair;
begin
  Inc(Calls);
  Pair.A := Calls;
  if Calls = 1 then
    with Pair do
      Write(A, ' ');
end;

function Last: Integer;
begin
  for Last := SizeOf(TOpaque) to 2 do ;
  Result := 2;
end;

var
  Named: INamed;
begin
  Deep;
  WriteLn(Calls);
  Calls := 0;
  WriteLn(Count, Calls);
  Calls := 0;
  WriteLn(Pair.A);
  Named := TNamed.Create;
  WriteLn(Named.Name, Last);
end.
