{ Evaluates the expression of a $if.

  It is computed as it is read. The right side of an `and` or `or` that cannot matter is read but not asked about, so
  that `defined(X) and (X > 3)` is no error without X. }
unit Syntax.Conditions;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Names, Base.Positions, Syntax.Listeners, Syntax.Options, Syntax.Scanner, Syntax.Switches, Syntax.Tokens,
  Syntax.Tree;

type
  { A scanner that knows what a condition can ask about. }
  TConditionScope = class(TScanner)
  protected
    { The interned value of a symbol, NoName if it has none, or Undefined. }
    function SymbolValue(Name: TName): TName; virtual; abstract;
    function IsDeclared(Path: PNode; Arity: Integer): Boolean; virtual; abstract;
    function Evaluate(Question: PNode): TAnswer; virtual; abstract;
    function ConditionHolds(const Text: AnsiString; Position: TPosition): Boolean;
  end;

function Answer(Kind: TAnswerKind; Number: Int64; const Text: AnsiString = ''): TAnswer;

implementation

uses Base.SoftFloat, Base.Text;

const
  MaximumDepth = 200;

type
  TBadCondition = class
    Text: AnsiString;
  end;

  TConditionReader = class(TScanner)
    Scope: TConditionScope;
    Token: TToken;
    Matters, TakesNamesAsWritten: Boolean;
    Depth: Integer;
    procedure Refuse(const Text: AnsiString);
    procedure Expect(Kind: TTokenKind);
    function NewNode(Kind: TNodeKind): PNode;
    function ReadPath: PNode;
    function ReadQuestion(Callee: PNode): TAnswer;
    function ExpandMacro(const Name: TToken): Boolean; override;
    function ReadName: TAnswer;
    function ReadFactor: TAnswer;
    function Contains(const Members, Member: TAnswer): Boolean;
    function ReadMembership(const Left: TAnswer): TAnswer;
    function ReadLevel(Level: Integer): TAnswer;
    function Truth(const Value: TAnswer): Boolean;
    function Compare(Kind: TTokenKind; const Left, Right: TAnswer): Boolean;
    function CombineReals(Kind: TTokenKind; const Left, Right: TFloat): TAnswer;
    function Combine(Kind: TTokenKind; const Left, Right: TAnswer): TAnswer;
  end;

function Answer(Kind: TAnswerKind; Number: Int64; const Text: AnsiString): TAnswer;
begin
  Result.Kind := Kind;
  Result.Number := Number;
  Result.Text := Text;
end;

function RealAnswer(const Digits: AnsiString): TAnswer;
var
  Flags: TFloatFlags;
  Value: TFloat;
begin
  Flags := [];
  ParseFloat(ffDouble, Digits, Value, Flags);
  Result := Answer(akReal, Int64(Value.Bits));
end;

function RealOf(const Value: TAnswer): TFloat;
var
  Flags: TFloatFlags;
begin
  Flags := [];
  if Value.Kind = akReal then
    Result := FloatOfBits(ffDouble, QWord(Value.Number))
  else
    Result := FloatOfInteger(ffDouble, Value.Number, Flags);
end;

function LevelOf(Kind: TTokenKind): Integer;
begin
  case Kind of
    tkEqual..tkGreaterOrEqual, tkIn: Result := 1;
    tkPlus, tkMinus, tkOr, tkXor: Result := 2;
    tkStar, tkSlash, tkDiv, tkMod, tkAnd, tkShl, tkShr: Result := 3;
  else
    Result := 0;
  end;
end;

procedure TConditionReader.Refuse(const Text: AnsiString);
var
  Fault: TBadCondition;
begin
  Fault := TBadCondition.Create;
  Fault.Text := Text;
  raise Fault;
end;

procedure TConditionReader.Expect(Kind: TTokenKind);
begin
  if Token.Kind <> Kind then
    Refuse('expected ' + DescribeKind(Kind) + ' in this condition');
  Scan(Token);
end;

function TConditionReader.NewNode(Kind: TNodeKind): PNode;
begin
  Result := Options.Arena.Allocate(SizeOf(TNode));
  Result^.Kind := Kind;
  Result^.Position := Token.Position;
  Result^.Switches := Switches;
end;

function TConditionReader.ReadPath: PNode;
var
  Owner: PNode;
begin
  Result := nil;
  repeat
    if (Token.Kind <> tkName) and (Token.Kind < tkAnd) then
      Expect(tkName);
    Owner := Result;
    Result := NewNode(nkName);
    if Owner <> nil then
      Result^.Kind := nkMember;
    Result^.Operand := Owner;
    Result^.Name := Token.Name;
    Result^.Value := Token.Value;
    Scan(Token);
    if Token.Kind <> tkDot then
      Exit;
    Scan(Token);
  until False;
end;

{ After a name and its opening parenthesis. }
function TConditionReader.ReadQuestion(Callee: PNode): TAnswer;
var
  Call: PNode;
  Arity: Integer;
