{ Finds the 16-bit instruction that does the same as a 32-bit one. Nothing else needs to know that there are any. }
unit RiscV.Compression;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

const
  Incompressible = 0;

function Compressed(Instruction: Cardinal): Cardinal;
{ The numbered bits of Value, placed from bit Top downwards. That is how the specification writes an immediate. }
function Scattered(Value: Int64; Top: Integer; const Bits: array of Integer): Cardinal;
{ Whether three bits can name the register. }
function IsCommon(Number: Integer): Boolean; inline;

implementation

uses Codegen.Forms, RiscV.Forms;

type
  TFields = record
    Opcode, Operation, Variant, Target, Left, Right, Immediate: Integer;
  end;

function Scattered(Value: Int64; Top: Integer; const Bits: array of Integer): Cardinal;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 0 to High(Bits) do
    Result := Result or Cardinal(Value shr Bits[Index] and 1) shl (Top - Index);
end;

function IsCommon(Number: Integer): Boolean;
begin
  Result := Number shr 3 = 1;
end;

function WithSixBits(Bits: Cardinal; Target, Value: Integer): Cardinal;
begin
  Result := Bits or Target shl 7 or (Value and 32) shl 7 or (Value and 31) shl 2;
end;

function Addition(const Fields: TFields): Cardinal;
var
  Value: Integer;
begin
  Value := Fields.Immediate;
  Result := Incompressible;
  if (Fields.Left = X0) and FitsSigned(Value, 6) then
    Result := WithSixBits($4001, Fields.Target, Value)
  else if Value = 0 then
    Result := $8002 or Fields.Target shl 7 or Fields.Left shl 2
  else if (Fields.Target = Fields.Left) and FitsSigned(Value, 6) then
    Result := WithSixBits($0001, Fields.Target, Value)
  else if (Fields.Left = Sp) and (Fields.Target = Sp) and (Value and 15 = 0) and FitsSigned(Value, 10) then
    Result := $6101 or Scattered(Value, 12, [9]) or Scattered(Value, 6, [4, 6, 8, 7, 5])
  else if (Fields.Left = Sp) and IsCommon(Fields.Target) and (Value and not $3FC = 0) then
    Result := Scattered(Value, 12, [5, 4, 9, 8, 7, 6, 2, 3]) or (Fields.Target and 7) shl 2;
end;

function WithImmediate(const Fields: TFields): Cardinal;
begin
  Result := Incompressible;
  if Fields.Operation = 0 then
    Result := Addition(Fields)
  else if Fields.Target <> Fields.Left then
    Exit
  else if (Fields.Operation = 1) and (Fields.Immediate <> 0) then
    Result := WithSixBits($0002, Fields.Target, Fields.Immediate)
  else if IsCommon(Fields.Target) and (Fields.Operation = 5) and (Fields.Immediate and 63 <> 0) then
    Result := WithSixBits($8001 or Fields.Immediate and $400, Fields.Target and 7, Fields.Immediate)
  else if IsCommon(Fields.Target) and (Fields.Operation = 7) and FitsSigned(Fields.Immediate, 6) then
    Result := WithSixBits($8801, Fields.Target and 7, Fields.Immediate);
end;

function OnRegisters(const Fields: TFields; IsHalf: Boolean): Cardinal;
const
  { By operation, for variant 0. }
  Bitwise: array[0..7] of Cardinal = (0, 0, 0, 0, $8C21, 0, $8C41, $8C61);
var
  IsAddition: Boolean;
