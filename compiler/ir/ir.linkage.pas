{ What the linker must know of a CPU to deal with other tools' files: ELF's numbers for its relocations, where its C
  library lives, and a few short pieces of code. A target that supplies none of this makes only static programs. }
unit IR.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments;

type
  TLoaderRelocation = (
    lrRelative,  { the address at which the file is loaded, plus the addend }
    lrAddress,   { a symbol's address, plus the addend }
    lrJumpSlot,  { a function's own address, never that of a stub which stands for it }
    lrCopy,      { the bytes of a library's variable, which lives here from then on }
    lrThreadOffset, lrThreadPair, lrThreadPairRest); { fill the cells below; a pair's second word may need nothing }

  { What a global has to do with thread-local data. All but a datum refer to one, by their only relocation. }
  TThreadRole = (
    trNone,
    trDatum,       { the model of each thread's copy. Its address is its offset in this product's block of them }
    trModel,       { has no bytes: its address is where that model lies in memory }
    trDistance,    { has no bytes: its address is the datum's distance from the thread pointer, in an executable }
    trOffsetCell,  { the loader puts that distance here }
    trPairCell,    { two words from which the loader's own code finds the datum, even in a library that came late }
    trBlockCell);  { the same, for the start of the block }

  { How an object file's relocation is expressed. }
  TObjectRelocation = record
    Kind: TRelocationKind;
    { It is about a cell that holds the symbol's address, and not about the symbol. }
    IsIndirect: Boolean;
    { Unless this is trNone, it is about a global that has this role for the symbol. }
    Role: TThreadRole;
  end;

  TLinkage = class
  public
    { The dynamic loader's path, and the name of the system's folders for this CPU. }
    Loader, Triplet: string;
    { Whether a relocation in a file carries its addend. Otherwise the field holds it. }
    HasAddends: Boolean;
    { Whether the target lacks position-independent code. }
    MakesOnlyExecutables: Boolean;
    { Whether the target reads inline assembly. }
    HasAssembler: Boolean;
    LoaderNumbers: array[TLoaderRelocation] of Integer;
    { A program's thread-local data starts this far past the thread pointer. If this is zero, it ends there. }
    ThreadHeaderSize: Integer;
    { For writing objects. Role is the target's, and Field the bytes that are patched. Zero if there is none. }
    function NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer; virtual;
    { For reading them. Fails for a relocation that has no counterpart. }
    function Translate(Number: Integer; var Relocation: TObjectRelocation): Boolean; virtual; abstract;
    { Code that jumps to the address that Cell holds, and changes no argument. }
    function Stub(Cell: TGlobal): TFragment; virtual; abstract;
    { The start of a process that uses the C library: it passes Main to __libc_start_main, which is Starter. }
    function HostedStart(Main, Starter: TGlobal): TFragment; virtual; abstract;
    { For objects and libraries: a function that gives the address which a pair stands for. It may call Finder, which
      is __tls_get_addr. GNU ld knows the very instructions. }
    function ThreadAccess(Cell, Finder: TGlobal): TFragment; virtual;
    { A function that gives the C library's thread pointer. Nil if that is the one which inThreadPointer reads. }
    function ThreadPointer: TFragment; virtual;
  end;

implementation

function TLinkage.NumberOf(Kind: TRelocationKind; Role: TThreadRole; Field: Cardinal): Integer;
begin
  Result := 0;
end;

function TLinkage.ThreadAccess(Cell, Finder: TGlobal): TFragment;
begin
  Result := nil;
end;

function TLinkage.ThreadPointer: TFragment;
begin
  Result := nil;
end;

end.