begin
  if Token.Kind in [tkInteger, tkMinus] then
  begin
    { A cast such as Integer(0). }
    Result := ReadLevel(1);
    Expect(tkClose);
    Exit;
  end;
  Call := NewNode(nkCall);
  Call^.Operand := Callee;
  Call^.Arguments := ReadPath;
  Result := Answer(akUnknown, 0);
  case Spelling(Callee^.Name) of
    'defined': Result := Answer(akBoolean, Ord(Scope.SymbolValue(Call^.Arguments^.Name) <> Undefined));
    'undefined': Result := Answer(akBoolean, Ord(Scope.SymbolValue(Call^.Arguments^.Name) = Undefined));
    'declared':
    begin
      Arity := 0;
      while Token.Kind in [tkLess, tkComma, tkGreater, tkNotEqual] do
      begin
        Inc(Arity, Ord(Token.Kind <> tkGreater));
        Scan(Token);
      end;
      Result := Answer(akBoolean, Ord(Matters and Scope.IsDeclared(Call^.Arguments, Arity)));
    end;
  else
    if Matters then
      Result := Scope.Evaluate(Call);
  end;
  if Matters and (Result.Kind = akUnknown) then
    Refuse('cannot work out ' + Callee^.Spelling + '(' + Call^.Arguments^.Spelling + ') in this condition');
  Expect(tkClose);
end;

function TConditionReader.ExpandMacro(const Name: TToken): Boolean;
begin
  Result := not TakesNamesAsWritten and Substitute(Name, Scope.SymbolValue(Name.Name));
end;

function TConditionReader.ReadName: TAnswer;
var
  Path: PNode;
begin
  Path := ReadPath;
  if Token.Kind = tkOpen then
  begin
    TakesNamesAsWritten := EndsWith(Spelling(Path^.Name), 'defined');
    Scan(Token);
    TakesNamesAsWritten := False;
    Exit(ReadQuestion(Path));
  end;
  if not Matters then
    Exit(Answer(akUnknown, 0));
  if (Spelling(Path^.Name) = 'true') or (Spelling(Path^.Name) = 'false') then
    Exit(Answer(akBoolean, Ord(Spelling(Path^.Name) = 'true')));
  Result := Scope.Evaluate(Path);
  { As in fpc, a name that means nothing stands for itself. }
  if Result.Kind = akUnknown then
    Result := Answer(akUnknown, 0, ToUpper(Path^.Spelling));
end;

function TConditionReader.ReadFactor: TAnswer;
var
  First: TToken;
begin
  if Token.Kind = tkName then
    Exit(ReadName);
  First := Token;
  Scan(Token);
  case First.Kind of
    tkInteger: Result := Answer(akInteger, First.Value);
    tkReal: Result := RealAnswer(TextOfBytes(First.Bytes, First.Value));
    tkText: Result := Answer(akText, 0, TextOfBytes(First.Bytes, First.Value));
    tkMinus, tkPlus: Result := Combine(First.Kind, Answer(akInteger, 0), ReadLevel(4));
    tkNot:
    begin
      Result := ReadLevel(4);
      if (Result.Kind = akInteger) and (QWord(Result.Number) > 1) then
        Result.Number := not Result.Number
      else
        Result := Answer(akBoolean, Ord(Matters and not Truth(Result)));
    end;
    tkOpen:
    begin
      Result := ReadLevel(1);
      Expect(tkClose);
    end;
  else
    Refuse('expected a value in this condition');
  end;
end;

function TConditionReader.Contains(const Members, Member: TAnswer): Boolean;
begin
  if Matters and (Members.Kind <> akSet) then
    Refuse('expected a set after ''in'' in this condition');
  if Member.Kind = akText then
    Result := (Length(Member.Text) = 1) and (FirstIndexOf(Member.Text[1], Members.Text) > 0)
  else
    Result := (QWord(Member.Number) <= High(Byte)) and (FirstIndexOf(Chr(Member.Number), Members.Text) > 0);
end;

function TConditionReader.ReadMembership(const Left: TAnswer): TAnswer;
var
  Lower, Upper: TAnswer;
begin
  if Token.Kind = tkName then
    Exit(Answer(akBoolean, Ord(Contains(ReadName, Left))));
  Result := Answer(akBoolean, 0);
  Expect(tkOpenBracket);
  while Token.Kind <> tkCloseBracket do
  begin
    Lower := ReadLevel(1);
    Upper := Lower;
    if Token.Kind = tkDotDot then
    begin
      Scan(Token);
      Upper := ReadLevel(1);
    end;
    if Matters and Compare(tkGreaterOrEqual, Left, Lower) and Compare(tkLessOrEqual, Left, Upper) then
      Result.Number := 1;
    if Token.Kind <> tkCloseBracket then
      Expect(tkComma);
  end;
  Scan(Token);
end;

function TConditionReader.ReadLevel(Level: Integer): TAnswer;
var
  Kind: TTokenKind;
  Left: TAnswer;
