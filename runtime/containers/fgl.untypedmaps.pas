{ Maps whose keys and data are known only by their sizes, on which the generic ones are built. }
unit fgl.UntypedMaps;

{$mode objfpc}{$H+}

interface

uses Types, fgl.Untyped;

type
  { An item is a key and then its data. }
  TFPSMap = class(TFPSList)
  private
    FKeySize, FDataSize: Integer;
    FDuplicates: TDuplicates;
    FSorted: Boolean;
    FCompareKeys, FCompareData: TFPSListCompareFunc;
    procedure SetSorted(Value: Boolean);
  protected
    function BinaryCompareKey(Key1, Key2: Pointer): Integer;
    function BinaryCompareData(Data1, Data2: Pointer): Integer;
    procedure SetOnKeyPtrCompare(Compare: TFPSListCompareFunc);
    procedure SetOnDataPtrCompare(Compare: TFPSListCompareFunc);
    procedure InitOnPtrCompare; virtual;
    procedure CopyKey(Source, Target: Pointer); virtual;
    procedure CopyData(Source, Target: Pointer); virtual;
    function GetKey(Index: Integer): Pointer;
    function GetData(Index: Integer): Pointer;
    function GetKeyData(AKey: Pointer): Pointer;
    function LinearIndexOf(AKey: Pointer): Integer; virtual;
    procedure PutKey(Index: Integer; AKey: Pointer);
    procedure PutData(Index: Integer; AData: Pointer);
    procedure PutKeyData(AKey, AData: Pointer);
  public
    constructor Create(AKeySize: Integer = SizeOf(Pointer); ADataSize: Integer = SizeOf(Pointer));
    function Add(AKey, AData: Pointer): Integer; overload;
    function Add(AKey: Pointer): Integer; overload;
    function Find(AKey: Pointer; out Index: Integer): Boolean;
    function IndexOf(AKey: Pointer): Integer;
    function IndexOfData(AData: Pointer): Integer;
    procedure InsertKey(Index: Integer; AKey: Pointer);
    procedure InsertKeyData(Index: Integer; AKey, AData: Pointer);
    function Remove(AKey: Pointer): Integer;
    procedure Sort;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property KeySize: Integer read FKeySize;
    property DataSize: Integer read FDataSize;
    property Keys[Index: Integer]: Pointer read GetKey write PutKey;
    property Data[Index: Integer]: Pointer read GetData write PutData;
    property KeyData[Key: Pointer]: Pointer read GetKeyData write PutKeyData; default;
    property Sorted: Boolean read FSorted write SetSorted;
    property OnPtrCompare: TFPSListCompareFunc read FCompareKeys write SetOnKeyPtrCompare;
    property OnKeyPtrCompare: TFPSListCompareFunc read FCompareKeys write SetOnKeyPtrCompare;
    property OnDataPtrCompare: TFPSListCompareFunc read FCompareData write SetOnDataPtrCompare;
  end;

implementation

uses SysUtils;

constructor TFPSMap.Create(AKeySize, ADataSize: Integer);
begin
  inherited Create(AKeySize + ADataSize);
  FKeySize := AKeySize;
  FDataSize := ADataSize;
  InitOnPtrCompare;
end;

function TFPSMap.BinaryCompareKey(Key1, Key2: Pointer): Integer;
begin
  Result := CompareByte(Key1^, Key2^, FKeySize);
end;

function TFPSMap.BinaryCompareData(Data1, Data2: Pointer): Integer;
begin
  Result := CompareByte(Data1^, Data2^, FDataSize);
end;

procedure TFPSMap.SetOnKeyPtrCompare(Compare: TFPSListCompareFunc);
begin
  FCompareKeys := Compare;
  if Compare = nil then
    FCompareKeys := @BinaryCompareKey;
end;

procedure TFPSMap.SetOnDataPtrCompare(Compare: TFPSListCompareFunc);
begin
  FCompareData := Compare;
  if Compare = nil then
    FCompareData := @BinaryCompareData;
