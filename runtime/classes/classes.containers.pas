{ A list that threads share, a list of interfaces, and a set of bits. }
unit Classes.Containers;

{$mode objfpc}{$H+}

interface

uses Classes.Basics, Classes.Lists;

type
  TThreadList = class
  private
    FList: TList;
    FDuplicates: TDuplicates;
    FLock: TRTLCriticalSection;
  public
    constructor Create;
    destructor Destroy; override;
    procedure Add(Item: Pointer);
    procedure Clear;
    procedure Remove(Item: Pointer);
    function LockList: TList;
    procedure UnlockList;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
  end;

  IInterfaceList = interface
    ['{285DEA8A-B865-11D1-AAA7-00C04FB17A72}']
    function Get(Index: Integer): IUnknown;
    function GetCapacity: Integer;
    function GetCount: Integer;
    procedure Put(Index: Integer; Item: IUnknown);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function First: IUnknown;
    function IndexOf(Item: IUnknown): Integer;
    function Add(Item: IUnknown): Integer;
    procedure Insert(Index: Integer; Item: IUnknown);
    function Last: IUnknown;
    function Remove(Item: IUnknown): Integer;
    procedure Lock;
    procedure Unlock;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: IUnknown read Get write Put; default;
  end;

  TInterfaceListEnumerator = class(TFPListEnumerator)
    function GetCurrent: IUnknown;
    property Current: IUnknown read GetCurrent;
  end;

  TInterfaceList = class(TInterfacedObject, IInterfaceList)
  private
    FList: TFPList;
    FLock: TRTLCriticalSection;
    { Holds the lock for as long as the result lives. }
    function Locked: IUnknown;
  protected
    function Get(Index: Integer): IUnknown;
    function GetCapacity: Integer;
    function GetCount: Integer;
    procedure Put(Index: Integer; Item: IUnknown);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
  public
    constructor Create;
    destructor Destroy; override;
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function First: IUnknown;
    function GetEnumerator: TInterfaceListEnumerator;
    function IndexOf(Item: IUnknown): Integer;
    function Add(Item: IUnknown): Integer;
    procedure Insert(Index: Integer; Item: IUnknown);
    function Last: IUnknown;
    function Remove(Item: IUnknown): Integer;
    procedure Lock;
    procedure Unlock;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: IUnknown read Get write Put; default;
  end;

  TBits = class
  private
    FWords: array of QWord;
    FSize, FFound: LongInt;
    FSought: Boolean;
    function WordAt(Index: SizeInt): QWord;
    procedure SetBit(Bit: LongInt; Value: Boolean);
    procedure SetSize(Value: LongInt);
  public
    constructor Create(ASize: LongInt = 0); virtual;
    function Get(Bit: LongInt): Boolean;
    procedure SetOn(Bit: LongInt);
    procedure Clear(Bit: LongInt);
    procedure ClearAll;
    procedure Grow(NewSize: LongInt);
    { How many groups of 32 bits fpc would use for it. }
    function GetFSize: LongInt;
    procedure CopyBits(Other: TBits);
    procedure AndBits(Other: TBits);
    procedure OrBits(Other: TBits);
    procedure XorBits(Other: TBits);
    procedure NotBits(Other: TBits);
    function Equals(Obj: TObject): Boolean; override; overload;
    procedure SetIndex(Index: LongInt);
    function FindFirstBit(State: Boolean): LongInt;
    function FindNextBit: LongInt;
    function FindPrevBit: LongInt;
    function OpenBit: LongInt;
    property Bits[Bit: LongInt]: Boolean read Get write SetBit; default;
    property Size: LongInt read FSize write SetSize;
  end;

implementation

uses SysUtils;

constructor TThreadList.Create;
begin
  FList := TList.Create;
end;

destructor TThreadList.Destroy;
begin
  FList.Free;
end;

function TThreadList.LockList: TList;
begin
  EnterCriticalSection(FLock);
  Result := FList;
