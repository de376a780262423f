{ TStringList: strings in an array, each with an object, and sorted if asked. }
unit Classes.StringLists;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Basics, Classes.Lists, Classes.Strings;

type
  TStringList = class;
  TStringListSortCompare = function(List: TStringList; Index1, Index2: Integer): Integer;
  TStringsSortStyle = (sslNone, sslUser, sslAuto);

  PStringItem = ^TStringItem;
  TStringItem = record
    FString: AnsiString;
    FObject: TObject;
  end;
  PStringItemList = ^TStringItemList;
  TStringItemList = array[0..MaxListSize] of TStringItem;

  TStringList = class(TStrings)
  private
    FItems: array of TStringItem; { those past the count are empty }
    FCount: Integer;
    FOnChange, FOnChanging: TNotifyEvent;
    FDuplicates: TDuplicates;
    FCaseSensitive, FOwnsObjects: Boolean;
    FSortStyle: TStringsSortStyle;
    procedure CheckIndex(Index, Limit: Integer); inline;
    procedure CheckUnsorted;
    procedure Discard(Index: Integer);
    procedure SortAsFpc(First, Last: Integer; Compare: TStringListSortCompare; var Budget: Int64);
    procedure SortRange(First, Last: Integer; Compare: TStringListSortCompare);
    function GetSorted: Boolean;
    procedure SetSorted(Value: Boolean);
    procedure SetSortStyle(Value: TStringsSortStyle);
    procedure SetCaseSensitive(Value: Boolean);
  protected
    procedure Changed; virtual;
    procedure Changing; virtual;
    procedure ExchangeItems(Index1, Index2: Integer); virtual;
    function Get(Index: Integer): AnsiString; override;
    function GetCapacity: Integer; override;
    function GetCount: Integer; override;
    function GetObject(Index: Integer): TObject; override;
    procedure Put(Index: Integer; const S: AnsiString); override;
    procedure PutObject(Index: Integer; AObject: TObject); override;
    procedure SetCapacity(NewCapacity: Integer); override;
    procedure SetUpdateState(Updating: Boolean); override;
    procedure InsertItem(Index: Integer; const S: AnsiString); virtual; overload;
    procedure InsertItem(Index: Integer; const S: AnsiString; AObject: TObject); virtual; overload;
    function DoCompareText(const S1, S2: AnsiString): PtrInt; override;
    function CompareStrings(const S1, S2: AnsiString): Integer; virtual;
  public
    destructor Destroy; override;
    function Add(const S: AnsiString): Integer; override; overload;
    procedure Clear; override;
    procedure Delete(Index: Integer); override;
    procedure Exchange(Index1, Index2: Integer); override;
    function Find(const S: AnsiString; out Index: Integer): Boolean; virtual;
    function IndexOf(const S: AnsiString): Integer; override;
    procedure Insert(Index: Integer; const S: AnsiString); override;
    procedure Sort; virtual;
    procedure CustomSort(Compare: TStringListSortCompare); virtual;
    property CaseSensitive: Boolean read FCaseSensitive write SetCaseSensitive;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
    property OnChanging: TNotifyEvent read FOnChanging write FOnChanging;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Sorted: Boolean read GetSorted write SetSorted;
    property SortStyle: TStringsSortStyle read FSortStyle write SetSortStyle;
  end;

{ Adds the parts of Content that lie between Separators and line ends, outside quotes. Gives their number. }
function ExtractStrings(Separators, WhiteSpace: TSysCharSet; Content: PChar; Strings: TStrings;
  AddEmptyStrings: Boolean = False): Integer;

implementation

function ExtractStrings(Separators, WhiteSpace: TSysCharSet; Content: PChar; Strings: TStrings;
  AddEmptyStrings: Boolean): Integer;
var
  Start: PChar;
  Quote: Char;
