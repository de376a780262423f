program faults;
{$mode objfpc}{$asmmode intel}

procedure NeverCalled; assembler;
asm
  vpaddd ymm0, ymm1, ymm2
end;

begin
  asm
    mvo eax, 1                // error: unknown instruction 'mvo'
    mov eax, bx               // error: does not take these operands
    inc [rax]                 // error: size is not clear
    mov al, 300               // error: does not take these operands
    mov eax, [rax + rbx * 3]  // error: scaled only by 1, 2, 4 or 8
    jmp @nowhere              // error: unknown name '@nowhere'
    vpaddd ymm0, ymm1, ymm2   // error: not implemented
  end;
end.
