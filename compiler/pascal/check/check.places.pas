{ Places: which expressions may be changed or have their address taken, and what that means for their variables.

  A place is part of a variable, or of whatever a pointer leads to. Using a part counts as using the whole, so each use
  walks up to that root and leaves a flag on it for lowering. }
unit Check.Places;

{$mode objfpc}{$H+}

interface

uses Model.Checked, Model.Symbols, Check.Nodes;

type
  TUse = (
    puAssign,     { written where it is }
    puChange,     { passed as `var` or `out` }
    puBorrow,     { passed by reference, but not to be changed }
    puAddress
  );

function IsPlace(Value: PExpression): Boolean;
function IsReadOnly(Place: PExpression): Boolean;
{ Whether it is a field or element that need not start at a byte. }
function IsBitPacked(Place: PExpression): Boolean;
{ Notes a use that is known to be allowed. A value that is no place is left alone. }
procedure NoteUse(Value: PExpression; Use: TUse);
{ Notes the use and gives Place, or reports why it is not allowed. }
function UsePlace(Place: PExpression; Use: TUse): PExpression;
{ Lets a field that was read through a property be changed. }
function Unrestricted(Place: PExpression): PExpression;
{ The address of a place, as a typed pointer. }
function AddressOf(Place: PExpression): PExpression;
function Dereferenced(Address: PExpression; Typ: TType): PExpression;
{ The pointer Address plus Bytes. }
function Displaced(Address, Bytes: PExpression): PExpression;

function HasEffects(Value: PExpression): Boolean;
{ The same place or value, in a form that can be evaluated again at once. Steps gets what must run first. }
function Repeatable(Value: PExpression; var Steps: TSteps): PExpression;
{ The same, but it stays so whatever runs in between. }
function Pinned(Value: PExpression; var Steps: TSteps): PExpression;

implementation

uses Syntax.Tree, Model.Types, Check.State;

{ The place or value that Part lies in, or nil if Part is a root or is reached through a pointer. }
function Whole(Part: PExpression): PExpression;
begin
  Result := Part^.Left;
  case Part^.Kind of
    ekField:
      if Result^.Typ.Kind = tyClass then
        Result := nil;
    ekIndex:
      if Result^.Typ.Kind in [tyDynamicArray, tyAnsiString, tyUnicodeString] then
        Result := nil;
    ekConvert:
      if Part^.Conversion <> cvReinterpret then
        Result := nil;
    ekSequence: ;
  else
    Result := nil;
  end;
end;

function RootOf(Part: PExpression): PExpression;
begin
  Result := Part;
  while Whole(Result) <> nil do
    Result := Whole(Result);
end;

function IsPlace(Value: PExpression): Boolean;
begin
  Result := RootOf(Value)^.Kind in [ekVariable, ekField, ekIndex, ekDereference];
end;

function IsBitPacked(Place: PExpression): Boolean;
begin
  case Place^.Kind of
    ekField: Result := TVariableSymbol(Place^.Symbol).BitSize <> 0;
    ekIndex: Result := (tfBitPacked in Place^.Left^.Typ.Flags) and (PackedBits(Place^.Typ) <> 8 * Place^.Typ.Size);
  else
    Result := False;
  end;
end;

function IsCountedCharacter(Place: PExpression): Boolean;
begin
  Result := (Place^.Kind = ekIndex) and (Place^.Left^.Typ.Kind in [tyAnsiString, tyUnicodeString]);
end;

procedure NoteUse(Value: PExpression; Use: TUse);
const
  Marks: array[TUse] of TVariableFlags = (
    [vfAssigned], [vfAssigned, vfPassedByReference], [vfPassedByReference], [vfAssigned, vfAddressTaken]);
var
  Root: PExpression;
begin
  Root := RootOf(Value);
  if Root^.Kind = ekVariable then
    TVariableSymbol(Root^.Symbol).Flags := TVariableSymbol(Root^.Symbol).Flags + Marks[Use]
  else if IsCountedCharacter(Root) and (Use in [puAssign, puChange]) and IsPlace(Root^.Left) then
  begin
    Include(Root^.Flags, efWritten);
    NoteUse(Root^.Left, puAssign);
  end;
end;

{ Gives nil if the place may be written. }
function WhyReadOnly(Place: PExpression): PExpression;
var
  Variable: TVariableSymbol;
begin
  repeat
    if efReadOnly in Place^.Flags then
      Exit(Wrong('a variable is expected: this value cannot be changed'));
    if IsCountedCharacter(Place) or (Whole(Place) <> nil) then
      Place := Place^.Left
    else
      Break;
  until False;
  Result := nil;
  if Place^.Kind = ekVariable then
  begin
    Variable := TVariableSymbol(Place^.Symbol);
    if vfReadOnly in Variable.Flags then
      Result := WrongName('cannot change ', Variable, ', which is constant')
    else if vfLoopCounter in Variable.Flags then
      Result := WrongName('cannot change ', Variable, ', which counts a for loop');
  end
  else if Place^.Kind = ekConstant then
    Result := Wrong('a variable is expected: a constant cannot be changed');
