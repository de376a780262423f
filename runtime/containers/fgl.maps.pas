{ Generic maps: lists of pairs, searched by halves when Sorted is set and from the start otherwise. }
unit fgl.Maps;

{$mode objfpc}{$H+}

interface

uses fgl.UntypedMaps;

type
  generic TFPGMap<TKey, TData> = class(TFPSMap)
  public type
    TKeyCompareFunc = function(const Key1, Key2: TKey): Integer;
    TDataCompareFunc = function(const Data1, Data2: TData): Integer;
    PKey = ^TKey;
    PData = ^TData;
  protected
    FOnKeyCompare: TKeyCompareFunc;
    FOnDataCompare: TDataCompareFunc;
    procedure CopyItem(Source, Target: Pointer); override;
    procedure CopyKey(Source, Target: Pointer); override;
    procedure CopyData(Source, Target: Pointer); override;
    procedure Deref(Item: Pointer); override;
    procedure InitOnPtrCompare; override;
    function LinearIndexOf(AKey: Pointer): Integer; override;
    function KeyCompare(Key1, Key2: Pointer): Integer;
    function KeyCustomCompare(Key1, Key2: Pointer): Integer;
    function DataCustomCompare(Data1, Data2: Pointer): Integer;
    function GetKey(Index: Integer): TKey;
    function GetData(Index: Integer): TData;
    function GetKeyData(const AKey: TKey): TData;
    procedure PutKey(Index: Integer; const NewKey: TKey);
    procedure PutData(Index: Integer; const NewData: TData);
    procedure PutKeyData(const AKey: TKey; const NewData: TData);
    procedure SetOnKeyCompare(Compare: TKeyCompareFunc);
    procedure SetOnDataCompare(Compare: TDataCompareFunc);
  public
    constructor Create;
    function Add(const AKey: TKey; const AData: TData): Integer; overload;
    function Add(const AKey: TKey): Integer; overload;
    procedure AddOrSetData(const AKey: TKey; const AData: TData);
    function Find(const AKey: TKey; out Index: Integer): Boolean;
    function TryGetData(const AKey: TKey; out AData: TData): Boolean;
    function IndexOf(const AKey: TKey): Integer;
    function IndexOfData(const AData: TData): Integer;
    procedure InsertKey(Index: Integer; const AKey: TKey);
    procedure InsertKeyData(Index: Integer; const AKey: TKey; const AData: TData);
    function Remove(const AKey: TKey): Integer;
    property Keys[Index: Integer]: TKey read GetKey write PutKey;
    property Data[Index: Integer]: TData read GetData write PutData;
    property KeyData[const AKey: TKey]: TData read GetKeyData write PutKeyData; default;
    property OnCompare: TKeyCompareFunc read FOnKeyCompare write SetOnKeyCompare;
    property OnKeyCompare: TKeyCompareFunc read FOnKeyCompare write SetOnKeyCompare;
    property OnDataCompare: TDataCompareFunc read FOnDataCompare write SetOnDataCompare;
  end;

  generic TFPGMapObject<TKey; TData: TObject> = class(specialize TFPGMap<TKey, TData>)
  protected
    FFreeObjects: Boolean;
    procedure CopyData(Source, Target: Pointer); override;
    procedure Deref(Item: Pointer); override;
  public
    constructor Create(AFreeObjects: Boolean = True);
  end;

  { Counts a reference for each datum, whether it is an interface or of a class with _AddRef and _Release. }
  generic TFPGMapInterfacedObjectData<TKey, TData> = class(specialize TFPGMap<TKey, TData>)
  protected
    procedure CopyData(Source, Target: Pointer); override;
    procedure Deref(Item: Pointer); override;
  end;

implementation

constructor TFPGMap.Create;
begin
  inherited Create(SizeOf(TKey), SizeOf(TData));
end;

procedure TFPGMap.CopyItem(Source, Target: Pointer);
begin
  CopyKey(Source, Target);
  CopyData(PByte(Source) + KeySize, PByte(Target) + KeySize);
end;

procedure TFPGMap.CopyKey(Source, Target: Pointer);
begin
  PKey(Target)^ := PKey(Source)^;
end;

procedure TFPGMap.CopyData(Source, Target: Pointer);
begin
  PData(Target)^ := PData(Source)^;
end;

procedure TFPGMap.Deref(Item: Pointer);
begin
  Finalize(PKey(Item)^);
  Finalize(PData(PByte(Item) + KeySize)^);
end;

procedure TFPGMap.InitOnPtrCompare;
begin
  OnKeyCompare := nil;
  OnDataCompare := nil;
end;

function TFPGMap.KeyCompare(Key1, Key2: Pointer): Integer;
begin
  if GetTypeKind(TKey) = tkAString then
    Result := StringCompare(PRawByteString(Key1)^, PRawByteString(Key2)^)
  else if PKey(Key1)^ < PKey(Key2)^ then
    Result := -1
  else
    Result := Ord(PKey(Key1)^ > PKey(Key2)^);
