{ Dynamic arrays.

  These helpers know an element by its size and by routines that the compiler makes for its type, which are nil for
  plain data. An array is shared, not copied on writing: only a change of its length gives the holder a copy of its
  own. }
unit System.Arrays;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TElementsRoutine = procedure(First: Pointer; Count: SizeInt);

procedure ArrayRelease(Value: Pointer; Release: TElementsRoutine);
function ArrayResize(Owned: Pointer; Length, Size: SizeInt; Retain, Release, Prepare: TElementsRoutine): Pointer;
function ArrayCopy(Value: Pointer; Index, Count, Size: SizeInt; Retain: TElementsRoutine): Pointer;
function ArrayOfElements(First: Pointer; Count, Size: SizeInt; Retain: TElementsRoutine): Pointer;
function ArrayDelete(Owned: Pointer; Index, Count, Size: SizeInt; Retain, Release: TElementsRoutine): Pointer;
function ArrayInsert(Owned: Pointer; Index: SizeInt; First: Pointer; Count, Size: SizeInt;
  Retain, Release: TElementsRoutine): Pointer;

function DynArraySize(Value: Pointer): SizeInt;

implementation

uses System.Machine, System.Memory, System.Heap, System.Counted, System.Errors;

type
  PArrayHeader = ^TArrayHeader;
  TArrayHeader = record
    References: SizeInt;
    High: SizeInt;
  end;

function ArrayHeader(Value: Pointer): PArrayHeader; inline;
begin
  Result := PArrayHeader(PByte(Value) - SizeOf(TArrayHeader));
end;

function DynArraySize(Value: Pointer): SizeInt;
begin
  if Value = nil then
    Exit(0);
  Result := ArrayHeader(Value)^.High + 1;
end;

function BlockSize(Length, Size: SizeInt): SizeInt; inline;
begin
  Result := Length * Size;
  if (MultiplyHigh(Length, Size) <> 0) or (QWord(Length) * QWord(Size) > High(SizeInt) - SizeOf(TArrayHeader)) then
    RaiseError(203, nil);
  Inc(Result, SizeOf(TArrayHeader));
end;

function StartArray(Header: PArrayHeader; Length: SizeInt): Pointer; inline;
begin
  Header^.References := 1;
  Header^.High := Length - 1;
  Result := Header + 1;
end;

procedure FreeArray(Value: Pointer; Release: TElementsRoutine); noinline;
begin
  if Assigned(Release) then
    Release(Value, ArrayHeader(Value)^.High + 1);
  HeapRelease(ArrayHeader(Value));
end;

procedure ArrayRelease(Value: Pointer; Release: TElementsRoutine);
begin
  if (Value <> nil) and DropReference(Value) then
    FreeArray(Value, Release);
end;

procedure CopyElements(Source, Target: Pointer; Count, Size: SizeInt; Retain: TElementsRoutine);
begin
  Move(Source^, Target^, Count * Size);
  if Assigned(Retain) then
    Retain(Target, Count);
end;

function Unshare(Owned: Pointer; Length, Size: SizeInt; Retain, Release: TElementsRoutine): Pointer;
begin
  Result := StartArray(AllocMem(BlockSize(Length, Size)), Length);
  if Owned = nil then
    Exit;
  if Length > DynArraySize(Owned) then
    Length := DynArraySize(Owned);
  CopyElements(Owned, Result, Length, Size, Retain);
  ArrayRelease(Owned, Release);
end;

function Reallocate(Owned: Pointer; Length, Size: SizeInt): Pointer;
begin
  Result := StartArray(HeapResize(ArrayHeader(Owned), BlockSize(Length, Size)), Length);
end;

function ArrayResize(Owned: Pointer; Length, Size: SizeInt; Retain, Release, Prepare: TElementsRoutine): Pointer;
var
  OldLength: SizeInt;
