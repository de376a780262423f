{ Lists of items that are known only by their size, on which the generic ones are built.

  Items are moved as bytes. Only CopyItem and Deref know what an item owns. Storage past the last item is always zero,
  so that a managed value can be assigned there. }
unit fgl.Untyped;

{$mode objfpc}{$H+}

interface

uses SysUtils;

const
  MaxListSize = MaxInt div 16;
  MaxGListSize = MaxInt div 1024;

type
  EListError = class(Exception);

  TFPSListCompareFunc = function(Key1, Key2: Pointer): Integer of object;

  TFPSList = class(TObject)
  private
    procedure SwapItems(First, Second: PByte);
  protected
    FList: PByte;
    FCount, FCapacity, FItemSize: Integer;
    procedure CopyItem(Source, Target: Pointer); virtual;
    procedure Deref(Item: Pointer); virtual; overload;
    procedure Deref(FromIndex, ToIndex: Integer); overload;
    procedure CheckIndex(Index: Integer); inline;
    procedure RaiseIndexError(Index: Integer); noinline;
    function Get(Index: Integer): Pointer; inline;
    procedure Put(Index: Integer; Item: Pointer);
    function InternalGet(Index: Integer): Pointer; inline;
    procedure InternalPut(Index: Integer; Item: Pointer);
    procedure InternalExchange(Index1, Index2: Integer);
    procedure QuickSort(Left, Right: Integer; Compare: TFPSListCompareFunc);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    function GetFirst: Pointer;
    procedure SetFirst(Value: Pointer);
    function GetLast: Pointer;
    procedure SetLast(Value: Pointer);
    property InternalItems[Index: Integer]: Pointer read InternalGet write InternalPut;
  public
    constructor Create(AItemSize: Integer = SizeOf(Pointer));
    destructor Destroy; override;
    class function ItemIsManaged: Boolean; virtual;
    class procedure Error(const Msg: AnsiString; Data: PtrInt);
    function Add(Item: Pointer): Integer;
    procedure AddList(Source: TFPSList);
    procedure Assign(Source: TFPSList);
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure DeleteRange(IndexFrom, IndexTo: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPSList;
    procedure Extract(Item, Target: Pointer);
    function IndexOf(Item: Pointer): Integer;
    procedure Insert(Index: Integer; Item: Pointer); overload;
    function Insert(Index: Integer): Pointer; overload;
    procedure Move(CurIndex, NewIndex: Integer);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TFPSListCompareFunc);
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property ItemSize: Integer read FItemSize;
    property List: PByte read FList;
    property First: Pointer read GetFirst write SetFirst;
    property Last: Pointer read GetLast write SetLast;
  end;

implementation

procedure Refuse(const Before: AnsiString; Value: Integer; const After: AnsiString);
begin
  raise EListError.Create(Before + IntToStr(Value) + After);
end;

constructor TFPSList.Create(AItemSize: Integer);
begin
  FItemSize := AItemSize;
end;

destructor TFPSList.Destroy;
begin
  Clear;
  inherited Destroy;
end;

class function TFPSList.ItemIsManaged: Boolean;
begin
  Result := False;
end;

