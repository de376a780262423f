{ What mode iso adds to System: buffer variables, Get, Put and Page, and files that need no name.

  Input is lazy: a buffer variable is filled only when it is looked at, so that a terminal is not read too early. A file
  that is written without having been named gets a scratch file, which is erased when the program ends. }
unit ISO7185;

{$mode objfpc}{$H+}{$I-}

interface

const
  MaxInt = MaxLongint;

type
  Integer = LongInt;

procedure Rewrite(var F: Text); iocheck;
procedure Rewrite(var F: Text; const Name: RawByteString); iocheck;
procedure Rewrite(var F: file; RecordSize: LongInt); iocheck;
procedure Reset(var F: Text); iocheck;
procedure Reset(var F: Text; const Name: RawByteString); iocheck;
procedure Reset(var F: file; RecordSize: LongInt); iocheck;
procedure Get(var F: Text); iocheck;
procedure Get(var F: file); iocheck;
procedure Put(var F: Text); iocheck;
procedure Put(var F: file); iocheck;
procedure Page(var F: Text); iocheck;
procedure Page; iocheck;
function Eof(var F: Text): Boolean; iocheck;
function Eof(var F: file): Boolean; iocheck;
function Eof: Boolean; iocheck;
{ A half goes away from zero. }
function Round(Value: ValReal): Int64;

{ The compiler calls the rest. }
function TextWindow(var F: Text): PChar; iocheck;
function FileWindow(var F: file): Pointer; iocheck;
function ReadCharacter(var F: Text): Char;
function ReadWhole(var F: Text): Int64;
function ReadReal(var F: Text): ValReal;
procedure WriteField(var F: Text; const Value: AnsiString; Width: SizeInt);
procedure WriteField(var F: Text; Value: Boolean; Width: SizeInt);
procedure WriteReal(var F: Text; const Digits: AnsiString);
procedure ClearFiles(out Variable; Size: SizeInt);
procedure BindFile(var F: Text; Argument: LongInt);
procedure BindFile(var F: file; Argument: LongInt);
procedure EndFile(var F: Text);
procedure EndFile(var F: file);

implementation

uses System.Handles;

const
  NeverNamed = 0;
  InvalidNumber = 106;

type
  TCharacters = set of Char;
  { A typed file keeps this in its private bytes. When the window is full, the handle is past that record. }
  TWindowState = (wsWriting, wsEmpty, wsFull);
  PWindowState = ^TWindowState;

var
  ScratchNames: array of AnsiString;

function StateOf(var F: file): PWindowState;
begin
  Result := @FileRec(F)._Private;
end;

{ Creating the file first, and only if it is new, keeps another user from planting a link in its place. }
function NewScratchName: AnsiString;
const
  OpenOnlyIfNew = $80;
  Attempts = 1000;
var
  Attempt: LongInt;
  Handle: THandle;
begin
  for Attempt := 1 to Attempts do
  begin
    InOutRes := 0;
    Result := '/tmp/pascal-' + HexStr(GetProcessID, 8) + HexStr(Length(ScratchNames), 8) + HexStr(Attempt, 3);
    Handle := OpenHandle(PChar(Result), OpenToWrite or OpenCreating or OpenOnlyIfNew);
    if InOutRes = 0 then
    begin
      CloseHandle(Handle);
      Insert(Result, ScratchNames, Length(ScratchNames));
      Exit;
    end;
  end;
end;

procedure EraseScratchFiles;
var
  Name: AnsiString;
  F: file;
begin
  for Name in ScratchNames do
  begin
    InOutRes := 0;
    Assign(F, Name);
    Erase(F);
  end;
  InOutRes := 0;
end;

procedure Rewrite(var F: Text);
begin
  if TextRec(F).Mode = NeverNamed then
    Assign(F, NewScratchName);
  System.Rewrite(F);
end;

procedure Rewrite(var F: Text; const Name: RawByteString);
begin
  EndFile(F);
  Assign(F, Name);
  System.Rewrite(F);
end;

procedure Rewrite(var F: file; RecordSize: LongInt);
begin
  if FileRec(F).Mode = NeverNamed then
    Assign(F, NewScratchName);
  System.Rewrite(F, RecordSize);
  StateOf(F)^ := wsWriting;
end;

procedure Reset(var F: Text);
begin
  if TextRec(F).Mode = NeverNamed then
    Assign(F, NewScratchName);
  System.Reset(F);
end;

procedure Reset(var F: Text; const Name: RawByteString);
begin
  EndFile(F);
  Assign(F, Name);
  System.Reset(F);
end;

