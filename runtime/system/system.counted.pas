{ What strings of both widths and dynamic arrays share: a count of references and a length, just before the data.

  The routines for strings take the width of an element as a shift. They work on plain pointers, so that the compiler
  adds no counting of its own to them. A string's header also notes its capacity, so appending need not ask the heap. }
unit System.Counted;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  NarrowShift = 0;
  WideShift = 1;

type
  PStringHeader = ^TStringHeader;
  TStringHeader = record
    { Capacity is the elements that surely fit, beside the closing zero. A constant has none. It lies in fpc's padding,
      or else ahead of fpc's header. }
    {$ifdef CPU32} Capacity: LongWord; {$endif}
    CodePage: TSystemCodePage;
    ElementSize: Word;
    {$ifdef CPU64} Capacity: LongWord; {$endif}
    References: SizeInt;
    Length: SizeInt;
  end;

function HeaderOf(Value: Pointer): PStringHeader; inline;
function LengthOf(Value: Pointer): SizeInt; inline;

{ Value is not nil. }
procedure AddReference(Value: Pointer); inline;
{ Value is not nil. Returns whether that was the last reference. }
function DropReference(Value: Pointer): Boolean; inline;
procedure DropString(Value: Pointer); inline;

{ A string of Length elements, which is at least one, that are not yet set. }
function NewString(Length, Shift: SizeInt): Pointer;
function NewStringFrom(Elements: Pointer; Length, Shift: SizeInt): Pointer;
function ResizeString(Owned: Pointer; Length, Shift: SizeInt): Pointer;
function CopyString(Value: Pointer; Index, Count, Shift: SizeInt): Pointer;
function JoinStrings(Parts: PPointer; Count, Shift: SizeInt): Pointer;
function AppendStrings(Owned: Pointer; Parts: PPointer; Count, Shift: SizeInt): Pointer;
function DeleteFromString(Owned: Pointer; Index, Count, Shift: SizeInt): Pointer;
function InsertInString(Owned, Source: Pointer; Index, Shift: SizeInt): Pointer;

implementation

uses System.Machine, System.Memory, System.Heap, System.Errors;

const
  LongestString = High(SizeInt) div 2 - 64;

function HeaderOf(Value: Pointer): PStringHeader;
begin
  Result := PStringHeader(PByte(Value) - SizeOf(TStringHeader));
end;

function LengthOf(Value: Pointer): SizeInt;
begin
  if Value = nil then
    Exit(0);
  Result := HeaderOf(Value)^.Length;
end;

procedure AddReference(Value: Pointer);
begin
  if HeaderOf(Value)^.References > 0 then
    if IsMultiThread then
      AtomicAdd(HeaderOf(Value)^.References, 1)
    else
      Inc(HeaderOf(Value)^.References);
end;

{ The holder of the only reference races with nobody. }
function DropReference(Value: Pointer): Boolean;
var
  References: SizeInt;
begin
  References := HeaderOf(Value)^.References;
  if References <= 1 then
    Exit(References = 1);
  if IsMultiThread then
    Exit(AtomicAdd(HeaderOf(Value)^.References, -1) = 1);
  HeaderOf(Value)^.References := References - 1;
  Result := False;
end;

procedure DropString(Value: Pointer);
begin
  if (Value <> nil) and DropReference(Value) then
    HeapRelease(HeaderOf(Value));
end;

function BlockSize(Length, Shift: SizeInt): SizeInt; inline;
begin
  if Length > LongestString then
    RaiseError(203, nil);
  Result := (SizeOf(TStringHeader) + (Length + 1) shl Shift + 15) and -16;
end;

{ Past 4 GB the capacity wraps, which only understates it. }
procedure SetCapacity(Header: PStringHeader; Size, Shift: SizeInt); inline;
begin
  Header^.Capacity := LongWord((Size - SizeOf(TStringHeader)) shr Shift - 1);
end;

procedure SetEnd(Value: Pointer; Length, Shift: SizeInt); inline;
begin
  HeaderOf(Value)^.Length := Length;
  PByte(Value)[Length shl Shift] := 0;
  PByte(Value)[Length shl Shift + Shift] := 0;
end;

function NewString(Length, Shift: SizeInt): Pointer;
var
  Size: SizeInt;
  Header: PStringHeader;
begin
  Size := BlockSize(Length, Shift);
  Header := HeapAllocate(Size);
  Header^.CodePage := Shift * CP_UTF16;
  Header^.ElementSize := Shift + 1;
  SetCapacity(Header, Size, Shift);
  Header^.References := 1;
  Result := Header + 1;
  SetEnd(Result, Length, Shift);
end;

function NewStringFrom(Elements: Pointer; Length, Shift: SizeInt): Pointer;
begin
  if Length <= 0 then
    Exit(nil);
  Result := NewString(Length, Shift);
  Move(Elements^, Result^, Length shl Shift);
end;

function Reallocate(Owned: Pointer; Length, Shift: SizeInt): Pointer; noinline;
var
  Header: PStringHeader;
begin
  Header := HeapResize(HeaderOf(Owned), BlockSize(Length, Shift));
  SetCapacity(Header, MemSize(Header), Shift);
  Result := Header + 1;
  SetEnd(Result, Length, Shift);
end;

function Unshare(Owned: Pointer; Length, Shift: SizeInt): Pointer; noinline;
begin
  Result := NewString(Length, Shift);
  HeaderOf(Result)^.CodePage := HeaderOf(Owned)^.CodePage;
  if Length > HeaderOf(Owned)^.Length then
    Length := HeaderOf(Owned)^.Length;
  Move(Owned^, Result^, Length shl Shift);
  DropString(Owned);
end;

function ResizeString(Owned: Pointer; Length, Shift: SizeInt): Pointer;
const
  Slack = 128;
var
  Capacity: SizeInt;
begin
  if Length <= 0 then
  begin
    DropString(Owned);
    Exit(nil);
  end;
  if Owned = nil then
    Exit(NewString(Length, Shift));
  if HeaderOf(Owned)^.References <> 1 then
    Exit(Unshare(Owned, Length, Shift));
  Capacity := HeaderOf(Owned)^.Capacity;
  if (Length > Capacity) or (Length + Slack < Capacity shr 1) then
    Exit(Reallocate(Owned, Length, Shift));
  SetEnd(Owned, Length, Shift);
  Result := Owned;
end;

function CopyString(Value: Pointer; Index, Count, Shift: SizeInt): Pointer;
begin
  if Index < 1 then
    Index := 1;
  if Count > LengthOf(Value) - Index then
    Count := LengthOf(Value) - Index + 1;
  if Count <= 0 then
    Exit(nil);
  Result := NewStringFrom(PByte(Value) + (Index - 1) shl Shift, Count, Shift);
  HeaderOf(Result)^.CodePage := HeaderOf(Value)^.CodePage;
end;

function TotalLength(Parts: PPointer; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 0 to Count - 1 do
    Inc(Result, LengthOf(Parts[Index]));
end;

function JoinStrings(Parts: PPointer; Count, Shift: SizeInt): Pointer;
var
  Index, Size: SizeInt;
  Target: PByte;
begin
  Size := TotalLength(Parts, Count);
  if Size = 0 then
    Exit(nil);
  Result := NewString(Size, Shift);
  Target := PByte(Result) + Size shl Shift;
  for Index := Count - 1 downto 0 do
    if Parts[Index] <> nil then
    begin
      Size := HeaderOf(Parts[Index])^.Length shl Shift;
      Dec(Target, Size);
      Move(Parts[Index]^, Target^, Size);
      HeaderOf(Result)^.CodePage := HeaderOf(Parts[Index])^.CodePage;
    end;
end;

function AppendStrings(Owned: Pointer; Parts: PPointer; Count, Shift: SizeInt): Pointer;
var
  Index, OldLength, Added, Size: SizeInt;
  Source, Target: PByte;
begin
  if Owned = nil then
    Exit(JoinStrings(Parts, Count, Shift));
  OldLength := HeaderOf(Owned)^.Length;
  Added := TotalLength(Parts, Count);
  if Added = 0 then
    Exit(Owned);
  Result := ResizeString(Owned, OldLength + Added, Shift);
  Target := PByte(Result) + OldLength shl Shift;
  for Index := 0 to Count - 1 do
  begin
    Source := Parts[Index];
    if Pointer(Source) = Owned then
    begin
      Source := Result; { it has grown, and may have moved }
      Size := OldLength shl Shift;
    end
    else
      Size := LengthOf(Source) shl Shift;
    Move(Source^, Target^, Size);
    Inc(Target, Size);
  end;
end;

function DeleteFromString(Owned: Pointer; Index, Count, Shift: SizeInt): Pointer;
var
  Length: SizeInt;
  Gap: PByte;
begin
  Length := LengthOf(Owned);
  if (Index < 1) or (Index > Length) or (Count <= 0) then
    Exit(Owned);
  if Count > Length - Index then
    Exit(ResizeString(Owned, Index - 1, Shift));
  Result := ResizeString(Owned, Length, Shift);
  Gap := PByte(Result) + (Index - 1) shl Shift;
  Move(Gap[Count shl Shift], Gap^, (Length - Index + 1 - Count) shl Shift);
  Result := ResizeString(Result, Length - Count, Shift);
end;

function InsertInString(Owned, Source: Pointer; Index, Shift: SizeInt): Pointer;
var
  Length, Count: SizeInt;
  Gap: PByte;
begin
  if Source = nil then
    Exit(Owned);
  Length := LengthOf(Owned);
  Count := HeaderOf(Source)^.Length;
  if Index < 1 then
    Index := 1
  else if Index > Length then
    Index := Length + 1;
  Result := ResizeString(Owned, Length + Count, Shift);
  if Source = Owned then
    Source := Result; { opening the gap leaves its first Count elements as they were }
  Gap := PByte(Result) + (Index - 1) shl Shift;
  Move(Gap^, Gap[Count shl Shift], (Length - Index + 1) shl Shift);
  Move(Source^, Gap^, Count shl Shift);
end;

end.
