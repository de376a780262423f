{ The elementary functions, in ValReal's own arithmetic for the CPUs that have no instructions for them.

  Each reduces its argument to a small remainder and sums a Taylor series there. Constants and table entries are kept as
  a short head, whose multiples are exact, and a tail. The head is added last, so the result is seldom off by more than
  its own rounding. Errors are raised by the FPU, through an operation that has the same fault. }
unit System.Maths;

{$mode objfpc}{$H+}

interface

uses System.Types;

function Exp(X: ValReal): ValReal;
function Ln(X: ValReal): ValReal;
function Sin(X: ValReal): ValReal;
function Cos(X: ValReal): ValReal;
function ArcTan(X: ValReal): ValReal;

implementation

uses System.Machine;

type
  TSplit = array[0..1] of Double;

const
  IsExtended = SizeOf(ValReal) > SizeOf(Double);
  ExponentPlace = SizeOf(ValReal) div 2 - 1; { the word that holds the sign and the exponent }
  ExponentShift = 4 * Ord(not IsExtended);
  Bias = $3FFF shr ExponentShift;
  One = ValReal(1.0); { a quotient of two integers would be folded as a Double }
  TwoTo64 = 18446744073709551616.0;

  Ln2Head = 0.69314718060195446014404296875;
  Ln2Tail = -4.200915072681084729182343E-11;
  HalfPiHead = 1.570796326734125614166259765625;
  HalfPiMiddle = 0.000000000060771005090144714078093102216371335089206695556640625;
  HalfPiTail = -2.508278806334166011778664E-20;

  { Two to the power of N / 32. }
  Powers: array[0..31] of TSplit = (
    (1.0, 0.0), (1.0218971486541166, 5.109225028973444e-17), (1.044273782427414, -1.3652570786965167e-16),
    (1.0671404006768235, 1.4304606525661549e-16), (1.0905077326652575, 1.915767841269066e-16),
    (1.1143867425958924, 1.0410278456845571e-16), (1.1387886347566916, 8.912812676025408e-17),
    (1.1637248587775777, -1.8375255655579038e-16), (1.1892071150027212, -1.8222445261037485e-16),
    (1.2152473599804687, 1.4491829799821643e-16), (1.241857812073484, 4.658027591836937e-17),
    (1.2690509571917334, -2.1937667279368913e-16), (1.2968395546510099, -1.96662102130143e-16),
    (1.3252366431597413, -2.8587312100388614e-17), (1.3542555469368929, -1.4503512112700143e-16),
    (1.3839098819638318, 1.5433948833708346e-16), (1.414213562373095, 1.2537167179050217e-16),
    (1.4451808069770467, -3.0237581349939873e-17), (1.4768261459394991, 1.8720465935610334e-16),
    (1.5091644275934226, 1.203990721496018e-16), (1.542210825407941, -1.425462568280551e-16),
    (1.5759808451078863, 2.11907688453753e-16), (1.6104903319492543, 2.4707192569797888e-17),
    (1.6457554781539647, 1.2078780578828357e-16), (1.6817928305074292, -1.4005450471921633e-16),
    (1.7186192981224777, 2.035308007424002e-16), (1.7562521603732995, 2.960140695448873e-17),
    (1.7947090750031074, -2.0381714649711923e-16), (1.8340080864093427, -1.8921353268257503e-16),
    (1.8741676341102997, 1.6081697079498988e-16), (1.9152065613971474, -1.0619946056195963e-16),
    (1.9571441241754002, 8.960767791036668e-17));

  { The logarithm of N / 64. }
  Logarithms: array[48..96] of TSplit = (
    (-0.28768207249231637, 4.053543780278539e-11), (-0.26706278533674777, 8.770251924838942e-11),
    (-0.2468600778374821, -9.404370311993247e-11), (-0.22705745068378747, 4.844138023690714e-11),
    (-0.20763936475850642, -1.9738084340965946e-11), (-0.18859116989187896, 8.432894015786108e-11),
    (-0.16989903687499464, 7.959716268154532e-11), (-0.15154989808797836, -3.922257480358044e-11),
    (-0.13353139255195856, -7.25640622027401e-11), (-0.1158318156376481, 1.1252640052221784e-10),
    (-0.09844007273204625, -8.120627337426309e-11), (-0.08134563942439854, -2.955386443684187e-11),
    (-0.0645385212264955, 8.892433270634855e-11), (-0.048009219113737345, -7.262326301018234e-11),
    (-0.03174869832582772, 1.1247416624070612e-11), (-0.01574835693463683, -3.3502337323980175e-11), (0.0, 0.0),
    (0.015504186507314444, 2.865081056259721e-11), (0.03077165875583887, -8.908518263116906e-11),
    (0.04580953600816429, 2.3129916553214912e-11), (0.0606246218085289, 7.905942434121756e-12),
    (0.07522342121228576, 2.5301768633786004e-11), (0.0896121587138623, -2.4175167299176948e-11),
    (0.10379679361358285, 6.806071532349833e-11), (0.11778303561732173, 3.906172487875993e-11),
    (0.1315763578750193, -8.63000393161911e-11), (0.14518200978636742, 5.8130480900099126e-11),
    (0.158605030272156, -9.551741604395793e-11), (0.17185025685466826, 7.199096271943244e-11),
    (0.18492233846336603, 3.0645961017175074e-11), (0.19782574335113168, -2.1211797264991407e-11),
    (0.21056476910598576, 1.3638769807710745e-12), (0.22314355126582086, 4.838889490356316e-11),
    (0.23556607123464346, 7.812344975751986e-11), (0.24783616396598518, -6.140392216684597e-11),
    (0.2599575244821608, -4.5234739683804296e-11), (0.27193371555767953, -7.403777512676557e-11),
    (0.28376817307434976, 5.629483733768491e-11), (0.2954642130061984, -1.1236252983280051e-10),
    (0.30702503537759185, -8.267998629828855e-11), (0.3184537310153246, 1.0321002321991519e-10),
    (0.3297532864380628, -6.559480524154642e-11), (0.3409265868831426, 8.745061978232308e-11),
    (0.35197642305865884, 9.851934638335273e-11), (0.3629054937046021, -1.5233669168999384e-11),
    (0.3737164097838104, 9.773703700045154e-12), (0.3844116989057511, 4.580930611560082e-12),
    (0.39499380835331976, -1.1245078603087404e-10), (0.4054651081096381, -1.4737129240254587e-12));

  { The arc tangent of N / 16. }
  Angles: array[0..16] of TSplit = (
    (0.0, 0.0), (0.062418810091912746, -9.595539795546425e-11), (0.12435499439015985, 1.56601589679182e-10),
    (0.18534795008599758, -9.030281659590763e-11), (0.24497866304591298, 8.095117313875729e-11),
    (0.3028848683461547, 2.8816715771737734e-11), (0.35877067036926746, -9.869524328816197e-11),
    (0.4124104417860508, -1.8866348960899778e-10), (0.4636476091109216, -1.101155051083756e-10),
    (0.5123894601128995, 1.9783816481174262e-10), (0.5585993151180446, 2.255178211796381e-10),
    (0.6022873460315168, 1.0344739129210804e-10), (0.6435011089779437, -1.8465927202592612e-10),
    (0.682316554710269, 1.6447910395223077e-10), (0.7188299996778369, -5.621238957199952e-11),
    (0.7531512808054686, 1.5672583025960264e-10), (0.7853981633670628, 3.038550253253096e-11));

  { The bits of 2 / Pi after the point: enough to reduce any Double. }
  TwoOverPi: array[0..37] of LongWord = (
    $A2F9836E, $4E441529, $FC2757D1, $F534DDC0, $DB629599, $3C439041, $FE5163AB, $DEBBC561, $B7246E3A, $424DD2E0,
    $06492EEA, $09D1921C, $FE1DEB1C, $B129A73E, $E88235F5, $2EBB4484, $E99C7026, $B45F7E41, $3991D639, $835339F4,
    $9C845F8B, $BDF9283B, $1FF897FF, $DE05980F, $EF2F118B, $5A0A6D1F, $6D367ECF, $27CB09B7, $4F463F66, $9E5FEA2D,
    $7527BAC7, $EBE5F17B, $3D0739F7, $8A5292EA, $6BFB5FB1, $1F8D5D08, $56033046, $FC7B6BAB);

