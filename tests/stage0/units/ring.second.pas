unit Ring.Second;

{$mode objfpc}{$H+}

interface

uses Ring.First;

function IsOdd(Number: Integer): Boolean;
function Name: AnsiString;

implementation

function IsOdd(Number: Integer): Boolean;
begin
  Result := (Number <> 0) and IsEven(Number - 1);
end;

function Name: AnsiString;
begin
  {$define CHOSEN}
  {$if defined(MISSING) or not defined(CHOSEN)}
  Result := 'wrong';
  {$elseif defined(FPC)}
  Result := 'second';
  {$else}
  {$error wrong}
  {$endif}
end;

initialization
  Order := Order + '2';
end.