end;

{ The usual comparison is called directly, so that it can be inlined. }
function TFPGMap.LinearIndexOf(AKey: Pointer): Integer;
begin
  if TMethod(OnKeyPtrCompare).Code <> TMethod(@KeyCompare).Code then
    Exit(inherited LinearIndexOf(AKey));
  for Result := 0 to Count - 1 do
    if KeyCompare(InternalGet(Result), AKey) = 0 then
      Exit;
  Result := -1;
end;

function TFPGMap.KeyCustomCompare(Key1, Key2: Pointer): Integer;
begin
  Result := FOnKeyCompare(PKey(Key1)^, PKey(Key2)^);
end;

function TFPGMap.DataCustomCompare(Data1, Data2: Pointer): Integer;
begin
  Result := FOnDataCompare(PData(Data1)^, PData(Data2)^);
end;

procedure TFPGMap.SetOnKeyCompare(Compare: TKeyCompareFunc);
begin
  FOnKeyCompare := Compare;
  if Assigned(Compare) then
    OnKeyPtrCompare := @KeyCustomCompare
  else
    OnKeyPtrCompare := @KeyCompare;
end;

procedure TFPGMap.SetOnDataCompare(Compare: TDataCompareFunc);
begin
  FOnDataCompare := Compare;
  if Assigned(Compare) then
    OnDataPtrCompare := @DataCustomCompare
  else
    OnDataPtrCompare := nil;
end;

function TFPGMap.GetKey(Index: Integer): TKey;
begin
  Result := PKey(inherited GetKey(Index))^;
end;

function TFPGMap.GetData(Index: Integer): TData;
begin
  Result := PData(inherited GetData(Index))^;
end;

function TFPGMap.GetKeyData(const AKey: TKey): TData;
begin
  Result := PData(inherited GetKeyData(@AKey))^;
end;

procedure TFPGMap.PutKey(Index: Integer; const NewKey: TKey);
begin
  inherited PutKey(Index, @NewKey);
end;

procedure TFPGMap.PutData(Index: Integer; const NewData: TData);
begin
  inherited PutData(Index, @NewData);
end;

procedure TFPGMap.PutKeyData(const AKey: TKey; const NewData: TData);
begin
  inherited PutKeyData(@AKey, @NewData);
end;

function TFPGMap.Add(const AKey: TKey; const AData: TData): Integer;
begin
  Result := TFPSMap(Self).Add(@AKey, @AData);
end;

function TFPGMap.Add(const AKey: TKey): Integer;
begin
  Result := TFPSMap(Self).Add(@AKey);
end;

procedure TFPGMap.AddOrSetData(const AKey: TKey; const AData: TData);
begin
  PutKeyData(AKey, AData);
end;

function TFPGMap.Find(const AKey: TKey; out Index: Integer): Boolean;
begin
  Result := inherited Find(@AKey, Index);
end;

function TFPGMap.TryGetData(const AKey: TKey; out AData: TData): Boolean;
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  Result := Index >= 0;
  if Result then
    AData := GetData(Index)
  else
    AData := Default(TData);
end;

function TFPGMap.IndexOf(const AKey: TKey): Integer;
begin
  Result := inherited IndexOf(@AKey);
end;

function TFPGMap.IndexOfData(const AData: TData): Integer;
begin
  Result := inherited IndexOfData(@AData);
end;

procedure TFPGMap.InsertKey(Index: Integer; const AKey: TKey);
begin
  inherited InsertKey(Index, @AKey);
end;

procedure TFPGMap.InsertKeyData(Index: Integer; const AKey: TKey; const AData: TData);
begin
  inherited InsertKeyData(Index, @AKey, @AData);
end;

function TFPGMap.Remove(const AKey: TKey): Integer;
begin
  Result := inherited Remove(@AKey);
end;

constructor TFPGMapObject.Create(AFreeObjects: Boolean);
begin
  inherited Create;
  FFreeObjects := AFreeObjects;
end;

procedure TFPGMapObject.CopyData(Source, Target: Pointer);
begin
  if FFreeObjects and (TObject(Target^) <> TObject(Source^)) then
    TObject(Target^).Free;
  inherited CopyData(Source, Target);
end;

procedure TFPGMapObject.Deref(Item: Pointer);
begin
  if FFreeObjects then
    PData(PByte(Item) + KeySize)^.Free;
  inherited Deref(Item);
end;

procedure TFPGMapInterfacedObjectData.CopyData(Source, Target: Pointer);
begin
  if PPointer(Source)^ <> nil then
    PData(Source)^._AddRef;
  if PPointer(Target)^ <> nil then
    PData(Target)^._Release;
  PPointer(Target)^ := PPointer(Source)^;
end;

procedure TFPGMapInterfacedObjectData.Deref(Item: Pointer);
var
  Nothing: Pointer = nil;
begin
  CopyData(@Nothing, PByte(Item) + KeySize);
  inherited Deref(Item);
end;

end.
