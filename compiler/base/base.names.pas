{ Interned names: one small number for each distinct spelling, so that names compare as integers.

  Names are numbered densely in the order of their first use, so a name can index an array. Each knows its lower-case
  twin, which is how a language that ignores case compares them. }
unit Base.Names;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

type
  TName = Integer;

const
  NoName = 0; { spelled as the empty string }

function Intern(const Text: AnsiString): TName;
function InternBytes(Source: PChar; Size: Integer): TName;
function Spelling(Name: TName): AnsiString;
{ The name in lower case. }
function Folded(Name: TName): TName;
{ Short for Folded(Intern(Text)). }
function FoldedName(const Text: AnsiString): TName;
{ One more than the greatest name so far. }
function NameCount: Integer;

implementation

uses Base.Text, Base.Vectors;

type
  TEntry = record
    Hash: Cardinal;
    Folded: TName;
  end;
  TEntries = specialize TVector<TEntry>;

var
  Entries: TEntries;
  Spellings: TStrings;
  Slots: TIntegers; { open addressing, at most half full; NoName marks a free slot }

{ FNV-1a. }
function HashOf(Source: PChar; Size: Integer): Cardinal;
var
  Index: Integer;
begin
  Result := 2166136261;
  for Index := 0 to Size - 1 do
    Result := Cardinal((Result xor Cardinal(Ord(Source[Index]))) * 16777619);
  Result := Result xor (Result shr 15);
end;

function IsSpelled(Name: TName; Source: PChar; Size: Integer): Boolean;
var
  Known: PChar;
  Index: Integer;
begin
  if Length(Spellings.Items[Name]) <> Size then
    Exit(False);
  Known := PChar(Pointer(Spellings.Items[Name]));
  for Index := 0 to Size - 1 do
    if Known[Index] <> Source[Index] then
      Exit(False);
  Result := True;
end;

procedure Rehash;
var
  Name: TName;
  Slot: Integer;
begin
  Slots.Reset(4 * Slots.Count, NoName);
  for Name := 1 to Entries.Count - 1 do
  begin
    Slot := Entries.Items[Name].Hash and (Slots.Count - 1);
    while Slots[Slot] <> NoName do
      Slot := (Slot + 1) and (Slots.Count - 1);
    Slots[Slot] := Name;
  end;
end;

function AddName(Source: PChar; Size: Integer; Hash: Cardinal; Slot: Integer): TName;
var
  Entry: TEntry;
  Text: AnsiString;
  Twin: TName;
begin
  Text := TextOfBytes(Source, Size);
  Result := Spellings.Add(Text);
  Entry.Hash := Hash;
  Entry.Folded := Result;
  Entries.Add(Entry);
  Slots[Slot] := Result;
  if 2 * Entries.Count > Slots.Count then
    Rehash;
  Twin := Intern(ToLower(Text));
  Entries.Items[Result].Folded := Twin;
end;

function InternBytes(Source: PChar; Size: Integer): TName;
var
  Hash: Cardinal;
  Slot: Integer;
begin
  if Size = 0 then
    Exit(NoName);
  Hash := HashOf(Source, Size);
  Slot := Hash and (Slots.Count - 1);
  repeat
    Result := Slots.Items[Slot];
    if Result = NoName then
      Exit(AddName(Source, Size, Hash, Slot));
    Slot := (Slot + 1) and (Slots.Count - 1);
  until (Entries.Items[Result].Hash = Hash) and IsSpelled(Result, Source, Size);
end;

function Intern(const Text: AnsiString): TName;
begin
  Result := InternBytes(PChar(Text), Length(Text));
end;

function Spelling(Name: TName): AnsiString;
begin
  Result := Spellings.Items[Name];
end;

function Folded(Name: TName): TName;
begin
  Result := Entries.Items[Name].Folded;
end;

function FoldedName(const Text: AnsiString): TName;
begin
  Result := Folded(Intern(Text));
end;

function NameCount: Integer;
begin
  Result := Entries.Count;
end;

initialization
  Slots.Reset(8192, NoName);
  Spellings.Add('');
  Entries.Resize(1);
end.
