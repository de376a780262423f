{ Reads keys. A terminal sends a sequence for a key such as an arrow, which becomes #0 and then the PC's scan code. }
unit Crt.Keys;

{$mode objfpc}{$H+}

interface

var
  KeysAreTyped: Boolean;

procedure OpenKeyboard;
procedure CloseKeyboard;
{ Input as it stands, for when it is a file or a pipe. }
function TakeBytes(Target: PChar; Limit: SizeInt): SizeInt;
{ Takes the terminal's answer to where its cursor is from among the keys. }
function ReadCursorReport(out X, Y: Integer): Boolean;

function KeyPressed: Boolean;
function ReadKey: Char;

implementation

uses BaseUnix, TermIO;

const
  Escape = #27;
  EndOfFile = #26;
  { In milliseconds: how long the rest of a sequence, and the terminal's answer to a question, may take. }
  SequenceTime = 20;
  AnswerTime = 500;

var
  Original: Termios;
  { What has been read from the input, and the scan code that ReadKey owes. }
  Pending: AnsiString;
  Owed: Char;

procedure OpenKeyboard;
var
  Settings: Termios;
begin
  KeysAreTyped := TCGetAttr(StdInputHandle, Original) = 0;
  if not KeysAreTyped then
    Exit;
  Settings := Original;
  CFMakeRaw(Settings);
  Settings.c_oflag := Original.c_oflag;
  TCSetAttr(StdInputHandle, TCSANOW, Settings);
end;

procedure CloseKeyboard;
begin
  if KeysAreTyped then
    TCSetAttr(StdInputHandle, TCSANOW, Original);
end;

function IsReady(Milliseconds: Integer): Boolean;
var
  Wanted: TPollFd;
begin
  Wanted.fd := StdInputHandle;
  Wanted.events := POLLIN;
  repeat
    Result := FpPoll(@Wanted, 1, Milliseconds) > 0;
  until Result or (Milliseconds >= 0) or (FpGetErrno <> ESysEINTR);
end;

{ Adds to Pending, if anything comes in time. }
function Receive(Milliseconds: Integer): Boolean;
var
  Bytes: ShortString;
  Count: TSSize;
begin
  Count := 0;
  if IsReady(Milliseconds) then
    Count := FpRead(StdInputHandle, Bytes[1], High(Bytes));
  Result := Count > 0;
  if not Result then
    Exit;
  SetLength(Bytes, Count);
  Pending := Pending + Bytes;
end;

function TakeBytes(Target: PChar; Limit: SizeInt): SizeInt;
begin
  if Pending = '' then
    Receive(-1);
  Result := Length(Pending);
  if Result > Limit then
    Result := Limit;
  Move(PChar(Pending)^, Target^, Result);
  Delete(Pending, 1, Result);
end;

{ Reads the sequence that starts at Start, `ESC [ First ; Second Final`, and gives its length, or 0. }
function ReadSequence(Start: SizeInt; out First, Second: Integer; out Final: Char): SizeInt;
var
  Number: PInteger;
begin
  First := 0;
  Second := 0;
  Number := @First;
  Result := 2;
  repeat
    if (Start + Result > Length(Pending)) and not Receive(SequenceTime) then
      Exit(0);
    Final := Pending[Start + Result];
    Inc(Result);
    if Final in ['0'..'9'] then
      Number^ := (10 * Number^ + Ord(Final) - Ord('0')) mod 10000
    else if Final = ';' then
      Number := @Second;
  until not (Final in ['0'..'9', ';']);
end;

function ReadCursorReport(out X, Y: Integer): Boolean;
var
  Start, Size: SizeInt;
  Final: Char;
begin
  Start := 0;
  repeat
    while Pos(Escape + '[', Pending, Start + 1) = 0 do
      if not Receive(AnswerTime) then
        Exit(False);
    Start := Pos(Escape + '[', Pending, Start + 1);
    Size := ReadSequence(Start, Y, X, Final);
  until (Size > 0) and (Final = 'R');
  Delete(Pending, Start, Size);
  Result := True;
end;

function ScanCode(Number: Integer; Final: Char): Byte;
const
  Lettered: array['A'..'Z'] of Byte = (72, 80, 77, 75, 76, 79, 0, 71, 0, 0, 0, 0, 0, 0, 0, 59, 60, 61, 62, 0, 0, 0, 0,
    0, 0, 15);
  Numbered: array[1..24] of Byte = (71, 82, 83, 79, 73, 81, 71, 79, 0, 0, 59, 60, 61, 62, 63, 0, 64, 65, 66, 67, 68, 0,
    133, 134);
begin
  if Final in ['A'..'Z'] then
    Result := Lettered[Final]
  else if (Final = '~') and (Number in [Low(Numbered)..High(Numbered)]) then
    Result := Numbered[Number]
  else
    Result := 0;
end;

{ With Alt, a key comes after an Escape. Its scan code is its place on the keyboard. }
function AltCode(Key: Char): Byte;
const
  Rows = '               qwertyuiop    asdfghjkl     zxcvbnm';
begin
  if Key in ['a'..'z'] then
    Result := Pos(Key, Rows)
  else if Key in ['0'..'9'] then
    Result := 119 + Pos(Key, '1234567890')
  else
    Result := 0;
end;

{ Pending starts with an Escape. Gives the length of the special key there, or 0. }
function SpecialKey(out Code: Byte): SizeInt;
var
  Number, Modifier: Integer;
  Final: Char;
begin
  if (Length(Pending) = 1) and not Receive(SequenceTime) then
    Exit(0);
  if not (Pending[2] in ['[', 'O']) then
  begin
    Code := AltCode(Pending[2]);
    Exit(2 * Ord(Code <> 0));
  end;
  Result := ReadSequence(1, Number, Modifier, Final);
  if Result > 0 then
    Code := ScanCode(Number, Final);
  if (Result > 0) and (Code = 0) then
    Result := 0;
end;

function KeyPressed: Boolean;
begin
  Result := (Owed <> #0) or (Pending <> '') or IsReady(0);
end;

function ReadKey: Char;
var
  Code: Byte;
  Size: SizeInt = 0;
begin
  Result := Owed;
  Owed := #0;
  if Result <> #0 then
    Exit;
  if (Pending = '') and not Receive(-1) then
    Exit(EndOfFile);
  if Pending[1] = Escape then
    Size := SpecialKey(Code);
  if Size > 0 then
    Owed := Chr(Code)
  else if Pending[1] = #127 then
    Result := #8
  else
    Result := Pending[1];
  Delete(Pending, 1, Size + Ord(Size = 0));
end;

end.
