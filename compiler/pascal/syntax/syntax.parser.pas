{ Parses a module: a program, library or unit.

  The caller takes it through in steps, and loads the units in UsedUnits between them:

    ParseHeading          up to the end of the first uses clause
    ParseInterface        only for a unit: up to the end of the implementation's uses clause
    ParseImplementation   the rest

  A step stops before the semicolon of its uses clause, so a directive after that sees the units. }
unit Syntax.Parser;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Syntax.Listeners, Syntax.Members, Syntax.Options, Syntax.Tree;

type
  TParser = class(TMemberParser)
  private
    procedure ParseDottedName(Node: PNode);
    procedure ParseTitle;
    procedure ParseUses;
    procedure ParseOutermost(HasBodies: Boolean);
    procedure ParseEnding;
  public
    Module: PNode;
    { The nkUse nodes of the clause that the last step read. }
    UsedUnits: PNode;
    { The program's statements or the unit's initialization, and its finalization: each an nkCompound or nil. }
    MainBlock, FinalBlock: PNode;
    constructor Create(TheOptions: TSyntaxOptions; TheListener: TListener; Source: TSource);
    procedure ParseHeading;
    procedure ParseInterface;
    procedure ParseImplementation;
  end;

implementation

uses Base.Names, Syntax.Reader, Syntax.Signatures, Syntax.Tokens;

constructor TParser.Create(TheOptions: TSyntaxOptions; TheListener: TListener; Source: TSource);
begin
  Options := TheOptions;
  Listener := TheListener;
  Open(Source);
end;

procedure TParser.ParseDottedName(Node: PNode);
var
  Spelled: AnsiString;
begin
  Node^.Position := Token.Position;
  Spelled := TakeName(nkName)^.Spelling;
  while Accept(tkDot) do
    Spelled := Spelled + '.' + TakeName(nkName)^.Spelling;
  SetName(Node, Spelled);
end;

procedure TParser.ParseTitle;
begin
  if Token.Kind = tkUnit then
    Mark(Module, nfUnit)
  else if Token.Kind = tkLibrary then
    Mark(Module, nfLibrary)
  else if Token.Kind <> tkProgram then
    Exit;
  Advance;
  ParseDottedName(Module);
  if (Module^.Flags = []) and Accept(tkOpen) then
  begin
    Module^.Names := ParseNames;
    Expect(tkClose);
  end;
  ParseDirectives(Module, Hints);
  Expect(tkSemicolon);
  SeesSystem := True;
  if nfUnit in Module^.Flags then
    Expect(tkInterface);
end;

procedure TParser.ParseUses;
var
  Tail: PLink;
  Used: PNode;
begin
  UsedUnits := nil;
  Tail := @UsedUnits;
  if not Accept(tkUses) then
    Exit;
  repeat
    Used := NewNode(nkUse);
    ParseDottedName(Used);
    if Accept(tkIn) then
    begin
      if Token.Kind <> tkText then
        Demand('the name of a file, in quotes');
      Used^.Operand := TakeText(nkText);
    end;
    Append(Tail, Used);
  until not Accept(tkComma);
  if Token.Kind <> tkSemicolon then
    Demand(''','' or '';''');
end;

procedure TParser.ParseHeading;
begin
  Advance;
  Module := NewNode(nkModule);
  try
    ParseTitle;
    IsPastHeading := True;
    SeesSystem := True;
    Module^.Switches := Token.Switches;
    ParseUses;
  except
    on TSyntaxError do
      SkipTo([tkSemicolon, tkBegin, tkConst, tkType, tkVar, tkImplementation] + RoutineWords);
  end;
end;

procedure TParser.ParseOutermost(HasBodies: Boolean);
var
  ToListener: PLink;
begin
  if (UsedUnits <> nil) or Failed then
    Accept(tkSemicolon);
  ToListener := nil;
  ParseDeclarations(HasBodies, ToListener);
end;

procedure TParser.ParseInterface;
begin
  ParseOutermost(False);
  UsedUnits := nil;
  if WantsReexport then
    Mark(Module, nfReexport);
  try
    Expect(tkImplementation);
    ParseUses;
  except
    on TSyntaxError do
      SkipTo([tkSemicolon]);
  end;
end;

{ Stops at the final dot, since anything at all may come after it. }
procedure TParser.ParseEnding;
begin
  if (Token.Kind = tkBegin) or ((Token.Kind = tkInitialization) and (nfUnit in Module^.Flags)) then
    MainBlock := ParseStatements
  else if Module^.Flags * [nfUnit, nfLibrary] = [] then
    Demand('a declaration or ''begin''');
  if (Token.Kind = tkFinalization) and (nfUnit in Module^.Flags) then
    FinalBlock := ParseStatements;
  Expect(tkEnd);
  if not (Token.Kind in [tkDot, tkDotDot]) then
    Demand('''.''');
  CloseConditionals;
end;

procedure TParser.ParseImplementation;
begin
  ParseOutermost(True);
  try
    ParseEnding;
  except
    on TSyntaxError do ;
  end;
end;

end.
