{ The parameters and result of a routine, a procedural type or an array property. }
unit Declare.Signatures;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Symbols, Declare.Sites;

{ List holds nkParameter nodes. }
function ParametersOf(Site: TSite; List: PNode): TVariables;
function SignatureOf(Site: TSite; Node: PNode): TSignature;
{ Whether two lists agree: Exactly, or up to copies of types and types of the same make. }
function Accepts(const A, B: TVariables; Exactly: Boolean): Boolean;
{ In most modes, the parameters and locals of a method may not hide the members of its class or object. }
procedure RefuseHiding(Symbol: TSymbol; Structure: TType; Node: PNode);

implementation

uses Base.Diagnostics, Base.Maps, Syntax.Switches, Model.Checked, Model.Lookup, Model.Types, Check.Ranking,
  Declare.Types;

function Accepts(const A, B: TVariables; Exactly: Boolean): Boolean;
var
  Index: Integer;
begin
  if Exactly or (Length(A) <> Length(B)) then
    Exit(SameParameters(A, B));
  for Index := 0 to High(A) do
    if (A[Index].Passing <> B[Index].Passing) or not EqualTypes(A[Index].Typ, B[Index].Typ) then
      Exit(False);
  Result := True;
end;

procedure RefuseHiding(Symbol: TSymbol; Structure: TType; Node: PNode);
var
  Search: TSearch;
begin
  if (Structure = nil) or not (Structure.Kind in [tyClass, tyObject]) or IsSpecialized(Structure.Scope) or
    ((msDuplicateLocals in Node^.Switches^.Features) and not (IsDelphi(Node) and (Structure.Kind = tyObject))) then
    Exit;
  Search.StartMembers(Structure, Symbol.Name, Structure.Scope, False);
  if Search.Next then
    ReportDuplicate(Symbol.Position, Search.Symbol);
end;

function ParameterType(Site: TSite; Node: PNode): TType;
var
  ByReference: Boolean;
begin
  if Node^.Typ = nil then
    Exit(Site.Context.UntypedType);
  if Node^.Typ^.Kind = nkArrayOfConst then
  begin
    Result := Site.Context.NewOpenArray(Site.Context.RuntimeType('TVarRec'));
    Include(Result.Flags, tfArrayOfConst);
    Exit;
  end;
  if (Node^.Typ^.Kind = nkArrayType) and (Node^.Typ^.Indexes = nil) then
    Exit(Site.Context.NewOpenArray(TypeOfNode(Site, Node^.Typ^.Element)));
  Result := TypeOfNode(Site, Node^.Typ);
  ByReference := Node^.Passing in [paVar, paOut];
  if (tfOpenString in Result.Flags) and not ByReference then
    Result := Site.Context.ShortStringType
  else if (Result = Site.Context.ShortStringType) and ByReference and (swOpenStrings in Node^.Switches^.Enabled) then
    Result := Site.Context.OpenStringType
  else if (Result.Kind in [tyFile, tyText]) and (Node^.Passing in [paValue, paConst]) then
    Error(Node^.Typ^.Position, 'a file must be passed by reference');
end;

function DefaultOf(Site: TSite; Node: PNode; Typ: TType): PExpression;
begin
  Result := nil;
  if Node^.DefaultValue = nil then
    Exit;
  if Node^.Passing in [paVar, paOut] then
    Error(Node^.DefaultValue^.Position, 'a var or out parameter cannot have a default value')
  else if Node^.Names^.Next <> nil then
    Error(Node^.DefaultValue^.Position, 'a default value can be given to only one parameter at a time')
  else if Typ.Kind in [tyUntyped, tyOpenArray, tyRecord, tyObject, tyArray] then
    Error(Node^.DefaultValue^.Position, 'a parameter of this type cannot have a default value')
  else
    Result := Site.Context.Checker.Constant(Node^.DefaultValue, Site.Scope, Typ);
end;

function NameCount(List: PNode): Integer;
begin
  Result := 0;
  while List <> nil do
  begin
    Inc(Result, CountOf(List^.Names));
    List := List^.Next;
  end;
end;

