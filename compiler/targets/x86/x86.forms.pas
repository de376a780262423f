{ The instructions of x86 and their encodings, as a table that reads like the manual's.

  A definition is a name and its forms, of which the first that fits is taken. A form is OPERANDS=OPCODE and marks:

    r  a register     m  a register or memory     M  memory     a  the accumulator     c  cl
    x  an xmm         w  an xmm or memory         b h d  a register or memory of 1, 2 or 4 bytes
    f  st(N)          t  st(0)                    i  an immediate of the instruction's size, 4 bytes at most
    s  a signed byte  u  any byte                 q  8 bytes    1  the number one
    v R  an xmm or a register in the field that could name memory

    66.  a prefix that goes before REX            /N  the register field of ModRM is N
    +    the register is added to the opcode      ?   the condition is added to the opcode
    *    the opcode less one takes bytes          !   the size is not encoded by REX.W
    w    REX.W is always set                      -   the size is not encoded at all
    :48  the sizes, where T is ten; without this they are 2, 4 and 8, or any for a form with no r, m or a }
unit X86.Forms;

{$mode objfpc}{$H+}{$packenum 1}{$Q-}{$R-}

interface

uses Base.Vectors;

type
  { Those that the code generator uses. It counts from one to the next where they differ only in the size of a float
    or a lane. }
  TMnemonic = (
    mnAdd, mnOr, mnAnd, mnSub, mnXor, mnCmp, mnAdc, mnSbb, mnTest, mnMov, mnMovzx, mnMovsx, mnMovsxd, mnLea, mnXchg,
    mnXadd, mnCmpxchg, mnCmpxchg8b, mnNot, mnNeg, mnMul, mnDiv, mnIdiv, mnImul, mnInc, mnDec, mnRol, mnRor, mnShl,
    mnShr, mnSar, mnBt, mnBts, mnBtr, mnBsf, mnBsr, mnBswap, mnCdq, mnCqo, mnSet, mnCmov, mnCall, mnJmp, mnPush, mnPop,
    mnRet, mnUd2, mnSyscall, mnInt, mnMfence, mnLock, mnFs, mnRep, mnMovsb, mnStosb, mnLdmxcsr, mnStmxcsr, mnMovaps,
    mnMovups, mnMovss,
    mnMovsd, mnMovd, mnMovq, mnAddss, mnAddsd, mnSubss, mnSubsd, mnMulss, mnMulsd, mnDivss, mnDivsd, mnMinss, mnMinsd,
    mnMaxss, mnMaxsd, mnSqrtss, mnSqrtsd, mnAndps, mnXorps, mnUcomiss, mnUcomisd, mnCvtss2sd, mnCvtsd2ss, mnCvtsi2ss,
    mnCvtsi2sd, mnCvtss2si, mnCvtsd2si, mnCvttss2si, mnCvttsd2si, mnAddps, mnAddpd, mnSubps, mnSubpd, mnMulps, mnMulpd,
    mnDivps, mnDivpd, mnSqrtps, mnSqrtpd, mnPmullw, mnPmuludq, mnPaddb, mnPaddw, mnPaddd, mnPaddq, mnPsubb, mnPsubw,
    mnPsubd, mnPsubq, mnPand, mnPor, mnPxor, mnPcmpeqb, mnPsllw, mnPslld, mnPsllq, mnPsrlw, mnPsrld, mnPsrlq, mnPsraw,
    mnPsrad, mnPshufd, mnPunpcklbw, mnPunpcklwd, mnPunpckldq, mnPmovmskb, mnFld, mnFstp, mnFild, mnFistp, mnFaddp,
    mnFsubp, mnFmulp, mnFdivp, mnFsqrt, mnFchs, mnFabs, mnFldz, mnFld1, mnFwait, mnFucomip, mnFldcw, mnFnstcw,
    mnFnclex);

  TPattern = (paNone, paRegister, paRegisterOrMemory, paMemory, paAccumulator, paCount, paVector, paVectorOrMemory,
    paSecondVector, paSecondRegister, paByte, paHalf, paDouble, paStack, paStackTop, paImmediate, paSignedByte,
    paAnyByte, paQuad, paOne);
  TPatterns = set of TPattern;

  TFormFlag = (ffAddsRegister, ffAddsCondition, ffTakesBytes, ffNoWide, ffWide, ffSized);
  TFormFlags = set of TFormFlag;

  TForm = record
    Patterns: array[0..2] of TPattern;
    { One or two bytes, the first of them lowest. }
    Prefix: Word;
    Opcode: array[0..2] of Byte;
    OpcodeSize: Byte;
    { Which operand goes in each field, or -1. Extension fills the register field when no operand does. }
    RegisterOperand, MemoryOperand, ImmediateOperand: ShortInt;
    Extension: Byte;
    { Bit N: the form takes operands of N bytes. }
    Sizes: Cardinal;
    Flags: TFormFlags;
  end;
  PForm = ^TForm;

  TDefinition = record
    Name: string;
    FirstForm, LastForm: Integer;
  end;

  TFormTable = class
  private
    WordSize: Integer;
  public
    { The first are those of TMnemonic. }
    Definitions: specialize TVector<TDefinition>;
    Forms: specialize TVector<TForm>;
    constructor Create(AWordSize: Integer);
    procedure Define(const Text: string);
  end;

