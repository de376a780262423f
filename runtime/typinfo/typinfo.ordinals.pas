{ The values of enumerations and sets as text, and back. }
unit TypInfo.Ordinals;

{$mode objfpc}{$H+}

interface

uses TypInfo.Layout;

const
  BooleanIdents: array[Boolean] of AnsiString = ('False', 'True');
  DotSep: AnsiString = '.';

function GetEnumName(TypeInfo: PTypeInfo; Value: Integer): AnsiString;
{ Gives -1 for an unknown name. }
function GetEnumValue(TypeInfo: PTypeInfo; const Name: AnsiString): Integer;
function GetEnumNameCount(TypeInfo: PTypeInfo): SizeInt;

procedure AddEnumElementAliases(TypeInfo: PTypeInfo; const Names: array of AnsiString; StartValue: Integer = 0);
procedure RemoveEnumElementAliases(TypeInfo: PTypeInfo);
function GetEnumeratedAliasValue(TypeInfo: PTypeInfo; const Name: AnsiString): Integer;

function SetToString(TypeInfo: PTypeInfo; Value: Pointer; Brackets: Boolean = False): AnsiString; overload;
function SetToString(PropInfo: PPropInfo; Value: Pointer; Brackets: Boolean = False): AnsiString; overload;
function SetToString(TypeInfo: PTypeInfo; Value: LongInt; Brackets: Boolean = False): AnsiString; overload;
function SetToString(PropInfo: PPropInfo; Value: LongInt; Brackets: Boolean = False): AnsiString; overload;
procedure StringToSet(TypeInfo: PTypeInfo; const Value: AnsiString; Target: Pointer); overload;
procedure StringToSet(PropInfo: PPropInfo; const Value: AnsiString; Target: Pointer); overload;
function StringToSet(TypeInfo: PTypeInfo; const Value: AnsiString): LongInt; overload;
function StringToSet(PropInfo: PPropInfo; const Value: AnsiString): LongInt; overload;

implementation

uses SysUtils, TypInfo.Search;

type
  TAlias = record
    Enumeration: PTypeInfo;
    Name: AnsiString;
    Value: Integer;
  end;
  TMembers = set of Byte;

var
  Aliases: array of TAlias;

{ The names are followed by that of the unit, and then by an empty one. }
function IsValueName(Name: PShortString): Boolean;
begin
  Result := PByte(AfterName(Name^))^ <> 0;
end;

function GetEnumName(TypeInfo: PTypeInfo; Value: Integer): AnsiString;
var
  Name: PShortString;
begin
  if TypeInfo^.Kind = tkBool then
    Exit(BooleanIdents[Value <> 0]);
  if TypeInfo^.Kind <> tkEnumeration then
    Exit(IntToStr(Value));
  Name := @GetTypeData(TypeInfo)^.NameList;
  Dec(Value, GetTypeData(TypeInfo)^.MinValue);
  while IsValueName(Name) do
  begin
    if Value = 0 then
      Exit(Name^);
    Name := AfterName(Name^);
    Dec(Value);
  end;
  Result := '';
end;

function GetEnumValue(TypeInfo: PTypeInfo; const Name: AnsiString): Integer;
var
  Candidate: PShortString;
begin
  if TypeInfo^.Kind = tkBool then
  begin
    for Result := 0 to 1 do
      if SameText(BooleanIdents[Result = 1], Name) then
        Exit;
    Exit(-1);
  end;
  if TypeInfo^.Kind <> tkEnumeration then
    Exit(StrToIntDef(Name, -1));
  Candidate := @GetTypeData(TypeInfo)^.NameList;
  Result := GetTypeData(TypeInfo)^.MinValue;
  while IsValueName(Candidate) do
  begin
    if IsNamed(Candidate^, Name) then
      Exit;
    Candidate := AfterName(Candidate^);
    Inc(Result);
  end;
  Result := GetEnumeratedAliasValue(TypeInfo, Name);
end;

function GetEnumNameCount(TypeInfo: PTypeInfo): SizeInt;
var
  Name: PShortString;
