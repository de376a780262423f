{ Memory that is handed out by moving a pointer, and never given back.

  It suits trees of plain records, which are born one by one and last as long as the compilation. Nothing in an arena is
  finalized, so it must hold no strings or dynamic arrays. An arena of all zeros, as in a class or a global, is empty. }
unit Base.Arenas;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  TArena = record
  private
    Cursor: PByte;
    Remaining: SizeInt;
    procedure Advance(Size: SizeInt);
  public
    { Returns zeroed memory, aligned to eight bytes. }
    function Allocate(Size: SizeInt): Pointer;
    function Duplicate(Source: Pointer; Size: SizeInt): Pointer;
  end;

implementation

const
  ChunkSize = 128 * 1024 - 64;

{ Starts a chunk with room for Size bytes. }
procedure TArena.Advance(Size: SizeInt);
begin
  Remaining := ChunkSize;
  if Size > Remaining then
    Remaining := Size;
  Cursor := GetMem(Remaining);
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

end.
