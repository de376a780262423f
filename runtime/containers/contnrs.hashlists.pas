{ Lists whose items are also found by name.

  The entries lie in order in one array, and their names one after another in a second. Entries with the same low bits
  of hash form a chain, newest first, so a name that is added again hides the older one. An entry whose item is nil
  cannot be found. A list of a few entries has no chains, and is searched from its end. }
unit Contnrs.HashLists;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses Classes;

const
  MaxHashListSize = MaxInt div 16;

type
  PHashItem = ^THashItem;
  THashItem = record
    HashValue: LongWord;
    StrIndex, NextIndex: Integer;
    Data: Pointer;
  end;
  PHashItemList = ^THashItemList;
  THashItemList = array[0..MaxHashListSize div 2] of THashItem;

  TFPHashList = class(TObject)
  private
    FEntries: PHashItemList;
    FCount, FRoom, FCapacity: Integer;
    FChains: array of Integer;
    FNames: PChar;
    FNamesUsed, FNamesCapacity: Integer;
    function Entry(Index: Integer): PHashItem; inline;
    function NameAt(Offset: Integer): PShortString; inline;
    function StoreName(const Name: ShortString): Integer;
    function Matches(Index: Integer; const Name: ShortString; Hash: LongWord): Boolean; inline;
    function Search(const Name: ShortString; Hash: LongWord): Integer;
    procedure Link(Index: Integer);
    procedure Unlink(Index: Integer);
  protected
    function Get(Index: Integer): Pointer;
    procedure Put(Index: Integer; Item: Pointer);
    procedure Resize(NewCapacity: Integer);
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer); noinline;
    procedure ReHash;
  public
    constructor Create;
    destructor Destroy; override;
    class procedure Error(const Msg: AnsiString; Data: PtrInt);
    function Add(const AName: ShortString; Item: Pointer): Integer;
    procedure Clear;
    function NameOfIndex(Index: Integer): ShortString;
    function HashOfIndex(Index: Integer): LongWord;
    function GetNextCollision(Index: Integer): Integer;
    procedure Delete(Index: Integer);
    function Expand: TFPHashList;
    function Extract(Item: Pointer): Pointer;
    function IndexOf(Item: Pointer): Integer;
    function Find(const AName: ShortString): Pointer;
    function FindIndexOf(const AName: ShortString): Integer;
    function FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
    function Rename(const AOldName, ANewName: ShortString): Integer;
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer); overload;
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer); overload;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PHashItemList read FEntries;
    property Strs: PChar read FNames;
  end;

{ FNV-1a, with the upper half folded in, since the low bits pick the chain. }
function FPHash(Chars: PChar; Count: Integer): LongWord; overload;
function FPHash(const Name: ShortString): LongWord; overload;

implementation

uses SysUtils;

const
  Unchained = 8;

function FPHash(Chars: PChar; Count: Integer): LongWord;
var
  Index: Integer;
begin
  Result := 2166136261;
  for Index := 0 to Count - 1 do
    Result := (Result xor Ord(Chars[Index])) * 16777619;
  Result := Result xor (Result shr 16);
end;

function FPHash(const Name: ShortString): LongWord;
begin
  Result := FPHash(@Name[1], Length(Name));
end;

constructor TFPHashList.Create;
begin
  inherited Create;
end;

destructor TFPHashList.Destroy;
begin
  Clear;
  inherited Destroy;
end;

