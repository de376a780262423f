{ What a Variant holds, in fpc's layout, and how it is copied and released.

  A string or an interface in a variant is counted, and an array is copied whole. A wide string is a UnicodeString
  under either of its codes. What needs SysUtils, and the types that a program adds, come through hooks that the unit
  Variants sets. }
unit System.VariantData;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  varEmpty = 0; varNull = 1; varSmallInt = 2; varInteger = 3; varSingle = 4; varDouble = 5; varCurrency = 6;
  varDate = 7; varOleStr = 8; varDispatch = 9; varError = 10; varBoolean = 11; varVariant = 12; varUnknown = 13;
  varDecimal = 14; varShortInt = 16; varByte = 17; varWord = 18; varLongWord = 19; varInt64 = 20; varQWord = 21;
  varRecord = 36; varStrArg = $48; varUStrArg = $49; varString = $100; varAny = $101; varUString = $102;
  varWord64 = varQWord; varUInt64 = varQWord;
  varTypeMask = $FFF; varArray = $2000; varByRef = $4000;

type
  TVarType = Word;

  PVarArrayBound = ^TVarArrayBound;
  TVarArrayBound = record
    ElementCount, LowBound: LongInt;
  end;
  PVarArrayBoundArray = ^TVarArrayBoundArray;
  TVarArrayBoundArray = array[0..0] of TVarArrayBound;

  { The first index varies fastest, and Bounds lists the last dimension first. }
  PVarArray = ^TVarArray;
  TVarArray = record
    DimCount, Flags: Word;
    ElementSize, LockCount: LongInt;
    Data: Pointer;
    Bounds: TVarArrayBoundArray;
  end;

  PVarData = ^TVarData;
  TVarData = record
    VType: TVarType;
    Res1, Res2, Res3: Word;
    case Word of
      varSmallInt: (VSmallInt: SmallInt);
      varInteger: (VInteger: LongInt);
      varSingle: (VSingle: Single);
      varDouble: (VDouble: Double);
      varCurrency: (VCurrency: Currency);
      varDate: (VDate: TDateTime);
      varOleStr: (VOleStr: PWideChar);
      varDispatch: (VDispatch: Pointer);
      varError: (VError: HRESULT);
      varBoolean: (VBoolean: WordBool);
      varUnknown: (VUnknown: Pointer);
      varShortInt: (VShortInt: ShortInt);
      varByte: (VByte: Byte);
      varWord: (VWord: Word);
      varLongWord: (VLongWord: LongWord);
      varInt64: (VInt64: Int64);
      varQWord: (VQWord: QWord);
      varRecord: (VRecord, PRecInfo: Pointer);
      varString: (VString: Pointer);
      varAny: (VAny: Pointer);
      varUString: (VUString: Pointer);
      varArray: (VArray: PVarArray);
      varByRef: (VPointer: Pointer);
      varTypeMask: (VWord64: QWord);
      varTypeMask - 1: (VBytes: array[0..7] of Byte);
  end;

  TVarOp = (opAdd, opSubtract, opMultiply, opDivide, opIntDivide, opModulus, opShiftLeft, opShiftRight, opAnd, opOr,
    opXor, opCompare, opNegate, opNot, opCmpEQ, opCmpNE, opCmpLT, opCmpLE, opCmpGT, opCmpGE, opPower);

  PVarArrayCoorArray = ^TVarArrayCoorArray;
  TVarArrayCoorArray = array[0..0] of LongInt;
  TVarDataArray = array of TVarData;

  { A late-bound call. The member's name follows the last of its ArgTypes, and ends in a zero. }
  PCallDesc = ^TCallDesc;
  TCallDesc = packed record
    CallType, ArgCount, NamedArgCount: Byte;
    ArgTypes: array[0..255] of Byte;
  end;

  TVariantHooks = record
    { Raises the exception for a run-time error, which Source and Target may explain. }
    Refuse: procedure(Number: LongInt; Source, Target: TVarType);
    ToText: function(const Value: Variant): RawByteString;
    DateToText: function(Value: TDateTime): AnsiString;
    TextToDate: function(const Text: AnsiString; out Value: TDateTime): Boolean;
    { For the types that a program adds. The last four say whether they knew what to do. }
    Retain, Release: procedure(var Data: TVarData);
    Cast: function(var Target: TVarData; const Source: TVarData; Kind: TVarType): Boolean;
    Operate: function(var Left: TVarData; const Right: TVarData; Operation: TVarOp): Boolean;
    Compare: function(const Left, Right: TVarData; Operation: TVarOp; out Holds: Boolean): Boolean;
    Invoke: function(Outcome: PVarData; var Source: TVarData; Call: PCallDesc; Arguments: Pointer): Boolean;
  end;

const
  VariantCastFailure = 220;
  VariantOperationFailure = 221;
  VariantDispatchFailure = 222;
  VariantCreationFailure = 223;
  VariantNoArrayFailure = 224;
  VariantBoundsFailure = 225;

var
  VariantHooks: TVariantHooks;

procedure RefuseVariant(Number: LongInt; Source: TVarType = varEmpty; Target: TVarType = varEmpty); noreturn;
function IsCustomVariant(Kind: TVarType): Boolean;
{ The bytes that a value takes in an array or behind a reference, or 0 for a kind that cannot be there. }
function VariantValueSize(Kind: TVarType): SizeInt;
{ A borrowed variant for the value of that kind at an address. }
function VariantView(Kind: TVarType; Address: Pointer): TVarData;
{ A borrowed variant that is not by reference. }
function VariantTarget(const Value: Variant): TVarData;

function VariantArraySize(Dimensions: SizeInt): SizeInt;
function VariantArrayCount(Elements: PVarArray): SizeInt;
procedure ReleaseVariantValues(Kind: TVarType; First: PByte; Count: SizeInt);

procedure VariantRetain(Data: PVarData);
procedure VariantRelease(Data: PVarData);

implementation

uses System.Memory, System.Heap, System.Strings, System.Errors, System.Interfaces;

procedure RefuseVariant(Number: LongInt; Source, Target: TVarType);
begin
  if Assigned(VariantHooks.Refuse) then
    VariantHooks.Refuse(Number, Source, Target);
  RaiseError(Number, nil);
end;

function IsCustomVariant(Kind: TVarType): Boolean;
begin
  Result := (Kind > varUString) and (Kind <= varTypeMask);
end;

function VariantValueSize(Kind: TVarType): SizeInt;
begin
  case Kind of
    varShortInt, varByte: Result := 1;
    varSmallInt, varWord, varBoolean: Result := 2;
    varInteger, varLongWord, varSingle, varError: Result := 4;
    varDouble, varCurrency, varDate, varInt64, varQWord: Result := 8;
    varOleStr, varDispatch, varUnknown, varString, varUString, varArray..varArray + varTypeMask:
      Result := SizeOf(Pointer);
    varVariant: Result := SizeOf(TVarData);
  else
    Result := 0;
  end;
end;

function VariantView(Kind: TVarType; Address: Pointer): TVarData;
begin
  if Kind = varVariant then
    Exit(PVarData(Address)^);
  Result.VType := Kind;
  Result.VInt64 := 0;
  Move(Address^, Result.VInt64, VariantValueSize(Kind));
end;

function VariantTarget(const Value: Variant): TVarData;
begin
  Result := TVarData(Value);
  while Result.VType and varByRef <> 0 do
    Result := VariantView(Result.VType - varByRef, Result.VPointer);
end;

function VariantArraySize(Dimensions: SizeInt): SizeInt;
begin
  Result := SizeOf(TVarArray) + (Dimensions - 1) * SizeOf(TVarArrayBound);
end;

function VariantArrayCount(Elements: PVarArray): SizeInt;
var
  Dimension: SizeInt;
begin
  Result := 1;
  for Dimension := 0 to Elements^.DimCount - 1 do
    Result := Result * Elements^.Bounds[Dimension].ElementCount;
end;

procedure RetainValues(Kind: TVarType; First: PByte; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    case Kind of
      varOleStr, varString, varUString: CountedRetain(PPointer(First)[Index]);
      varDispatch, varUnknown: InterfaceRetain(PPointer(First)[Index]);
      varVariant: VariantRetain(PVarData(First) + Index);
    else
      Exit;
    end;
end;

procedure ReleaseVariantValues(Kind: TVarType; First: PByte; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    case Kind of
      varOleStr, varString, varUString: StringRelease(PPointer(First)[Index]);
      varDispatch, varUnknown: InterfaceRelease(PPointer(First)[Index]);
      varVariant: VariantRelease(PVarData(First) + Index);
    else
      Exit;
    end;
end;

function CopyOfArray(Source: PVarArray; Kind: TVarType): PVarArray;
var
  Count: SizeInt;
begin
  Count := VariantArrayCount(Source);
  Result := HeapAllocate(VariantArraySize(Source^.DimCount));
  Move(Source^, Result^, VariantArraySize(Source^.DimCount));
  Result^.LockCount := 0;
  Result^.Data := HeapAllocate(Count * Source^.ElementSize);
  Move(Source^.Data^, Result^.Data^, Count * Source^.ElementSize);
  RetainValues(Kind, Result^.Data, Count);
end;

procedure VariantRetain(Data: PVarData);
begin
  if Data^.VType and (varArray or varByRef) = varArray then
    Data^.VArray := CopyOfArray(Data^.VArray, Data^.VType and varTypeMask)
  else if IsCustomVariant(Data^.VType) and Assigned(VariantHooks.Retain) then
    VariantHooks.Retain(Data^)
  else if Data^.VType <> varVariant then
    RetainValues(Data^.VType, @Data^.VPointer, 1);
end;

procedure VariantRelease(Data: PVarData);
begin
  if Data^.VType and (varArray or varByRef) = varArray then
  begin
    ReleaseVariantValues(Data^.VType and varTypeMask, Data^.VArray^.Data, VariantArrayCount(Data^.VArray));
    HeapRelease(Data^.VArray^.Data);
    HeapRelease(Data^.VArray);
  end
  else if IsCustomVariant(Data^.VType) and Assigned(VariantHooks.Release) then
    VariantHooks.Release(Data^)
  else if Data^.VType <> varVariant then
    ReleaseVariantValues(Data^.VType, @Data^.VPointer, 1);
end;

end.
