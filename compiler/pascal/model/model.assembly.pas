{ An `asm` block after checking: its text, which only a target can read, and what the names in it mean. }
unit Model.Assembly;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, Model.Symbols;

type
  TAssemblyName = record
    { In lower case, with its dots. }
    Name: AnsiString;
    { A variable or a routine. Nil for a constant, a type or a field, which stand for the number Offset. }
    Symbol: TSymbol;
    Offset, Size: Int64;
    { Whether a field of the variable is meant. }
    HasField: Boolean;
  end;

  TAssemblySource = class
  public
    Text: AnsiString;
    Position: TPosition;
    IsIntel: Boolean;
    Names: specialize TVector<TAssemblyName>;
  end;

implementation

end.
