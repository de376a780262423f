{ Sets of integers that are cheap to compute with: an interval that may have one hole, and the bits known to be zero.

  Bounds are signed. The hole serves what an interval cannot: a sum that wraps, an unsigned bound, the low byte of a
  small signed number, or a value that is not zero. Each operation gives a set that holds every possible result. }
unit Opt.Intervals;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses IR.Opcodes;

type
  TRange = record
    { The set is empty if Low > High. }
    Low, High: Int64;
    { Strictly inside the bounds. There is no hole if HoleLow > HoleHigh. }
    HoleLow, HoleHigh: Int64;
    { Of the value as sign-extended to 64 bits. }
    Zeros: QWord;
  end;

  TVerdict = (veNever, veAlways, veUnknown);

function Span(Low, High: Int64): TRange;
function Exactly(Bits: Int64): TRange;
function Anything(ValueType: TValueType): TRange;
function Nothing: TRange;
{ The values that an extension or load of this width can give. }
function RangeOfWidth(ValueType: TValueType; Width: TWidth): TRange;

function IsEmpty(const Range: TRange): Boolean; inline;
function HasHole(const Range: TRange): Boolean; inline;
function IsWithin(const Range, Bounds: TRange): Boolean; inline;
function Holds(const Range: TRange; Bits: Int64): Boolean;
function Union(const First, Second: TRange): TRange;
function Intersection(const First, Second: TRange): TRange;

{ For opAdd to opHighestBit. Results that trap are left out. }
function RangeOfOperation(Op: TOpcode; ValueType: TValueType; const A, B: TRange): TRange;
function RangeOfExtension(Width: TWidth; const A: TRange): TRange;
{ Whether an opAdd, opSubtract or opMultiply is sure not to wrap, as signed numbers. }
function StaysInRange(Op: TOpcode; ValueType: TValueType; const A, B: TRange): Boolean;

{ The members of A for which A Condition B can hold. }
function Restricted(const A: TRange; Condition: TCondition; const B: TRange): TRange;
function Verdict(const A: TRange; Condition: TCondition; const B: TRange): TVerdict;

implementation

uses Base.BitSets, IR.Arithmetic;

function Least(A, B: Int64): Int64; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function Greatest(A, B: Int64): Int64; inline;
begin
  if A > B then
    Result := A
  else
    Result := B;
end;

{ All the bits from the highest one of Bits down. }
function Smeared(Bits: QWord): QWord;
begin
  Result := 0;
  if Bits <> 0 then
    Result := High(QWord) shr (63 - HighestBit(Bits));
end;

function Span(Low, High: Int64): TRange;
begin
  Result.Low := Low;
  Result.High := High;
  Result.HoleLow := 1;
  Result.HoleHigh := 0;
  if Low = High then
    Result.Zeros := not QWord(Low)
  else if Low >= 0 then
    Result.Zeros := not Smeared(QWord(High))
  else
    Result.Zeros := 0;
end;

function Exactly(Bits: Int64): TRange;
begin
  Result := Span(Bits, Bits);
end;

function Anything(ValueType: TValueType): TRange;
begin
  Result := Span(LeastOf(ValueType), GreatestOf(ValueType));
end;

function Nothing: TRange;
begin
  Result := Span(1, 0);
end;

function RangeOfWidth(ValueType: TValueType; Width: TWidth): TRange;
var
  Count: Int64;
begin
  Count := Int64(1) shl (8 * WidthSizes[Width]);
  if Width = wdWhole then
    Result := Anything(ValueType)
  else if Width in SignedWidths then
    Result := Span(-Count div 2, Count div 2 - 1)
  else
    Result := Span(0, Count - 1);
end;

function IsEmpty(const Range: TRange): Boolean;
begin
  Result := Range.Low > Range.High;
end;

function HasHole(const Range: TRange): Boolean;
begin
  Result := Range.HoleLow <= Range.HoleHigh;
end;

function IsWithin(const Range, Bounds: TRange): Boolean;
begin
  Result := (Range.Low >= Bounds.Low) and (Range.High <= Bounds.High);
end;

function Holds(const Range: TRange; Bits: Int64): Boolean;
begin
  Result := (Bits >= Range.Low) and (Bits <= Range.High) and ((Bits < Range.HoleLow) or (Bits > Range.HoleHigh)) and
    (QWord(Bits) and Range.Zeros = 0);
