program InheritedOverloads;
{$mode objfpc}{$H+}
uses Classes;
type
  THeaders = class(TStringList)
    procedure Add(const Name, Value: string);
  end;
  TOrder = (Unknown = -2, Less, Equal, Greater, Same = Equal);

procedure THeaders.Add(const Name, Value: string);
begin
  Add(Name + ': ' + Value);
end;

generic function Total(const Texts: array of string): SizeInt;
begin
  Result := Length(Texts);
end;

function RawTotal(const Texts: array of RawByteString): SizeInt;
begin
  Result := Total(Texts);
end;

const
  Signs: array[TOrder] of Char = '?<=>';
var
  Headers: THeaders;
  Order: TOrder;
begin
  Headers := THeaders.Create;
  Headers.Add('Name', 'value');
  Headers.Add('plain');
  Write(Headers.Text);
  for Order in TOrder do
    Write(Signs[Order]);
  WriteLn(Signs[Succ(Less)], RawTotal(['one', 'two']));
end.
