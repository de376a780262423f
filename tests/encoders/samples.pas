{ Prints each form of a table with many operands: the bytes, a tab, and the listing. }
unit Samples;

{$mode objfpc}{$H+}

interface

uses Codegen.Forms;

type
  { Gives a value that the field can hold in an instruction of this size. }
  TSampler = function(const Text: string; Field: Char; Size, Variant: Integer): Int64;

procedure Start(Encoder: TFormAssembler);
{ Prints what was emitted since Start. }
procedure Print(Encoder: TFormAssembler);
procedure PrintForm(Encoder: TFormAssembler; Index: Integer; const Text: string; Size: Integer; Sample: TSampler);
{ The macros that every such encoder has. }
procedure PrintMacros(Encoder: TFormAssembler; WordSize: Integer; First, FirstFloat: Integer);

implementation

uses IR.Fragments;

procedure Start(Encoder: TFormAssembler);
begin
  Encoder.IsListing := True;
  Encoder.Start(0);
end;

procedure Print(Encoder: TFormAssembler);
var
  Fragment: TFragment;
  Index: Integer;
begin
  Fragment := Encoder.Finish(NoGlobal);
  for Index := 0 to Fragment.Bytes.Count - 1 do
    Write(Fragment.Bytes.Bytes[Index], ' ');
  Write(#9);
  for Index := 1 to Length(Fragment.Listing) do
    if Fragment.Listing[Index] = #10 then
      Write(';')
    else
      Write(Fragment.Listing[Index]);
  WriteLn;
  Start(Encoder);
end;

procedure PrintForm(Encoder: TFormAssembler; Index: Integer; const Text: string; Size: Integer; Sample: TSampler);
var
  Variant, Place: Integer;
  Values: array of Int64;
begin
  for Variant := 0 to 63 do
  begin
    Values := nil;
    for Place := 1 to Length(Text) do
      if Text[Place] = '%' then
        Values := Concat(Values, [Sample(Text, Text[Place + 1], Size, Variant)]);
    Encoder.EmitForm(Index, Size, Values);
    Print(Encoder);
  end;
end;

procedure PrintMacros(Encoder: TFormAssembler; WordSize: Integer; First, FirstFloat: Integer);
var
  Bit, Level, Step: Integer;
  Value: Int64;
  Kind: TAccessKind;
begin
  for Bit := 0 to 8 * WordSize - 2 do
    for Step := -8 to 8 do
    begin
      Value := (Int64(1) shl Bit + 4 * Step) * (1 - 2 * Ord(Odd(Bit + Step)));
      Encoder.LoadConstant(First, WordSize, Value);
      Encoder.LoadConstant(First, 4, LongInt(Value * $9E3779B1));
      if Bit < 30 then
        for Kind := acLoad to acStore do
          for Level := 0 to 2 + Ord((WordSize = 8) and (Kind <> acLoadSigned)) do
          begin
            Encoder.Access(Kind, 1 shl Level, First + Level, First + 4, Value);
            Encoder.Access(Kind, 1 shl Level, First + Level, Encoder.StackPointer, Value);
            if (Level >= 2) and (Kind <> acLoadSigned) and (WordSize = 8) then
              Encoder.Access(Kind, 1 shl Level, FirstFloat + Bit, First + Bit and 1 * (Encoder.StackPointer - First),
                Value);
          end;
      if (Bit < 30) and (Value <> 0) then
      begin
        Encoder.AddOffset(First, Encoder.StackPointer, Value);
        Encoder.AddOffset(Encoder.StackPointer, Encoder.StackPointer, Value);
      end;
      Print(Encoder);
    end;
end;

end.
