{ Reads expressions, by precedence climbing. A chain of binary operators is a loop, and so does not count as nesting. }
unit C.Expressions;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, C.Builtins, C.Tree, C.Types;

type
  TChoice = record
    Test, Chosen: PExpression;
    Position: TPosition;
  end;

  TExpressionParser = class(TBuiltinParser)
  private
    Choices: specialize TVector<TChoice>;
    function NewString(const Bytes: AnsiString; Element: TType; Position: TPosition): PExpression;
    function ParseString: PExpression;
    function ParseFloat: PExpression;
    function ParseNumber: PExpression;
    function ParseCharacter: PExpression;
    function ParseUnboundName: PExpression;
    function ParseName: PExpression;
    function ParseGeneric: PExpression;
    function NewLiteral(Typ: TType; Value: PExpression; Position: TPosition): PExpression;
    function ParseParenthesized: PExpression;
    function ParsePrimary: PExpression;
    function ParseCall(Callee: PExpression): PExpression;
    function ParsePostfix(Operand: PExpression): PExpression;
    function ParseCast: PExpression;
    function ParseSize: PExpression;
    function ParseUnary: PExpression;
    function ParseBinary(Least: Integer): PExpression;
  protected
    function ParseStatementExpression: PExpression; virtual; abstract;
    function ParseLabelAddress: PExpression; virtual; abstract;
    function DeclareImplicitly: TSymbol; virtual; abstract;
    function ParseConditional: PExpression; override;
    function ParseAssignment: PExpression; override;
    function ParseExpression: PExpression; override;
  end;

implementation

uses Base.Buffers, Base.Diagnostics, Base.Names, Base.Text, C.Constants, C.Literals, C.Reader, C.Tokens;

function TExpressionParser.NewString(const Bytes: AnsiString; Element: TType; Position: TPosition): PExpression;
var
  Symbol: TSymbol;
