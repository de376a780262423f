{ The operands of an x86 instruction as the encoder takes them, and their text in Intel syntax. }
unit X86.Arguments;

{$mode objfpc}{$H+}{$packenum 1}{$Q-}{$R-}

interface

uses Codegen.Registers, IR.Modules, X86.Forms;

type
  { xkHighByte is ah, ch, dh or bh, by the number of the whole register. }
  TArgumentKind = (xkNone, xkRegister, xkHighByte, xkStack, xkMemory, xkImmediate);
  { What is added to Value. The emitter replaces a frame object before it encodes. }
  TReference = (reNone, reSymbol, reLabel, reFrame);

  { A register is its Base. Memory with a reference and no register is addressed from rip on x86-64. }
  TArgument = record
    Kind: TArgumentKind;
    Reference: TReference;
    Base, Index: ShortInt;
    Scale: Byte;
    { The register's or the memory's own size, where a program states it; otherwise zero. }
    Size: Byte;
    Target: Integer;
    Value: Int64;
  end;

const
  NoArgument: TArgument = (Kind: xkNone; Reference: reNone; Base: -1; Index: -1; Scale: 1; Size: 0; Target: 0;
    Value: 0);

function InRegister(Number: TRegister): TArgument; inline;
function OnStack(Depth: Integer): TArgument;
function Immediate(Value: Int64): TArgument; inline;
function Memory(Base: TRegister; Offset: Int64; Index: TRegister = NoRegister; Scale: Integer = 1): TArgument;
function AtLabel(Target: Integer): TArgument;
function AtSymbol(Target: Integer; Offset: Int64 = 0): TArgument;
function IsRegister(const Argument: TArgument; Number: TRegister): Boolean; inline;

{ The bytes that an operand of this pattern has in an instruction of this size, or zero if that goes without saying. }
function SizeOfPattern(const Form: TForm; Index, Size: Integer): Integer;
function ReferenceText(const Argument: TArgument; Module: TModule): string;
function ArgumentText(const Argument: TArgument; Size: Integer; Module: TModule): string;

implementation

uses Base.Text, Codegen.Assembler, X86.Registers;

function InRegister(Number: TRegister): TArgument;
begin
  Result := NoArgument;
  Result.Kind := xkRegister;
  Result.Base := Number;
end;

function OnStack(Depth: Integer): TArgument;
begin
  Result := InRegister(Depth);
  Result.Kind := xkStack;
end;

function Immediate(Value: Int64): TArgument;
begin
  Result := NoArgument;
  Result.Kind := xkImmediate;
  Result.Value := Value;
end;

function Memory(Base: TRegister; Offset: Int64; Index: TRegister; Scale: Integer): TArgument;
begin
  Result := NoArgument;
  Result.Kind := xkMemory;
  Result.Base := Base;
  Result.Index := Index;
  Result.Scale := Scale;
  Result.Value := Offset;
end;

function AtLabel(Target: Integer): TArgument;
begin
  Result := Memory(NoRegister, 0);
  Result.Reference := reLabel;
  Result.Target := Target;
end;

function AtSymbol(Target: Integer; Offset: Int64): TArgument;
begin
  Result := Memory(NoRegister, Offset);
  Result.Reference := reSymbol;
  Result.Target := Target;
end;

function IsRegister(const Argument: TArgument; Number: TRegister): Boolean;
begin
  Result := (Argument.Kind = xkRegister) and (Argument.Base = Number);
end;

function SizeOfPattern(const Form: TForm; Index, Size: Integer): Integer;
begin
  case Form.Patterns[Index] of
    paRegister, paSecondRegister, paRegisterOrMemory, paAccumulator: Result := Size;
    paByte, paCount: Result := 1;
    paHalf: Result := 2;
    paDouble: Result := 4;
    paMemory:
      if (ffSized in Form.Flags) or (Form.Sizes = High(Cardinal)) then
        Result := 0
      else
        Result := Size;
  else
    Result := 0;
  end;
end;

function ReferenceText(const Argument: TArgument; Module: TModule): string;
begin
  if Argument.Reference = reSymbol then
    Result := Module.Globals[Argument.Target].QualifiedName
  else
    Result := LabelName(Argument.Target);
end;

function SumText(const Argument: TArgument; Module: TModule): string;

  procedure Append(const Term: string);
  begin
    if (Result <> '') and (Term[1] <> '-') then
      Result := Result + '+';
    Result := Result + Term;
  end;

begin
  Result := '';
  if Argument.Base <> NoRegister then
    Append(RegisterName(Argument.Base, Module.Machine.PointerSize))
  else if (Argument.Kind = xkMemory) and (Argument.Index = NoRegister) and (Argument.Reference <> reNone) and
    (Module.Machine.PointerSize = 8) then
    Append('rip');
  if Argument.Index <> NoRegister then
    Append(RegisterName(Argument.Index, Module.Machine.PointerSize) + '*' + IntegerText(Argument.Scale));
  if Argument.Reference <> reNone then
    Append(ReferenceText(Argument, Module));
  if (Argument.Value <> 0) or (Result = '') then
    Append(IntegerText(Argument.Value));
end;

function ArgumentText(const Argument: TArgument; Size: Integer; Module: TModule): string;
const
  HighBytes: array[Rax..Rbx] of string = ('ah', 'ch', 'dh', 'bh');
begin
  case Argument.Kind of
    xkRegister: Exit(RegisterName(Argument.Base, Size));
    xkHighByte: Exit(HighBytes[Argument.Base]);
    xkStack: Exit('st(' + IntegerText(Argument.Base) + ')');
  end;
  Result := SumText(Argument, Module);
  if Argument.Kind = xkImmediate then
  begin
    if Argument.Reference <> reNone then
      Result := 'offset ' + Result;
    Exit;
  end;
  Result := '[' + Result + ']';
  case Size of
    1: Result := 'byte ptr ' + Result;
    2: Result := 'word ptr ' + Result;
    4: Result := 'dword ptr ' + Result;
    8: Result := 'qword ptr ' + Result;
    10: Result := 'tbyte ptr ' + Result;
  end;
end;

end.
