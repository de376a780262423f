{ Memory that is handed out by moving a pointer, and given back all at once.

  It suits trees of plain records, which are born one by one and die together. Nothing in an arena is finalized, so it
  must hold no strings or dynamic arrays. An arena of all zeros, as in a class or a global, is empty. }
unit Base.Arenas;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  PArenaChunk = ^TArenaChunk;
  TArenaChunk = record
    Next: PArenaChunk;
    Size: SizeInt; { of the bytes after this header }
  end;

  TArena = record
  private
    First, Current: PArenaChunk;
    Cursor: PByte;
    Remaining: SizeInt;
    procedure Advance(Size: SizeInt);
  public
    { Returns zeroed memory, aligned to eight bytes. }
    function Allocate(Size: SizeInt): Pointer;
    function Duplicate(Source: Pointer; Size: SizeInt): Pointer;
    { Takes back all that was allocated, and keeps the memory for reuse. }
    procedure Reset;
    { Returns the memory to the heap. }
    procedure Release;
  end;

implementation

const
  ChunkSize = 128 * 1024 - 64;

{ Moves to a chunk with room for Size bytes: the next one if it will do, or else a new one. }
procedure TArena.Advance(Size: SizeInt);
var
  Following, Chunk: PArenaChunk;
begin
  if Current = nil then
    Following := First
  else
    Following := Current^.Next;
  Chunk := Following;
  if (Chunk = nil) or (Chunk^.Size < Size) then
  begin
    if Size < ChunkSize then
      Size := ChunkSize;
    Chunk := GetMem(SizeOf(TArenaChunk) + Size);
    Chunk^.Size := Size;
    Chunk^.Next := Following;
    if Current = nil then
      First := Chunk
    else
      Current^.Next := Chunk;
  end;
  Current := Chunk;
  Cursor := PByte(Chunk) + SizeOf(TArenaChunk);
  Remaining := Chunk^.Size;
end;

function TArena.Allocate(Size: SizeInt): Pointer;
begin
  Size := (Size + 7) and not 7;
  if Size > Remaining then
    Advance(Size);
  Result := Cursor;
  Inc(Cursor, Size);
  Dec(Remaining, Size);
  FillChar(Result^, Size, 0);
end;

function TArena.Duplicate(Source: Pointer; Size: SizeInt): Pointer;
begin
  Result := Allocate(Size);
  Move(Source^, Result^, Size);
end;

procedure TArena.Reset;
begin
  Current := nil;
  Cursor := nil;
  Remaining := 0;
end;

procedure TArena.Release;
var
  Chunk: PArenaChunk;
begin
  while First <> nil do
  begin
    Chunk := First;
    First := Chunk^.Next;
    FreeMem(Chunk);
  end;
  Reset;
end;

end.