{ Bias + 1 for an infinity or a NaN, and -Bias for zero or a denormal. }
function ExponentOf(X: ValReal): SizeInt;
begin
  Result := (PWord(@X)[ExponentPlace] and $7FFF) shr ExponentShift - Bias;
end;

function IsNegative(X: ValReal): Boolean;
begin
  Result := PSmallInt(@X)[ExponentPlace] < 0;
end;

function IsNumber(X: ValReal): Boolean;
begin
  Result := (ExponentOf(X) <= Bias) or (PQWord(@X)^ shl (1 + 11 * Ord(not IsExtended)) = 0);
end;

function PowerOfTwo(Exponent: SizeInt): ValReal;
var
  Bits: QWord;
begin
  Bits := QWord(Exponent + 1023) shl 52;
  if Abs(Exponent) < 1023 then
    Exit(PDouble(@Bits)^);
  Result := PowerOfTwo(Exponent div 2) * PowerOfTwo(Exponent - Exponent div 2);
end;

function Exp(X: ValReal): ValReal;
const
  Limit = 1.25 * Bias; { past overflow and underflow, yet both halves of the scale are in range }
var
  Steps, Twos: SizeInt;
  R, Head, Tail: ValReal;
begin
  if (ExponentOf(X) > Bias) and not (IsNumber(X) and IsNegative(X)) then
    Exit(X);
  if X < -Limit then
    Exit(0);
  if X > Limit then
    X := Limit;
  Steps := Round(X * (32 / Ln2Head));
  R := Steps;
  R := (X - R * (Ln2Head / 32)) - R * (Ln2Tail / 32);
  Tail := Sqr(R);
  R := R + Tail * ((One / 2 + R * (One / 6)) + Tail * ((One / 24 + R * (One / 120)) +
    Tail * ((One / 720 + R * (One / 5040)) + Tail * (One / 40320))));
  Head := Powers[Steps and 31, 0];
  Tail := Powers[Steps and 31, 1];
  Twos := ShiftArithmetic(Steps, 5);
  Result := (Head + (Tail + (Head + Tail) * R)) * PowerOfTwo(Twos div 2) * PowerOfTwo(Twos - Twos div 2);