end;

procedure TThreadList.UnlockList;
begin
  LeaveCriticalSection(FLock);
end;

procedure TThreadList.Add(Item: Pointer);
begin
  LockList;
  try
    if (FDuplicates = dupAccept) or (FList.IndexOf(Item) < 0) then
      FList.Add(Item)
    else if FDuplicates = dupError then
      FList.Error('Duplicates not allowed in this list ($0%x)', PtrInt(Item));
  finally
    UnlockList;
  end;
end;

procedure TThreadList.Clear;
begin
  LockList.Clear;
  UnlockList;
end;

procedure TThreadList.Remove(Item: Pointer);
begin
  LockList.Remove(Item);
  UnlockList;
end;

type
  TListGuard = class(TInterfacedObject)
    List: TInterfaceList;
    destructor Destroy; override;
  end;

destructor TListGuard.Destroy;
begin
  List.Unlock;
end;

function TInterfaceListEnumerator.GetCurrent: IUnknown;
begin
  Result := IUnknown(inherited GetCurrent);
end;

constructor TInterfaceList.Create;
begin
  FList := TFPList.Create;
end;

destructor TInterfaceList.Destroy;
begin
  Clear;
  FList.Free;
end;

procedure TInterfaceList.Lock;
begin
  EnterCriticalSection(FLock);
end;

procedure TInterfaceList.Unlock;
begin
  LeaveCriticalSection(FLock);
end;

function TInterfaceList.Locked: IUnknown;
var
  Guard: TListGuard;
begin
  if not IsMultiThread then
    Exit(nil);
  Guard := TListGuard.Create;
  Guard.List := Self;
  Lock;
  Result := Guard;
end;

function TInterfaceList.Get(Index: Integer): IUnknown;
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Result := IUnknown(FList[Index]);
end;

function TInterfaceList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

function TInterfaceList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TInterfaceList.Put(Index: Integer; Item: IUnknown);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Get(Index);
  IUnknown(FList.List^[Index]) := Item;
end;

procedure TInterfaceList.SetCapacity(NewCapacity: Integer);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  FList.Capacity := NewCapacity;
end;

procedure TInterfaceList.SetCount(NewCount: Integer);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  while (NewCount >= 0) and (Count > NewCount) do
    Delete(Count - 1);
  FList.Count := NewCount;
end;

procedure TInterfaceList.Clear;
begin
  SetCount(0);
end;

procedure TInterfaceList.Delete(Index: Integer);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Put(Index, nil);
  FList.Delete(Index);
end;

procedure TInterfaceList.Exchange(Index1, Index2: Integer);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  FList.Exchange(Index1, Index2);
end;

function TInterfaceList.First: IUnknown;
begin
  Result := Get(0);
end;

function TInterfaceList.Last: IUnknown;
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Result := Get(Count - 1);
end;

function TInterfaceList.GetEnumerator: TInterfaceListEnumerator;
begin
  Result := TInterfaceListEnumerator.Create(FList);
end;

function TInterfaceList.IndexOf(Item: IUnknown): Integer;
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Result := FList.IndexOf(Pointer(Item));
end;

function TInterfaceList.Add(Item: IUnknown): Integer;
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Result := Count;
  Insert(Result, Item);
end;

procedure TInterfaceList.Insert(Index: Integer; Item: IUnknown);
var
  Guard: IUnknown;
begin
  Guard := Locked;
  FList.Insert(Index, Pointer(Item));
  InterfaceRetain(Pointer(Item));
end;

function TInterfaceList.Remove(Item: IUnknown): Integer;
var
  Guard: IUnknown;
begin
  Guard := Locked;
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure CheckBit(Bit, Limit: LongInt);
begin
  if (Bit < 0) or (Bit >= Limit) then
    raise EBitsError.Create('Invalid bit index : ' + IntToStr(Bit));
end;

constructor TBits.Create(ASize: LongInt);
begin
  FFound := -1;
  SetSize(ASize);
