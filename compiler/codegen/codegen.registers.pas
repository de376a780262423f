{ What a target says about its registers and its calling convention. The shared code knows nothing else about them. }
unit Codegen.Registers;

{$mode objfpc}{$H+}{$packenum 1}{$Q-}{$R-}{$modeswitch advancedrecords}

interface

const
  RegisterLimit = 64;
  NoRegister = -1;
  { As a location: the value's own place in the frame. }
  InSlot = -1;

type
  TRegister = Integer;
  { Bit N stands for register N. }
  TRegisterSet = QWord;

  { Values of one bank compete for the same registers. A bank may have none, and then its values live in the frame. }
  TBank = (baInteger, baFloat, baExtended);

  TRegisterList = record
    Count: Integer;
    Items: array[0..7] of TRegister;
  end;

  TRegisterFacts = record
    { Those with lower numbers are taken first. }
    Allocatable: array[TBank] of TRegisterSet;
    { The bytes in one register. }
    Sizes: array[TBank] of Integer;
    { The registers that a call leaves alone; the same as the unwind table numbers them, the frame pointer first. }
    Preserved: TRegisterSet;
    SavingOrder: array of TRegister;
    StackPointer, FramePointer: TRegister;
    Arguments: array[TBank] of TRegisterList;
    Results: array[TBank] of TRegister;
    { For a second integer, such as the upper half of an i64 on a 32-bit CPU. }
    UpperResult: TRegister;
    { For the address of a result, if the convention keeps that apart from the arguments. }
    ResultAddress: TRegister;
    HasExchange: Boolean;
    WordSize: Integer;
    StackAlignment: Integer;
    { Whether an argument on the stack starts at the next word, and not at a multiple of its size. }
    PacksArguments: Boolean;
    { The bytes that a call instruction pushes. }
    ReturnAddressSize: Integer;
    procedure Preserve(const Order: array of TRegister);
    { For a bank whose arguments lie in neighbouring registers. Results take the first of them. }
    procedure PassIn(Bank: TBank; First, Last: TRegister);
  end;

function Only(Number: TRegister): TRegisterSet; inline;
function Span(First, Last: TRegister): TRegisterSet;
function Has(Registers: TRegisterSet; Number: TRegister): Boolean; inline;
{ Removes the lowest member of a set that is not empty, and returns it. }
function TakeRegister(var Registers: TRegisterSet): TRegister; inline;
{ The members that are also in Wanted, or all of them if none is. }
function Narrowed(Registers, Wanted: TRegisterSet): TRegisterSet; inline;

implementation

uses Base.BitSets;

function Only(Number: TRegister): TRegisterSet;
begin
  Result := QWord(1) shl Number;
end;

function Span(First, Last: TRegister): TRegisterSet;
begin
  Result := High(TRegisterSet) shr (RegisterLimit - 1 - Last + First) shl First;
end;

function Has(Registers: TRegisterSet; Number: TRegister): Boolean;
begin
  Result := (Registers shr Number) and 1 <> 0;
end;

procedure TRegisterFacts.Preserve(const Order: array of TRegister);
var
  Index: Integer;
begin
  FramePointer := Order[0];
  SetLength(SavingOrder, Length(Order));
  for Index := 0 to High(Order) do
  begin
    SavingOrder[Index] := Order[Index];
    Preserved := Preserved or Only(Order[Index]);
  end;
end;

procedure TRegisterFacts.PassIn(Bank: TBank; First, Last: TRegister);
var
  Place: TRegister;
begin
  Arguments[Bank].Count := Last + 1 - First;
  for Place := First to Last do
    Arguments[Bank].Items[Place - First] := Place;
  Results[Bank] := First;
  if Bank = baInteger then
    UpperResult := First + 1;
end;

function TakeRegister(var Registers: TRegisterSet): TRegister;
begin
  Result := LowestBit(Registers);
  Registers := Registers and (Registers - 1);
end;

function Narrowed(Registers, Wanted: TRegisterSet): TRegisterSet;
begin
  Result := Registers and Wanted;
  if Result = 0 then
    Result := Registers;
end;

end.
