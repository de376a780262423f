{ The checked tree of a C file, and its symbols.

  Each expression has a type, each conversion is explicit, and constants are folded. Subscripts, arrows and the scaling
  of pointers are spelled out, and an initializer is a flat list of stores. Every place that a jump can reach is a
  numbered label of its function, so `break`, `continue` and `case` need no nodes of their own. }
unit C.Tree;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$packenum 1}

interface

uses Base.Arenas, Base.Maps, Base.Names, Base.Positions, Base.SoftFloat, Base.Vectors, Base.Wide,
  IR.Assembly, IR.Descriptions, IR.Fragments, C.Tokens, C.Types;

type
  TSymbol = class;
  PExpression = ^TExpression;
  PStatement = ^TStatement;

  TPrimitive = (prExpect, prUnreachable, prTrap, prAllocate, prStartArguments, prNextArgument, prCountBits,
    prSwapBytes, prLowestBit, prHighestBit, prMultiplyHigh, prAbsolute, prCompareExchange, prTryExchange,
    prFence, prFrameAddress, prReturnAddress, prSystemCall);

  TExpressionKind = (
    ekError,
    ekInteger,      { Bits, as its type reads them; also a pointer. Top is the upper half of an __int128 }
    ekFloat,        { Bits and Top }
    ekComplex,      { of the parts Left and Right }
    ekSymbol,       { an object or a function; a string is an object too }
    ekDereference,
    ekMember,       { of Left }
    ekLiteral,      { the local Symbol, initialized each time }
    ekAddress,
    ekConvert,
    ekUnary,        { Operation: tkMinus or tkTilde }
    ekBinary,       { Operation: arithmetic in the type of Left, or a comparison. One may be complex, one real }
    ekLogical,      { Operation: tkAnd or tkOr }
    ekComma,
    ekConditional,  { Left ? Right : Other. Without Right, Left is the value too }
    ekAssign,       { Left = Right }
    ekPrevious,     { within the Right of an ekAssign that has efReads: the value of its Left }
    ekCall,         { of the pointer Left, with Bits Arguments }
    ekPrimitive,    { Primitive, with Bits Arguments }
    ekStatements);

  TExpressionFlag = (efReads, efGivesPrevious, efVisited);

  TExpression = record
    Kind: TExpressionKind;
    Operation: TTokenKind;
    Primitive: TPrimitive;
    Flags: set of TExpressionFlag;
    Position: TPosition;
    Typ: TType;
    Bits, Top: Int64;
    Left, Right: PExpression;
    { Which of the functions below may be asked depends on the kind. }
    Detail: Pointer;
    function Symbol: TSymbol; inline;
    function Member: TMember; inline;
    function Other: PExpression; inline;
    function Statement: PStatement; inline;
    function Argument(Index: Integer): PExpression; inline;
    { A quadruple is cut to an extended value, with a sticky last bit. }
    function Float: TFloat;
    { The bits of a quadruple, or any integer extended to 128. }
    function Wide: TWide;
  end;
  PPExpression = ^PExpression;
  TExpressions = specialize TVector<PExpression>;

  { One store of an initializer. Later ones override earlier ones, and what none covers is zero. }
  PInitial = ^TInitial;
  TInitial = record
    Next: PInitial;
    Offset: Int64;
    Typ: TType;
    BitField: TMember;
    { Nil for zeros. For an array, a string. }
    Value: PExpression;
  end;

  { A call that the attribute `cleanup` makes when control leaves a variable's scope. }
  PCleanup = ^TCleanup;
  TCleanup = record
    Call: PExpression;
    Outer: PCleanup;
    { It has no other in its function. }
    Number: Integer;
  end;

  PArm = ^TArm;
  TArm = record
    Next: PArm;
    Low, High: Int64;
    Target: Integer;
    Position: TPosition;
  end;

  TStatementKind = (
    skEvaluate,
    skDeclare,  { the local Symbol; Value is the size of a variable-length array }
    skBlock,    { Body, then Value if it is in an expression, then the cleanups from Cleanup to those of label Target }
    skIf,
    skWhile,    { Value may be nil. Label Target is its end, and the next one is its Step }
    skDo,
    skSwitch,   { label Target is its end, and the next one its default }
    skLabel,
    skGoto,     { to label Target, or else to the address Value }
    skReturn,
    skAssembly);  { the arguments of Value are its operands }

  TStatement = record
    Kind: TStatementKind;
    { For a switch. }
    HasDefault, NamesEveryValue: Boolean;
    { It is no cause for a warning if it cannot be reached. }
    IsQuiet: Boolean;
    Position: TPosition;
    Target: Integer;
    Next, Body, Alternative: PStatement;
    Value, Step: PExpression;
    Symbol: TSymbol;
    Arms: PArm;
    Cleanup: PCleanup;
    Assembly: TAssemblyBlock;
  end;

  TSymbols = specialize TVector<TSymbol>;

  TBody = class
  public
    Parameters: TSymbols;
    { The types in which the arguments arrive, which an old-style definition widens. }
    Signature: TType;
    Statements: PStatement;
    EndPosition: TPosition;
    { By label: the cleanups in force there. }
    Labels: specialize TVector<PCleanup>;
    { The address of a label is its place in this list, plus one. }
    AddressedLabels: TKeyIndex;
    NamedLabels: specialize TVector<PStatement>;
    StatementExpressions: TExpressions;
    CallsSetJump: Boolean;
    { For the debugger: the blocks within the function's own, and the local objects that have names. }
    Blocks: specialize TVector<TDebugBlock>;
    Locals: TSymbols;
  end;

  TSymbolKind = (syObject, syFunction, syTypedef, syEnumerator);
  TSymbolFlag = (sfStatic, sfExternal, sfDefined, sfInitialized, sfThreadLocal, sfAddressTaken, sfLiteral, sfString,
    sfInline, sfExternallyDefined, sfMissesResult, sfHidden, sfUnsupported, sfHasAssemblyName,
    { These come from attributes. }
    sfNoReturn, sfReturnsTwice, sfNoInline, sfAlwaysInline, sfGnuInline, sfCold, sfWeak, sfUsed, sfVisible,
    sfConstructor, sfDestructor, sfPacked, sfTransparent);
  TSymbolFlags = set of TSymbolFlag;

  TUnit = class;

  { An object with sfStatic lasts as long as the program, and one with sfExternal has external linkage. }
  TSymbol = class
  public
    Kind: TSymbolKind;
    Flags: TSymbolFlags;
    Name, LinkName: TName;
    Position: TPosition;
    Alignment: Integer;
    { Of a local: its place in the body's Blocks plus one, or zero for the function's own. }
    Block: Integer;
    Typ: TType;
    Owner: TUnit;
    { Of an enumerator; a constructor's priority plus one, or zero for none. }
    Value: Int64;
    Initial: PInitial;
    { A string's bytes, with its terminator. }
    Text: AnsiString;
    Body: TBody;
    { What the attributes `alias` and `section` name. }
    AliasName, Section: TName;
    { These are lowering's: the routine for which Home, a variable or a slot, was made. }
    Global: TGlobal;
    Stamp, Home: Integer;
    IsInSlot: Boolean;
    { At -O0, for a local whose address is computed: the address of a slot where a debugger finds that. }
    AddressCell: Integer;
  end;

  { What .symver says: Name is to stand for Target. It is NoName for any version but the default one. }
  TSymbolVersion = record
    Name, Target: TName;
    Position: TPosition;
  end;

  { A translation unit. }
  TUnit = class
  public
    Path: AnsiString;
    Source: TSource;
    Arena: TArena;
    { Its functions and static objects, but for strings. }
    Symbols: TSymbols;
    { The same by name, for those at file scope. }
    Linked: specialize TMap<TSymbol>;
    Typedefs: TSymbols;
    Versions: specialize TVector<TSymbolVersion>;
  end;

function FormatOf(Typ: TType): TFloatFormat;
function AlignmentOf(Symbol: TSymbol): Integer;
function IsBitField(Expression: PExpression): Boolean;
{ The function that a call names, or nil. }
function CalleeOf(Call: PExpression): TSymbol;

implementation

uses IR.Opcodes, C.Quadruples;

function TExpression.Symbol: TSymbol;
begin
  Result := TSymbol(Detail);
end;

function TExpression.Member: TMember;
begin
  Result := TMember(Detail);
end;

function TExpression.Other: PExpression;
begin
  Result := Detail;
end;

function TExpression.Statement: PStatement;
begin
  Result := Detail;
end;

function TExpression.Argument(Index: Integer): PExpression;
begin
  Result := PPExpression(Detail)[Index];
end;

function TExpression.Float: TFloat;
begin
  if IsQuadruple(Typ) then
    Result := FloatOfQuadruple(ffExtended, Wide, True)
  else
    Result := FloatOfBits(FormatOf(Typ), QWord(Bits), Top);
end;

function TExpression.Wide: TWide;
begin
  Result := WideOf(QWord(Top), QWord(Bits));
  if (Typ.ValueType <> vtVoid) and (Typ.IsSigned or (Typ.Kind = tyPointer)) and (Bits < 0) then
    Result.Upper := High(QWord);
end;

function FormatOf(Typ: TType): TFloatFormat;
begin
  Result := ffExtended;
  if Typ.ValueType in [vtF32, vtF64] then
    Result := TFloatFormat(Ord(Typ.ValueType) - Ord(vtF32));
end;

function AlignmentOf(Symbol: TSymbol): Integer;
begin
  Result := Symbol.Typ.Alignment;
  if Symbol.Alignment > Result then
    Result := Symbol.Alignment;
end;

function IsBitField(Expression: PExpression): Boolean;
begin
  Result := (Expression^.Kind = ekMember) and (Expression^.Member.Width <> NoWidth);
end;

function CalleeOf(Call: PExpression): TSymbol;
begin
  Result := nil;
  if (Call^.Left^.Kind = ekAddress) and (Call^.Left^.Left^.Kind = ekSymbol) then
    Result := Call^.Left^.Left^.Symbol;
end;

end.
