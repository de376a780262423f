{ Managing values whose type is known only by its type information.

  The compiler never calls these, since it makes a routine for each type. They are for programs that work through
  TypeInfo. }
unit System.Described;

{$mode objfpc}{$H+}

interface

uses System.Types;

procedure InitializeArray(First, Info: Pointer; Count: SizeInt);
procedure FinalizeArray(First, Info: Pointer; Count: SizeInt);
procedure CopyArray(Target, Source, Info: Pointer; Count: SizeInt);

procedure DynArraySetLength(var Value: Pointer; Info: Pointer; Dimensions: SizeInt; Lengths: PSizeInt);
procedure DynArrayClear(var Value: Pointer; Info: Pointer);
function DynArrayDim(Info: Pointer): LongInt;
function DynArrayBounds(Value, Info: Pointer): TBoundArray;
function IsDynArrayRectangular(Value, Info: Pointer): Boolean;
function DynArrayIndex(Value: Pointer; const Indices: array of SizeInt; Info: Pointer): Pointer;

implementation

uses System.Memory, System.Strings, System.Arrays, System.Interfaces, System.VariantData;

type
  TAction = (acInitialize, acFinalize, acRetain);

  { These follow the kind and the name. Other types are reached through a cell. }
  PArrayData = ^TArrayData;
  TArrayData = packed record
    Size, Count: SizeInt;
    Element: PPointer;
  end;

  PDynamicArrayData = ^TDynamicArrayData;
  TDynamicArrayData = packed record
    ElementSize: SizeInt;
    Element: PPointer;
  end;

  TField = packed record
    Typ: PPointer;
    Offset: SizeInt;
  end;

  POperators = ^TOperators;
  TOperators = record
    OfAction: array[TAction] of procedure(Value: Pointer);
    Copy: procedure(Source, Target: Pointer);
  end;

  PRecordData = ^TRecordData;
  TRecordData = packed record
    ManagedFields: Pointer; { the information in this form; nil if this is it }
    Size: LongInt;
    Operators: POperators;
    FieldCount: LongInt;
    Fields: array[0..0] of TField;
  end;

const
  PointerKinds = [tkAString, tkWString, tkUString, tkInterface, tkDynArray];

function KindOf(Info: Pointer): TTypeKind;
begin
  Result := TTypeKind(PByte(Info)^);
end;

function DataOf(Info: Pointer): Pointer;
begin
  Result := PByte(Info) + 2 + PByte(Info)[1];
end;

function RecordData(Info: Pointer): PRecordData;
begin
  Result := DataOf(Info);
  if Result^.ManagedFields <> nil then
    Result := DataOf(Result^.ManagedFields);
end;

{ Zero for a type that needs no management. }
function ManagedSize(Info: Pointer): SizeInt;
begin
  case KindOf(Info) of
    tkArray: Result := PArrayData(DataOf(Info))^.Size;
    tkRecord, tkObject: Result := RecordData(Info)^.Size;
    tkVariant: Result := SizeOf(Variant);
  else
    Result := SizeOf(Pointer) * Ord(KindOf(Info) in PointerKinds);
  end;
end;

procedure Manage(Action: TAction; First: PByte; Info: Pointer; Count: SizeInt); forward;

procedure ManageRecord(Action: TAction; Value: PByte; Data: PRecordData);
var
  Field: ^TField;
  Index: SizeInt;
  HasOperator: Boolean;
begin
  HasOperator := (Data^.Operators <> nil) and Assigned(Data^.Operators^.OfAction[Action]);
  if HasOperator and (Action = acFinalize) then
    Data^.Operators^.OfAction[Action](Value);
  Field := @Data^.Fields[0];
  for Index := 0 to Data^.FieldCount - 1 do
    Manage(Action, Value + Field[Index].Offset, Field[Index].Typ^, 1);
  if HasOperator and (Action <> acFinalize) then
    Data^.Operators^.OfAction[Action](Value);
end;

threadvar
  { The type of the elements that the three routines below are given. }
  Elements: Pointer;

procedure RetainElements(First: Pointer; Count: SizeInt);
begin
  Manage(acRetain, First, Elements, Count);
end;

procedure ReleaseElements(First: Pointer; Count: SizeInt);
begin
  Manage(acFinalize, First, Elements, Count);
