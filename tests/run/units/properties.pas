{ Published properties through TypInfo: each way of access, each kind of type, and the faults. }
program Properties;
{$mode objfpc}{$H+}
uses SysUtils, TypInfo, Variants;
type
  TColour = (Red, Green, Blue);
  TColours = set of TColour;
  TWarm = Green..Blue;
  TEvent = procedure(Code: Integer) of object;
{$M+}
  IShape = interface
    procedure Clear;
    function Scale(Factor: Integer; var Size: Byte): Integer;
  end;
  TBase = class
  private
    FSmall: ShortInt;
    FBig: Cardinal;
    FColour: TColour;
    FColours: TColours;
    FTexts: array[0..1] of string;
    FPrice: Currency;
    FRatio: Single;
    FEvent: TEvent;
    FOther: TBase;
    FWide: UnicodeString;
    FKeep: Boolean;
    FBytes: TBytes;
    function GetText(Index: Integer): string;
    procedure SetText(Index: Integer; const Value: string);
    function GetRatio: Single; virtual;
    procedure SetRatio(Value: Single); virtual;
    procedure SetEvent(Value: TEvent);
    procedure Handle(Code: Integer);
  published
    property Small: ShortInt read FSmall write FSmall default 5;
    property Big: Cardinal read FBig write FBig stored FKeep;
    property Colour: TColour read FColour write FColour stored False;
    property Colours: TColours read FColours write FColours;
    property Title: string index 1 read GetText write SetText;
    property Price: Currency read FPrice write FPrice;
    property Ratio: Single read GetRatio write SetRatio;
    property Event: TEvent read FEvent write SetEvent;
    property Other: TBase read FOther write FOther;
    property Wide: UnicodeString read FWide write FWide;
    property Bytes: TBytes read FBytes write FBytes;
    property Fixed: Boolean read FKeep;
  end;
  TDerived = class(TBase)
  private
    function GetRatio: Single; override;
  published
    property Keep: Boolean read FKeep write FKeep;
    property Small default 7;
  end;

function TBase.GetText(Index: Integer): string; begin Result := FTexts[Index] + '!'; end;
procedure TBase.SetText(Index: Integer; const Value: string); begin FTexts[Index] := Value; end;
function TBase.GetRatio: Single; begin Result := FRatio; end;
procedure TBase.SetRatio(Value: Single); begin FRatio := Value; end;
procedure TBase.SetEvent(Value: TEvent); begin FEvent := Value; end;
procedure TBase.Handle(Code: Integer); begin WriteLn('handled ', Code, ' ', FSmall); end;
function TDerived.GetRatio: Single; begin Result := 2 * FRatio; end;

var
  Item: TBase;
  List: PPropList;
  Index: Integer;
  Event: TEvent;
  Bytes: TBytes;
begin
  Item := TDerived.Create;
  for Index := 0 to GetPropList(Item, List) - 1 do
    WriteLn(List^[Index]^.Name, ' ', List^[Index]^.PropType^.Kind, ' ', List^[Index]^.Default, ' ',
      IsStoredProp(Item, List^[Index]), ' ', IsWriteableProp(List^[Index]));
  for Index := 0 to GetPropList(Item.ClassInfo, [tkInteger, tkFloat, tkBool], List) - 1 do
    Write(List^[Index]^.Name, ' ');
  WriteLn;
  FreeMem(List);
  SetOrdProp(Item, 'small', -3);
  SetOrdProp(Item, 'Big', $FFFFFFFE);
  SetEnumProp(Item, 'Colour', 'blue');
  SetSetProp(Item, 'Colours', '[Red, blue]');
  SetStrProp(Item, 'Title', 'text');
  SetStrProp(Item, 'Wide', 'wide');
  SetFloatProp(Item, 'Price', 1.25);
  SetFloatProp(Item, 'Ratio', 0.75);
  SetObjectProp(Item, 'Other', Item);
  Event := @Item.Handle;
  SetMethodProp(Item, 'Event', TMethod(Event));
  WriteLn(GetOrdProp(Item, 'Small'), ' ', GetOrdProp(Item, 'Big'), ' ', GetEnumProp(Item, 'Colour'), ' ',
    GetSetProp(Item, 'Colours'), ' ', GetSetProp(Item, 'Colours', True), ' ', GetStrProp(Item, 'Title'), ' ',
    GetUnicodeStrProp(Item, 'Wide'), ' ', GetFloatProp(Item, 'Price'):0:2, ' ', GetFloatProp(Item, 'Ratio'):0:2);
  TEvent(GetMethodProp(Item, 'Event'))(4);
  WriteLn(GetObjectProp(Item, 'Other').ClassName, ' ', GetObjectPropClass(Item, 'Other').ClassName, ' ',
    GetObjectProp(Item, 'Other', Exception) = nil, ' ', IsPublishedProp(TBase, 'Keep'));
  WriteLn(GetEnumName(TypeInfo(TWarm), 2), ' ', GetEnumValue(TypeInfo(TWarm), 'green'), ' ',
    GetEnumValue(TypeInfo(TColour), 'Pink'), ' ', GetEnumNameCount(TypeInfo(TColour)), ' ',
    GetEnumName(TypeInfo(Boolean), 1));
  SetPropValue(Item, 'Small', 12); SetPropValue(Item, 'Colour', 'Green'); SetPropValue(Item, 'Keep', 'true');
  SetPropValue(Item, 'Colours', 3); SetPropValue(Item, 'Title', 45); SetPropValue(Item, 'Ratio', 1.5);
  WriteLn(string(GetPropValue(Item, 'Small')), string(GetPropValue(Item, 'Colour')), string(GetPropValue(Item, 'Keep')),
    string(GetPropValue(Item, 'Colours')), string(GetPropValue(Item, 'Colours', False)),
    string(GetPropValue(Item, 'Title')), string(GetPropValue(Item, 'Ratio')));
  Bytes := TBytes.Create(4, 5);
  SetDynArrayProp(Item, 'Bytes', Pointer(Bytes));
  Bytes := nil;
  WriteLn(TBytes(GetDynArrayProp(Item, 'Bytes'))[1], Length(Item.Bytes));
  with PInterfaceData(GetTypeData(TypeInfo(IShape)))^.MethodTable^.Method[1]^ do
    WriteLn(Name, ' ', Kind, ' ', ParamCount, ' ', Param[2]^.Name, ' ', Param[2]^.ParamType^^.Name);
  for Index := 1 to 6 do
    try
      case Index of
        1: GetOrdProp(Item, 'Missing');
        2: SetEnumProp(Item, 'Colour', 'Pink');
        3: SetSetProp(Item, 'Colours', 'Pink');
        4: SetOrdProp(Item, 'Fixed', 1);
        5: WriteLn(PropType(Item, 'Title'));
        6: SetPropValue(Item, 'Small', 300);
      end;
    except
      on E: Exception do
        WriteLn(E.ClassName, ': ', E.Message);
    end;
  Item.Free;
end.