end;

procedure TFPSMap.InitOnPtrCompare;
begin
  OnKeyPtrCompare := nil;
  OnDataPtrCompare := nil;
end;

procedure TFPSMap.CopyKey(Source, Target: Pointer);
begin
  System.Move(Source^, Target^, FKeySize);
end;

procedure TFPSMap.CopyData(Source, Target: Pointer);
begin
  System.Move(Source^, Target^, FDataSize);
end;

function TFPSMap.GetKey(Index: Integer): Pointer;
begin
  Result := Get(Index);
end;

function TFPSMap.GetData(Index: Integer): Pointer;
begin
  Result := PByte(Get(Index)) + FKeySize;
end;

function TFPSMap.GetKeyData(AKey: Pointer): Pointer;
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  if Index < 0 then
    raise EListError.Create('Map key (address $' + IntToHex(PtrUInt(AKey), 1) + ') does not exist');
  Result := GetData(Index);
end;

procedure CheckUnsorted(Map: TFPSMap);
begin
  if Map.Sorted then
    raise EListError.Create('Operation not allowed on sorted list');
end;

procedure TFPSMap.PutKey(Index: Integer; AKey: Pointer);
begin
  CheckUnsorted(Self);
  CopyKey(AKey, GetKey(Index));
end;

procedure TFPSMap.PutData(Index: Integer; AData: Pointer);
begin
  CopyData(AData, GetData(Index));
end;

procedure TFPSMap.PutKeyData(AKey, AData: Pointer);
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  if Index < 0 then
    Index := Add(AKey);
  PutData(Index, AData);
end;

procedure TFPSMap.SetSorted(Value: Boolean);
begin
  if Value and not FSorted then
    Sort;
  FSorted := Value;
end;

function TFPSMap.Add(AKey: Pointer): Integer;
begin
  Result := FCount;
  if FSorted and Find(AKey, Result) then
    case FDuplicates of
      dupIgnore: Exit;
      dupError: raise EListError.Create('Duplicates not allowed in this list ($00)');
    end;
  CopyKey(AKey, Insert(Result));
end;

function TFPSMap.Add(AKey, AData: Pointer): Integer;
begin
  Result := Add(AKey);
  PutData(Result, AData);
end;

{ Index is that of the first key that is not less. }
function TFPSMap.Find(AKey: Pointer; out Index: Integer): Boolean;
var
  Limit, Middle, Order: Integer;
begin
  if not FSorted then
    raise EListError.Create('Cannot use find on unsorted list');
  Result := False;
  Index := 0;
  Limit := FCount;
  while Index < Limit do
  begin
    Middle := (Index + Limit) shr 1;
    Order := FCompareKeys(InternalGet(Middle), AKey);
    Result := Result or (Order = 0);
    if Order < 0 then
      Index := Middle + 1
    else
      Limit := Middle;
  end;
end;

function TFPSMap.LinearIndexOf(AKey: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if FCompareKeys(InternalGet(Result), AKey) = 0 then
      Exit;
  Result := -1;
end;

function TFPSMap.IndexOf(AKey: Pointer): Integer;
begin
  if not FSorted then
    Result := LinearIndexOf(AKey)
  else if not Find(AKey, Result) then
    Result := -1;
end;

function TFPSMap.IndexOfData(AData: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if FCompareData(GetData(Result), AData) = 0 then
      Exit;
  Result := -1;
end;

procedure TFPSMap.InsertKey(Index: Integer; AKey: Pointer);
begin
  CheckUnsorted(Self);
  CopyKey(AKey, Insert(Index));
end;

procedure TFPSMap.InsertKeyData(Index: Integer; AKey, AData: Pointer);
begin
  InsertKey(Index, AKey);
  PutData(Index, AData);
end;

function TFPSMap.Remove(AKey: Pointer): Integer;
begin
  Result := IndexOf(AKey);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPSMap.Sort;
begin
  inherited Sort(FCompareKeys);
end;

end.