implementation

const
  GeneratorDefinitions: array[TMnemonic] of string = (
    'add m,s=83/0 a,i=05* m,i=81/0* m,r=01* r,m=03*',
    'or m,s=83/1 a,i=0D* m,i=81/1* m,r=09* r,m=0B*',
    'and m,s=83/4 a,i=25* m,i=81/4* m,r=21* r,m=23*',
    'sub m,s=83/5 a,i=2D* m,i=81/5* m,r=29* r,m=2B*',
    'xor m,s=83/6 a,i=35* m,i=81/6* m,r=31* r,m=33*',
    'cmp m,s=83/7 a,i=3D* m,i=81/7* m,r=39* r,m=3B*',
    'adc m,s=83/2 a,i=15* m,i=81/2* m,r=11* r,m=13*',
    'sbb m,s=83/3 a,i=1D* m,i=81/3* m,r=19* r,m=1B*',
    'test a,i=A9* m,i=F7/0* m,r=85* r,M=85*',
    'mov m,r=89* r,m=8B* r,i=B0+:1 r,i=B8+:24 m,i=C7/0* r,q=B8+:8',
    'movzx r,b=0FB6 r,h=0FB7:48', 'movsx r,b=0FBE r,h=0FBF:48', 'movsxd r,d=63:8',
    'lea r,M=8D', 'xchg m,r=87* r,M=87*', 'xadd m,r=0FC1*', 'cmpxchg m,r=0FB1*', 'cmpxchg8b M=0FC7/1',
    'not m=F7/2*', 'neg m=F7/3*', 'mul m=F7/4*', 'div m=F7/6*', 'idiv m=F7/7*',
    'imul r,m=0FAF r,m,s=6B r,m,i=69 m=F7/5*', 'inc m=FF/0*', 'dec m=FF/1*',
    'rol m,1=D1/0* m,u=C1/0* m,c=D3/0*', 'ror m,1=D1/1* m,u=C1/1* m,c=D3/1*',
    'shl m,1=D1/4* m,u=C1/4* m,c=D3/4*', 'shr m,1=D1/5* m,u=C1/5* m,c=D3/5*',
    'sar m,1=D1/7* m,u=C1/7* m,c=D3/7*', 'bt m,r=0FA3 m,u=0FBA/4',
    'bts m,r=0FAB m,u=0FBA/5', 'btr m,r=0FB3 m,u=0FBA/6',
    'bsf r,m=0FBC', 'bsr r,m=0FBD', 'bswap r=0FC8+:48', 'cdq =99', 'cqo =4899',
    'set b=0F90/0?:1', 'cmov r,m=0F40?', 'call m=FF/2!:8', 'jmp m=FF/4!:8',
    'push r=50+!:28 m=FF/6!:28 s=6A!:8 i=68!:8', 'pop r=58+!:28 m=8F/0!:28', 'ret =C3 i=C2:2',
    'ud2 =0F0B', 'syscall =0F05', 'int u=CD', 'mfence =0FAEF0', 'lock =F0', 'fs =64', 'rep =F3',
    'movsb =A4', 'stosb =AA', 'ldmxcsr M=0FAE/2!', 'stmxcsr M=0FAE/3!',
    'movaps x,w=0F28 w,x=0F29', 'movups x,w=0F10 w,x=0F11',
    'movss x,w=F3.0F10 w,x=F3.0F11', 'movsd x,w=F2.0F10 w,x=F2.0F11 =A5',
    'movd x,m=66.0F6E:48 m,x=66.0F7E:48 x,M=66.0F6E M,x=66.0F7E',
    'movq x,w=F3.0F7E! w,x=66.0FD6! x,m=66.0F6E:8 m,x=66.0F7E:8',
    'addss x,w=F3.0F58', 'addsd x,w=F2.0F58', 'subss x,w=F3.0F5C', 'subsd x,w=F2.0F5C',
    'mulss x,w=F3.0F59', 'mulsd x,w=F2.0F59', 'divss x,w=F3.0F5E', 'divsd x,w=F2.0F5E',
    'minss x,w=F3.0F5D', 'minsd x,w=F2.0F5D', 'maxss x,w=F3.0F5F', 'maxsd x,w=F2.0F5F',
    'sqrtss x,w=F3.0F51', 'sqrtsd x,w=F2.0F51', 'andps x,w=0F54', 'xorps x,w=0F57',
    'ucomiss x,w=0F2E', 'ucomisd x,w=66.0F2E', 'cvtss2sd x,w=F3.0F5A', 'cvtsd2ss x,w=F2.0F5A',
    'cvtsi2ss x,m=F3.0F2A:48', 'cvtsi2sd x,m=F2.0F2A:48', 'cvtss2si r,w=F3.0F2D:48',
    'cvtsd2si r,w=F2.0F2D:48', 'cvttss2si r,w=F3.0F2C:48', 'cvttsd2si r,w=F2.0F2C:48',
    'addps x,w=0F58', 'addpd x,w=66.0F58', 'subps x,w=0F5C', 'subpd x,w=66.0F5C',
    'mulps x,w=0F59', 'mulpd x,w=66.0F59', 'divps x,w=0F5E', 'divpd x,w=66.0F5E',
    'sqrtps x,w=0F51', 'sqrtpd x,w=66.0F51', 'pmullw x,w=66.0FD5', 'pmuludq x,w=66.0FF4',
    'paddb x,w=66.0FFC', 'paddw x,w=66.0FFD', 'paddd x,w=66.0FFE', 'paddq x,w=66.0FD4',
    'psubb x,w=66.0FF8', 'psubw x,w=66.0FF9', 'psubd x,w=66.0FFA', 'psubq x,w=66.0FFB',
    'pand x,w=66.0FDB', 'por x,w=66.0FEB', 'pxor x,w=66.0FEF', 'pcmpeqb x,w=66.0F74',
    'psllw v,u=66.0F71/6 x,w=66.0FF1', 'pslld v,u=66.0F72/6 x,w=66.0FF2', 'psllq v,u=66.0F73/6 x,w=66.0FF3',
    'psrlw v,u=66.0F71/2 x,w=66.0FD1', 'psrld v,u=66.0F72/2 x,w=66.0FD2', 'psrlq v,u=66.0F73/2 x,w=66.0FD3',
    'psraw v,u=66.0F71/4 x,w=66.0FE1', 'psrad v,u=66.0F72/4 x,w=66.0FE2', 'pshufd x,w,u=66.0F70',
    'punpcklbw x,w=66.0F60', 'punpcklwd x,w=66.0F61', 'punpckldq x,w=66.0F62', 'pmovmskb r,v=66.0FD7!:48',
    'fld M=D9/0!:4 M=DD/0!:8 M=DB/5!:T f=D9C0+', 'fstp M=D9/3!:4 M=DD/3!:8 M=DB/7!:T f=DDD8+',
    'fild M=DF/0!:2 M=DB/0!:4 M=DF/5!:8', 'fistp M=DF/3!:2 M=DB/3!:4 M=DF/7!:8',
    'faddp =DEC1 f,t=DEC0+', 'fsubp =DEE9 f,t=DEE8+', 'fmulp =DEC9 f,t=DEC8+', 'fdivp =DEF9 f,t=DEF8+',
    'fsqrt =D9FA', 'fchs =D9E0', 'fabs =D9E1', 'fldz =D9EE', 'fld1 =D9E8', 'fwait =9B',
    'fucomip =DFE9 t,f=DFE8+', 'fldcw M=D9/5!:2', 'fnstcw M=D9/7!:2', 'fnclex =DBE2');

