{ What the linker must know of a CPU to deal with other tools' files: ELF's numbers for its relocations, where its C
  library lives, and two short pieces of code. A target that supplies none of this makes only static programs. }
unit IR.Linkage;

{$mode objfpc}{$H+}

interface

uses IR.Fragments;

type
  TLoaderRelocation = (
    lrRelative,  { the address at which the file is loaded, plus the addend }
    lrAddress,   { a symbol's address, plus the addend }
    lrJumpSlot,  { a function's own address, never that of a stub which stands for it }
    lrCopy);     { the bytes of a library's variable, which lives here from then on }

  { How an object file's relocation is expressed. }
  TObjectRelocation = record
    Kind: TRelocationKind;
    { It is about a cell that holds the symbol's address, and not about the symbol. }
    IsIndirect: Boolean;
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
    { For writing objects. }
    function NumberOf(Kind: TRelocationKind): Integer; virtual; abstract;
    { For reading them. Fails for a relocation that has no counterpart. }
    function Translate(Number: Integer; out Relocation: TObjectRelocation): Boolean; virtual; abstract;
    { Code that jumps to the address that Cell holds, and changes no argument. }
    function Stub(Cell: TGlobal): TFragment; virtual; abstract;
    { The start of a process that uses the C library: it passes Main to __libc_start_main, which is Starter. }
    function HostedStart(Main, Starter: TGlobal): TFragment; virtual; abstract;
  end;

implementation

end.