class procedure TFPSList.Error(const Msg: AnsiString; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPSList.CopyItem(Source, Target: Pointer);
begin
  System.Move(Source^, Target^, FItemSize);
end;

procedure TFPSList.Deref(Item: Pointer);
begin
end;

procedure TFPSList.Deref(FromIndex, ToIndex: Integer);
var
  Index: Integer;
begin
  for Index := FromIndex to ToIndex do
    Deref(InternalGet(Index));
end;

procedure TFPSList.RaiseIndexError(Index: Integer);
begin
  Refuse('List index (', Index, ') out of bounds');
end;

procedure TFPSList.CheckIndex(Index: Integer);
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    RaiseIndexError(Index);
end;

function TFPSList.InternalGet(Index: Integer): Pointer;
begin
  Result := FList + SizeInt(Index) * FItemSize;
end;

procedure TFPSList.InternalPut(Index: Integer; Item: Pointer);
begin
  CopyItem(Item, InternalGet(Index));
end;

function TFPSList.Get(Index: Integer): Pointer;
begin
  CheckIndex(Index);
  Result := InternalGet(Index);
end;

procedure TFPSList.Put(Index: Integer; Item: Pointer);
begin
  CopyItem(Item, Get(Index));
end;

procedure TFPSList.SwapItems(First, Second: PByte);
var
  Done: SizeInt;
  Wide: LongWord;
  Narrow: Byte;
begin
  Done := 0;
  while Done + SizeOf(Wide) <= FItemSize do
  begin
    Wide := Unaligned(PLongWord(First + Done)^);
    Unaligned(PLongWord(First + Done)^) := Unaligned(PLongWord(Second + Done)^);
    Unaligned(PLongWord(Second + Done)^) := Wide;
    Inc(Done, SizeOf(Wide));
  end;
  for Done := Done to FItemSize - 1 do
  begin
    Narrow := First[Done];
    First[Done] := Second[Done];
    Second[Done] := Narrow;
  end;
end;

procedure TFPSList.InternalExchange(Index1, Index2: Integer);
begin
  SwapItems(InternalGet(Index1), InternalGet(Index2));
end;

procedure TFPSList.Exchange(Index1, Index2: Integer);
begin
  SwapItems(Get(Index1), Get(Index2));
end;

procedure TFPSList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxListSize) then
    Refuse('List capacity (', NewCapacity, ') exceeded.');
  ReallocMem(FList, SizeInt(NewCapacity) * FItemSize);
  if NewCapacity > FCapacity then
    FillChar(InternalGet(FCapacity)^, SizeInt(NewCapacity - FCapacity) * FItemSize, 0);
  FCapacity := NewCapacity;
end;

procedure TFPSList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxListSize) then
    Refuse('List count (', NewCount, ') out of bounds.');
  if NewCount > FCapacity then
    SetCapacity(NewCount);
  if NewCount < FCount then
    DeleteRange(NewCount, FCount - 1);
  FCount := NewCount;
end;

function TFPSList.GetFirst: Pointer;
begin
  if FCount = 0 then
    Exit(nil);
  Result := FList;
end;

function TFPSList.GetLast: Pointer;
begin
  if FCount = 0 then
    Exit(nil);
  Result := InternalGet(FCount - 1);
end;

procedure TFPSList.SetFirst(Value: Pointer);
begin
  Put(0, Value);
end;

procedure TFPSList.SetLast(Value: Pointer);
begin
  Put(FCount - 1, Value);
end;

function TFPSList.Expand: TFPSList;
begin
  if FCount = FCapacity then
    SetCapacity(FCapacity + FCapacity div 2 + 4);
  Result := Self;
end;

function TFPSList.Add(Item: Pointer): Integer;
begin
  Expand;
  Result := FCount;
  InternalPut(Result, Item);
  Inc(FCount);
end;

procedure TFPSList.AddList(Source: TFPSList);
var
  Index: Integer;
begin
  if Source.FItemSize <> FItemSize then
    raise EListError.Create('Incompatible item size in source list');
  if FCount + Source.FCount > FCapacity then
    SetCapacity(FCount + Source.FCount + FCount div 2);
  for Index := 0 to Source.FCount - 1 do
    Add(Source.InternalGet(Index));
end;

procedure TFPSList.Assign(Source: TFPSList);
begin
  Clear;
  AddList(Source);
end;

procedure TFPSList.Clear;
begin
  SetCount(0);
  SetCapacity(0);
end;

