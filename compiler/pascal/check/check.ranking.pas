{ How well a value suits a type.

  The answer decides both whether an assignment is allowed and which overload a call means. The levels follow what fpc
  prefers: the same type, then one that holds the value unchanged, then six grades of conversion, then an operator. }
unit Check.Ranking;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols;

type
  TLevel = (lvExact, lvEqual, lv1, lv2, lv3, lv4, lv5, lv6, lvOperator, lvNone);

{ Whether a variable of one type can stand for one of the other. }
function EqualTypes(A, B: TType): Boolean;
{ The same, but strings of two code pages are alike too, as they are to the machine. }
function AreAlike(A, B: TType): Boolean;
{ The interface that a class lists and that is or descends from Intf, or nil. }
function ListedInterface(Typ, Intf: TType): TType;
function IsPlainPointer(Typ: TType): Boolean;
function IsGuid(Typ: TType): Boolean;

{ Without the program's own operators. Value may be unresolved, such as a list or an uncalled routine. }
function NativeLevel(Value: PExpression; Target: TType): TLevel;
function LevelOf(Value: PExpression; Target: TType): TLevel;
{ For a `var` or `out` parameter. }
function ReferenceLevel(Value: PExpression; Target: TType): TLevel;

implementation

uses
  Syntax.Switches, Syntax.Tree, Model.Types, Check.Closures, Check.Integers, Check.Nodes, Check.Overloads,
  Check.Procedurals, Check.Sets, Check.State, Check.Strings, Check.Values, Check.Variants;

function EqualTargets(A, B: TType): Boolean;
begin
  Result := (A = B) or ((A <> nil) and (B <> nil) and (A.Kind <> tyPointer) and EqualTypes(A, B));
end;

function EqualTypes(A, B: TType): Boolean;
begin
  if (A = nil) or (B = nil) or (A.Original = B.Original) and (A.CodePage = B.CodePage) then
    Exit((A = nil) = (B = nil));
  if A.Kind <> B.Kind then
    Exit((A.Kind = tyError) or (B.Kind = tyError));
  case A.Kind of
    tyInteger, tyBoolean, tyChar, tyEnum:
      Result := SameOrdinalFamily(A, B) and (A.Low = B.Low) and (A.High = B.High) and (A.Size = B.Size);
    tyFloat, tyShortString: Result := A.Size = B.Size;
    tyAnsiString: Result := A.CodePage = B.CodePage;
    tyUnicodeString, tyCurrency, tyComp, tyText, tyVariant: Result := True;
    tyPointer:
      Result := EqualTargets(A.Element, B.Element) or
        ((A.Element <> nil) and (B.Element <> nil) and (A.Element.Kind = tyPointer) and
        (B.Element.Kind = tyPointer) and EqualTargets(A.Element.Element, B.Element.Element));
    tyClassReference, tyFile: Result := EqualTypes(A.Element, B.Element);
    tySet: Result := (A.Size = B.Size) and (A.SetBase = B.SetBase) and EqualTypes(A.Element, B.Element);
    tyArray:
      Result := (A.Low = B.Low) and (A.High = B.High) and (A.Size = B.Size) and EqualTypes(A.Element, B.Element) and
        ((tfBitPacked in A.Flags) = (tfBitPacked in B.Flags));
    tyDynamicArray, tyOpenArray: Result := EqualTypes(A.Element, B.Element);
    tyRoutine: Result := (A.RoutineKind = B.RoutineKind) and SignaturesMatch(A.Signature, B.Signature);
  else
    Result := False;
  end;
end;

function AreAlike(A, B: TType): Boolean;
begin
  Result := EqualTypes(A, B) or ((A <> nil) and (B <> nil) and (A.Kind = tyAnsiString) and (B.Kind = tyAnsiString));
end;

function ListedInterface(Typ, Intf: TType): TType;
var
  Listed: TImplementation;
begin
  if FindImplementation(Typ, Intf) <> nil then
    Exit(Intf);
  while Typ <> nil do
  begin
    for Listed in Typ.Implemented do
      if DescendsFrom(Listed.Intf, Intf) then
        Exit(Listed.Intf);
    Typ := Typ.Parent;
  end;
  Result := nil;
end;

function IsPlainPointer(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyPointer) and (Typ.Element = Context.UntypedType);
end;

function IsGuid(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyRecord) and (Typ.Size = 16) and (Typ.Original = Context.RuntimeType('TGuid'));
end;

function LevelIf(Condition: Boolean; Level: TLevel; Fallback: TLevel = lvNone): TLevel;
begin
  if Condition then
    Result := Level
  else
    Result := Fallback;
end;

function OrdinalLevel(Source, Target: TType): TLevel;
begin
  if not SameOrdinalFamily(Source, Target) then
    Result := lvNone
  else if Source.Kind = tyInteger then
    Result := LevelIf(Covers(Target, Source), lvEqual, lv3)
  else if Source.Kind = tyChar then
    Result := LevelIf(Source.Size = Target.Size, lvEqual, LevelIf(Source.Size < Target.Size, lv1, lv6))
  else
    Result := lv1;
end;

function RealLevel(Source, Target: TType): TLevel;
begin
  if Source.Kind = tyInteger then
    Result := LevelIf((Target.Kind = tyFloat) and (Target.Size = 4), lv3, lv4)
  else if not (Source.Kind in RealKinds) then
    Result := lvNone
  else if (Source.Kind = tyFloat) and (Target.Kind = tyFloat) then
    Result := lvEqual
  else if Target.Kind = tyFloat then
    Result := LevelIf(Target.Size > 8, lv1, LevelIf(Target.Size = 8, lv2, lv3))
  else
    Result := lv2;
end;

function LiteralLevel(Source, Target: TType): TLevel;
var
  Usual: TType;
begin
  Usual := Context.StringType(Here.Switches);
  if CharWidth(Source) = 2 then
    Usual := Context.UnicodeStringType;
  if Target.Kind = Usual.Kind then
    Result := lvEqual
  else if Target.Kind = tyAnsiString then
    Result := LevelIf(Usual.Kind = tyShortString, lv1, lv2)
  else
    Result := LevelIf((Target.Kind = tyShortString) and (Usual.Kind = tyAnsiString), lv1, lv4);
end;

function StringLevel(Value: PExpression; Source, Target: TType): TLevel;
const
  { By source and target: short, ansi, unicode. }
  BetweenStrings: array[tyShortString..tyUnicodeString, tyShortString..tyUnicodeString] of TLevel = (
    (lvEqual, lv2, lv5), (lv5, lv2, lv4), (lv6, lv4, lvEqual));
  FromNarrow: array[tyShortString..tyUnicodeString] of TLevel = (lv1, lv2, lv3);
  FromWide: array[tyShortString..tyUnicodeString] of TLevel = (lv6, lv4, lv1);
begin
  if not IsTextual(Source) then
    Result := lvNone
  else if IsTextConstant(Value) then
    Result := LiteralLevel(Source, Target)
  else if (Source.Kind = tyAnsiString) and (Target.Kind = tyAnsiString) and
    ((Source.CodePage = RawCodePage) or (Target.CodePage = RawCodePage)) then
    Result := lvEqual
  else if Source.Kind in StringKinds then
    Result := BetweenStrings[Source.Kind, Target.Kind]
  else if CharWidth(Source) = 2 then
    Result := FromWide[Target.Kind]
  else if (Target.Kind = tyShortString) and ((Source.Size > 255) or
    (HasFeature(msAnsiStrings) and (Source.Kind in [tyPointer, tyOpenArray]))) then
    Result := lv4
  else
    Result := FromNarrow[Target.Kind];
end;

function ElementPointerLevel(Source, Target: TType): TLevel;
begin
  if IsPlainPointer(Target) then
    Result := LevelIf(IsCharPointer(Source), lv2, lv1)
  else if IsPlainPointer(Source) then
    Result := LevelIf(IsCharPointer(Target), LevelIf(CharWidth(Target) = 1, lv2, lv3), lv1)
  else
    Result := LevelIf((Source.Element.Kind in [tyObject, tyClass]) and DescendsFrom(Source.Element,
      Target.Element), lv1);
end;

function PointerLevel(Value: PExpression; Source, Target: TType): TLevel;
begin
  if IsLiteral(Value) and IsCharPointer(Target) then
  begin
    if Source.Kind = tyChar then
      Exit(LevelIf(CharWidth(Target) = 1, lv1, lv2));
    Exit(LevelIf(CharWidth(Target) = 1, lv2, LevelIf(CharWidth(Source) = 2, lv3, lv5)));
  end;
  case Source.Kind of
    tyPointer:
      if (Value^.Kind = ekAddress) and (Source.Element.Kind = tyArray) and
        EqualTypes(Source.Element.Element, Target.Element) then
        Result := lv1
      else
        Result := ElementPointerLevel(Source, Target);
    tyArray, tyOpenArray:
      Result := LevelIf((Source.Low = 0) and EqualTypes(Source.Element, Target.Element), lv1);
    tyInteger: Result := LevelIf(IsDelphi and IsOrdinalConstant(Value) and (Value^.Value^.Ordinal = 0), lv5);
    tyClass, tyInterface, tyClassReference: Result := LevelIf(IsPlainPointer(Target), lv2);
    tyDynamicArray: Result := LevelIf(IsPlainPointer(Target) and IsDelphi, lv3);
    tyRoutine:
      Result := LevelIf(IsPlainPointer(Target) and ((Source.RoutineKind = rtPlain) or (Value^.Kind = ekRoutine)), lv1);
  else
    Result := lvNone;
  end;
end;

{ A set is preferred to any array but one of const, unless an item cannot be a member. }
function SetListLevel(List: PExpression; Target: TType): TLevel;
var
  Element: TType;
  Index: Integer;
begin
  Result := LevelIf(IsSetList(List, Element) and
    ((Element = nil) or (Target.Element = nil) or SameOrdinalFamily(Element, Target.Element)), lvEqual);
  for Index := 0 to List^.Count - 1 do
    if (Result = lvEqual) and IsOrdinalConstant(List^.Operands^[Index]) and
      not FitsIn(List^.Operands^[Index], Context.ByteType) then
      Result := lv6;
end;

function ListLevel(List: PExpression; Target: TType): TLevel;
var
  Index: Integer;
  Level: TLevel;
begin
  if Target.Kind = tySet then
    Exit(SetListLevel(List, Target));
  if not (Target.Kind in [tyOpenArray, tyDynamicArray]) then
    Exit(lvNone);
  Result := LevelIf(Target.Kind = tyOpenArray, lvEqual, lv1);
  if tfArrayOfConst in Target.Flags then
    Result := lvExact
  else if List^.Count = 0 then
    Result := Succ(Result);
  for Index := 0 to List^.Count - 1 do
    if List^.Operands^[Index]^.Kind = ekRange then
      Exit(lvNone)
    else if not (tfArrayOfConst in Target.Flags) then
    begin
      Level := LevelOf(List^.Operands^[Index], Target.Element);
      if IsTextConstant(List^.Operands^[Index]) and (Level < lv1) then
        Level := lv1;
      if Level > Result then
        Result := Level;
    end;
end;

function ArrayLevel(Source, Target: TType): TLevel;
begin
  if Source.Kind in [tyPointer, tyOpenArray] then
    Result := LevelIf((Target.Low = 0) and EqualTypes(Source.Element, Target.Element), lv5)
  else
    Result := LevelIf(IsCharArray(Target) and
      ((Source.Kind in StringKinds) or ((Source.Kind = tyChar) and (Source.Size = CharWidth(Target)))), lv1);
end;

function OpenArrayLevel(Value: PExpression; Source, Target: TType): TLevel;
begin
  if (Source.Kind in ArrayKinds) and EqualTypes(Source.Element, Target.Element) then
    Result := LevelIf(Source.Kind = tyArray, lvEqual, lv1)
  else if (Source.Kind in ArrayKinds) and (Source.Element.Kind = tyAnsiString) and
    (Target.Element.Kind = tyAnsiString) and
    ((Target.Element.CodePage = RawCodePage) or (Source.Element.CodePage = RawCodePage)) then
    Result := lv2
  else if IsTextConstant(Value) and (Target.Element.Kind = tyChar) then
    Result := lv4
  else
    Result := LevelIf(EqualTypes(Source, Target.Element) or
      ((Value^.Kind = ekConstant) and (NativeLevel(Value, Target.Element) <= lvEqual)), lv3);
end;

function InterfaceLevel(Source, Target: TType): TLevel;
begin
  case Source.Kind of
    tyInterface: Result := LevelIf(DescendsFrom(Source, Target), lv1);
    tyClass: Result := LevelIf(ListedInterface(Source, Target) <> nil, lv2);
  else
    Result := LevelIf(IsDelphi and IsPlainPointer(Source), lv3);
  end;
end;

{ For the name of an interface, which stands for its identifier. }
function IdentifierLevel(Intf, Target: TType): TLevel;
begin
  if tfCorba in Intf.Flags then
    Result := LevelIf(Target.Kind in StringKinds, lv1)
  else
    Result := LevelIf(IsGuid(Target), lv1);
end;

function TypeLevel(Value: PExpression; Source, Target: TType): TLevel;
begin
  if Source = Target then
    if IsTextConstant(Value) and (LiteralLevel(Source, Target) <> lvEqual) then
      Exit(LiteralLevel(Source, Target))
    else
      Exit(lvExact);
  if (Source.Kind = tyError) or (Target.Kind = tyError) then
    Exit(lvEqual);
  if (Source.Kind = tyNil) and (Target.Kind <> tyVariant) then
    Exit(LevelIf(Target.Kind in [tyPointer, tyClass, tyInterface, tyClassReference, tyRoutine, tyDynamicArray],
      LevelIf(IsPlainPointer(Target), lvEqual, LevelIf(IsCharPointer(Target) and (CharWidth(Target) = 2), lv2, lv1))));
  if EqualTypes(Source, Target) and not IsTextConstant(Value) then
    Exit(lvEqual);
  if Source.Kind = tyVariant then
    if SuitsVariant(Target) and not (Target.Kind in [tyPointer, tyArray, tyOpenArray]) then
      Exit(lvOperator);
  case Target.Kind of
    tyVariant: Result := LevelIf(SuitsVariant(Source), lvOperator);
    tyInteger, tyBoolean, tyChar, tyEnum: Result := OrdinalLevel(Source, Target);
    tyFloat, tyCurrency, tyComp: Result := RealLevel(Source, Target);
    tyShortString, tyAnsiString, tyUnicodeString: Result := StringLevel(Value, Source, Target);
    tyPointer: Result := PointerLevel(Value, Source, Target);
    tySet: Result := LevelIf((Source.Kind = tySet) and AreCompatibleSets(Source, Target), lv1);
    tyArray: Result := ArrayLevel(Source, Target);
    tyDynamicArray:
      Result := LevelIf(IsPlainPointer(Source) or (IsTextConstant(Value) and (Target.Element.Kind = tyChar)) or
        ((Source.Kind = tyArray) and (HasFeature(msArrayToDynamicArray) or ((Source.Low = 0) and not IsDelphi)) and
        EqualTypes(Source.Element, Target.Element)), lv2);
    tyOpenArray: Result := OpenArrayLevel(Value, Source, Target);
    tyObject, tyClass:
      Result := LevelIf(DescendsFrom(Source, Target), lv1,
        LevelIf((Target.Kind = tyClass) and IsDelphi and IsPlainPointer(Source), lv3));
    tyInterface: Result := InterfaceLevel(Source, Target);
    tyClassReference:
      Result := LevelIf((Source.Kind = tyClassReference) and DescendsFrom(Source.Element, Target.Element), lv1,
        LevelIf(IsDelphi and IsPlainPointer(Source), lv3));
    tyRoutine: Result := LevelIf(SuitsProcedural(Value, Source, Target), lv1);
    tyRecord: Result := LevelIf((Source.Kind = tyInterface) and (tfHasGuid in Source.Flags) and IsGuid(Target), lv1);
  else
    Result := lvNone;
  end;
end;

function NativeLevel(Value: PExpression; Target: TType): TLevel;
begin
  if Target.Kind = tyUntyped then
    Exit(LevelIf(Value^.Typ = Target, lvEqual, lv6));
  if SuitsReference(Value, Target) then
    Exit(lv1);
  case Value^.Kind of
    ekList: Exit(ListLevel(Value, Target));
    ekType: Exit(IdentifierLevel(Value^.Typ, Target));
    ekOverloads:
      if (Target.Kind = tyRoutine) and (MatchingRoutine(Value, Target) <> nil) then
        Exit(LevelIf(Target.RoutineKind = rtNested, lv1, lvEqual))
      else if efAddressOf in Value^.Flags then
        Exit(LevelIf(IsPlainPointer(Target) or (HasFeature(msClassicProcVars) and
          ((Target.Kind = tyPointer) or ((Target.Kind = tyRoutine) and (Target.RoutineKind = rtPlain)))), lv1));
  end;
  if IsCallable(Value^.Typ) and IsCallable(Target) and EqualTypes(Value^.Typ, Target) then
    Result := LevelIf(Value^.Typ = Target, lvExact, lvEqual)
  else if TypeAsValue(Value) <> Value^.Typ then
  begin
    { A routine is rather passed than called. }
    Result := TypeLevel(Value, TypeAsValue(Value), Target);
    if (Result = lvExact) and (Value^.Kind <> ekOverloads) then
      Result := lvEqual;
  end
  else
    Result := TypeLevel(Value, TypeAsValue(Value), Target);
end;

function LevelOf(Value: PExpression; Target: TType): TLevel;
begin
  Result := NativeLevel(Value, Target);
  if (Result = lvNone) and (FindConversion(opImplicit, Value, Target) <> nil) then
    Result := lvOperator;
end;

function ReferenceLevel(Value: PExpression; Target: TType): TLevel;
var
  Source: TType;
begin
  Source := Value^.Typ;
  if Source = Target then
    Exit(LevelIf(Value^.Kind = ekConstant, lv6, lvExact));
  if EqualTypes(Source, Target) or (Source.Kind = tyError) or (Target.Kind = tyError) then
    Exit(lvEqual);
  case Target.Kind of
    tyUntyped: Result := lv6;
    tyInteger, tyChar:
      Result := LevelIf((Source.Kind = Target.Kind) and (Source.Size = Target.Size) and
        ((Here.Switches^.Mode = mdTurbo) or Covers(Target, Source)), lv2);
    tyPointer:
      Result := LevelIf(((Source.Kind = tyPointer) and (ElementPointerLevel(Source, Target) <> lvNone)) or
        ((Source.Kind = tyDynamicArray) and IsPlainPointer(Target) and IsDelphi), lv1);
    tyShortString:
      Result := LevelIf((Source.Kind = tyShortString) and
        ((tfOpenString in Target.Flags) or not IsOn(swVarStringChecks)), lv1);
    tyAnsiString:
      Result := LevelIf((Source.Kind = tyAnsiString) and ((Target.CodePage = RawCodePage) or
        (Source.CodePage = RawCodePage)), lvEqual);
    tyOpenArray:
      if Value^.Kind = ekList then
        Result := ListLevel(Value, Target)
      else
        Result := OpenArrayLevel(Value, Source, Target);
    tyObject: Result := LevelIf(DescendsFrom(Source, Target), lv1);
    tyFile: Result := LevelIf((Source.Kind = tyFile) and (Target.Element = nil), lv1);
  else
    Result := lvNone;
  end;
end;

end.