end;

function LnOfNormal(X: ValReal; Twos: SizeInt): ValReal;
var
  Exponent, Step: SizeInt;
  Near, G, Square, Head, Scale: ValReal;
begin
  Exponent := ExponentOf(X);
  X := X * PowerOfTwo(-Exponent);
  if X >= 1.5 then
  begin
    X := X * 0.5;
    Inc(Exponent);
  end;
  Step := Round(X * 64);
  Near := Step;
  G := (X * 64 - Near) / Near;
  Square := Sqr(G);
  Result := Square * ((G * (One / 3) - One / 2) + Square * ((G * (One / 5) - One / 4) +
    Square * ((G * (One / 7) - One / 6) + Square * ((G * (One / 9) - One / 8) - Square * (One / 10)))));
  Scale := Exponent + Twos;
  Head := Scale * Ln2Head + Logarithms[Step, 0];
  X := Head + G;
  Result := X + (((Head - X) + G) + (Result + (Scale * Ln2Tail + Logarithms[Step, 1])));
end;

function Ln(X: ValReal): ValReal;
begin
  if not IsNumber(X) then
    Result := X
  else if X < 0 then
    Result := Sqrt(X)
  else if X = 0 then
    Result := -1 / Abs(X)
  else if ExponentOf(X) > Bias then
    Result := X
  else if ExponentOf(X) = -Bias then
    Result := LnOfNormal(X * TwoTo64, -64)
  else
    Result := LnOfNormal(X, 0);
end;

type
  { An angle: Quarters right angles, and a rest of at most half of one. }
  TReduced = record
    Quarters: SizeInt;
    Head, Tail: ValReal;
  end;

{ The 64 bits of 2 / Pi that start Skipped bits after the point. }
function TwoOverPiBits(Skipped: SizeInt): QWord;
var
  Place: SizeInt;
begin
  Result := 0;
  for Place := Skipped to Skipped + 63 do
  begin
    Result := Result shl 1;
    if (Place >= 0) and (Place shr 5 <= High(TwoOverPi)) then
      Inc(Result, (TwoOverPi[Place shr 5] shr (31 - Place and 31)) and 1);
  end;
end;

{ Multiplies by just those bits of 2 / Pi that give two bits of quarters and 126 of fraction (Payne and Hanek, 1983). }
function ReduceLarge(X: ValReal): TReduced; noinline;
var
  Mantissa, Upper, Lower, Carry: QWord;
  Skipped: SizeInt;
  Fraction: ValReal;
begin
  Mantissa := PQWord(@X)^ shl (11 * Ord(not IsExtended)) or QWord(1) shl 63;
  Skipped := ExponentOf(X) - 63 - 2;
  Carry := MultiplyHigh(Mantissa, TwoOverPiBits(Skipped + 128));
  Lower := Mantissa * TwoOverPiBits(Skipped + 64) + Carry;
  Upper := Mantissa * TwoOverPiBits(Skipped) + MultiplyHigh(Mantissa, TwoOverPiBits(Skipped + 64));
  Inc(Upper, Ord(Lower < Carry));
  Result.Quarters := (Upper + QWord(1) shl 61) shr 62;
  Fraction := Int64(Lower shr 1);
  Result.Head := Int64(Upper shl 2);
  Result.Head := (Result.Head + Fraction * (8 / TwoTo64)) * (Pi / 2 / TwoTo64);
  Result.Tail := 0;