function PatternOf(Letter: Char): TPattern;
const
  Letters: array[TPattern] of Char = (' ', 'r', 'm', 'M', 'a', 'c', 'x', 'w', 'v', 'R', 'b', 'h', 'd', 'f', 't',
    'i', 's', 'u', 'q', '1');
begin
  Result := High(TPattern);
  while Letters[Result] <> Letter do
    Dec(Result);
end;

function DigitOf(Digit: Char): Integer;
begin
  case Digit of
    '0'..'9': Result := Ord(Digit) - Ord('0');
    'A'..'F': Result := Ord(Digit) - Ord('A') + 10;
    'T': Result := 10;
  else
    Result := -1;
  end;
end;

procedure ReadOperands(var Cursor: PChar; var Form: TForm);
var
  Index: Integer;
begin
  Form.RegisterOperand := -1;
  Form.MemoryOperand := -1;
  Form.ImmediateOperand := -1;
  Form.Sizes := High(Cardinal);
  Index := 0;
  while Cursor^ <> '=' do
  begin
    if Cursor^ = ',' then
      Inc(Cursor);
    Form.Patterns[Index] := PatternOf(Cursor^);
    case Form.Patterns[Index] of
      paRegister, paVector, paStack: Form.RegisterOperand := Index;
      paRegisterOrMemory, paMemory, paVectorOrMemory..paDouble: Form.MemoryOperand := Index;
      paImmediate..paQuad: Form.ImmediateOperand := Index;
    end;
    if Form.Patterns[Index] in [paRegister, paSecondRegister, paRegisterOrMemory, paAccumulator] then
    begin
      Include(Form.Flags, ffSized);
      Form.Sizes := 1 shl 2 + 1 shl 4 + 1 shl 8;
    end;
    Inc(Index);
    Inc(Cursor);
  end;
  Inc(Cursor);
