{ Reads the operands of inline assembly, in Intel or AT&T syntax.

  Both are read as sums: of a number, at most one symbol, label or frame object, and at most two registers. The name
  of a variable stands for its memory, as brackets do. }
unit X86.AssemblyOperands;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Positions, Base.Vectors, Codegen.Registers, X86.Arguments, X86.AssemblyTokens;

type
  TSum = record
    { Its Size is that of a register, or the one stated for memory. }
    Argument: TArgument;
    { The size of the variable, field or type that was named. }
    ImpliedSize: Int64;
    { Whether the register is a parameter's, which counts in full within an address. }
    IsParameter: Boolean;
    { Whether an address is made of 32-bit registers. }
    IsShort: Boolean;
    SegmentPrefix: Byte;
  end;

  TAssemblyLabel = record
    Name: string;
    FirstUse: TPosition;
    IsDefined: Boolean;
  end;

  TOperandReader = class(TAssemblyScanner)
  private
    Depth: Integer;
    { The type that the operand named last, whose fields can follow a bracket. }
    Owner: string;
    RegisterNumbers, Meanings: TIntegerMap;
    Sums: specialize TVector<TSum>;
    procedure ListRegisters;
    function FindRegister(const Name: string; out Sum: TSum): Boolean;
    function NumberOf(const Sum: TSum): Int64;
    procedure MakeAddress(var Sum: TSum);
    procedure AddTo(var Sum: TSum; Term: TSum);
    procedure Scale(var Sum: TSum; Factor: TSum);
    procedure Combine(const Operation: string; var Left: TSum; const Right: TSum);
    function ReadName: TSum;
    function ReadKeyword(out Sum: TSum): Boolean;
    function ReadPrimary: TSum;
    function ReadFactor: TSum;
    function ReadRegister: TSum;
    function ReadAttOperand: TSum;
    function AcceptSegment: Byte;
  protected
    Labels: specialize TVector<TAssemblyLabel>;
    LabelNumbers: TIntegerMap;
    function LabelNamed(const Name: string): Integer;
    function ReadSum(Level: Integer = 0): TSum;
    function ReadOperand: TSum;
  public
    { The registers that the text names. }
    Named: TRegisterSet;
    { These two say what the names of the next block mean. }
    procedure ForgetNames;
    procedure Bind(const Name: string; const Argument: TArgument; Size: Int64);
  end;

function SumOf(const Argument: TArgument): TSum;

implementation

uses Base.Text, X86.Registers;

const
  DepthLimit = 100;
  { In RegisterNumbers, beside a register's number and size. }
  SizeShift = 8;
  HighByteMark = 1 shl 16;

function SumOf(const Argument: TArgument): TSum;
begin
  Result := Default(TSum);
  Result.Argument := Argument;
end;

procedure TOperandReader.ListRegisters;
var
  Place: TRegister;
  Power: Integer;
begin
  for Place := Rax to R15 do
  begin
    for Power := 0 to 3 do
      RegisterNumbers.Put(NameKey(RegisterName(Place, 1 shl Power)), Place + 1 shl (Power + SizeShift));
    RegisterNumbers.Put(NameKey(RegisterName(Xmm0 + Place, 16)), Xmm0 + Place + 16 shl SizeShift);
    if Place >= R8 then
      RegisterNumbers.Put(NameKey(RegisterName(Place, 8) + 'l'), Place + 1 shl SizeShift)
    else if Place <= Rbx then
      RegisterNumbers.Put(NameKey(RegisterName(Place, 1)[1] + 'h'), Place + 1 shl SizeShift + HighByteMark);
  end;
end;

procedure TOperandReader.ForgetNames;
begin
  if RegisterNumbers.Count = 0 then
    ListRegisters;
  Meanings.Clear;
  Sums.Clear;
  Labels.Clear;
  LabelNumbers.Clear;
  Named := 0;
end;

procedure TOperandReader.Bind(const Name: string; const Argument: TArgument; Size: Int64);
var
  Sum: TSum;
begin
  Sum := SumOf(Argument);
  Sum.ImpliedSize := Size;
  Sum.IsParameter := Argument.Kind = xkRegister;
  if Sum.IsParameter then
    Sum.Argument.Size := 4 + 4 * Ord(Size > 4);
  Meanings.Put(NameKey(Name), Sums.Add(Sum));
end;

function TOperandReader.LabelNamed(const Name: string): Integer;
var
  Added: TAssemblyLabel;
begin
  if LabelNumbers.Find(NameKey(Name), Result) then
    Exit;
  Added.Name := Name;
  Added.FirstUse := Position;
  Added.IsDefined := False;
  Result := Labels.Add(Added);
  LabelNumbers.Put(NameKey(Name), Result);
end;

function TOperandReader.FindRegister(const Name: string; out Sum: TSum): Boolean;
var
  Found: Integer;
begin
  Sum := SumOf(Memory(NoRegister, 0));
  if Name = 'rip' then
    Exit(True);
  Result := RegisterNumbers.Find(NameKey(Name), Found);
  if not Result then
    Exit;
  Sum.Argument := InRegister(Byte(Found));
  Sum.Argument.Size := Byte(Found shr SizeShift);
  if Found >= HighByteMark then
    Sum.Argument.Kind := xkHighByte;
  Named := Named or Only(Sum.Argument.Base);
end;

function TOperandReader.NumberOf(const Sum: TSum): Int64;
begin
  if (Sum.Argument.Kind <> xkImmediate) or (Sum.Argument.Reference <> reNone) then
    Reject('expected a constant');
  Result := Sum.Argument.Value;
end;

procedure TOperandReader.MakeAddress(var Sum: TSum);
begin
  if Sum.Argument.Kind in [xkRegister..xkStack] then
  begin
    if (Sum.Argument.Base >= Xmm0) or (Sum.Argument.Size < 4) and not Sum.IsParameter then
      Reject('this register cannot be part of an address');
    Sum.IsShort := (Sum.Argument.Size = 4) and not Sum.IsParameter;
    Sum.Argument.Size := 0;
    Sum.ImpliedSize := 0;
  end;
  Sum.Argument.Kind := xkMemory;
end;

procedure TOperandReader.AddTo(var Sum: TSum; Term: TSum);

  procedure AddRegister(Place: TRegister; Factor: Integer);
  begin
    if Place = NoRegister then
      Exit;
    if (Factor = 1) and (Sum.Argument.Base = NoRegister) and (Sum.Argument.Reference <> reFrame) then
      Sum.Argument.Base := Place
    else if Sum.Argument.Index <> NoRegister then
      Reject('the address has too many registers')
    else
    begin
      Sum.Argument.Index := Place;
      Sum.Argument.Scale := Factor;
    end;
  end;

var
  Displaced: TRegister;
begin
  if (Sum.Argument.Kind <> xkImmediate) or (Term.Argument.Kind <> xkImmediate) then
  begin
    MakeAddress(Sum);
    MakeAddress(Term);
  end;
  if Term.Argument.Reference <> reNone then
  begin
    if Sum.Argument.Reference <> reNone then
      Reject('two addresses cannot be added');
    Sum.Argument.Reference := Term.Argument.Reference;
    Sum.Argument.Target := Term.Argument.Target;
    Displaced := Sum.Argument.Base;
    Sum.Argument.Base := NoRegister;
    AddRegister(Displaced, 1);
  end;
  AddRegister(Term.Argument.Base, 1);
  AddRegister(Term.Argument.Index, Term.Argument.Scale);
  Inc(Sum.Argument.Value, Term.Argument.Value);
  Sum.IsShort := Sum.IsShort or Term.IsShort;
  if Term.Argument.Size <> 0 then
    Sum.Argument.Size := Term.Argument.Size;
  if Term.ImpliedSize <> 0 then
    Sum.ImpliedSize := Term.ImpliedSize;
end;

procedure TOperandReader.Scale(var Sum: TSum; Factor: TSum);
var
  Times: Int64;
begin
  if Factor.Argument.Kind = xkRegister then
  begin
    Times := NumberOf(Sum);
    Sum := Factor;
  end
  else
    Times := NumberOf(Factor);
  if Sum.Argument.Kind <> xkRegister then
  begin
    Sum := SumOf(Immediate(NumberOf(Sum) * Times));
    Exit;
  end;
  if (Times <> 1) and (Times <> 2) and (Times <> 4) and (Times <> 8) then
    Reject('an index can be scaled only by 1, 2, 4 or 8');
  MakeAddress(Sum);
  Sum.Argument.Index := Sum.Argument.Base;
  Sum.Argument.Base := NoRegister;
  Sum.Argument.Scale := Times;
end;

procedure TOperandReader.Combine(const Operation: string; var Left: TSum; const Right: TSum);
var
  Value, Other: Int64;
begin
  case Operation of
    '+': AddTo(Left, Right);
    '-': AddTo(Left, SumOf(Immediate(-NumberOf(Right))));
    '*': Scale(Left, Right);
  else
    Value := NumberOf(Left);
    Other := NumberOf(Right);
    case Operation of
      'or', '|': Value := Value or Other;
      'xor', '^': Value := Value xor Other;
      'and', '&': Value := Value and Other;
      'shl', '<<': Value := Value shl (Other and 63);
      'shr', '>>': Value := Value shr (Other and 63);
    else
      if Other <= 0 then
        Reject('the divisor must be greater than zero');
      if Operation = '/' then
        Value := Value div Other
      else
        Value := Value mod Other;
    end;
    Left := SumOf(Immediate(Value));
  end;
end;

{ In GNU's assembler, and so in a template, the operators on bits bind alike, and more tightly than a sum. }
function LevelOf(const Operation: string; IsTemplate: Boolean): Integer;
begin
  case Operation of
    'or', '|', 'xor', '^': Result := 1 + 3 * Ord(IsTemplate);
    'and', '&': Result := 2 + 2 * Ord(IsTemplate);
    '+', '-': Result := 3;
    '*', '/', 'mod', '%', 'shl', '<<', 'shr', '>>': Result := 5;
  else
    Result := 0;
  end;
end;

function SizeNamed(const Name: string): Integer;
begin
  case Name of
    'byte': Result := 1;
    'word': Result := 2;
    'dword': Result := 4;
    'qword': Result := 8;
    'tbyte', 'tword': Result := 10;
    'dqword', 'oword', 'xmmword': Result := 16;
  else
    Result := 0;
  end;
end;

function TOperandReader.ReadRegister: TSum;
begin
  if not StartsWith(Spelling, '%') or not FindRegister(TextFrom(Spelling, 2), Result) then
    Reject('expected a register');
  Advance;
end;

{ A name that means nothing else is a label. A type's name can cast what follows it. }
function TOperandReader.ReadName: TSum;
var
  Name: string;
  Found: Integer;
  Size: Int64;
begin
  Name := Spelling;
  if Block.IsIntel and FindRegister(Name, Result) then
  begin
    Advance;
    Exit;
  end;
  if (Name[1] = '&') or (Name = '@result') then
    Delete(Name, 1, 1);
  if Meanings.Find(NameKey(Name), Found) and not LabelNumbers.Contains(NameKey(Name)) then
    Result := Sums[Found]
  else
  begin
    Result := SumOf(AtLabel(LabelNamed(Name)));
    Result.Argument.Kind := xkImmediate;
  end;
  Advance;
  if not Block.IsIntel or (Result.Argument.Kind <> xkImmediate) or (Result.ImpliedSize = 0) then
    Exit;
  Owner := Name;
  if IsAt('(') or Accept('ptr') then
  begin
    Size := Result.ImpliedSize;
    Result := ReadPrimary;
    Result.ImpliedSize := Size;
    if Result.IsParameter and (Result.Argument.Kind = xkRegister) and (Size <= 8) then
      Result.Argument.Size := Size;
  end;
end;

{ Reads what starts with a word of Intel syntax, if that comes next. }
function TOperandReader.ReadKeyword(out Sum: TSum): Boolean;
var
  Size: Integer;
begin
  Result := True;
  Size := SizeNamed(Spelling);
  if (Size > 0) and not (NextCharacter in [')', ',', #0, #10, #13]) then
  begin
    Advance;
    Accept('ptr');
    Sum := ReadSum;
    if Sum.Argument.Reference <> reNone then
      MakeAddress(Sum);
    if (Sum.Argument.Kind = xkMemory) or Sum.IsParameter then
      Sum.Argument.Size := Size;
  end
  else if Accept('offset') then
  begin
    Sum := ReadFactor;
    if (Sum.Argument.Base <> NoRegister) or (Sum.Argument.Index <> NoRegister) or
      (Sum.Argument.Reference = reFrame) then
      Reject('this has no fixed address');
    Sum.Argument.Kind := xkImmediate;
  end
  else if Accept('short') or Accept('near') or Accept('rel') then
    Sum := ReadFactor
  else if Accept('not') then
    Sum := SumOf(Immediate(not NumberOf(ReadFactor)))
  else
    Result := False;
end;

function TOperandReader.ReadPrimary: TSum;
var
  Character: Char;
  Segment: Byte;
begin
  Result := SumOf(Immediate(Number));
  if Token in [atNumber, atText] then
  begin
    if Token = atText then
      Result.Argument.Value := 0;
    for Character in Spelling do
      Result.Argument.Value := Result.Argument.Value shl 8 + Ord(Character);
    Advance;
  end
  else if Accept('type') or Accept('sizeof') then
    Result := SumOf(Immediate(ReadFactor().ImpliedSize))
  else if Token = atName then
  begin
    if not Block.IsIntel or not ReadKeyword(Result) then
      Result := ReadName;
  end
  else if Accept('(') then
  begin
    Result := ReadSum;
    Expect(')');
  end
  else if Block.IsIntel and Accept('[') then
  begin
    Segment := AcceptSegment;
    Result := ReadSum;
    { In brackets, a float parameter is still its value, as it is where it lies on the stack. }
    if not Result.IsParameter or (Result.Argument.Kind <> xkRegister) or (Result.Argument.Base < Xmm0) then
      MakeAddress(Result);
    Result.SegmentPrefix := Segment;
    Expect(']');
  end
  else if Accept('-') then
    Result := SumOf(Immediate(-NumberOf(ReadFactor)))
  else if Accept('~') then
    Result := SumOf(Immediate(not NumberOf(ReadFactor)))
  else if Accept('+') then
    Result := ReadFactor
  else
    Reject('expected an operand');
end;

{ In Intel syntax, an index in brackets or a field after a dot adds to what stands before it. }
function TOperandReader.ReadFactor: TSum;
begin
  Inc(Depth);
  if Depth > DepthLimit then
    Reject('the operand is nested too deeply');
  Result := ReadPrimary;
  while Block.IsIntel and (IsAt('[') or (Token = atName) and (Spelling[1] = '.')) do
  begin
    if Token = atName then
      if Meanings.Contains(NameKey(Owner + Spelling)) then
        Spelling := Owner + Spelling
      else
        Spelling[1] := '&';
    AddTo(Result, ReadPrimary);
  end;
  Dec(Depth);
end;

function TOperandReader.ReadSum(Level: Integer): TSum;
var
  Operation: string;
begin
  Result := ReadFactor;
  while (Token in [atName, atSymbol]) and (LevelOf(Spelling, Block.IsTemplate) > Level) do
  begin
    Operation := Spelling;
    Advance;
    Combine(Operation, Result, ReadSum(LevelOf(Operation, Block.IsTemplate)));
  end;
end;

function TOperandReader.AcceptSegment: Byte;
begin
  Result := 0;
  if (Token <> atName) or (NextCharacter <> ':') then
    Exit;
  case TextFrom(Spelling, 1 + Ord(not Block.IsIntel)) of
    'fs': Result := $64;
    'gs': Result := $65;
    'cs', 'ds', 'es', 'ss': ;
  else
    Exit;
  end;
  Advance;
  Advance;
end;

function TOperandReader.ReadAttOperand: TSum;
var
  Index: TSum;
begin
  if Accept('$') then
  begin
    Result := ReadSum;
    if Result.Argument.Reference in [reSymbol, reLabel] then
      Result.Argument.Kind := xkImmediate;
    if Result.Argument.Kind <> xkImmediate then
      Reject('expected a constant');
    Exit;
  end;
  if StartsWith(Spelling, '%') then
    Exit(ReadRegister);
  Result := SumOf(Immediate(0));
  if not IsAt('(') or not (NextCharacter in ['%', ',']) then
    Result := ReadSum;
  if IsAt('(') or not Result.IsParameter then
    MakeAddress(Result);
  if not Accept('(') then
    Exit;
  if StartsWith(Spelling, '%') then
    AddTo(Result, ReadRegister)
  else if not IsAt(',') then
    AddTo(Result, ReadSum);
  if Accept(',') then
  begin
    Index := ReadRegister;
    if Accept(',') then
      Scale(Index, ReadSum);
    AddTo(Result, Index);
  end;
  Expect(')');
end;

function TOperandReader.ReadOperand: TSum;
var
  Segment: Byte;
begin
  Depth := 0;
  Owner := '';
  if Accept('st') or Accept('%st') then
  begin
    Result := SumOf(OnStack(0));
    if Accept('(') then
    begin
      Result.Argument.Base := NumberOf(ReadSum) and 7;
      Expect(')');
    end;
    Exit;
  end;
  if (Length(Spelling) = 3) and StartsWith(Spelling, 'st') and (Spelling[3] in ['0'..'7']) then
  begin
    Result := SumOf(OnStack(Ord(Spelling[3]) - Ord('0')));
    Advance;
    Exit;
  end;
  Segment := AcceptSegment;
  if Block.IsIntel then
    Result := ReadSum
  else
    Result := ReadAttOperand;
  if Segment <> 0 then
  begin
    MakeAddress(Result);
    Result.SegmentPrefix := Segment;
  end;
  if Result.Argument.Index = Rsp then
  begin
    if (Result.Argument.Scale <> 1) or (Result.Argument.Base = Rsp) or (Result.Argument.Reference = reFrame) then
      Reject('the stack pointer cannot be an index');
    Result.Argument.Index := Result.Argument.Base;
    Result.Argument.Base := Rsp;
  end;
  if (Result.Argument.Kind = xkMemory) and (Integer(Result.Argument.Value) <> Result.Argument.Value) then
    if Result.IsShort then
      Result.Argument.Value := Integer(Result.Argument.Value)
    else
      Reject('the displacement does not fit in 32 bits');
end;

end.
