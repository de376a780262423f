{ Lists of pointers. TFPList is the plain one, and TList wraps it to tell subclasses and observers of each change. }
unit Classes.Lists;

{$mode objfpc}{$H+}

interface

uses Classes.Basics;

const
  MaxListSize = MaxInt div 16;

type
  PPointerList = ^TPointerList;
  TPointerList = array[0..MaxListSize - 1] of Pointer;
  TListSortCompare = function(Item1, Item2: Pointer): Integer;
  TListCallback = procedure(Data, Argument: Pointer) of object;
  TListStaticCallback = procedure(Data, Argument: Pointer);
  TListNotification = (lnAdded, lnExtracted, lnDeleted);
  TListAssignOp = (laCopy, laAnd, laOr, laXor, laSrcUnique, laDestUnique);

  TFPList = class;

  TFPListEnumerator = class
  private
    FList: TFPList;
    FPosition: Integer;
  public
    constructor Create(AList: TFPList);
    function GetCurrent: Pointer;
    function MoveNext: Boolean;
    property Current: Pointer read GetCurrent;
  end;
  TListEnumerator = TFPListEnumerator;

  TFPList = class(TObject)
  public type
    TDirection = (FromBeginning, FromEnd);
  private
    FList: PPointerList;
    FCount, FCapacity: Integer;
    procedure CheckIndex(Index, Limit: Integer); inline;
    procedure AddMissing(Source, Other: TFPList; Present: Boolean);
  protected
    function Get(Index: Integer): Pointer;
    procedure Put(Index: Integer; Item: Pointer);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer); noreturn; noinline;
  public
    destructor Destroy; override;
    class procedure Error(const Msg: AnsiString; Data: PtrInt);
    function Add(Item: Pointer): Integer;
    procedure AddList(AList: TFPList);
    procedure Assign(ListA: TFPList; AOperator: TListAssignOp = laCopy; ListB: TFPList = nil);
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPList;
    function Extract(Item: Pointer): Pointer;
    function First: Pointer;
    function Last: Pointer;
    function GetEnumerator: TFPListEnumerator;
    function IndexOf(Item: Pointer): Integer;
    function IndexOfItem(Item: Pointer; Direction: TDirection): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    procedure Move(CurIndex, NewIndex: Integer);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer); overload;
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer); overload;
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PPointerList read FList;
  end;

  TList = class(TObject, IFPObserved)
  private
    FList: TFPList;
    FObservers: TObservers;
  protected
    function Get(Index: Integer): Pointer;
    procedure Put(Index: Integer; Item: Pointer);
    procedure Grow; virtual;
    procedure Notify(Ptr: Pointer; Action: TListNotification); virtual;
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
    function GetCount: Integer;
    procedure SetCount(NewCount: Integer);
    function GetList: PPointerList;
  public
    constructor Create;
    destructor Destroy; override;
    class procedure Error(const Msg: AnsiString; Data: PtrInt); virtual;
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
    function Add(Item: Pointer): Integer;
    procedure AddList(AList: TList);
    procedure Assign(ListA: TList; AOperator: TListAssignOp = laCopy; ListB: TList = nil);
    procedure Clear; virtual;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TList;
    function Extract(Item: Pointer): Pointer;
    function First: Pointer;
    function Last: Pointer;
    function GetEnumerator: TListEnumerator;
    function IndexOf(Item: Pointer): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    procedure Move(CurIndex, NewIndex: Integer);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PPointerList read GetList;
  end;

{ The message of an exception for a bad index. It does without Format, which would be most of a small program. }
function IndexMessage(const What: AnsiString; Value: Integer): AnsiString;

implementation

uses SysUtils;

function IndexMessage(const What: AnsiString; Value: Integer): AnsiString;
begin
  Result := 'List ' + What + ' (' + IntToStr(Value) + ') out of bounds';
end;

constructor TFPListEnumerator.Create(AList: TFPList);
begin
  FList := AList;
  FPosition := -1;
end;

function TFPListEnumerator.GetCurrent: Pointer;
begin
  Result := FList[FPosition];
end;

function TFPListEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FList.Count;
end;

destructor TFPList.Destroy;
begin
  FreeMem(FList);
end;

class procedure TFPList.Error(const Msg: AnsiString; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPList.RaiseIndexError(Index: Integer);
begin
  raise EListError.Create(IndexMessage('index', Index));
end;

procedure TFPList.CheckIndex(Index, Limit: Integer);
begin
  if Cardinal(Index) >= Cardinal(Limit) then
    RaiseIndexError(Index);
end;

function TFPList.Get(Index: Integer): Pointer;
begin
  CheckIndex(Index, FCount);
  Result := FList^[Index];
end;

procedure TFPList.Put(Index: Integer; Item: Pointer);
begin
  CheckIndex(Index, FCount);
  FList^[Index] := Item;
end;

procedure TFPList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxListSize) then
    raise EListError.Create('List capacity (' + IntToStr(NewCapacity) + ') exceeded.');
  ReAllocMem(FList, NewCapacity * SizeOf(Pointer));
  FCapacity := NewCapacity;
end;