begin
  if Length <= 0 then
  begin
    if Length < 0 then
      RangeError;
    ArrayRelease(Owned, Release);
    Exit(nil);
  end;
  OldLength := DynArraySize(Owned);
  if (Owned = nil) or (ArrayHeader(Owned)^.References <> 1) then
    Result := Unshare(Owned, Length, Size, Retain, Release)
  else
  begin
    if (Length < OldLength) and Assigned(Release) then
      Release(PByte(Owned) + Length * Size, OldLength - Length);
    Result := Reallocate(Owned, Length, Size);
    FillByte(PByte(Result)[OldLength * Size], (Length - OldLength) * Size, 0);
  end;
  if (Length > OldLength) and Assigned(Prepare) then
    Prepare(PByte(Result) + OldLength * Size, Length - OldLength);
end;

function ArrayOfElements(First: Pointer; Count, Size: SizeInt; Retain: TElementsRoutine): Pointer;
begin
  if Count <= 0 then
    Exit(nil);
  Result := StartArray(HeapAllocate(BlockSize(Count, Size)), Count);
  CopyElements(First, Result, Count, Size, Retain);
end;

{ Narrows a range to the part that lies in the array. }
procedure Clamp(Value: Pointer; var Index, Count: SizeInt);
begin
  if (Index < 0) and (Count > 0) then
    Inc(Count, Index);
  if Index < 0 then
    Index := 0;
  if Count > DynArraySize(Value) - Index then
    Count := DynArraySize(Value) - Index;
end;

function ArrayCopy(Value: Pointer; Index, Count, Size: SizeInt; Retain: TElementsRoutine): Pointer;
begin
  Clamp(Value, Index, Count);
  Result := ArrayOfElements(PByte(Value) + Index * Size, Count, Size, Retain);
end;

function ArrayDelete(Owned: Pointer; Index, Count, Size: SizeInt; Retain, Release: TElementsRoutine): Pointer;
var
  Length: SizeInt;
  Gap: PByte;
begin
  if Index < 0 then
    Exit(Owned);
  Clamp(Owned, Index, Count);
  Length := DynArraySize(Owned);
  if Count <= 0 then
    Exit(Owned);
  if Count = Length then
    Exit(ArrayResize(Owned, 0, Size, Retain, Release, nil));
  if ArrayHeader(Owned)^.References <> 1 then
    Owned := Unshare(Owned, Length, Size, Retain, Release);
  Gap := PByte(Owned) + Index * Size;
  if Assigned(Release) then
    Release(Gap, Count);
  Move(Gap[Count * Size], Gap^, (Length - Index - Count) * Size);
  Result := Reallocate(Owned, Length - Count, Size);
end;

function ArrayInsert(Owned: Pointer; Index: SizeInt; First: Pointer; Count, Size: SizeInt;
  Retain, Release: TElementsRoutine): Pointer;
var
  Length: SizeInt;
  Gap: PByte;
begin
  if Count <= 0 then
    Exit(Owned);
  Length := DynArraySize(Owned);
  if Index < 0 then
    Index := 0
  else if Index > Length then
    Index := Length;
  { New elements that lie in the array itself must stay where they are while they are read. }
  if (Owned <> nil) and (ArrayHeader(Owned)^.References = 1) and
    (PtrUInt(PByte(First) - PByte(Owned)) >= PtrUInt(Length * Size)) then
  begin
    Result := Reallocate(Owned, Length + Count, Size);
    Gap := PByte(Result) + Index * Size;
    Move(Gap^, Gap[Count * Size], (Length - Index) * Size);
    CopyElements(First, Gap, Count, Size, Retain);
    Exit;
  end;
  Result := StartArray(HeapAllocate(BlockSize(Length + Count, Size)), Length + Count);
  Gap := PByte(Result) + Index * Size;
  CopyElements(Owned, Result, Index, Size, Retain);
  CopyElements(First, Gap, Count, Size, Retain);
  CopyElements(PByte(Owned) + Index * Size, Gap + Count * Size, Length - Index, Size, Retain);
  ArrayRelease(Owned, Release);
end;

end.
