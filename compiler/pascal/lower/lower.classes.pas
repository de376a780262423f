{ Lowers what is done with instances: making them, dispatching on them, testing them, and viewing them as interfaces.

  A constructor is a plain method. What surrounds it when it makes an instance is a generated routine, one for each
  constructor and class. Where the class is known, all the calls in that routine are direct. }
unit Lower.Classes;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, IR.Fragments, IR.Instructions, Lower.Catalog, Lower.Code;

{ The method table of an instance, of the object at an address, or of a class reference. }
function TableOf(Code: TCode; Receiver: TValue; Typ: TType): TValue;
{ A class's table as a value that the program may keep, and so make instances of. }
function ClassValue(Code: TCode; Typ: TType): TValue;
{ Calls one of TObject's virtual procedures. }
procedure CallObjectMethod(Code: TCode; const Name: AnsiString; Instance: TValue);
{ The routine that makes an instance for this call. It takes the class in place of Self. }
function Construction(Catalog: TCatalog; Call: PExpression): TGlobal;
{ A class that is only compared with, which makes no instances. }
function LowerTestedClass(Code: TCode; Expression: PExpression): TValue;
function LowerClassTest(Code: TCode; Expression: PExpression): TValue;
function LowerToInterface(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;

implementation

uses
  Base.Maps, Base.Names, Model.Types, IR.Modules, IR.Opcodes, Lower.Expressions, Lower.Facts, Lower.Interfaces,
  Lower.Tables;

function TableOf(Code: TCode; Receiver: TValue; Typ: TType): TValue;
begin
  case Typ.Kind of
    tyClass: Result := Code.LoadPointer(Receiver);
    tyObject:
      if tfHasTable in Typ.Flags then
        Result := Code.LoadPointer(Receiver, Typ.TableOffset)
      else
        Result := ClassValue(Code, Typ);
  else
    Result := Receiver;
  end;
end;

function ClassValue(Code: TCode; Typ: TType): TValue;
begin
  Establish(Code, InstancesFact(Code.Catalog, Typ));
  Result := Code.AddressOf(MethodTable(Code.Catalog, Typ));
end;

function ObjectMethod(Catalog: TCatalog; const Name: AnsiString): TRoutineSymbol;
begin
  Result := TRoutineSymbol(Catalog.Context.RuntimeType('TObject').Members.Find(FoldedName(Name)));
end;

procedure CallObjectMethod(Code: TCode; const Name: AnsiString; Instance: TValue);
var
  Method: TRoutineSymbol;
begin
  Method := ObjectMethod(Code.Catalog, Name);
  Code.Call(vtVoid, LoadSlot(Code, Code.LoadPointer(Instance), Method), [Instance]);
end;

{ Exact is the class of the table, or nil if that is not known. }
function MethodCode(Code: TCode; Table: TValue; Exact: TType; Method: TRoutineSymbol): TValue;
begin
  if not (rfVirtual in Method.Flags) then
    Result := Code.AddressOf(Code.Catalog.GlobalOf(Method))
  else if Exact <> nil then
    Result := Code.AddressOf(Code.Catalog.GlobalOf(Exact.Slots[Method.Slot]))
  else
    Result := LoadSlot(Code, Table, Method);
end;

{ A NewInstance of the program's own may give an instance of any class, or nil. }
procedure DefineConstruction(Catalog: TCatalog; Global: TGlobalEntry);
var
  Code: TCode;
  Method, NewInstance: TRoutineSymbol;
  Exact: TType;
  Arguments: TArguments;
  Table, Instance, Outcome: TValue;
  Landing, Failed: TBlock;
  IsUsual: Boolean;
begin
  Method := TRoutineSymbol(TOriginPair(Global.Origin).First);
  Exact := TType(TOriginPair(Global.Origin).Second);
  NewInstance := ObjectMethod(Catalog, 'NewInstance');
  Code := TCode.Create(Catalog, Global);
  Arguments := Code.TakeHeading(Method);
  Table := Arguments[0];
  if Exact <> nil then
    Table := Code.AddressOf(MethodTable(Catalog, Exact));
  Instance := Code.Call(Code.PointerType, MethodCode(Code, Table, Exact, NewInstance), [Table]);
  IsUsual := (Exact <> nil) and Exact.Slots[NewInstance.Slot].Module.IsRuntime;
  if not IsUsual then
  begin
    Failed := Code.SkipUnless(Code.LogicalNot(Instance));
    Code.Return(Instance);
    Code.Enter(Failed);
  end;
  Arguments[0] := Instance;
  Landing := Code.OpenRegion(bkCleanup);
  Outcome := Code.Call(Code.PointerType, MethodCode(Code, Table, Exact, Method), Arguments);
  Failed := Code.SkipUnless(Code.CompareWith(cdNotEqual, Outcome, 0), ifLikely);
  if IsUsual then
    Code.Call(vtVoid, MethodCode(Code, Table, Exact, ObjectMethod(Catalog, 'AfterConstruction')), [Outcome])
  else
    CallObjectMethod(Code, 'AfterConstruction', Outcome);
  Code.CloseRegion;
  Code.Return(Outcome);
  Code.Enter(Landing);
  Establish(Code, SlotFact(Catalog, ObjectMethod(Catalog, 'Destroy')));
  Code.CallHelper('ConstructionFailed', [Instance]);
  Code.CallHelper('ResumeUnwinding', []);
  Code.Enter(Failed);
  CallObjectMethod(Code, 'FreeInstance', Instance);
  Code.Close(Outcome);
end;

function Construction(Catalog: TCatalog; Call: PExpression): TGlobal;
var
  Exact: TType;
  Key: Int64;
  Name: AnsiString;
begin
  Exact := nil;
  Key := PairKey(Call^.Symbol.Serial, 0);
  if Call^.Left^.Kind = ekClass then
  begin
    Exact := Call^.Left^.Subject;
    Key := PairKey(Call^.Symbol.Serial, Exact.Number);
  end;
  if Catalog.Find(puConstruction, Key, Result) then
    Exit;
  if Exact = nil then
    Name := QualifiedName(Call^.Symbol)
  else
    Name := TypeName(Exact) + '.' + Call^.Symbol.Spelling;
  Result := Catalog.Promise(gkRoutine, Name + '$new', Call^.Symbol, @DefineConstruction,
    TOriginPair.Create(Call^.Symbol, Exact));
  Catalog.Remember(puConstruction, Key, Result);
end;

function LowerTestedClass(Code: TCode; Expression: PExpression): TValue;
begin
  while (Expression^.Kind = ekConvert) and (Expression^.Left^.Typ.Kind = tyClassReference) do
    Expression := Expression^.Left;
  if Expression^.Kind = ekClass then
    Result := Code.AddressOf(MethodTable(Code.Catalog, Expression^.Subject))
  else
    Result := LowerValue(Code, Expression);
end;

function LowerClassTest(Code: TCode; Expression: PExpression): TValue;
const
  Helpers: array[ekIs..ekAs, Boolean] of AnsiString = (('InstanceIs', 'ClassIs'), ('InstanceAs', 'ClassAs'));
begin
  Result := LowerValue(Code, Expression^.Left);
  Result := Code.CallHelper(Helpers[Expression^.Kind, Expression^.Left^.Typ.Kind = tyClassReference],
    [Result, LowerTestedClass(Code, Expression^.Right)]);
end;

function LowerToInterface(Code: TCode; Expression: PExpression; out IsOwned: Boolean): TValue;
begin
  Result := InterfaceOf(Code, LowerValue(Code, Expression^.Left),
    FindImplementation(Expression^.Left^.Typ, Expression^.Typ), IsOwned);
end;

end.