end;

{ X is not negative. }
function Reduce(X: ValReal): TReduced;
var
  Count, Rest: ValReal;
begin
  if ExponentOf(X) >= 20 then
    Exit(ReduceLarge(X));
  Result.Quarters := Round(X * (2 / Pi));
  Count := Result.Quarters;
  X := X - Count * HalfPiHead;
  Rest := X - Count * HalfPiMiddle;
  X := ((X - Rest) - Count * HalfPiMiddle) - Count * HalfPiTail;
  Result.Head := Rest + X;
  Result.Tail := (Rest - Result.Head) + X;
end;

function SineNearZero(X, Tail: ValReal): ValReal;
var
  Square, Fourth: ValReal;
begin
  Square := Sqr(X);
  Fourth := Sqr(Square);
  Result := (One / 120 - Square * (One / 5040)) + Fourth * ((One / 362880 - Square * (One / 39916800)) +
    Fourth * ((One / 6227020800 - Square * (One / 1307674368000)) +
    Fourth * (One / 355687428096000 - Square * (One / 121645100408832000))));
  Result := X + (X * Square * (Square * Result - One / 6) + Tail * (1 - Square * 0.5));
end;

function CosineNearZero(X, Tail: ValReal): ValReal;
var
  Square, Fourth, Head: ValReal;
begin
  Square := Sqr(X);
  Fourth := Sqr(Square);
  Result := Fourth * ((One / 24 - Square * (One / 720)) + Fourth * ((One / 40320 - Square * (One / 3628800)) +
    Fourth * ((One / 479001600 - Square * (One / 87178291200)) +
    Fourth * ((One / 20922789888000 - Square * (One / 6402373705728000)) +
    Fourth * (One / 2432902008176640000)))));
  Head := 1 - Square * 0.5;
  Result := Head + (((1 - Head) - Square * 0.5) + (Result - X * Tail));
end;

{ The sine of the size of X, with Quarters right angles added. }
function ShiftedSine(X: ValReal; Quarters: SizeInt): ValReal;
var
  Angle: TReduced;
begin
  if ExponentOf(X) > Bias then
    Exit(Sqrt(-Abs(X)));
  Angle := Reduce(Abs(X));
  Inc(Quarters, Angle.Quarters);
  if Odd(Quarters) then
    Result := CosineNearZero(Angle.Head, Angle.Tail)
  else
    Result := SineNearZero(Angle.Head, Angle.Tail);
  if Quarters and 2 <> 0 then
    Result := -Result;
end;

function Sin(X: ValReal): ValReal;
begin
  Result := ShiftedSine(X, 2 * Ord(IsNegative(X)));
end;

function Cos(X: ValReal): ValReal;
begin
  Result := ShiftedSine(X, 1);
end;

{ Head + Tail + the arc tangent of T, which is small. }
function AddSmallAngle(Head, Tail, T: ValReal): ValReal;
var
  Square: ValReal;
begin
  Square := Sqr(T);
  Tail := Tail - T * Square * (One / 3 - Square * (One / 5 - Square * (One / 7 - Square * (One / 9 -
    Square * (One / 11 - Square * (One / 13))))));
  Result := Head + T;
  Result := Result + (((Head - Result) + T) + Tail);
end;

function ArcTan(X: ValReal): ValReal;
var
  Step: SizeInt;
  Size, Near, Head: ValReal;
begin
  if not IsNumber(X) then
    Exit(X);
  Size := Abs(X);
  if Size > TwoTo64 then
    Result := Pi / 2
  else if Size <= 1 then
  begin
    Step := Round(Size * 16);
    Near := Step * 0.0625;
    Result := AddSmallAngle(Angles[Step, 0], Angles[Step, 1], (Size - Near) / (1 + Size * Near));
  end
  else
  begin
    Step := Round(16 / Size);
    Near := Step * 0.0625;
    Head := HalfPiHead;
    Result := AddSmallAngle(Head - Angles[Step, 0], (HalfPiMiddle + HalfPiTail) - Angles[Step, 1],
      (Size * Near - 1) / (Size + Near));
  end;
  if IsNegative(X) then
    Result := -Result;
end;

end.