end;

procedure PrepareElements(First: Pointer; Count: SizeInt);
begin
  Manage(acInitialize, First, Elements, Count);
end;

procedure Resize(var Value: Pointer; Info: Pointer; Length: SizeInt);
var
  Data: PDynamicArrayData;
  Outer: Pointer;
begin
  Data := DataOf(Info);
  Outer := Elements;
  Elements := Data^.Element^;
  Value := ArrayResize(Value, Length, Data^.ElementSize, @RetainElements, @ReleaseElements, @PrepareElements);
  Elements := Outer;
end;

procedure ManagePointer(Action: TAction; var Value: Pointer; Info: Pointer);
begin
  if Action = acRetain then
  begin
    if KindOf(Info) = tkInterface then
      InterfaceRetain(Value)
    else
      CountedRetain(Value);
    Exit;
  end;
  if Action = acFinalize then
    case KindOf(Info) of
      tkInterface: InterfaceRelease(Value);
      tkDynArray: Resize(Value, Info, 0);
    else
      StringRelease(Value);
    end;
  Value := nil;
end;

procedure ManageVariant(Action: TAction; Value: Pointer);
begin
  case Action of
    acRetain: VariantRetain(Value);
    acFinalize: VariantRelease(Value);
    acInitialize: ;
  end;
  if Action <> acRetain then
    FillByte(Value^, SizeOf(Variant), 0);
end;

procedure Manage(Action: TAction; First: PByte; Info: Pointer; Count: SizeInt);
var
  Size, Index: SizeInt;
begin
  Size := ManagedSize(Info);
  if (Size > 0) or (KindOf(Info) = tkRecord) then
    for Index := 0 to Count - 1 do
      case KindOf(Info) of
        tkArray:
          with PArrayData(DataOf(Info))^ do
            Manage(Action, First + Index * Size, Element^, Count);
        tkRecord, tkObject: ManageRecord(Action, First + Index * Size, RecordData(Info));
        tkVariant: ManageVariant(Action, First + Index * Size);
      else
        ManagePointer(Action, PPointer(First)[Index], Info);
      end;
end;

procedure InitializeArray(First, Info: Pointer; Count: SizeInt);
begin
  Manage(acInitialize, First, Info, Count);
end;

procedure FinalizeArray(First, Info: Pointer; Count: SizeInt);
begin
  Manage(acFinalize, First, Info, Count);
end;

procedure CopyOne(Target, Source: PByte; Info: Pointer); forward;

{ The plain bytes between the managed fields are moved. }
procedure CopyRecord(Target, Source: PByte; Data: PRecordData);
var
  Field: ^TField;
  Index, Done: SizeInt;
begin
  if (Data^.Operators <> nil) and Assigned(Data^.Operators^.Copy) then
  begin
    Data^.Operators^.Copy(Source, Target);
    Exit;
  end;
  Done := 0;
  Field := @Data^.Fields[0];
  for Index := 0 to Data^.FieldCount - 1 do
  begin
    Move(Source[Done], Target[Done], Field[Index].Offset - Done);
    Done := Field[Index].Offset;
    CopyOne(Target + Done, Source + Done, Field[Index].Typ^);
    Inc(Done, ManagedSize(Field[Index].Typ^));
  end;
  Move(Source[Done], Target[Done], Data^.Size - Done);
end;

procedure CopyOne(Target, Source: PByte; Info: Pointer);
var
  Data: PArrayData;
  Kept: array[0..SizeOf(Variant) - 1] of Byte;
begin
  Data := DataOf(Info);
  if KindOf(Info) in [tkRecord, tkObject] then
    CopyRecord(Target, Source, RecordData(Info))
  else if KindOf(Info) <> tkArray then
  begin
    Move(Source^, Kept, ManagedSize(Info));
    Manage(acRetain, @Kept[0], Info, 1);
    Manage(acFinalize, Target, Info, 1);
    Move(Kept, Target^, ManagedSize(Info));
  end
  else if ManagedSize(Data^.Element^) > 0 then
    CopyArray(Target, Source, Data^.Element^, Data^.Count)
  else
    Move(Source^, Target^, Data^.Size);
end;

