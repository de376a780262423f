{ The built-in routines that ask about a type: SizeOf, Low, High, Length, Default, TypeInfo and their kin.

  Most take a value as well as a type, and evaluate it only if the answer is not known before the program runs. }
unit Check.Inquiries;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Builtins, Model.Checked;

function Inquire(Builtin: TBuiltin; Argument: PNode): PExpression;
{ These take a value or an ekType. }
function LowOf(Subject: PExpression): PExpression;
function HighOf(Subject: PExpression): PExpression;
function LengthOf(Subject: PExpression): PExpression;

implementation

uses Syntax.Switches, Model.Constants, Model.Symbols, Model.Types, Check.Conversions,
  Check.Expressions, Check.Integers, Check.Nodes, Check.Ordinals, Check.Places, Check.State, Check.Strings,
  Check.Values;

function LacksBound(Subject: PExpression): Boolean;
begin
  Result := (Subject^.Kind = ekVariable) and (Subject^.Typ.Kind <> tyDynamicArray) and
    (Subject^.Symbol.Owner <> nil) and (Subject^.Symbol.Owner.Signature.Convention = cvCDecl);
end;

function AtRunTime(Primitive: TPrimitive; Subject: PExpression): PExpression;
begin
  if Subject^.Kind = ekType then
    Result := Expected('a value', Subject)
  else if (Primitive = prHigh) and LacksBound(Subject) then
    Result := WrongName('a caller in C passes no bound for ', Subject^.Symbol, ', a parameter of a cdecl routine')
  else
    Result := NewPrimitive(Primitive, Context.SizeIntType, [Subject]);
end;

function FirstCharacter(Subject: PExpression): Integer;
begin
  Result := Ord(not IsOn(swZeroBasedStrings) and not IsTextConstant(Subject) and (Subject^.Typ.Kind <> tyShortString));
end;

function BoundType(Typ: TType): TType;
begin
  case Typ.Kind of
    tyArray: Result := Typ.Index;
    tySet: Result := Typ.Element;
    tyInteger, tyBoolean, tyChar, tyEnum, tyCurrency, tyComp: Result := Typ;
  else
    Result := nil;
  end;
end;

