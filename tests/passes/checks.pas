program Checks;
{$mode objfpc}{$H+}{$R+}

type
  TNumbers = array of Integer;

function Upwards(const Numbers: TNumbers): Integer; noinline; // lacks: RangeError
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to High(Numbers) do
    Result := Result xor Numbers[Index];
end;

{ What is left checks once that the limit fits the counter. }
function Narrow(const Numbers: array of Integer): Integer; noinline; // has 1: RangeError
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to Length(Numbers) - 1 do
    Result := Result xor Numbers[Index];
end;

procedure Shift(var Numbers: TNumbers); noinline; // lacks: RangeError
var
  Index: SizeInt;
begin
  for Index := High(Numbers) downto 1 do
    Numbers[Index] := Numbers[Index - 1];
end;

function FirstBlank(const Text: string): SizeInt; noinline; // lacks: RangeError
begin
  Result := 1;
  while (Result <= Length(Text)) and (Text[Result] <> ' ') do
    Inc(Result);
end;

function OneTooFar(const Numbers: TNumbers): Integer; noinline; // has 1: RangeError
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to High(Numbers) do
    Result := Result xor Numbers[Index + 1];
end;

var
  Numbers: TNumbers;
begin
  SetLength(Numbers, ParamCount);
  Shift(Numbers);
  WriteLn(Upwards(Numbers), Narrow(Numbers), FirstBlank(ParamStr(0)), OneTooFar(Numbers));
end.
