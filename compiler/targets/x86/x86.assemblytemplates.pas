{ Turns one of GNU's templates into plain assembly in AT&T syntax.

  Each operand gets a register that its constraint allows, or else stays in its cell. The text then loads the inputs
  from their cells, runs the template, and stores the outputs, so the register allocator sees one opaque block. }
unit X86.AssemblyTemplates;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Registers, IR.Assembly;

{ Reports the template's faults. Destroyed is what the block changes, whether its text names that or not. }
function Expanded(Source: TAssemblyBlock; WordSize: Integer; out Destroyed: TRegisterSet): TAssemblyBlock;

implementation

uses Base.BitSets, Base.Diagnostics, Base.Maps, Base.Text, X86.Registers;

const
  CellsName = '__operands';
  Digits = ['0'..'9'];
  WordParts = ['0'..'9', 'A'..'Z', 'a'..'z', '_', '.'];

type
  TExpander = class
    Source: TAssemblyBlock;
    WordSize: Integer;
    { By operand. NoRegister for a constant, or for a value that stays in its cell. }
    Places: array of TRegister;
    Taken: TRegisterSet;
    Cursor: PChar;
    function RegisterNamed(const Name: string): TRegister;
    function Allowed(const Operand: TTemplateOperand): TRegisterSet;
    procedure Choose(Index: Integer; Choices: TRegisterSet);
    procedure ChooseRegisters;
    function Cell(Index: Integer; Offset: Integer = 0): string;
    function Transfer(Index: Integer; IsStore: Boolean): string;
    function OperandText(Index: Integer; Modifier: Char): string;
    function ReadOperand: string;
    function Substituted: string;
  end;

function TExpander.RegisterNamed(const Name: string): TRegister;
var
  Power: Integer;
begin
  for Result := Rax to Xmm0 + 15 do
    for Power := 0 to 3 do
      if RegisterName(Result, 1 shl Power) = TextFrom(Name, 1 + Ord(StartsWith(Name, '%'))) then
        Exit;
  Result := NoRegister;
end;

function TExpander.Allowed(const Operand: TTemplateOperand): TRegisterSet;
const
  Names: string = 'acdb??SD';
var
  Letter: Char;
  Integers: TRegisterSet;
begin
  Result := 0;
  Integers := Span(Rax, 2 * WordSize - 1) and not Span(Rsp, Rbp);
  if Operand.Form = tfMemory then
    Exit(Integers);
  if RegisterNamed(Operand.RegisterName) <> NoRegister then
    Exit(Only(RegisterNamed(Operand.RegisterName)));
  for Letter in Operand.Constraint do
    case Letter of
      'a'..'d', 'S', 'D': Result := Result or Only(FirstIndexOf(Letter, Names) - 1);
      'A': Result := Result or Only(Rax);
      'r', 'g', 'l', 'p', 'X': Result := Result or Integers;
      'R': Result := Result or Integers and Span(Rax, Rdi);
      'q', 'Q': Result := Result or Span(Rax, Rbx);
      'x', 'v': Result := Result or Span(Xmm0, Xmm0 + 2 * WordSize - 1);
    end;
  if (WordSize = 8) and ('q' in LettersOf(Operand.Constraint)) then
    Result := Result or Integers;
  if (Operand.Size > WordSize) and not ('A' in LettersOf(Operand.Constraint)) then
    Result := Result and not Integers;
end;

{ An input and an output may both ask for one register. Those that a routine must preserve are taken last. }
procedure TExpander.Choose(Index: Integer; Choices: TRegisterSet);
var
  Operand: TTemplateOperand;
begin
  Operand := Source.Operands[Index];
  if CountBits(Choices) > 1 then
    Choices := Narrowed(Choices and not Taken, not (Only(Rbx) or Span(R12, R15)));
  if Choices <> 0 then
    Places[Index] := TakeRegister(Choices)
  else if (Operand.Form = tfMemory) or (LettersOf(Operand.Constraint) * (MemoryLetters + ['g', 'X']) = []) then
    NotImplemented(Source.Position, 'meeting the constraint ''' + Operand.Constraint + ''' for this operand');
  if Places[Index] <> NoRegister then
    Taken := Taken or Only(Places[Index]);
  if (Places[Index] = Rax) and (Operand.Size > WordSize) and (Operand.Form = tfValue) then
    Taken := Taken or Only(Rdx);
end;

{ The operands that have the fewest choices choose first. }
procedure TExpander.ChooseRegisters;
var
  Index, Count: Integer;
  Clobbered: TRegister;
begin
  for Index := 0 to Source.Clobbers.Count - 1 do
  begin
    Clobbered := RegisterNamed(Source.Clobbers[Index]);
    if Clobbered = Rbp then
      NotImplemented(Source.Position, 'assembly that changes the frame pointer')
    else if (Clobbered <> NoRegister) and (Clobbered <> Rsp) then
      Taken := Taken or Only(Clobbered);
  end;
  SetLength(Places, Source.Operands.Count);
  for Index := 0 to High(Places) do
    Places[Index] := NoRegister;
  for Count := 0 to 2 * Xmm0 do
    for Index := 0 to High(Places) do
      if (Source.CellOf(Index) = Index) and (Source.Operands[Index].Form <> tfConstant)
        and (CountBits(Allowed(Source.Operands[Index])) = Count) then
        Choose(Index, Allowed(Source.Operands[Index]));
  for Index := 0 to High(Places) do
    Places[Index] := Places[Source.CellOf(Index)];
end;

function TExpander.Cell(Index, Offset: Integer): string;
begin
  Result := CellsName + '+' + IntegerText(OperandStride * Source.CellOf(Index) + Offset);
end;

{ Between an operand's cell and its register. }
function TExpander.Transfer(Index: Integer; IsStore: Boolean): string;

  function Line(const Name: string; Place: TRegister; Size, Offset: Integer): string;
  begin
    if IsStore then
      Result := Name + ' %' + RegisterName(Place, Size) + ',' + Cell(Index, Offset) + #10
    else
      Result := Name + ' ' + Cell(Index, Offset) + ',%' + RegisterName(Place, Size) + #10;
  end;

const
  FloatMoves: array[0..2] of string = ('movss', 'movsd', 'movups');
  Extensions: array[1..2] of string = ('movzbl', 'movzwl');
var
  Size: Int64;
begin
  Size := Source.Operands[Index].Size;
  if Source.Operands[Index].Form = tfMemory then
    Size := WordSize;
  if Places[Index] = NoRegister then
    Result := ''
  else if Places[Index] >= Xmm0 then
    Result := Line(FloatMoves[Ord(Size > 4) + Ord(Size > 8)], Places[Index], 16, 0)
  else if Size > WordSize then
    Result := Line('mov', Rax, WordSize, 0) + Line('mov', Rdx, WordSize, WordSize)
  else if (Size in [1, 2]) and not IsStore then
    Result := Line(Extensions[Size], Places[Index], 4, 0)
  else
    Result := Line('mov', Places[Index], 4 + 4 * Ord(Size > 4), 0);
end;

function TExpander.OperandText(Index: Integer; Modifier: Char): string;
const
  Suffixes: string = 'bw?l???q';
var
  Operand: TTemplateOperand;
  Size: Integer;
begin
  Operand := Source.Operands[Index];
  Size := 8;
  while (Size > 1) and (Size >= 2 * Operand.Size) or (Size > WordSize) do
    Size := Size div 2;
  if Modifier in ['b', 'w', 'k', 'q'] then
    Size := FirstIndexOf(Modifier, 'bw?k???q');
  if Modifier = 'z' then
    Result := Suffixes[Size]
  else if Operand.Form = tfConstant then
    Result := Repeated('$', Ord(not (Modifier in ['a', 'c', 'n', 'P'])))
      + IntegerText(Operand.Number * (1 - 2 * Ord(Modifier = 'n')))
  else if Places[Index] = NoRegister then
    Result := Cell(Index)
  else if (Operand.Form = tfMemory) or (Modifier = 'a') then
    Result := Repeated('8', Ord(Modifier = 'H')) + '(%' + RegisterName(Places[Index], WordSize) + ')'
  else if Modifier = 'h' then
    Result := '%' + RegisterName(Places[Index], 1)[1] + 'h'
  else
    Result := '%' + RegisterName(Places[Index], Size);
end;

{ The cursor is past the percent sign. Labels belong to one block, so any number makes a name unique. }
function TExpander.ReadOperand: string;
var
  Modifier: Char;
  Index: Integer;
  Number: Int64;
  Start: PChar;
begin
  Modifier := Cursor^;
  Inc(Cursor, Ord(not (Modifier in Digits + ['[', #0])));
  case Modifier of
    '%', '{', '|', '}': Exit(Modifier);
    '=': Exit('0');
  end;
  Start := Cursor;
  Inc(Cursor, Ord(Start^ = '['));
  while (Cursor^ in Digits) or (Start^ = '[') and (Cursor^ in WordParts) do
    Inc(Cursor);
  if not ParseNatural(TextOfBytes(Start, Cursor - Start), Number) then
    Number := -1;
  Inc(Cursor, Ord((Start^ = '[') and (Cursor^ = ']')));
  for Index := 0 to High(Places) do
    if ((Index = Number) or ('[' + Source.Operands[Index].Name + ']' = TextOfBytes(Start, Cursor - Start)))
      and (Modifier in Digits + ['[', 'a', 'b', 'c', 'h', 'H', 'k', 'n', 'P', 'q', 'w', 'z']) then
      Exit(OperandText(Index, Modifier));
  Error(Source.Position, 'a ''%'' in the template names no operand, or has a modifier that is not known');
  Result := '0';
end;

{ Of the dialects that stand between braces, the first is AT&T's. }
function TExpander.Substituted: string;
var
  Text: TTextBuilder;
  InDialects: Boolean;
begin
  Text.Clear;
  InDialects := False;
  Cursor := PChar(Source.Text);
  while Cursor^ <> #0 do
  begin
    Inc(Cursor);
    if Source.IsLiteral or not (Cursor[-1] in ['%', '{', '|', '}']) or (Cursor[-1] = '|') and not InDialects then
      Text.AddChar(Cursor[-1])
    else if Cursor[-1] = '%' then
      Text.Add(ReadOperand)
    else if Cursor[-1] <> '|' then
      InDialects := Cursor[-1] = '{'
    else
      while not (Cursor^ in ['}', #0]) do
        Inc(Cursor);
  end;
  Result := Text.ToText;
end;

{ Drops C's comments, and gives a name to each numbered label: `1:`, which `1b` and `1f` mean after and before it. }
function WithPlainLabels(const Written: string): string;
var
  Text: TTextBuilder;
  Counts: TIntegerMap;
  Start, Stop: PChar;
  Number: Int64;
begin
  Text.Clear;
  Counts.Clear;
  Stop := PChar(Written);
  while Stop^ <> #0 do
  begin
    Start := Stop;
    repeat
      Inc(Stop);
    until not (Start^ in WordParts) or not (Stop^ in WordParts);
    if (Start^ = '/') and (Stop^ = '*') then
      repeat
        Inc(Stop);
      until (Stop^ = #0) or (Stop > Start + 3) and (Stop[-2] = '*') and (Stop[-1] = '/')
    else if (Stop^ = ':') and ParseNatural(TextOfBytes(Start, Stop - Start), Number) then
    begin
      Counts.Put(Number, Counts.Get(Number, 0) + 1);
      Text.Add('__' + IntegerText(Number) + '_' + IntegerText(Counts.Get(Number, 0)));
    end
    else if (Stop[-1] in ['b', 'f']) and ParseNatural(TextOfBytes(Start, Stop - Start - 1), Number) then
      Text.Add('__' + IntegerText(Number) + '_' + IntegerText(Counts.Get(Number, 0) + Ord(Stop[-1] = 'f')))
    else
      Text.AddBytes(Start, Stop - Start);
  end;
  Result := Text.ToText;
end;

function Expanded(Source: TAssemblyBlock; WordSize: Integer; out Destroyed: TRegisterSet): TAssemblyBlock;
var
  Expander: TExpander;
  Index: Integer;
  Loads, Stores: string;
  Cells: TBinding;
begin
  Expander := TExpander.Create;
  Expander.Source := Source;
  Expander.WordSize := WordSize;
  Expander.ChooseRegisters;
  Loads := '';
  Stores := '';
  for Index := 0 to Source.Operands.Count - 1 do
  begin
    if (Source.Operands[Index].Form = tfMemory) or not ('=' in LettersOf(Source.Operands[Index].Constraint)) then
      Loads := Loads + Expander.Transfer(Index, False);
    if (Source.Operands[Index].Form = tfValue) and Source.Operands[Index].IsOutput then
      Stores := Stores + Expander.Transfer(Index, True);
  end;
  Result := TAssemblyBlock.Create;
  Result.Text := Loads + WithPlainLabels(Expander.Substituted) + #10 + Stores;
  Result.Position := Source.Position;
  Result.IsTemplate := True;
  Cells := Default(TBinding);
  Cells.Name := CellsName;
  Cells.Kind := bnVariable;
  Cells.Argument := 1;
  if Source.Operands.Count > 0 then
    Result.Bindings.Add(Cells);
  Destroyed := Expander.Taken;
  Expander.Free;
end;

end.
