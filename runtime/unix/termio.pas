{ fpc's TermIO: the settings of terminals and serial lines. The numbers are the same on all of Lathe's CPUs. }
unit TermIO;

{$mode objfpc}{$H+}{$packrecords c}{$R-}

interface

uses BaseUnix;

const
  TCGETS = $5401; TCSETS = $5402; TCSETSW = $5403; TCSETSF = $5404; TCSBRK = $5409; TCXONC = $540A; TCFLSH = $540B;
  TIOCEXCL = $540C; TIOCNXCL = $540D; TIOCSCTTY = $540E; TIOCGPGRP = $540F; TIOCSPGRP = $5410; TIOCOUTQ = $5411;
  TIOCGWINSZ = $5413; TIOCSWINSZ = $5414; TIOCMGET = $5415; TIOCMBIS = $5416; TIOCMBIC = $5417; TIOCMSET = $5418;
  FIONREAD = $541B; TIOCINQ = $541B; TIOCLINUX = $541C; FIONBIO = $5421; TIOCNOTTY = $5422; TIOCSBRK = $5427;
  TIOCCBRK = $5428; TIOCSTI = $5412; TIOCGSOFTCAR = $5419; TIOCSSOFTCAR = $541A; TIOCCONS = $541D; TIOCGSERIAL = $541E;
  TIOCSSERIAL = $541F; TIOCPKT = $5420; TIOCSETD = $5423; TIOCGETD = $5424; TCSBRKP = $5425; TIOCGSID = $5429;
  FIONCLEX = $5450; FIOCLEX = $5451; FIOASYNC = $5452; TIOCMIWAIT = $545C; TIOCGICOUNT = $545D;

  NCCS = $20; VINTR = 0; VQUIT = 1; VERASE = 2; VKILL = 3; VEOF = 4; VTIME = 5; VMIN = 6; VSWTC = 7; VSTART = 8;
  VSTOP = 9; VSUSP = 10; VEOL = 11; VREPRINT = 12; VDISCARD = 13; VWERASE = 14; VLNEXT = 15; VEOL2 = 16;

  IGNBRK = 1; BRKINT = 2; IGNPAR = 4; PARMRK = 8; INPCK = 16; ISTRIP = $20; INLCR = $40; IGNCR = $80; ICRNL = $100;
  IUCLC = $200; IXON = $400; IXANY = $800; IXOFF = $1000; IMAXBEL = $2000;

  OPOST = 1; OLCUC = 2; ONLCR = 4; OCRNL = 8; ONOCR = 16; ONLRET = $20; OFILL = $40; OFDEL = $80;
  NLDLY = $100; NL0 = 0; NL1 = $100; CRDLY = $600; CR0 = 0; CR1 = $200; CR2 = $400; CR3 = $600; TABDLY = $1800;
  TAB0 = 0; TAB1 = $800; TAB2 = $1000; TAB3 = $1800; XTABS = $1800; BSDLY = $2000; BS0 = 0; BS1 = $2000; VTDLY = $4000;
  VT0 = 0; VT1 = $4000; FFDLY = $8000; FF0 = 0; FF1 = $8000;

  CBAUD = $100F; CBAUDEX = $1000; CSIZE = $30; CS5 = 0; CS6 = 16; CS7 = $20; CS8 = $30; CSTOPB = $40; CREAD = $80;
  PARENB = $100; PARODD = $200; HUPCL = $400; CLOCAL = $800; CMSPAR = $40000000; CRTSCTS = $80000000;

  B0 = 0; B50 = 1; B75 = 2; B110 = 3; B134 = 4; B150 = 5; B200 = 6; B300 = 7; B600 = 8; B1200 = 9; B1800 = 10;
  B2400 = 11; B4800 = 12; B9600 = 13; B19200 = 14; B38400 = 15; B57600 = $1001; B115200 = $1002; B230400 = $1003;
  B460800 = $1004; B500000 = $1005; B576000 = $1006; B921600 = $1007; B1000000 = $1008; B1152000 = $1009;
  B1500000 = $100A; B2000000 = $100B; B2500000 = $100C; B3000000 = $100D; B3500000 = $100E; B4000000 = $100F;
  EXTA = B19200; EXTB = B38400;

  ISIG = 1; ICANON = 2; XCASE = 4; ECHO = 8; ECHOE = 16; ECHOK = $20; ECHONL = $40; NOFLSH = $80; TOSTOP = $100;
  ECHOCTL = $200; ECHOPRT = $400; ECHOKE = $800; FLUSHO = $1000; PENDIN = $4000; IEXTEN = $8000;

  TIOCM_LE = 1; TIOCM_DTR = 2; TIOCM_RTS = 4; TIOCM_ST = 8; TIOCM_SR = 16; TIOCM_CTS = $20; TIOCM_CAR = $40;
  TIOCM_CD = $40; TIOCM_RNG = $80; TIOCM_RI = $80; TIOCM_DSR = $100;

  TCSANOW = 0; TCSADRAIN = 1; TCSAFLUSH = 2; TCOOFF = 0; TCOON = 1; TCIOFF = 2; TCION = 3; TCIFLUSH = 0; TCOFLUSH = 1;
  TCIOFLUSH = 2;

