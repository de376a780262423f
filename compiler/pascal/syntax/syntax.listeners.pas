{ All that the parser knows of the phases after it.

  Declarations are handed over one at a time, since a directive on the next line may ask about them. The listener
  drives the parser through a module in steps (see Syntax.Parser), and loads the used units between the steps, so a
  long chain of units needs no recursion. }
unit Syntax.Listeners;

{$mode objfpc}{$H+}{$packenum 1}

interface

uses Syntax.Tree;

type
  TAnswerKind = (akUnknown, akBoolean, akInteger, akReal, akText, akSet);

  { A value in the expression of a $if. }
  TAnswer = record
    Kind: TAnswerKind;
    Number: Int64;  // 0 or 1 for a Boolean; the bits of a Double for akReal
    Text: AnsiString;  // for akSet, its members as characters
  end;

  { A question may come at any time, even before the heading. Its Path is an nkName, or nkMember nodes over one. It
    reports no error: the parser does that for akUnknown. }
  TListener = class
  public
    { Takes one declaration of the module's outermost level, a routine with its whole body. }
    procedure Declare(Declaration: PNode); virtual; abstract;
    { Takes the folder of a $unitpath, already joined to the folder of the file that names it. }
    procedure AddUnitPath(const Folder: AnsiString); virtual; abstract;
    { Arity counts the parameters of a generic, as in `TMap<,>`, and is 0 for anything else. }
    function IsDeclared(Path: PNode; Arity: Integer): Boolean; virtual; abstract;
    { The value of a constant, or for an nkCall that of SizeOf, High, Low or Ord of its one argument. }
    function Evaluate(Question: PNode): TAnswer; virtual; abstract;
  end;

implementation

end.
