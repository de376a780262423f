{ Quotes a test from the source, so that a message can speak of it in the programmer's own words.

  A comparison binds less tightly than any other operator. So each operand runs from the operator to a keyword, a
  separator or an unmatched bracket, and no tree is needed to find it. Only the operator's line is read. }
unit Syntax.Phrases;

{$mode objfpc}{$H+}

interface

uses Base.Positions;

{ Position is that of a comparison's operator. For any other condition, Relation is empty and Left holds it all. }
procedure QuoteTest(Position: TPosition; out Left, Relation, Right: string);

implementation

uses Base.Text;

const
  WordCharacters = ['A'..'Z', 'a'..'z', '0'..'9', '_'];
  Delimiters = ' if then else while do until case of begin end repeat ';

{ The last character of the word or string that starts at Index, going by Step. Index itself for any other. }
function TokenEnd(const Line: string; Index, Step: Integer): Integer;
begin
  Result := Index;
  while (Result + Step >= 1) and (Result + Step <= Length(Line)) do
    if Line[Index] = '''' then
    begin
      Inc(Result, Step);
      if Line[Result] = '''' then
        Exit;
    end
    else if (Line[Index] in WordCharacters) and (Line[Result + Step] in WordCharacters) then
      Inc(Result, Step)
    else
      Exit;
end;

function Between(const Line: string; First, Last: Integer): string;
begin
  if First > Last then
    Exit(Between(Line, Last, First));
  while (First <= Last) and (Line[First] <= ' ') do
    Inc(First);
  while (First <= Last) and (Line[Last] <= ' ') do
    Dec(Last);
  Result := Copy(Line, First, Last - First + 1);
end;

{ Where the operand that starts at Index ends, going by Step. }
function OperandEnd(const Line: string; Index, Step: Integer): Integer;
var
  Depth, Last: Integer;
begin
  Depth := 0;
  while (Index >= 1) and (Index <= Length(Line)) do
  begin
    Last := TokenEnd(Line, Index, Step);
    Inc(Depth, Step * (Ord(Line[Index] in ['(', '[']) - Ord(Line[Index] in [')', ']'])));
    if (Depth < 0) or (Depth = 0) and ((Line[Index] in [',', ';', ':', '=', '{', '}']) or
      (Pos(' ' + ToLower(Between(Line, Index, Last)) + ' ', Delimiters) > 0)) then
      Break;
    Index := Last + Step;
  end;
  Result := Index - Step;
end;

procedure QuoteTest(Position: TPosition; out Left, Relation, Right: string);
var
  Line: string;
  LineStart: TPosition;
  First, Start, Stop: Integer;
begin
  LineStart := SourceOf(Position).LineStart(LineOf(Position));
  Line := ' ' + SourceOf(Position).RestOfLine(LineStart) + ' ';
  Start := Position - LineStart + 2;
  Stop := Start;
  while Line[Stop] in ['<', '>', '='] do
    Inc(Stop);
  Relation := Copy(Line, Start, Stop - Start);
  First := OperandEnd(Line, Start - 1, -1);
  Right := '';
  if Relation = '' then
    Start := OperandEnd(Line, Start, 1) + 1
  else
    Right := Between(Line, Stop, OperandEnd(Line, Stop, 1));
  Left := Between(Line, First, Start - 1);
end;

end.
