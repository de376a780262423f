{ An empty string or a zero float is streamed only if its property is nodefault. }
{$mode objfpc}{$H+}
uses Classes, TypInfo;

type
  TFirst = class(TComponent)
  private
    FText: AnsiString;
    FWide: UnicodeString;
    FNumber: Double;
    FMoney: Currency;
  published
    property Text: AnsiString read FText write FText;
    property KeptText: AnsiString read FText write FText nodefault;
    property Wide: UnicodeString read FWide write FWide;
    property KeptWide: UnicodeString read FWide write FWide nodefault;
    property Number: Double read FNumber write FNumber;
    property KeptNumber: Double read FNumber write FNumber nodefault;
    property Money: Currency read FMoney write FMoney;
  end;

  TSecond = class(TFirst)
  published
    property Text nodefault;
    property KeptWide;
  end;

procedure Show(Item: TComponent);
const
  Names: array[0..6] of AnsiString = ('Text', 'KeptText', 'Wide', 'KeptWide', 'Number', 'KeptNumber', 'Money');
var
  Stream: TStringStream;
  Name: AnsiString;
begin
  Stream := TStringStream.Create('');
  Stream.WriteComponent(Item);
  for Name in Names do
    WriteLn(Name, ' ', GetPropInfo(Item, Name)^.Default, ' ', Pos(Chr(Length(Name)) + Name, Stream.DataString) > 0);
  Stream.Free;
  Item.Free;
end;

begin
  Show(TFirst.Create(nil));
  Show(TSecond.Create(nil));
end.
