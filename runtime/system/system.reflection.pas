{ Reads the tables of messages and published members that a method table points to.

  Each class lists only its own, so every search walks up through the ancestors. A name is the address of a length byte
  and its characters. }
unit System.Reflection;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Objects;

function NameText(Name: PByte): AnsiString;
function FindNumberedHandler(Table: PVmt; Number: LongWord): CodePointer;
function FindNamedHandler(Table: PVmt; Name: PByte): CodePointer;
function FindPublishedMethod(Table: PVmt; Name: PByte): CodePointer;
function PublishedMethodName(Table: PVmt; Address: CodePointer): AnsiString;
{ The field's offset, or zero. }
function FindPublishedField(Table: PVmt; Name: PByte): SizeInt;
{ The class of this name that a published field has, or nil. }
function FindPublishedFieldClass(Table: PVmt; const Name: AnsiString): TClass;
function DeclaringUnitName(Table: PVmt): AnsiString;

implementation

uses System.Memory, System.Strings;

type
  { All four tables are a count of 32 bits and then these. That of the fields goes on with the class of each. }
  PMember = ^TMember;
  TMember = record
    Key: Pointer;   { a name, or the number of a message }
    Value: Pointer; { a method, or the offset of a field }
  end;

  TMatch = function(const Member: TMember; Wanted: Pointer): Boolean;

function NameText(Name: PByte): AnsiString;
begin
  Result := BytesToString(Name + 1, Name^);
end;

function HasKey(const Member: TMember; Wanted: Pointer): Boolean;
begin
  Result := Member.Key = Wanted;
end;

function HasValue(const Member: TMember; Wanted: Pointer): Boolean;
begin
  Result := Member.Value = Wanted;
end;

function HasSpelling(const Member: TMember; Wanted: Pointer): Boolean;
begin
  Result := (PByte(Member.Key)^ = PByte(Wanted)^) and (CompareByte(Member.Key^, Wanted^, PByte(Wanted)^ + 1) = 0);
end;

function HasName(const Member: TMember; Wanted: Pointer): Boolean;
begin
  Result := (PByte(Member.Key)^ = PByte(Wanted)^) and (UpCase(NameText(Member.Key)) = UpCase(NameText(Wanted)));
end;

{ A member of nils, if none matches. }
function Search(Table: PVmt; Slot: SizeInt; Matches: TMatch; Wanted: Pointer): TMember;
var
  List: PLongInt;
  Index: SizeInt;
begin
  while Table <> nil do
  begin
    List := PPointer(PByte(Table) + Slot)^;
    if List <> nil then
      for Index := 0 to List^ - 1 do
        if Matches(PMember(List + 1)[Index], Wanted) then
          Exit(PMember(List + 1)[Index]);
    Table := Table^.vParent;
  end;
  Result := Default(TMember);
end;

function FindNumberedHandler(Table: PVmt; Number: LongWord): CodePointer;
begin
  Result := Search(Table, vmtDynamicTable, @HasKey, Pointer(PtrUInt(Number))).Value;
end;

function FindNamedHandler(Table: PVmt; Name: PByte): CodePointer;
begin
  Result := Search(Table, vmtMsgStrPtr, @HasSpelling, Name).Value;
end;

function FindPublishedMethod(Table: PVmt; Name: PByte): CodePointer;
begin
  Result := Search(Table, vmtMethodTable, @HasName, Name).Value;
end;

function PublishedMethodName(Table: PVmt; Address: CodePointer): AnsiString;
var
  Name: PByte;
begin
  Name := Search(Table, vmtMethodTable, @HasValue, Address).Key;
  if Name = nil then
    Exit('');
  Result := NameText(Name);
end;

function FindPublishedField(Table: PVmt; Name: PByte): SizeInt;
begin
  Result := SizeInt(Search(Table, vmtFieldTable, @HasName, Name).Value);
end;

{ Type information starts with a kind and a name. For a class there follow its table, its parent's information, a count
  of properties, and the unit's name. }
function DeclaringUnitName(Table: PVmt): AnsiString;
var
  Info: PByte;
begin
  Info := Table^.vTypeInfo;
  if Info = nil then
    Exit('');
  Result := NameText(Info + 2 + Info[1] + 2 * SizeOf(Pointer) + SizeOf(SmallInt));
end;

function FindPublishedFieldClass(Table: PVmt; const Name: AnsiString): TClass;
var
  List: PLongInt;
  Index: SizeInt;
begin
  while Table <> nil do
  begin
    List := Table^.vFieldTable;
    if List <> nil then
      for Index := 0 to List^ - 1 do
      begin
        Result := TClass(PPointer(PMember(List + 1) + List^)[Index]);
        if (Result <> nil) and Result.ClassNameIs(Name) then
          Exit;
      end;
    Table := Table^.vParent;
  end;
  Result := nil;
end;

end.