begin
  Symbol := NewSymbol(syObject, NoName, ArrayOf(Element, Length(Bytes) div Element.Size + 1), Position);
  Symbol.Flags := [sfStatic, sfDefined, sfString];
  Symbol.Text := Bytes + Repeated(#0, Element.Size);
  Result := Named(Symbol, Position);
end;

function ElementType(Types: TTypes; Encoding: TEncoding): TType;
begin
  case Encoding of
    enPlain: Result := Types.Basic[tyChar];
    enWide: Result := Types.WideChar;
  else
    Result := Types.IntegerOfSize(UnitSizes[Encoding], False);
  end;
end;

function TExpressionParser.ParseString: PExpression;
var
  Parts: TTokens;
  Units: TByteBuffer;
  Encoding: TEncoding;
  Index: Integer;
begin
  Parts.Clear;
  Encoding := enPlain;
  while Token.Kind = tkString do
  begin
    if Encoding = enPlain then
      Encoding := EncodingOf(Token);
    Parts.Add(Token);
    Advance;
  end;
  Units.Clear;
  for Index := 0 to Parts.Count - 1 do
    AddUnits(Parts[Index], Encoding, Units);
  Result := NewString(Units.ToText, ElementType(Types, Encoding), Parts[0].Position);
end;

{ GNU's suffix for an imaginary number may come before or after that for the type. }
function TExpressionParser.ParseFloat: PExpression;
var
  Text: AnsiString;
  Typ: TType;
  Index: Integer;
  IsImaginary: Boolean;
begin
  Text := Spelling(Token.Name);
  IsImaginary := False;
  for Index := Length(Text) downto Length(Text) - 1 do
    if not IsImaginary and (Text[Index] in ['i', 'j', 'I', 'J']) then
    begin
      IsImaginary := True;
      Delete(Text, Index, 1);
    end;
  case Text[Length(Text)] of
    'f', 'F': Typ := Types.Basic[tyFloat];
    'l', 'L': Typ := Types.Basic[tyLongDouble];
  else
    Typ := Types.Basic[tyDouble];
  end;
  Result := NewNode(ekFloat, Typ, Token.Position);
  SetNumber(Result, ReadFloat(Token, Copy(Text, 1, Length(Text) - Ord(Typ.Kind <> tyDouble))));
  if IsImaginary then
    Result := NewNode(ekComplex, Types.Complex[Typ.Kind], Token.Position, NewNode(ekFloat, Typ, Token.Position),
      Result);
end;

{ An integer has the first type that its suffix allows and that can hold it. }
function TExpressionParser.ParseNumber: PExpression;
var
  Literal: TIntegerLiteral;
  Kind: TTypeKind;

  function Suits(Typ: TType): Boolean;
  begin
    Result := (Literal.Value shr (8 * Typ.Size - 1) <= QWord(Ord(not Typ.IsSigned)))
      and ((Typ.IsSigned <> Literal.IsUnsigned) or not Typ.IsSigned and not Literal.IsDecimal);
  end;

begin
  if IsFloatLiteral(Spelling(Token.Name)) then
    Result := ParseFloat
  else
  begin
    Literal := ReadInteger(Token);
    Kind := TTypeKind(Ord(tyInt) + 2 * Literal.Longs);
    while (Kind < tyUnsignedLongLong) and not Suits(Types.Basic[Kind]) do
      Inc(Kind);
    Result := NewInteger(Types.Basic[Kind], Int64(Literal.Value), Token.Position);
  end;
  Advance;
end;

function TExpressionParser.ParseCharacter: PExpression;
var
  Typ: TType;
begin
  Typ := Types.Int;
  if EncodingOf(Token) <> enPlain then
    Typ := ElementType(Types, EncodingOf(Token));
  Result := NewInteger(Typ, CharacterValue(Token, Types.Basic[tyChar].IsSigned), Token.Position);
  Advance;
end;

{ A name that is not declared gets a wrong meaning, so that its scope reports it once. }
function TExpressionParser.ParseUnboundName: PExpression;
var
  Text: AnsiString;
begin
  Result := ParseBuiltin;
  if Result <> nil then
    Exit;
  Text := Spelling(Token.Name);
  if (Enclosing <> nil) and ((Text = '__func__') or (Text = '__FUNCTION__') or (Text = '__PRETTY_FUNCTION__')) then
    Result := NewString(Spelling(Enclosing.Name), Qualified(Types.Basic[tyChar], quConst), Token.Position)
  else if StartsWith(Text, '__builtin_') then
    Result := Reject(Token.Position, 'not implemented: the built-in function ''' + Text + '''')
  else if Peek^.Kind = tkLeftParenthesis then
    Result := Named(DeclareImplicitly, Token.Position)
  else
  begin
    Result := Reject(Token.Position, '''' + Text + ''' is not declared');
    Bind(nsOrdinary, Token.Name, NewSymbol(syObject, Token.Name, Result^.Typ, Token.Position));
  end;
  Advance;
end;

function TExpressionParser.ParseName: PExpression;
var
  Symbol: TSymbol;

  procedure RejectAttribute;
  begin
    NotImplemented(Token.Position, 'an attribute that ' + QuotedName(Symbol.Name) + ' is declared with');
  end;

begin
  Symbol := TSymbol(Lookup(nsOrdinary, Token.Name));
  if Symbol = nil then
    Exit(ParseUnboundName);
  if Symbol.Kind = syTypedef then
    Fail('an expression');
  if Symbol.Kind = syEnumerator then
    Result := NewInteger(Symbol.Typ, Symbol.Value, Token.Position)
  else
    Result := Named(Symbol, Token.Position);
  if sfUnsupported in Symbol.Flags then
    RejectAttribute;
  if (sfReturnsTwice in Symbol.Flags) and (Enclosing <> nil) then
    Enclosing.Body.CallsSetJump := True;
  Advance;
end;

function TExpressionParser.ParseGeneric: PExpression;
var
  Subject, Arm, Fallback: PExpression;
  Typ: TType;
begin
  Advance;
  Expect(tkLeftParenthesis);
  Subject := Decayed(ParseAssignment);
  Result := nil;
  Fallback := nil;
  while Accept(tkComma) do
  begin
    Typ := nil;
    if not Accept(tkDefault) then
      Typ := ParseTypeName;
    Expect(tkColon);
    Arm := ParseAssignment;
    if Typ = nil then
      Fallback := Arm
    else if AreCompatible(Typ, Subject^.Typ.Plain) then
      Result := Arm;
  end;
  Expect(tkRightParenthesis);
  if Result = nil then
    Result := Fallback;
  if Result = nil then
    Result := RejectTypes(Subject^.Position, '_Generic has no choice for %', Subject^.Typ);
end;

function TExpressionParser.NewLiteral(Typ: TType; Value: PExpression; Position: TPosition): PExpression;
var
  Symbol: TSymbol;
begin
  Symbol := NewSymbol(syObject, NoName, Typ, Position);
  Symbol.Flags := [sfLiteral, sfDefined];
  if (Enclosing = nil) or IsInStaticInitializer then
    Include(Symbol.Flags, sfStatic);
  SetInitial(Symbol, Value);
  Result := Named(Symbol, Position);
  if not (sfStatic in Symbol.Flags) then
    Result^.Kind := ekLiteral;
end;

function TExpressionParser.ParseParenthesized: PExpression;
begin
  Advance;
  if Token.Kind = tkLeftBrace then
    Result := ParseStatementExpression
  else
    Result := ParseExpression;
  Expect(tkRightParenthesis);
end;

function TExpressionParser.ParsePrimary: PExpression;
begin
  Result := nil;
  case Token.Kind of
    tkIdentifier: Result := ParseName;
    tkNumber: Result := ParseNumber;
    tkCharacter: Result := ParseCharacter;
    tkString: Result := ParseString;
    tkLeftParenthesis: Result := ParseParenthesized;
    tkGeneric: Result := ParseGeneric;
  else
    Fail('an expression');
  end;
end;

function TExpressionParser.ParseCall(Callee: PExpression): PExpression;
var
  First: Integer;
  Argument: PExpression;
begin
  First := Arguments.Count;
  if Token.Kind <> tkRightParenthesis then
    repeat
      Argument := ParseAssignment;
      Arguments.Add(Argument);
    until not Accept(tkComma);
  Expect(tkRightParenthesis);
  Result := CheckCall(Callee, First, Callee^.Position);
end;

function TExpressionParser.ParsePostfix(Operand: PExpression): PExpression;
var
  Mark: TToken;
  Outer: Integer;
begin
  Result := Operand;
  Outer := Nesting;
  while Token.Kind in [tkLeftParenthesis, tkLeftBracket, tkDot..tkDecrement] do
  begin
    Nest;
    Mark := Token;
    Advance;
    case Mark.Kind of
      tkLeftParenthesis: Result := ParseCall(Result);
      tkLeftBracket:
        begin
          Result := CheckSubscript(Result, ParseExpression, Mark.Position);
          Expect(tkRightBracket);
        end;
      tkDot: Result := CheckMember(Result, ExpectName, Mark.Position);
      tkArrow: Result := CheckMember(CheckDereference(Result, Mark.Position), ExpectName, Mark.Position);
    else
      Result := CheckAssignment(TTokenKind(Ord(tkPlus) + Ord(Mark.Kind = tkDecrement)), Result,
        NewInteger(Types.Int, 1, Mark.Position), Mark.Position);
      Include(Result^.Flags, efGivesPrevious);
    end;
  end;
  Nesting := Outer;
end;

{ GNU's cast to a union initializes the member that has the operand's type. }
function TExpressionParser.ParseCast: PExpression;
var
  Position: TPosition;
  Outer, Lengths: PExpression;
  Typ: TType;
  Index: Integer;
begin
  Position := Token.Position;
  Advance;
  Outer := TakeSizes;
  Typ := ParseTypeName;
  Lengths := Sizes;
  Sizes := Outer;
  Expect(tkRightParenthesis);
  if Token.Kind = tkLeftBrace then
    Exit(Sequence(Lengths, ParsePostfix(NewLiteral(Typ, nil, Position))));
  Outer := Decayed(ParseUnary);
  for Index := 0 to Typ.Plain.Members.Count * Ord(Typ.Kind = tyUnion) - 1 do
    if AreAlike(Typ.Plain.Members[Index].Typ, Outer^.Typ) then
    begin
      Result := NewLiteral(Outer^.Typ, Outer, Position);
      Result^.Typ := Typ;
      Result^.Symbol.Typ := Typ;
      Exit;
    end;
  Result := Sequence(Lengths, CheckCast(Typ, Outer, Position));
end;

function TExpressionParser.ParseSize: PExpression;
var
  Mark: TToken;
  Outer, Operand: PExpression;
  Typ: TType;
begin
  Mark := Token;
  Advance;
  Outer := TakeSizes;
  Operand := nil;
  if (Token.Kind = tkLeftParenthesis) and StartsType(Peek^) then
  begin
    Advance;
    Typ := ParseTypeName;
    Expect(tkRightParenthesis);
    if Token.Kind = tkLeftBrace then
      Typ := ParsePostfix(NewLiteral(Typ, nil, Mark.Position))^.Typ;
  end
  else
  begin
    Operand := ParseUnary;
    Typ := Operand^.Typ;
    if IsBitField(Operand) then
      Error(Mark.Position, 'a bit-field has no size in bytes');
  end;
  if Mark.Kind = tkSizeof then
    Result := SizeOfType(Typ, Mark.Position)
  else if (Operand <> nil) and (Operand^.Kind = ekSymbol) and (Operand^.Symbol.Alignment > 0) then
    Result := NewInteger(Types.SizeType, Operand^.Symbol.Alignment, Mark.Position)
  else
    Result := NewInteger(Types.SizeType, Typ.Alignment, Mark.Position);
  if Typ.IsVariable and (Mark.Kind = tkSizeof) then
    Result := Sequence(Sequence(Sizes, Operand), Result);
  Sizes := Outer;
end;

function TExpressionParser.ParseUnary: PExpression;
var
  Mark: TToken;
begin
  Nest;
  Mark := Token;
  if Mark.Kind in [tkIncrement..tkNot, tkStar, tkPlus, tkMinus, tkAmpersand, tkExtension, tkReal, tkImaginary] then
    Advance;
  case Mark.Kind of
    tkIncrement, tkDecrement:
      Result := CheckAssignment(TTokenKind(Ord(tkPlus) + Ord(Mark.Kind = tkDecrement)), ParseUnary(),
        NewInteger(Types.Int, 1, Mark.Position), Mark.Position);
    tkTilde, tkNot, tkPlus, tkMinus: Result := CheckUnary(Mark.Kind, ParseUnary(), Mark.Position);
    tkStar: Result := CheckDereference(ParseUnary(), Mark.Position);
    tkAmpersand: Result := CheckAddress(ParseUnary(), Mark.Position);
    tkReal, tkImaginary: Result := CheckPart(Mark.Kind, ParseUnary(), Mark.Position);
    tkExtension: Result := ParseUnary();
    tkAnd: Result := ParseLabelAddress;
    tkSizeof, tkAlignof: Result := ParseSize;
  else
    if (Mark.Kind = tkLeftParenthesis) and StartsType(Peek^) then
      Result := ParseCast
    else
      Result := ParsePostfix(ParsePrimary);
  end;
  Dec(Nesting);
end;

function TExpressionParser.ParseBinary(Least: Integer): PExpression;
var
  Mark: TToken;
begin
  Result := ParseUnary;
  while (Token.Kind in [tkStar..tkOr]) and (Precedences[Token.Kind] >= Least) do
  begin
    Mark := Token;
    Advance;
    Result := CheckBinary(Mark.Kind, Result, ParseBinary(Precedences[Mark.Kind] + 1), Mark.Position);
  end;
end;

{ A chain, as in `a ? b : c ? d : e`, is checked from its end. Only a conversion within it counts as nesting. }
function TExpressionParser.ParseConditional: PExpression;
var
  Choice: TChoice;
  First, Outer: Integer;
  Inner: PExpression;
begin
  Result := ParseBinary(1);
  First := Choices.Count;
  while Token.Kind = tkQuestion do
  begin
    Choice.Test := Result;
    Choice.Position := Token.Position;
    Choice.Chosen := nil;
    Advance;
    Nest;
    if Token.Kind <> tkColon then
      Choice.Chosen := ParseExpression;
    Dec(Nesting);
    Expect(tkColon);
    Choices.Add(Choice);
    Result := ParseBinary(1);
  end;
  Outer := Nesting;
  while Choices.Count > First do
  begin
    Choice := Choices.Pop;
    Inner := Result;
    Result := CheckConditional(Choice.Test, Choice.Chosen, Inner, Choice.Position);
    if (Result^.Kind = ekConvert) or (Result^.Kind = ekConditional) and (Result^.Other <> Inner) then
      Nest;
  end;
  Nesting := Outer;
end;

function TExpressionParser.ParseAssignment: PExpression;
var
  Mark: TToken;
begin
  Result := ParseConditional;
  if not (Token.Kind in [tkAssign..tkBarAssign]) then
    Exit;
  Mark := Token;
  if Mark.Kind <> tkAssign then
    Mark.Kind := TTokenKind(Ord(Mark.Kind) - Ord(tkStarAssign) + Ord(tkStar));
  Advance;
  Nest;
  Result := CheckAssignment(Mark.Kind, Result, ParseAssignment(), Mark.Position);
  Dec(Nesting);
end;

function TExpressionParser.ParseExpression: PExpression;
begin
  Result := ParseAssignment;
  while Accept(tkComma) do
    Result := Sequence(Result, ParseAssignment);
end;

end.
