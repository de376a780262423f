{ Reads GNU's `asm`.

  The template and its constraints go to the target as they are. All that is decided here is whether an operand is a
  constant, an object in memory, or a value. Outside functions, only the directive .symver is known. }
unit C.Assembly;

{$mode objfpc}{$H+}

interface

uses Base.Positions, IR.Assembly, C.Expressions, C.Tree;

type
  TAssemblyParser = class(TExpressionParser)
  private
    function CheckOperand(var Operand: TTemplateOperand; Value: PExpression): PExpression;
    procedure ParseOperands(Block: TAssemblyBlock; AreOutputs: Boolean);
    procedure Refuse(Position: TPosition; const What: AnsiString);
  protected
    { Gives a node whose arguments are the operands. }
    function ParseAssembly(out Block: TAssemblyBlock): PExpression;
    procedure ParseOuterAssembly;
    { Projects compile the assembly for every CPU, and count on the preprocessor to leave nothing of it but a note. }
    procedure ParseAssemblyFile;
  end;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, C.Conversions, C.Reader, C.Tokens, C.Types;

procedure TAssemblyParser.Refuse(Position: TPosition; const What: AnsiString);
begin
  NotImplemented(Position, What);
  raise ESyntaxError.Create;
end;

function TAssemblyParser.CheckOperand(var Operand: TTemplateOperand; Value: PExpression): PExpression;
var
  Letters: TConstraintLetters;
begin
  Letters := LettersOf(Operand.Constraint);
  if '@' in Letters then
    Refuse(Value^.Position, 'a flag as an output');
  Operand.Size := Value^.Typ.Size;
  Result := Value;
  if Operand.IsOutput and (not IsPlace(Value) or (Letters * ['=', '+'] = [])) then
    Exit(RejectTypes(Value^.Position, 'an output must be an object, and have ''='' or ''+''', Value^.Typ));
  if IsPlace(Value) and (Letters * MemoryLetters <> [])
    and (Letters <= MemoryLetters + ConstantLetters + ConstraintMarks) then
  begin
    Operand.Form := tfMemory;
    Exit(CheckAddress(Value, Value^.Position));
  end;
  if (Value^.Kind = ekSymbol) and (Value^.Symbol.Flags * [sfHasAssemblyName, sfStatic] = [sfHasAssemblyName]) then
    Operand.RegisterName := Spelling(Value^.Symbol.LinkName);
  if not Operand.IsOutput then
    Result := Decayed(Value);
  Operand.Size := Result^.Typ.Size;
  Operand.Number := Result^.Bits;
  if Operand.Size in [1, 2, 4] then { gcc writes even an unsigned constant with a sign }
    Operand.Number := SarInt64(Operand.Number shl (64 - 8 * Operand.Size), 64 - 8 * Operand.Size);
  if (Result^.Kind = ekInteger) and ((Letters * ConstantLetters <> [])
    or (Letters * ['g', 'e'] <> []) and (Operand.Number = Integer(Operand.Number))) then
    Operand.Form := tfConstant
  else if not Result^.Typ.IsComplete or (Result^.Typ.Kind = tyArray) or (Operand.Size > OperandStride) then
    Result := RejectTypes(Result^.Position, 'no register holds %', Result^.Typ);
end;

procedure TAssemblyParser.ParseOperands(Block: TAssemblyBlock; AreOutputs: Boolean);
var
  Operand: TTemplateOperand;
  Value: PExpression;
begin
  if not Accept(tkColon) or (Token.Kind in [tkColon, tkRightParenthesis]) then
    Exit;
  repeat
    Operand := Default(TTemplateOperand);
    Operand.IsOutput := AreOutputs;
    if Accept(tkLeftBracket) then
    begin
      Operand.Name := Spelling(ExpectName);
      Expect(tkRightBracket);
    end;
    Operand.Constraint := ParseText;
    Expect(tkLeftParenthesis);
    Value := CheckOperand(Operand, ParseExpression);
    Expect(tkRightParenthesis);
    Arguments.Add(Value);
    Block.Operands.Add(Operand);
  until not Accept(tkComma);
end;

function TAssemblyParser.ParseAssembly(out Block: TAssemblyBlock): PExpression;
var
  First: Integer;
begin
  Block := TAssemblyBlock.Create;
  Block.Position := Token.Position;
  Block.IsTemplate := True;
  repeat
    Advance;
  until not (Token.Kind in [tkVolatile, tkInline]);
  if Token.Kind = tkGoto then
    Refuse(Token.Position, '''asm goto''');
  Expect(tkLeftParenthesis);
  Block.Text := ParseText;
  Block.IsLiteral := Token.Kind <> tkColon;
  First := Arguments.Count;
  ParseOperands(Block, True);
  ParseOperands(Block, False);
  if Accept(tkColon) and (Token.Kind = tkString) then
    repeat
      Block.Clobbers.Add(ParseText);
    until not Accept(tkComma);
  Expect(tkRightParenthesis);
  Expect(tkSemicolon);
  Result := TakeArguments(NewNode(ekPrimitive, Types.Basic[tyVoid], Block.Position), First);
end;

{ A library of Lathe's has no versions. So the default version gives the plain name, and an older one is left out. }
procedure TAssemblyParser.ParseOuterAssembly;
const
  Directive = '.symver';
var
  Position: TPosition;
  Text: AnsiString;
  Character: Char;
  Version: TSymbolVersion;
  Comma, Mark: SizeInt;
begin
  Position := Token.Position;
  Advance;
  Expect(tkLeftParenthesis);
  Text := '';
  for Character in ParseText do
    if Character > ' ' then
      Text := Text + Character;
  Comma := FirstIndexOf(',', Text);
  Mark := FirstIndexOf('@', Text);
  if (Text <> '') and not (StartsWith(Text, Directive) and (Comma > 0) and (Mark > Comma)) then
    Refuse(Position, 'assembly outside a function');
  Expect(tkRightParenthesis);
  if Text = '' then
    Exit;
  Version.Position := Position;
  Version.Target := Intern(Copy(Text, Length(Directive) + 1, Comma - Length(Directive) - 1));
  Version.Name := NoName;
  if Pos('@@', Text) > 0 then
    Version.Name := Intern(Copy(Text, Comma + 1, Mark - Comma - 1));
  Translated.Versions.Add(Version);
end;

procedure TAssemblyParser.ParseAssemblyFile;
var
  Position: TPosition;
  Line: AnsiString;
begin
  while Token.Kind <> tkEnd do
  begin
    Position := Token.Position;
    Line := '';
    repeat
      Line := Line + TokenText(Token);
      Advance;
    until (Token.Kind = tkEnd) or (Token.Flags and tfStartsLine <> 0);
    if not StartsWith(Line, '.section.note.GNU-stack,""') then
      Fatal(Position, 'not implemented: a file of assembly');
  end;
end;

end.
