{ Turbo Pascal's Crt, for terminals that know the ANSI sequences.

  Using it puts Input and Output under its drivers, and the terminal into a mode in which each key arrives at once and
  unseen. Output that is not a terminal gets the text alone. }
unit Crt;

{$mode objfpc}{$H+}{$reexport}

interface

uses Crt.Screen, Crt.Keys;

const
  BW40 = 0;
  CO40 = 1;
  BW80 = 2;
  CO80 = 3;
  Mono = 7;
  Font8x8 = 256;
  C40 = CO40;
  C80 = CO80;

var
  { Nothing reads these on Unix. }
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  LastMode: Word = CO80;

procedure Delay(Milliseconds: LongWord);
procedure TextMode(Mode: Word);
{ A terminal has no tones. }
procedure Sound(Hertz: Word);
procedure NoSound;
procedure AssignCrt(var F: Text);

implementation

uses System.Handles, BaseUnix;

const
  Backspace = #8;
  Enter = #13;
  EndOfInput = [#4, #26];

procedure Delay(Milliseconds: LongWord);
var
  Span: TTimeSpec;
begin
  Span.tv_sec := Milliseconds div 1000;
  Span.tv_nsec := Milliseconds mod 1000 * 1000000;
  while (FpNanoSleep(@Span, @Span) < 0) and (FpGetErrno = ESysEINTR) do ;
end;

procedure TextMode(Mode: Word);
begin
  LastMode := Mode;
  Window(1, 1, ScreenWidth, ScreenHeight);
  NormVideo;
  ClrScr;
end;

procedure Sound(Hertz: Word);
begin
end;

procedure NoSound;
begin
end;

procedure WriteScreen(var F: TextRec);
begin
  PutText(PChar(F.BufPtr), F.BufPos);
  F.BufPos := 0;
end;

{ Shows the line as it is typed, and lets Backspace take from it. }
procedure EditLine(var F: TextRec);
var
  Line: PChar;
  Key: Char;
begin
  Line := PChar(F.BufPtr);
  repeat
    Key := ReadKey;
    if Key = #0 then
      ReadKey
    else if (Key = Backspace) and (F.BufEnd > 0) then
    begin
      repeat
        Dec(F.BufEnd);
      until (F.BufEnd = 0) or not (Line[F.BufEnd] in ContinuationBytes);
      PutText(#8' '#8, 3);
    end
    else if (Key in [Enter, #10]) or (Key >= ' ') and (F.BufEnd < F.BufSize - 1) then
    begin
      if Key = Enter then
        Key := #10;
      Line[F.BufEnd] := Key;
      Inc(F.BufEnd);
      PutText(@Key, 1);
    end;
  until (Key = #10) or (Key in EndOfInput);
end;

procedure ReadKeyboard(var F: TextRec);
begin
  F.BufPos := 0;
  F.BufEnd := 0;
  if KeysAreTyped then
    EditLine(F)
  else
    F.BufEnd := TakeBytes(PChar(F.BufPtr), F.BufSize);
end;

procedure CloseConsole(var F: TextRec);
begin
end;

procedure OpenConsole(var F: TextRec);
begin
  F.CloseFunc := @CloseConsole;
  F.Handle := Ord(F.Mode <> fmInput);
  F.InOutFunc := @ReadKeyboard;
  F.FlushFunc := nil;
  if F.Mode = fmInput then
    Exit;
  F.Mode := fmOutput;
  F.InOutFunc := @WriteScreen;
  F.FlushFunc := @WriteScreen;
end;

procedure AssignCrt(var F: Text);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @OpenConsole;
end;

initialization
  FlushStandardFiles;
  OpenKeyboard;
  OpenScreen;
  AssignCrt(Output);
  Rewrite(Output);
  AssignCrt(Input);
  Reset(Input);
finalization
  CloseScreen;
  CloseKeyboard;
end.