begin
  Result := Incompressible;
  IsAddition := (Fields.Operation = 0) and (Fields.Variant = 0);
  if (Fields.Target <> Fields.Left) or (Fields.Right = X0) then
    Exit;
  if IsAddition and not IsHalf then
    Exit($9002 or Fields.Target shl 7 or Fields.Right shl 2);
  if not IsCommon(Fields.Target) or not IsCommon(Fields.Right) then
    Exit;
  if IsAddition then
    Result := $9C21
  else if (Fields.Operation = 0) and (Fields.Variant = 32) then
    Result := $8C01 or Ord(IsHalf) shl 12
  else if Fields.Variant = 0 then
    Result := Bitwise[Fields.Operation];
  if Result <> Incompressible then
    Result := Result or (Fields.Target and 7) shl 7 or (Fields.Right and 7) shl 2;
end;

{ Words and doublewords have short forms, but for a float only the latter. }
function Access(const Fields: TFields; IsStore: Boolean; Data, Offset: Integer): Cardinal;
const
  { Which bits of the offset go where, by whether it is a doubleword's. }
  FromStack: array[Boolean, 0..4] of Integer = ((4, 3, 2, 7, 6), (4, 3, 8, 7, 6));
  ToStack: array[Boolean, 0..5] of Integer = ((5, 4, 3, 2, 7, 6), (5, 4, 3, 8, 7, 6));
  Others: array[Boolean, 0..1] of Integer = ((2, 6), (7, 6));
var
  IsFloat, IsDouble: Boolean;
  Bits: Cardinal;
begin
  Result := Incompressible;
  IsFloat := Fields.Opcode and 4 <> 0;
  IsDouble := Fields.Operation = 3;
  if not IsDouble and (IsFloat or (Fields.Operation <> 2)) then
    Exit;
  Bits := Ord(IsStore) shl 15 or Ord(not IsFloat) shl 14 or Ord(IsDouble) shl 13;
  if (Fields.Left = Sp) and (Offset and not (63 shl Fields.Operation) = 0) then
  begin
    if IsStore then
      Result := Bits or 2 or Scattered(Offset, 12, ToStack[IsDouble]) or Data shl 2
    else
      Result := Bits or 2 or Scattered(Offset, 12, [5]) or Data shl 7 or Scattered(Offset, 6, FromStack[IsDouble]);
  end
  else if IsCommon(Fields.Left) and IsCommon(Data) and (Offset and not (31 shl Fields.Operation) = 0) then
    Result := Bits or Scattered(Offset, 12, [5, 4, 3]) or (Fields.Left and 7) shl 7 or
      Scattered(Offset, 6, Others[IsDouble]) or (Data and 7) shl 2;
end;

function Compressed(Instruction: Cardinal): Cardinal;
var
  Fields: TFields;
  Upper: Integer;
begin
  Fields.Opcode := Instruction and $7F;
  Fields.Target := Instruction shr 7 and 31;
  Fields.Operation := Instruction shr 12 and 7;
  Fields.Left := Instruction shr 15 and 31;
  Fields.Right := Instruction shr 20 and 31;
  Fields.Variant := Instruction shr 25;
  Fields.Immediate := Integer(Instruction and $FFF00000) div $100000;
  Upper := Integer(Instruction and $FFFFF000) div $1000;
  Result := Incompressible;
  case Fields.Opcode of
    $03, $07: Result := Access(Fields, False, Fields.Target, Fields.Immediate);
    $23, $27: Result := Access(Fields, True, Fields.Right, Fields.Immediate and not 31 or Fields.Target);
    $13: Result := WithImmediate(Fields);
    $1B:
      if (Fields.Operation = 0) and (Fields.Target = Fields.Left) and FitsSigned(Fields.Immediate, 6) then
        Result := WithSixBits($2001, Fields.Target, Fields.Immediate);
    $33, $3B: Result := OnRegisters(Fields, Fields.Opcode = $3B);
    $37:
      if FitsSigned(Upper, 6) and (Upper <> 0) and (Fields.Target <> Sp) then
        Result := WithSixBits($6001, Fields.Target, Upper);
    $67:
      if (Fields.Immediate = 0) and (Fields.Target <= Ra) then
        Result := $8002 or Fields.Target shl 12 or Fields.Left shl 7;
  end;
end;

end.
