{ What reading and writing need to know of one published property, and the names that integer types give to values. }
unit Classes.Properties;

{$mode objfpc}{$H+}

interface

uses TypInfo, Classes.Core;

type
  TIdentMapEntry = record
    Value: Integer;
    Name: AnsiString;
  end;
  TIdentToInt = function(const Ident: AnsiString; var Int: LongInt): Boolean;
  TIntToIdent = function(Int: LongInt; var Ident: AnsiString): Boolean;

procedure RegisterIntegerConsts(IntegerType: Pointer; ToInt: TIdentToInt; ToIdent: TIntToIdent);
function FindIdentToInt(IntegerType: Pointer): TIdentToInt;
function FindIntToIdent(IntegerType: Pointer): TIntToIdent;
function IdentToInt(const Ident: AnsiString; out Int: LongInt; const Map: array of TIdentMapEntry): Boolean;
function IntToIdent(Int: LongInt; var Ident: AnsiString; const Map: array of TIdentMapEntry): Boolean;
function CollectionsEqual(First, Second: TCollection; FirstOwner: TComponent = nil;
  SecondOwner: TComponent = nil): Boolean;

procedure RefusePropertyValue; noreturn;
function ElementNamed(EnumType: PTypeInfo; const Name: AnsiString): Integer;
{ For a property of a class or an interface. Instance may be nil. }
function ObjectInProperty(Instance: TPersistent; Info: PPropInfo): TObject;
{ Whether the value is that of Original or, if that is nil, the default. }
function HasUsualValue(Instance, Original: TPersistent; Info: PPropInfo): Boolean;

implementation

uses SysUtils, Classes.Basics, Classes.Streams;

type
  TIntegerNames = record
    IntegerType: Pointer;
    ToInt: TIdentToInt;
    ToIdent: TIntToIdent;
  end;

var
  Registered: array of TIntegerNames;

procedure RegisterIntegerConsts(IntegerType: Pointer; ToInt: TIdentToInt; ToIdent: TIntToIdent);
var
  Names: TIntegerNames;
begin
  Names.IntegerType := IntegerType;
  Names.ToInt := ToInt;
  Names.ToIdent := ToIdent;
  Insert(Names, Registered, Length(Registered));
end;

function NamesOf(IntegerType: Pointer): TIntegerNames;
begin
  for Result in Registered do
    if Result.IntegerType = IntegerType then
      Exit;
  Result := Default(TIntegerNames);
end;

function FindIdentToInt(IntegerType: Pointer): TIdentToInt;
begin
  Result := NamesOf(IntegerType).ToInt;
end;

function FindIntToIdent(IntegerType: Pointer): TIntToIdent;
begin
  Result := NamesOf(IntegerType).ToIdent;
end;

function IdentToInt(const Ident: AnsiString; out Int: LongInt; const Map: array of TIdentMapEntry): Boolean;
var
  Entry: TIdentMapEntry;
begin
  for Entry in Map do
    if SameText(Entry.Name, Ident) then
    begin
      Int := Entry.Value;
      Exit(True);
    end;
  Result := False;
end;

function IntToIdent(Int: LongInt; var Ident: AnsiString; const Map: array of TIdentMapEntry): Boolean;
var
  Entry: TIdentMapEntry;
begin
  for Entry in Map do
    if Entry.Value = Int then
    begin
      Ident := Entry.Name;
      Exit(True);
    end;
  Result := False;
end;

function StreamedForm(Collection: TCollection; Owner: TComponent): RawByteString;
var
  Stream: TRawByteStringStream;
  Writer: TWriter;
begin
  Stream := TRawByteStringStream.Create('');
  Writer := TWriter.Create(Stream, FilerBufferSize);
  try
    Writer.Root := Owner;
    Writer.WriteCollection(Collection);
    Writer.FlushBuffer;
    Result := Stream.DataString;
  finally
    Writer.Free;
    Stream.Free;
  end;
end;

function CollectionsEqual(First, Second: TCollection; FirstOwner, SecondOwner: TComponent): Boolean;
begin
  Result := (First.ClassType = Second.ClassType) and (First.Count = Second.Count) and
    (StreamedForm(First, FirstOwner) = StreamedForm(Second, SecondOwner));
end;

procedure RefusePropertyValue;
begin
  raise EReadError.Create('Invalid value for property');
end;

function ElementNamed(EnumType: PTypeInfo; const Name: AnsiString): Integer;
begin
  Result := GetEnumValue(EnumType, Name);
  if Result = -1 then
    RefusePropertyValue;
end;

function ObjectInProperty(Instance: TPersistent; Info: PPropInfo): TObject;
var
  Reference: IInterfaceComponentReference;
begin
  Result := nil;
  if Instance = nil then
    Exit;
  if Info^.PropType^.Kind = tkClass then
    Result := GetObjectProp(Instance, Info)
  else if Supports(GetInterfaceProp(Instance, Info), IInterfaceComponentReference, Reference) then
    Result := Reference.GetComponent;
end;

function HasSameValue(Instance, Original: TPersistent; Info: PPropInfo): Boolean;
begin
  case Info^.PropType^.Kind of
    tkInteger, tkChar, tkWChar, tkUChar, tkEnumeration, tkBool, tkSet, tkInt64, tkQWord:
      Result := GetOrdProp(Instance, Info) = GetOrdProp(Original, Info);
    tkFloat: Result := GetFloatProp(Instance, Info) = GetFloatProp(Original, Info);
    tkSString, tkAString: Result := GetStrProp(Instance, Info) = GetStrProp(Original, Info);
    tkWString, tkUString: Result := GetUnicodeStrProp(Instance, Info) = GetUnicodeStrProp(Original, Info);
    tkVariant: Result := GetVariantProp(Instance, Info) = GetVariantProp(Original, Info);
  else
    Result := True;
  end;
end;

function HasUsualValue(Instance, Original: TPersistent; Info: PPropInfo): Boolean;
const
  NoDefault = Low(LongInt);
var
  Value: Variant;
  HasDefault: Boolean;
begin
  if Original <> nil then
    Exit(HasSameValue(Instance, Original, Info));
  HasDefault := Info^.Default <> NoDefault;
  case Info^.PropType^.Kind of
    tkInteger, tkChar, tkWChar, tkUChar, tkEnumeration, tkBool, tkSet:
      Result := HasDefault and (LongInt(GetOrdProp(Instance, Info)) = Info^.Default);
    tkInt64, tkQWord: Result := HasDefault and (GetOrdProp(Instance, Info) = Info^.Default);
    tkFloat: Result := HasDefault and (GetFloatProp(Instance, Info) = PSingle(@Info^.Default)^);
    tkSString, tkAString: Result := HasDefault and (GetStrProp(Instance, Info) = '');
    tkWString, tkUString: Result := HasDefault and (GetUnicodeStrProp(Instance, Info) = '');
    tkVariant:
      begin
        Value := GetVariantProp(Instance, Info);
        Result := TVarData(Value).VType = varEmpty;
      end;
  else
    Result := True;
  end;
end;

end.
