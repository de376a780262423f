{ Finds what the names in an `asm` block mean, without reading its instructions.

  Any word that is not the first of its statement is looked up. One that means nothing here may be a register, a keyword
  or a label, so it is left for the target to judge. }
unit Check.Assembly;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked;

function CheckAssembler(Node: PNode): PStatement;

implementation

uses Base.Maps, Base.Names, Base.Text, Syntax.Switches, Model.Assembly, Model.Constants, Model.Lookup, Model.Symbols,
  Check.Nodes, Check.State;

{ Takes the part before the first dot. }
function TakePart(var Path: AnsiString): TName;
var
  Dot: SizeInt;
begin
  Dot := FirstIndexOf('.', Path + '.');
  Result := FoldedName(Copy(Path, 1, Dot - 1));
  Delete(Path, 1, Dot);
end;

{ Within a function, its own name means its result. }
function FindRoot(var Path: AnsiString): TSymbol;
begin
  Result := Lookup(Here.Scope, TakePart(Path));
  if (Result <> nil) and (Result.Kind = syUnit) and (Path <> '') then
    Result := FindInUnit(TUnitSymbol(Result), TakePart(Path), Here.Scope);
  if (Result = Here.Routine) and (Here.Routine.ResultVariable <> nil) and (Path <> '') then
    Result := Here.Routine.ResultVariable;
end;

function CanReach(Variable: TVariableSymbol): Boolean;
begin
  Result := (Variable.Storage <> stAbsolute) and ((Variable.Storage = stGlobal) or (Variable.Owner = Here.Routine)) and
    not (vfThread in Variable.Flags);
end;

function Resolve(Path: AnsiString; out Found: TAssemblyName): Boolean;
var
  Symbol: TSymbol;
begin
  Found := Default(TAssemblyName);
  Found.Name := Path;
  Symbol := FindRoot(Path);
  while Symbol <> nil do
  begin
    case Symbol.Kind of
      syRoutine:
        if TRoutineSymbol(Symbol).Flags * [rfIntrinsic, rfAbstract] = [] then
          Found.Symbol := Symbol
        else
          Break;
      syVariable:
        if CanReach(TVariableSymbol(Symbol)) then
          Found.Symbol := Symbol
        else
          Break;
      syField:
        begin
          Inc(Found.Offset, TVariableSymbol(Symbol).Offset);
          Found.HasField := True;
        end;
      syConstant:
        if TConstantSymbol(Symbol).Value.Kind = ckOrdinal then
          Found.Offset := TConstantSymbol(Symbol).Value.Ordinal
        else
          Break;
      syType: ;
    else
      Break;
    end;
    if Symbol.Kind in [syRoutine, syConstant] then
      Exit(Path = '');
    if Symbol.Typ = nil then
      Break;
    Found.Size := Symbol.Typ.Size;
    if Path = '' then
      Exit(True);
    if not (Symbol.Typ.Kind in [tyRecord, tyObject]) and
      ((Symbol.Typ.Kind <> tyClass) or (Symbol.Kind = syField)) then
      Break;
    Symbol := FindMember(Symbol.Typ, TakePart(Path), Here.Scope);
  end;
  Result := False;
end;

procedure BindNames(Source: TAssemblySource);
const
  Letters = ['A'..'Z', 'a'..'z', '_'];
  Characters = Letters + ['0'..'9'];
var
  Cursor, Start: PChar;
  StartsStatement: Boolean;
  Seen: TIntegerMap;
  { Owner is the type that was named last. A field of it can follow a cast or an index. }
  Name, Owner: AnsiString;

  { Returns whether the name is that of a type. }
  function Bind(const Name: AnsiString): Boolean;
  var
    Found: TAssemblyName;
  begin
    if not Resolve(Name, Found) then
      Exit(False);
    if not Seen.Contains(Intern(Name)) then
      Source.Names.Add(Found);
    Seen.Put(Intern(Name), 0);
    Result := (Found.Symbol = nil) and (Found.Size > 0) and not Found.HasField;
  end;

begin
  Seen.Clear;
  Owner := '';
  StartsStatement := True;
  Cursor := PChar(Source.Text);
  while Cursor^ <> #0 do
  begin
    Start := Cursor;
    Inc(Cursor);
    if Start^ in [#10, #13, ';'] then
      StartsStatement := True;
    if not (Start^ in Characters + ['%']) then
      Continue;
    while (Cursor^ in Characters) or (Cursor^ = '.') and (Cursor[1] in Letters + ['&']) do
      Inc(Cursor, 1 + Ord((Cursor^ = '.') and (Cursor[1] = '&')));
    Name := ToLower(TextOfBytes(Start, Cursor - Start));
    while FirstIndexOf('&', Name) > 0 do
      Delete(Name, FirstIndexOf('&', Name), 1);
    if (Start^ in Letters) and not StartsStatement then
    begin
      if (Owner <> '') and (Start[-1 - Ord(Start[-1] = '&')] = '.') then
        Bind(Owner + '.' + Name);
      if Bind(Name) then
        Owner := Name;
    end;
    StartsStatement := StartsStatement and (Cursor^ = ':');
  end;
end;

function CheckAssembler(Node: PNode): PStatement;
var
  Source: TAssemblySource;
  Index: Integer;
  Symbol: TSymbol;
begin
  Include(Here.BodyFlags, bfHasAssembler);
  Source := TAssemblySource.Create;
  Source.Text := Node^.Text;
  Source.Position := Node^.Position;
  Source.IsIntel := IsOn(swIntelAssembler);
  BindNames(Source);
  for Index := 0 to Source.Names.Count - 1 do
  begin
    Symbol := Source.Names.Items[Index].Symbol;
    if (Symbol = nil) or (Symbol.Kind <> syVariable) then
      Continue;
    NewVariable(TVariableSymbol(Symbol));
    TVariableSymbol(Symbol).Flags := TVariableSymbol(Symbol).Flags + [vfAddressTaken, vfAssigned];
  end;
  Result := NewStatement(skAssembler);
  Result^.Source := Source;
end;

end.
