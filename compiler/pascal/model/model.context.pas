{ What one compilation shares: the machine, the built-in types, the units, and the makers of types and symbols.

  Declaring and checking need each other: an array's bound is an expression, and a cast names a type. Each knows the
  other only through an abstract class here. }
unit Model.Context;

{$mode objfpc}{$H+}

interface

uses
  Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Machines, Syntax.Switches, Syntax.Tree, Model.Checked,
  Model.Symbols;

type
  TTypeMap = specialize TMap<TType>;

  { All of these report their own errors. }
  TDeclarer = class
  public
    { The type that a node names or describes; ErrorType if it is wrong. }
    function ResolveType(Node: PNode; Scope: TScope): TType; virtual; abstract;
    { A type symbol, or a routine for a generic routine; nil if it is wrong. }
    function Specialization(Template: TGenericSymbol; const Arguments: TTypes; Position: TPosition): TSymbol;
      virtual; abstract;
    { The routine for an nkAnonymous, nested in Scope.Routine, with its body checked. }
    function DeclareAnonymous(Node: PNode; Scope: TScope): TRoutineSymbol; virtual; abstract;
    { The routine's checked body, or nil if it has none. This declares its locals and checks it, with all its nested
      routines, unless that has been done. }
    function BodyOf(Routine: TRoutineSymbol): TBody; virtual; abstract;
    { Reports an nkName that is not declared, with what the programmer may have meant. }
    procedure ReportUnknown(Node: PNode; Scope: TScope); virtual; abstract;
  end;

  { These report their own errors too, and give an ekError for them. }
  TChecker = class
  public
    { An ekType for a type's name. }
    function Expression(Node: PNode; Scope: TScope): PExpression; virtual; abstract;
    { An ekConstant, converted to Expected unless that is nil. }
    function Constant(Node: PNode; Scope: TScope; Expected: TType): PExpression; virtual; abstract;
    { The whole value of a typed constant or of an initialized variable. }
    function Initial(Node: PNode; Scope: TScope; Typ: TType): PExpression; virtual; abstract;
    { Whether the value converts to the type without an operator, in the mode that holds at Node. }
    function Converts(Value: PExpression; Typ: TType; Node: PNode; Scope: TScope): Boolean; virtual; abstract;
    { Checks Routine.Statements in Routine.Scope. The routines nested in it have been checked. }
    function CheckBody(Routine: TRoutineSymbol): TBody; virtual; abstract;
  end;

  TExport = record
    Symbol: TSymbol;
    Name: TName;
  end;

  TContext = class
  private
    FTypeCount, FSerial: Integer;
    function Named(const Name: AnsiString; Typ: TType): TType;
    function NewInteger(const Name: AnsiString; Size: Integer; Signed: Boolean): TType;
    function NewBoolean(const Name: AnsiString; Size: Integer; AllOnes: Boolean): TType;
    function NewString(const Name: AnsiString; Kind: TTypeKind; Element: TType): TType;
    procedure DeclareTruth(const Name: AnsiString; Value: Integer);
    procedure DeclareOrdinals;
    procedure DeclareOtherTypes;
    procedure DeclareBuiltins;
  public
    Machine: TMachine;
    Declarer: TDeclarer;
    Checker: TChecker;

    { The built-in types, constants and routines. System exports them too. }
    Builtins: TSymbolTable;
    { The interfaces of all the parts of System that have been read. }
    Runtime: TSymbolTable;
    { In the order of their initialization, with the program last. }
    Units: array of TUnitSymbol;
    { The roots: routines and classes under $keep, and public routines and variables. }
    Kept: TSymbolList;
    Exported: specialize TVector<TExport>;
    { The user's routines, whose bodies are checked whether or not they are reached. }
    Unchecked: TRoutineList;
    { The routines whose bodies have been checked, nested and anonymous ones too, but not the trials of generics. }
    Checked: TRoutineList;
    { The types within generics that do not depend on the arguments, by the position of their tree. }
    SharedTypes: TTypeMap;
    { Whether the user's code calls StringRefCount, and so can see a copy that nothing reads. }
    CountsReferences: Boolean;
    { Whether it has an `except` part, and so can see the fault of an element that is not there. }
    HasHandlers: Boolean;

    ErrorType, UntypedType, NilType, EmptySetType: TType;
    ByteType, ShortIntType, WordType, SmallIntType, LongWordType, LongIntType, QWordType, Int64Type: TType;
    { The integers as wide as a pointer. }
    SizeIntType, SizeUIntType: TType;
    BooleanType, CharType, WideCharType: TType;
    SingleType, DoubleType, ExtendedType, CompType, CurrencyType: TType;
    PointerType, ShortStringType, OpenStringType, AnsiStringType, UnicodeStringType: TType;
    TextType, FileType, VariantType: TType;

    constructor Create(const AMachine: TMachine);

    { A symbol of System, whatever the user's scope hides. The last three stop the compiler if it is missing. }
    function FindRuntime(const Name: AnsiString): TSymbol;
    function RuntimeSymbol(const Name: AnsiString): TSymbol;
    function RuntimeType(const Name: AnsiString): TType;
    function RuntimeRoutine(const Name: AnsiString): TRoutineSymbol;
    { What `string` means. }
    function StringType(Switches: PSwitches): TType;
    function IntegerType(Size: Integer; Signed: Boolean): TType;

    function NewType(Kind: TTypeKind; Size: Int64; Alignment: Integer): TType;
    { A type like Typ in all but identity, and without its name. }
    function CopyType(Typ: TType): TType;
    function PointerTo(Element: TType): TType;
    function ClassReferenceTo(Element: TType): TType;
    { A subrange of an ordinal type. One of integers takes the least room that holds it. }
    function NewSubrange(Host: TType; Low, High: Int64): TType;
    function NewShortString(Capacity: Integer): TType;
    { The bounds of Element must lie in 0..255. }
    function NewSet(Element: TType; Switches: PSwitches): TType;
    function NewArray(Index, Element: TType): TType;
    function NewDynamicArray(Element: TType): TType;
    function NewOpenArray(Element: TType): TType;
    function NewRoutineType(Signature: TSignature; Kind: TRoutineKind): TType;

    { Fills in what all symbols have, but enters it nowhere. Written is the name as the source spells it. }
    procedure Prepare(Symbol: TSymbol; Kind: TSymbolKind; Written: TName; Position: TPosition; Scope: TScope);
    { A variable of Scope.Routine, or a global if there is none. It is entered nowhere. }
    function NewVariable(Written: TName; Typ: TType; Position: TPosition; Scope: TScope): TVariableSymbol;
    { That of the latest symbol. }
    property Serial: Integer read FSerial;
  end;

implementation

uses Base.Diagnostics, Model.Builtins, Model.Constants, Model.Types;

constructor TContext.Create(const AMachine: TMachine);
begin
  Machine := AMachine;
  Builtins := TSymbolTable.Create;
  Runtime := TSymbolTable.Create;
  DeclareOrdinals;
  DeclareOtherTypes;
  DeclareBuiltins;
end;

function TContext.Named(const Name: AnsiString; Typ: TType): TType;
var
  Symbol: TSymbol;
begin
  Symbol := TSymbol.Create;
  Prepare(Symbol, syType, Intern(Name), NoPosition, nil);
  Symbol.Typ := Typ;
  if Typ.Symbol = nil then
    Typ.Symbol := Symbol;
  Builtins.Add(Symbol);
  Result := Typ;
end;

function TContext.NewInteger(const Name: AnsiString; Size: Integer; Signed: Boolean): TType;
begin
  Result := Named(Name, NewType(tyInteger, Size, Size));
  Result.High := Int64(System.High(QWord) shr (64 - 8 * Size + Ord(Signed)));
  if Signed then
  begin
    Include(Result.Flags, tfSigned);
    Result.Low := not Result.High;
  end;
end;

function TContext.NewBoolean(const Name: AnsiString; Size: Integer; AllOnes: Boolean): TType;
begin
  Result := NewInteger(Name, Size, AllOnes);
  Result.Kind := tyBoolean;
  if AllOnes then
    Include(Result.Flags, tfAllOnes)
  else
    Result.High := 1;
end;

function TContext.NewString(const Name: AnsiString; Kind: TTypeKind; Element: TType): TType;
begin
  Result := Named(Name, NewType(Kind, Machine.PointerSize, Machine.PointerSize));
  Result.Element := Element;
  Include(Result.Flags, tfManaged);
end;

procedure TContext.DeclareTruth(const Name: AnsiString; Value: Integer);
var
  Symbol: TConstantSymbol;
begin
  Symbol := TConstantSymbol.Create;
  Prepare(Symbol, syConstant, Intern(Name), NoPosition, nil);
  Symbol.Typ := BooleanType;
  Symbol.Value := OrdinalConstant(Value);
  Builtins.Add(Symbol);
end;

procedure TContext.DeclareOrdinals;
begin
  ByteType := NewInteger('Byte', 1, False);
  ShortIntType := NewInteger('ShortInt', 1, True);
  WordType := NewInteger('Word', 2, False);
  SmallIntType := NewInteger('SmallInt', 2, True);
  LongWordType := NewInteger('LongWord', 4, False);
  LongIntType := NewInteger('LongInt', 4, True);
  QWordType := NewInteger('QWord', 8, False);
  Int64Type := NewInteger('Int64', 8, True);
  SizeIntType := IntegerType(Machine.PointerSize, True);
  SizeUIntType := IntegerType(Machine.PointerSize, False);
  BooleanType := NewBoolean('Boolean', 1, False);
  NewBoolean('Boolean8', 1, False);
  NewBoolean('Boolean16', 2, False);
  NewBoolean('Boolean32', 4, False);
  NewBoolean('Boolean64', 8, False);
  NewBoolean('ByteBool', 1, True);
  NewBoolean('WordBool', 2, True);
  NewBoolean('LongBool', 4, True);
  NewBoolean('QWordBool', 8, True);
  DeclareTruth('False', 0);
  DeclareTruth('True', 1);
  CharType := NewInteger('Char', 1, False);
  CharType.Kind := tyChar;
  WideCharType := NewInteger('WideChar', 2, False);
  WideCharType.Kind := tyChar;
end;

procedure TContext.DeclareOtherTypes;
begin
  ErrorType := NewType(tyError, 1, 1);
  UntypedType := NewType(tyUntyped, 0, 1);
  NilType := NewType(tyNil, Machine.PointerSize, Machine.PointerSize);
  EmptySetType := NewType(tySet, 4, 4);
  SingleType := Named('Single', NewType(tyFloat, 4, 4));
  DoubleType := Named('Double', NewType(tyFloat, 8, 8));
  if Machine.HasExtended then
    ExtendedType := Named('Extended', NewType(tyFloat, 10, 16))
  else
    ExtendedType := Named('Extended', DoubleType);
  CompType := NewInteger('Comp', 8, True);
  CompType.Kind := tyComp;
  CurrencyType := NewInteger('Currency', 8, True);
  CurrencyType.Kind := tyCurrency;
  PointerType := Named('Pointer', PointerTo(UntypedType));
  ShortStringType := Named('ShortString', NewShortString(255));
  OpenStringType := Named('OpenString', NewShortString(255));
  Include(OpenStringType.Flags, tfOpenString);
  AnsiStringType := NewString('AnsiString', tyAnsiString, CharType);
  UnicodeStringType := NewString('UnicodeString', tyUnicodeString, WideCharType);
  UnicodeStringType.CodePage := 1200;
  { The files get their sizes when System declares TextRec and FileRec. }
  TextType := Named('Text', NewType(tyText, 0, Machine.PointerSize));
  Include(TextType.Flags, tfHasFile);
  FileType := NewType(tyFile, 0, Machine.PointerSize);
  Include(FileType.Flags, tfHasFile);
  VariantType := Named('Variant', NewType(tyVariant, 8 + 2 * Machine.PointerSize, 8));
  Include(VariantType.Flags, tfManaged);
end;

procedure TContext.DeclareBuiltins;
var
  Builtin: TBuiltin;
  Symbol: TBuiltinSymbol;
begin
  for Builtin in TBuiltin do
  begin
    Symbol := TBuiltinSymbol.Create;
    Prepare(Symbol, syBuiltin, Intern(BuiltinNames[Builtin]), NoPosition, nil);
    Symbol.Builtin := Builtin;
    Builtins.Add(Symbol);
  end;
end;

function TContext.FindRuntime(const Name: AnsiString): TSymbol;
begin
  Result := Runtime.Find(FoldedName(Name));
end;

function TContext.RuntimeSymbol(const Name: AnsiString): TSymbol;
begin
  Result := FindRuntime(Name);
  if Result = nil then
    Fatal(NoPosition, 'the runtime does not declare ' + Name);
end;

function TContext.RuntimeType(const Name: AnsiString): TType;
begin
  Result := RuntimeSymbol(Name).Typ;
end;

function TContext.RuntimeRoutine(const Name: AnsiString): TRoutineSymbol;
begin
  Result := RuntimeSymbol(Name) as TRoutineSymbol;
end;

function TContext.StringType(Switches: PSwitches): TType;
begin
  if not (msAnsiStrings in Switches^.Features) then
    Result := ShortStringType
  else if msUnicodeStrings in Switches^.Features then
    Result := UnicodeStringType
  else
    Result := AnsiStringType;
end;

function TContext.IntegerType(Size: Integer; Signed: Boolean): TType;

  function Pick(WithSign, WithoutSign: TType): TType;
  begin
    if Signed then
      Result := WithSign
    else
      Result := WithoutSign;
  end;

begin
  case Size of
    1: Result := Pick(ShortIntType, ByteType);
    2: Result := Pick(SmallIntType, WordType);
    4: Result := Pick(LongIntType, LongWordType);
  else
    Result := Pick(Int64Type, QWordType);
  end;
end;

function TContext.NewType(Kind: TTypeKind; Size: Int64; Alignment: Integer): TType;
begin
  Result := TType.Create;
  Inc(FTypeCount);
  Result.Number := FTypeCount;
  Result.Kind := Kind;
  Result.Size := Size;
  Result.Alignment := Alignment;
  Result.Original := Result;
  Result.Host := Result;
end;

function TContext.CopyType(Typ: TType): TType;
var
  Operation: TManagementOperator;
begin
  Result := NewType(Typ.Kind, Typ.Size, Typ.Alignment);
  Result.Flags := Typ.Flags - [tfHelped];
  Result.Low := Typ.Low;
  Result.High := Typ.High;
  Result.Element := Typ.Element;
  Result.Index := Typ.Index;
  Result.SetBase := Typ.SetBase;
  Result.CodePage := Typ.CodePage;
  Result.Signature := Typ.Signature;
  Result.RoutineKind := Typ.RoutineKind;
  Result.Members := Typ.Members;
  Result.Scope := Typ.Scope;
  Result.Fields := Typ.Fields;
  Result.DefaultProperty := Typ.DefaultProperty;
  for Operation in TManagementOperator do
    Result.Management[Operation] := Typ.Management[Operation];
  if Typ.Kind = tyEnum then
    Result.Host := Typ.Host;
end;

function TContext.PointerTo(Element: TType): TType;
begin
  if Element.PointerType = nil then
  begin
    Element.PointerType := NewType(tyPointer, Machine.PointerSize, Machine.PointerSize);
    Element.PointerType.Element := Element;
  end;
  Result := Element.PointerType;
end;

function TContext.ClassReferenceTo(Element: TType): TType;
begin
  if Element.ReferenceType = nil then
  begin
    Element.ReferenceType := NewType(tyClassReference, Machine.PointerSize, Machine.PointerSize);
    Element.ReferenceType.Element := Element;
  end;
  Result := Element.ReferenceType;
end;

function TContext.NewSubrange(Host: TType; Low, High: Int64): TType;
var
  Size: Integer;
begin
  if (Host.Kind = tyInteger) and not (IsUnsigned64(Host) and (High < 0)) then
  begin
    Size := 1;
    while (Size < 8) and
      ((Low < IntegerType(Size, Low < 0).Low) or (High > IntegerType(Size, Low < 0).High)) do
      Size := 2 * Size;
    Host := IntegerType(Size, (Low < 0) or (Size = 8));
  end;
  Result := CopyType(Host);
  Result.Low := Low;
  Result.High := High;
end;

function TContext.NewShortString(Capacity: Integer): TType;
begin
  Result := NewType(tyShortString, Capacity + 1, 1);
  Result.High := Capacity;
  Result.Element := CharType;
end;

function TContext.NewSet(Element: TType; Switches: PSwitches): TType;
var
  Step: Integer;
begin
  Result := NewType(tySet, 32, Machine.PointerSize);
  Result.Element := Element;
  Step := Switches^.PackSet;
  if Step <> 0 then
  begin
    Result.SetBase := Element.Low - Element.Low mod (8 * Step);
    Result.Size := ((Element.High - Result.SetBase) div (8 * Step) + 1) * Step;
    if Result.Size = 3 then
      Result.Size := 4;
  end
  else if Element.High < 32 then
    Result.Size := 4;
  while Result.Alignment >= 2 * Result.Size do
    Result.Alignment := Result.Alignment div 2;
end;

function TContext.NewArray(Index, Element: TType): TType;
begin
  Result := NewType(tyArray, (Index.High - Index.Low + 1) * Element.Size, Element.Alignment);
  Result.Flags := Element.Flags * [tfManaged, tfHasFile];
  Result.Index := Index;
  Result.Element := Element;
  Result.Low := Index.Low;
  Result.High := Index.High;
end;

function TContext.NewDynamicArray(Element: TType): TType;
begin
  Result := NewType(tyDynamicArray, Machine.PointerSize, Machine.PointerSize);
  Result.Flags := [tfManaged];
  Result.Index := SizeIntType;
  Result.Element := Element;
end;

function TContext.NewOpenArray(Element: TType): TType;
begin
  Result := NewType(tyOpenArray, 0, Element.Alignment);
  Result.Flags := Element.Flags * [tfManaged, tfHasFile];
  Result.Index := SizeIntType;
  Result.Element := Element;
end;

function TContext.NewRoutineType(Signature: TSignature; Kind: TRoutineKind): TType;
begin
  Result := NewType(tyRoutine, Machine.PointerSize, Machine.PointerSize);
  if Kind <> rtPlain then
    Result.Size := 2 * Machine.PointerSize;
  Result.Signature := Signature;
  Result.RoutineKind := Kind;
end;

procedure TContext.Prepare(Symbol: TSymbol; Kind: TSymbolKind; Written: TName; Position: TPosition; Scope: TScope);
begin
  Inc(FSerial);
  Symbol.Serial := FSerial;
  Symbol.Kind := Kind;
  Symbol.Visibility := viPublic;
  Symbol.Written := Written;
  Symbol.Name := Folded(Written);
  Symbol.Position := Position;
  if Scope = nil then
    Exit;
  Symbol.Module := Scope.Module;
  if Scope.Kind = scMembers then
    Symbol.Structure := Scope.Structure
  else
    Symbol.Owner := Scope.Routine;
end;

function TContext.NewVariable(Written: TName; Typ: TType; Position: TPosition; Scope: TScope): TVariableSymbol;
begin
  Result := TVariableSymbol.Create;
  Prepare(Result, syVariable, Written, Position, Scope);
  Result.Typ := Typ;
  if Result.Owner <> nil then
    Result.Storage := stLocal;
end;

end.
