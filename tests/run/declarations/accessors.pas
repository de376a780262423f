{ Habits of fpc that its packages rely on. }
program Accessors;
{$mode objfpc}{$H+}
uses Variants;
type
  TSide = (Left, Right);
  TPair = class
    function GetSide(Side: TSide): string;
    function GetSide(Side: Integer): string;
    function GetValue(Index: Integer): string;
    function GetValue(Key: string): string;
    property Second: string index Right read GetSide;
    property Values[Key: string]: string read GetValue;
  end;

function TPair.GetSide(Side: TSide): string;
begin
  Str(Side, Result);
end;

function TPair.GetSide(Side: Integer): string;
begin
  Result := 'number';
end;

function TPair.GetValue(Index: Integer): string;
begin
  Result := 'by index';
end;

function TPair.GetValue(Key: string): string;
begin
  Result := 'by key';
end;

var
  Pair: TPair;
  Value: Variant;
begin
  Pair := TPair.Create;
  WriteLn(Pair.Second, ' ', Pair.Values['key'], ' ', Pair.Values[1]);
  WriteLn(Pair is TPair and (Pair <> nil), ' ', (Pair = nil) or Pair is TPair);
  Value := UTF8String('text');
  WriteLn(VarType(Value));
  Value := nil;
  WriteLn(VarType(Value));
  Pair.Free;
end.
