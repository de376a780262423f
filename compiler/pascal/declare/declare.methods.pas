{ What a method may be in each kind of type, and its slot in the method table.

  A class's method takes an inherited slot when it says `override`. An object's does whenever it is virtual and an
  ancestor has a virtual method of that name. Every method of an interface has a slot of its own. }
unit Declare.Methods;

{$mode objfpc}{$H+}

interface

uses Model.Symbols;

{ Reports what the method's type does not allow, and makes known the methods that the compiler calls itself. }
procedure AdoptMethod(Method: TRoutineSymbol);
procedure AssignSlots(Typ: TType; const Methods: TRoutineList);

implementation

uses
  Base.Diagnostics, Base.Names, Base.Text, Syntax.Switches, Syntax.Tree, Model.Constants, Model.Lookup, Model.Types,
  Check.Ranking, Declare.Signatures, Declare.Sites;

function IsClassLifetime(Method: TRoutineSymbol): Boolean;
begin
  Result := (Method.Form in [rkConstructor, rkDestructor]) and (rfClassMethod in Method.Flags);
end;

function InterfaceFault(Method: TRoutineSymbol): AnsiString;
begin
  Result := '';
  if not (Method.Form in [rkProcedure, rkFunction]) or (rfClassMethod in Method.Flags) then
    Result := 'an interface can have only plain procedures and functions'
  else if Method.Flags * [rfVirtual, rfAbstract, rfFinal, rfStatic, rfExternal, rfInline] <> [] then
    Result := 'this directive is not allowed in an interface';
end;

{ For records and helpers, which have no method table. }
function PlainFault(Method: TRoutineSymbol; Typ: TType): AnsiString;
var
  HasClass: Boolean;
begin
  Result := '';
  HasClass := (Typ.Kind = tyHelper) and (Typ.Extended.Kind in [tyClass, tyError]);
  if Method.Flags * [rfVirtual, rfAbstract, rfFinal, rfMessage] <> [] then
    Result := 'this directive is not allowed in a record or a helper'
  else if IsClassLifetime(Method) then
  begin
    if Typ.Kind = tyHelper then
      Result := 'a helper cannot have a class constructor or destructor';
  end
  else if Method.Form = rkDestructor then
    Result := 'a record or a helper cannot have a destructor'
  else if (rfClassMethod in Method.Flags) and not (rfStatic in Method.Flags) and not HasClass then
    Result := 'a class method must be static here'
  else if (Method.Form = rkConstructor) and (Method.Signature.Required = 0) and not HasClass then
    Result := 'a constructor must have a parameter here';
end;

function VirtualFault(Method: TRoutineSymbol; Typ: TType): AnsiString;
begin
  Result := '';
  if (Method.Flags * [rfAbstract, rfFinal] <> []) and not (rfVirtual in Method.Flags) then
    Result := 'only a virtual method can be abstract or final'
  else if (rfAbstract in Method.Flags) and (tfSealed in Typ.Flags) then
    Result := 'a sealed type cannot have an abstract method'
  else if Method.Flags * [rfVirtual, rfStatic] = [rfVirtual, rfStatic] then
    Result := 'a static method cannot be virtual'
  else if (Typ.Kind = tyClass) and (Method.Form = rkDestructor) and (Method.Signature.Parameters <> nil) and
    not IsDelphi(Method.Declaration) then
    Result := 'the destructor of a class cannot have parameters'
  else if (Typ.Kind = tyObject) and (Method.Flags * [rfOverride, rfMessage] <> []) then
    Result := 'this directive is not allowed in an object'
  else if (Typ.Kind = tyObject) and (Method.Form = rkConstructor) and (rfVirtual in Method.Flags) then
    Result := 'the constructor of an object cannot be virtual';
end;

function IsMessageHandler(Method: TRoutineSymbol): Boolean;
begin
  Result := (Length(Method.Signature.Parameters) = 1) and (Method.Signature.Parameters[0].Passing = paVar);
end;

function HasRivalHandler(Method: TRoutineSymbol): Boolean;
var
  Index: Integer;
  Member: TSymbol;
begin
  for Index := 0 to Method.Structure.Members.Count - 1 do
  begin
    Member := Method.Structure.Members.At(Index);
    if (Member <> Method) and (Member.Kind = syRoutine) and (rfMessage in TRoutineSymbol(Member).Flags) and
      SameConstant(TRoutineSymbol(Member).Message, Method.Message) then
      Exit(True);
  end;
  Result := False;
end;

function MethodFault(Method: TRoutineSymbol; Typ: TType): AnsiString;
begin
  if IsClassLifetime(Method) and (Method.Signature.Parameters <> nil) then
    Result := 'a class constructor or destructor cannot have parameters'
  else if (Method.Form = rkOperator) and (Typ.Kind <> tyRecord) then
    Result := 'only a record can declare operators'
  else if (rfStatic in Method.Flags) and not (rfClassMethod in Method.Flags) and (Typ.Kind <> tyObject) then
    Result := 'only a class method can be static'
  else if (rfMessage in Method.Flags) and not IsMessageHandler(Method) then
    Result := 'a message handler must have one parameter, passed as var'
  else if (rfMessage in Method.Flags) and HasRivalHandler(Method) then
    Result := 'another method handles this message already'
  else if Typ.Kind = tyInterface then
    Result := InterfaceFault(Method)
  else if Typ.Kind in [tyRecord, tyHelper] then
    Result := PlainFault(Method, Typ)
  else
    Result := VirtualFault(Method, Typ);
end;

procedure Append(var List: TRoutines; Routine: TRoutineSymbol);
begin
  SetLength(List, Length(List) + 1);
  List[High(List)] := Routine;
end;

procedure Manage(Method: TRoutineSymbol; Operation: TManagementOperator);
begin
  Method.Structure.Management[Operation] := Method;
  Include(Method.Structure.Flags, tfManaged);
end;

{ A method counts as saying `overload` if an ancestor has a virtual one of its name that does. }
procedure InheritOverload(Method: TRoutineSymbol);
var
  Search: TSearch;
begin
  if (rfOverload in Method.Flags) or (Method.Structure.Parent = nil) then
    Exit;
  Search.StartMembers(Method.Structure.Parent, Method.Name, Method.Structure.Scope, False);
  while Search.Next do
    if (Search.Symbol.Kind = syRoutine) and ([rfVirtual, rfOverload] <= TRoutineSymbol(Search.Symbol).Flags) then
    begin
      Include(Method.Flags, rfOverload);
      Exit;
    end;
end;

procedure AdoptMethod(Method: TRoutineSymbol);
var
  Fault: AnsiString;
begin
  { Delphi's class helpers may say these, to no effect. }
  if (Method.Structure.Kind = tyHelper) and (Method.Structure.Extended.Kind = tyClass) and
    IsDelphi(Method.Declaration) and ((Method.Structure.Parent <> nil) or not (rfOverride in Method.Flags)) then
    Method.Flags := Method.Flags - [rfVirtual, rfOverride, rfFinal, rfMessage];
  Fault := MethodFault(Method, Method.Structure);
  if Fault <> '' then
    Error(Method.Position, Fault);
  InheritOverload(Method);
  if Method.Structure.Kind = tyInterface then
    Method.Flags := Method.Flags + [rfVirtual, rfAbstract];
  if IsClassLifetime(Method) and not Method.Structure.Scope.IsTrial then
    if Method.Form = rkConstructor then
      Append(Method.Module.ClassConstructors, Method)
    else
      Append(Method.Module.ClassDestructors, Method);
  case Method.Op of
    opInitialize: Manage(Method, moInitialize);
    opFinalize: Manage(Method, moFinalize);
    opAddRef: Manage(Method, moAddRef);
    opCopy: Manage(Method, moCopy);
  end;
end;

{ An override may narrow a result that is a class or an interface. }
function ResultFits(Own, Overridden: TType): Boolean;
begin
  Result := EqualTypes(Own, Overridden) or ((Own <> nil) and (Overridden <> nil) and
    (Own.Kind in [tyClass, tyInterface]) and DescendsFrom(Own, Overridden));
end;

{ Whether the type's methods of that name hide those of its ancestors. }
function Hides(Typ: TType; Name: TName): Boolean;
var
  Search: TSearch;
begin
  Search.StartTable(Typ.Members, Name);
  while Search.Next do
    if (Search.Symbol.Kind = syRoutine) and (TRoutineSymbol(Search.Symbol).Flags * [rfOverload, rfOverride] <> []) then
      Exit(False);
  Result := True;
end;

{ A method of the same name in between hides the virtual one, unless either says `overload`. }
function FindOverridden(Method: TRoutineSymbol; Exactly: Boolean): TRoutineSymbol;
var
  Search: TSearch;
  Hider: TType;
begin
  Hider := nil;
  if Method.Structure.Parent <> nil then
  begin
    Search.StartMembers(Method.Structure.Parent, Method.Name, Method.Structure.Scope, False);
    while Search.Next do
      if Search.Symbol.Kind = syRoutine then
      begin
        Result := TRoutineSymbol(Search.Symbol);
        if (rfVirtual in Result.Flags) and
          Accepts(Result.Signature.Parameters, Method.Signature.Parameters, Exactly) and
          ((Hider = nil) or (Hider = Result.Structure) or (rfOverload in Result.Flags)) then
          Exit;
        if (Hider = nil) and Hides(Result.Structure, Method.Name) then
          Hider := Result.Structure;
      end;
  end;
  Result := nil;
end;

procedure CheckOverride(Method, Overridden: TRoutineSymbol);
begin
  if rfFinal in Overridden.Flags then
    Error(Method.Position, 'the final method ' + Quoted(QualifiedName(Overridden)) + ' cannot be overridden')
  else if not ResultFits(Method.Signature.ResultType, Overridden.Signature.ResultType) or
    (Method.Form <> Overridden.Form) or ((rfClassMethod in Method.Flags) <> (rfClassMethod in Overridden.Flags))
    or (Method.Signature.Convention <> Overridden.Signature.Convention) then
    Error(Method.Position, 'the heading does not match that of ' + Quoted(QualifiedName(Overridden)));
end;

function HidesVirtual(Method: TRoutineSymbol): Boolean;
var
  Hidden: TSymbol;
begin
  Hidden := nil;
  if (Method.Structure.Parent <> nil) and not IsSpecialized(Method.Structure.Scope) then
    Hidden := FindMember(Method.Structure.Parent, Method.Name, Method.Structure.Scope);
  Result := (Hidden <> nil) and (Hidden.Kind = syRoutine) and not (rfReintroduce in Method.Flags) and
    ((TRoutineSymbol(Hidden).Flags + Method.Flags * [rfOverload]) * [rfVirtual, rfOverload] = [rfVirtual]);
end;

procedure AssignSlot(Method: TRoutineSymbol; var Slots: TRoutineList);
var
  Exactly: Boolean;
begin
  if (rfOverride in Method.Flags) or (Method.Structure.Kind = tyObject) then
    for Exactly := True downto False do
      if Method.Overridden = nil then
        Method.Overridden := FindOverridden(Method, Exactly);
  if Method.Overridden = nil then
  begin
    if (rfOverride in Method.Flags) and not (tfOpenEnded in Method.Structure.Flags) and
      not Method.Structure.Scope.IsTrial then
      Error(Method.Position, 'no ancestor has a virtual method ' +
        Quoted(Method.Spelling + SignatureText(Method.Signature)) + ' to override');
    if (Method.Structure.Kind = tyObject) and HidesVirtual(Method) then
      Error(Method.Position, 'the heading does not match that of the ancestor''s virtual method');
    Method.Slot := Slots.Add(Method);
    Exit;
  end;
  if Method.Signature.Convention = cvDefault then
    Method.Signature.Convention := Method.Overridden.Signature.Convention;
  if not Method.Structure.Scope.IsTrial then
    CheckOverride(Method, Method.Overridden);
  Method.Slot := Method.Overridden.Slot;
  Slots[Method.Slot] := Method;
end;

procedure AssignSlots(Typ: TType; const Methods: TRoutineList);
var
  Slots: TRoutineList;
  Index: Integer;
begin
  Slots.Clear;
  if Typ.Parent <> nil then
  begin
    Slots.Items := Copy(Typ.Parent.Slots);
    Slots.Count := Length(Slots.Items);
  end;
  for Index := 0 to Methods.Count - 1 do
    if rfVirtual in Methods[Index].Flags then
      AssignSlot(Methods[Index], Slots);
  Typ.Slots := Copy(Slots.Items, 0, Slots.Count);
end;

end.
