{ What is known about the whole program: how each global is used, and what each routine can write.

  Opt.Survey fills this in between the optimizer's stages. The passes only read it, so threads can share it. }
unit Opt.Facts;

{$mode objfpc}{$H+}

interface

uses Base.Vectors, IR.Fragments, IR.Modules;

const
  { A set of memory is 64 bits. Bit 0 is all that a pointer can reach, and a global whose address stays in sight has one
    of the other bits, which it shares with others. }
  ExposedMemory = QWord(1);
  AllMemory = High(QWord);
  NotFrozen = -1;
  ManyUsers = -1;

type
  TGlobalFacts = record
    IsLive: Boolean;
    { Its address is used for more than loads, stores and calls, or stands in data. }
    Escapes: Boolean;
    IsRead, IsWritten: Boolean;
    { The routine that names it, or ManyUsers. }
    OnlyUser: TGlobal;
    CallCount: Integer;
    RunsOnce: Boolean;
    { A routine's callees have lower levels, except where it is part of a recursion. }
    Level: Integer;
    { NotFrozen until its early passes are over. Threads share it through Publish and AwaitChange. }
    InlineSize: Integer;
    { Set with it: whether only cold paths call anything. }
    IsLeaf: Boolean;
    { What a call of the routine can have written when it returns. }
    Writes: QWord;
  end;

  TProgramFacts = class
  public
    Module: TModule;
    Globals: specialize TVector<TGlobalFacts>;
    { Whether live code can change the rounding of floats, or which of their exceptions trap. }
    SetsFloatMode: Boolean;
    { Whether the contents stay as the fragment gives them. }
    function IsConstant(Global: TGlobal): Boolean;
    function IsWriteOnly(Global: TGlobal): Boolean;
    function MemoryOf(Global: TGlobal): QWord;
  end;

function PrivateMemory(Global: TGlobal): QWord; inline;

implementation

function PrivateMemory(Global: TGlobal): QWord;
begin
  Result := QWord(2) shl (Cardinal(Global) mod 63);
end;

function TProgramFacts.IsConstant(Global: TGlobal): Boolean;
begin
  case Module.Globals.Items[Global].Kind of
    gkConstant: Result := True;
    gkVariable: Result := not Globals.Items[Global].Escapes and not Globals.Items[Global].IsWritten;
  else
    Result := False;
  end;
end;

function TProgramFacts.IsWriteOnly(Global: TGlobal): Boolean;
begin
  Result := (Module.Globals.Items[Global].Kind = gkVariable) and not Globals.Items[Global].Escapes and
    not Globals.Items[Global].IsRead;
end;

function TProgramFacts.MemoryOf(Global: TGlobal): QWord;
begin
  if IsConstant(Global) then
    Result := 0
  else if Globals.Items[Global].Escapes then
    Result := ExposedMemory
  else
    Result := PrivateMemory(Global);
end;

end.
