{ The values that the compiler knows before the program runs.

  A constant has no type of its own: the symbol or expression that holds it says how to read it. It is a small plain
  record. The characters of a text and the members of a set live outside it, never change, and are never freed. }
unit Model.Constants;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  TConstantKind = (
    ckNone,     { no value, after an error }
    ckOrdinal,  { Ordinal: an integer, character, Boolean, enumeration, Comp, Currency times 10,000, or a pointer (nil
                  is 0, for a method pointer and a dynamic array too); extended to 64 bits as its type's sign says }
    ckReal,     { Ordinal and Exponent: the significand, and the sign with the exponent, of an 80-bit x87 number that
                  is already rounded to its type }
    ckText,     { Data: Count bytes }
    ckWideText, { Data: Count UTF-16 code units }
    ckSet       { Data: a TByteSet of the members' ordinals }
  );

  TByteSet = set of Byte;
  PByteSet = ^TByteSet;

  PConstant = ^TConstant;
  TConstant = record
    Ordinal: Int64;
    Data: Pointer;
    Count: Integer;
    Exponent: Word;
    Kind: TConstantKind;
    { The bytes of a ckText, or of a ckWideText's code units. }
    function Text: AnsiString;
    { The character of a text of either width, counted from 0. }
    function CodeAt(Index: Integer): Integer;
    function Members: TByteSet;
  end;

function NoConstant: TConstant;
function OrdinalConstant(Value: Int64): TConstant;
function RealConstant(Significand: QWord; SignAndExponent: Word): TConstant;
function TextConstant(const Text: AnsiString): TConstant;
{ Units holds two bytes for each code unit, the low one first. }
function WideTextConstant(const Units: AnsiString): TConstant;
function SetConstant(const Members: TByteSet): TConstant;
function SameConstant(const A, B: TConstant): Boolean;

implementation

function ByteCount(const Value: TConstant): Integer;
begin
  if Value.Kind = ckWideText then
    Result := 2 * Value.Count
  else
    Result := Value.Count;
end;

function TConstant.Text: AnsiString;
begin
  Result := '';
  SetLength(Result, ByteCount(Self));
  if Count > 0 then
    Move(Data^, Result[1], Length(Result));
end;

function TConstant.CodeAt(Index: Integer): Integer;
begin
  if Kind = ckWideText then
    Result := PByte(Data)[2 * Index] or (PByte(Data)[2 * Index + 1] shl 8)
  else
    Result := PByte(Data)[Index];
end;

function TConstant.Members: TByteSet;
begin
  Result := PByteSet(Data)^;
end;

function NoConstant: TConstant;
begin
  Result.Ordinal := 0;
  Result.Data := nil;
  Result.Count := 0;
  Result.Exponent := 0;
  Result.Kind := ckNone;
end;

function OrdinalConstant(Value: Int64): TConstant;
begin
  Result := NoConstant;
  Result.Kind := ckOrdinal;
  Result.Ordinal := Value;
end;

function RealConstant(Significand: QWord; SignAndExponent: Word): TConstant;
begin
  Result := NoConstant;
  Result.Kind := ckReal;
  Result.Ordinal := Int64(Significand);
  Result.Exponent := SignAndExponent;
end;

function WithData(Kind: TConstantKind; Source: Pointer; Size: Integer): TConstant;
begin
  Result := NoConstant;
  Result.Kind := Kind;
  Result.Count := Size;
  if Size > 0 then
  begin
    GetMem(Result.Data, Size);
    Move(Source^, Result.Data^, Size);
  end;
end;

function TextConstant(const Text: AnsiString): TConstant;
begin
  Result := WithData(ckText, Pointer(Text), Length(Text));
end;

function WideTextConstant(const Units: AnsiString): TConstant;
begin
  Result := WithData(ckWideText, Pointer(Units), Length(Units));
  Result.Count := Length(Units) div 2;
end;

function SetConstant(const Members: TByteSet): TConstant;
begin
  Result := WithData(ckSet, @Members, SizeOf(TByteSet));
end;

function SameConstant(const A, B: TConstant): Boolean;
begin
  Result := (A.Kind = B.Kind) and (A.Ordinal = B.Ordinal) and (A.Exponent = B.Exponent) and (A.Count = B.Count) and
    ((A.Count = 0) or (CompareByte(A.Data^, B.Data^, ByteCount(A)) = 0));
end;

end.
