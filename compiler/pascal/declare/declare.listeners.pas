{ Takes a module's declarations from the parser as they come, and answers the questions that its directives ask. }
unit Declare.Listeners;

{$mode objfpc}{$H+}

interface

uses Syntax.Listeners, Syntax.Tree, Declare.Search, Declare.Sites;

type
  TModuleListener = class(TListener)
  private
    FSearch: TUnitSearch;
  public
    Site: TSite;
    constructor Create(ASite: TSite; Search: TUnitSearch);
    procedure Declare(Declaration: PNode); override;
    procedure AddUnitPath(const Folder: AnsiString); override;
    function IsDeclared(Path: PNode; Arity: Integer): Boolean; override;
    function Evaluate(Question: PNode): TAnswer; override;
  end;

implementation

uses Model.Checked, Model.Constants, Model.Symbols, Check.Reals, Declare.Blocks, Declare.Names;

constructor TModuleListener.Create(ASite: TSite; Search: TUnitSearch);
begin
  Site := ASite;
  FSearch := Search;
end;

procedure TModuleListener.Declare(Declaration: PNode);
begin
  DeclareOne(Site, Declaration);
end;

procedure TModuleListener.AddUnitPath(const Folder: AnsiString);
begin
  FSearch.AddPath(Folder);
end;

function TModuleListener.IsDeclared(Path: PNode; Arity: Integer): Boolean;
begin
  Result := IsPathDeclared(Site.Context, Path, Site.Scope, Arity);
end;

function AnswerOf(Typ: TType; const Value: TConstant): TAnswer;
var
  Member: Byte;
begin
  Result.Kind := akUnknown;
  Result.Number := Value.Ordinal;
  Result.Text := '';
  if (Value.Kind = ckText) or (Typ.Kind = tyChar) then
  begin
    Result.Kind := akText;
    if Value.Kind = ckText then
      Result.Text := Value.Text
    else
      Result.Text := Chr(Value.Ordinal and $FF);
  end
  else if Value.Kind = ckSet then
  begin
    Result.Kind := akSet;
    for Member in Value.Members do
      Result.Text := Result.Text + Chr(Member);
  end
  else if Typ.Kind = tyBoolean then
    Result.Kind := akBoolean
  else if Typ.Kind in [tyInteger, tyEnum] then
    Result.Kind := akInteger;
end;

function TModuleListener.Evaluate(Question: PNode): TAnswer;
var
  Symbol: TSymbol;
  Value: PExpression;
begin
  Result := AnswerOf(Site.Context.ErrorType, NoConstant);
  if Question^.Kind in [nkName, nkMember] then
  begin
    Symbol := ResolvePath(Site.Context, Question, Site.Scope, True);
    if (Symbol <> nil) and (Symbol.Kind = syConstant) and (Symbol.Typ.Kind = tyFloat) then
    begin
      Value := Site.Context.Checker.Constant(Question, Site.Scope, Site.Context.DoubleType);
      Result.Kind := akReal;
      Result.Number := Int64(FloatOf(Value).Bits);
    end
    else if (Symbol <> nil) and (Symbol.Kind = syConstant) then
      Result := AnswerOf(Symbol.Typ, TConstantSymbol(Symbol).Value);
  end
  else if (Question^.Kind <> nkCall) or (Question^.Arguments = nil) or (Question^.Arguments^.Kind <> nkName) or
    IsDeclared(Question^.Arguments, 0) then
  begin
    Value := Site.Context.Checker.Constant(Question, Site.Scope, nil);
    if Value^.Kind = ekConstant then
      Result := AnswerOf(Value^.Typ, Value^.Value^);
  end;
end;

end.
