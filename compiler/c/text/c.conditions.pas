{ Evaluates the condition of an #if, in 64 bits, signed or unsigned. }
unit C.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses C.Macros, C.Tokens;

type
  TNumber = record
    Bits: Int64;
    IsUnsigned: Boolean;
  end;

  TConditionReader = class(TExpander)
  private
    Current: TToken;
    Nesting: Integer;
    HasFailed: Boolean;
    procedure Reject(const Text: AnsiString);
    procedure Expect(Kind: TTokenKind);
    function ReadDefined: Boolean;
    function ReadOperand(IsLive: Boolean): TNumber;
    function ReadBinary(Least: Integer; IsLive: Boolean): TNumber;
    function ReadConditional(IsLive: Boolean): TNumber;
  protected
    CharIsSigned: Boolean;
    { Reads the rest of the line. }
    function ReadCondition: Boolean;
  end;

{ The meaning of a binary operator for operands of 64 bits. A divisor must not be zero. }
function Calculate(Operation: TTokenKind; Left, Right: Int64; IsUnsigned: Boolean): Int64;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, C.Literals;

function Divide(Left, Right: Int64; IsUnsigned: Boolean): Int64;
begin
  if IsUnsigned then
    Result := Int64(QWord(Left) div QWord(Right))
  else if Right = -1 then
    Result := -Left
  else
    Result := Left div Right;
end;

function IsLess(Left, Right: Int64; IsUnsigned: Boolean): Boolean;
begin
  if IsUnsigned then
    Result := QWord(Left) < QWord(Right)
  else
    Result := Left < Right;
end;

function Calculate(Operation: TTokenKind; Left, Right: Int64; IsUnsigned: Boolean): Int64;
begin
  case Operation of
    tkStar: Result := Left * Right;
    tkSlash: Result := Divide(Left, Right, IsUnsigned);
    tkPercent: Result := Left - Right * Divide(Left, Right, IsUnsigned);
    tkPlus: Result := Left + Right;
    tkMinus: Result := Left - Right;
    tkShiftLeft: Result := Left shl (Right and 63);
    tkShiftRight:
      if IsUnsigned or (Left >= 0) then
        Result := Left shr (Right and 63)
      else
        Result := not ((not Left) shr (Right and 63));
    tkAmpersand: Result := Left and Right;
    tkCaret: Result := Left xor Right;
    tkBar: Result := Left or Right;
    tkLess: Result := Ord(IsLess(Left, Right, IsUnsigned));
    tkGreater: Result := Ord(IsLess(Right, Left, IsUnsigned));
    tkLessOrEqual: Result := Ord(not IsLess(Right, Left, IsUnsigned));
    tkGreaterOrEqual: Result := Ord(not IsLess(Left, Right, IsUnsigned));
    tkEqual: Result := Ord(Left = Right);
    tkNotEqual: Result := Ord(Left <> Right);
    tkAnd: Result := Ord((Left <> 0) and (Right <> 0));
  else
    Result := Ord((Left <> 0) or (Right <> 0));
  end;
end;

procedure TConditionReader.Reject(const Text: AnsiString);
begin
  if not HasFailed then
    Error(Current.Position, Text);
  HasFailed := True;
  while Current.Kind <> tkEnd do
    NextUnexpanded(Current);
end;

procedure TConditionReader.Expect(Kind: TTokenKind);
begin
  if Current.Kind <> Kind then
    Reject('expected ''' + TokenSpellings[Kind] + ''' in the condition');
  Next(Current);
end;

function TConditionReader.ReadDefined: Boolean;
var
  HasParentheses: Boolean;
begin
  NextUnexpanded(Current);
  HasParentheses := Current.Kind = tkLeftParenthesis;
  if HasParentheses then
    NextUnexpanded(Current);
  if Current.Kind <> tkIdentifier then
    Reject('''defined'' needs the name of a macro');
  Result := MacroNamed(Current.Name) <> nil;
  Next(Current);
  if HasParentheses then
    Expect(tkRightParenthesis);
end;

function TConditionReader.ReadOperand(IsLive: Boolean): TNumber;
var
  First: TToken;
  Literal: TIntegerLiteral;
begin
  Result := Default(TNumber);
  First := Current;
  if (First.Kind = tkIdentifier) and (First.Name = Intern('defined')) then
  begin
    Result.Bits := Ord(ReadDefined);
    Exit;
  end;
  Inc(Nesting);
  if Nesting > NestingLimit then
    Fatal(First.Position, 'the condition nests deeper than the limit of ' + IntegerText(NestingLimit));
  if not (First.Kind in [tkIdentifier..tkCharacter, tkLeftParenthesis, tkPlus, tkMinus, tkTilde, tkNot]) then
    Reject('expected a value in the condition');
  Next(Current);
  case First.Kind of
    tkNumber:
      begin
        Literal := ReadInteger(First);
        Result.Bits := Int64(Literal.Value);
        Result.IsUnsigned := Literal.IsUnsigned or (Result.Bits < 0);
      end;
    tkCharacter: Result.Bits := CharacterValue(First, CharIsSigned);
    tkLeftParenthesis: Result := ReadConditional(IsLive);
    tkPlus, tkMinus, tkTilde, tkNot: Result := ReadOperand(IsLive);
  end;
  case First.Kind of
    tkLeftParenthesis: Expect(tkRightParenthesis);
    tkMinus: Result.Bits := -Result.Bits;
    tkTilde: Result.Bits := not Result.Bits;
    tkNot: Result.Bits := Ord(Result.Bits = 0);
  end;
  Result.IsUnsigned := Result.IsUnsigned and (First.Kind <> tkNot);
  Dec(Nesting);
end;

function TConditionReader.ReadBinary(Least: Integer; IsLive: Boolean): TNumber;
var
  Operation: TTokenKind;
  Right: TNumber;
begin
  Result := ReadOperand(IsLive);
  while (Current.Kind in [tkStar..tkOr]) and (Precedences[Current.Kind] >= Least) do
  begin
    Operation := Current.Kind;
    Next(Current);
    Right := ReadBinary(Precedences[Operation] + 1,
      IsLive and ((Operation < tkAnd) or ((Operation = tkAnd) = (Result.Bits <> 0))));
    if not (Operation in [tkShiftLeft, tkShiftRight]) then
      Result.IsUnsigned := Result.IsUnsigned or Right.IsUnsigned;
    if (Right.Bits <> 0) or not (Operation in [tkSlash, tkPercent]) then
      Result.Bits := Calculate(Operation, Result.Bits, Right.Bits, Result.IsUnsigned)
    else if IsLive then
      Reject('the condition divides by zero');
    Result.IsUnsigned := Result.IsUnsigned and (Operation < tkLess);
  end;
end;

function TConditionReader.ReadConditional(IsLive: Boolean): TNumber;
var
  Arms: array[Boolean] of TNumber;
begin
  Result := ReadBinary(1, IsLive);
  if Current.Kind <> tkQuestion then
    Exit;
  Inc(Nesting);
  Next(Current);
  Arms[True] := ReadConditional(IsLive and (Result.Bits <> 0));
  Expect(tkColon);
  Arms[False] := ReadConditional(IsLive and (Result.Bits = 0));
  Result.Bits := Arms[Result.Bits <> 0].Bits;
  Result.IsUnsigned := Arms[False].IsUnsigned or Arms[True].IsUnsigned;
  Dec(Nesting);
end;

function TConditionReader.ReadCondition: Boolean;
begin
  HasFailed := False;
  Next(Current);
  Result := ReadConditional(True).Bits <> 0;
  if Current.Kind <> tkEnd then
    Reject('expected an operator in the condition, but found ' + Described(Current));
end;

end.
