{ The registers of x86, its condition codes, and the System V calling convention of each width. }
unit X86.Registers;

{$mode objfpc}{$H+}

interface

uses Codegen.Registers;

const
  { The hardware's numbers. xmmN is Xmm0 + N. }
  Rax = 0; Rcx = 1; Rdx = 2; Rbx = 3; Rsp = 4; Rbp = 5; Rsi = 6; Rdi = 7;
  R8 = 8; R9 = 9; R10 = 10; R11 = 11; R12 = 12; R13 = 13; R14 = 14; R15 = 15;
  Xmm0 = 16;

  ccBelow = 2; ccAboveOrEqual = 3; ccEqual = 4; ccNotEqual = 5; ccBelowOrEqual = 6; ccAbove = 7;
  ccSign = 8; ccParity = 10; ccNoParity = 11; ccLess = 12; ccGreaterOrEqual = 13; ccLessOrEqual = 14; ccGreater = 15;
  { These two follow a comparison of floats, and take two tests each. }
  ccOrderedAndEqual = 16; ccUnorderedOrUnequal = 17;

  ConditionSuffixes: array[0..15] of string = ('o', 'no', 'b', 'ae', 'e', 'ne', 'be', 'a', 's', 'ns', 'p', 'np', 'l',
    'ge', 'le', 'g');

function RegisterFacts(WordSize: Integer): TRegisterFacts;
{ Where the address of a context to capture or resume is. }
function ContextRegister(WordSize: Integer): TRegister;
function RegisterName(Number: TRegister; Size: Integer): string;

implementation

uses Base.Text;

function ContextRegister(WordSize: Integer): TRegister;
begin
  if WordSize = 8 then
    Result := Rdi
  else
    Result := Rdx;
end;

function RegisterFacts(WordSize: Integer): TRegisterFacts;
const
  IntegerArguments: array[0..5] of TRegister = (Rdi, Rsi, Rdx, Rcx, R8, R9);
var
  Bank: TRegisterSet;
  Index: Integer;
begin
  Bank := Only(2 * WordSize) - 1;
  Result := Default(TRegisterFacts);
  Result.Allocatable[baInteger] := Bank and not Only(Rsp);
  Result.Allocatable[baFloat] := Bank shl Xmm0;
  Result.Sizes[baInteger] := WordSize;
  Result.Sizes[baFloat] := 16;
  if WordSize = 8 then
    Result.Preserve([Rbp, Rbx, R12, R13, R14, R15])
  else
    Result.Preserve([Rbp, Rbx, Rsi, Rdi]);
  Result.StackPointer := Rsp;
  Result.UpperResult := Rdx;
  Result.Results[baInteger] := Rax;
  Result.Results[baFloat] := NoRegister;
  Result.Results[baExtended] := NoRegister;
  Result.HasExchange := True;
  Result.WordSize := WordSize;
  Result.StackAlignment := 16;
  Result.ReturnAddressSize := WordSize;
  Result.PacksArguments := WordSize = 4;
  if WordSize = 4 then
    Exit;
  Result.Arguments[baInteger].Count := Length(IntegerArguments);
  for Index := 0 to High(IntegerArguments) do
    Result.Arguments[baInteger].Items[Index] := IntegerArguments[Index];
  Result.PassIn(baFloat, Xmm0, Xmm0 + 7);
end;

function RegisterName(Number: TRegister; Size: Integer): string;
const
  Words: array[Rax..Rdi] of string = ('ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di');
  Bytes: array[Rax..Rdi] of string = ('al', 'cl', 'dl', 'bl', 'spl', 'bpl', 'sil', 'dil');
begin
  if Number >= Xmm0 then
    Result := 'xmm' + IntegerText(Number - Xmm0)
  else if Number >= R8 then
  begin
    Result := 'r' + IntegerText(Number);
    case Size of
      1: Result := Result + 'b';
      2: Result := Result + 'w';
      4: Result := Result + 'd';
    end;
  end
  else
    case Size of
      1: Result := Bytes[Number];
      2: Result := Words[Number];
      4: Result := 'e' + Words[Number];
    else
      Result := 'r' + Words[Number];
    end;
end;

end.