procedure TFPList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxListSize) then
    raise EListError.Create(IndexMessage('count', NewCount) + '.');
  if NewCount > FCapacity then
    SetCapacity(NewCount);
  FillChar(FList^[FCount], (NewCount - FCount) * SizeOf(Pointer), 0);
  FCount := NewCount;
end;

function TFPList.Expand: TFPList;
begin
  if FCount = FCapacity then
    SetCapacity(FCapacity + FCapacity div 2 + 4);
  Result := Self;
end;

function TFPList.Add(Item: Pointer): Integer;
begin
  Result := Expand.FCount;
  FList^[Result] := Item;
  FCount := Result + 1;
end;

procedure TFPList.AddList(AList: TFPList);
var
  Index: Integer;
begin
  for Index := 0 to AList.Count - 1 do
    Add(AList[Index]);
end;

{ Adds those items of Source that Other has, if Present, or else those that it lacks. }
procedure TFPList.AddMissing(Source, Other: TFPList; Present: Boolean);
var
  Index: Integer;
begin
  for Index := 0 to Source.Count - 1 do
    if (Other.IndexOf(Source[Index]) >= 0) = Present then
      Add(Source[Index]);
end;

procedure TFPList.Assign(ListA: TFPList; AOperator: TListAssignOp; ListB: TFPList);
var
  Outcome: TFPList;
begin
  if ListB = nil then
  begin
    ListB := ListA;
    ListA := Self;
  end;
  Outcome := TFPList.Create;
  try
    case AOperator of
      laCopy: Outcome.AddList(ListB);
      laAnd: Outcome.AddMissing(ListA, ListB, True);
      laOr: Outcome.AddList(ListA);
      laXor, laSrcUnique: Outcome.AddMissing(ListA, ListB, False);
      laDestUnique: ;
    end;
    if AOperator = laOr then
      Outcome.AddMissing(ListB, Outcome, False)
    else if AOperator in [laXor, laDestUnique] then
      Outcome.AddMissing(ListB, ListA, False);
    Clear;
    AddList(Outcome);
  finally
    Outcome.Free;
  end;
end;

procedure TFPList.Clear;
begin
  FCount := 0;
  SetCapacity(0);
end;

procedure TFPList.Delete(Index: Integer);
begin
  CheckIndex(Index, FCount);
  Dec(FCount);
  System.Move(FList^[Index + 1], FList^[Index], (FCount - Index) * SizeOf(Pointer));
end;

procedure TFPList.Insert(Index: Integer; Item: Pointer);
begin
  CheckIndex(Index, FCount + 1);
  Expand;
  System.Move(FList^[Index], FList^[Index + 1], (FCount - Index) * SizeOf(Pointer));
  FList^[Index] := Item;
  Inc(FCount);
end;

procedure TFPList.Exchange(Index1, Index2: Integer);
var
  Item: Pointer;
begin
  Item := Get(Index1);
  Put(Index1, Get(Index2));
  Put(Index2, Item);
end;

procedure TFPList.Move(CurIndex, NewIndex: Integer);
var
  Item: Pointer;
begin
  Item := Get(CurIndex);
  CheckIndex(NewIndex, FCount);
  Delete(CurIndex);
  Insert(NewIndex, Item);
end;

function TFPList.Extract(Item: Pointer): Pointer;
begin
  if Remove(Item) < 0 then
    Exit(nil);
  Result := Item;
end;

function TFPList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

function TFPList.First: Pointer;
begin
  if FCount = 0 then
    Exit(nil);
  Result := FList^[0];
end;

function TFPList.Last: Pointer;
begin
  if FCount = 0 then
    Exit(nil);
  Result := FList^[FCount - 1];
end;

function TFPList.GetEnumerator: TFPListEnumerator;
begin
  Result := TFPListEnumerator.Create(Self);
end;