class procedure TFPHashList.Error(const Msg: AnsiString; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPHashList.RaiseIndexError(Index: Integer);
begin
  raise EListError.Create('List index (' + IntToStr(Index) + ') out of bounds');
end;

function TFPHashList.Entry(Index: Integer): PHashItem;
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    RaiseIndexError(Index);
  Result := @FEntries^[Index];
end;

function TFPHashList.NameAt(Offset: Integer): PShortString;
begin
  Result := PShortString(FNames + Offset);
end;

function TFPHashList.StoreName(const Name: ShortString): Integer;
begin
  Result := FNamesUsed;
  Inc(FNamesUsed, Length(Name) + 1);
  if FNamesUsed > FNamesCapacity then
  begin
    FNamesCapacity := 2 * FNamesUsed + 32;
    ReallocMem(FNames, FNamesCapacity);
  end;
  Move(Name, FNames[Result], Length(Name) + 1);
end;

function TFPHashList.Matches(Index: Integer; const Name: ShortString; Hash: LongWord): Boolean;
begin
  with FEntries^[Index] do
    Result := (HashValue = Hash) and (Data <> nil) and (NameAt(StrIndex)^ = Name);
end;

function TFPHashList.Search(const Name: ShortString; Hash: LongWord): Integer;
begin
  if FChains = nil then
    Result := FCount - 1
  else
    Result := FChains[Hash and High(FChains)];
  while (Result >= 0) and not Matches(Result, Name, Hash) do
    Result := FEntries^[Result].NextIndex;
end;

procedure TFPHashList.Link(Index: Integer);
begin
  with FEntries^[Index] do
    if FChains = nil then
      NextIndex := Index - 1
    else
    begin
      NextIndex := FChains[HashValue and High(FChains)];
      FChains[HashValue and High(FChains)] := Index;
    end;
end;

procedure TFPHashList.Unlink(Index: Integer);
var
  Place: PInteger;
begin
  if FChains = nil then
    Exit;
  Place := @FChains[FEntries^[Index].HashValue and High(FChains)];
  while Place^ <> Index do
    Place := @FEntries^[Place^].NextIndex;
  Place^ := FEntries^[Index].NextIndex;
end;

procedure TFPHashList.ReHash;
var
  Index: Integer;
begin
  if FRoom <= Unchained then
    FChains := nil
  else
    SetLength(FChains, 2 shl BsrDWord(FRoom - 1));
  FillDWord(Pointer(FChains)^, Length(FChains), High(LongWord));
  for Index := 0 to FCount - 1 do
    Link(Index);
end;

function TFPHashList.Get(Index: Integer): Pointer;
begin
  Result := Entry(Index)^.Data;
end;

procedure TFPHashList.Put(Index: Integer; Item: Pointer);
begin
  Entry(Index)^.Data := Item;
end;

{ Programs see the steps by which fpc's list grows. The room itself starts smaller and doubles, which is faster. }
function TFPHashList.GetCapacity: Integer;
begin
  while FCapacity < FCount do
    Inc(FCapacity, 16 + FCapacity shr (1 + Ord(FCapacity >= 128)));
  Result := FCapacity;
end;

procedure TFPHashList.SetCapacity(NewCapacity: Integer);
begin
  Resize(NewCapacity);
  FCapacity := NewCapacity;
end;

procedure TFPHashList.Resize(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxHashListSize) then
    Error('List capacity (%d) exceeded.', NewCapacity);
  FRoom := NewCapacity;
  ReallocMem(FEntries, SizeInt(FRoom) * SizeOf(THashItem));
  ReHash;
end;

procedure TFPHashList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxHashListSize) then
    Error('List count (%d) out of bounds.', NewCount);
  while FCount < NewCount do
    Add('', nil);
  while FCount > NewCount do
    Delete(FCount - 1);
end;

function TFPHashList.Expand: TFPHashList;
begin
  if FCount = FRoom then
    Resize(FRoom + FRoom + 4 * Ord(FRoom = 0));
  Result := Self;
end;

function TFPHashList.Add(const AName: ShortString; Item: Pointer): Integer;
begin
  Expand;
  Result := FCount;
  Inc(FCount);
  FEntries^[Result].HashValue := FPHash(AName);
  FEntries^[Result].StrIndex := StoreName(AName);
  FEntries^[Result].Data := Item;
  Link(Result);
end;

procedure TFPHashList.Clear;
begin
  FCount := 0;
  SetCapacity(0);
  ReallocMem(FNames, 0);
  FNamesUsed := 0;
  FNamesCapacity := 0;
end;

function TFPHashList.NameOfIndex(Index: Integer): ShortString;
begin
  Result := NameAt(Entry(Index)^.StrIndex)^;
end;

function TFPHashList.HashOfIndex(Index: Integer): LongWord;
begin
  Result := Entry(Index)^.HashValue;
end;

function TFPHashList.GetNextCollision(Index: Integer): Integer;
begin
  Result := -1;
  if (Index >= 0) and (Index < FCount) then
    Result := FEntries^[Index].NextIndex;
end;

procedure TFPHashList.Delete(Index: Integer);
begin
  Move(Entry(Index)[1], FEntries^[Index], (FCount - Index - 1) * SizeOf(THashItem));
  Dec(FCount);
  if Index = FCount then
    Unlink(Index)
  else
    ReHash;
end;

function TFPHashList.Extract(Item: Pointer): Pointer;
begin
  Result := nil;
  if Remove(Item) >= 0 then
    Result := Item;
end;

function TFPHashList.IndexOf(Item: Pointer): Integer;
begin
  for Result := 0 to FCount - 1 do
    if FEntries^[Result].Data = Item then
      Exit;
  Result := -1;
end;

function TFPHashList.Find(const AName: ShortString): Pointer;
begin
  Result := FindWithHash(AName, FPHash(AName));
end;

function TFPHashList.FindIndexOf(const AName: ShortString): Integer;
begin
  Result := Search(AName, FPHash(AName));
end;

function TFPHashList.FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
var
  Index: Integer;
begin
  Index := Search(AName, AHash);
  if Index < 0 then
    Exit(nil);
  Result := FEntries^[Index].Data;
end;

function TFPHashList.Rename(const AOldName, ANewName: ShortString): Integer;
begin
  Result := FindIndexOf(AOldName);
  if Result < 0 then
    Exit;
  Unlink(Result);
  FEntries^[Result].HashValue := FPHash(ANewName);
  FEntries^[Result].StrIndex := StoreName(ANewName);
  Link(Result);
end;

function TFPHashList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPHashList.Pack;
var
  Index, Kept: Integer;
  OldNames: PChar;
begin
  OldNames := FNames;
  FNames := nil;
  FNamesUsed := 0;
  FNamesCapacity := 0;
  Kept := 0;
  for Index := 0 to FCount - 1 do
    if FEntries^[Index].Data <> nil then
    begin
      FEntries^[Kept] := FEntries^[Index];
      FEntries^[Kept].StrIndex := StoreName(PShortString(OldNames + FEntries^[Index].StrIndex)^);
      Inc(Kept);
    end;
  FreeMem(OldNames);
  FCount := Kept;
  SetCapacity(Kept);
end;

procedure TFPHashList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Items[Index] <> nil then
      Callback(Items[Index], Argument);
end;

procedure TFPHashList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  Index: Integer;
begin
  for Index := 0 to FCount - 1 do
    if Items[Index] <> nil then
      Callback(Items[Index], Argument);
end;

end.
