{ The instructions that only inline assembly uses, in the notation of X86.Forms: the rest of the integer and x87 sets,
  and SSE up to 4.2. They join the table when the first block is read. }
unit X86.MoreForms;

{$mode objfpc}{$H+}

interface

uses X86.Forms;

procedure DefineMoreForms(Table: TFormTable);

implementation

procedure DefineEach(Table: TFormTable; const Definitions: array of string);
var
  Definition: string;
begin
  for Definition in Definitions do
    Table.Define(Definition);
end;

{ Each member is a name and the last byte of its opcode. }
procedure DefineFamily(Table: TFormTable; const Form: string; const Members: array of string);
var
  Member: string;
begin
  for Member in Members do
    Table.Define(Copy(Member, 1, Length(Member) - 2) + Form + Copy(Member, Length(Member) - 1, 2));
end;

procedure DefineMoreForms(Table: TFormTable);
begin
  DefineEach(Table, [
    'rcl m,1=D1/2* m,u=C1/2* m,c=D3/2*', 'rcr m,1=D1/3* m,u=C1/3* m,c=D3/3*', 'sal m,1=D1/4* m,u=C1/4* m,c=D3/4*',
    'shld m,r,u=0FA4 m,r,c=0FA5', 'shrd m,r,u=0FAC m,r,c=0FAD',
    'btc m,r=0FBB m,u=0FBA/7', 'movabs r,q=B8+:8', 'popcnt r,m=F3.0FB8', 'lzcnt r,m=F3.0FBD', 'tzcnt r,m=F3.0FBC',
    'movbe r,M=0F38F0 M,r=0F38F1', 'adcx r,m=66.0F38F6:48', 'adox r,m=F3.0F38F6:48',
    'crc32 r,b=F2.0F38F0:48 r,h=66.F2.0F38F1:4 r,m=F2.0F38F1:48', 'cmpxchg16b M=0FC7/1w',
    'rdrand R=0FC7/6', 'rdseed R=0FC7/7', 'movnti M,r=0FC3:48', 'nop =90 m=0F1F/0', 'pause =F390', 'leave =C9',
    'int3 =CC', 'hlt =F4', 'cpuid =0FA2', 'rdtsc =0F31', 'rdtscp =0F01F9', 'xgetbv =0F01D0',
    'lfence =0FAEE8', 'sfence =0FAEF8', 'cbw =6698', 'cwde =98', 'cdqe =4898', 'cwd =6699', 'clc =F8', 'stc =F9',
    'cmc =F5', 'cld =FC', 'std =FD', 'lahf =9F', 'sahf =9E', 'pushf =9C', 'popf =9D', 'pushfq =9C', 'popfq =9D',
    'xlatb =D7', 'emms =0F77', 'vzeroupper =C5F877', 'repe =F3', 'repz =F3', 'repne =F2', 'repnz =F2', 'movsw =66A5',
    'movsq =48A5', 'stosw =66AB', 'stosd =AB', 'stosq =48AB', 'lodsb =AC', 'lodsw =66AD', 'lodsd =AD', 'lodsq =48AD',
    'scasb =AE', 'scasw =66AF', 'scasd =AF', 'scasq =48AF', 'cmpsb =A6', 'cmpsw =66A7', 'cmpsq =48A7',
    'prefetchnta M=0F18/0', 'prefetcht0 M=0F18/1', 'prefetcht1 M=0F18/2', 'prefetcht2 M=0F18/3', 'prefetchw M=0F0D/1',
    'clflush M=0FAE/7', 'movapd x,w=66.0F28 w,x=66.0F29', 'movupd x,w=66.0F10 w,x=66.0F11',
    'movdqa x,w=66.0F6F w,x=66.0F7F', 'movdqu x,w=F3.0F6F w,x=F3.0F7F', 'movlps x,M=0F12 M,x=0F13',
    'movhps x,M=0F16 M,x=0F17', 'movlpd x,M=66.0F12 M,x=66.0F13', 'movhpd x,M=66.0F16 M,x=66.0F17', 'movhlps x,v=0F12',
    'movlhps x,v=0F16', 'movntps M,x=0F2B', 'movntpd M,x=66.0F2B', 'movntdq M,x=66.0FE7', 'movmskps r,v=0F50!:48',
    'movmskpd r,v=66.0F50!:48', 'lddqu x,M=F2.0FF0', 'cmpps x,w,u=0FC2', 'cmppd x,w,u=66.0FC2', 'cmpss x,w,u=F3.0FC2',
    'cmpsd x,w,u=F2.0FC2 =A7', 'shufps x,w,u=0FC6', 'shufpd x,w,u=66.0FC6', 'pshuflw x,w,u=F2.0F70',
    'pshufhw x,w,u=F3.0F70', 'pslldq v,u=66.0F73/7', 'psrldq v,u=66.0F73/3', 'pinsrb x,R,u=66.0F3A20:4 x,M,u=66.0F3A20',
    'pinsrw x,R,u=66.0FC4:4 x,M,u=66.0FC4', 'pinsrd x,m,u=66.0F3A22:4', 'pinsrq x,m,u=66.0F3A22:8',
    'pextrb R,x,u=66.0F3A14!:48 M,x,u=66.0F3A14', 'pextrw r,v,u=66.0FC5!:48 M,x,u=66.0F3A15',
    'pextrd m,x,u=66.0F3A16:4', 'pextrq m,x,u=66.0F3A16:8', 'fadd M=D8/0:4 M=DC/0:8 t,f=D8C0+ f,t=DCC0+ f=D8C0+ =DEC1',
    'fiadd M=DE/0:2 M=DA/0:4', 'fmul M=D8/1:4 M=DC/1:8 t,f=D8C8+ f,t=DCC8+ f=D8C8+ =DEC9', 'fimul M=DE/1:2 M=DA/1:4',
    'fsub M=D8/4:4 M=DC/4:8 t,f=D8E0+ f,t=DCE8+ f=D8E0+ =DEE9', 'fisub M=DE/4:2 M=DA/4:4',
    'fsubr M=D8/5:4 M=DC/5:8 t,f=D8E8+ f,t=DCE0+ f=D8E8+ =DEE1', 'fisubr M=DE/5:2 M=DA/5:4',
    'fdiv M=D8/6:4 M=DC/6:8 t,f=D8F0+ f,t=DCF8+ f=D8F0+ =DEF9', 'fidiv M=DE/6:2 M=DA/6:4',
    'fdivr M=D8/7:4 M=DC/7:8 t,f=D8F8+ f,t=DCF0+ f=D8F8+ =DEF1', 'fidivr M=DE/7:2 M=DA/7:4', 'fsubrp =DEE1 f,t=DEE0+',
    'fdivrp =DEF1 f,t=DEF0+', 'fst M=D9/2:4 M=DD/2:8 f=DDD0+', 'fist M=DF/2:2 M=DB/2:4',
    'fisttp M=DF/1:2 M=DB/1:4 M=DD/1:8', 'fxch =D9C9 f=D9C8+', 'ffree f=DDC0+', 'fcom M=D8/2:4 M=DC/2:8 f=D8D0+ =D8D1',
    'fcomp M=D8/3:4 M=DC/3:8 f=D8D8+ =D8D9', 'fcompp =DED9', 'fucompp =DAE9', 'fcomi t,f=DBF0+', 'fcomip t,f=DFF0+',
    'fucomi t,f=DBE8+', 'fninit =DBE3', 'finit =9BDBE3', 'fclex =9BDBE2', 'wait =9B',
    'fstcw M=9B.D9/7:2', 'fnstsw a=DFE0-:2 M=DD/7:2', 'fstsw a=9B.DFE0-:2 M=9B.DD/7:2']);
  DefineFamily(Table, 'x,w=0F', [
    'minps 5D', 'maxps 5F', 'andnps 55', 'orps 56', 'rcpps 53', 'rsqrtps 52', 'comiss 2F', 'unpcklps 14', 'unpckhps 15',
    'cvtps2pd 5A', 'cvtdq2ps 5B']);
  DefineFamily(Table, 'x,w=66.0F', [
    'minpd 5D', 'maxpd 5F', 'andpd 54', 'andnpd 55', 'orpd 56', 'xorpd 57', 'comisd 2F', 'unpcklpd 14', 'unpckhpd 15',
    'cvtpd2ps 5A', 'cvtps2dq 5B', 'cvttpd2dq E6', 'haddpd 7C', 'hsubpd 7D', 'addsubpd D0', 'packsswb 63', 'packssdw 6B',
    'packuswb 67', 'pcmpgtb 64', 'pcmpgtw 65', 'pcmpgtd 66', 'pcmpeqw 75', 'pcmpeqd 76', 'punpckhbw 68', 'punpckhwd 69',
    'punpckhdq 6A', 'punpcklqdq 6C', 'punpckhqdq 6D', 'pandn DF', 'paddsb EC', 'paddsw ED', 'paddusb DC', 'paddusw DD',
    'psubsb E8', 'psubsw E9', 'psubusb D8', 'psubusw D9', 'pminub DA', 'pmaxub DE', 'pminsw EA', 'pmaxsw EE',
    'pavgb E0', 'pavgw E3', 'pmulhuw E4', 'pmulhw E5', 'pmaddwd F5', 'psadbw F6']);
  DefineFamily(Table, 'x,w=F3.0F', [
    'rcpss 53', 'rsqrtss 52', 'cvttps2dq 5B', 'cvtdq2pd E6', 'movsldup 12', 'movshdup 16']);
  DefineFamily(Table, 'x,w=F2.0F', [
    'cvtpd2dq E6', 'haddps 7C', 'hsubps 7D', 'addsubps D0', 'movddup 12']);
  DefineFamily(Table, 'x,w=66.0F38', [
    'pshufb 00', 'phaddw 01', 'phaddd 02', 'pmaddubsw 04', 'phsubw 05', 'phsubd 06', 'psignb 08', 'psignw 09',
    'psignd 0A', 'pmulhrsw 0B', 'ptest 17', 'pabsb 1C', 'pabsw 1D', 'pabsd 1E', 'pmovsxbw 20', 'pmovsxbd 21',
    'pmovsxbq 22', 'pmovsxwd 23', 'pmovsxwq 24', 'pmovsxdq 25', 'pmuldq 28', 'pcmpeqq 29', 'packusdw 2B', 'pmovzxbw 30',
    'pmovzxbd 31', 'pmovzxbq 32', 'pmovzxwd 33', 'pmovzxwq 34', 'pmovzxdq 35', 'pcmpgtq 37', 'pminsb 38', 'pminsd 39',
    'pminuw 3A', 'pminud 3B', 'pmaxsb 3C', 'pmaxsd 3D', 'pmaxuw 3E', 'pmaxud 3F', 'pmulld 40', 'aesimc DB', 'aesenc DC',
    'aesenclast DD', 'aesdec DE', 'aesdeclast DF']);
  DefineFamily(Table, 'x,w,u=66.0F3A', [
    'roundps 08', 'roundpd 09', 'roundss 0A', 'roundsd 0B', 'blendps 0C', 'blendpd 0D', 'pblendw 0E', 'palignr 0F',
    'insertps 21', 'dpps 40', 'dppd 41', 'pclmulqdq 44', 'pcmpestrm 60', 'pcmpestri 61', 'pcmpistrm 62', 'pcmpistri 63',
    'aeskeygenassist DF']);
  DefineFamily(Table, '=D9', [
    'fnop D0', 'ftst E4', 'fxam E5', 'fldl2t E9', 'fldl2e EA', 'fldpi EB', 'fldlg2 EC', 'fldln2 ED', 'f2xm1 F0',
    'fyl2x F1', 'fptan F2', 'fpatan F3', 'fxtract F4', 'fprem1 F5', 'fdecstp F6', 'fincstp F7', 'fprem F8',
    'fyl2xp1 F9', 'fsincos FB', 'frndint FC', 'fscale FD', 'fsin FE', 'fcos FF']);
end;

end.
