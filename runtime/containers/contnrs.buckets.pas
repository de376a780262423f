{ Maps from pointers to pointers, with a fixed number of buckets. }
unit Contnrs.Buckets;

{$mode objfpc}{$H+}

interface

type
  TBucketItem = record
    Item, Data: Pointer;
  end;
  TBucketItemArray = array of TBucketItem;

  PBucket = ^TBucket;
  TBucket = record
    Count: Integer;
    Items: TBucketItemArray;
  end;
  TBucketArray = array of TBucket;

  TBucketProc = procedure(AInfo, AItem, AData: Pointer; out AContinue: Boolean);
  TBucketProcObject = procedure(AItem, AData: Pointer; out AContinue: Boolean) of object;

  TCustomBucketList = class(TObject)
  private
    FBuckets: TBucketArray;
    function GetBucketCount: Integer;
    procedure SetBucketCount(Value: Integer);
    function GetData(AItem: Pointer): Pointer;
    procedure SetData(AItem, AData: Pointer);
  protected
    procedure GetBucketItem(AItem: Pointer; out ABucket, AIndex: Integer);
    function AddItem(ABucket: Integer; AItem, AData: Pointer): Pointer; virtual;
    function BucketFor(AItem: Pointer): Integer; virtual; abstract;
    function DeleteItem(ABucket, AIndex: Integer): Pointer; virtual;
    function FindItem(AItem: Pointer; out ABucket, AIndex: Integer): Boolean; virtual;
    property Buckets: TBucketArray read FBuckets;
    property BucketCount: Integer read GetBucketCount write SetBucketCount;
  public
    destructor Destroy; override;
    procedure Clear;
    function Add(AItem, AData: Pointer): Pointer;
    procedure Assign(AList: TCustomBucketList);
    function Exists(AItem: Pointer): Boolean;
    function Find(AItem: Pointer; out AData: Pointer): Boolean;
    function ForEach(AProc: TBucketProc; AInfo: Pointer = nil): Boolean; overload;
    function ForEach(AProc: TBucketProcObject): Boolean; overload;
    function Remove(AItem: Pointer): Pointer;
    property Data[AItem: Pointer]: Pointer read GetData write SetData; default;
  end;

  TBucketListSizes = (bl2, bl4, bl8, bl16, bl32, bl64, bl128, bl256);

  TBucketList = class(TCustomBucketList)
  protected
    function BucketFor(AItem: Pointer): Integer; override;
  public
    constructor Create(ABuckets: TBucketListSizes = bl16);
  end;

  TObjectBucketList = class(TBucketList)
  protected
    function GetData(AItem: TObject): TObject;
    procedure SetData(AItem, AData: TObject);
  public
    function Add(AItem, AData: TObject): TObject;
    function Remove(AItem: TObject): TObject;
    property Data[AItem: TObject]: TObject read GetData write SetData; default;
  end;

implementation

uses Classes;

destructor TCustomBucketList.Destroy;
begin
  Clear;
  inherited Destroy;
end;

function TCustomBucketList.GetBucketCount: Integer;
begin
  Result := Length(FBuckets);
end;

procedure TCustomBucketList.SetBucketCount(Value: Integer);
begin
  SetLength(FBuckets, Value);
end;

function TCustomBucketList.FindItem(AItem: Pointer; out ABucket, AIndex: Integer): Boolean;
begin
  ABucket := BucketFor(AItem);
  AIndex := FBuckets[ABucket].Count - 1;
  while (AIndex >= 0) and (FBuckets[ABucket].Items[AIndex].Item <> AItem) do
    Dec(AIndex);
  Result := AIndex >= 0;
end;

procedure TCustomBucketList.GetBucketItem(AItem: Pointer; out ABucket, AIndex: Integer);
begin
  if not FindItem(AItem, ABucket, AIndex) then
    raise EListError.Create('No item in list for ' + HexStr(AItem));
end;

function TCustomBucketList.GetData(AItem: Pointer): Pointer;
var
  Bucket, Index: Integer;
begin
  GetBucketItem(AItem, Bucket, Index);
  Result := FBuckets[Bucket].Items[Index].Data;