end;

{ Whether it lies in what a property or a function gave, which only looks like a variable. }
function IsMereValue(Place: PExpression; Use: TUse): Boolean;
begin
  while not (efProperty in Place^.Flags) and ((Whole(Place) <> nil) or (IsCountedCharacter(Place) and
    (Use = puAssign))) do
    Place := Place^.Left;
  Result := not IsPlace(Place) or ((efProperty in Place^.Flags) and (Use <> puAddress));
end;

function Unrestricted(Place: PExpression): PExpression;
begin
  Result := Place;
  while Place <> nil do
  begin
    Exclude(Place^.Flags, efProperty);
    Place := Whole(Place);
  end;
end;

function UsePlace(Place: PExpression; Use: TUse): PExpression;
begin
  if IsWrong(Place) then
    Exit(Place);
  if IsMereValue(Place, Use) then
    Exit(WrongAt(Place^.Position, 'a variable is expected'));
  if (Use <> puAssign) and IsBitPacked(Place) then
    Exit(WrongAt(Place^.Position, 'a bitpacked field or element has no address'));
  if (Use in [puAssign, puChange]) and (WhyReadOnly(Place) <> nil) then
    Exit(Invalid);
  NoteUse(Place, Use);
  Result := Place;
end;

function AddressOf(Place: PExpression): PExpression;
begin
  NoteUse(Place, puAddress);
  Result := NewExpression(ekAddress, Context.PointerTo(Place^.Typ), Place);
end;

function Dereferenced(Address: PExpression; Typ: TType): PExpression;
begin
  Result := NewExpression(ekDereference, Typ, Address);
end;

function Displaced(Address, Bytes: PExpression): PExpression;
begin
  if not IsOrdinalConstant(Bytes) then
    Result := NewBinary(poOffset, Address, Bytes)
  else if IsOrdinalConstant(Address) then
    Result := NewOrdinal(Address^.Value^.Ordinal + Bytes^.Value^.Ordinal, Address^.Typ)
  else if Bytes^.Value^.Ordinal = 0 then
    Result := NewConversion(cvOrdinal, Address, Address^.Typ)
  else
    Result := NewBinary(poOffset, Address, Bytes);
end;

{ Looks only so deep, and assumes the worst of what lies below. }
function HasEffectsWithin(Value: PExpression; Depth: Integer): Boolean;
begin
  if Value = nil then
    Exit(False);
  case Value^.Kind of
    ekConstant, ekZero, ekClass, ekVariable: Result := False;
    ekField, ekIndex, ekDereference, ekAddress, ekConvert, ekUnary, ekBinary:
      Result := (Depth = 0) or HasEffectsWithin(Value^.Left, Depth - 1) or HasEffectsWithin(Value^.Right, Depth - 1);
  else
    Result := True;
  end;
end;

function HasEffects(Value: PExpression): Boolean;
begin
  Result := HasEffectsWithin(Value, 16);
end;

function Repeatable(Value: PExpression; var Steps: TSteps): PExpression;
begin
  Result := Value;
  if HasEffects(Value) then
    Result := Pinned(Value, Steps);
end;

function IsReadOnly(Place: PExpression): Boolean;
begin
  while not (efReadOnly in Place^.Flags) and (Whole(Place) <> nil) do
    Place := Whole(Place);
  Result := (efReadOnly in Place^.Flags) or
    ((Place^.Kind = ekVariable) and (vfReadOnly in TVariableSymbol(Place^.Symbol).Flags));
end;

function Pinned(Value: PExpression; var Steps: TSteps): PExpression;
begin
  if Value^.Kind in [ekError, ekVariable, ekConstant, ekClass] then
    Exit(Value);
  if not IsPlace(Value) then
    Exit(Steps.Hold(Value));
  if IsBitPacked(Value) or ((Value^.Kind in [ekField, ekConvert]) and (Whole(Value) <> nil)) then
  begin
    Result := Duplicate(Value);
    Result^.Left := Pinned(Value^.Left, Steps);
    if (Value^.Right <> nil) and (Value^.Right^.Kind <> ekConstant) then
      Result^.Right := Steps.Hold(Value^.Right);
    Exit;
  end;
  Result := Dereferenced(Steps.Hold(AddressOf(Value)), Value^.Typ);
  if IsReadOnly(Value) then
    Include(Result^.Flags, efReadOnly);
end;

end.
