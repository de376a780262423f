{ Prints the forms and the macros of RISC-V, for a test to compare with what objdump reads. An argument asks for the
  narrow machine. Half of the samples are such as the short instructions can hold. }
program EncodeAll;

{$mode objfpc}{$H+}

uses IR.Modules, RiscV.Encoder, RiscV.Forms, RiscV.Target, Samples;

var
  Form: TFormName;

function IsFloat(Field: Char): Boolean;
begin
  if Field = 'd' then
    Result := Form in [fmFloatAdd..fmFrom64, fmFloatOfBits]
  else
    Result := Form in [fmFloatAdd..fmToDouble, fmTruncate32..fmBitsOfFloat, fmFloatEqual..fmFloatLessOrEqual];
end;

function Sample(const Text: string; Field: Char; Size, Variant: Integer): Int64;
var
  IsShort: Boolean;
begin
  IsShort := Variant >= 32;
  case Field of
    'd': Result := 3 + Variant mod 29;
    'n', 't': Result := 3 + (Variant + 7 * Ord(not IsShort)) mod 29;
    'm': Result := 3 + (Variant + 1 + 12 * Ord(not IsShort)) mod 29;
    'i': Result := (4 * (Variant and 15) - 30) * (1 + 60 * Ord(not IsShort));
    'h': Result := 1 + Variant * 5 mod (8 * Size - 1);
    'u': Result := (2 * (Variant and 31) - 31) * (1 + 16000 * Ord(not IsShort)) * $1000;
  else
    Result := 0;
  end;
  if (Field in ['d', 'n', 'm', 't']) and IsFloat(Field) then
    Inc(Result, F0);
end;

var
  Encoder: TEncoder;
  WordSize, Level: Integer;

begin
  WordSize := 8 - 4 * ParamCount;
  if WordSize = 8 then
    Encoder := TEncoder.Create(TModule.Create(RiscV64Machine))
  else
    Encoder := TEncoder.Create(TModule.Create(RiscV32Machine));
  Start(Encoder);
  { The macros reach the accesses, and the linker completes those that follow them. }
  for Form := Low(TFormName) to High(TFormName) do
    for Level := 2 to 2 + WordSize div 8 do
      if not (Form in [fmLoad..fmJumpFar]) and ((WordSize = 8) or (Form < fmGetControl) and (Form <> fmSignedWord)) then
        PrintForm(Encoder, Ord(Form), Forms[Form].Text, 1 shl Level, @Sample);
  PrintMacros(Encoder, WordSize, A0, F0);
end.
