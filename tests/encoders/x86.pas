{ Prints each form of the x86 table with many operands: the bytes, a tab, and the listing. A test has GNU as assemble
  the listing, and objdump must then read both as the same instructions. An argument asks for i386, and for only the
  forms that the code generator uses. }
program EncodeAll;

{$mode objfpc}{$H+}

uses Codegen.Registers, IR.Fragments, IR.Modules, X86.Arguments, X86.Encoder, X86.Forms, X86.MoreForms, X86.Registers,
  X86.Target;

var
  { As many as there are registers. }
  Variants: Integer = 16;

function SomeMemory(Variant: Integer): TArgument;
const
  Offsets: array[0..4] of Integer = (0, -128, 127, 128, -70000);
begin
  Result := Memory(Variant, Offsets[Variant mod 5]);
  if Variant mod 3 = 1 then
  begin
    Result.Index := (Variant + 2) mod Variants or 1;
    Result.Scale := 1 shl (Variant and 3);
  end;
  if Variant = Variants - 6 then
    Result.Base := NoRegister;
end;

function Sample(Pattern: TPattern; Size, Variant: Integer): TArgument;
begin
  case Pattern of
    paRegister, paSecondRegister: Result := InRegister(Variant);
    paRegisterOrMemory, paByte, paHalf, paDouble:
      if Variant mod 4 = 2 then
        Result := InRegister(Variant - 1)
      else
        Result := SomeMemory(Variant);
    paMemory: Result := SomeMemory(Variant);
    paAccumulator: Result := InRegister(Rax);
    paCount: Result := InRegister(Rcx);
    paVector, paSecondVector: Result := InRegister(Xmm0 + Variant);
    paVectorOrMemory:
      if Odd(Variant) then
        Result := InRegister(Xmm0 + Variant)
      else
        Result := SomeMemory(Variant);
    paStack: Result := OnStack(1 + Variant mod 7);
    paStackTop: Result := OnStack(0);
    paImmediate: Result := Immediate(Int64(1) shl (8 * (Size - 4 * Ord(Size = 8)) - 2) + Variant);
    paSignedByte: Result := Immediate(-2 - Variant);
    paAnyByte: Result := Immediate(8 + Variant);
    paQuad: Result := Immediate($123456789A + Variant);
    paOne: Result := Immediate(1);
  else
    Result := NoArgument;
  end;
end;

var
  Encoder: TEncoder;

procedure Show(Definition: Integer; const Form: TForm; Size, Variant: Integer);
var
  Samples: array[0..2] of TArgument;
  Arguments: TArguments;
  Index: Integer;
  Fragment: TFragment;
begin
  for Index := 0 to 2 do
  begin
    Samples[Index] := Sample(Form.Patterns[Index], Size, (Variant + 7 * Index) mod Variants);
    Arguments[Index] := @Samples[Index];
  end;
  Encoder.Start(0);
  Encoder.NextCondition := Variant;
  if not Encoder.Fits(Form, Size, Arguments) then
    Halt(1);
  if not Encoder.Encode(Definition, Form, Size, Arguments) then
    if ParamCount = 0 then
      Halt(1)
    else
      Exit; { i386 has only four byte registers }
  Fragment := Encoder.Finish(NoGlobal);
  for Index := 0 to Fragment.Bytes.Count - 1 do
    Write(Copy(',', 1, Index), Fragment.Bytes.Bytes[Index]);
  Write(#9, Fragment.Listing);
  Fragment.Free;
end;

var
  Definition, Number, Size, Variant: Integer;
  Form: TForm;
begin
  if ParamCount = 0 then
  begin
    Encoder := TEncoder.Create(TModule.Create(X86Machine));
    DefineMoreForms(Encoder.Table);
  end
  else
  begin
    Encoder := TEncoder.Create(TModule.Create(I386Machine));
    Variants := 8;
  end;
  Encoder.IsListing := True;
  for Definition := 0 to Encoder.Table.Definitions.Count - 1 do
    for Number := Encoder.Table.Definitions[Definition].FirstForm to Encoder.Table.Definitions[Definition].LastForm do
    begin
      Form := Encoder.Table.Forms[Number];
      if Form.Sizes = High(Cardinal) then
        Form.Sizes := 1 shl 4;
      if (ParamCount > 0) and (Definition = Ord(mnCqo)) then
        Continue;
      for Size := 1 to 10 do
        if Odd(Form.Sizes shr Size) then
          for Variant := 0 to (Variants - 1) * Ord(Form.Patterns[0] <> paNone) do
            Show(Definition, Encoder.Table.Forms[Number], Size, Variant);
    end;
end.
