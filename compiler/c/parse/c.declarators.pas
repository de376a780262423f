{ Reads declarators and type names.

  A declarator is read into a list of steps, from its name outward, which are then applied to the type in reverse. The
  length of a variable-length array goes into a hidden variable, whose assignment waits in Sizes for the statement or
  expression that needs the type. }
unit C.Declarators;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, C.Specifiers, C.Tree, C.Types;

type
  TStep = record
    Kind: TTypeKind;
    Qualifiers: Byte;
    Position: TPosition;
    { An array's length, or nil. }
    Length: PExpression;
    { A function's type, which lacks its result. }
    Typ: TType;
  end;

  TDeclaratorParser = class(TSpecifierParser)
  private
    Steps: specialize TVector<TStep>;
    Parameters: TSymbols;
    function ParseQualifiers(var Declarator: TDeclarator): Byte;
    procedure ParseParameter;
    function ParseParameters(var Declarator: TDeclarator; IsOwn: Boolean): TType;
    procedure ParseSteps(var Declarator: TDeclarator; First: Integer);
    function ArrayStep(Element: TType; const Step: TStep): TType;
    function Apply(Typ: TType; const Step: TStep): TType;
  protected
    { The type that a parameter has if it is declared with this one. }
    function Adjusted(Typ: TType): TType;
    procedure ParseDeclarator(const Specifiers: TSpecifiers; out Declarator: TDeclarator); override;
    function ParseTypeName: TType; override;
  end;

implementation

uses Base.Diagnostics, Base.Names, C.Tokens;

function TDeclaratorParser.ParseQualifiers(var Declarator: TDeclarator): Byte;
begin
  Result := 0;
  while Token.Kind in [tkConst..tkAttribute, tkStatic] do
    if Token.Kind = tkAttribute then
      ParseAttributes(Declarator.Attributes)
    else
    begin
      if Token.Kind <> tkStatic then
        Result := Result or QualifierBits[Token.Kind];
      Advance;
    end;
end;

function TDeclaratorParser.Adjusted(Typ: TType): TType;
begin
  Result := Typ;
  if Typ.Kind = tyArray then
    Result := Types.PointerTo(Typ.Base)
  else if Typ.Kind = tyFunction then
    Result := Types.PointerTo(Typ);
end;

procedure TDeclaratorParser.ParseParameter;
var
  Specifiers: TSpecifiers;
  Declarator: TDeclarator;
begin
  if not StartsType(Token) and (Token.Kind <> tkIdentifier) then
    Fail('a parameter');
  ParseSpecifiers(Specifiers);
  ParseDeclarator(Specifiers, Declarator);
  Parameters.Add(NewSymbol(syObject, Declarator.Name, Adjusted(Declarator.Typ), Declarator.Position));
  if Declarator.Name <> NoName then
    Introduce(Parameters.Last);
end;

{ Reads from just past the parenthesis. An old-style list gives names whose type is int. }
function TDeclaratorParser.ParseParameters(var Declarator: TDeclarator; IsOwn: Boolean): TType;
var
  First, Index: Integer;
  OuterSizes: PExpression;
begin
  Result := NewType(tyFunction, nil, 1, 1);
  Result.HasPrototype := StartsType(Token) or (Token.Kind <> tkRightParenthesis)
    and not (Peek^.Kind in [tkComma, tkRightParenthesis]);
  First := Parameters.Count;
  OuterSizes := TakeSizes;
  OpenScope;
  if Token.Kind <> tkRightParenthesis then
    repeat
      Result.IsVariadic := Accept(tkEllipsis);
      if not Result.HasPrototype then
      begin
        Parameters.Add(NewSymbol(syObject, Token.Name, Types.Int, Token.Position));
        ExpectName;
      end
      else if not Result.IsVariadic then
        ParseParameter;
    until Result.IsVariadic or not Accept(tkComma);
  CloseScope;
  Expect(tkRightParenthesis);
  if (Parameters.Count = First + 1) and (Parameters.Last.Typ.Kind = tyVoid) and (Parameters.Last.Name = NoName) then
    Parameters.Pop;
  SetLength(Result.Parameters, (Parameters.Count - First) * Ord(Result.HasPrototype));
  for Index := 0 to High(Result.Parameters) do
  begin
    Result.Parameters[Index] := Parameters[First + Index].Typ;
    if Result.Parameters[Index].Kind = tyVoid then
      Error(Parameters[First + Index].Position, 'a parameter cannot be ''void''');
  end;
  if IsOwn and (Parameters.Count > First) then
  begin
    Declarator.ParameterCount := Parameters.Count - First;
    Declarator.Parameters := Translated.Arena.Duplicate(@Parameters.Items[First],
      Declarator.ParameterCount * SizeOf(TSymbol));
    Declarator.ParameterSizes := Sizes;
  end;
  Sizes := OuterSizes;
  Parameters.Count := First;
end;

procedure TDeclaratorParser.ParseSteps(var Declarator: TDeclarator; First: Integer);
var
  Step: TStep;
  Outer: Integer;
begin
  Outer := Nesting;
  Nest;
  Step := Default(TStep);
  Step.Position := Token.Position;
  if Accept(tkStar) then
  begin
    Step.Kind := tyPointer;
    Step.Qualifiers := ParseQualifiers(Declarator);
    ParseSteps(Declarator, First);
    Steps.Add(Step);
  end
  else if Token.Kind = tkIdentifier then
  begin
    Declarator.Position := Token.Position;
    Declarator.Name := ExpectName;
  end
  else if (Token.Kind = tkLeftParenthesis) and ((Peek^.Kind = tkAttribute) or not StartsType(Peek^)
    and not (Peek^.Kind in [tkRightParenthesis, tkEllipsis])) then
  begin
    Advance;
    ParseAttributes(Declarator.Attributes);
    ParseSteps(Declarator, First);
    Expect(tkRightParenthesis);
  end;
  while Token.Kind in [tkLeftParenthesis, tkLeftBracket] do
  begin
    Nest;
    Step := Default(TStep);
    Step.Position := Token.Position;
    Step.Kind := TTypeKind(Ord(tyArray) + Ord(Token.Kind = tkLeftParenthesis));
    Advance;
    if Step.Kind = tyFunction then
      Step.Typ := ParseParameters(Declarator, Steps.Count = First)
    else
    begin
      ParseQualifiers(Declarator);
      if (Token.Kind = tkStar) and (Peek^.Kind = tkRightBracket) then
      begin
        Step.Length := Named(NewSymbol(syObject, NoName, Types.Int, Token.Position), Token.Position);
        Advance;
      end
      else if Token.Kind <> tkRightBracket then
        Step.Length := Decayed(ParseAssignment);
      Expect(tkRightBracket);
    end;
    Steps.Add(Step);
  end;
  Nesting := Outer;
end;

function TDeclaratorParser.ArrayStep(Element: TType; const Step: TStep): TType;
var
  Counter: TSymbol;
begin
  if not Element.IsComplete then
    Exit(RejectTypes(Step.Position, 'an array cannot hold the incomplete type %', Element)^.Typ);
  if Step.Length = nil then
    Exit(ArrayOf(Element, Unknown));
  if not (Step.Length^.Typ.Kind in IntegerKinds) then
    Exit(RejectTypes(Step.Position, 'an array''s length must be an integer, and this is %', Step.Length^.Typ)^.Typ);
  if Step.Length^.Kind = ekInteger then
  begin
    if Step.Length^.Bits < 0 then
      Exit(Reject(Step.Position, 'the array''s length is negative')^.Typ);
    if (Element.Size > 0) and ((Step.Length^.Bits > SizeLimit div Element.Size)
      or (Normalized(Types.Difference, Step.Length^.Bits * Element.Size) <> Step.Length^.Bits * Element.Size)) then
      Exit(Reject(Step.Position, 'the array is too large')^.Typ);
    Exit(ArrayOf(Element, Step.Length^.Bits));
  end;
  if Depth = 0 then
    Exit(Reject(Step.Length^.Position, 'outside a function, an array''s length must be a constant')^.Typ);
  Counter := NewSymbol(syObject, NoName, Types.SizeType, Step.Position);
  Sizes := Sequence(Sizes, CheckAssignment(tkAssign, Named(Counter, Step.Position), Step.Length, Step.Position));
  Result := ArrayOf(Element, Unknown);
  Result.IsVariable := True;
  Result.Counter := Counter;
end;

function TDeclaratorParser.Apply(Typ: TType; const Step: TStep): TType;
begin
  if Step.Kind = tyPointer then
    Exit(Qualified(Types.PointerTo(Typ), Step.Qualifiers));
  if Step.Kind = tyArray then
    Exit(ArrayStep(Typ, Step));
  if Typ.Kind in [tyArray, tyFunction] then
    Typ := RejectTypes(Step.Position, 'a function cannot return %', Typ)^.Typ;
  Result := Step.Typ;
  Result.Base := Typ.Plain;
end;

procedure TDeclaratorParser.ParseDeclarator(const Specifiers: TSpecifiers; out Declarator: TDeclarator);
var
  First: Integer;

  procedure ParseLinkName;
  begin
    Expect(tkLeftParenthesis);
    Declarator.Attributes.LinkName := Intern(ParseText);
    Expect(tkRightParenthesis);
  end;

begin
  Declarator := Default(TDeclarator);
  Declarator.Position := Token.Position;
  Declarator.Attributes := Specifiers.Attributes;
  First := Steps.Count;
  ParseAttributes(Declarator.Attributes);
  ParseSteps(Declarator, First);
  if Accept(tkAsm) then
    ParseLinkName;
  ParseAttributes(Declarator.Attributes);
  Declarator.Typ := Attributed(Specifiers.Typ, Declarator.Attributes);
  while Steps.Count > First do
    Declarator.Typ := Apply(Declarator.Typ, Steps.Pop);
end;

function TDeclaratorParser.ParseTypeName: TType;
var
  Specifiers: TSpecifiers;
  Declarator: TDeclarator;
begin
  if not StartsType(Token) then
    Fail('a type');
  ParseSpecifiers(Specifiers);
  ParseDeclarator(Specifiers, Declarator);
  if Declarator.Name <> NoName then
    Error(Declarator.Position, 'a type is wanted here, without a name');
  Result := Declarator.Typ;
end;

end.
