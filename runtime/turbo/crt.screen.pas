{ The cursor, the colours and the window.

  A terminal can scroll only whole lines, so a copy of the screen is kept, from which a window is drawn again. A cell of
  it holds one character of UTF-8. }
unit Crt.Screen;

{$mode objfpc}{$H+}{$R-}

interface

const
  Black = 0;
  Blue = 1;
  Green = 2;
  Cyan = 3;
  Red = 4;
  Magenta = 5;
  Brown = 6;
  LightGray = 7;
  DarkGray = 8;
  LightBlue = 9;
  LightGreen = 10;
  LightCyan = 11;
  LightRed = 12;
  LightMagenta = 13;
  Yellow = 14;
  White = 15;
  Blink = 128;

  ContinuationBytes = [#$80..#$BF];

type
  TCrtCoord = 1..255;

var
  TextAttr: Byte = LightGray;
  ScreenWidth: LongInt = 80;
  ScreenHeight: LongInt = 25;
  { The window's corners: counted from one, and then from zero with the line in the high byte. }
  WindMinX, WindMinY, WindMaxX, WindMaxY: LongWord;
  WindMin, WindMax: Word;

procedure PutText(Text: PChar; Count: SizeInt);
procedure OpenScreen;
procedure CloseScreen;

procedure Window(Left, Top, Right, Bottom: Byte);
procedure GotoXY(X, Y: TCrtCoord);
function WhereX: TCrtCoord;
function WhereY: TCrtCoord;
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;

procedure TextColor(Colour: Byte);
procedure TextBackground(Colour: Byte);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;

implementation

uses System.Handles, BaseUnix, TermIO, Crt.Keys;

const
  Introducer = #27'[';
  Bright = 8;

type
  TCell = record
    Letter: string[4];
    Colours: Byte;
  end;

var
  IsTerminal: Boolean;
  Cells: array of array of TCell;
  Column, Line: Integer;
  ShownColours: Byte = LightGray;
  Unsent: AnsiString;

procedure Send;
begin
  WriteHandle(StdOutputHandle, PChar(Unsent), Length(Unsent));
  Unsent := '';
end;

procedure Command(const Sequence: AnsiString);
begin
  if IsTerminal then
    Unsent := Unsent + Introducer + Sequence;
end;

function Digits(Number: Integer): AnsiString;
begin
  Str(Number, Result);
end;

{ Light grey and black stand for the terminal's own colours. }
procedure UseColours(Colours: Byte);
const
  AnsiOrder: array[0..7] of Char = '04261537';
var
  Sequence: AnsiString = '0';
begin
  if Colours = ShownColours then
    Exit;
  ShownColours := Colours;
  if Colours and Bright <> 0 then
    Sequence := Sequence + ';1';
  if Colours and Blink <> 0 then
    Sequence := Sequence + ';5';
  if Colours and 7 <> LightGray then
    Sequence := Sequence + ';3' + AnsiOrder[Colours and 7];
  if Colours shr 4 and 7 <> Black then
    Sequence := Sequence + ';4' + AnsiOrder[Colours shr 4 and 7];
  Command(Sequence + 'm');
end;

procedure Point(X, Y: Integer);
begin
  Command(Digits(Y) + ';' + Digits(X) + 'H');
end;

procedure MoveTo(X, Y: Integer);
begin
  Column := X;
  Line := Y;
  Point(X, Y);
end;

function IsWholeScreen: Boolean;
begin
  Result := (WindMinX = 1) and (WindMinY = 1) and (WindMaxX = ScreenWidth) and (WindMaxY = ScreenHeight);
end;

procedure Blank(First, Y: Integer);
var
  X: Integer;
begin
  for X := First to WindMaxX do
  begin
    Cells[Y, X].Letter := ' ';
    Cells[Y, X].Colours := TextAttr;
  end;
end;

procedure Redraw(FirstLine, LastLine: Integer);
var
  X, Y: Integer;
begin
  if IsTerminal then
    for Y := FirstLine to LastLine do
    begin
      Point(WindMinX, Y);
      for X := WindMinX to WindMaxX do
      begin
        UseColours(Cells[Y, X].Colours);
        Unsent := Unsent + Cells[Y, X].Letter;
      end;
    end;
  Point(Column, Line);
end;

{ Drops the window's line Gone. Those up to Fresh move toward it, and Fresh is left blank. }
procedure Shift(Gone, Fresh: Integer);
var
  Step: Integer;
begin
  Step := Ord(Fresh > Gone) - Ord(Fresh < Gone);
  while Gone <> Fresh do
  begin
    Move(Cells[Gone + Step, WindMinX], Cells[Gone, WindMinX], (WindMaxX - WindMinX + 1) * SizeOf(TCell));
    Inc(Gone, Step);
  end;
  Blank(WindMinX, Fresh);
end;

procedure NewLine;
var
  Scrolls: Boolean;
begin
  Scrolls := Line = WindMaxY;
  Column := WindMinX;
  if Scrolls then
    Shift(WindMinY, WindMaxY)
  else
    Inc(Line);
  if IsTerminal and IsWholeScreen then
    Unsent := Unsent + #13#10
  else if Scrolls then
    Redraw(WindMinY, WindMaxY)
  else
    Point(Column, Line);
end;

procedure PutLetter(const Letter: ShortString);
begin
  UseColours(TextAttr);
  Cells[Line, Column].Letter := Letter;
  Cells[Line, Column].Colours := TextAttr;
  if IsTerminal then
    Unsent := Unsent + Letter;
  Inc(Column);
  if Column > WindMaxX then
    NewLine;
end;

procedure PutText(Text: PChar; Count: SizeInt);
var
  Index: SizeInt = 0;
  Size: SizeInt;
  Letter: ShortString;
begin
  if not IsTerminal then
    WriteHandle(StdOutputHandle, Text, Count);
  while Index < Count do
  begin
    Size := 1;
    while (Size < 4) and (Index + Size < Count) and (Text[Index + Size] in ContinuationBytes) do
      Inc(Size);
    SetString(Letter, Text + Index, Size);
    case Text[Index] of
      #7: Unsent := Unsent + Copy(Letter, 1, Ord(IsTerminal));
      #8: MoveTo(Column - Ord(Column > WindMinX), Line);
      #9:
        repeat
          PutLetter(' ');
        until (Column - WindMinX) mod 8 = 0;
      #10: NewLine;
      #13: MoveTo(WindMinX, Line);
    else
      PutLetter(Letter);
    end;
    Inc(Index, Size);
  end;
  Send;
end;

procedure SetWindow(Left, Top, Right, Bottom: Integer);
begin
  WindMinX := Left;
  WindMinY := Top;
  WindMaxX := Right;
  WindMaxY := Bottom;
  WindMin := (Top - 1) shl 8 + Left - 1;
  WindMax := (Bottom - 1) shl 8 + (Right - 1) and $FF;
end;

procedure OpenScreen;
var
  Size: TWinSize;
  Y: Integer;
begin
  IsTerminal := FpIOCtl(StdOutputHandle, TIOCGWINSZ, @Size) = 0;
  if IsTerminal and (Size.ws_col > 0) and (Size.ws_row > 0) then
  begin
    ScreenWidth := Size.ws_col;
    ScreenHeight := Size.ws_row;
  end;
  SetLength(Cells, ScreenHeight + 1, ScreenWidth + 1);
  SetWindow(1, 1, ScreenWidth, ScreenHeight);
  for Y := 1 to ScreenHeight do
    Blank(1, Y);
  if KeysAreTyped then
    Command('6n');
  Send;
  if IsTerminal and KeysAreTyped and ReadCursorReport(Column, Line) and (Column >= 1) and (Column <= ScreenWidth) and
    (Line >= 1) and (Line <= ScreenHeight) then
    Exit;
  Column := 1;
  Line := 1;
end;

procedure CloseScreen;
begin
  UseColours(LightGray);
  Send;
end;

procedure Window(Left, Top, Right, Bottom: Byte);
begin
  if (Left < 1) or (Top < 1) or (Left > Right) or (Top > Bottom) or (Right > ScreenWidth) or (Bottom > ScreenHeight)
    then
    Exit;
  SetWindow(Left, Top, Right, Bottom);
  GotoXY(1, 1);
end;

procedure GotoXY(X, Y: TCrtCoord);
begin
  if (X >= 1) and (Y >= 1) and (X + WindMinX - 1 <= WindMaxX) and (Y + WindMinY - 1 <= WindMaxY) then
    MoveTo(X + WindMinX - 1, Y + WindMinY - 1);
  Send;
end;

function WhereX: TCrtCoord;
begin
  Result := Column - WindMinX + 1;
end;

function WhereY: TCrtCoord;
begin
  Result := Line - WindMinY + 1;
end;

procedure ClrScr;
var
  Y: Integer;
begin
  for Y := WindMinY to WindMaxY do
    Blank(WindMinX, Y);
  UseColours(TextAttr);
  if IsWholeScreen then
    Command('2J')
  else
    Redraw(WindMinY, WindMaxY);
  GotoXY(1, 1);
end;

procedure ClrEol;
begin
  Blank(Column, Line);
  UseColours(TextAttr);
  if WindMaxX = ScreenWidth then
    Command('K')
  else
    Redraw(Line, Line);
  Send;
end;

procedure InsLine;
begin
  Shift(WindMaxY, Line);
  Redraw(Line, WindMaxY);
  Send;
end;

procedure DelLine;
begin
  Shift(Line, WindMaxY);
  Redraw(Line, WindMaxY);
  Send;
end;

procedure CursorOn;
begin
  Command('?25h');
  Send;
end;

procedure CursorOff;
begin
  Command('?25l');
  Send;
end;

procedure CursorBig;
begin
  CursorOn;
end;

procedure TextColor(Colour: Byte);
begin
  TextAttr := TextAttr and $70 or Colour and $0F or Blink * Ord(Colour > White);
end;

procedure TextBackground(Colour: Byte);
begin
  TextAttr := TextAttr and $8F or Colour and 7 shl 4;
end;

procedure HighVideo;
begin
  TextAttr := TextAttr or Bright;
end;

procedure LowVideo;
begin
  TextAttr := TextAttr and not Bright;
end;

procedure NormVideo;
begin
  TextAttr := LightGray;
end;

end.