begin
  if TypeInfo^.Kind = tkBool then
    Exit(2);
  Result := 0;
  Name := @GetTypeData(TypeInfo)^.NameList;
  while IsValueName(Name) do
  begin
    Name := AfterName(Name^);
    Inc(Result);
  end;
end;

procedure AddEnumElementAliases(TypeInfo: PTypeInfo; const Names: array of AnsiString; StartValue: Integer);
var
  Added: TAlias;
begin
  if TypeInfo^.Kind <> tkEnumeration then
    raise EArgumentException.Create('Type is not an enumerated type');
  if (StartValue < GetTypeData(TypeInfo)^.MinValue) or (StartValue + High(Names) > GetTypeData(TypeInfo)^.MaxValue) then
    raise EArgumentException.Create('Invalid number of enumerated values');
  Added.Enumeration := TypeInfo;
  Added.Value := StartValue;
  while Added.Value - StartValue < Length(Names) do
  begin
    Added.Name := Names[Added.Value - StartValue];
    Insert(Added, Aliases, Length(Aliases));
    Inc(Added.Value);
  end;
end;

procedure RemoveEnumElementAliases(TypeInfo: PTypeInfo);
var
  Index: SizeInt;
begin
  for Index := High(Aliases) downto 0 do
    if Aliases[Index].Enumeration = TypeInfo then
      Delete(Aliases, Index, 1);
end;

function GetEnumeratedAliasValue(TypeInfo: PTypeInfo; const Name: AnsiString): Integer;
var
  Index: SizeInt;
begin
  for Index := 0 to High(Aliases) do
    if (Aliases[Index].Enumeration = TypeInfo) and SameText(Aliases[Index].Name, Name) then
      Exit(Aliases[Index].Value);
  Result := -1;
end;

function SetToString(TypeInfo: PTypeInfo; Value: Pointer; Brackets: Boolean): AnsiString;
var
  Members: TMembers;
  Member: Byte;
begin
  Members := [];
  Move(Value^, Members, GetTypeData(TypeInfo)^.SetSize);
  Result := '';
  for Member in Members do
    Result := Result + ',' + GetEnumName(GetTypeData(TypeInfo)^.CompType, Member);
  Delete(Result, 1, 1);
  if Brackets then
    Result := '[' + Result + ']';
end;

function SetToString(PropInfo: PPropInfo; Value: Pointer; Brackets: Boolean): AnsiString;
begin
  Result := SetToString(PropInfo^.PropType, Value, Brackets);
end;

function SetToString(TypeInfo: PTypeInfo; Value: LongInt; Brackets: Boolean): AnsiString;
var
  Members: TMembers;
begin
  Members := [];
  Move(Value, Members, SizeOf(Value));
  Result := SetToString(TypeInfo, @Members, Brackets);
end;

function SetToString(PropInfo: PPropInfo; Value: LongInt; Brackets: Boolean): AnsiString;
begin
  Result := SetToString(PropInfo^.PropType, Value, Brackets);
end;

procedure StringToSet(TypeInfo: PTypeInfo; const Value: AnsiString; Target: Pointer);
var
  Members: TMembers;
  Name: AnsiString;
  Member: Integer;
begin
  Members := [];
  for Name in Value.Split(['[', ']', ',', ' ']) do
    if Name <> '' then
    begin
      Member := GetEnumValue(GetTypeData(TypeInfo)^.CompType, Name);
      if Member < 0 then
        raise EPropertyError.CreateFmt('Unknown enumeration value: "%s"', [Name]);
      Include(Members, Member);
    end;
  Move(Members, Target^, GetTypeData(TypeInfo)^.SetSize);
end;

procedure StringToSet(PropInfo: PPropInfo; const Value: AnsiString; Target: Pointer);
begin
  StringToSet(PropInfo^.PropType, Value, Target);
end;

function StringToSet(TypeInfo: PTypeInfo; const Value: AnsiString): LongInt;
var
  Members: TMembers;
begin
  Members := [];
  StringToSet(TypeInfo, Value, @Members);
  Move(Members, Result, SizeOf(Result));
end;

function StringToSet(PropInfo: PPropInfo; const Value: AnsiString): LongInt;
begin
  Result := StringToSet(PropInfo^.PropType, Value);
end;

end.