{ Closes the gap that items leave which have been released or handed over. }
procedure CloseGap(List: TFPSList; Index, Count: Integer);
begin
  Dec(List.FCount, Count);
  Move(List.InternalGet(Index + Count)^, List.InternalGet(Index)^, SizeInt(List.FCount - Index) * List.FItemSize);
  FillChar(List.InternalGet(List.FCount)^, SizeInt(Count) * List.FItemSize, 0);
end;

procedure TFPSList.Delete(Index: Integer);
begin
  Deref(Get(Index));
  CloseGap(Self, Index, 1);
end;

procedure TFPSList.DeleteRange(IndexFrom, IndexTo: Integer);
begin
  CheckIndex(IndexFrom);
  CheckIndex(IndexTo);
  if IndexTo < IndexFrom then
    Exit;
  Deref(IndexFrom, IndexTo);
  CloseGap(Self, IndexFrom, IndexTo - IndexFrom + 1);
end;

procedure TFPSList.Extract(Item, Target: Pointer);
var
  Index: Integer;
begin
  Index := IndexOf(Item);
  FillChar(Target^, FItemSize, 0);
  if Index < 0 then
    Exit;
  SwapItems(InternalGet(Index), Target);
  CloseGap(Self, Index, 1);
end;

function TFPSList.IndexOf(Item: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if CompareByte(InternalGet(Result)^, Item^, FItemSize) = 0 then
      Exit;
  Result := -1;
end;

function TFPSList.Insert(Index: Integer): Pointer;
begin
  if Index <> FCount then
    CheckIndex(Index);
  Expand;
  Result := InternalGet(Index);
  System.Move(Result^, InternalGet(Index + 1)^, SizeInt(FCount - Index) * FItemSize);
  FillChar(Result^, FItemSize, 0);
  Inc(FCount);
end;

procedure TFPSList.Insert(Index: Integer; Item: Pointer);
begin
  CopyItem(Item, Insert(Index));
end;

procedure TFPSList.Move(CurIndex, NewIndex: Integer);
var
  Index: Integer;
begin
  CheckIndex(CurIndex);
  CheckIndex(NewIndex);
  for Index := CurIndex to NewIndex - 1 do
    InternalExchange(Index, Index + 1);
  for Index := CurIndex downto NewIndex + 1 do
    InternalExchange(Index, Index - 1);
end;

function TFPSList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPSList.Pack;
var
  Index, Kept: Integer;
  Item: PByte;
begin
  Kept := 0;
  for Index := 0 to FCount - 1 do
  begin
    Item := InternalGet(Index);
    if (Item^ = 0) and (CompareByte(Item[0], Item[1], FItemSize - 1) = 0) then
      Continue;
    InternalExchange(Kept, Index);
    Inc(Kept);
  end;
  FCount := Kept;
end;

{ Hoare's, about the middle item. It recurses into the smaller part only, which bounds the depth. }
procedure TFPSList.QuickSort(Left, Right: Integer; Compare: TFPSListCompareFunc);
var
  Up, Down, Pivot: Integer;
begin
  while Left < Right do
  begin
    Up := Left;
    Down := Right;
    Pivot := Left + (Right - Left) div 2;
    repeat
      while Compare(InternalGet(Pivot), InternalGet(Up)) > 0 do
        Inc(Up);
      while Compare(InternalGet(Pivot), InternalGet(Down)) < 0 do
        Dec(Down);
      if Up > Down then
        Break;
      InternalExchange(Up, Down);
      if (Pivot = Up) or (Pivot = Down) then
        Pivot := Up + Down - Pivot;
      Inc(Up);
      Dec(Down);
    until Up > Down;
    if Down - Left < Right - Up then
    begin
      QuickSort(Left, Down, Compare);
      Left := Up;
    end
    else
    begin
      QuickSort(Up, Right, Compare);
      Right := Down;
    end;
  end;
end;

procedure TFPSList.Sort(Compare: TFPSListCompareFunc);
begin
  QuickSort(0, FCount - 1, Compare);
end;

end.