function LowOf(Subject: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := BoundType(Subject^.Typ);
  if (Typ <> nil) and (Typ.Kind = tyBoolean) then
    Result := NewOrdinal(Ord(Typ.Low > 0), Typ)
  else if Typ <> nil then
    Result := NewOrdinal(Typ.Low, Typ)
  else if Subject^.Typ.Kind in ArrayKinds then
    Result := NewSize(0)
  else if Subject^.Typ.Kind in StringKinds then
    Result := NewInteger(FirstCharacter(Subject))
  else
    Result := Expected('an ordinal, an array, a set or a string', Subject);
end;

function HighOf(Subject: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := BoundType(Subject^.Typ);
  if (Typ <> nil) and (tfAllOnes in Typ.Flags) then
    Exit(NewOrdinal(-1, Typ));
  if Typ <> nil then
    Exit(NewOrdinal(Typ.High, Typ));
  Typ := Subject^.Typ;
  if (Typ.Kind in ArrayKinds) or ((tfOpenString in Typ.Flags) and (Subject^.Kind <> ekType)) then
    Result := AtRunTime(prHigh, Subject)
  else if Typ.Kind = tyShortString then
    Result := NewOrdinal(Typ.High, Context.ByteType)
  else if not (Typ.Kind in StringKinds) then
    Result := Expected('an ordinal, an array, a set or a string', Subject)
  else
  begin
    Result := LengthOf(Subject);
    if not IsWrong(Result) and (FirstCharacter(Subject) = 0) then
      Result := IntegerOperation(poSubtract, Result, NewInteger(1));
  end;
end;

function LengthOf(Subject: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := Subject^.Typ;
  if IsTextConstant(Subject) then
    Result := NewSize(Subject^.Value^.Count)
  else if Typ.Kind = tyArray then
    Result := NewSize(Typ.High - Typ.Low + 1)
  else if Typ.Kind = tyChar then
    Result := NewSize(1)
  else if Typ.Kind = tyShortString then
    Result := Resized(AtRunTime(prLength, Subject), Context.ByteType)
  else if Typ.Kind in StringKinds + ArrayKinds then
    Result := AtRunTime(prLength, Subject)
  else if IsCharPointer(Typ) and (CharWidth(Typ) = 2) then
    Result := LengthOf(Convert(Subject, Context.UnicodeStringType))
  else if IsCharPointer(Typ) or (Typ.Kind = tyVariant) then
    Result := LengthOf(Convert(Subject, Context.AnsiStringType))
  else
    Result := Expected('a string or an array', Subject);
end;

function HasTable(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyObject) and (tfHasTable in Typ.Flags);
end;

function TableOf(Subject: PExpression): PExpression;
begin
  if not HasTable(Subject^.Typ) and (Subject^.Typ.Kind <> tyClass) then
    Result := Expected('a class, or an object with a method table', Subject)
  else if Subject^.Kind = ekType then
    Result := Retyped(NewClass(Subject^.Typ), Context.PointerType)
  else
  begin
    if Subject^.Typ.Kind = tyObject then
      NoteUse(Subject, puBorrow);
    Result := NewPrimitive(prClassOf, Context.PointerType, [Subject]);
  end;
end;

{ Whether an object can be larger than its type says. }
function MayBeDescendant(Subject: PExpression): Boolean;
begin
  case Subject^.Kind of
    ekVariable: Result := TVariableSymbol(Subject^.Symbol).Storage in [stSelf, stParameter];
    ekDereference: Result := Subject^.Left^.Kind <> ekConstant;
  else
    Result := False;
  end;
end;

function SizeOfSubject(Subject: PExpression): PExpression;
var
  Typ: TType;
begin
  Typ := Subject^.Typ;
  if IsTextConstant(Subject) then
    Result := NewSize(Subject^.Value^.Count * CharWidth(Typ))
  else if (tfIncomplete in Typ.Flags) and (Typ.Kind in [tyRecord, tyObject]) then
    Result := WrongType('the type ', Typ, ' is not completely defined yet')
  else if Subject^.Kind = ekType then
    Result := NewSize(Typ.Size)
  else if Typ.Kind = tyOpenArray then
    Result := IntegerOperation(poMultiply, LengthOf(Subject), NewSize(Typ.Element.Size))
  else if tfOpenString in Typ.Flags then
    Result := IntegerOperation(poAdd, HighOf(Subject), NewSize(1))
  else if HasTable(Typ) and MayBeDescendant(Subject) then
    Result := Dereferenced(TableOf(Subject), Context.SizeIntType)
  else
    Result := NewSize(Typ.Size);
end;

function BitSizeOfSubject(Subject: PExpression): PExpression;
begin
  if not IsBitPacked(Subject) then
    Result := NewSize(8 * Subject^.Typ.Size)
  else if Subject^.Kind = ekField then
    Result := NewSize(TVariableSymbol(Subject^.Symbol).BitSize)
  else
    Result := NewSize(PackedBits(Subject^.Typ));
end;

function DefaultOf(Typ: TType): PExpression;
begin
  if Typ.Kind in [tyFile, tyText, tyHelper] then
    Exit(WrongType('the type ', Typ, ' has no default value'));
  if (tfHasFile in Typ.Flags) and not IsDelphi then
    Exit(WrongType('the type ', Typ, ' holds a file, and so has no default value'));
  case Typ.Kind of
    tyInteger, tyBoolean, tyChar, tyEnum, tyCurrency, tyComp, tyPointer, tyClass, tyInterface, tyClassReference,
    tyRoutine, tyDynamicArray:
      Result := NewOrdinal(0, Typ);
    tyFloat: Result := NewConstant(RealConstant(0, 0), Typ);
    tyShortString, tyAnsiString, tyUnicodeString: Result := ConvertText(NewText(''), Typ);
    tySet: Result := NewConstant(SetConstant([]), Typ);
  else
    Result := NewExpression(ekZero, Typ);
  end;
end;

function KindName(Typ: TType): AnsiString;
const
  Names: array[TTypeKind] of AnsiString = ('Unknown', 'Unknown', 'Pointer', 'Integer', 'Bool', 'Char', 'Enumeration',
    'Float', 'Float', 'Float', 'Pointer', 'SString', 'AString', 'UString', 'Set', 'Array', 'DynArray', 'Array',
    'Record', 'Object', 'Class', 'Interface', 'Helper', 'ClassRef', 'ProcVar', 'File', 'File', 'Variant');
begin
  Result := Names[Typ.Kind];
  if IsUnsigned64(Typ) then
    Result := 'QWord'
  else if (Typ.Kind = tyInteger) and (Typ.Size = 8) then
    Result := 'Int64'
  else if (Typ.Kind = tyChar) and (Typ.Size = 2) then
    Result := 'WChar'
  else if (Typ.Kind = tyRoutine) and (Typ.RoutineKind = rtMethod) then
    Result := 'Method'
  else if tfCorba in Typ.Flags then
    Result := 'InterfaceRaw';
end;

function InformationOf(Typ: TType): PExpression;
begin
  if (Typ.Kind = tyEnum) and (tfHasGaps in Typ.Flags) then
    Exit(Wrong('an enumeration with gaps has no type information'));
  Result := NewExpression(ekTypeInfo, Context.PointerType);
  Result^.Subject := Typ;
end;

function CheckSubject(Argument: PNode): PExpression;
var
  Outer: TSite;
begin
  Outer := Here;
  Here.WantsTypeOnly := True;
  Result := CheckDesignator(Argument);
  if Result^.Kind <> ekType then
    Result := AsUncalled(Result);
  Here := Outer;
end;

function Inquire(Builtin: TBuiltin; Argument: PNode): PExpression;
var
  Subject: PExpression;
begin
  Subject := CheckSubject(Argument);
  if IsWrong(Subject) then
    Exit(Invalid);
  if (Builtin in [biLow, biHigh, biLength]) and (Subject^.Kind <> ekType) then
    Subject := AsValue(Subject);
  case Builtin of
    biSizeOf: Result := SizeOfSubject(Subject);
    biBitSizeOf: Result := BitSizeOfSubject(Subject);
    biLow: Result := LowOf(Subject);
    biHigh: Result := HighOf(Subject);
    biLength: Result := LengthOf(Subject);
    biDefault:
      if Subject^.Kind = ekType then
        Result := DefaultOf(Subject^.Typ)
      else
        Result := Expected('a type', Subject);
    biTypeInfo: Result := InformationOf(Subject^.Typ);
    biTypeOf: Result := TableOf(Subject);
    biGetTypeKind: Result := RuntimeConstant('tk' + KindName(Subject^.Typ));
  else
    Result := NewBoolean(IsManaged(Subject^.Typ));
  end;
end;

end.
