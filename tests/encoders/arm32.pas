{ Prints the forms and the macros of 32-bit Arm, for a test to compare with what objdump reads. }
program EncodeAll;

{$mode objfpc}{$H+}

uses Arm32.Encoder, Arm32.Forms, Arm32.Target, Codegen.Forms, IR.Modules, Samples;

function Sample(const Text: string; Field: Char; Size, Variant: Integer): Int64;
begin
  case Field of
    'd': Result := Variant mod 12;
    'n': Result := (Variant + 3) mod 12;
    'm': Result := (Variant + 7) mod 12;
    's': Result := (Variant + 10) mod 12;
    'D', 'S', 'T': Result := D0 + Variant mod 8;
    'N': Result := D0 + (Variant + 3) mod 8;
    'M', 'U': Result := D0 + (Variant + 5) mod 8;
    'H', 'I': Result := Variant mod 16;
    'J': Result := Variant * 3 mod 16;
    'i': Result := RolDWord(4 * Variant + 1, 2 * Variant);
    'h': Result := ShiftField(TShift(Variant and 3), 1 + Variant mod 31) * Ord(Variant > 3);
    'a': Result := 1 + Variant mod 31;
    'w': Result := 1031 * Variant;
    'k': Result := Variant and 15;
    'c': Result := Variant mod 15;
    'o': Result := 127 * (Variant - 32);
    'p': Result := 7 * (Variant - 32);
  else
    Result := 28 * (Variant - 32);
  end;
end;

var
  Encoder: TEncoder;
  Form: TFormName;
  Kind: TAccessKind;
  Bit: Integer;

begin
  Encoder := TEncoder.Create(TModule.Create(Arm32Machine));
  Start(Encoder);
  { The linker completes those that are left out. }
  for Form := Low(TFormName) to High(TFormName) do
  begin
    if not (Form in [fmMoveLow, fmMoveHigh, fmJump, fmCall, fmToSingle]) then
      PrintForm(Encoder, Ord(Form), Forms[Form].Text, 4, @Sample);
    if (Forms[Form].Wide <> 0) or (Form = fmToSingle) then
      PrintForm(Encoder, Ord(Form), Forms[Form].Text, 8, @Sample);
  end;
  PrintMacros(Encoder, 4, 1, D0);
  for Bit := 0 to 24 do
    for Kind in [acLoad, acStore] do
    begin
      Encoder.Access(Kind, 8, D0 + Bit mod 8, Sp, 1 shl Bit);
      Encoder.Access(Kind, 4, D0 + Bit mod 8, R3, -(1 shl Bit));
    end;
  Print(Encoder);
end.