begin
  Result := 0;
  while (Content <> nil) and (Content^ <> #0) do
  begin
    while Content^ in WhiteSpace - [#0] do
      Inc(Content);
    Start := Content;
    Quote := #0;
    while not (Content^ in [#0, #10, #13]) and ((Quote <> #0) or not (Content^ in Separators)) do
    begin
      if Content^ = Quote then
        Quote := #0
      else if (Quote = #0) and (Content^ in ['''', '"']) then
        Quote := Content^;
      Inc(Content);
    end;
    if (Content > Start) or AddEmptyStrings then
    begin
      if Strings <> nil then
        Strings.Add(BytesToString(Start, Content - Start));
      Inc(Result);
    end;
    Inc(Content, Ord(Content^ <> #0));
  end;
end;

procedure RefuseIndex(Index: Integer); noreturn; noinline;
begin
  raise EStringListError.Create(IndexMessage('index', Index));
end;

procedure TStringList.CheckIndex(Index, Limit: Integer);
begin
  if Cardinal(Index) >= Cardinal(Limit) then
    RefuseIndex(Index);
end;

procedure TStringList.CheckUnsorted;
begin
  if FSortStyle = sslAuto then
    raise EStringListError.Create('Operation not allowed on sorted list');
end;

destructor TStringList.Destroy;
begin
  while FCount > 0 do
    Discard(FCount - 1);
  inherited;
end;

procedure TStringList.Changing;
begin
  if (UpdateCount = 0) and Assigned(FOnChanging) then
    FOnChanging(Self);
end;

procedure TStringList.Changed;
begin
  if UpdateCount > 0 then
    Exit;
  if Assigned(FOnChange) then
    FOnChange(Self);
  FPONotifyObservers(Self, ooChange, nil);
end;

procedure TStringList.SetUpdateState(Updating: Boolean);
begin
  if Updating then
    Changing
  else
    Changed;
end;

function TStringList.Get(Index: Integer): AnsiString;
begin
  CheckIndex(Index, FCount);
  Result := FItems[Index].FString;
end;

function TStringList.GetObject(Index: Integer): TObject;
begin
  CheckIndex(Index, FCount);
  Result := FItems[Index].FObject;
end;

function TStringList.GetCapacity: Integer;
begin
  Result := Length(FItems);
end;

function TStringList.GetCount: Integer;
begin
  Result := FCount;
end;

procedure TStringList.Put(Index: Integer; const S: AnsiString);
begin
  CheckUnsorted;
  CheckIndex(Index, FCount);
  Changing;
  FItems[Index].FString := S;
  Changed;
end;

procedure TStringList.PutObject(Index: Integer; AObject: TObject);
begin
  CheckIndex(Index, FCount);
  Changing;
  FItems[Index].FObject := AObject;
  Changed;
end;

procedure TStringList.SetCapacity(NewCapacity: Integer);
begin
  CheckIndex(NewCapacity, MaxInt);
  while FCount > NewCapacity do
    Discard(FCount - 1);
  SetLength(FItems, NewCapacity);
end;

procedure TStringList.InsertItem(Index: Integer; const S: AnsiString);
begin
  InsertItem(Index, S, nil);
end;

procedure TStringList.InsertItem(Index: Integer; const S: AnsiString; AObject: TObject);
begin
  Changing;
  if FCount = Length(FItems) then
    SetLength(FItems, FCount + FCount div 2 + 4);
  System.Move(FItems[Index], FItems[Index + 1], (FCount - Index) * SizeOf(TStringItem));
  Pointer(FItems[Index].FString) := nil;
  FItems[Index].FString := S;
  FItems[Index].FObject := AObject;
  Inc(FCount);
  Changed;
end;

procedure TStringList.Discard(Index: Integer);
var
  Owned: TObject;
begin
  Owned := FItems[Index].FObject;
  FItems[Index].FString := '';
  Dec(FCount);
  System.Move(FItems[Index + 1], FItems[Index], (FCount - Index) * SizeOf(TStringItem));
  Pointer(FItems[FCount].FString) := nil;
  if FOwnsObjects then
    Owned.Free;
end;

function TStringList.DoCompareText(const S1, S2: AnsiString): PtrInt;
begin
  if not FCaseSensitive then
    Result := inherited DoCompareText(S1, S2)
  else if UseLocale and (ActiveManager <> nil) then
    Result := AnsiCompareStr(S1, S2)
  else
    Result := CompareStr(S1, S2);
end;

function TStringList.CompareStrings(const S1, S2: AnsiString): Integer;
begin
  Result := DoCompareText(S1, S2);
end;

function TStringList.Add(const S: AnsiString): Integer;
begin
  Result := FCount;
  if (FSortStyle = sslAuto) and Find(S, Result) then
    if FDuplicates = dupIgnore then
      Exit
    else if FDuplicates = dupError then
      raise EStringListError.Create('String list does not allow duplicates');
  InsertItem(Result, S);
end;

procedure TStringList.Insert(Index: Integer; const S: AnsiString);
begin
  CheckUnsorted;
  CheckIndex(Index, FCount + 1);
  InsertItem(Index, S);
end;

procedure TStringList.Clear;
begin
  if FCount = 0 then
    Exit;
  Changing;
  SetCapacity(0);
  Changed;
end;

procedure TStringList.Delete(Index: Integer);
begin
  CheckIndex(Index, FCount);
  Changing;
  Discard(Index);
  Changed;
end;

procedure TStringList.ExchangeItems(Index1, Index2: Integer);
type
  TPlainItem = array[0..1] of Pointer;
var
  Item: TPlainItem;
begin
  Item := TPlainItem(FItems[Index1]);
  TPlainItem(FItems[Index1]) := TPlainItem(FItems[Index2]);
  TPlainItem(FItems[Index2]) := Item;
end;

procedure TStringList.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1, FCount);
  CheckIndex(Index2, FCount);
  Changing;
  ExchangeItems(Index1, Index2);
  Changed;
end;

{ Index is that of the first string that is not less than S. }
function TStringList.Find(const S: AnsiString; out Index: Integer): Boolean;
var
  Limit, Middle, Order: Integer;
begin
  if not Sorted then
    raise EListError.Create('Cannot use find on unsorted list');
  Result := False;
  Index := 0;
  Limit := FCount;
  while Index < Limit do
  begin
    Middle := (Index + Limit) shr 1;
    Order := DoCompareText(S, FItems[Middle].FString);
    Result := Result or (Order = 0);
    if Order > 0 then
      Index := Middle + 1
    else
      Limit := Middle;
  end;
end;

function TStringList.IndexOf(const S: AnsiString): Integer;
begin
  if not Sorted then
    Result := inherited IndexOf(S)
  else if not Find(S, Result) then
    Result := -1;
end;

{ Hoare's quicksort. The comparison takes places, so the pivot is followed as it moves. }
procedure TStringList.SortRange(First, Last: Integer; Compare: TStringListSortCompare);
var
  Left, Right, Pivot: Integer;
begin
  while First < Last do
  begin
    Left := First;
    Right := Last;
    Pivot := (First + Last) shr 1;
    repeat
      while (Left <> Pivot) and (Left < Last) and (Compare(Self, Left, Pivot) < 0) do
        Inc(Left);
      while (Right <> Pivot) and (Right > First) and (Compare(Self, Right, Pivot) > 0) do
        Dec(Right);
      if Left > Right then
        Break;
      if Left < Right then
        ExchangeItems(Left, Right);
      if (Pivot = Left) or (Pivot = Right) then
        Pivot := Left + Right - Pivot;
      Inc(Left);
      Dec(Right);
    until Left > Right;
    if Right - First < Last - Left then
    begin
      SortRange(First, Right, Compare);
      First := Left;
    end
    else
    begin
      SortRange(Left, Last, Compare);
      Last := Right;
    end;
  end;
end;

{ A program can see the order in which a sort leaves equal strings, and that it draws on Random. This compares and draws
  as fpc's is seen to. That takes quadratic time where many are equal, so past a budget the other sort takes over. }
procedure TStringList.SortAsFpc(First, Last: Integer; Compare: TStringListSortCompare; var Budget: Int64);
var
  Left, Right, Pivot: Integer;
begin
  while (Last - First > 1) and (Budget > 0) do
  begin
    Dec(Budget, Last - First);
    Left := First;
    Right := Last;
    Pivot := First + Random(Int64(Last - First));
    while Left < Right do
    begin
      while (Left < Pivot) and (Compare(Self, Left, Pivot) <= 0) do
        Inc(Left);
      while (Right > Pivot) and (Compare(Self, Right, Pivot) > 0) do
        Dec(Right);
      ExchangeItems(Left, Right);
      if (Pivot = Left) or (Pivot = Right) then
        Pivot := Left + Right - Pivot;
    end;
    SortAsFpc(First, Pivot - 1, Compare, Budget);
    First := Pivot + 1;
  end;
  if Last - First > 1 then
    SortRange(First, Last, Compare)
  else if (First < Last) and (Compare(Self, First, Last) > 0) then
    ExchangeItems(First, Last);
end;

procedure TStringList.CustomSort(Compare: TStringListSortCompare);
var
  Budget: Int64;
begin
  if (FCount < 2) or (FSortStyle = sslAuto) then
    Exit;
  Changing;
  Budget := 1000000 + 100 * Int64(FCount);
  SortAsFpc(0, FCount - 1, Compare, Budget);
  Changed;
end;

function CompareByText(List: TStringList; Index1, Index2: Integer): Integer;
begin
  Result := List.DoCompareText(List.FItems[Index1].FString, List.FItems[Index2].FString);
end;

procedure TStringList.Sort;
begin
  CustomSort(@CompareByText);
end;

function TStringList.GetSorted: Boolean;
begin
  Result := FSortStyle <> sslNone;
end;

procedure TStringList.SetSorted(Value: Boolean);
begin
  if Value then
    SortStyle := sslAuto
  else
    SortStyle := sslNone;
end;

procedure TStringList.SetSortStyle(Value: TStringsSortStyle);
begin
  if Value = sslAuto then
    Sort;
  FSortStyle := Value;
end;

procedure TStringList.SetCaseSensitive(Value: Boolean);
begin
  FCaseSensitive := Value;
  if FSortStyle <> sslAuto then
    Exit;
  FSortStyle := sslNone;
  SortStyle := sslAuto;
end;

end.
