{ The routines of System that a declaration may call on constants, as in `const Ln10 = Ln(10)`.

  They are known by name. In a body those of floats stay calls, since the program may change the rounding. }
unit Check.PureCalls;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Model.Checked, Model.Symbols;

{ The constant that a call gives, or nil if there is none. }
function FoldCall(Routine: TRoutineSymbol; const Arguments: array of PExpression; InDeclaration: Boolean): PExpression;

implementation

uses Base.Elementary, Base.Names, Base.SoftFloat, Base.Text, Model.Types, Check.Conversions, Check.Integers,
  Check.Nodes,
  Check.Reals, Check.State;

function WholePart(Value: PExpression): PExpression;
var
  Flags: TFloatFlags;
  Whole: Int64;
begin
  Flags := [];
  Whole := FloatToInteger(FloatOf(Value), frTowardZero, Flags);
  Result := Value;
  if not (flInvalid in Flags) then
    Result := ConvertToReal(NewInteger(Whole), Value^.Typ);
end;

function FoldReal(const Name: AnsiString; Argument: PExpression): PExpression;
const
  Names: array[TElementary] of AnsiString = ('exp', 'ln', 'sin', 'cos', 'arctan');
var
  Kind: TElementary;
  Value: TFloat;
begin
  Argument := ConvertToReal(Argument, Context.ExtendedType);
  if Name = 'int' then
    Exit(WholePart(Argument));
  if Name = 'frac' then
    Exit(RealOperation(poSubtract, Argument, WholePart(Argument)));
  for Kind in TElementary do
    if (Name = Names[Kind]) and Elementary(Kind, FloatOf(Argument), Value) then
      Exit(NewReal(Value, Context.ExtendedType));
  Result := nil;
end;

function CountBits(const Name: AnsiString; Bits: QWord): Integer;
var
  Bit: Integer;
begin
  Result := 255 * Ord(Name <> 'popcnt');
  for Bit := 0 to 63 do
    if Odd(Bits shr Bit) then
      if Name = 'popcnt' then
        Inc(Result)
      else if StartsWith(Name, 'bsr') or (Result = 255) then
        Result := Bit;
end;

function FoldBits(const Name: AnsiString; Routine: TRoutineSymbol; const Arguments: array of PExpression): PExpression;
var
  Typ: TType;
  Value: Int64;
  Width, Count: Integer;
begin
  Typ := Routine.Signature.Parameters[0].Typ;
  Width := 8 * Typ.Size;
  Value := Convert(Arguments[0], Typ)^.Value^.Ordinal;
  Count := 1;
  if High(Arguments) = 1 then
    Count := Arguments[1]^.Value^.Ordinal and (Width - 1);
  if StartsWith(Name, 'ror') then
    Count := (Width - Count) and (Width - 1);
  if StartsWith(Name, 'rol') or StartsWith(Name, 'ror') then
    Value := (Value shl Count) or (Value shr ((Width - Count) and (Width - 1)))
  else if StartsWith(Name, 'sar') and (Value < 0) then
    Value := not (not Value shr Count)
  else if StartsWith(Name, 'sar') then
    Value := Value shr Count
  else if StartsWith(Name, 'bs') or (Name = 'popcnt') then
    Value := CountBits(Name, QWord(Value))
  else
    Exit(nil);
  Result := NewOrdinal(Wrapped(Value, Routine.Signature.ResultType), Routine.Signature.ResultType);
end;

function FoldCall(Routine: TRoutineSymbol; const Arguments: array of PExpression; InDeclaration: Boolean): PExpression;
var
  Argument: PExpression;
  Kinds: TTypeKinds;
begin
  Result := nil;
  if not Routine.Module.IsSystem or (Routine.Signature.ResultType = nil) or (Routine.Structure <> nil) or
    (Length(Arguments) = 0) or (Length(Arguments) > Length(Routine.Signature.Parameters)) then
    Exit;
  Kinds := [];
  for Argument in Arguments do
    if Argument^.Kind = ekConstant then
      Include(Kinds, Argument^.Typ.Kind)
    else
      Exit;
  if InDeclaration and (Routine.Signature.ResultType.Kind = tyFloat) and (Kinds <= RealKinds + [tyInteger]) then
    Result := FoldReal(Spelling(Routine.Name), Arguments[0])
  else if (Routine.Signature.Parameters[0].Typ.Kind = tyInteger) and (Kinds = [tyInteger]) then
    Result := FoldBits(Spelling(Routine.Name), Routine, Arguments);
end;

end.