function NewParameter(Site: TSite; Group, Name: PNode; Typ: TType): TVariableSymbol;
begin
  Result := Site.Context.NewVariable(WrittenName(Name), Typ, Name^.Position, Site.Scope);
  Result.Structure := nil;
  Result.Storage := stParameter;
  Result.Passing := Group^.Passing;
  if Result.Passing in [paConst, paConstRef] then
    Include(Result.Flags, vfReadOnly);
end;

var
  { Kept between calls for its room. }
  SeenNames: TKeyIndex;

procedure RefuseRepeatedNames(const Parameters: TVariables);
var
  Index, First: Integer;
begin
  SeenNames.Clear;
  for Index := 0 to High(Parameters) do
  begin
    First := SeenNames.Enter(Parameters[Index].Name);
    if First <> Index then
    begin
      ReportDuplicate(Parameters[Index].Position, Parameters[First]);
      Exit;
    end;
  end;
end;

function ParametersOf(Site: TSite; List: PNode): TVariables;
var
  Count: Integer;
  Name: PNode;
  Typ: TType;
  Value: PExpression;
begin
  Result := nil;
  SetLength(Result, NameCount(List));
  Count := 0;
  while List <> nil do
  begin
    Typ := ParameterType(Site, List);
    Value := DefaultOf(Site, List, Typ);
    if (List^.DefaultValue = nil) and (Count > 0) and (Result[Count - 1].Initial <> nil) and
      not (Typ.Kind in [tyOpenArray, tyUntyped]) then
      Error(List^.Names^.Position, 'a parameter that follows a default value must have one too');
    Name := List^.Names;
    while Name <> nil do
    begin
      Result[Count] := NewParameter(Site, List, Name, Typ);
      Result[Count].Initial := Value;
      Inc(Count);
      Name := Name^.Next;
    end;
    List := List^.Next;
  end;
  if Count > 1 then
    RefuseRepeatedNames(Result);
end;

procedure ReadConvention(Signature: TSignature; Directive: PNode);
begin
  Signature.Convention := cvDefault;
  while Directive <> nil do
  begin
    case Directive^.Directive of
      diRegister: Signature.Convention := cvRegister;
      diCDecl, diCppDecl, diMwPascal, diWinApi: Signature.Convention := cvCDecl;
      diStdCall: Signature.Convention := cvStdCall;
      diPascal: Signature.Convention := cvPascal;
      diSafeCall: Signature.Convention := cvSafeCall;
      diMicrosoftAbi, diMicrosoftCDecl, diVectorCall: Signature.Convention := cvMicrosoft;
      diSystemVAbi, diSystemVCDecl: Signature.Convention := cvSystemV;
      diVarArgs: Signature.HasVarArgs := True;
    end;
    Directive := Directive^.Next;
  end;
end;

procedure RefuseEarlyList(Signature: TSignature);
var
  Index: Integer;
begin
  for Index := 0 to High(Signature.Parameters) - 1 do
    if tfArrayOfConst in Signature.Parameters[Index].Typ.Flags then
      Error(Signature.Parameters[Index].Position, 'the array of const of a cdecl routine must come last');
end;

function SignatureOf(Site: TSite; Node: PNode): TSignature;
begin
  Result := TSignature.Create;
  Result.Parameters := ParametersOf(Site, Node^.Parameters);
  if Node^.Typ <> nil then
  begin
    Result.ResultType := TypeOfNode(Site, Node^.Typ);
    if Result.ResultType.Kind in [tyFile, tyText] then
      Error(Node^.Typ^.Position, 'a function cannot return a file');
  end;
  ReadConvention(Result, Node^.Directives);
  if Result.Convention = cvDefault then
    Result.Convention := Node^.Switches^.Convention;
  if Result.Convention = cvRegister then
    Result.Convention := cvDefault;
  if Result.Convention = cvCDecl then
    RefuseEarlyList(Result);
  Result.SpreadsList := (Result.Convention = cvCDecl) and (Result.Parameters <> nil) and
    (tfArrayOfConst in Result.Parameters[High(Result.Parameters)].Typ.Flags);
  if Result.SpreadsList then
  begin
    Result.HasVarArgs := True;
    SetLength(Result.Parameters, High(Result.Parameters));
  end;
end;

end.
