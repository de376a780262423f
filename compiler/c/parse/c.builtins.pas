{ Reads the built-in functions that only the compiler can supply. runtime/c/support.h builds GNU's others from them. }
unit C.Builtins;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Positions, C.Initializers, C.Tree, C.Types;

type
  TBuiltinParser = class(TInitializerParser)
  private
    Builtins: TIntegerMap;
    function ParseOperand(Typ: TType = nil): PExpression;
    function ParseOffset(Position: TPosition): PExpression;
    function ParseChoice: PExpression;
    function ParsePrevious: PExpression;
    function ParseFloatBits: PExpression;
    function ParseComplex: PExpression;
    function ParseArgumentList: PExpression;
    function ParsePrimitive(Primitive: TPrimitive; Position: TPosition): PExpression;
  protected
    { The function whose body is being read, or nil. }
    Enclosing: TSymbol;
    procedure DeclareBuiltins;
    { Gives nil, and reads nothing, if the token does not name one. }
    function ParseBuiltin: PExpression;
  end;

implementation

uses Base.Diagnostics, Base.Names, Base.SoftFloat, IR.Opcodes, C.Attributes, C.Constants, C.Layouts, C.Reader,
  C.Tokens;

type
  TInquiry = (iqOffset, iqCompatible, iqChoose, iqConstant, iqClassify, iqPrevious, iqFloatBits, iqComplex);

const
  InquiryNames: array[TInquiry] of AnsiString = ('__builtin_offsetof', '__builtin_types_compatible_p',
    '__builtin_choose_expr', '__builtin_constant_p', '__builtin_classify_type', '__lathe_previous',
    '__lathe_float_bits', '__builtin_complex');
  PrimitiveNames: array[TPrimitive] of AnsiString = ('__builtin_expect', '__builtin_unreachable', '__builtin_trap',
    '__builtin_alloca', '__builtin_va_start', '__builtin_va_arg', '__lathe_count_bits', '__lathe_swap_bytes',
    '__lathe_lowest_bit', '__lathe_highest_bit', '__lathe_multiply_high', '__lathe_absolute',
    '__lathe_compare_exchange', '__lathe_try_exchange', '__sync_synchronize', '__builtin_frame_address',
    '__builtin_return_address', '__lathe_system_call');
  { What __builtin_classify_type gives. }
  TypeClasses: array[TTypeKind] of Integer = (0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 8, 8, 8, 9, 5, 5, 5,
    12, 13, -1, 9);

procedure TBuiltinParser.DeclareBuiltins;
var
  Inquiry: TInquiry;
  Primitive: TPrimitive;
  Name: AnsiString;
  Index: Integer;
begin
  for Inquiry := Low(TInquiry) to High(TInquiry) do
    Builtins.Put(Intern(InquiryNames[Inquiry]), -1 - Ord(Inquiry));
  for Primitive := Low(TPrimitive) to High(TPrimitive) do
    Builtins.Put(Intern(PrimitiveNames[Primitive]), Ord(Primitive));
  for Index := 0 to Builtins.Count - 1 do
    Preprocessor.Features.Enter(Builtins.KeyAt(Index));
  Builtins.Put(Intern('alloca'), Ord(prAllocate));
  for Name in FlagNames do
    Preprocessor.Features.Enter(Intern(Name));
  for Name in OtherAttributeNames do
    Preprocessor.Features.Enter(Intern(Name));
end;

{ Also reads the comma after it. }
function TBuiltinParser.ParseOperand(Typ: TType): PExpression;
begin
  Result := ParseAssignment;
  if Typ <> nil then
    Result := AsIfAssigned(Result, Typ, 'the argument');
  if Token.Kind <> tkRightParenthesis then
    Expect(tkComma);
end;

function TBuiltinParser.ParseOffset(Position: TPosition): PExpression;
begin
  Result := CheckDereference(NewInteger(Types.PointerTo(ParseTypeName), 0, Position), Position);
  Expect(tkComma);
  repeat
    Position := Token.Position;
    Result := CheckMember(Result, ExpectName, Position);
    while Accept(tkLeftBracket) do
    begin
      Result := CheckSubscript(Result, ParseExpression, Position);
      Expect(tkRightBracket);
    end;
  until not Accept(tkDot);
  Result := Converted(CheckAddress(Result, Position), Types.SizeType);
end;

function TBuiltinParser.ParseChoice: PExpression;
var
  Arms: array[Boolean] of PExpression;
  Choice: Boolean;
begin
  Choice := ValueOf(ParseOperand) <> 0;
  Arms[True] := ParseOperand;
  Arms[False] := ParseOperand;
  Result := Arms[Choice];
end;

{ Makes an assignment give the value that it replaces. }
function TBuiltinParser.ParsePrevious: PExpression;
begin
  Result := ParseOperand;
  Result^.Flags := Result^.Flags + [efGivesPrevious];
end;

function TBuiltinParser.ParseFloatBits: PExpression;
begin
  Result := NewNode(ekFloat, Types.Basic[tyDouble], Token.Position);
  SetFloat(Result, FloatOfBits(ffDouble, QWord(ValueOf(ParseOperand))));
end;

function TBuiltinParser.ParseComplex: PExpression;
var
  Real: PExpression;
begin
  Real := Decayed(ParseOperand);
  Result := ParseOperand(Real^.Typ.Plain);
  if Real^.Typ.Kind in FloatKinds then
    Result := NewNode(ekComplex, Types.Complex[Real^.Typ.Kind], Real^.Position, Real, Result)
  else
    Result := RejectTypes(Real^.Position, 'this needs a float, and is given %', Real^.Typ);
end;

{ The address of a va_list, which is an array on some targets and so may be a parameter that has decayed. }
function TBuiltinParser.ParseArgumentList: PExpression;
var
  List: TType;
begin
  List := TSymbol(Lookup(nsOrdinary, Intern('__builtin_va_list'))).Typ;
  Result := ParseOperand;
  if not AreAlike(Adjusted(List), Adjusted(Result^.Typ)) then
    Result := RejectTypes(Result^.Position, 'this must be a va_list, and is %', Result^.Typ)
  else if List.Kind = tyArray then
    Result := Decayed(Result)
  else
    Result := CheckAddress(Result, Result^.Position);
end;

function TBuiltinParser.ParsePrimitive(Primitive: TPrimitive; Position: TPosition): PExpression;
var
  First: Integer;
  Typ: TType;

  procedure Take(Operand: PExpression);
  begin
    Arguments.Add(Operand);
  end;

begin
  First := Arguments.Count;
  Typ := Types.Basic[tyVoid];
  case Primitive of
    prExpect, prSystemCall:
      repeat
        Typ := Types.Basic[tyLong];
        Take(CheckCast(Typ, ParseOperand, Position));
      until (Token.Kind = tkRightParenthesis) and (Arguments.Count > First + 1);
    prAllocate, prFrameAddress, prReturnAddress:
      begin
        Typ := Types.VoidPointer;
        Take(ParseOperand(Types.SizeType));
        if (Primitive <> prAllocate) and (ValueOf(Arguments.Last) <> 0) then
          NotImplemented(Position, 'looking at the frames of callers');
      end;
    prStartArguments:
      begin
        if (Enclosing = nil) or not Enclosing.Typ.IsVariadic then
          Error(Position, 'va_start belongs in a function whose parameters end with ''...''');
        Take(ParseArgumentList);
        if Token.Kind <> tkRightParenthesis then
          ParseOperand;
      end;
    prNextArgument:
      begin
        Take(ParseArgumentList);
        Typ := ParseTypeName;
        if not Typ.IsComplete or (Typ.Kind in [tyArray, tyOpaque]) then
          RejectTypes(Position, 'an argument cannot have the type %', Typ)
        else if (vtV128 in ShapeOf(Typ).LeafTypes) and not IsQuadruple(Types.Basic[tyLongDouble]) then
          NotImplemented(Position, 'a vector as a variadic argument');
      end;
    prCountBits..prAbsolute:
      repeat
        Take(Promoted(ParseOperand));
        Typ := Arguments.Last^.Typ;
        if not (Typ.Kind in RealKinds - WideKinds) then
          RejectTypes(Position, 'this needs a number, and is given %', Typ);
      until Arguments.Count > First + Ord(Primitive = prMultiplyHigh);
    prCompareExchange, prTryExchange:
      begin
        Take(Decayed(ParseOperand));
        Typ := CheckDereference(Arguments.Last, Position)^.Typ;
        if Primitive = prTryExchange then
          Take(ParseOperand(Types.VoidPointer))
        else
          Take(CheckCast(Typ, ParseOperand, Position));
        Take(CheckCast(Typ, ParseOperand, Position));
        if Primitive = prTryExchange then
          Typ := Types.Basic[tyBool];
      end;
  end;
  Result := TakeArguments(NewNode(ekPrimitive, Typ.Plain, Position), First);
  Result^.Primitive := Primitive;
  if (Primitive in [prExpect, prCountBits..prHighestBit]) and (Result^.Argument(0)^.Kind = ekInteger) then
    FoldPrimitive(Result);
end;

function TBuiltinParser.ParseBuiltin: PExpression;
var
  Number: Integer;
  Position: TPosition;
  Typ: TType;
begin
  if not Builtins.Find(Token.Name, Number) or (Peek^.Kind <> tkLeftParenthesis) then
    Exit(nil);
  Position := Token.Position;
  Advance;
  Expect(tkLeftParenthesis);
  if Number >= 0 then
    Result := ParsePrimitive(TPrimitive(Number), Position)
  else
    case TInquiry(-1 - Number) of
      iqOffset: Result := ParseOffset(Position);
      iqChoose: Result := ParseChoice;
      iqConstant: Result := NewInteger(Types.Int, Ord(IsConstant(Decayed(ParseOperand))), Position);
      iqClassify: Result := NewInteger(Types.Int, TypeClasses[ParseOperand^.Typ.Kind], Position);
      iqPrevious: Result := ParsePrevious;
      iqFloatBits: Result := ParseFloatBits;
      iqComplex: Result := ParseComplex;
    else
      Typ := ParseTypeName;
      Expect(tkComma);
      Result := NewInteger(Types.Int, Ord(AreAlike(Typ, ParseTypeName)), Position);
    end;
  Expect(tkRightParenthesis);
end;

end.
