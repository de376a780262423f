{ Splits the IR's text form into words, numbers and marks. Any mistake is fatal, since tools write this text. }
unit IR.Scanner;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Positions;

type
  TScanner = class
  private
    FSource: TSource;
    FIndex: Integer;
    function Current: Char;
    function HexDigit: Integer;
  public
    constructor Create(Source: TSource);
    function Position: TPosition;
    procedure Reject(const Expected: string);
    { The next character that is neither a space nor in a comment. A line ends with #10 and the text with #0. }
    function Peek: Char;
    function Accept(Mark: Char): Boolean;
    procedure Expect(Mark: Char);
    procedure SkipLineEnds;
    function PeekWord: string;
    function AcceptWord(const Word: string): Boolean;
    { The place of the next word in Words, or -1 if it is not there. }
    function AcceptOneOf(const Words: array of string): Integer;
    function ExpectOneOf(const Words: array of string; const Expected: string): Integer;
    function ReadName: string;
    { Decimal, or hexadecimal after 0x, in which case Top gets the digits beyond 64 bits. }
    function ReadWideNumber(out Top: Word): Int64;
    function ReadNumber(Least, Greatest: Int64): Int64;
  end;

implementation

uses Base.Diagnostics, IR.Printer;

constructor TScanner.Create(Source: TSource);
begin
  inherited Create;
  FSource := Source;
  FIndex := 1;
end;

function TScanner.Current: Char;
begin
  if FIndex > Length(FSource.Text) then
    Result := #0
  else
    Result := FSource.Text[FIndex];
end;

function TScanner.Position: TPosition;
begin
  Peek;
  Result := FSource.Start + FIndex - 1;
end;

procedure TScanner.Reject(const Expected: string);
begin
  Fatal(Position, 'expected ' + Expected);
end;

function TScanner.Peek: Char;
begin
  while Current in [' ', #9, #13] do
    Inc(FIndex);
  if Current = ';' then
    while not (Current in [#0, #10]) do
      Inc(FIndex);
  Result := Current;
end;

function TScanner.Accept(Mark: Char): Boolean;
begin
  Result := Peek = Mark;
  Inc(FIndex, Ord(Result));
end;

procedure TScanner.Expect(Mark: Char);
begin
  if not Accept(Mark) then
    Reject('''' + Mark + '''');
end;

procedure TScanner.SkipLineEnds;
begin
  if not (Peek in [#0, #10]) then
    Reject('the end of the line');
  while Accept(#10) do ;
end;

function TScanner.PeekWord: string;
var
  Start: Integer;
begin
  Peek;
  Start := FIndex;
  while Current in NameCharacters do
    Inc(FIndex);
  Result := Copy(FSource.Text, Start, FIndex - Start);
  FIndex := Start;
end;

function TScanner.AcceptWord(const Word: string): Boolean;
begin
  Result := (Word <> '') and (PeekWord = Word);
  if Result then
    Inc(FIndex, Length(Word));
end;

function TScanner.AcceptOneOf(const Words: array of string): Integer;
var
  Word: string;
begin
  Word := PeekWord;
  Result := High(Words);
  while (Result >= 0) and ((Words[Result] <> Word) or not AcceptWord(Word)) do
    Dec(Result);
end;

function TScanner.ExpectOneOf(const Words: array of string; const Expected: string): Integer;
begin
  Result := AcceptOneOf(Words);
  if Result < 0 then
    Reject(Expected);
end;

function TScanner.HexDigit: Integer;
begin
  if Current in ['0'..'9'] then
    Result := Ord(Current) - Ord('0')
  else
    Result := Ord(Current) - Ord('a') + 10;
  if not (Current in ['0'..'9', 'a'..'f']) then
    Reject('a hexadecimal digit');
  Inc(FIndex);
end;

function TScanner.ReadName: string;
var
  Code: Integer;
begin
  if not Accept('"') then
  begin
    Result := PeekWord;
    if not AcceptWord(Result) then
      Reject('a name');
    Exit;
  end;
  Result := '';
  while not (Current in ['"', #0, #10]) do
  begin
    Code := Ord(Current);
    Inc(FIndex);
    if Code = Ord('\') then
    begin
      Code := 16 * HexDigit;
      Inc(Code, HexDigit);
    end;
    Result := Result + Chr(Code);
  end;
  Expect('"');
end;

function TScanner.ReadWideNumber(out Top: Word): Int64;
var
  Negative: Boolean;
begin
  Top := 0;
  Result := 0;
  Negative := Accept('-');
  if not (Peek in ['0'..'9']) then
    Reject('a number');
  while Current in ['0'..'9'] do
    Result := 10 * Result + HexDigit;
  if (Result = 0) and (Current = 'x') then
  begin
    Inc(FIndex);
    while Current in ['0'..'9', 'a'..'f'] do
    begin
      Top := Word(Top shl 4 or Result shr 60);
      Result := Result shl 4 or HexDigit;
    end;
  end;
  if Negative then
    Result := -Result;
end;

function TScanner.ReadNumber(Least, Greatest: Int64): Int64;
var
  Top: Word;
  Start: TPosition;
begin
  Start := Position;
  Result := ReadWideNumber(Top);
  if (Result < Least) or (Result > Greatest) then
    Fatal(Start, 'the number is out of range');
end;

end.
