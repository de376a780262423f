{ Finds the method of a class that stands behind each method of the interfaces that it lists.

  That is the nearest one of the same name and signature, unless a resolution clause gives another name. An interface
  that a property `implements` takes its methods from the property's value instead. }
unit Declare.Interfaces;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Declare.Sites;

{ Site is the inside of the class, whose members have all been read. }
procedure ImplementInterfaces(Site: TSite; Node: PNode);

implementation

uses
  Base.Diagnostics, Base.Maps, Base.Names, Base.Text, Syntax.Switches, Model.Lookup, Model.Symbols, Model.Types,
  Check.Ranking, Declare.Signatures;

function IsOverloaded(Typ: TType; Name: TName): Boolean;
var
  Search: TSearch;
begin
  Search.StartTable(Typ.Members, Name);
  while Search.Next do
    if (Search.Symbol.Kind = syRoutine) and (rfOverload in TRoutineSymbol(Search.Symbol).Flags) then
      Exit(True);
  Result := False;
end;

function FindMatch(Typ: TType; Name: TName; Wanted: TRoutineSymbol; Exactly: Boolean): TRoutineSymbol;
var
  Search: TSearch;
  Level: TType;
begin
  Level := nil;
  Search.StartMembers(Typ, Name, nil);
  while Search.Next and ((Level = nil) or (Level = Search.Symbol.Structure) or IsOverloaded(Level, Name)) do
    if Search.Symbol.Kind = syRoutine then
    begin
      Result := TRoutineSymbol(Search.Symbol);
      Level := Result.Structure;
      if (Result.Form = Wanted.Form) and Result.HasSelf and not (rfClassMethod in Result.Flags) and
        Accepts(Result.Signature.Parameters, Wanted.Signature.Parameters, Exactly) and
        AreAlike(Result.Signature.ResultType, Wanted.Signature.ResultType) and
        (Result.Signature.Convention = Wanted.Signature.Convention) then
        Exit;
    end;
  Result := nil;
end;

{ The listed interface that the front of a clause's path names, or nil. }
function ResolvedInterface(Site: TSite; Path: PNode): TImplementation;
var
  Symbol: TSymbol;
  Listed: TImplementation;
begin
  while (Path^.Next <> nil) and (Path^.Next^.Next <> nil) do
    Path := Path^.Next;
  Symbol := Lookup(Site.Scope, Path^.Name);
  for Listed in Site.Structure.Implemented do
    if ((Symbol <> nil) and (Symbol.Typ = Listed.Intf)) or (Listed.Intf.Symbol.Name = Path^.Name) then
      Exit(Listed);
  Result := nil;
  Error(Path^.Position, 'the class does not list the interface ' + Quoted(Path^.Spelling));
end;

{ Renames goes from an interface and one of its method's names to the name in the class. }
procedure ReadResolution(Site: TSite; Node: PNode; var Renames: TIntegerMap);
var
  Listed: TImplementation;
  Last: PNode;
begin
  Listed := ResolvedInterface(Site, Node^.Path);
  if Listed = nil then
    Exit;
  Last := Node^.Path;
  while Last^.Next <> nil do
    Last := Last^.Next;
  if FindMember(Listed.Intf, Last^.Name, nil) = nil then
    Error(Last^.Position, QuotedType(Listed.Intf) + ' has no method ' + Quoted(Last^.Spelling))
  else if (Listed.Delegate <> nil) and (Listed.Delegate.Typ.Kind = tyInterface) then
    Error(Last^.Position, 'an interface that a property implements cannot have resolution clauses');
  Renames.Put(PairKey(Listed.Intf.Number, Last^.Name), Node^.Target^.Name);
end;

procedure Implement(Site: TSite; Listed: TImplementation; const Renames: TIntegerMap; Node: PNode);
const
  ConventionAdvice: array[Boolean] of AnsiString = ('', ' with its calling convention');
var
  Index: Integer;
  Wanted: TRoutineSymbol;
  Name: TName;
begin
  if Listed.Delegate <> nil then
    Exit;
  SetLength(Listed.Methods, Length(Listed.Intf.Slots));
  for Index := 0 to High(Listed.Methods) do
  begin
    Wanted := Listed.Intf.Slots[Index];
    Name := Renames.Get(PairKey(Listed.Intf.Number, Wanted.Name), Wanted.Name);
    Listed.Methods[Index] := FindMatch(Site.Structure, Name, Wanted, True);
    if Listed.Methods[Index] = nil then
      Listed.Methods[Index] := FindMatch(Site.Structure, Name, Wanted, False);
    if (Listed.Methods[Index] = nil) and not (tfOpenEnded in Site.Structure.Flags) and not Site.Scope.IsTrial then
      Error(Node^.Position, QuotedType(Site.Structure) + ' has no method that implements ' +
        Quoted(QualifiedName(Wanted) + SignatureText(Wanted.Signature)) +
        ConventionAdvice[Wanted.Signature.Convention <> cvDefault]);
  end;
end;

procedure ImplementInterfaces(Site: TSite; Node: PNode);
var
  Renames: TIntegerMap;
  Member: PNode;
  Listed: TImplementation;
begin
  Renames.Clear;
  Member := Node^.Members;
  while Member <> nil do
  begin
    if Member^.Kind = nkResolution then
      ReadResolution(Site, Member, Renames);
    Member := Member^.Next;
  end;
  for Listed in Site.Structure.Implemented do
    Implement(Site, Listed, Renames, Node);
end;

end.