end;

procedure ReadOpcode(var Cursor: PChar; var Form: TForm);
begin
  while Cursor[2] = '.' do
  begin
    Inc(Form.Prefix, (16 * DigitOf(Cursor[0]) + DigitOf(Cursor[1])) shl (8 * Ord(Form.Prefix <> 0)));
    Inc(Cursor, 3);
  end;
  while DigitOf(Cursor^) >= 0 do
  begin
    Form.Opcode[Form.OpcodeSize] := 16 * DigitOf(Cursor[0]) + DigitOf(Cursor[1]);
    Inc(Form.OpcodeSize);
    Inc(Cursor, 2);
  end;
end;

procedure ReadMarks(var Cursor: PChar; var Form: TForm);
begin
  while not (Cursor^ in [#0, ' ']) do
  begin
    case Cursor^ of
      '+': Include(Form.Flags, ffAddsRegister);
      '?': Include(Form.Flags, ffAddsCondition);
      '!': Include(Form.Flags, ffNoWide);
      'w': Include(Form.Flags, ffWide);
      '-': Exclude(Form.Flags, ffSized);
      ':': Form.Sizes := 0;
      '*':
        begin
          Include(Form.Flags, ffTakesBytes);
          Form.Sizes := Form.Sizes or 2;
        end;
      '/':
        begin
          Inc(Cursor);
          Form.Extension := DigitOf(Cursor^);
        end;
    else
      Form.Sizes := Form.Sizes or (1 shl DigitOf(Cursor^));
    end;
    Inc(Cursor);
  end;
end;

{ What takes a word without REX.W, as a push or a call does, takes four bytes. Nothing else takes eight in a register. }
procedure FitToI386(var Form: TForm);
const
  Quad = 1 shl 8;
begin
  if (Form.Sizes = High(Cardinal)) or (Form.Sizes and Quad = 0) or
    not (ffSized in Form.Flags) and (Form.MemoryOperand >= 0) then
    Exit;
  Dec(Form.Sizes, Quad);
  if ffNoWide in Form.Flags then
    Form.Sizes := Form.Sizes or 1 shl 4;
end;

procedure TFormTable.Define(const Text: string);
var
  Cursor: PChar;
  Definition: TDefinition;
  Form: TForm;
begin
  Cursor := PChar(Text);
  while Cursor^ <> ' ' do
    Inc(Cursor);
  Definition.Name := Copy(Text, 1, Cursor - PChar(Text));
  Definition.FirstForm := Forms.Count;
  while Cursor^ = ' ' do
  begin
    Inc(Cursor);
    Form := Default(TForm);
    ReadOperands(Cursor, Form);
    ReadOpcode(Cursor, Form);
    ReadMarks(Cursor, Form);
    if WordSize = 4 then
      FitToI386(Form);
    Definition.LastForm := Forms.Add(Form);
  end;
  Definitions.Add(Definition);
end;

constructor TFormTable.Create(AWordSize: Integer);
var
  Mnemonic: TMnemonic;
begin
  inherited Create;
  WordSize := AWordSize;
  for Mnemonic := Low(TMnemonic) to High(TMnemonic) do
    Define(GeneratorDefinitions[Mnemonic]);
end;

end.
