{ What can be asked of a type: its family, whether two are the same, and how a message names it.

  Whether one type converts to another is the checker's business. }
unit Model.Types;

{$mode objfpc}{$H+}

interface

uses Model.Symbols;

const
  OrdinalKinds = [tyInteger, tyBoolean, tyChar, tyEnum];
  RealKinds = [tyFloat, tyCurrency, tyComp];
  StringKinds = [tyShortString, tyAnsiString, tyUnicodeString];
  ArrayKinds = [tyArray, tyDynamicArray, tyOpenArray];
  { Those that have Members and a Scope. }
  StructureKinds = [tyRecord, tyObject, tyClass, tyInterface, tyHelper];
  { That of RawByteString, whose values keep the code page that they come with. }
  RawCodePage = $FFFF;

function IsOrdinal(Typ: TType): Boolean; inline;
function IsSigned(Typ: TType): Boolean; inline;
function IsManaged(Typ: TType): Boolean; inline;
{ Whether a value of it can be called. }
function IsCallable(Typ: TType): Boolean; inline;
{ Whether its bounds read as QWord. }
function IsUnsigned64(Typ: TType): Boolean;
{ Whether Typ is Ancestor or descends from it. }
function DescendsFrom(Typ, Ancestor: TType): Boolean;
{ How the class or an ancestor implements exactly that interface, or nil. }
function FindImplementation(Typ, Intf: TType): TImplementation;
{ The default property of Typ or an ancestor, or nil. }
function FindDefaultProperty(Typ: TType): TPropertySymbol;
{ The bits that a value takes in a bitpacked array or record. }
function PackedBits(Typ: TType): Int64;

{ Whether the two are one type, or nameless ones of the same make. A copy made by `type T` is not the same as T. }
function SameType(A, B: TType): Boolean;
{ Whether the lists agree in types and in passing. }
function SameParameters(const A, B: TVariables): Boolean;
{ The same for parameters and result. }
function SameSignature(A, B: TSignature): Boolean;

function TypeName(Typ: TType): AnsiString;
{ As `(LongInt; var Char): Boolean`. }
function SignatureText(Signature: TSignature): AnsiString;
{ With the types and routines around it, but not the unit: `TList.Sort.Swap`. }
function QualifiedName(Symbol: TSymbol): AnsiString;

implementation

uses Base.Text, Syntax.Tree;

function IsOrdinal(Typ: TType): Boolean;
begin
  Result := Typ.Kind in OrdinalKinds;
end;

function IsSigned(Typ: TType): Boolean;
begin
  Result := tfSigned in Typ.Flags;
end;

function IsManaged(Typ: TType): Boolean;
begin
  Result := tfManaged in Typ.Flags;
end;

function IsCallable(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyRoutine) or (tfFunctionReference in Typ.Flags);
end;

function IsUnsigned64(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyInteger) and (Typ.Size = 8) and not IsSigned(Typ);
end;

function DescendsFrom(Typ, Ancestor: TType): Boolean;
begin
  while (Typ <> nil) and (Typ <> Ancestor) do
    Typ := Typ.Parent;
  Result := Typ <> nil;
end;

function FindImplementation(Typ, Intf: TType): TImplementation;
var
  Candidate: TImplementation;
begin
  while Typ <> nil do
  begin
    for Candidate in Typ.Implemented do
      if Candidate.Intf = Intf then
        Exit(Candidate);
    Typ := Typ.Parent;
  end;
  Result := nil;
end;

function FindDefaultProperty(Typ: TType): TPropertySymbol;
begin
  Result := nil;
  while (Typ <> nil) and (Result = nil) do
  begin
    Result := Typ.DefaultProperty;
    Typ := Typ.Parent;
  end;
end;

function BitLength(Value: QWord): Integer;
begin
  Result := 0;
  while Value <> 0 do
  begin
    Inc(Result);
    Value := Value shr 1;
  end;
end;

function PackedBits(Typ: TType): Int64;
begin
  if not IsOrdinal(Typ) then
    Exit(8 * Typ.Size);
  if Typ.Kind = tyBoolean then
    Exit(1);
  if IsSigned(Typ) and (Typ.Low < 0) then
  begin
    Result := BitLength(QWord(not Typ.Low)) + 1;
    if (Typ.High > 0) and (BitLength(QWord(Typ.High)) >= Result) then
      Result := BitLength(QWord(Typ.High)) + 1;
  end
  else
    Result := BitLength(QWord(Typ.High) or 1);
end;

function SameType(A, B: TType): Boolean;
begin
  if A = B then
    Exit(True);
  if (A = nil) or (B = nil) or (A.Kind <> B.Kind) or (A.Original <> A) or (B.Original <> B) then
    Exit(False);
  case A.Kind of
    tyInteger, tyBoolean, tyChar, tyEnum:
      Result := (A.Low = B.Low) and (A.High = B.High) and (A.Size = B.Size) and (A.Flags = B.Flags) and
        ((A.Kind <> tyEnum) or (A.Host = B.Host));
    tyShortString:
      Result := (A.High = B.High) and (A.Flags = B.Flags);
    tyPointer, tyClassReference:
      Result := (A.Element = B.Element) and not (tfIncomplete in A.Flags + B.Flags);
    tyOpenArray:
      Result := ((tfArrayOfConst in A.Flags) = (tfArrayOfConst in B.Flags)) and SameType(A.Element, B.Element);
    tySet, tyFile:
      Result := (A.Size = B.Size) and (A.Flags = B.Flags) and SameType(A.Element, B.Element);
  else
    Result := False;
  end;
end;

function SameParameters(const A, B: TVariables): Boolean;
var
  Index: Integer;
begin
  if Length(A) <> Length(B) then
    Exit(False);
  for Index := 0 to High(A) do
    if (A[Index].Passing <> B[Index].Passing) or not SameType(A[Index].Typ, B[Index].Typ) then
      Exit(False);
  Result := True;
end;

function SameSignature(A, B: TSignature): Boolean;
begin
  Result := SameType(A.ResultType, B.ResultType) and SameParameters(A.Parameters, B.Parameters);
end;

function RangeText(Typ: TType): AnsiString;
begin
  Result := IntegerText(Typ.Low) + '..' + IntegerText(Typ.High);
end;

function ArgumentsText(const Arguments: TTypes): AnsiString;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to High(Arguments) do
    if Index = 0 then
      Result := '<' + TypeName(Arguments[Index])
    else
      Result := Result + ',' + TypeName(Arguments[Index]);
  if Result <> '' then
    Result := Result + '>';
end;

function RoutineTypeName(Typ: TType): AnsiString;
const
  Suffixes: array[TRoutineKind] of AnsiString = ('', ' of object', ' is nested');
begin
  if Typ.Signature.ResultType = nil then
    Result := 'procedure'
  else
    Result := 'function';
  Result := Result + SignatureText(Typ.Signature) + Suffixes[Typ.RoutineKind];
end;

function TypeName(Typ: TType): AnsiString;
begin
  if Typ = nil then
    Exit('no value');
  if Typ.Symbol <> nil then
    Exit(Typ.Symbol.Spelling + ArgumentsText(Typ.Arguments));
  case Typ.Kind of
    tyUntyped: Result := 'untyped';
    tyNil: Result := 'nil';
    tyInteger, tyBoolean, tyChar: Result := RangeText(Typ);
    tyEnum: Result := 'enumeration';
    tyPointer: Result := '^' + TypeName(Typ.Element);
    tyShortString: Result := 'string[' + IntegerText(Typ.High) + ']';
    tySet:
      if Typ.Element = nil then
        Result := 'empty set'
      else
        Result := 'set of ' + TypeName(Typ.Element);
    tyArray: Result := 'array[' + RangeText(Typ) + '] of ' + TypeName(Typ.Element);
    tyDynamicArray, tyOpenArray:
      if tfArrayOfConst in Typ.Flags then
        Result := 'array of const'
      else
        Result := 'array of ' + TypeName(Typ.Element);
    tyRecord: Result := 'record';
    tyObject: Result := 'object';
    tyClassReference: Result := 'class of ' + TypeName(Typ.Element);
    tyRoutine: Result := RoutineTypeName(Typ);
    tyFile:
      if Typ.Element = nil then
        Result := 'file'
      else
        Result := 'file of ' + TypeName(Typ.Element);
  else
    Result := '?';
  end;
end;

function SignatureText(Signature: TSignature): AnsiString;
const
  Words: array[TPassing] of AnsiString = ('', 'const ', 'var ', 'out ', 'constref ');
var
  Parameter: TVariableSymbol;
begin
  Result := '';
  for Parameter in Signature.Parameters do
  begin
    if Result <> '' then
      Result := Result + '; ';
    Result := Result + Words[Parameter.Passing] + TypeName(Parameter.Typ);
  end;
  if Result <> '' then
    Result := '(' + Result + ')';
  if Signature.ResultType <> nil then
    Result := Result + ': ' + TypeName(Signature.ResultType);
end;

function QualifiedName(Symbol: TSymbol): AnsiString;
begin
  Result := Symbol.Spelling;
  if Symbol.Kind = syRoutine then
    Result := Result + ArgumentsText(TRoutineSymbol(Symbol).Arguments)
  else if (Symbol.Kind = syType) and (Symbol.Typ <> nil) and (Symbol.Typ.Symbol = Symbol) then
    Result := TypeName(Symbol.Typ);
  if (Symbol.Structure <> nil) and (Symbol.Structure.Symbol <> nil) then
    Result := QualifiedName(Symbol.Structure.Symbol) + '.' + Result
  else if (Symbol.Owner <> nil) and not (rfUnitBody in Symbol.Owner.Flags) then
    Result := QualifiedName(Symbol.Owner) + '.' + Result;
end;

end.
