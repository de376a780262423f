{ Reads and writes a published property of any simple type as a Variant. }
unit TypInfo.Values;

{$mode objfpc}{$H+}

interface

uses TypInfo.Layout;

{ With PreferStrings, an enumeration or a set comes as text. }
function GetPropValue(Instance: TObject; PropInfo: PPropInfo; PreferStrings: Boolean = True): Variant; overload;
procedure SetPropValue(Instance: TObject; PropInfo: PPropInfo; const Value: Variant); overload;
function GetPropValue(Instance: TObject; const PropName: AnsiString; PreferStrings: Boolean = True): Variant; overload;
procedure SetPropValue(Instance: TObject; const PropName: AnsiString; const Value: Variant); overload;

implementation

uses SysUtils, TypInfo.Access, TypInfo.Search;

procedure RefuseType(Info: PPropInfo); noreturn;
begin
  raise EPropertyConvertError.CreateFmt('Invalid Property Type: %s', [Info^.PropType^.Name]);
end;

function GetPropValue(Instance: TObject; PropInfo: PPropInfo; PreferStrings: Boolean): Variant;
begin
  if PreferStrings and (PropInfo^.PropType^.Kind = tkEnumeration) then
    Exit(GetEnumProp(Instance, PropInfo));
  if PreferStrings and (PropInfo^.PropType^.Kind = tkSet) then
    Exit(GetSetProp(Instance, PropInfo));
  case PropInfo^.PropType^.Kind of
    tkInteger, tkChar, tkWChar, tkEnumeration, tkSet, tkClass, tkInt64, tkBool: Result :=
      GetOrdProp(Instance, PropInfo);
    tkQWord: Result := QWord(GetOrdProp(Instance, PropInfo));
    tkFloat: Result := GetFloatProp(Instance, PropInfo);
    tkSString, tkAString: Result := GetStrProp(Instance, PropInfo);
    tkWString, tkUString: Result := GetUnicodeStrProp(Instance, PropInfo);
    tkVariant: Result := GetVariantProp(Instance, PropInfo);
    tkMethod: Result := AnsiString(PropInfo^.PropType^.Name);
  else
    RefuseType(PropInfo);
  end;
end;

procedure SetInRange(Instance: TObject; Info: PPropInfo; Value: Int64);
var
  Fits: Boolean;
begin
  with GetTypeData(Info^.PropType)^ do
    if OrdType = otULong then
      Fits := (Value >= LongWord(MinValue)) and (Value <= LongWord(MaxValue))
    else
      Fits := (Value >= MinValue) and (Value <= MaxValue);
  if not Fits then
    raise ERangeError.Create('Range error');
  SetOrdProp(Instance, Info, Value);
end;

procedure SetPropValue(Instance: TObject; PropInfo: PPropInfo; const Value: Variant);
var
  IsText: Boolean;
begin
  IsText := (TVarData(Value).VType = varString) or (TVarData(Value).VType = varOleStr) or
    (TVarData(Value).VType = varUString);
  if IsText and (PropInfo^.PropType^.Kind = tkEnumeration) then
    SetEnumProp(Instance, PropInfo, Value)
  else if IsText and (PropInfo^.PropType^.Kind = tkSet) then
    SetSetProp(Instance, PropInfo, Value)
  else
    case PropInfo^.PropType^.Kind of
      tkInteger, tkChar, tkWChar, tkEnumeration: SetInRange(Instance, PropInfo, Value);
      tkSet, tkInt64: SetOrdProp(Instance, PropInfo, Value);
      tkQWord: SetOrdProp(Instance, PropInfo, Int64(QWord(Value)));
      tkBool: SetOrdProp(Instance, PropInfo, Ord(Boolean(Value)));
      tkFloat: SetFloatProp(Instance, PropInfo, Value);
      tkSString, tkAString: SetStrProp(Instance, PropInfo, Value);
      tkWString, tkUString: SetUnicodeStrProp(Instance, PropInfo, Value);
      tkVariant: SetVariantProp(Instance, PropInfo, Value);
    else
      RefuseType(PropInfo);
    end;
end;

function GetPropValue(Instance: TObject; const PropName: AnsiString; PreferStrings: Boolean): Variant;
begin
  Result := GetPropValue(Instance, FindPropInfo(Instance, PropName), PreferStrings);
end;

procedure SetPropValue(Instance: TObject; const PropName: AnsiString; const Value: Variant);
begin
  SetPropValue(Instance, FindPropInfo(Instance, PropName), Value);
end;

end.