type
  WinSize = record
    ws_row, ws_col, ws_xpixel, ws_ypixel: Word;
  end;
  TWinSize = WinSize;

  Termios = record
    c_iflag, c_oflag, c_cflag, c_lflag: Cardinal;
    c_line: Char;
    c_cc: array[0..NCCS - 1] of Byte;
    c_ispeed, c_ospeed: Cardinal;
  end;
  TTermios = Termios;

function TCGetAttr(Handle: cint; var Settings: Termios): cint;
function TCSetAttr(Handle, When: cint; constref Settings: Termios): cint;
procedure CFSetISpeed(var Settings: Termios; Speed: Cardinal);
procedure CFSetOSpeed(var Settings: Termios; Speed: Cardinal);
procedure CFMakeRaw(var Settings: Termios);
function TCSendBreak(Handle, Duration: cint): cint;
function TCDrain(Handle: cint): cint;
function TCFlow(Handle, Action: cint): cint;
function TCFlush(Handle, Queue: cint): cint;
function TCGetPGrp(Handle: cint; var Group: cint): cint;
function TCSetPGrp(Handle, Group: cint): cint;
function IsATTY(Handle: cint): cint; overload;
function IsATTY(var F: Text): cint; overload;
function TTYName(Handle: cint): AnsiString; overload;
function TTYName(var F: Text): AnsiString; overload;

implementation

function TCGetAttr(Handle: cint; var Settings: Termios): cint;
begin
  Result := FpIOCtl(Handle, TCGETS, @Settings);
end;

function TCSetAttr(Handle, When: cint; constref Settings: Termios): cint;
begin
  if When in [TCSANOW..TCSAFLUSH] then
    Exit(FpIOCtl(Handle, TCSETS + When, @Settings));
  FpSetErrno(ESysEINVAL);
  Result := -1;
end;

procedure CFSetISpeed(var Settings: Termios; Speed: Cardinal);
begin
  Settings.c_cflag := Settings.c_cflag and not CBAUD or Speed;
end;

procedure CFSetOSpeed(var Settings: Termios; Speed: Cardinal);
begin
  CFSetISpeed(Settings, Speed);
end;

procedure CFMakeRaw(var Settings: Termios);
begin
  with Settings do
  begin
    c_iflag := c_iflag and not (IGNBRK or BRKINT or PARMRK or ISTRIP or INLCR or IGNCR or ICRNL or IXON);
    c_oflag := c_oflag and not OPOST;
    c_lflag := c_lflag and not (ECHO or ECHONL or ICANON or ISIG or IEXTEN);
    c_cflag := c_cflag and not (CSIZE or PARENB) or CS8;
    c_cc[VMIN] := 1;
    c_cc[VTIME] := 0;
  end;
end;

function TCSendBreak(Handle, Duration: cint): cint;
begin
  Result := FpIOCtl(Handle, TCSBRK, Pointer(PtrInt(Duration)));
end;

function TCDrain(Handle: cint): cint;
begin
  Result := FpIOCtl(Handle, TCSBRK, Pointer(1));
end;

function TCFlow(Handle, Action: cint): cint;
begin
  Result := FpIOCtl(Handle, TCXONC, Pointer(PtrInt(Action)));
end;

function TCFlush(Handle, Queue: cint): cint;
begin
  Result := FpIOCtl(Handle, TCFLSH, Pointer(PtrInt(Queue)));
end;

function TCGetPGrp(Handle: cint; var Group: cint): cint;
begin
  Result := FpIOCtl(Handle, TIOCGPGRP, @Group);
end;

function TCSetPGrp(Handle, Group: cint): cint;
begin
  Result := FpIOCtl(Handle, TIOCSPGRP, @Group);
end;

function IsATTY(Handle: cint): cint;
var
  Settings: Termios;
begin
  Result := Ord(TCGetAttr(Handle, Settings) = 0);
end;

function IsATTY(var F: Text): cint;
begin
  Result := IsATTY(TextRec(F).Handle);
end;

function TTYName(Handle: cint): AnsiString;
begin
  if IsATTY(Handle) = 0 then
    Exit('');
  Str(Handle, Result);
  Result := FpReadLink('/proc/self/fd/' + Result);
end;

function TTYName(var F: Text): AnsiString;
begin
  Result := TTYName(TextRec(F).Handle);
end;

end.