begin
  Inc(Depth);
  if Depth > MaximumDepth then
    Refuse('this condition nests deeper than the limit of ' + IntegerText(MaximumDepth));
  Left := ReadFactor;
  while LevelOf(Token.Kind) >= Level do
  begin
    Kind := Token.Kind;
    Scan(Token);
    if Kind = tkIn then
      Left := ReadMembership(Left)
    else if Matters and (Kind in [tkAnd, tkOr]) and (Left.Kind = akBoolean) and (Truth(Left) = (Kind = tkOr)) then
    begin
      Matters := False;
      ReadLevel(LevelOf(Kind) + 1);
      Matters := True;
    end
    else
      Left := Combine(Kind, Left, ReadLevel(LevelOf(Kind) + 1));
  end;
  Dec(Depth);
  Result := Left;
end;

function TConditionReader.Truth(const Value: TAnswer): Boolean;
begin
  if Value.Kind = akUnknown then
    Refuse('''' + Value.Text + ''' is no constant, nor a symbol with a value; to test for a symbol, use defined()');
  if (Value.Kind in [akReal, akText, akSet]) or (QWord(Value.Number) > 1) then
    Refuse('this condition is neither true nor false');
  Result := Value.Number = 1;
end;

function TConditionReader.Compare(Kind: TTokenKind; const Left, Right: TAnswer): Boolean;
var
  Order: Integer;
begin
  if (Left.Kind in [akText, akUnknown]) <> (Right.Kind in [akText, akUnknown]) then
    Refuse('''' + Left.Text + Right.Text + ''' is no numeric constant, so it cannot be compared with a number');
  if Left.Kind in [akText, akUnknown] then
    Order := Ord(Left.Text > Right.Text) - Ord(Left.Text < Right.Text)
  else if akReal in [Left.Kind, Right.Kind] then
    Order := Ord(FloatCompare(RealOf(Left), RealOf(Right))) - Ord(foEqual)
  else
    Order := Ord(Left.Number > Right.Number) - Ord(Left.Number < Right.Number);
  case Kind of
    tkEqual: Result := Order = 0;
    tkNotEqual: Result := Order <> 0;
    tkLess: Result := Order < 0;
    tkLessOrEqual: Result := Order <= 0;
    tkGreater: Result := Order > 0;
  else
    Result := Order >= 0;
  end;
end;

function TConditionReader.CombineReals(Kind: TTokenKind; const Left, Right: TFloat): TAnswer;
var
  Flags: TFloatFlags;
  Value: TFloat;
begin
  Flags := [];
  Value := Left;
  case Kind of
    tkPlus: Value := FloatAdd(Left, Right, Flags);
    tkMinus: Value := FloatSubtract(Left, Right, Flags);
    tkStar: Value := FloatMultiply(Left, Right, Flags);
    tkSlash: Value := FloatDivide(Left, Right, Flags);
  else
    Refuse(DescribeKind(Kind) + ' cannot take a real number');
  end;
  Result := Answer(akReal, Int64(Value.Bits));
end;

function TConditionReader.Combine(Kind: TTokenKind; const Left, Right: TAnswer): TAnswer;
var
  A, B: Int64;
begin
  if not Matters then
    Exit(Answer(akUnknown, 0));
  if akSet in [Left.Kind, Right.Kind] then
    Refuse('a set can stand only after ''in'' in a condition');
  if LevelOf(Kind) = 1 then
    Exit(Answer(akBoolean, Ord(Compare(Kind, Left, Right))));
  if (Kind = tkPlus) and (Left.Kind = akText) and (Right.Kind = akText) then
    Exit(Answer(akText, 0, Left.Text + Right.Text));
  if [Left.Kind, Right.Kind] * [akText, akUnknown] <> [] then
    Refuse(DescribeKind(Kind) + ' cannot take ''' + Left.Text + Right.Text + ''', which is no integer or truth value');
  if (Kind = tkSlash) or (akReal in [Left.Kind, Right.Kind]) then
    Exit(CombineReals(Kind, RealOf(Left), RealOf(Right)));
  A := Left.Number;
  B := Right.Number;
  if (Kind in [tkDiv, tkMod]) and (B = 0) then
    Refuse('division by zero in this condition');
  case Kind of
    tkPlus: A := A + B;
    tkMinus: A := A - B;
    tkStar: A := A * B;
    tkDiv: if B = -1 then A := -A else A := A div B;
    tkMod: if B = -1 then A := 0 else A := A mod B;
    tkAnd: A := A and B;
    tkOr: A := A or B;
    tkXor: A := A xor B;
    tkShl: A := A shl (B and 63);
    tkShr: A := A shr (B and 63);
  end;
  Result := Answer(Left.Kind, A);
end;

function TConditionScope.ConditionHolds(const Text: AnsiString; Position: TPosition): Boolean;
var
  Reader: TConditionReader;
begin
  Result := False;
  Reader := TConditionReader.CreateForText(Options, Switches, Text, Position);
  Reader.Scope := Self;
  Reader.Matters := True;
  Reader.HasMacros := True;
  try
    Reader.Scan(Reader.Token);
    Result := Reader.Truth(Reader.ReadLevel(1));
  except
    { After a syntax error declarations are missing, so a condition may fail through no fault of its own. }
    on Fault: TBadCondition do
      if not Failed then
        Report(Position, Fault.Text);
  end;
  Reader.Free;
end;

end.
