{ Quotes a condition from the source, for reports. }
unit C.Phrases;

{$mode objfpc}{$H+}

interface

uses Base.Positions;

{ The test in the first parentheses after Position. Relation is empty unless it is a single comparison. }
procedure QuoteCondition(Position: TPosition; out Left, Relation, Right: AnsiString);

implementation

uses C.Scanner, C.Tokens;

procedure QuoteCondition(Position: TPosition; out Left, Relation, Right: AnsiString);
var
  Scanner: TScanner;
  Token: TToken;
  Open, Operators: Integer;
  IsFor: Boolean;
begin
  Left := '';
  Relation := '';
  Right := '';
  Scanner := Default(TScanner);
  Scanner.Open(SourceOf(Position));
  Inc(Scanner.Cursor, Position - Scanner.Position);
  Scanner.Scan(Token);
  IsFor := TokenText(Token) = 'for';
  repeat
    Scanner.Scan(Token);
  until (Token.Kind in [tkEnd, tkSemicolon]) or (Token.Kind = tkLeftParenthesis) and not IsFor;
  if (Token.Kind = tkSemicolon) and not IsFor then
    Exit;
  Open := 0;
  Operators := 0;
  repeat
    Scanner.Scan(Token);
    Inc(Open, Ord(Token.Kind = tkLeftParenthesis) - Ord(Token.Kind = tkRightParenthesis));
    if (Open < 0) or (Token.Kind in [tkEnd, tkSemicolon]) then
      Break;
    Inc(Operators, Ord((Open = 0) and (Token.Kind in [tkLess..tkAssign, tkQuestion, tkComma])));
    if (Open = 0) and (Operators = 1) and (Token.Kind in [tkLess..tkNotEqual]) then
    begin
      Left := Right;
      Relation := TokenText(Token);
      Right := '';
    end
    else
      Right := Right + Copy(' ', 1, Ord((Right <> '') and (Token.Flags <> 0))) + TokenText(Token);
  until False;
  if (Relation <> '') and (Operators = 1) then
    Exit;
  if Relation <> '' then
    Right := Left + ' ' + Relation + ' ' + Right;
  Left := Right;
  Relation := '';
  Right := '';
end;

end.
