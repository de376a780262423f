{ Where the checker is, and how it reports what is wrong there.

  Checking runs on one thread, so its place is one global record rather than a parameter of every routine. A
  specialization can start a new check in the middle of another; Check.Bodies saves and restores the record for that.

  A wrong expression becomes an ekError. Whoever meets one gives up without a word, so one fault gives one message. }
unit Check.State;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Syntax.Switches, Syntax.Tree, Model.Checked, Model.Context, Model.Symbols;

type
  TSite = record
    Scope: TScope;
    { Nil in a declaration. }
    Routine: TRoutineSymbol;
    { Those of the node in focus, which new nodes take. }
    Position: TPosition;
    Switches: PSwitches;
    { Anywhere but at the start of a statement. There Delphi reads a function's own name as a call. }
    InValue: Boolean;
    { In SizeOf and its kin, where a field needs no instance. }
    WantsTypeOnly: Boolean;
    { The literal that takes the sign in `-2.ToString`. }
    Negated: PNode;
    { Where this check's entries in Temporaries start. }
    FirstTemporary: Integer;
    BodyFlags: TBodyFlags;
    { The loops that Break could leave, and whether `raise;` has an exception to raise. }
    LoopDepth: Integer;
    InHandler: Boolean;
    { Numbers the part of a try statement that we are in; a goto may not change it. }
    Region: Integer;
  end;

var
  Context: TContext;
  Here: TSite;
  Temporaries: TVariableList;

procedure Focus(Node: PNode);
function IsOn(Switch: TSwitch): Boolean;
function HasFeature(Feature: TModeSwitch): Boolean;
function IsDelphi: Boolean;
function IsStandard: Boolean;

{ Each of these reports, and gives an ekError. }
function Wrong(const Message: AnsiString): PExpression;
function WrongAt(Position: TPosition; const Message: AnsiString): PExpression;
{ Says "expected What, but found ..." unless Found is wrong already. }
function Expected(const What: AnsiString; Found: PExpression): PExpression;
function Mismatch(Found: PExpression; Wanted: TType): PExpression;
function Unsupported(const Feature: AnsiString): PExpression;
{ For a message with a name in the middle. Callers on hot paths then need no string of their own. }
function WrongName(const Before: AnsiString; Symbol: TSymbol; const After: AnsiString): PExpression;
function WrongType(const Before: AnsiString; Typ: TType; const After: AnsiString = ''): PExpression;

function Describe(Value: PExpression): AnsiString;

implementation

uses Base.Diagnostics, Base.Text, Model.Types, Check.Nodes;

procedure Focus(Node: PNode);
begin
  Here.Position := Node^.Position;
  Here.Switches := Node^.Switches;
end;

function IsOn(Switch: TSwitch): Boolean;
begin
  Result := Switch in Here.Switches^.Enabled;
end;

function HasFeature(Feature: TModeSwitch): Boolean;
begin
  Result := Feature in Here.Switches^.Features;
end;

function IsDelphi: Boolean;
begin
  Result := Here.Switches^.Mode = mdDelphi;
end;

function IsStandard: Boolean;
begin
  Result := Here.Switches^.Mode = mdIso;
end;

function WrongAt(Position: TPosition; const Message: AnsiString): PExpression;
begin
  Error(Position, Message);
  Result := Invalid;
end;

function Wrong(const Message: AnsiString): PExpression;
begin
  Result := WrongAt(Here.Position, Message);
end;

function Describe(Value: PExpression): AnsiString;
begin
  case Value^.Kind of
    ekType: Result := 'the type ' + TypeName(Value^.Typ);
    ekUnit: Result := 'the unit ' + Value^.Symbol.Spelling;
    ekOverloads, ekBuiltin: Result := 'the routine ' + Value^.Symbol.Spelling;
    ekList: Result := 'a list in brackets';
  else
    Result := TypeName(Value^.Typ);
  end;
end;

function Expected(const What: AnsiString; Found: PExpression): PExpression;
begin
  if IsWrong(Found) then
    Result := Invalid
  else
    Result := WrongAt(Found^.Position, 'expected ' + What + ', but found ' + Describe(Found));
end;

function Mismatch(Found: PExpression; Wanted: TType): PExpression;
begin
  if IsWrong(Found) or (Wanted.Kind = tyError) then
    Result := Invalid
  else
    Result := WrongAt(Found^.Position,
      'incompatible types: expected ' + TypeName(Wanted) + ', but found ' + Describe(Found));
end;

function Unsupported(const Feature: AnsiString): PExpression;
begin
  NotImplemented(Here.Position, Feature);
  Result := Invalid;
end;

function WrongName(const Before: AnsiString; Symbol: TSymbol; const After: AnsiString): PExpression;
begin
  Result := Wrong(Before + Quoted(Symbol.Spelling) + After);
end;

function WrongType(const Before: AnsiString; Typ: TType; const After: AnsiString): PExpression;
begin
  if (Typ <> nil) and (Typ.Kind = tyError) then
    Result := Invalid
  else
    Result := Wrong(Before + TypeName(Typ) + After);
end;

end.
