{ Translating resource strings. Each is a variable, and the compiler lists those that are in the program. }
unit System.Resources;

{$mode objfpc}{$H+}

interface

uses System.Types;

type
  TResourceIterator = function(Name, Value: AnsiString; Hash: LongInt; Argument: Pointer): AnsiString;

{ A count, and then as many pairs of a string's address and its name. }
function ResourceStringTable: PSizeInt; intrinsic;

{ The hash of ELF's symbol tables, which gettext also uses. }
function Hash(const S: AnsiString): LongWord;
{ An empty translation leaves a string as it is, and an empty UnitName stands for all units. }
procedure SetUnitResourceStrings(const UnitName: AnsiString; Translate: TResourceIterator; Argument: Pointer);
procedure SetResourceStrings(Translate: TResourceIterator; Argument: Pointer);
procedure ResetResourceTables;
procedure FinalizeResourceTables;

implementation

uses System.Strings;

type
  PEntry = ^TEntry;
  TEntry = record
    Value: PAnsiString; { nil if the string was removed }
    Name: PShortString; { 'unit.name', in lower case }
  end;

var
  Originals: array of AnsiString;

function Hash(const S: AnsiString): LongWord;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 1 to Length(S) do
  begin
    Result := LongWord(Result shl 4 + Ord(S[Index]));
    Result := (Result xor (Result shr 28 shl 4)) and $0FFFFFFF;
  end;
  if Result = 0 then
    Result := High(LongWord);
end;

function Entries: PEntry;
var
  Index: SizeInt;
begin
  Result := PEntry(ResourceStringTable + 1);
  if Originals <> nil then
    Exit;
  SetLength(Originals, ResourceStringTable^);
  for Index := 0 to High(Originals) do
    if Result[Index].Value <> nil then
      Originals[Index] := Result[Index].Value^;
end;

procedure SetUnitResourceStrings(const UnitName: AnsiString; Translate: TResourceIterator; Argument: Pointer);
var
  Entry: PEntry;
  Index: SizeInt;
  Text: AnsiString;
begin
  for Index := 0 to ResourceStringTable^ - 1 do
  begin
    Entry := Entries + Index;
    if (Entry^.Value = nil) or (UnitName <> '') and (Pos(LowerCase(UnitName) + '.', AnsiString(Entry^.Name^)) <> 1) then
      Continue;
    Text := Translate(Entry^.Name^, Originals[Index], LongInt(Hash(Originals[Index])), Argument);
    if Text <> '' then
      Entry^.Value^ := Text;
  end;
end;

procedure SetResourceStrings(Translate: TResourceIterator; Argument: Pointer);
begin
  SetUnitResourceStrings('', Translate, Argument);
end;

procedure ResetResourceTables;
var
  Index: SizeInt;
begin
  for Index := 0 to High(Originals) do
    if Entries[Index].Value <> nil then
      Entries[Index].Value^ := Originals[Index];
end;

procedure FinalizeResourceTables;
begin
  ResetResourceTables;
  Originals := nil;
end;

end.
