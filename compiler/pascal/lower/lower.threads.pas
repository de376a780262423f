{ Places thread variables, so that a program without threads pays nothing for them.

  Each thread has a block of its own, and a variable lies at a fixed offset from the thread pointer. Whether the program
  can start a thread at all is known only once marking has ended: it can if live code asks for the size of a block. So
  lowering leaves blanks, which are filled in then. Without threads, each thread variable is a plain global. }
unit Lower.Threads;

{$mode objfpc}{$H+}

interface

uses Model.Symbols, IR.Fragments, IR.Instructions, Lower.Catalog, Lower.Code;

function LocateThreadVariable(Code: TCode; Variable: TVariableSymbol): TLocation;
{ The intrinsics of these names. }
function HasThreads(Code: TCode): TValue;
function ThreadBlockSize(Code: TCode): TValue;
function MainThreadBlock(Catalog: TCatalog): TGlobal;

procedure SettleThreads(Catalog: TCatalog);

implementation

uses Base.BitSets, IR.Modules, IR.Opcodes, IR.Routines, Lower.Facts, Lower.Locations;

const
  { The runtime has the start of a block to itself. }
  ReservedSize = 64;
  BlockAlignment = 64;

function BlockSize(Catalog: TCatalog): Int64;
begin
  Result := ReservedSize + Catalog.ThreadBytes;
end;

function OffsetOf(Catalog: TCatalog; Variable: TVariableSymbol): Int64;
begin
  if Catalog.Offsets.Find(Variable.Serial, Result) then
    Exit;
  Result := AlignUp(BlockSize(Catalog), Variable.Typ.Alignment);
  Catalog.ThreadBytes := Result + Variable.Typ.Size - ReservedSize;
  if Catalog.ThreadBytes > High(Integer) div 2 then
    Refuse(Variable.Position, 'thread variables of more than 1 GiB');
  Catalog.Offsets.Put(Variable.Serial, Result);
end;

{ Nothing can fold the thread pointer, so it serves for every kind of blank. }
function NewBlank(Code: TCode; Kind: TBlankKind; Symbol: TSymbol): TValue;
begin
  Result := Code.Intrinsic(inThreadPointer, Code.PointerType, []);
  Code.NoteBlank(Kind, Result, Symbol);
end;

function LocateThreadVariable(Code: TCode; Variable: TVariableSymbol): TLocation;
begin
  Establish(Code, Code.Catalog.GlobalOf(Variable));
  Result := InMemory(Variable.Typ, NewBlank(Code, blThreadVariable, Variable), OffsetOf(Code.Catalog, Variable));
end;

function HasThreads(Code: TCode): TValue;
begin
  Result := Code.Resize(vtI32, NewBlank(Code, blHasThreads, nil), False);
end;

function ThreadBlockSize(Code: TCode): TValue;
begin
  Establish(Code, UsageFact(Code.Catalog, ugThreads));
  Result := NewBlank(Code, blThreadBlockSize, nil);
end;

function MainThreadBlock(Catalog: TCatalog): TGlobal;
begin
  if Catalog.Find(puMainThreadBlock, 0, Result) then
    Exit;
  Result := Catalog.AddData('thread variables', TFragment.Create(BlockAlignment), gkVariable);
  Catalog.Remember(puMainThreadBlock, 0, Result);
end;

{ Under the C library, a call finds the thread's block. }
procedure AskHost(Catalog: TCatalog; Routine: TRoutine; Blank: TValue);
var
  Callee: TValue;
begin
  Callee := Routine.GlobalAddress(Catalog.Helper('HostedThreadBlock'));
  Routine.At(Blank)^.Op := opCall;
  Routine.At(Blank)^.Detail := 0;
  Routine.At(Blank)^.A := Callee;
end;

procedure SettleThreads(Catalog: TCatalog);
var
  Index: Integer;
  Blank: TBlank;
  IsThreaded: Boolean;
  Routine: TRoutine;
begin
  Catalog.Module.ChecksFloats := not (Catalog.IsHosted and Catalog.Module.Machine.LosesFloatMask);
  IsThreaded := Holds(Catalog, ugThreads);
  Catalog.Module.Globals[MainThreadBlock(Catalog)].Fragment.ZeroTail := ReservedSize +
    Ord(IsThreaded) * Catalog.ThreadBytes;
  for Index := 0 to Catalog.Blanks.Count - 1 do
  begin
    Blank := Catalog.Blanks[Index];
    Routine := Blank.Routine;
    if Routine.At(Blank.Value)^.Op <> opIntrinsic then
      Continue;
    if Blank.Kind = blHasThreads then
      Routine.Replace(Blank.Value, Routine.Constant(Routine.PointerType, Ord(IsThreaded)))
    else if Blank.Kind = blThreadBlockSize then
      Routine.Replace(Blank.Value, Routine.Constant(Routine.PointerType, BlockSize(Catalog)))
    else if not IsThreaded then
      Routine.Replace(Blank.Value, Routine.GlobalAddress(Catalog.GlobalOf(Blank.Symbol),
        -OffsetOf(Catalog, TVariableSymbol(Blank.Symbol))))
    else if Catalog.IsHosted then
      AskHost(Catalog, Routine, Blank.Value);
  end;
end;

end.