procedure CopyArray(Target, Source, Info: Pointer; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    CopyOne(PByte(Target) + Index * ManagedSize(Info), PByte(Source) + Index * ManagedSize(Info), Info);
end;

function ElementOf(Info: Pointer): Pointer;
begin
  Result := PDynamicArrayData(DataOf(Info))^.Element^;
end;

procedure DynArraySetLength(var Value: Pointer; Info: Pointer; Dimensions: SizeInt; Lengths: PSizeInt);
var
  Index: SizeInt;
begin
  Resize(Value, Info, Lengths^);
  if Dimensions > 1 then
    for Index := 0 to Lengths^ - 1 do
      DynArraySetLength(PPointer(Value)[Index], ElementOf(Info), Dimensions - 1, Lengths + 1);
end;

procedure DynArrayClear(var Value: Pointer; Info: Pointer);
begin
  Resize(Value, Info, 0);
end;

function DynArrayDim(Info: Pointer): LongInt;
begin
  Result := 0;
  while (Info <> nil) and (KindOf(Info) = tkDynArray) do
  begin
    Inc(Result);
    Info := ElementOf(Info);
  end;
end;

function DynArrayBounds(Value, Info: Pointer): TBoundArray;
var
  Index: SizeInt;
begin
  SetLength(Result, DynArrayDim(Info));
  for Index := 0 to High(Result) do
  begin
    Result[Index] := DynArraySize(Value) - 1;
    if (Value <> nil) and (Index < High(Result)) then
      Value := PPointer(Value)^;
  end;
end;

function IsDynArrayRectangular(Value, Info: Pointer): Boolean;
var
  Index: SizeInt;
begin
  Result := True;
  if DynArrayDim(Info) > 1 then
    for Index := 0 to DynArraySize(Value) - 1 do
      Result := Result and (DynArraySize(PPointer(Value)[Index]) = DynArraySize(PPointer(Value)^)) and
        IsDynArrayRectangular(PPointer(Value)[Index], ElementOf(Info));
end;

function DynArrayIndex(Value: Pointer; const Indices: array of SizeInt; Info: Pointer): Pointer;
var
  Depth: SizeInt;
begin
  Result := @Value;
  for Depth := 0 to High(Indices) do
  begin
    Result := PPByte(Result)^ + Indices[Depth] * PDynamicArrayData(DataOf(Info))^.ElementSize;
    Info := ElementOf(Info);
  end;
end;

{ fpc's unit Rtti, and some libraries, call these by their names in fpc's own runtime. }
procedure InitializeValue(Value, Info: Pointer); public name 'FPC_INITIALIZE';
begin
  Manage(acInitialize, Value, Info, 1);
end;

procedure FinalizeValue(Value, Info: Pointer); public name 'FPC_FINALIZE';
begin
  Manage(acFinalize, Value, Info, 1);
end;

procedure RetainValue(Value, Info: Pointer); public name 'FPC_ADDREF';
begin
  Manage(acRetain, Value, Info, 1);
end;

function CopyValue(Source, Target, Info: Pointer): SizeInt; public name 'FPC_COPY';
begin
  CopyArray(Target, Source, Info, 1);
  Result := ManagedSize(Info);
end;

procedure FinalizeValues(First, Info: Pointer; Count: SizeInt); public name 'FPC_FINALIZE_ARRAY';
begin
  FinalizeArray(First, Info, Count);
end;

procedure RetainAnsi(Value: Pointer); public name 'FPC_ANSISTR_INCR_REF';
begin
  CountedRetain(Value);
end;

procedure RetainUnicode(Value: Pointer); public name 'FPC_UNICODESTR_INCR_REF';
begin
  CountedRetain(Value);
end;

procedure RetainArray(Value: Pointer); public name 'FPC_DYNARRAY_INCR_REF';
begin
  CountedRetain(Value);
end;

procedure ClearAnsi(var Value: AnsiString); public name 'FPC_ANSISTR_DECR_REF';
begin
  Value := '';
end;

procedure ClearUnicode(var Value: UnicodeString); public name 'FPC_UNICODESTR_DECR_REF';
begin
  Value := '';
end;

procedure ClearArray(var Value: Pointer; Info: Pointer); public name 'FPC_DYNARRAY_CLEAR';
begin
  DynArrayClear(Value, Info);
end;

end.
