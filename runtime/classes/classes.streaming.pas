{ Writes a component's published properties and its children to a stream, and reads them back.

  A component is its class's name, its own, a list of properties and a list of children. A property that holds another
  component gives that one's name, which is looked up once all have been read. }
unit Classes.Streaming;

{$mode objfpc}{$H+}

interface

uses Classes.Basics, Classes.Streams, Classes.Drivers, Classes.Filers, Classes.Collections, Classes.Components;

type
  TFilerHelper = class helper for TFiler
  private
    function GetRoot: TComponent;
    procedure SetRoot(Value: TComponent);
  public
    property Root: TComponent read GetRoot write SetRoot;
  end;

  TReaderHelper = class helper(TFilerHelper) for TReader
    function ReadRootComponent(Instance: TComponent): TComponent;
    procedure ReadCollection(Collection: TCollection);
  end;

  TWriterHelper = class helper(TFilerHelper) for TWriter
    procedure WriteRootComponent(Instance: TComponent);
    procedure WriteComponent(Instance: TComponent);
    procedure WriteCollection(Collection: TCollection);
  end;

  TStreamHelper = class helper for TStream
    { With a nil Instance, one of the registered class is made. }
    function ReadComponent(Instance: TComponent): TComponent;
    procedure WriteComponent(Instance: TComponent);
  end;

{ Passes over the flags that may come first in a component, and gives the name of its class. }
function ReadComponentClassName(Reader: TReader): AnsiString;

implementation

uses SysUtils, TypInfo;

type
  { These reach the protected members. }
  TOpenFiler = class(TFiler);
  TOpenPersistent = class(TPersistent);
  TOpenComponent = class(TComponent);

  TReference = record
    Holder: TPersistent;
    Info: PPropInfo;
    Name: AnsiString;
  end;

threadvar
  { Of the roots that are being read. }
  References: array of TReference;

function TFilerHelper.GetRoot: TComponent;
begin
  Result := TComponent(FRoot);
end;

procedure TFilerHelper.SetRoot(Value: TComponent);
begin
  FRoot := Value;
end;

function HasDefaultValue(Instance: TPersistent; Info: PPropInfo): Boolean;
begin
  case Info^.PropType^.Kind of
    tkInteger, tkChar, tkWChar, tkEnumeration, tkBool, tkSet:
      Result := (Info^.Default <> Low(LongInt)) and (LongInt(GetOrdProp(Instance, Info)) = Info^.Default);
    tkInt64, tkQWord: Result := (Info^.Default <> Low(LongInt)) and (GetOrdProp(Instance, Info) = Info^.Default);
    tkFloat: Result := GetFloatProp(Instance, Info) = 0;
    tkSString, tkAString: Result := GetStrProp(Instance, Info) = '';
    tkWString, tkUString: Result := GetUnicodeStrProp(Instance, Info) = '';
    tkMethod: Result := GetMethodProp(Instance, Info).Code = nil;
  else
    Result := True;
  end;
end;

procedure WriteSet(Writer: TWriter; const Elements: AnsiString);
var
  Name: AnsiString;
begin
  Writer.WriteValue(vaSet);
  for Name in Elements.Split([','], TStringSplitOptions.ExcludeEmpty) do
    Writer.WriteStr(Name);
  Writer.WriteStr('');
end;

procedure WritePlainProperty(Writer: TWriter; Instance: TPersistent; Info: PPropInfo);
var
  Method: AnsiString;
begin
  if Info^.PropType^.Kind = tkMethod then
  begin
    Method := Writer.Root.MethodName(GetMethodProp(Instance, Info).Code);
    if Method = '' then
      Exit;
  end;
  Writer.WriteStr(TOpenFiler(TFiler(Writer)).FPropertyPath + Info^.Name);
  case Info^.PropType^.Kind of
    tkChar: Writer.WriteChar(Chr(GetOrdProp(Instance, Info)));
    tkWChar: Writer.WriteWideString(WideChar(GetOrdProp(Instance, Info)));
    tkBool: Writer.WriteBoolean(GetOrdProp(Instance, Info) <> 0);
    tkEnumeration: Writer.WriteIdent(GetEnumProp(Instance, Info));
    tkSet: WriteSet(Writer, GetSetProp(Instance, Info));
    tkFloat: Writer.WriteFloat(GetFloatProp(Instance, Info));
    tkSString, tkAString: Writer.WriteString(GetStrProp(Instance, Info));
    tkWString, tkUString: Writer.WriteUnicodeString(GetUnicodeStrProp(Instance, Info));
    tkMethod: Writer.WriteIdent(Method);
  else
    Writer.WriteInteger(GetOrdProp(Instance, Info));
  end;
end;

procedure WriteProperties(Writer: TWriter; Instance: TPersistent); forward;

procedure WriteObjectProperty(Writer: TWriter; Value: TObject; const Name: AnsiString);
var
  Path: AnsiString;
begin
  Path := TOpenFiler(TFiler(Writer)).FPropertyPath;
  if (Value is TComponent) and not (csSubComponent in TComponent(Value).ComponentStyle) then
  begin
    if TComponent(Value).Name = '' then
      Exit;
    Writer.WriteStr(Path + Name);
    Writer.WriteIdent(TComponent(Value).Name);
  end
  else if Value is TCollection then
  begin
    Writer.WriteStr(Path + Name);
    TOpenFiler(TFiler(Writer)).FPropertyPath := '';
    Writer.WriteCollection(TCollection(Value));
  end
  else if Value is TPersistent then
  begin
    TOpenFiler(TFiler(Writer)).FPropertyPath := Path + Name + '.';
    WriteProperties(Writer, TPersistent(Value));
  end;
  TOpenFiler(TFiler(Writer)).FPropertyPath := Path;
end;

procedure WriteProperties(Writer: TWriter; Instance: TPersistent);
var
  List: array of PPropInfo;
  Info: PPropInfo;
begin
  SetLength(List, GetTypeData(Instance.ClassInfo)^.PropCount);
  GetPropInfos(Instance.ClassInfo, PPropList(List));
  for Info in List do
    if not IsReadableProp(Info) or not IsStoredProp(Instance, Info) then
      Continue
    else if Info^.PropType^.Kind = tkClass then
      WriteObjectProperty(Writer, GetObjectProp(Instance, Info), Info^.Name)
    else if IsWriteableProp(Info) and not HasDefaultValue(Instance, Info) then
      WritePlainProperty(Writer, Instance, Info);
  TOpenPersistent(Instance).DefineProperties(Writer);
end;

procedure TWriterHelper.WriteCollection(Collection: TCollection);
var
  Item: TCollectionItem;
begin
  WriteValue(vaCollection);
  for Item in Collection do
  begin
    WriteListBegin;
    WriteProperties(Self, Item);
    WriteListEnd;
  end;
  WriteListEnd;
end;

procedure TWriterHelper.WriteComponent(Instance: TComponent);
begin
  WriteStr(Instance.ClassName);
  WriteStr(Instance.Name);
  WriteProperties(Self, Instance);
  WriteListEnd;
  TOpenComponent(Instance).GetChildren(@WriteComponent, Root);
  WriteListEnd;
end;

procedure TWriterHelper.WriteRootComponent(Instance: TComponent);
begin
  Root := Instance;
  WriteSignature;
  WriteComponent(Instance);
end;

function ReadSet(Reader: TReader): AnsiString;
begin
  Reader.CheckValue(vaSet);
  Result := '';
  while not Reader.EndOfList do
    Result := Result + StringOfChar(',', Ord(Result <> '')) + Reader.ReadStr;
  Reader.ReadListEnd;
end;

function ReadMethod(Reader: TReader): TMethod;
var
  Name: AnsiString;
begin
  Name := Reader.ReadIdent;
  Result.Code := Reader.Root.MethodAddress(Name);
  Result.Data := Reader.Root;
  if (Result.Code = nil) and (Name <> 'nil') then
    RefusePropertyValue;
end;

procedure ReadObjectProperty(Reader: TReader; Instance: TPersistent; Info: PPropInfo);
var
  Reference: TReference;
begin
  if Reader.NextValue = vaCollection then
    Reader.ReadCollection(GetObjectProp(Instance, Info) as TCollection)
  else
  begin
    Reference.Holder := Instance;
    Reference.Info := Info;
    Reference.Name := Reader.ReadIdent;
    Insert(Reference, References, Length(References));
  end;
end;

procedure ReadValueOf(Reader: TReader; Instance: TPersistent; Info: PPropInfo);
begin
  case Info^.PropType^.Kind of
    tkInteger, tkInt64, tkQWord: SetOrdProp(Instance, Info, Reader.ReadInt64);
    tkChar: SetOrdProp(Instance, Info, Ord(Reader.ReadChar));
    tkWChar: SetOrdProp(Instance, Info, Ord(PWideChar(Reader.ReadUnicodeString)^));
    tkBool: SetOrdProp(Instance, Info, Ord(Reader.ReadBoolean));
    tkEnumeration: SetEnumProp(Instance, Info, Reader.ReadIdent);
    tkSet: SetSetProp(Instance, Info, ReadSet(Reader));
    tkFloat: SetFloatProp(Instance, Info, Reader.ReadFloat);
    tkSString, tkAString: SetStrProp(Instance, Info, Reader.ReadString);
    tkWString, tkUString: SetUnicodeStrProp(Instance, Info, Reader.ReadUnicodeString);
    tkMethod: SetMethodProp(Instance, Info, ReadMethod(Reader));
    tkClass: ReadObjectProperty(Reader, Instance, Info);
  else
    RefusePropertyValue;
  end;
end;

procedure ReadProperty(Reader: TReader; Instance: TPersistent; const Path: AnsiString);
var
  Dot: SizeInt;
  Info: PPropInfo;
begin
  Dot := Pos('.', Path + '.');
  Info := GetPropInfo(Instance, Copy(Path, 1, Dot - 1));
  if (Info <> nil) and (Dot > Length(Path)) then
    ReadValueOf(Reader, Instance, Info)
  else if (Info <> nil) and (Info^.PropType^.Kind = tkClass) and (GetObjectProp(Instance, Info) is TPersistent) then
    ReadProperty(Reader, TPersistent(GetObjectProp(Instance, Info)), Copy(Path, Dot + 1, Length(Path)))
  else
  begin
    TOpenFiler(TFiler(Reader)).FPropertyPath := Path;
    TOpenPersistent(Instance).DefineProperties(Reader);
    if TOpenFiler(TFiler(Reader)).FPropertyPath <> '' then
      raise EReadError.Create('Unknown property: "' + Path + '"');
  end;
end;

procedure ReadProperties(Reader: TReader; Instance: TPersistent);
begin
  while not Reader.EndOfList do
    ReadProperty(Reader, Instance, Reader.ReadStr);
  Reader.ReadListEnd;
end;

procedure TReaderHelper.ReadCollection(Collection: TCollection);
begin
  if NextValue = vaCollection then
    ReadValue;
  Collection.Clear;
  while not EndOfList do
  begin
    if NextValue <> vaList then
      ReadInteger;
    ReadListBegin;
    ReadProperties(Self, Collection.Add);
  end;
  ReadListEnd;
end;

function ReadComponentClassName(Reader: TReader): AnsiString;
const
  Flags = $F0;
  HasPlace = 2;
begin
  if (Ord(Reader.NextValue) >= Flags) and (Ord(Reader.ReadValue) and HasPlace <> 0) then
    Reader.ReadInteger;
  Result := Reader.ReadStr;
end;

function NewComponent(const Kind: AnsiString; Owner: TComponent): TComponent;
begin
  if not FindClass(Kind).InheritsFrom(TComponent) then
    raise EClassNotFound.Create('Class "' + Kind + '" is no component');
  Result := TComponentClass(FindClass(Kind)).Create(Owner);
end;

{ A child that the root has already, by its name, is used. }
procedure ReadContents(Reader: TReader; Instance: TComponent);
var
  Kind, Name: AnsiString;
  Child: TComponent;
begin
  TOpenComponent(Instance).Loading;
  ReadProperties(Reader, Instance);
  while not Reader.EndOfList do
  begin
    Kind := ReadComponentClassName(Reader);
    Name := Reader.ReadStr;
    Child := Reader.Root.FindComponent(Name);
    if Child = nil then
      Child := NewComponent(Kind, Reader.Root);
    Child.Name := Name;
    TOpenComponent(Child).SetParentComponent(Instance);
    ReadContents(Reader, Child);
  end;
  Reader.ReadListEnd;
end;

procedure FinishLoading(Root: TComponent; FirstReference: SizeInt);
var
  Index: SizeInt;
  Child: TComponent;
begin
  for Index := FirstReference to High(References) do
    with References[Index] do
      if SameText(Name, Root.Name) then
        SetObjectProp(Holder, Info, Root)
      else
        SetObjectProp(Holder, Info, Root.FindComponent(Name));
  for Child in Root do
    if csLoading in Child.ComponentState then
      TOpenComponent(Child).Loaded;
  TOpenComponent(Root).Loaded;
end;

function TReaderHelper.ReadRootComponent(Instance: TComponent): TComponent;
var
  Kind: AnsiString;
  FirstReference: SizeInt;
begin
  ReadSignature;
  Kind := ReadComponentClassName(Self);
  Result := Instance;
  if Instance = nil then
    Result := NewComponent(Kind, nil);
  Root := Result;
  FirstReference := Length(References);
  try
    Result.Name := ReadStr;
    ReadContents(Self, Result);
    FinishLoading(Result, FirstReference);
    Instance := Result;
  finally
    SetLength(References, FirstReference);
    if Instance = nil then
      Result.Free;
  end;
end;

function TStreamHelper.ReadComponent(Instance: TComponent): TComponent;
var
  Reader: TReader;
begin
  Reader := TReader.Create(Self, 0);
  try
    Result := Reader.ReadRootComponent(Instance);
  finally
    Reader.Free;
  end;
end;

procedure TStreamHelper.WriteComponent(Instance: TComponent);
var
  Writer: TWriter;
begin
  Writer := TWriter.Create(Self, 0);
  try
    Writer.WriteRootComponent(Instance);
  finally
    Writer.Free;
  end;
end;

end.
