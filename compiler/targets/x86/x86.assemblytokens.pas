{ Cuts inline assembly into tokens, for both syntaxes. The front end has already blanked its own comments. }
unit X86.AssemblyTokens;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Positions, IR.Assembly;

type
  TAssemblyToken = (atEnd, atSeparator, atName, atNumber, atText, atSymbol);

  { Raised once a fault has been reported, to give up the statement. }
  EAssemblyFault = class
  end;

  TAssemblyScanner = class
  private
    Cursor: PChar;
    function IsAtField: Boolean;
    procedure ScanNumber;
    procedure ScanText;
  protected
    Block: TAssemblyBlock;
    Token: TAssemblyToken;
    { A name in lower case, with its dots; a text's characters; a symbol; otherwise empty. }
    Spelling: string;
    Number: Int64;
    Position: TPosition;
    procedure StartScanning(ABlock: TAssemblyBlock);
    procedure Advance;
    { Goes on to the end of the statement, whatever is in it. }
    procedure SkipStatement;
    function NextCharacter: Char;
    function IsAt(const Wanted: string): Boolean;
    function Accept(const Wanted: string): Boolean;
    procedure Expect(const Wanted: string);
    procedure Reject(const Text: string); noreturn;
  end;

{ A key for a map of names. The table of interned names is not for the threads that generate code. }
function NameKey(const Name: string): Int64;

implementation

uses Base.Diagnostics, Base.Text;

const
  Letters = ['A'..'Z', 'a'..'z', '_'];
  Digits = ['0'..'9'];

{ FNV-1a. Among the few thousand names of a block and the instruction set, 64 bits do not collide by chance. }
function NameKey(const Name: string): Int64;
var
  Character: Char;
begin
  Result := Int64($CBF29CE484222325);
  for Character in Name do
    Result := (Result xor Ord(Character)) * $100000001B3;
end;

procedure TAssemblyScanner.StartScanning(ABlock: TAssemblyBlock);
begin
  Block := ABlock;
  Cursor := PChar(Block.Text);
  Token := atSeparator;
end;

procedure TAssemblyScanner.Reject(const Text: string);
begin
  Error(Position, Text);
  raise EAssemblyFault.Create;
end;

function TAssemblyScanner.NextCharacter: Char;
begin
  while Cursor^ in [#1..#9, #11, #12, #14..' '] do
    Inc(Cursor);
  Result := Cursor^;
end;

function TAssemblyScanner.IsAtField: Boolean;
begin
  Result := (Cursor^ = '.') and (Cursor[1 + Ord(Cursor[1] = '&')] in Letters);
end;

{ $1F, 1Fh, 0x1F, 101b, 0b101, and in AT&T syntax 017. }
procedure TAssemblyScanner.ScanNumber;
var
  Start: PChar;
  Numeral: string;
  Radix, Digit: Integer;
  Character: Char;
begin
  Token := atNumber;
  Start := Cursor;
  repeat
    Inc(Cursor);
  until not (Cursor^ in Letters + Digits);
  Numeral := ToLower(TextOfBytes(Start, Cursor - Start));
  Radix := 16;
  if Numeral[1] = '$' then
    Delete(Numeral, 1, 1)
  else if StartsWith(Numeral, '0x') then
    Delete(Numeral, 1, 2)
  else if Numeral[Length(Numeral)] in ['h', 'b', 'o'] then
  begin
    case Numeral[Length(Numeral)] of
      'b': Radix := 2;
      'o': Radix := 8;
    end;
    SetLength(Numeral, Length(Numeral) - 1);
  end
  else if StartsWith(Numeral, '0b') then
  begin
    Radix := 2;
    Delete(Numeral, 1, 2);
  end
  else if (Numeral[1] = '0') and not Block.IsIntel then
    Radix := 8
  else
    Radix := 10;
  Number := 0;
  for Character in Numeral do
  begin
    Digit := FirstIndexOf(Character, '0123456789abcdef') - 1;
    if (Digit < 0) or (Digit >= Radix) or (QWord(Number) > (High(QWord) - QWord(Digit)) div QWord(Radix)) then
      Reject('this is not a number of 64 bits');
    Number := Number * Radix + Digit;
  end;
end;

procedure TAssemblyScanner.ScanText;
var
  Quote, Character: Char;
begin
  Quote := Cursor^;
  Token := atText;
  repeat
    Inc(Cursor);
    Character := Cursor^;
    if Character in [#0, #10, #13] then
      Reject('the text has no closing quote');
    if (Character = '\') and not Block.IsIntel and (Cursor[1] >= ' ') then
    begin
      Inc(Cursor);
      Character := Cursor^;
      case Character of
        'n': Character := #10;
        'r': Character := #13;
        't': Character := #9;
        '0': Character := #0;
      end;
    end
    else if Character = Quote then
    begin
      Inc(Cursor);
      if Cursor^ <> Quote then
        Exit;
    end;
    Spelling := Spelling + Character;
  until False;
end;

procedure TAssemblyScanner.Advance;
var
  Start: PChar;
begin
  if (NextCharacter = '#') and not Block.IsIntel then
    while not (Cursor^ in [#0, #10, #13]) do
      Inc(Cursor);
  Start := Cursor;
  Position := Block.Position + (Cursor - PChar(Block.Text)) * Ord(not Block.IsTemplate);
  Spelling := '';
  if Cursor^ = #0 then
    Token := atEnd
  else if Cursor^ in [#10, #13, ';'] then
  begin
    Token := atSeparator;
    Inc(Cursor);
  end
  else if (Cursor^ in Digits) or (Cursor^ = '$') and Block.IsIntel then
    ScanNumber
  else if Cursor^ in ['''', '"'] then
    ScanText
  else if (Cursor^ in Letters + ['@']) or (Cursor^ in ['&', '%']) and (Cursor[1] in Letters) or IsAtField then
  begin
    repeat
      Inc(Cursor);
    until not ((Cursor^ in Letters + Digits) or (Cursor^ = '@') and Block.IsIntel or IsAtField or
      (Cursor^ = '&') and (Cursor[-1] = '.'));
    Token := atName;
    Spelling := ToLower(TextOfBytes(Start, Cursor - Start));
    while Pos('.&', Spelling) > 0 do
      Delete(Spelling, Pos('.&', Spelling) + 1, 1);
  end
  else
  begin
    Inc(Cursor, 1 + Ord((Cursor^ in ['<', '>']) and (Cursor[1] = Cursor^)));
    Token := atSymbol;
    Spelling := TextOfBytes(Start, Cursor - Start);
  end;
end;

procedure TAssemblyScanner.SkipStatement;
begin
  if Token in [atEnd, atSeparator] then
    Exit;
  while not (Cursor^ in [#0, #10, #13, ';']) do
    Inc(Cursor);
  Advance;
end;

function TAssemblyScanner.IsAt(const Wanted: string): Boolean;
begin
  Result := (Token in [atName, atSymbol]) and (Spelling = Wanted);
end;

function TAssemblyScanner.Accept(const Wanted: string): Boolean;
begin
  Result := IsAt(Wanted);
  if Result then
    Advance;
end;

procedure TAssemblyScanner.Expect(const Wanted: string);
begin
  if not Accept(Wanted) then
    Reject('expected ''' + Wanted + '''');
end;

end.