end;

function TBits.WordAt(Index: SizeInt): QWord;
begin
  if Index > High(FWords) then
    Exit(0);
  Result := FWords[Index];
end;

{ The bits past the size stay clear. }
procedure TBits.SetSize(Value: LongInt);
begin
  CheckBit(Value, MaxInt);
  FSize := Value;
  SetLength(FWords, Value div 64 + 1);
  FWords[High(FWords)] := FWords[High(FWords)] and (QWord(1) shl (Value mod 64) - 1);
end;

function TBits.GetFSize: LongInt;
begin
  Result := FSize div 32 + Ord(FSize > 0);
end;

procedure TBits.Grow(NewSize: LongInt);
begin
  if NewSize > FSize then
    SetSize(NewSize);
end;

function TBits.Get(Bit: LongInt): Boolean;
begin
  CheckBit(Bit, FSize);
  Result := Odd(FWords[Bit shr 6] shr (Bit and 63));
end;

procedure TBits.SetBit(Bit: LongInt; Value: Boolean);
begin
  CheckBit(Bit, MaxInt);
  Grow(Bit + 1);
  if Get(Bit) <> Value then
    FWords[Bit shr 6] := FWords[Bit shr 6] xor QWord(1) shl (Bit and 63);
end;

procedure TBits.SetOn(Bit: LongInt);
begin
  SetBit(Bit, True);
end;

procedure TBits.Clear(Bit: LongInt);
begin
  SetBit(Bit, False);
end;

procedure TBits.ClearAll;
begin
  FillQWord(FWords[0], Length(FWords), 0);
end;

procedure TBits.CopyBits(Other: TBits);
begin
  FWords := Copy(Other.FWords);
  FSize := Other.FSize;
end;

procedure TBits.AndBits(Other: TBits);
var
  Index: SizeInt;
begin
  for Index := 0 to High(FWords) do
    FWords[Index] := FWords[Index] and Other.WordAt(Index);
end;

procedure TBits.OrBits(Other: TBits);
var
  Index: SizeInt;
begin
  Grow(Other.Size);
  for Index := 0 to High(FWords) do
    FWords[Index] := FWords[Index] or Other.WordAt(Index);
end;

procedure TBits.XorBits(Other: TBits);
var
  Index: SizeInt;
begin
  Grow(Other.Size);
  for Index := 0 to High(FWords) do
    FWords[Index] := FWords[Index] xor Other.WordAt(Index);
end;

procedure TBits.NotBits(Other: TBits);
var
  Index: SizeInt;
begin
  for Index := 0 to High(FWords) do
    FWords[Index] := FWords[Index] xor Other.WordAt(Index);
  SetSize(FSize);
end;

function TBits.Equals(Obj: TObject): Boolean;
var
  Index: SizeInt;
begin
  Result := Obj is TBits;
  if Result then
    for Index := 0 to Length(FWords) + Length(TBits(Obj).FWords) do
      Result := Result and (WordAt(Index) = TBits(Obj).WordAt(Index));
end;

procedure TBits.SetIndex(Index: LongInt);
begin
  FFound := Index;
end;

function TBits.FindFirstBit(State: Boolean): LongInt;
begin
  FSought := State;
  FFound := -1;
  Result := FindNextBit;
end;

function TBits.FindNextBit: LongInt;
begin
  repeat
    Inc(FFound);
  until (FFound >= FSize) or (Get(FFound) = FSought);
  if FFound >= FSize then
    FFound := -1;
  Result := FFound;
end;

function TBits.FindPrevBit: LongInt;
begin
  if FFound >= 0 then
    repeat
      Dec(FFound);
    until (FFound < 0) or (Get(FFound) = FSought);
  Result := FFound;
end;

function TBits.OpenBit: LongInt;
begin
  Result := 0;
  while (Result < FSize) and Get(Result) do
    Inc(Result);
end;

end.
