{ Prints the forms and the macros of AArch64, for a test to compare with what objdump reads. }
program EncodeAll;

{$mode objfpc}{$H+}

uses AArch64.Encoder, AArch64.Forms, AArch64.Target, Codegen.Forms, IR.Modules, Samples;

function Pattern(Size, Variant: Integer): Int64;
var
  Element, Place: Integer;
begin
  Element := 2 shl (Variant mod (4 + Size div 4));
  Result := Int64(1) shl (1 + Variant * 7 mod (Element - 1)) - 1;
  for Place := 1 to 64 div Element - 1 do
    Result := Result or Result shl Element;
  Result := Int64(RolQWord(QWord(Result), Variant * 5));
end;

function Sample(const Text: string; Field: Char; Size, Variant: Integer): Int64;
begin
  case Field of
    'd', 'z', 'u': Result := Variant mod 31;
    'n', 'b', 'w', 'p': Result := (Variant + 7) mod 31;
    'm', 'x', 'v': Result := (Variant + 13) mod 31;
    'a': Result := (Variant + 20) mod 31;
    'f', 'D': Result := V0 + Variant and 31;
    'g', 'N': Result := V0 + (Variant + 7) and 31;
    'h', 'M': Result := V0 + (Variant + 13) and 31;
    'i': Result := (1 + Variant * 64) shl (12 * (Variant and 1));
    'l': Result := Pattern(Size, Variant);
    'Z': Result := Int64(1 + Variant * 1031) shl (16 * (Variant mod (Size div 2)));
    'J': Result := not Sample(Text, 'Z', Size, Variant);
    'K': Result := Variant * 1031 + Variant mod (Size div 2) shl 16;
    's': Result := Variant mod 3 * 64 + Variant mod (8 * Size);
    'e': Result := 16 + 32 * (Variant and 1) + Variant mod 5;
    'L', 'r', 'S', '<', '>': Result := 1 + Variant mod (8 * Size - 1);
    'F': Result := 1 + Variant mod 15 + 256 * (1 + Variant mod 13);
    'c', 'C': Result := Variant mod 14;
    'W': Result := 1 + Variant mod 31;
    'k': Result := Variant and 1;
    'G': Result := 4 * Variant + Variant mod 4;
  else
    Result := 0;
  end;
end;

{ The macros reach the rest, but for those that the linker completes. }
const
  Reached = [fmScaled..fmStorePair, fmMovePattern, fmUndefined, fmPage..fmCall];

var
  Encoder: TEncoder;
  Form: TFormName;
  Level: Integer;

begin
  Encoder := TEncoder.Create(TModule.Create(AArch64Machine));
  Start(Encoder);
  for Form := Low(TFormName) to High(TFormName) do
    for Level := 0 to 3 do
      if not (Form in Reached) and ((Level >= 2) or (Form in [fmVectorAdd..fmVectorSigned, fmSplat])) and
        ((Level < 3) or (Form <> fmVectorMultiply)) then
        PrintForm(Encoder, Ord(Form), Forms[Form].Text, 1 shl Level, @Sample);
  for Form := fmIndexed to fmIndexedUnsigned do
    for Level := 1 to 4 do
      Encoder.EmitAccess(Form, acStore, 1 shl Level, [V0 * (Level div 3) + 3, 4, 5, Level]);
  for Level := 2 to 4 do
  begin
    Encoder.AccessPair(acLoad, 1 shl Level, V0 + 3, V0 + 30, 5, -64 * (1 shl Level));
    Encoder.AccessPair(acStore, 4 + 4 * (Level and 1), Xzr, 7, Sp, 24 * Level);
  end;
  Encoder.Trap;
  Print(Encoder);
  PrintMacros(Encoder, 8, 0, V0);
end.
