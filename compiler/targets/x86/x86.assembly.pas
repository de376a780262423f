{ Reads the statements of inline assembly, and finds the form of each instruction.

  Selection reads a block, since it must know which registers the block changes. The statements wait here until the
  frame is laid out, and the emitter then encodes them. }
unit X86.Assembly;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Positions, Base.Vectors, IR.Assembly, X86.Arguments, X86.AssemblyOperands, X86.Encoder, X86.Forms;

type
  TAssemblyKind = (
    asInstruction,
    asLabel,        { its number is Arguments[0].Target }
    asJump,         { to Arguments[0], a label or a symbol, if Condition holds }
    asCountedJump,  { loop or jrcxz, whose opcode is Condition }
    asCall,         { of a label or a symbol }
    asData,         { Size bytes of Arguments[0] }
    asAlignment);   { to Size }

  TAssemblyStatement = record
    Kind: TAssemblyKind;
    Position: TPosition;
    Definition, Form, Size, Condition: Integer;
    Arguments: array[0..2] of TArgument;
  end;

  TAssemblyReader = class(TOperandReader)
  private
    Encoder: TEncoder;
    Definitions: TIntegerMap;
    { The statement being read. }
    Statement: TAssemblyStatement;
    Operands: array[0..2] of TSum;
    OperandCount: Integer;
    NameIsKnown, HasLocalCall: Boolean;
    procedure Add(Kind: TAssemblyKind);
    procedure AddData(const Argument: TArgument; Size: Integer);
    function SizeFor(const Form: TForm; Suffix: Integer): Integer;
    function TryDefinition(const Name: string; Suffix: Integer): Boolean;
    function TryName(const Name: string; Suffix: Integer): Boolean;
    function TryAttName(const Name: string): Boolean;
    function TryJump(const Name: string): Boolean;
    procedure ReadOperands;
    procedure ExtendResult;
    procedure ReadInstruction(const Name: string);
    procedure ReadData(Size: Integer; EndsWithZero: Boolean);
    function ReadDirective(const Name: string): Boolean;
    procedure ReadStatement;
  public
    { Those of all the routine's blocks. }
    Statements: specialize TVector<TAssemblyStatement>;
    HasCall: Boolean;
    constructor Create(AnEncoder: TEncoder);
    { Reports the faults in the text. Returns how many labels it has. }
    function Read(Source: TAssemblyBlock): Integer;
  end;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Text, Codegen.Assembler, Codegen.Registers, IR.Opcodes,
  X86.AssemblyTokens, X86.MoreForms, X86.Registers;

const
  NoCondition = -2;
  AddressSizePrefix = $67;

constructor TAssemblyReader.Create(AnEncoder: TEncoder);
var
  Index: Integer;
begin
  inherited Create;
  Encoder := AnEncoder;
  DefineMoreForms(Encoder.Table);
  for Index := 0 to Encoder.Table.Definitions.Count - 1 do
    Definitions.Put(NameKey(Encoder.Table.Definitions.Items[Index].Name), Index);
end;

function ConditionNamed(const Suffix: string): Integer;
begin
  case Suffix of
    'c', 'nae': Exit(ccBelow);
    'nc', 'nb': Exit(ccAboveOrEqual);
    'z': Exit(ccEqual);
    'nz': Exit(ccNotEqual);
    'na': Exit(ccBelowOrEqual);
    'nbe': Exit(ccAbove);
    'pe': Exit(ccParity);
    'po': Exit(ccNoParity);
    'nge': Exit(ccLess);
    'nl': Exit(ccGreaterOrEqual);
    'ng': Exit(ccLessOrEqual);
    'nle': Exit(ccGreater);
  end;
  for Result := 0 to High(ConditionSuffixes) do
    if ConditionSuffixes[Result] = Suffix then
      Exit;
  Result := NoCondition;
end;

procedure TAssemblyReader.Add(Kind: TAssemblyKind);
begin
  Statement.Kind := Kind;
  Statements.Add(Statement);
end;

procedure TAssemblyReader.AddData(const Argument: TArgument; Size: Integer);
var
  Data: TAssemblyStatement;
begin
  Data := Statement;
  Data.Kind := asData;
  Data.Size := Size;
  Data.Arguments[0] := Argument;
  Statements.Add(Data);
end;

{ The size that the operands give a form, or zero if they disagree or leave it open. A variable's own size counts only
  where nothing states one. }
function TAssemblyReader.SizeFor(const Form: TForm; Suffix: Integer): Integer;
var
  Index, Stated, Fixed: Integer;
  Implied: Int64;
  HasNarrowSource: Boolean;
begin
  if Form.Sizes = High(Cardinal) then
    Exit(4);
  Result := 0;
  Implied := 0;
  HasNarrowSource := False;
  for Index := 0 to OperandCount - 1 do
  begin
    Stated := Operands[Index].Argument.Size;
    Fixed := SizeOfPattern(Form, Index, -1);
    if Fixed > 0 then
    begin
      HasNarrowSource := Form.Patterns[Index] <> paCount;
      if (Stated = 0) and (Form.RegisterOperand >= 0) then
        Stated := Operands[Index].ImpliedSize and $FF;
      if HasNarrowSource and (Stated <> Fixed) and ((Stated <> 0) or (Fixed < 4) and (Form.RegisterOperand >= 0)) then
        Exit(0);
    end
    else if Fixed < 0 then
    begin
      if (Stated <> 0) and (Result <> 0) and (Stated <> Result) then
        Exit(0);
      if Stated <> 0 then
        Result := Stated;
      if Operands[Index].Argument.Kind = xkMemory then
        Implied := Operands[Index].ImpliedSize;
    end;
  end;
  if (Suffix <> 0) and (Result <> 0) and (Suffix <> Result) and not HasNarrowSource then
    Exit(0);
  if Result = 0 then
    Result := Suffix;
  if (Result = 0) and (Form.Sizes and (Form.Sizes - 1) = 0) and (Implied = 0) or
    (Result = 0) and (Form.Flags * [ffSized, ffNoWide] = [ffSized, ffNoWide]) then
    Result := HighestBit(Form.Sizes);
  if (Result = 0) and (Implied <= 10) then
    Result := Implied;
  if (Result = 0) and (Implied = 0) and (Form.Patterns[0] = paVector) then
    Result := 4;
end;

function TAssemblyReader.TryDefinition(const Name: string; Suffix: Integer): Boolean;
var
  Arguments: TArguments;
  Definition, Form, Index: Integer;
begin
  Result := False;
  if not Definitions.Find(NameKey(Name), Definition) then
    Exit;
  NameIsKnown := True;
  for Index := 0 to 2 do
  begin
    Statement.Arguments[Index] := Operands[Index].Argument;
    Arguments[Index] := @Statement.Arguments[Index];
  end;
  for Form := Encoder.Table.Definitions[Definition].FirstForm to Encoder.Table.Definitions[Definition].LastForm do
  begin
    Statement.Definition := Definition;
    Statement.Form := Form;
    Statement.Size := SizeFor(Encoder.Table.Forms.Items[Form], Suffix);
    if (Statement.Size > 0) and Encoder.Fits(Encoder.Table.Forms.Items[Form], Statement.Size, Arguments) then
    begin
      if Name = 'cpuid' then
        Named := Named or Only(Rbx);
      HasCall := HasCall or (Definition = Ord(mnCall));
      Add(asInstruction);
      Exit(True);
    end;
  end;
end;

{ Knows the names that hold a condition, and the short ways to write some instructions. }
function TAssemblyReader.TryName(const Name: string; Suffix: Integer): Boolean;
const
  Families: array[0..1] of string = ('set', 'cmov');
  Predicates: array[0..7] of string = ('eq', 'lt', 'le', 'unord', 'neq', 'nlt', 'nle', 'ord');
var
  Index: Integer;
begin
  for Index := 0 to High(Families) do
    if StartsWith(Name, Families[Index]) then
    begin
      Statement.Condition := ConditionNamed(TextFrom(Name, Length(Families[Index]) + 1));
      Exit((Statement.Condition <> NoCondition) and TryDefinition(Families[Index], Suffix));
    end;
  for Index := 0 to High(Predicates) do
    if (OperandCount = 2) and (Copy(Name, 1, Length(Name) - 2) = 'cmp' + Predicates[Index]) then
    begin
      Operands[2] := SumOf(Immediate(Index));
      Exit(TryDefinition('cmp' + TextFrom(Name, Length(Name) - 1), Suffix));
    end;
  Result := TryDefinition(Name, Suffix) or (Name = 'movsx') and TryDefinition('movsxd', Suffix);
  if Result then
    Exit;
  if (Name = 'imul') and (OperandCount = 2) and (Operands[1].Argument.Kind = xkImmediate) then
  begin
    Operands[2] := Operands[1];
    Operands[1] := Operands[0];
    Result := TryDefinition(Name, Suffix);
  end
  else if (OperandCount = 1) and (Length(Name) = 3) and (Pos(Name, 'shl shr sal sar rol ror rcl rcr') > 0) then
  begin
    Operands[1] := SumOf(Immediate(1));
    Result := TryDefinition(Name, Suffix);
  end
  else if (OperandCount = 1) and (Operands[0].Argument.Kind = xkStack) and EndsWith(Name, 'p') then
  begin
    Operands[1] := SumOf(OnStack(0));
    Result := TryDefinition(Name, Suffix);
  end;
end;

function SizeOfSuffix(Letter: Char; IsFloat: Boolean): Integer;
const
  IntegerSizes: array[0..5] of Integer = (0, 1, 2, 2, 4, 8);
  FloatSizes: array[0..3] of Integer = (0, 4, 8, 10);
begin
  if IsFloat then
    Result := FloatSizes[FirstIndexOf(Letter, 'slt')]
  else
    Result := IntegerSizes[FirstIndexOf(Letter, 'bwslq')];
end;

{ AT&T names end in the operands' size. For the x87 they also exchange the plain and the reversed subtraction and
  division whenever the result goes to another place than st(0). }
function TAssemblyReader.TryAttName(const Name: string): Boolean;
var
  Stem: string;
  Last, Index: Integer;
begin
  Last := Length(Name);
  Stem := Copy(Name, 1, Last - 1);
  case Name of
    'cbtw': Exit(TryName('cbw', 0));
    'cwtl': Exit(TryName('cwde', 0));
    'cltq': Exit(TryName('cdqe', 0));
    'cwtd': Exit(TryName('cwd', 0));
    'cltd': Exit(TryName('cdq', 0));
    'cqto': Exit(TryName('cqo', 0));
    'movsl', 'stosl', 'lodsl', 'scasl', 'cmpsl': Exit(TryName(Stem + 'd', 0));
    'fildll', 'fistpll', 'fisttpll': Exit(TryName(Copy(Name, 1, Last - 2), 8));
    'fsubp', 'fdivp': Exit(TryName(Stem + 'rp', 0));
    'fsubrp', 'fdivrp': Exit(TryName(Copy(Name, 1, 4) + 'p', 0));
    'fsub', 'fdiv', 'fsubr', 'fdivr':
      if (OperandCount = 2) and (Operands[0].Argument.Base <> 0) then
        Exit(TryName(Copy(Name + 'r', 1, 9 - Last), 0));
    'crc32b', 'crc32w':
      Operands[1].ImpliedSize := SizeOfSuffix(Name[Last], False);
    'crc32l', 'crc32q':
      Operands[1].ImpliedSize := 0;
    'movzbw', 'movzbl', 'movzbq', 'movzwl', 'movzwq', 'movsbw', 'movsbl', 'movsbq', 'movswl', 'movswq', 'movslq':
      begin
        Operands[1].ImpliedSize := SizeOfSuffix(Name[5], False);
        Exit(TryName(Copy(Name, 1, 4) + 'x', 0));
      end;
  end;
  Result := TryName(Name, 0);
  Last := SizeOfSuffix(Name[Last], (Name[1] = 'f') and (Name[2] <> 'i'));
  if Result or (Last = 0) then
    Exit;
  Result := TryName(Stem, Last);
  if Result then
    Exit;
  { The register of a parameter takes the size that the suffix asks for. }
  for Index := 0 to OperandCount - 1 do
    if Operands[Index].IsParameter and (Operands[Index].Argument.Kind = xkRegister) then
      Operands[Index].Argument.Size := Last;
  Result := TryName(Stem, Last);
end;

function TAssemblyReader.TryJump(const Name: string): Boolean;
var
  Kind: TAssemblyKind;
  Target: TArgument;
begin
  Target := Operands[0].Argument;
  if (OperandCount <> 1) or not (Target.Reference in [reSymbol, reLabel]) or (Target.Base <> NoRegister) or
    (Target.Index <> NoRegister) or (Target.Kind = xkMemory) and (Block.IsIntel or (Target.Size <> 0)) then
    Exit(False);
  Kind := asCountedJump;
  case Name of
    'loopne', 'loopnz': Statement.Condition := $E0;
    'loope', 'loopz': Statement.Condition := $E1;
    'loop': Statement.Condition := $E2;
    'jrcxz', 'jecxz': Statement.Condition := $E3;
    'call', 'callq': Kind := asCall;
  else
    Kind := asJump;
    Statement.Condition := ConditionNamed(TextFrom(Name, 2));
    if (Name = 'jmp') or (Name = 'jmpq') then
      Statement.Condition := Always;
    if (Name[1] <> 'j') or (Statement.Condition = NoCondition) then
      Exit(False);
  end;
  if (Target.Value <> 0) or (Kind = asCountedJump) and (Target.Reference <> reLabel) then
    Reject('expected a label');
  if Name = 'jecxz' then
    AddData(Immediate(AddressSizePrefix), 1);
  HasCall := HasCall or (Kind = asCall);
  HasLocalCall := HasLocalCall or (Kind = asCall) and (Target.Reference = reLabel);
  Statement.Arguments[0] := Target;
  Add(Kind);
  Result := True;
end;

{ Leaves them in Intel's order. The star of an indirect jump states the size of its memory. }
procedure TAssemblyReader.ReadOperands;
var
  Index: Integer;
  IsIndirect: Boolean;
  Operand: TSum;
begin
  for Index := 0 to High(Operands) do
    Operands[Index] := SumOf(NoArgument);
  OperandCount := 0;
  while not (Token in [atEnd, atSeparator]) do
  begin
    if OperandCount > 0 then
      Expect(',');
    if OperandCount > High(Operands) then
      Reject('no instruction here has more than three operands');
    IsIndirect := Accept('*');
    Operand := ReadOperand;
    if IsIndirect then
      Operand.Argument.Size := Encoder.WordSize;
    if Operand.SegmentPrefix <> 0 then
      AddData(Immediate(Operand.SegmentPrefix), 1);
    if Operand.IsShort and (Encoder.WordSize = 8) then
      AddData(Immediate(AddressSizePrefix), 1);
    if Block.IsIntel then
      Operands[OperandCount] := Operand
    else
    begin
      Operands[2] := Operands[1];
      Operands[1] := Operands[0];
      Operands[0] := Operand;
    end;
    Inc(OperandCount);
  end;
end;

{ Lathe's callers count on this, and fpc's do not. A return after a call of a label may be only from that call. }
procedure TAssemblyReader.ExtendResult;
const
  Names: array[Boolean] of string = ('movzx', 'movsx');
begin
  OperandCount := 2;
  Operands[0] := SumOf(InRegister(Rax));
  Operands[1] := Operands[0];
  Operands[2] := SumOf(NoArgument);
  Operands[0].Argument.Size := 4;
  Operands[1].Argument.Size := WidthSizes[Block.ResultWidth];
  TryDefinition(Names[Block.ResultWidth in SignedWidths], 0);
end;

procedure TAssemblyReader.ReadInstruction(const Name: string);
begin
  if StartsWith(Name, 'v') and (Name <> 'vzeroupper') then
  begin
    NotImplemented(Statement.Position, 'the instruction ''' + Name + '''');
    SkipStatement;
    Exit;
  end;
  if StartsWith(Name, 'ret') and (Block.ResultWidth <> wdWhole) and not HasLocalCall then
    ExtendResult;
  ReadOperands;
  NameIsKnown := False;
  if TryJump(Name) or Block.IsIntel and TryName(Name, 0) or not Block.IsIntel and TryAttName(Name) then
    Exit;
  Position := Statement.Position;
  if NameIsKnown then
    Reject('''' + Name + ''' does not take these operands, or their size is not clear');
  Reject('unknown instruction ''' + Name + '''');
end;

procedure TAssemblyReader.ReadData(Size: Integer; EndsWithZero: Boolean);
var
  Character: Char;
  Item: TArgument;
begin
  repeat
    if (Token = atText) and (Size = 1) and (Length(Spelling) <> 1) then
    begin
      for Character in Spelling do
        AddData(Immediate(Ord(Character)), 1);
      Advance;
    end
    else
    begin
      Item := ReadSum.Argument;
      if (Item.Base <> NoRegister) or (Item.Index <> NoRegister) or (Item.Reference = reFrame) or
        (Item.Reference <> reNone) and (Size < 4) then
        Reject('expected a constant');
      if (Size < 8) and (QWord(Item.Value + Int64(1) shl (8 * Size - 1)) >= QWord(3) shl (8 * Size - 1)) then
        Reject('the constant does not fit');
      Item.Kind := xkImmediate;
      AddData(Item, Size);
    end;
    if EndsWithZero then
      AddData(Immediate(0), 1);
  until not Accept(',');
end;

function TAssemblyReader.ReadDirective(const Name: string): Boolean;
const
  LargestAlignment = 4096;
var
  Boundary: Int64;
begin
  Result := True;
  case Name of
    'db', '.byte', '.ascii': ReadData(1, False);
    '.asciz', '.string': ReadData(1, True);
    'dw', '.word', '.short': ReadData(2, False);
    'dd', '.long', '.int': ReadData(4, False);
    'dq', '.quad': ReadData(8, False);
    '.noframe': ;
    'align', '.align', '.balign', '.p2align':
      begin
        Boundary := ReadSum.Argument.Value;
        if Name = '.p2align' then
          Boundary := Int64(1) shl (Boundary and 63);
        if (Boundary < 1) or (Boundary > LargestAlignment) or not IsPowerOfTwo(Boundary) then
          Reject('the alignment must be a power of two, up to ' + IntegerText(LargestAlignment));
        Statement.Size := Boundary;
        Add(asAlignment);
        SkipStatement;
      end;
    'lock', 'rep', 'repe', 'repz', 'repne', 'repnz':
      begin
        OperandCount := 0;
        Operands[0] := SumOf(NoArgument);
        Operands[1] := Operands[0];
        Operands[2] := Operands[0];
        TryDefinition(Name, 0);
        Exit;
      end;
  else
    Exit(False);
  end;
  if not (Token in [atEnd, atSeparator]) then
    Reject('expected the end of the line');
end;

procedure TAssemblyReader.ReadStatement;
var
  Name: string;
  Defined: Integer;
begin
  Statement := Default(TAssemblyStatement);
  Statement.Position := Position;
  if Token <> atName then
    Reject('expected an instruction or a label');
  Name := Spelling;
  if NextCharacter = ':' then
  begin
    Defined := LabelNamed(Name);
    if Labels.Items[Defined].IsDefined then
      Reject('the label ''' + Name + ''' is defined twice');
    Labels.Items[Defined].IsDefined := True;
    Statement.Arguments[0] := AtLabel(Defined);
    Add(asLabel);
    Advance;
    Advance;
    Exit;
  end;
  Advance;
  if not ReadDirective(Name) then
    ReadInstruction(Name);
end;

function TAssemblyReader.Read(Source: TAssemblyBlock): Integer;
var
  Index, First: Integer;
  IsRight: Boolean;
begin
  First := Statements.Count;
  HasCall := False;
  HasLocalCall := False;
  IsRight := True;
  StartScanning(Source);
  while Token <> atEnd do
    try
      if Token = atSeparator then
        Advance
      else
        ReadStatement;
    except
      on EAssemblyFault do
      begin
        IsRight := False;
        SkipStatement;
      end;
    end;
  for Index := 0 to Labels.Count - 1 do
    if not Labels.Items[Index].IsDefined then
    begin
      IsRight := False;
      Error(Labels.Items[Index].FirstUse, 'unknown name ''' + Labels.Items[Index].Name + '''');
    end;
  if not IsRight then
    Statements.Count := First;
  Result := Labels.Count;
end;

end.
