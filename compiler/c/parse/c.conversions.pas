{ Makes the nodes of the checked tree, and applies C's conversions to them.

  The parser is a chain of classes that starts here. It calls the checker as it goes, since what a name means decides
  how the text is read. A wrong expression becomes an ekError, about which nothing more is said. }
unit C.Conversions;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, C.Tokens, C.Tree, C.Types;

type
  TConverter = class
  private
    function KnownPart(Place: PExpression): PExpression;
    procedure CheckPointers(Source: PExpression; Target: TType; const Use: AnsiString);
  protected
    Options: TCOptions;
    Types: TTypes;
    Translated: TUnit;
    { There a compound literal is static too, and a part of a constant object is a constant. }
    IsInStaticInitializer: Boolean;
    function NewNode(Kind: TExpressionKind; Typ: TType; Position: TPosition; Left: PExpression = nil;
      Right: PExpression = nil): PExpression;
    function NewInteger(Typ: TType; Bits: Int64; Position: TPosition): PExpression;
    function NewSymbol(Kind: TSymbolKind; Name: TName; Typ: TType; Position: TPosition): TSymbol;
    function Named(Symbol: TSymbol; Position: TPosition): PExpression;
    { Gives an ekError, and reports the text unless it is empty. }
    function Reject(Position: TPosition; const Text: AnsiString): PExpression;
    { Text has '%' for each operand's type. It is not reported if an operand is wrong already. }
    function RejectTypes(Position: TPosition; const Text: AnsiString; Left: TType; Right: TType = nil): PExpression;
    function AddressOf(Place: PExpression; Typ: TType; Position: TPosition): PExpression;
    { An array or function becomes a pointer, and a named constant its value. }
    function Decayed(Expression: PExpression): PExpression;
    { Trusts that the conversion is allowed. }
    function Converted(Expression: PExpression; Typ: TType): PExpression;
    function Promoted(Expression: PExpression): PExpression;
    function PromotedType(Typ: TType): TType;
    { For an argument that has no parameter. }
    function DefaultPromoted(Expression: PExpression): PExpression;
    function CommonType(Left, Right: TType): TType;
    function Tested(Expression: PExpression): PExpression;
    { Use says where, as in 'an assignment'. }
    function AsIfAssigned(Source: PExpression; Target: TType; const Use: AnsiString): PExpression;
  end;

function IsNullPointer(Expression: PExpression): Boolean;
function IsPlace(Expression: PExpression): Boolean;

implementation

uses Base.Diagnostics, Base.Text, C.Constants, C.Warnings;

function IsNullPointer(Expression: PExpression): Boolean;
begin
  Result := (Expression^.Kind = ekInteger) and not IsTrue(Expression)
    and ((Expression^.Typ.Kind <> tyPointer) or (Expression^.Typ.Base.Kind = tyVoid)
    and (Expression^.Typ.Base.Qualifiers = 0));
end;

function IsPlace(Expression: PExpression): Boolean;
begin
  while Expression^.Kind = ekMember do
    Expression := Expression^.Left;
  Result := Expression^.Kind in [ekSymbol, ekDereference, ekLiteral];
end;

function TConverter.NewNode(Kind: TExpressionKind; Typ: TType; Position: TPosition; Left, Right: PExpression):
  PExpression;
begin
  Result := Translated.Arena.Allocate(SizeOf(TExpression));
  Result^.Kind := Kind;
  Result^.Typ := Typ;
  Result^.Position := Position;
  Result^.Left := Left;
  Result^.Right := Right;
end;

function TConverter.NewInteger(Typ: TType; Bits: Int64; Position: TPosition): PExpression;
begin
  Result := NewNode(ekInteger, Typ, Position);
  Result^.Bits := Normalized(Typ, Bits);
end;

function TConverter.NewSymbol(Kind: TSymbolKind; Name: TName; Typ: TType; Position: TPosition): TSymbol;
begin
  Result := TSymbol.Create;
  Result.Kind := Kind;
  Result.Name := Name;
  Result.LinkName := Name;
  Result.Typ := Typ;
  Result.Position := Position;
  Result.Owner := Translated;
end;

function TConverter.Named(Symbol: TSymbol; Position: TPosition): PExpression;
begin
  Result := NewNode(ekSymbol, Symbol.Typ, Position);
  Result^.Detail := Pointer(Symbol);
end;

function TConverter.Reject(Position: TPosition; const Text: AnsiString): PExpression;
begin
  if Text <> '' then
    Error(Position, Text);
  Result := NewNode(ekError, Types.Basic[tyError], Position);
end;

function Filled(const Text: AnsiString; Typ: TType): AnsiString;
var
  Mark: SizeInt;
begin
  Result := Text;
  Mark := Pos(' %', Text);
  if Mark > 0 then
    Result := Copy(Text, 1, Mark) + TypeText(Typ) + TextFrom(Text, Mark + 2);
end;

function TConverter.RejectTypes(Position: TPosition; const Text: AnsiString; Left, Right: TType): PExpression;
begin
  Result := Reject(Position, '');
  if Right = nil then
    Right := Left;
  if Left.Kind = tyOpaque then
    NotImplemented(Position, 'computing with ' + TypeText(Left.Plain))
  else if Right.Kind = tyOpaque then
    NotImplemented(Position, 'computing with ' + TypeText(Right.Plain))
  else if not (tyError in [Left.Kind, Right.Kind]) then
    Error(Position, Filled(Filled(Text, Left), Right));
end;

function TConverter.AddressOf(Place: PExpression; Typ: TType; Position: TPosition): PExpression;
begin
  if Place^.Kind in [ekSymbol, ekLiteral] then
    Include(Place^.Symbol.Flags, sfAddressTaken);
  Result := Fold(NewNode(ekAddress, Types.PointerTo(Typ), Position, Place));
end;

{ The value that a string or a constant object's initializer gives the place, or else the place. }
function TConverter.KnownPart(Place: PExpression): PExpression;
var
  Symbol: TSymbol;
  Offset: Int64;
  Initial: PInitial;
begin
  Result := Place;
  if not FindPlace(Place, Symbol, Offset) or (Symbol = nil) or IsBitField(Place) or (Offset < 0)
    or (Offset > Symbol.Typ.Size - Place^.Typ.Size) then
    Exit;
  if (sfString in Symbol.Flags) and (Place^.Typ.Size = 1) then
    Exit(NewInteger(Place^.Typ.Plain, Ord(Symbol.Text[Offset + 1]), Place^.Position));
  if not IsReadOnly(Symbol.Typ) or (Symbol.Flags * [sfInitialized, sfWeak] <> [sfInitialized]) then
    Exit;
  Result := Converted(NewInteger(Types.Int, 0, Place^.Position), Place^.Typ);
  Initial := Symbol.Initial;
  while Initial <> nil do
  begin
    if (Initial^.Offset = Offset) and (Initial^.BitField = nil) and AreAlike(Initial^.Typ, Place^.Typ) then
      Result := Translated.Arena.Duplicate(Initial^.Value, SizeOf(TExpression))
    else if (Initial^.Offset < Offset + Place^.Typ.Size) and (Offset < Initial^.Offset + Initial^.Typ.Size) then
      Result := Place;
    Initial := Initial^.Next;
  end;
end;

function TConverter.Decayed(Expression: PExpression): PExpression;
var
  Initial: PInitial;
begin
  Result := Expression;
  if Expression^.Typ.Kind = tyArray then
    Result := AddressOf(Expression, Expression^.Typ.Base, Expression^.Position)
  else if Expression^.Typ.Kind = tyFunction then
    Result := AddressOf(Expression, Expression^.Typ, Expression^.Position)
  else if IsInStaticInitializer and (Expression^.Kind in [ekMember, ekDereference])
    and (Expression^.Typ.Kind in ScalarKinds) then
    Result := KnownPart(Expression)
  else if (Expression^.Typ.Qualifiers = quConst) and (Expression^.Kind = ekSymbol)
    and (Expression^.Typ.Kind in ArithmeticKinds) and not (sfWeak in Expression^.Symbol.Flags) then
  begin
    Initial := Expression^.Symbol.Initial;
    if (Initial = nil) or (Initial^.Value = nil) or not (IsConstant(Initial^.Value)
      or IsComplexConstant(Initial^.Value)) then
      Exit;
    Result := Translated.Arena.Duplicate(Initial^.Value, SizeOf(TExpression));
    Result^.Position := Expression^.Position;
  end;
end;

function TConverter.Converted(Expression: PExpression; Typ: TType): PExpression;
begin
  Result := Expression;
  if (Expression^.Typ.Plain <> Typ.Plain) and (Expression^.Kind <> ekError) then
    Result := Fold(NewNode(ekConvert, Typ.Plain, Expression^.Position, Expression));
end;

function TConverter.PromotedType(Typ: TType): TType;
begin
  Result := Typ.Plain;
  if Typ.Kind in [tyBool..tyInt] then
    Result := Types.Int
  else if Result.IsEnumeration then
    Result := Types.Basic[Typ.Kind];
end;

function TConverter.Promoted(Expression: PExpression): PExpression;
var
  Source: PExpression;
begin
  Result := Decayed(Expression);
  Source := Result;
  while Source^.Kind = ekComma do
    Source := Source^.Right;
  if Source^.Kind in [ekAssign, ekPrevious] then
    Source := Source^.Left;
  if IsBitField(Source) then
    Result := Converted(Result, Types.TypeOfBits(Source^.Member))
  else
    Result := Converted(Result, PromotedType(Result^.Typ));
end;

function TConverter.DefaultPromoted(Expression: PExpression): PExpression;
begin
  Result := Promoted(Expression);
  if Result^.Typ.Kind = tyFloat then
    Result := Converted(Result, Types.Basic[tyDouble]);
end;

{ Of an integer: its width, and then whether it is unsigned. }
function Rank(Typ: TType): Integer;
begin
  Result := Typ.Precision;
  if Result = 0 then
    Result := 8 * Typ.Size;
  Result := 2 * Result + Ord(not Typ.IsSigned);
end;

{ Both are promoted. }
function TConverter.CommonType(Left, Right: TType): TType;
begin
  if Left.Kind < Right.Kind then
    Exit(CommonType(Right, Left));
  Result := Left.Plain;
  if Left.Kind = tyComplex then
    Result := Types.Complex[CommonType(RealType(Left), RealType(Right)).Kind]
  else if (Left.Precision or Right.Precision <> 0) and (Left.Kind in IntegerKinds) then
  begin
    if Rank(Right) > Rank(Left) then
      Result := Right.Plain;
  end
  else if Left.IsSigned and not Right.IsSigned and (Left.Size = Right.Size) then
    Result := Types.Basic[Succ(Left.Kind)];
end;

function TConverter.Tested(Expression: PExpression): PExpression;
begin
  Result := Decayed(Expression);
  if not (Result^.Typ.Kind in ScalarKinds) then
    Result := RejectTypes(Result^.Position, 'a condition must be a number or a pointer, and this is %', Result^.Typ);
end;

procedure TConverter.CheckPointers(Source: PExpression; Target: TType; const Use: AnsiString);
var
  From, Into: TType;
begin
  From := Source^.Typ.Base;
  Into := Target.Base;
  while (From.Kind = tyArray) and (Into.Kind = tyArray) do
  begin
    From := From.Base;
    Into := Into.Base;
  end;
  if From.Qualifiers and not Into.Qualifiers and not quAtomic <> 0 then
    Warn(Options, wnDiscardedQualifiers, Source^.Position,
      Use + ' drops a qualifier of ' + TypeText(Source^.Typ) + ' to make ' + TypeText(Target))
  else if not (tyVoid in [From.Kind, Into.Kind]) and not AreAlike(From, Into)
    and not ((From.Kind in IntegerKinds) and (Into.Kind in IntegerKinds) and (From.Size = Into.Size)) then
    Warn(Options, wnIncompatiblePointer, Source^.Position,
      Use + ' makes ' + TypeText(Target) + ' from ' + TypeText(Source^.Typ) + ' without a cast');
end;

function TConverter.AsIfAssigned(Source: PExpression; Target: TType; const Use: AnsiString): PExpression;

  procedure WarnOfInteger;
  begin
    Warn(Options, wnIntegerConversion, Source^.Position,
      Use + ' makes ' + TypeText(Target) + ' from ' + TypeText(Source^.Typ) + ' without a cast');
  end;

  function Refused: PExpression;
  begin
    Result := RejectTypes(Source^.Position, Use + ' needs %, and this is %', Target, Source^.Typ);
  end;

var
  From: TTypeKind;
begin
  Source := Decayed(Source);
  From := Source^.Typ.Kind;
  if (From in [tyStruct..tyOpaque]) and AreAlike(Source^.Typ, Target) and (Target.Kind <> tyError) then
    Exit(Source);
  if (From = tyVector) and (Target.Kind = tyVector) and (Source^.Typ.Size = Target.Size)
    and (Source^.Typ.Count = Target.Count) and (Source^.Typ.Base.ValueType = Target.Base.ValueType) then
    Exit(Converted(Source, Target));
  if not (From in ScalarKinds) or not (Target.Kind in ScalarKinds)
    or (tyPointer in [From, Target.Kind]) and ([From, Target.Kind] * (ArithmeticKinds - IntegerKinds) <> []) then
    Exit(Refused);
  if (From = tyPointer) and (Target.Kind = tyPointer) then
  begin
    if Source^.Typ.Base <> Target.Base then
      CheckPointers(Source, Target, Use);
  end
  else if (From = tyPointer) and (Target.Kind <> tyBool) or (Target.Kind = tyPointer) and not IsNullPointer(Source) then
    WarnOfInteger;
  Result := Converted(Source, Target);
end;

end.
