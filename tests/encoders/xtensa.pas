{ Prints the forms and the macros of Xtensa, for a test to compare with what objdump reads. }
program EncodeAll;

{$mode objfpc}{$H+}

uses Codegen.Forms, IR.Modules, Samples, Xtensa.Encoder, Xtensa.Forms, Xtensa.Target;

const
  { The objdump at hand is for a core without these. Running programs tests them, and the load of a literal. }
  Unknown = [fmDivideSigned..fmLeastUnsigned, fmExtendSign, fmLoadLiteral, fmSetExpected, fmCompareExchange,
    fmGetThread, fmSetThread];

function Sample(const Text: string; Field: Char; Size, Variant: Integer): Int64;
begin
  case Field of
    'r': Result := Variant and 15;
    's': Result := (Variant + 5) and 15;
    't': Result := (Variant + 11) and 15;
    '1', '2', '4': Result := (4 * Variant + Variant and 3) * (Ord(Field) - Ord('0'));
    'n': Result := 4 * (Variant mod 16);
    'i': Result := 4 * Variant - 128 + Variant and 3;
    'm': Result := 256 * (4 * Variant - 128 + Variant and 3);
    'w': Result := 65 * Variant - 2048;
    'u': Result := Variant and 15;
    'y': Result := 1 + Variant mod (16 - 15 * Ord(Variant and 31 > 15));
  else
    Result := 1 + Variant mod 31 - Ord((Field = 'x') and (Variant mod 31 = 16));
  end;
end;

var
  Encoder: TEncoder;
  Form: TFormName;
  Step: Integer;

begin
  Encoder := TEncoder.Create(TModule.Create(XtensaMachine));
  Start(Encoder);
  for Form := Low(TFormName) to High(TFormName) do
    if not (Form in Unknown) then
      PrintForm(Encoder, Ord(Form), Forms[Form].Text, 4, @Sample);
  for Step := -1000 to 1000 do
  begin
    Encoder.LoadConstant(A2, 4, 31 * Step);
    Encoder.AddOffset(Sp, Sp, 16 * Step);
    Encoder.Access(acLoad, 1 shl (Step and 2), A6, A15, 7 * Step);
    Encoder.Access(acStore, 2, A8, Sp, Step);
    Print(Encoder);
  end;
end.
