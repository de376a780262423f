{ The C library's allocator, by name. Unlike fpc's unit, this leaves the program on its own heap, so only a program that
  calls these is linked with that library. }
unit CMem;

{$mode objfpc}{$H+}

interface

const
  LibName = 'c';

function Malloc(Size: PtrUInt): Pointer; cdecl; external LibName name 'malloc';
procedure Free(Block: Pointer); cdecl; external LibName name 'free';
function ReAlloc(Block: Pointer; Size: PtrUInt): Pointer; cdecl; external LibName name 'realloc';
function CAlloc(Count, Size: PtrUInt): Pointer; cdecl; external LibName name 'calloc';

implementation

end.
