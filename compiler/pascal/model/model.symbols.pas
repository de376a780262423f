{ What declarations declare: types, symbols, and the scopes that hold them.

  The three refer to each other, so their classes share this unit. What can be asked of a type is in Model.Types, and
  how names are found is in Model.Lookup. None of these objects is ever freed.

  A plain alias makes no new type: `Cardinal` and `LongWord` name one TType. A generic is only a tree and a scope. Each
  of its specializations is an ordinary type or routine, so nothing after checking knows of generics. }
unit Model.Symbols;

{$mode objfpc}{$H+}

interface

uses
  Base.Names, Base.Positions, Base.Vectors, Syntax.Switches, Syntax.Tree, Model.Builtins, Model.Constants, Model.Tables;

type
  TType = class;
  TSymbol = class;
  TVariableSymbol = class;
  TRoutineSymbol = class;
  TPropertySymbol = class;
  TGenericSymbol = class;
  TUnitSymbol = class;
  TScope = class;

  TTypes = array of TType;
  TSymbols = array of TSymbol;
  TVariables = array of TVariableSymbol;
  TRoutines = array of TRoutineSymbol;
  TSymbolList = specialize TVector<TSymbol>;
  TVariableList = specialize TVector<TVariableSymbol>;
  TRoutineList = specialize TVector<TRoutineSymbol>;

  TSymbolTable = class(TNameTable)
  public
    { The helpers among its types, oldest first. }
    Helpers: TTypes;
    procedure Add(Symbol: TSymbol);
    { Enters a symbol under a name that is not its own. }
    procedure AddAs(Name: TName; Symbol: TSymbol);
    procedure AddHelper(Helper: TType);
    function At(Entry: Integer): TSymbol; inline;
    { The newest symbol of that name, or nil. }
    function Find(Name: TName): TSymbol;
  end;

  { A subrange has the kind of its host. }
  TTypeKind = (
    tyError,          { stands for a wrong type, and suits every use so that one fault gives one message }
    tyUntyped,        { of an untyped parameter, and what a plain Pointer points to; its size is 0 }
    tyNil,            { of `nil` }
    tyInteger,        { Low..High }
    tyBoolean,        { Low..High; tfAllOnes for ByteBool and its kin }
    tyChar,           { Low..High; Size is 1 or 2 }
    tyEnum,           { Low..High; Host.Values }
    tyFloat,          { Size is 4, 8 or 10 }
    tyCurrency,       { an Int64 that counts ten-thousandths }
    tyComp,           { an Int64 that computes as a float }
    tyPointer,        { to Element }
    tyShortString,    { of at most High characters; tfOpenString }
    tyAnsiString,     { CodePage }
    tyUnicodeString,  { WideString too. Each kind of string has its character as Element. }
    tySet,            { of Element, which is nil for `[]`. Bit N stands for the ordinal SetBase + N. }
    tyArray,          { of Element, with Index as Low..High; tfBitPacked. Several dimensions nest. }
    tyDynamicArray,   { of Element }
    tyOpenArray,      { of Element; tfArrayOfConst, where that is TVarRec }
    tyRecord,         { Members, Fields }
    tyObject,         { the same, with Parent; Slots and TableOffset if tfHasTable }
    tyClass,          { a reference: Members, Fields, Parent, Slots, InstanceBytes, Implemented }
    tyInterface,      { Members, Parent, Slots, Guid; tfCorba }
    tyHelper,         { Members, Parent, Extended }
    tyClassReference, { `class of` Element }
    tyRoutine,        { Signature, RoutineKind }
    tyFile,           { of Element, which is nil for an untyped file }
    tyText,
    tyVariant
  );
  TTypeKinds = set of TTypeKind;

  TTypeFlag = (
    tfSigned,        { an ordinal that extends by its sign }
    tfManaged,       { is or holds a counted value, a variant or a record with management operators }
    tfHasFile,       { is or holds a file }
    tfHasWindow,     { a typed file of standard Pascal: its buffer variable follows the FileRec }
    tfIncomplete,    { declared forward, or its members are still being read; or a pointer whose Element is to come }
    tfForward,       { only `class;` or `interface;` has been seen }
    tfPacked,
    tfBitPacked,     { the elements take Element.PackedBits each, and fields have BitOffset and BitSize }
    tfAllOnes,       { a Boolean whose True is -1, and that takes any value but 0 as true }
    tfHasGaps,       { an enumeration that starts above zero, or skips a value on its way up }
    tfOpenString,
    tfArrayOfConst,
    tfPointerMath,   { a pointer that was declared under $pointermath on }
    tfAbstract, tfSealed,
    tfHasTable,      { an object with virtual methods, a constructor or a destructor }
    tfCorba,         { an interface that is not counted }
    tfDispatch,      { a dispinterface, whose members are not entered, since only COM could reach them }
    tfHasGuid,
    tfPublishes,     { declared under $M+, or descends from a type that was }
    tfHelped,        { some helper extends it }
    tfOpenEnded,     { an ancestor is not known, so a member that is not found is no error }
    tfUnknown,       { declared in a trial specialization, so it may stand for many types }
    tfKeep,          { declared under $keep }
    tfFunctionReference { an interface whose one method, Invoke, is called through the value itself }
  );
  TTypeFlags = set of TTypeFlag;

  { A plain procedural value is one pointer. The others are two: the code, then Self or the enclosing frame. }
  TRoutineKind = (rtPlain, rtMethod, rtNested);

  TSignature = class
  public
    { Those that the source lists. Self, the length of an open array and so on are not among them. }
    Parameters: TVariables;
    { Nil for a procedure, a constructor and a destructor. }
    ResultType: TType;
    Convention: TConvention;
    HasVarArgs: Boolean;
    { Declared cdecl with a last `array of const`, which is not among Parameters: its items are the extra arguments. }
    SpreadsList: Boolean;
    { How many parameters have no default value. }
    function Required: Integer;
  end;

  { How a class implements one interface that it lists. }
  TImplementation = class
  public
    Intf: TType;
    { Where an instance holds the address of the interface's table. }
    Offset: Int64;
    { The class's method for each of Intf.Slots. }
    Methods: TRoutines;
    { The property that `implements` it, or nil. One of an interface type leaves no Methods and no Offset. }
    Delegate: TPropertySymbol;
  end;

  TManagementOperator = (moInitialize, moFinalize, moAddRef, moCopy);

  TType = class
  public
    Kind: TTypeKind;
    Flags: TTypeFlags;
    { Unique and small, in the order of creation: a key for maps. }
    Number: Integer;
    Size: Int64;
    Alignment: Integer;
    { The symbol that first named it, or nil. }
    Symbol: TSymbol;
    { For `type T`, the type that was copied, through any number of copies. Otherwise the type itself. }
    Original: TType;

    { The bounds of an ordinal or an array. Those of an unsigned 64-bit type read as QWord. }
    Low, High: Int64;
    { The enumeration that this is a subrange or a copy of. Any other type is its own host. }
    Host: TType;
    { An enumeration's constants, in the order of the source. }
    Values: TSymbols;
    Element, Index: TType;
    SetBase: Integer;
    CodePage: Word;
    Signature: TSignature;
    RoutineKind: TRoutineKind;

    { Its own members; for an enumeration, its values. }
    Members: TSymbolTable;
    { The scope in which the members were declared. }
    Scope: TScope;
    Parent: TType;
    AncestorCount: Integer;
    { Its own instance fields, those of variant parts too, in the order of the source. }
    Fields: TVariables;
    { The virtual methods by slot, inherited ones too, from slot 0. For an interface, all its methods. }
    Slots: TRoutines;
    InstanceBytes: Int64;
    { The greatest alignment among the fields of a class or object. }
    InstanceAlignment: Integer;
    { Where an object holds the address of its method table. }
    TableOffset: Int64;
    { The interfaces that the class itself lists. }
    Implemented: array of TImplementation;
    { The 16 bytes of a TGuid; for a CORBA interface, its identifying string. }
    Guid: AnsiString;
    Extended: TType;
    { Its own default property, or nil. }
    DefaultProperty: TPropertySymbol;
    Management: array[TManagementOperator] of TRoutineSymbol;

    { The generic that this specializes, or nil, and with what. }
    Template: TGenericSymbol;
    Arguments: TTypes;
    { The units that have written this specialization. As in fpc, each counts as the unit that declares it. }
    Specializers: array of TUnitSymbol;
    { What stands for it among the arguments of generics, once it has been one. }
    Identity: TType;
    { The pointer to this type and the reference to this class, once TContext has made them. }
    PointerType, ReferenceType: TType;
  end;

  TSymbolKind = (
    syUnit,      { TUnitSymbol }
    syType,      { a plain TSymbol, for Typ }
    syConstant,  { TConstantSymbol. A typed constant is a variable. }
    syVariable,  { TVariableSymbol }
    syField,     { TVariableSymbol: a field of an instance. A class variable is an syVariable with a Structure. }
    syRoutine,   { TRoutineSymbol }
    syProperty,  { TPropertySymbol }
    syLabel,     { TLabelSymbol }
    syBuiltin,   { TBuiltinSymbol }
    syGeneric    { TGenericSymbol }
  );

  TSymbol = class
  public
    Kind: TSymbolKind;
    Visibility: TVisibility;
    { Folded to lower case, and as it was written. }
    Name, Written: TName;
    Position: TPosition;
    { Grows in the order of declaration. See TScope.Horizon. }
    Serial: Integer;
    { Nil for a symbol that has no value and is no type. }
    Typ: TType;
    Module: TUnitSymbol;
    { The type that it is a member of, or nil. }
    Structure: TType;
    { The routine whose parameter, local, label or nested routine it is, or nil. }
    Owner: TRoutineSymbol;
    { The declaration's list of nkDirective, for its hints. }
    Directives: PNode;
    { Lowering's own: the IR symbol, local or block that stands for it. It starts as zero. }
    Lowered: Integer;
    function Spelling: AnsiString;
  end;

  TConstantSymbol = class(TSymbol)
  public
    Value: TConstant;
  end;

  TBuiltinSymbol = class(TSymbol)
  public
    Builtin: TBuiltin;
  end;

  TLabelSymbol = class(TSymbol)
  public
    IsDefined, IsUsed: Boolean;
    { The jmp_buf through which other routines go to it, or nil if none does. }
    Landing: TVariableSymbol;
  end;

  TStorage = (
    stGlobal,     { also a class variable, and a typed constant wherever it is declared }
    stLocal,      { of Owner }
    stParameter,  { Passing }
    stSelf,       { Passing is paVar where Self is a record, an object or a helped value that is no class }
    stResult,
    stField,      { at Offset }
    stAbsolute    { another name for the place Initial, read as Typ }
  );

  TVariableFlag = (
    vfReadOnly,          { a const or constref parameter, a typed constant under $J-, or a resource string }
    vfTypedConstant,
    vfResource,
    vfThread,
    vfExternal,          { defined elsewhere, as LinkName }
    vfWeak,
    vfPublic,            { known outside, as LinkName }
    vfInVariant,         { a field of a variant part }
    vfSynthetic,         { the compiler made it }
    { The checker sets these. }
    vfAddressTaken, vfPassedByReference, vfCaptured, vfAssigned, vfLoopCounter,
    vfAliased            { another variable is `absolute` to it }
  );
  TVariableFlags = set of TVariableFlag;

  TVariableSymbol = class(TSymbol)
  public
    Storage: TStorage;
    Passing: TPassing;
    Flags: TVariableFlags;
    { How often the checked code names it, other than to assign to the whole of it. }
    Readings: Integer;
    { A PExpression, or nil: the initial value, a parameter's default value, or what it is `absolute` to.
      A local gets its initial value at each entry to its routine. }
    Initial: Pointer;
    { What $codealign asks of a global or local. }
    LeastAlignment: Integer;
    { In bytes from the start of the record or instance; in a bitpacked record, of the byte where the field starts. }
    Offset: Int64;
    { In a bitpacked record: from the start of the record. BitSize is 0 for a field that is made of whole bytes. }
    BitOffset: Int64;
    BitSize: Integer;
    LinkName, LibraryName: TName;
    function Alignment: Integer;
  end;

  TRoutineFlag = (
    rfClassMethod,   { Self is the class, unless rfStatic }
    rfStatic,        { a method without Self; operators and class constructors are }
    rfVirtual,       { has a Slot; so does an override, and a method of an interface }
    rfOverride, rfAbstract, rfFinal, rfReintroduce,
    rfOverload,      { does not hide the routines of that name in outer scopes and ancestors }
    rfInline, rfNoInline, rfNoReturn, rfIoCheck, rfAssembler, rfNoStackFrame, rfKeep, rfLocal,
    rfIntrinsic,     { has no body: it is known by its Name }
    rfExternal,      { defined elsewhere, as LinkName, in LibraryName if that is given }
    rfWeak,
    rfPublic,        { known outside, as LinkName }
    rfMessage,       { handles Message }
    rfUnitBody,      { a program's main block, or a unit's initialization or finalization }
    rfAnonymous,
    rfFrameEscapes,  { a routine nested in it becomes a function reference }
    rfJumpedOver,    { a goto in it, or in a routine nested in it, leads out of it }
    rfNeverReturns,  { found so by Check.Flow, where rfNoReturn is the programmer's word }
    rfHasNested,     { known once its locals are declared }
    rfSpecialized,   { is a specialization, or lies within one }
    rfLocalsDeclared, rfChecked
  );
  TRoutineFlags = set of TRoutineFlag;

  TRoutineSymbol = class(TSymbol)
  public
    Form: TRoutineWord;
    { What it overloads, if Form is rkOperator. Its Name is then OperatorName(Op). }
    Op: TOperator;
    Flags: TRoutineFlags;
    Signature: TSignature;
    Slot: Integer;
    { The ancestor's method whose slot it takes, or nil. }
    Overridden: TRoutineSymbol;
    LinkName, LibraryName: TName;
    Message: TConstant;
    { The generic routine that this specializes, or nil, and with what. }
    Template: TGenericSymbol;
    Arguments: TTypes;

    { The first heading, and the nkRoutine or nkAnonymous that has the block. The latter is nil if there is none. }
    Declaration, Definition: PNode;
    { The scope in which Definition stands, and the last serial number that it sees there. }
    Outer: TScope;
    Horizon: Integer;

    { These are set when its locals are declared, just before it is checked. }
    Scope: TScope;
    { The nkCompound or nkAssembler. }
    Statements: PNode;
    SelfVariable, ResultVariable: TVariableSymbol;
    { Those with stLocal, in the order of the source. }
    Locals: TVariables;
    { The routines with a body that it declares. }
    Nested: TRoutineList;

    { A TBody, once checked. }
    Body: TObject;
    function HasSelf: Boolean;
  end;

  { How a property is read, written or stored: by a Method, or through Path. That is a field or a variable, followed
    by the fields within it. Offset gives the bytes to add for constant array indices. }
  TAccessor = record
    Method: TRoutineSymbol;
    Path: TVariables;
    Offset: Int64;
  end;

  TPropertyFlag = (pfClass, pfIndexed, pfHasDefault, pfNoDefault, pfNotStored);
  TPropertyFlags = set of TPropertyFlag;

  { A property that is redeclared without a type starts as a copy of the ancestor's. }
  TPropertySymbol = class(TSymbol)
  public
    Flags: TPropertyFlags;
    Parameters: TVariables;
    Reader, Writer, Stored: TAccessor;
    { A constant PExpression, if pfIndexed. The accessors take it after Parameters. }
    IndexValue: Pointer;
    DefaultValue: TConstant;
  end;

  { A generic type or routine. }
  TGenericSymbol = class(TSymbol)
  public
    Arity: Integer;
    IsRoutine: Boolean;
    { The nkType or nkRoutine, and its list of nkTypeParameter. }
    Declaration, Parameters: PNode;
    { Where Declaration stands. }
    Scope: TScope;
  end;

  TUnitState = (usHeading, usInterface, usImplementation, usComplete);

  { A unit or the program. Its Name has its dots. }
  TUnitSymbol = class(TSymbol)
  public
    { IsSystem holds for System and for its parts. }
    { A library counts as a program too. }
    IsProgram, IsLibrary, IsRuntime, IsSystem: Boolean;
    State: TUnitState;
    Source: TSource;
    Switches: PSwitches;
    { The nkName nodes of a program's heading. }
    Parameters: PNode;
    { What the interface declares or re-exports, and what the implementation or the program declares. }
    Exported, Hidden: TSymbolTable;
    { Its own name and those of the units that it uses. }
    UnitNames: TSymbolTable;
    { The scope of the part that is being read; at last, of the implementation. }
    Scope: TScope;
    { Its own two tables and nothing else, for names that it qualifies with its own. }
    OwnScope: TScope;
    { Those of the interface, then those of the implementation. }
    UsedUnits: array of TUnitSymbol;
    { Routines with rfUnitBody, or nil. The program's main block is its Initializer. }
    Initializer, Finalizer: TRoutineSymbol;
    { The first run before Initializer, in this order, and the others after Finalizer. }
    ClassConstructors, ClassDestructors: TRoutines;
    { Its variables with stGlobal, in the order of declaration. }
    Globals: TVariableList;
  end;

  TScopeKind = (
    scUnit,     { Table: a unit's own symbols, those of a unit that it uses, or the names of those units }
    scRoutine,  { Table: parameters and locals }
    scBlock,    { Table: a handler's variable, inline variables, or the arguments of a generic }
    scMembers,  { the members of Structure, seen from its declaration or from one of its methods }
    scWith      { the members of Structure, for the value in Subject }
  );

  TScopeTable = class(TNameTable)
  public
    procedure Add(Name: TName; Scope: TScope);
    function Find(Name: TName): TScope;
  end;

  { One link in the chain that a name is looked up along. }
  TScope = class
  public
    Kind: TScopeKind;
    Parent: TScope;
    Table: TSymbolTable;
    Structure: TType;
    { Set where only the units that are used lie beyond: which of them has each name that has been asked for. }
    Shortcuts: TScopeTable;
    { The checker's own. }
    Subject: Pointer;
    { A body is checked after the declarations that follow it. So from Parent outwards, symbols with a greater Serial
      are not seen. Members are exempt. }
    Horizon: Integer;

    { Where this scope lies: these come from Parent unless the link itself changes them. }
    Module: TUnitSymbol;
    Routine: TRoutineSymbol;
    { The innermost type whose declaration or method this is in, which decides what is visible. }
    Within: TType;
    { How many specializations led to this one; 0 outside any. }
    Depth: Integer;
    { Whether this is a specialization for arguments that are not known, of which no code is made. }
    IsTrial: Boolean;
    { Makes a table too, unless the kind has none. }
    constructor Create(AKind: TScopeKind; AParent: TScope);
    { A link of kind scUnit for a table that exists. }
    constructor CreateView(ATable: TSymbolTable; AParent: TScope);
  end;

const
  NoHorizon = High(Integer);

implementation

procedure TSymbolTable.Add(Symbol: TSymbol);
begin
  AddItem(Symbol.Name, Symbol);
end;

procedure TSymbolTable.AddAs(Name: TName; Symbol: TSymbol);
begin
  AddItem(Name, Symbol);
end;

procedure TSymbolTable.AddHelper(Helper: TType);
begin
  SetLength(Helpers, Length(Helpers) + 1);
  Helpers[High(Helpers)] := Helper;
end;

function TSymbolTable.At(Entry: Integer): TSymbol;
begin
  Result := TSymbol(FEntries[Entry].Item);
end;

function TSymbolTable.Find(Name: TName): TSymbol;
var
  Entry: Integer;
begin
  Entry := First(Name);
  if Entry = NoEntry then
    Result := nil
  else
    Result := At(Entry);
end;

procedure TScopeTable.Add(Name: TName; Scope: TScope);
begin
  AddItem(Name, Scope);
end;

function TScopeTable.Find(Name: TName): TScope;
var
  Entry: Integer;
begin
  Entry := First(Name);
  if Entry = NoEntry then
    Result := nil
  else
    Result := TScope(FEntries[Entry].Item);
end;

function TSignature.Required: Integer;
begin
  Result := Length(Parameters);
  while (Result > 0) and (Parameters[Result - 1].Initial <> nil) do
    Dec(Result);
end;

function TSymbol.Spelling: AnsiString;
begin
  Result := Base.Names.Spelling(Written);
end;

function TVariableSymbol.Alignment: Integer;
begin
  Result := Typ.Alignment;
  if LeastAlignment > Result then
    Result := LeastAlignment;
end;

function TRoutineSymbol.HasSelf: Boolean;
begin
  Result := (Structure <> nil) and not (rfStatic in Flags);
end;

constructor TScope.Create(AKind: TScopeKind; AParent: TScope);
begin
  if AKind in [scMembers, scWith] then
    CreateView(nil, AParent)
  else
    CreateView(TSymbolTable.Create, AParent);
  Kind := AKind;
end;

constructor TScope.CreateView(ATable: TSymbolTable; AParent: TScope);
begin
  Kind := scUnit;
  Table := ATable;
  Parent := AParent;
  Horizon := NoHorizon;
  if Parent <> nil then
  begin
    Module := Parent.Module;
    Routine := Parent.Routine;
    Within := Parent.Within;
    Depth := Parent.Depth;
    IsTrial := Parent.IsTrial;
  end;
end;

end.