end;

{ Keeps the larger of the range's hole and this one, which must not pass its bounds. }
procedure OfferHole(var Range: TRange; Low, High: Int64);
begin
  if (Low <= High) and (not HasHole(Range) or (QWord(High - Low) > QWord(Range.HoleHigh - Range.HoleLow))) then
  begin
    Range.HoleLow := Low;
    Range.HoleHigh := High;
  end;
end;

{ Offers the parts of Owner's hole that Other leaves free. }
procedure OfferFreeParts(var Range: TRange; const Owner, Other: TRange);
begin
  if not HasHole(Owner) then
    Exit;
  if Other.Low > Owner.HoleLow then
    OfferHole(Range, Owner.HoleLow, Least(Owner.HoleHigh, Other.Low - 1));
  if Other.High < Owner.HoleHigh then
    OfferHole(Range, Greatest(Owner.HoleLow, Other.High + 1), Owner.HoleHigh);
  if HasHole(Other) then
    OfferHole(Range, Greatest(Owner.HoleLow, Other.HoleLow), Least(Owner.HoleHigh, Other.HoleHigh));
end;

function Union(const First, Second: TRange): TRange;
var
  Joined: TRange;
begin
  if IsEmpty(First) then
    Exit(Second);
  if IsEmpty(Second) then
    Exit(First);
  Joined := Span(Least(First.Low, Second.Low), Greatest(First.High, Second.High));
  Joined.Zeros := Joined.Zeros or First.Zeros and Second.Zeros;
  if Least(First.High, Second.High) < Greatest(First.Low, Second.Low) then
    OfferHole(Joined, Least(First.High, Second.High) + 1, Greatest(First.Low, Second.Low) - 1);
  OfferFreeParts(Joined, First, Second);
  OfferFreeParts(Joined, Second, First);
  Result := Joined;
end;

function Without(const Range: TRange; Low, High: Int64): TRange;
begin
  Result := Range;
  if (Low > High) or (High < Result.Low) or (Low > Result.High) then
    Exit;
  if HasHole(Result) and (Low <= Result.HoleHigh + 1) and (High >= Result.HoleLow - 1) then
  begin
    Low := Least(Low, Result.HoleLow);
    High := Greatest(High, Result.HoleHigh);
    Result.HoleLow := 1;
    Result.HoleHigh := 0;
  end;
  if (Low <= Result.Low) and (High >= Result.High) then
    Result := Nothing
  else if Low <= Result.Low then
    Result.Low := High + 1
  else if High >= Result.High then
    Result.High := Low - 1
  else
    OfferHole(Result, Low, High);
end;

function Intersection(const First, Second: TRange): TRange;
var
  Common: TRange;
begin
  Common := Span(Greatest(First.Low, Second.Low), Least(First.High, Second.High));
  Common.Zeros := Common.Zeros or First.Zeros or Second.Zeros;
  if Int64(Common.Zeros) < 0 then
  begin
    Common.Low := Greatest(Common.Low, 0);
    Common.High := Least(Common.High, Int64(not Common.Zeros));
  end;
  if HasHole(First) then
    Common := Without(Common, First.HoleLow, First.HoleHigh);
  if HasHole(Second) then
    Common := Without(Common, Second.HoleLow, Second.HoleHigh);
  if (Common.Low = Common.High) and not Holds(Common, Common.Low) then
    Common := Nothing;
  Result := Common;
end;

function WithZeros(const Range: TRange; Zeros: QWord): TRange;
var
  Bits: TRange;
begin
  Bits := Anything(vtI64);
  Bits.Zeros := Zeros;
  Result := Intersection(Range, Bits);
end;

{ The Count + 1 numbers from Start up, each cut to Width; wdWhole cuts to 64 bits. }
function WrappedRun(Width: TWidth; Start: Int64; Count: QWord): TRange;
var
  All: TRange;
  Stop: Int64;
begin
  All := RangeOfWidth(vtI64, Width);
  if Count >= QWord(All.High - All.Low) then
    Exit(All);
  Stop := ExtendBits(Width, Start + Int64(Count));
  Start := ExtendBits(Width, Start);
  if Start <= Stop then
    Result := Span(Start, Stop)
  else
    Result := Without(All, Stop + 1, Start - 1);
end;

{ Each member of A, plus anything from Low to High, cut to Width. }
function WrappedSum(Width: TWidth; const A: TRange; Low, High: Int64): TRange;

  function Piece(First, Last: Int64): TRange;
  var
    Count: QWord;
  begin
    Count := QWord(Last - First) + QWord(High - Low);
    if Count < QWord(High - Low) then
      Count := not QWord(0);
    Result := WrappedRun(Width, First + Low, Count);
  end;

begin
  if HasHole(A) then
    Result := Union(Piece(A.Low, A.HoleLow - 1), Piece(A.HoleHigh + 1, A.High))
  else
    Result := Piece(A.Low, A.High);
end;

function RangeOfExtension(Width: TWidth; const A: TRange): TRange;
begin
  Result := WrappedSum(Width, A, 0, 0);
  if A.Zeros <> 0 then
    Result := WithZeros(Result, not QWord(ExtendBits(Width, Int64(not A.Zeros))));
end;

function TrailingZeros(const Range: TRange): Integer;
begin
  Result := LowestBit(not Range.Zeros or QWord(1) shl 30);
end;

function LowMask(Count: Integer): QWord; inline;
begin
  Result := QWord(1) shl Count - 1;
end;

function MagnitudeBits(const Range: TRange): Integer;
begin
  Result := HighestBit(QWord(Greatest(Range.High, not Range.Low)) or 1) + 1;
end;

function StaysInRange(Op: TOpcode; ValueType: TValueType; const A, B: TRange): Boolean;
begin
  case Op of
    opAdd:
      Result := (A.High <= GreatestOf(ValueType) - Greatest(B.High, 0)) and
        (A.Low >= LeastOf(ValueType) - Least(B.Low, 0));
    opSubtract:
      Result := (A.High <= GreatestOf(ValueType) + Least(B.Low, 0)) and
        (A.Low >= LeastOf(ValueType) + Greatest(B.High, 0));
  else
    Result := MagnitudeBits(A) + MagnitudeBits(B) < BitCount(ValueType) - 1;
  end;
end;

function ProductRange(ValueType: TValueType; const A, B: TRange): TRange;
var
  Low, High: Int64;
begin
  Result := Anything(ValueType);
  if MagnitudeBits(A) + MagnitudeBits(B) <= 62 then
  begin
    Low := Least(Least(A.Low * B.Low, A.Low * B.High), Least(A.High * B.Low, A.High * B.High));
    High := Greatest(Greatest(A.Low * B.Low, A.Low * B.High), Greatest(A.High * B.Low, A.High * B.High));
    Result := WrappedRun(WidthOfSize(vtI64, TypeSizes[ValueType], True), Low, QWord(High - Low));
  end;
  Result.Zeros := Result.Zeros or LowMask(Least(TrailingZeros(A) + TrailingZeros(B), 30));
end;

function DivisionRange(Op: TOpcode; ValueType: TValueType; const A, B: TRange): TRange;
var
  Largest: Int64;
begin
  Result := Anything(ValueType);
  Largest := Greatest(B.High - Ord(B.High > 0), not B.Low);
  case Op of
    opDivideSigned, opDivideUnsigned:
      if (B.Low > 0) and ((Op = opDivideSigned) or (A.Low >= 0)) then
        Result := Span(Least(A.Low div B.Low, A.Low div B.High), Greatest(A.High div B.Low, A.High div B.High))
      else if (A.Low >= 0) and ((Op = opDivideUnsigned) or (B.Low >= 0)) then
        Result := Span(0, A.High)
      else if (B.Low > 1) and (Op = opDivideUnsigned) then
        Result := Span(0, Int64(AsUnsigned(ValueType, -1) div QWord(B.Low)));
    opRemainderSigned: Result := Span(Least(0, Greatest(A.Low, -Largest)), Greatest(0, Least(A.High, Largest)));
  else
    if B.Low >= 0 then
      Result := Span(0, Largest);
    if A.Low >= 0 then
      Result := Span(0, Least(A.High, Result.High));
  end;
end;

function ShiftRange(Op: TOpcode; ValueType: TValueType; const A, B: TRange): TRange;
var
  Count: Integer;
begin
  Result := Anything(ValueType);
  Count := B.Low and (BitCount(ValueType) - 1);
  if B.Low <> B.High then
  begin
    if (Op = opShiftRightSigned) or (Op = opShiftRightUnsigned) and (A.Low >= 0) then
      Result := Span(Least(A.Low, 0), Greatest(A.High, 0));
  end
  else if Op = opShiftLeft then
    Result := WithZeros(ProductRange(ValueType, A, Exactly(Wrapped(ValueType, Int64(1) shl Count))),
      not QWord(Wrapped(ValueType, Int64(not A.Zeros shl Count))))
  else if (Op = opShiftRightSigned) or (A.Low >= 0) or (Count = 0) then
    Result := WithZeros(Span(SarInt64(A.Low, Count), SarInt64(A.High, Count)), QWord(SarInt64(Int64(A.Zeros), Count)))
  else
    Result := Span(0, Int64(AsUnsigned(ValueType, Int64(not A.Zeros)) shr Count));
end;

function RangeOfOperation(Op: TOpcode; ValueType: TValueType; const A, B: TRange): TRange;
var
  Width: TWidth;
begin
  Width := WidthOfSize(vtI64, TypeSizes[ValueType], True);
  Result := Anything(ValueType);
  case Op of
    opAdd: Result := WrappedSum(Width, A, B.Low, B.High);
    opSubtract: Result := WrappedSum(Width, A, -B.High, -B.Low);
    opNegate: Result := WrappedRun(Width, -A.High, QWord(A.High - A.Low));
    opNot: Result := Span(not A.High, not A.Low);
    opMultiply: Result := ProductRange(ValueType, A, B);
    opDivideSigned..opRemainderUnsigned: Result := DivisionRange(Op, ValueType, A, B);
    opShiftLeft..opShiftRightSigned: Result := ShiftRange(Op, ValueType, A, B);
    opLowestBit, opHighestBit: Result := Span(0, BitCount(ValueType) - 1);
    opOr, opXor: Result := WithZeros(Result, A.Zeros and B.Zeros);
    opAnd:
      begin
        if A.Low >= 0 then
          Result := Span(0, A.High);
        if B.Low >= 0 then
          Result := Span(0, Least(B.High, Result.High));
        Result := WithZeros(Result, A.Zeros or B.Zeros);
      end;
  end;
  if Op in [opAdd, opSubtract] then
    Result.Zeros := Result.Zeros or LowMask(Least(TrailingZeros(A), TrailingZeros(B)));
end;

{ A run from 0 up, or one up to -1, in the unsigned order: the numbers that are at most, or at least, some member. }
function UnsignedRun(const Range: TRange; Upwards, IsStrict: Boolean): TRange;
var
  Bound: Int64;
begin
  if Upwards then
    Bound := Range.Low
  else
    Bound := Range.High;
  if (Range.Low < 0) and (Range.High >= 0) then
    Bound := Ord(Upwards) - 1;
  if IsStrict and (Bound = -Ord(Upwards)) then
    Result := Nothing
  else if Upwards then
    Result := WrappedRun(wdWhole, Bound + Ord(IsStrict), not QWord(Bound + Ord(IsStrict)))
  else
    Result := WrappedRun(wdWhole, 0, QWord(Bound - Ord(IsStrict)));
end;

function Restricted(const A: TRange; Condition: TCondition; const B: TRange): TRange;
var
  Allowed: TRange;
begin
  Allowed := Anything(vtI64);
  case Condition of
    cdEqual: Allowed := B;
    cdNotEqual:
      if B.Low = B.High then
        Allowed := Without(Allowed, B.Low, B.Low);
    cdLess: Allowed := Without(Allowed, B.High, Allowed.High);
    cdLessOrEqual: Allowed := Span(Allowed.Low, B.High);
    cdGreater: Allowed := Without(Allowed, Allowed.Low, B.Low);
    cdGreaterOrEqual: Allowed := Span(B.Low, Allowed.High);
  else
    Allowed := UnsignedRun(B, Condition in [cdAbove, cdAboveOrEqual], Condition in [cdBelow, cdAbove]);
  end;
  Result := Intersection(A, Allowed);
end;

function Verdict(const A: TRange; Condition: TCondition; const B: TRange): TVerdict;
begin
  if IsEmpty(Restricted(A, Condition, B)) then
    Result := veNever
  else if IsEmpty(Restricted(A, NegatedConditions[Condition], B)) then
    Result := veAlways
  else
    Result := veUnknown;
end;

end.
