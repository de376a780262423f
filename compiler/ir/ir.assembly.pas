{ A block of inline assembly, on its way from a front end to a target.

  The front end cannot read the text, and the target cannot look up names. So the front end binds each name in the text
  that means something in its scope, and the target reads the text only if the routine is emitted. In the IR the
  block is an inAssembly: argument 0 is a gkFact whose Origin is the block, and the bindings refer to the others. }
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
  end;

implementation

end.
