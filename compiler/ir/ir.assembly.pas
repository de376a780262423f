{ A block of inline assembly, on its way from a front end to a target.

  The front end cannot read the text, and the target cannot look up names. So the front end binds each name in the text
  that means something in its scope, and the target reads the text only if the routine is emitted. In the IR the
  block is an inAssembly: argument 0 is a gkFact whose Origin is the block, and the bindings refer to the others.

  A block from C is a template, as GNU has it. Its argument 1 is a slot with a cell for each operand, which holds the
  operand's value before and after, or its address. }
unit IR.Assembly;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, IR.Opcodes;

type
  TBindingKind = (
    bnNumber,     { Offset: a constant, the offset of a field, or zero for a type }
    bnVariable,   { the memory at Offset from Argument, which is the address of a slot or a global }
    bnRoutine,    { Argument is its address }
    bnParameter,  { Argument, where the calling convention puts it }
    bnReferent);  { the memory at Offset from the address that such a parameter holds }

  TBinding = record
    { In lower case, with its dots if it has any. }
    Name: string;
    Kind: TBindingKind;
    Argument: Integer;
    Offset: Int64;
    { Of the variable, field or type; zero for none. }
    Size: Int64;
  end;

  TTemplateForm = (tfValue, tfMemory, tfConstant);

  TTemplateOperand = record
    { Either name may be empty. The register is the one that its variable was declared in. }
    Name, Constraint, RegisterName: string;
    Form: TTemplateForm;
    IsOutput: Boolean;
    Size, Number: Int64;
  end;

  TConstraintLetters = set of Char;

  TAssemblyBlock = class
  public
    Text: string;
    { Of the first character. }
    Position: TPosition;
    IsIntel: Boolean;
    { The block is all of its routine. Arguments 1 to ParameterCount are the routine's parameters, the block leaves the
      result where a routine does, and it saves the preserved registers itself. }
    IsWholeRoutine: Boolean;
    ParameterCount: Integer;
    { For a narrow result: how it must be extended wherever the block returns by itself. }
    ResultWidth: TWidth;
    { The programmer asked for no frame. }
    IsBare: Boolean;
    Bindings: specialize TVector<TBinding>;
    { The text is a template, or was made from one, and so all of it lies at Position. }
    IsTemplate: Boolean;
    { A template in which a percent sign is nothing special. }
    IsLiteral: Boolean;
    Operands: specialize TVector<TTemplateOperand>;
    Clobbers: TStrings;
    { An input whose constraint names an output shares that one's cell. }
    function CellOf(Operand: Integer): Integer;
  end;

const
  OperandStride = 16;
  ConstraintMarks = ['=', '+', '&', '%', ',', '?', '!', '*', ' '];
  MemoryLetters = ['m', 'o', 'V'];
  ConstantLetters = ['i', 'n', 'I'..'P'];

function LettersOf(const Constraint: string): TConstraintLetters;

implementation

uses Base.Text;

function TAssemblyBlock.CellOf(Operand: Integer): Integer;
var
  Wanted: string;
begin
  Wanted := Operands[Operand].Constraint;
  Wanted := TextFrom(Wanted, 1 + Ord(StartsWith(Wanted, '%'))) + ',';
  for Result := 0 to Operand - 1 do
    if Operands[Result].IsOutput and (StartsWith(Wanted, IntegerText(Result) + ',')
      or StartsWith(Wanted, '[' + Operands[Result].Name + '],')) then
      Exit;
  Result := Operand;
end;

function LettersOf(const Constraint: string): TConstraintLetters;
var
  Letter: Char;
begin
  Result := [];
  if FirstIndexOf('[', Constraint) = 0 then
    for Letter in Constraint do
      Include(Result, Letter);
end;

end.
