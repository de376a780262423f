{ The tree that the parser makes: what the source says, before any name is looked up.

  There is one record for all kinds of node. It has three children, and each kind below says what it calls them; the
  properties of TNode give those names. A list is its first node, linked through Next. An absent child or an empty list
  is nil, and a child in (parentheses) may be absent.

  Whatever a program can make long is a list, so that it is walked by a loop. The exception is `else if`: follow
  ElsePart in a loop while it is an nkIf. All other nesting is at most MaximumNesting deep.

  A declaration with a syntax error is never handed over, so the tree has no node for an error. }
unit Syntax.Tree;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$packenum 1}

interface

uses Base.Names, Base.Positions, Base.Text, Syntax.Switches;

const
  MaximumNesting = 1000;

type
  TNodeKind = (
    { Expressions. A type's name is an nkName, nkMember or nkSpecialize, in a type as in an expression. }
    nkName,           // Name. `nil` has its own kind, but Self, Result, True and Exit are names
    nkInteger,        // Value; nfUnsigned if it is above High(Int64). Hexadecimal $FFFFFFFFFFFFFFFF is -1
    nkReal,           // Text: the digits as written
    nkText,           // Text: a string or character literal, with its pieces joined; nfWide
    nkNil,
    nkUnary,          // Op, Operand: opPlus, opMinus, opNot, opAddress, opProcedureAddress
    nkChain,          // Operand, Steps: Operand, then each step applied to the result so far. a*b+c<d is one chain
    nkStep,           // Op, Operand
    nkParentheses,    // Operand
    nkMember,         // Operand . Name
    nkIndex,          // Operand [ Arguments ]; an nkRange among them is a slice
    nkCall,           // Operand ( (Arguments) ), or a cast. `string(X)` has an nkStringType, `file(X)` an nkFileType
    nkDereference,    // Operand ^
    nkSpecialize,     // Operand < Arguments >, in either syntax; Operand is an nkName or nkMember
    nkInherited,      // inherited (Name). Arguments come as an nkCall around it
    nkBrackets,       // [ (Items) ]: a set or an array, of expressions and nkRange
    nkRange,          // Lower .. Upper, also as a type
    nkFormatted,      // Operand : Width (: Precision), as an argument
    nkAnonymous,      // Signature, Block; Routine is rkProcedure or rkFunction

    { Initial values. `(X)` is an nkParentheses, also where it means an array of one element. }
    nkArrayValue,     // ( (Items) ), with no items or with several; `()` also serves for an empty record
    nkRecordValue,    // ( Items ), of nkFieldValue
    nkFieldValue,     // Name : Initial

    { Types. nfPacked and nfBitPacked may stand on arrays, sets, files, records, objects and classes. }
    nkStringType,     // string ([ Operand ])
    nkCodePageType,   // Operand ( Arguments ), as in `type AnsiString(1252)`
    nkPointerType,    // ^ Element
    nkEnumType,       // Items, of nkEnumValue
    nkEnumValue,      // Name (= Initial)
    nkArrayType,      // array ([ Indexes ]) of Element. No Indexes: dynamic, or open for a parameter
    nkArrayOfConst,
    nkSetType,        // set of Element
    nkFileType,       // file (of Element)
    nkRoutineType,    // Signature; Routine; nfOfObject, nfIsNested, nfReference
    nkClassOf,        // class of Element
    nkRecordType,     // Members
    nkObjectType,     // (Ancestors), Members; nfAbstract, nfSealed
    nkClassType,      // (Ancestors), Members; nfAbstract, nfSealed, nfForward
    nkInterfaceType,  // (Ancestors), Members, (Guid); nfForward, nfDispatch
    nkHelperType,     // (Ancestors), Members, Extended; nfRecordHelper, nfTypeHelper, or neither for a class helper

    { Declarations: of a module, of a block or among Members. Their Directives are nkDirective nodes, hints too.
      nfClass marks `class var`, `class procedure`, `class property` and their kin. }
    nkLabels,         // Names. A numbered label is a name too: its value in decimal
    nkConstant,       // Name (: Typ) = Initial, (Directives); nfResource
    nkType,           // Name (< TypeParameters >) = Typ, (Directives); nfDistinct for `= type T`
    nkEndOfTypes,     // ends a type section: the pointers in it that look forward can now be resolved
    nkVariable,       // Names : Typ, (Directives); nfThread. A field too. `= X` is the directive diInitial
    nkVariantPart,    // case (Name :) Typ of Variants
    nkVariant,        // Labels : ( Members )
    nkVisibility,     // Visibility, for the members that follow
    nkProperty,       // Name ([ Parameters ]) (: Typ), (Directives)
    nkRoutine,        // Routine, Path, Signature, (Block). Name is the last name of Path. An operator has Op too
    nkPathName,       // Name (< TypeParameters >): one part of `TOuter<T>.TInner.Method<U>`
    nkResolution,     // procedure Path = Target: an interface's method, implemented under another name
    nkSignature,      // (Parameters), (Typ), (Directives); nfParentheses. (Name) is that of an operator's result
    nkParameter,      // Passing, Names (: Typ) (= DefaultValue)
    nkTypeParameter,  // Name (: Constraints), which are types and nkConstraint nodes
    nkConstraint,     // nfClass, nfRecord or nfConstructor
    nkDirective,      // Directive, (Arguments)
    nkExports,        // Items, of nkExport
    nkExport,         // Operand, (Directives): diName, diIndex
    nkBlock,          // (Declarations), Body: an nkCompound or nkAssembler. Finish is the position of its `end`

    { Statements. An empty statement is nil, and is left out of lists. Any other kind is an expression to evaluate. }
    nkAssign,         // Destination := Source. Op is opNone, or opPlus for += and so on
    nkCompound,       // Statements; Finish
    nkIf,             // Condition, (ThenPart), (ElsePart)
    nkCase,           // Operand, Arms, (ElsePart), which is an nkCompound
    nkArm,            // Labels : (Body). Labels are expressions and nkRange
    nkWhile,          // Condition, (Body)
    nkRepeat,         // Condition, Body, which is an nkCompound
    nkFor,            // Counter, (Body), Domain: an nkRange of first and last value; nfDownTo
    nkForIn,          // Counter, (Body), Domain. In both loops Counter is an expression or an nkInlineVariable
    nkWith,           // Items, (Body)
    nkGoto,           // Name
    nkLabelled,       // Name : (Body)
    nkRaise,          // (Operand) (at Address (, Frame))
    nkTryFinally,     // Body, Cleanup: both nkCompound
    nkTryExcept,      // (Handlers), Body, (ElsePart). With no Handlers, ElsePart is the whole except part
    nkHandler,        // on (Name :) Caught do (Body)
    nkAssembler,      // Text: all between `asm` and `end`, which starts at Position; (Clobbers), of nkText
    nkInlineVariable, // var Names (: Typ) (:= DefaultValue); with nfConstant, const Names (: Typ) = DefaultValue

    { Modules. }
    nkModule,         // (Name), in full with its dots; nfUnit or nfLibrary, or neither for a program; (Directives)
                      // (Names): the parameters of a program
    nkUse);           // Name, in full with its dots (in Operand, an nkText)

  TOperator = (
    opNone, opPlus, opMinus, opTimes, opDivide, opDiv, opMod, opPower, opAnd, opOr, opXor, opShl, opShr,
    opSymmetricDifference, opEqual, opNotEqual, opLess, opLessOrEqual, opGreater, opGreaterOrEqual, opIn, opIs, opAs,
    opNot, opAddress, opProcedureAddress,
    { These only name overloads. Delphi's Negative and Positive come as opMinus and opPlus, with one parameter. }
    opImplicit, opExplicit, opInc, opDec, opEnumerator, opInitialize, opFinalize, opAddRef, opCopy);

  TRoutineWord = (rkProcedure, rkFunction, rkConstructor, rkDestructor, rkOperator);
  TPassing = (paValue, paConst, paVar, paOut, paConstRef);
  TVisibility = (viStrictPrivate, viPrivate, viStrictProtected, viProtected, viPublic, viPublished);

  { Words that follow a declaration. Those with a comment have Arguments. }
  TDirective = (
    diAbstract, diAssembler, diCompilerProc, diDynamic, diExport, diFar, diFinal, diForward, diInline, diInterrupt,
    diIntrinsic, diIoCheck, diLocal, diNear, diNoInline, diNoReturn, diNoStackFrame, diOverload, diOverride,
    diReintroduce, diStatic, diVarArgs, diVirtual, diCVar,
    diCDecl, diCppDecl, diMicrosoftAbi, diMicrosoftCDecl, diMwPascal, diOldFpcCall, diPascal, diRegister, diSafeCall,
    diSoftFloat, diStdCall, diSystemVAbi, diSystemVCDecl, diVectorCall, diWinApi,
    diExperimental, diLibrary, diPlatform, diUnimplemented,
    diDeprecated,   // (the message)
    diAlias,        // the symbol
    diExternal,     // (the library). A diName or diIndex may follow
    diWeakExternal, // the same
    diPublic,       // a diName may follow
    diName,         // the symbol
    diSection,      // its name
    diMessage,      // the number or string
    diDispId,       // the number
    diAbsolute,     // the variable or address
    diInitial,      // a variable's initial value
    diIndex,        // the number
    diRead,         // the field or method, as an expression
    diWrite,        // the same
    diStored,       // (the expression)
    diDefault,      // the value
    diImplements,   // the interfaces
    diNoDefault, diReadOnly, diWriteOnly,
    diDefaultProperty,
    diEnumerator);  // an nkName: MoveNext or Current

  TNodeFlag = (
    nfUnsigned,
    nfWide,         // Text is UTF-16, low byte first: it has a code above #255, or is not ASCII in a UTF-8 source
    nfPacked, nfBitPacked, nfOfObject, nfIsNested, nfReference, nfAbstract, nfSealed, nfForward, nfDispatch,
    nfRecordHelper, nfTypeHelper, nfClass, nfRecord, nfConstructor, nfResource, nfDistinct, nfThread, nfParentheses,
    nfDownTo, nfConstant, nfUnit, nfLibrary,
    nfKeep,         // on an nkRoutine or nkType that follows $keep
    nfReexport);    // on an nkModule whose interface has $reexport; known once the interface is parsed
  TNodeFlags = set of TNodeFlag;

  PNode = ^TNode;
  TNode = record
  private
    FVariety: Byte;
    function GetRoutine: TRoutineWord; inline;
    function GetPassing: TPassing; inline;
    function GetVisibility: TVisibility; inline;
    function GetDirective: TDirective; inline;
    function GetFinish: TPosition; inline;
  public
    Kind: TNodeKind;
    Op: TOperator;
    Flags: TNodeFlags;
    Position: TPosition;  // of its name or operator, if it has one, and otherwise of its first token
    Name: TName;
    Value: Int64;
    Switches: PSwitches;
    Next: PNode;
    First, Second, Third: PNode;

    { Name as the source spells it. }
    function Spelling: AnsiString;
    function Text: AnsiString;
    { The first of the Directives that is Wanted, or nil. }
    function Find(Wanted: TDirective): PNode;

    property Variety: Byte read FVariety write FVariety;
    property Routine: TRoutineWord read GetRoutine;
    property Passing: TPassing read GetPassing;
    property Visibility: TVisibility read GetVisibility;
    property Directive: TDirective read GetDirective;
    property Finish: TPosition read GetFinish;

    property Ancestors: PNode read First write First;
    property Caught: PNode read First write First;
    property Condition: PNode read First write First;
    property Constraints: PNode read First write First;
    property Counter: PNode read First write First;
    property Declarations: PNode read First write First;
    property Destination: PNode read First write First;
    property Handlers: PNode read First write First;
    property Indexes: PNode read First write First;
    property Initial: PNode read First write First;
    property Items: PNode read First write First;
    property Labels: PNode read First write First;
    property Lower: PNode read First write First;
    property Operand: PNode read First write First;
    property Parameters: PNode read First write First;
    property Path: PNode read First write First;
    property Statements: PNode read First write First;
    property TypeParameters: PNode read First write First;
    property Variants: PNode read First write First;
    property Names: PNode read First write First;

    property Address: PNode read Second write Second;
    property Arguments: PNode read Second write Second;
    property Arms: PNode read Second write Second;
    property Body: PNode read Second write Second;
    property Clobbers: PNode read Second write Second;
    property Element: PNode read Second write Second;
    property Members: PNode read Second write Second;
    property Signature: PNode read Second write Second;
    property Source: PNode read Second write Second;
    property Steps: PNode read Second write Second;
    property Target: PNode read Second write Second;
    property ThenPart: PNode read Second write Second;
    property Typ: PNode read Second write Second;
    property Upper: PNode read Second write Second;
    property Width: PNode read Second write Second;

    property Block: PNode read Third write Third;
    property Cleanup: PNode read Third write Third;
    property DefaultValue: PNode read Third write Third;
    property Directives: PNode read Third write Third;
    property Domain: PNode read Third write Third;
    property ElsePart: PNode read Third write Third;
    property Extended: PNode read Third write Third;
    property Frame: PNode read Third write Third;
    property Guid: PNode read Third write Third;
    property Precision: PNode read Third write Third;
  end;

function CountOf(List: PNode): Integer;

implementation

function SpellingOf(Name: TName): AnsiString;
begin
  Result := Spelling(Name);
end;

function TNode.GetRoutine: TRoutineWord;
begin
  Result := TRoutineWord(FVariety);
end;

function TNode.GetPassing: TPassing;
begin
  Result := TPassing(FVariety);
end;

function TNode.GetVisibility: TVisibility;
begin
  Result := TVisibility(FVariety);
end;

function TNode.GetDirective: TDirective;
begin
  Result := TDirective(FVariety);
end;

function TNode.GetFinish: TPosition;
begin
  Result := TPosition(Value);
end;

{ A node with a name keeps the spelling in Value. One with a text keeps its length there, and the bytes in First. }
function TNode.Spelling: AnsiString;
begin
  Result := SpellingOf(Value);
end;

function TNode.Text: AnsiString;
begin
  Result := TextOfBytes(PChar(First), Value);
end;

function TNode.Find(Wanted: TDirective): PNode;
begin
  Result := Directives;
  while (Result <> nil) and (Result^.Directive <> Wanted) do
    Result := Result^.Next;
end;

function CountOf(List: PNode): Integer;
begin
  Result := 0;
  while List <> nil do
  begin
    Inc(Result);
    List := List^.Next;
  end;
end;

end.