end;

procedure TCustomBucketList.SetData(AItem, AData: Pointer);
var
  Bucket, Index: Integer;
begin
  GetBucketItem(AItem, Bucket, Index);
  FBuckets[Bucket].Items[Index].Data := AData;
end;

function TCustomBucketList.AddItem(ABucket: Integer; AItem, AData: Pointer): Pointer;
begin
  with FBuckets[ABucket] do
  begin
    if Count = Length(Items) then
      SetLength(Items, 2 * Count + 4);
    Items[Count].Item := AItem;
    Items[Count].Data := AData;
    Inc(Count);
  end;
  Result := AData;
end;

function TCustomBucketList.DeleteItem(ABucket, AIndex: Integer): Pointer;
begin
  Result := FBuckets[ABucket].Items[AIndex].Data;
  Delete(FBuckets[ABucket].Items, AIndex, 1);
  Dec(FBuckets[ABucket].Count);
end;

procedure TCustomBucketList.Clear;
var
  Bucket: Integer;
begin
  for Bucket := 0 to High(FBuckets) do
    while FBuckets[Bucket].Count > 0 do
      DeleteItem(Bucket, FBuckets[Bucket].Count - 1);
end;

function TCustomBucketList.Add(AItem, AData: Pointer): Pointer;
begin
  if Exists(AItem) then
    raise EListError.Create('Item already exists in list: ' + HexStr(AItem));
  Result := AddItem(BucketFor(AItem), AItem, AData);
end;

procedure CopyItem(Target, Item, Data: Pointer; out GoOn: Boolean);
begin
  TCustomBucketList(Target).Add(Item, Data);
  GoOn := True;
end;

procedure TCustomBucketList.Assign(AList: TCustomBucketList);
begin
  Clear;
  AList.ForEach(@CopyItem, Self);
end;

function TCustomBucketList.Exists(AItem: Pointer): Boolean;
var
  Bucket, Index: Integer;
begin
  Result := FindItem(AItem, Bucket, Index);
end;

function TCustomBucketList.Find(AItem: Pointer; out AData: Pointer): Boolean;
begin
  Result := Exists(AItem);
  if Result then
    AData := Data[AItem];
end;

function TCustomBucketList.ForEach(AProc: TBucketProc; AInfo: Pointer): Boolean;
var
  Bucket: TBucket;
  Index: Integer;
begin
  Result := True;
  for Bucket in FBuckets do
    for Index := 0 to Bucket.Count - 1 do
    begin
      AProc(AInfo, Bucket.Items[Index].Item, Bucket.Items[Index].Data, Result);
      if not Result then
        Exit;
    end;
end;

procedure CallMethod(Method, Item, Data: Pointer; out GoOn: Boolean);
begin
  TBucketProcObject(Method^)(Item, Data, GoOn);
end;

function TCustomBucketList.ForEach(AProc: TBucketProcObject): Boolean;
begin
  Result := ForEach(@CallMethod, @AProc);
end;

function TCustomBucketList.Remove(AItem: Pointer): Pointer;
var
  Bucket, Index: Integer;
begin
  Result := nil;
  if FindItem(AItem, Bucket, Index) then
    Result := DeleteItem(Bucket, Index);
end;

constructor TBucketList.Create(ABuckets: TBucketListSizes);
begin
  BucketCount := 2 shl Ord(ABuckets);
end;

function TBucketList.BucketFor(AItem: Pointer): Integer;
begin
  Result := PtrUInt(AItem) shr 4 and (BucketCount - 1);
end;

function TObjectBucketList.GetData(AItem: TObject): TObject;
begin
  Result := TObject(inherited GetData(AItem));
end;

procedure TObjectBucketList.SetData(AItem, AData: TObject);
begin
  inherited SetData(AItem, AData);
end;

function TObjectBucketList.Add(AItem, AData: TObject): TObject;
begin
  Result := TObject(inherited Add(AItem, AData));
end;

function TObjectBucketList.Remove(AItem: TObject): TObject;
begin
  Result := TObject(inherited Remove(AItem));
end;

end.