function TFPList.IndexOf(Item: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if FList^[Result] = Item then
      Exit;
  Result := -1;
end;

function TFPList.IndexOfItem(Item: Pointer; Direction: TDirection): Integer;
begin
  if Direction = FromBeginning then
    Exit(IndexOf(Item));
  Result := FCount - 1;
  while (Result >= 0) and (FList^[Result] <> Item) do
    Dec(Result);
end;

procedure TFPList.Pack;
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
  begin
    FList^[Kept] := FList^[Index];
    Inc(Kept, Ord(FList^[Index] <> nil));
  end;
  FCount := Kept;
end;

{ Hoare's quicksort about the middle item, which leaves equal items in the order that fpc does. }
procedure SortRange(Items: PPointer; First, Last: SizeInt; Compare: TListSortCompare);
var
  Left, Right: SizeInt;
  Pivot, Item: Pointer;
begin
  while First < Last do
  begin
    Left := First;
    Right := Last;
    Pivot := Items[(First + Last) shr 1];
    repeat
      while (Left < Last) and (Compare(Pivot, Items[Left]) > 0) do
        Inc(Left);
      while (Right > First) and (Compare(Pivot, Items[Right]) < 0) do
        Dec(Right);
      if Left > Right then
        Break;
      Item := Items[Left];
      Items[Left] := Items[Right];
      Items[Right] := Item;
      Inc(Left);
      Dec(Right);
    until Left > Right;
    if Right - First < Last - Left then
    begin
      SortRange(Items, First, Right, Compare);
      First := Left;
    end
    else
    begin
      SortRange(Items, Left, Last, Compare);
      Last := Right;
    end;
  end;
end;

procedure TFPList.Sort(Compare: TListSortCompare);
begin
  SortRange(PPointer(FList), 0, FCount - 1, Compare);
end;

procedure TFPList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Get(Index) <> nil then
      Callback(Get(Index), Argument);
end;

procedure TFPList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Get(Index) <> nil then
      Callback(Get(Index), Argument);
end;

constructor TList.Create;
begin
  FList := TFPList.Create;
end;

destructor TList.Destroy;
begin
  if FList <> nil then
    Clear;
  FObservers.Notify(Self, ooFree, nil);
  FList.Free;
end;

class procedure TList.Error(const Msg: AnsiString; Data: PtrInt);
begin
  TFPList.Error(Msg, Data);
end;

procedure TList.FPOAttachObserver(AObserver: TObject);
begin
  FObservers.Attach(AObserver);
end;

procedure TList.FPODetachObserver(AObserver: TObject);
begin
  FObservers.Detach(AObserver);
end;

procedure TList.FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
begin
  FObservers.Notify(ASender, AOperation, Data);
end;

procedure TList.Notify(Ptr: Pointer; Action: TListNotification);
const
  Operations: array[TListNotification] of TFPObservedOperation = (ooAddItem, ooDeleteItem, ooDeleteItem);
begin
  if FObservers.Items <> nil then
    FObservers.Notify(Self, Operations[Action], Ptr);
end;

function TList.Get(Index: Integer): Pointer;
begin
  Result := FList.Get(Index);
end;

procedure TList.Put(Index: Integer; Item: Pointer);
var
  Old: Pointer;
begin
  Old := FList.Get(Index);
  FList.Put(Index, Item);
  if Old <> nil then
    Notify(Old, lnDeleted);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.Grow;
begin
  FList.Expand;
end;

function TList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

procedure TList.SetCapacity(NewCapacity: Integer);
begin
  FList.Capacity := NewCapacity;
end;

function TList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TList.SetCount(NewCount: Integer);
begin
  while (NewCount >= 0) and (Count > NewCount) do
    Delete(Count - 1);
  FList.Count := NewCount;
end;

function TList.GetList: PPointerList;
begin
  Result := FList.List;
end;

function TList.Add(Item: Pointer): Integer;
begin
  Result := FList.Add(Item);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.Insert(Index: Integer; Item: Pointer);
begin
  FList.Insert(Index, Item);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.AddList(AList: TList);
var
  Index: Integer;
begin
  for Index := 0 to AList.Count - 1 do
    Add(AList[Index]);
end;

procedure TList.Assign(ListA: TList; AOperator: TListAssignOp; ListB: TList);
var
  Outcome: TList;
  Index: Integer;
begin
  Outcome := TList.Create;
  try
    if ListB = nil then
      Outcome.FList.Assign(FList, AOperator, ListA.FList)
    else
      Outcome.FList.Assign(ListA.FList, AOperator, ListB.FList);
    for Index := Count - 1 downto 0 do
      if Outcome.IndexOf(Get(Index)) < 0 then
        Delete(Index);
    for Index := 0 to Outcome.Count - 1 do
      if (Outcome[Index] <> nil) and (IndexOf(Outcome[Index]) < 0) then
        Notify(Outcome[Index], lnAdded);
    FList.Assign(Outcome.FList);
  finally
    Outcome.Free;
  end;
end;

procedure TList.Clear;
begin
  SetCount(0);
  FList.Clear;
end;

procedure TList.Delete(Index: Integer);
var
  Item: Pointer;
begin
  Item := FList.Get(Index);
  FList.Delete(Index);
  if Item <> nil then
    Notify(Item, lnDeleted);
end;

procedure TList.Exchange(Index1, Index2: Integer);
begin
  FList.Exchange(Index1, Index2);
  FObservers.Notify(Self, ooChange, nil);
end;

function TList.Expand: TList;
begin
  FList.Expand;
  Result := Self;
end;

function TList.Extract(Item: Pointer): Pointer;
begin
  Result := FList.Extract(Item);
  if Result <> nil then
    Notify(Result, lnExtracted);
end;

function TList.First: Pointer;
begin
  Result := FList.First;
end;

function TList.Last: Pointer;
begin
  Result := FList.Last;
end;

function TList.GetEnumerator: TListEnumerator;
begin
  Result := FList.GetEnumerator;
end;

function TList.IndexOf(Item: Pointer): Integer;
begin
  Result := FList.IndexOf(Item);
end;

procedure TList.Move(CurIndex, NewIndex: Integer);
begin
  FList.Move(CurIndex, NewIndex);
end;

function TList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TList.Pack;
begin
  FList.Pack;
end;

procedure TList.Sort(Compare: TListSortCompare);
begin
  FList.Sort(Compare);
end;

end.
