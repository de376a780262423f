{ targets: x86_64 }
{ A suffix sizes a parameter's register, and movd needs no size for memory. }
{$mode objfpc}

function Swap(var Target: ShortInt; Value: ShortInt): ShortInt; assembler; nostackframe;
asm
  xchgb Value, (%rdi)
  movl %esi, %eax
end;

{$asmmode intel}
procedure CopyWord(var Source, Target: LongInt); assembler; nostackframe;
asm
  movd xmm0, [rdi]
  movd [rsi], xmm0
end;

var
  Small: ShortInt = 1;
  Words: array[0..2] of LongInt = (7, 8, 9);
begin
  Write(Swap(Small, 5), ' ');
  CopyWord(Words[0], Words[1]);
  WriteLn(Small, ' ', Words[1], ' ', Words[2]);
end.
