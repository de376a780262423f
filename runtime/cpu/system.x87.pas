{ The elementary functions on the x87, in place of those of System.Maths. They give the digits that fpc gives.

  Each routine has no frame, and finds its argument just above its return address. }
unit System.X87;

{$mode objfpc}{$asmmode intel}

interface

function Sin(X: Extended): Extended;
function Cos(X: Extended): Extended;
function Ln(X: Extended): Extended;
function ArcTan(X: Extended): Extended;
function Exp(X: Extended): Extended;

implementation

const
  ExponentBits = $7FFF;
  Bias = $3FFF;
  Incomplete = 4; { in the upper byte of the status }

  { Their sum is the logarithm of two, and a whole multiple of the first is exact. }
  Ln2Head: Double = 0.6931471803691238;
  Ln2Tail: Extended = 1.908214929270587816144266E-10;

{ Takes whole turns off an angle in st(0) that is too large for fsin and fcos. }
procedure DropTurns; assembler; nostackframe;
asm
  fldpi
  fadd st, st(0)
  fxch
@Again:
  fprem1
  fnstsw ax
  test ah, Incomplete
  jnz @Again
  fstp st(1)
end;

function Sin(X: Extended): Extended; assembler; nostackframe;
asm
  fld tbyte ptr [rsp + 8]
  movzx eax, word ptr [rsp + 16]
  and eax, ExponentBits
  cmp eax, Bias + 63
  jb @Small
  call DropTurns
@Small:
  fsin
end;

function Cos(X: Extended): Extended; assembler; nostackframe;
asm
  fld tbyte ptr [rsp + 8]
  movzx eax, word ptr [rsp + 16]
  and eax, ExponentBits
  cmp eax, Bias + 63
  jb @Small
  call DropTurns
@Small:
  fcos
end;

function Ln(X: Extended): Extended; assembler; nostackframe;
asm
  fldln2
  fld tbyte ptr [rsp + 8]
  fyl2x
  fwait
end;

function ArcTan(X: Extended): Extended; assembler; nostackframe;
asm
  fld tbyte ptr [rsp + 8]
  fld1
  fpatan
end;

{ Takes off the nearest multiple of the logarithm of two, and puts it back as a scale. An argument so large that the
  result is infinite or zero serves as the scale itself. }
function Exp(X: Extended): Extended; assembler; nostackframe;
asm
  fld tbyte ptr [rsp + 8]
  movzx eax, word ptr [rsp + 16]
  and eax, ExponentBits
  cmp eax, Bias + 15
  jb @Moderate
  fld1
  jmp @Scale
@Moderate:
  fldl2e
  fmul st, st(1)
  frndint
  fxch
  fld qword ptr [rip + Ln2Head]
  fmul st, st(2)
  fsubp st(1), st
  fld tbyte ptr [rip + Ln2Tail]
  fmul st, st(2)
  fsubp st(1), st
  fldl2e
  fmulp st(1), st
  f2xm1
  fld1
  faddp st(1), st
@Scale:
  fscale
  fstp st(1)
  fwait
end;

end.