procedure Reset(var F: file; RecordSize: LongInt);
begin
  if FileRec(F).Mode = NeverNamed then
    Assign(F, NewScratchName);
  System.Reset(F, RecordSize);
  StateOf(F)^ := wsEmpty;
end;

function TextWindow(var F: Text): PChar;
begin
  Result := @TextRec(F)._Private;
  if TextRec(F).Mode <> fmInput then
    Exit;
  if System.Eof(F) then
    Result^ := ' '
  else
    Result := PChar(TextRec(F).BufPtr) + TextRec(F).BufPos;
end;

function FileWindow(var F: file): Pointer;
begin
  Result := PByte(@F) + SizeOf(FileRec);
  if (StateOf(F)^ = wsEmpty) and not System.Eof(F) then
  begin
    ReadRecord(F, Result^);
    StateOf(F)^ := wsFull;
  end;
end;

function ReadCharacter(var F: Text): Char;
begin
  if not Eoln(F) then
    Exit(ReadChar(F));
  ReadLn(F);
  Result := ' ';
end;

{ Moves one of those characters, if it comes next, to the end of Numeral. }
function Take(var F: Text; var Numeral: AnsiString; const Wanted: TCharacters): Boolean;
begin
  Result := (InOutRes = 0) and (TextWindow(F)^ in Wanted);
  if Result then
    Numeral := Numeral + ReadChar(F);
end;

procedure TakeWhole(var F: Text; var Numeral: AnsiString);
begin
  Take(F, Numeral, ['+', '-']);
  while Take(F, Numeral, ['0'..'9']) do ;
end;

{ A number ends where its syntax does, not at the next blank. }
function ReadNumeral(var F: Text; IsReal: Boolean): AnsiString;
begin
  Result := '';
  SeekEof(F);
  TakeWhole(F, Result);
  if IsReal and Take(F, Result, ['.']) then
    while Take(F, Result, ['0'..'9']) do ;
  if IsReal and Take(F, Result, ['e', 'E']) then
    TakeWhole(F, Result);
end;

function ReadWhole(var F: Text): Int64;
var
  Fault: LongInt;
begin
  Val(ReadNumeral(F, False), Result, Fault);
  if (Fault <> 0) and (InOutRes = 0) then
    InOutRes := InvalidNumber;
end;

function ReadReal(var F: Text): ValReal;
var
  Fault: LongInt;
begin
  Val(ReadNumeral(F, True), Result, Fault);
  if (Fault <> 0) and (InOutRes = 0) then
    InOutRes := InvalidNumber;
end;

procedure Get(var F: Text);
begin
  ReadCharacter(F);
end;

procedure Get(var F: file);
begin
  FileWindow(F);
  StateOf(F)^ := wsEmpty;
end;

procedure Put(var F: Text);
begin
  Write(F, TextWindow(F)^);
end;

procedure Put(var F: file);
begin
  WriteRecord(F, FileWindow(F)^);
end;

procedure Page(var F: Text);
begin
  Write(F, #12);
end;

procedure Page;
begin
  Page(Output);
end;

function Eof(var F: Text): Boolean;
begin
  Result := (TextRec(F).Mode = fmOutput) or System.Eof(F);
end;

function Eof(var F: file): Boolean;
begin
  Result := (StateOf(F)^ <> wsFull) and System.Eof(F);
end;

function Eof: Boolean;
begin
  Result := System.Eof;
end;

function Round(Value: ValReal): Int64;
begin
  Result := Trunc(Value) + Trunc(2 * Frac(Value));
end;

procedure WriteField(var F: Text; const Value: AnsiString; Width: SizeInt);
begin
  Write(F, Copy(Value, 1, Width):Width);
end;

procedure WriteField(var F: Text; Value: Boolean; Width: SizeInt);
const
  Words: array[Boolean] of AnsiString = ('false', 'true');
begin
  WriteField(F, Words[Value], Width);
end;

procedure WriteReal(var F: Text; const Digits: AnsiString);
begin
  Write(F, LowerCase(Digits));
end;

procedure ClearFiles(out Variable; Size: SizeInt);
begin
  FillByte(Variable, Size, 0);
end;

procedure BindFile(var F: Text; Argument: LongInt);
begin
  Assign(F, ParamStr(Argument));
end;

procedure BindFile(var F: file; Argument: LongInt);
begin
  Assign(F, ParamStr(Argument));
end;

procedure EndFile(var F: Text);
begin
  if (TextRec(F).Mode = fmInput) or (TextRec(F).Mode = fmOutput) then
    Close(F);
end;

procedure EndFile(var F: file);
begin
  if (FileRec(F).Mode <> NeverNamed) and (FileRec(F).Mode <> fmClosed) then
    Close(F);
end;

finalization
  EraseScratchFiles;
end.
