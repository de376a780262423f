{ The checked tree: what a body means, with nothing left to look up or decide.

  Each expression has a type, each conversion is explicit and each constant is folded. Properties, `with`, default
  arguments, overloaded operators, `for in`, variants and most built-in routines have become calls and temporaries.
  Who owns a counted value is left to lowering: a managed value that an expression makes lives at least to the end of
  its statement.

  Nodes are plain records in an arena. They never change once made, so one without side effects may stand in several
  places. A program can make three shapes as long as it likes, and their readers must loop: lists of statements, the
  Left spine of ekBinary, ekCompare, ekAnd and ekOr (with ekConvert between the links), and `else if`. }
unit Model.Checked;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$packenum 1}

interface

uses
  Base.Positions, Syntax.Switches, Model.Constants, Model.Symbols;

type
  TExpressionKind = (
    ekError,        { stands for a wrong expression; a body that has one is never lowered }

    { Values known before the program runs. }
    ekConstant,     { Value^, read as Typ. A text may have any string type, a pointer to characters, or an array of
                      characters (padded with zeros). }
    ekZero,         { the value of Typ with all bits zero }
    ekClass,        { the method table of the class or object type Subject }
    ekTypeInfo,     { the address of Subject's type information }
    ekRoutine,      { the routine Symbol as a value. Typ is a pointer or plain procedural type (the code's address), a
                      method pointer (with Left as Self), or a nested procedural type (with the enclosing frame).
                      With Left, Dispatch says how the code is found. }
    ekLabel,        { the address of the label Symbol }
    ekAggregate,    { an array (static or dynamic) of the Operands, or a record whose Operands are ekFieldValue and
                      whose other bytes are zero. Only a dynamic or open array's elements can be run-time values. }
    ekFieldValue,   { in ekAggregate: the field Symbol holds Left }

    { Places. The Left of a field or element may be a mere value, such as a call's result. }
    ekVariable,     { the variable, parameter, result or temporary Symbol; reference parameters are seen through }
    ekField,        { the field Symbol of Left: a record or object, or a class instance, which is dereferenced }
    ekIndex,        { Left[Right], for any array or string; Right is an ordinal as wide as a pointer, not yet less the
                      low bound. efWritten asks for a counted string to be made unique first. }
    ekDereference,  { Left^. Pointers that are indexed become this, over poOffset. }

    { Computation. }
    ekAddress,      { the address of the place Left }
    ekConvert,      { Left as Typ, by Conversion }
    ekUnary,        { Operation on Left, which has Typ }
    ekBinary,       { Left Operation Right; both have Typ, unless the operation says otherwise }
    ekCompare,      { Left Operation Right, a Boolean. Both have one type: ordinal, float, pointer-like, string, set or
                      method pointer (by code alone, as in fpc). For sets, poLessEqual and poGreaterEqual test
                      inclusion. }
    ekAnd, ekOr,    { Booleans; Right is evaluated only if it is needed. Complete evaluation is poAnd and poOr. }
    ekConcat,       { the Operands joined. Each has Typ, a string or dynamic array, or is a character of its width. }
    ekSet,          { the constant members Value^ and the Operands: ordinals, or ekRange }
    ekRange,        { in ekSet: Left..Right, empty when Left is the greater }
    ekIn,           { whether the ordinal Left, of any width and value, is in the set Right. When Right is an ekSet or a
                      constant it need not be built, and an ekSet's Operands may lie outside 0..255. }
    ekIs,           { whether the instance Left is not nil and is of the class that Right refers to }
    ekAs,           { Left, an instance or class reference, after checking that it is nil or of the class Right }
    ekCall,         { calls Symbol by Dispatch, with Left as Self (or nil) and Operands in the order of the parameters.
                      A reference parameter gets a place, and an untyped one a place or value of any type. Typ is the
                      result's, or nil. The Self of a record's or helper's method is its place or value, not an
                      address. }
    ekPrimitive,    { Primitive, on Operands }
    ekSequence,     { runs Statements, then is Left, which may be a place }

    { These exist only while checking. }
    ekType,         { the type Typ }
    ekUnit,         { the unit Symbol }
    ekOverloads,    { the routine Symbol and its overloads, not called yet, with Left as Self }
    ekProperty,     { the property Symbol of Left, with Operands as indices, not yet read or written }
    ekBuiltin,      { the built-in routine Symbol }
    ekList          { [Operands]: a set or an array, as its use will say }
  );

  { Integer operations have the type that fpc gives them, so the sum of two Integers is an Int64 on a 64-bit machine.
    The result wraps at its type's width, or traps under efOverflowCheck. Sign comes from Typ. }
  TOperation = (
    poNone,
    poAdd, poSubtract, poMultiply, { integers and floats; for sets, union, difference and intersection }
    poDivide,                      { floats; for integers, `div` }
    poModulo,
    poAnd, poOr, poXor,            { integers and Booleans; poXor is also the symmetric difference of sets }
    poShiftLeft, poShiftRight,     { Typ has 32 or 64 bits, the count is taken modulo that, and zeros come in }
    poOffset,                      { the pointer Left plus Right bytes, a signed integer as wide as a pointer }
    poEqual, poNotEqual, poLess, poLessEqual, poGreater, poGreaterEqual,
    poNegate, poAbsolute,          { integers and floats }
    poNot                          { integers, and Booleans that hold 0 or 1 }
  );

  TConversion = (
    cvReinterpret,      { the same bits as another type of the same size, or an untyped place given a type. A place
                          stays a place, and a counted value keeps its owner. }
    cvOrdinal,          { between ordinals or pointers: extends by Left's sign, or cuts. efRangeCheck checks
                          against Typ. }
    cvIntegerToFloat,   { from an integer of 64 bits, signed or not }
    cvFloat,            { between floats }
    cvString,           { to a string from another kind of string, a character, a pointer to characters or an array of
                          them; or from a string to an array of characters }
    cvStringToPointer,  { the characters of a counted string; an empty one gives a pointer to a zero }
    cvSet,              { between sets of different sizes or bases }
    cvOpenArray,        { a static, dynamic or open array, or an ekAggregate, as an open array }
    cvInterface,        { a class instance as an interface that its class lists; nil stays nil }
    cvReference,        { a procedural value wrapped as a function reference; nil stays nil }
    cvMethodCode        { the code address in a method pointer or nested procedural value }
  );

  TDispatch = (
    dkStatic,     { the routine Symbol itself }
    dkVirtual,    { through Symbol's slot in the method table of Left: an instance, an object or a class reference }
    dkInterface,  { through Symbol's slot in the interface Left }
    dkIndirect    { through Right, a procedural value of any kind; there is no Symbol }
  );

  { The built-in routines that lowering must know. The operands are in brackets. }
  TPrimitive = (
    prLength,       { (string, dynamic or open array) }
    prHigh,         { (dynamic or open array, or open string) }
    prSetLength,    { (place of a string or dynamic array, a length for each dimension...) }
    prCopy,         { (dynamic array, start, count) }
    prInsert,       { (dynamic array, place of one of the same type, index) }
    prDelete,       { (place of a dynamic array, index, count) }
    prSlice,        { (address of the first element, high index): an open array }
    prInclude,      { (place of a set, member) }
    prExclude,      { (place of a set, member) }
    prInitialize,   { (place): empties its managed parts, whatever they held }
    prFinalize,     { (place): releases and empties its managed parts }
    prClassOf,      { (instance, or place of an object): its method table }
    prSquareRoot,   { (float): of the same type }
    prTruncate,     { (float): an Int64, towards zero }
    prRound         { (float): an Int64, by the current rounding mode }
  );

  TExpressionFlag = (
    efRangeCheck,     { ekIndex, ekConvert; a virtual ekCall, which checks its instance }
    efOverflowCheck,  { ekUnary, ekBinary }
    efWritten,        { ekIndex of a string: the character is assigned, or passed by reference }
    efAllocates,      { ekCall of a constructor: Left is a class reference; make an instance, construct it, call
                        AfterConstruction, and destroy it on an exception. }
    efFrees,          { ekCall of a class's destructor: call BeforeDestruction first and FreeInstance after }
    efInherited,      { ekCall, ekOverloads: reached through `inherited` }

    { These matter only while checking. }
    efProperty,       { a value that was read through a property, and so may not be assigned }
    efOfExtended,     { ekOverloads: `inherited` in a helper, which calls the extended type's method as anyone would }
    efUnrounded,      { a Currency that rounds a computed float, which further arithmetic takes instead }
    efReadOnly,       { a place that the program may not change }
    efAddressOf       { ekOverloads, ekRoutine, ekAddress: written with @ }
  );
  TExpressionFlags = set of TExpressionFlag;

  PExpression = ^TExpression;
  PStatement = ^TStatement;

  TExpressionArray = array[0..$0FFFFFFE] of PExpression;
  PExpressionArray = ^TExpressionArray;

  TExpression = record
    Kind: TExpressionKind;
    Operation: TOperation;
    Conversion: TConversion;
    Dispatch: TDispatch;
    Primitive: TPrimitive;
    Flags: TExpressionFlags;
    Position: TPosition;
    Count: Integer;             { of Operands }
    Typ: TType;
    Left, Right: PExpression;
    Operands: PExpressionArray;
    Symbol: TSymbol;
    Subject: TType;
    Value: PConstant;
    Statements: PStatement;
  end;

  TStatementKind = (
    skBlock,      { Body }
    skEvaluate,   { Value, and drops its result }
    skAssign,     { Target := Value. Both have the same type, but for the lengths of short strings. }
    skModify,     { Target := Target Operation Value, with Target evaluated once. Both have the same type, an ordinal or
                    float, or else the operation is poOffset. It wraps and never traps. }
    skIf,         { if Value then Body else Alternative }
    skCase,       { runs the arm whose range holds the ordinal Value, or else Alternative }
    skWhile,      { while Value do Body }
    skRepeat,     { repeat Body until Value }
    skFor,        { for Target := Value to Limit do Body, or downto if Operation is poSubtract. The three have one
                    type. }
    skBreak, skContinue,
    skExit,       { `Exit(X)` is an assignment to the result, then this }
    skLabel,      { the place of the label Symbol }
    skGoto,       { to the label Symbol, in the same routine }
    skRaise,      { raises the instance Value, at the address Limit if there is one; with no Value, raises again }
    skTryFinally, { try Body finally Alternative end }
    skTryExcept,  { try Body except Handlers else Alternative end. What no handler takes is raised again unless
                    sfCatchesAll is set. }
    skHandler,    { in Handlers: `on Symbol: Value do Body`, where Value is an ekClass and Symbol may be nil }
    skAssembler   { the `asm` block Source, a TAssemblySource }
  );

  TStatementFlag = (
    sfSynthetic,   { the compiler added it, so it is never reported as unreachable }
    sfForDebugger, { an skGoto that only keeps its label's code }
    sfCatchesAll   { skTryExcept has an `else` part, or no handlers }
  );
  TStatementFlags = set of TStatementFlag;

  { The labels Low..High, which compare as the selector's type does, lead to the arm of this number. }
  TCaseRange = record
    Low, High: Int64;
    Arm: Integer;
  end;
  TCaseRangeArray = array[0..$03FFFFFF] of TCaseRange;
  TStatementArray = array[0..$0FFFFFFE] of PStatement;

  PCaseTable = ^TCaseTable;
  TCaseTable = record
    Ranges: ^TCaseRangeArray;   { ascending and disjoint }
    Arms: ^TStatementArray;     { in the order of the source }
    RangeCount, ArmCount: Integer;
  end;

  { Body, Alternative, Handlers and each arm are lists through Next, and nil when empty. }
  TStatement = record
    Kind: TStatementKind;
    Operation: TOperation;
    Flags: TStatementFlags;
    Position: TPosition;
    Next: PStatement;
    Target, Value, Limit: PExpression;
    Body, Alternative, Handlers: PStatement;
    Symbol: TSymbol;
    Table: PCaseTable;
    Source: Pointer;
    Switches: PSwitches;  { unless sfSynthetic }
  end;

  TBodyFlag = (bfHasTry, bfHasGoto, bfHasAssembler);
  TBodyFlags = set of TBodyFlag;

  { The statements of a routine, a program, or a unit's initialization or finalization. }
  TBody = class
  public
    Statements: PStatement;
    { The variables that checking added, among them those of `on` and inline `var`. They are locals like any other. }
    Temporaries: array of TVariableSymbol;
    Flags: TBodyFlags;
    { Of the closing `end`. }
    EndPosition: TPosition;
    { For a function that can end without a result: the temporary that says whether it has one. Otherwise nil. }
    ResultIsSet: TVariableSymbol;
    { The skLabel statements that a debugger may jump to. }
    KeptLabels: array of PStatement;
  end;

implementation

end.
