{ The counted blocks behind anonymous functions.

  A function reference is an interface that points to such a block, with a procedural value after the header. The
  variables that anonymous functions capture lie in a block too, which outlives their routine. The compiler makes the
  tables, and lays out what follows the header. }
unit System.Closures;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TContentsRoutine = procedure(Contents: Pointer);

  PClosure = ^TClosure;
  TClosure = record
    Table: Pointer;
    Count: LongInt;
    { The block whose variables this one's contents use, or nil. }
    Outer: PClosure;
    { Releases the contents; may be nil. }
    Release: TContentsRoutine;
  end;

{ Owned, with Size bytes of zeros as its contents. OuterContents may be nil. }
function NewClosure(Table: Pointer; Size: SizeInt; OuterContents: Pointer; Release: TContentsRoutine): PClosure;

{ The methods of IUnknown. }
function ClosureQuery(Closure: PClosure; constref Id: TGuid; out Answer): LongInt; cdecl;
function ClosureRetain(Closure: PClosure): LongInt; cdecl;
function ClosureRelease(Closure: PClosure): LongInt; cdecl;

implementation

uses System.Machine, System.Objects, System.Interfaces, System.Memory, System.Heap;

function NewClosure(Table: Pointer; Size: SizeInt; OuterContents: Pointer; Release: TContentsRoutine): PClosure;
begin
  Result := HeapAllocate(SizeOf(TClosure) + Size);
  FillByte(Result[1], Size, 0);
  Result^.Table := Table;
  Result^.Count := 1;
  Result^.Outer := nil;
  Result^.Release := Release;
  if OuterContents <> nil then
  begin
    Result^.Outer := PClosure(OuterContents) - 1;
    ClosureRetain(Result^.Outer);
  end;
end;

function ClosureQuery(Closure: PClosure; constref Id: TGuid; out Answer): LongInt; cdecl;
const
  Unknown: TGuid = '{00000000-0000-0000-C000-000000000046}';
begin
  Pointer(Answer) := nil;
  if CompareByte(Id, Unknown, SizeOf(TGuid)) <> 0 then
    Exit(E_NOINTERFACE);
  ClosureRetain(Closure);
  Pointer(Answer) := Closure;
  Result := S_OK;
end;

function ClosureRetain(Closure: PClosure): LongInt; cdecl;
begin
  Result := AdjustCount(Closure^.Count, 1);
end;

procedure FreeClosure(Closure: PClosure); noinline;
var
  Outer: PClosure;
begin
  Outer := Closure^.Outer;
  if Assigned(Closure^.Release) then
    Closure^.Release(Closure + 1);
  HeapRelease(Closure);
  if Outer <> nil then
    ClosureRelease(Outer);
end;

function ClosureRelease(Closure: PClosure): LongInt; cdecl;
begin
  Result := AdjustCount(Closure^.Count, -1);
  if Result = 0 then
    FreeClosure(Closure);
end;

end.
