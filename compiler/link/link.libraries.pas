{ Reads what a shared library offers and what it needs.

  A symbol can have several versions. A program gets the default one and records which that was, or the loader would
  give it the oldest. }
unit Link.Libraries;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Vectors, Link.Inputs;

type
  TSharedLibrary = class(TElfInput)
  private
    Versions: Integer;         { the section that gives each symbol's version, or zero }
    VersionNames: TIntegerMap; { by the version's number }
    function VersionNumber(Index: Integer): Integer;
    procedure ReadVersionNames;
    procedure ReadOwnName;
  public
    { What the loader is to look for. The caller gives the default. }
    LoadName: AnsiString;
    { Its place in the order of the search, which the loader must follow too. }
    Rank: Integer;
    { From a name to the index of the symbol that defines it. }
    Definitions: TIntegerMap;
    { The names of the symbols that it uses and does not define. }
    Wanted: TIntegers;
    procedure Read;
    { Empty for none. }
    function VersionOf(Index: Integer): AnsiString;
  end;

implementation

uses Base.Names, Link.Format;

const
  NotDefault = $8000;

function TSharedLibrary.VersionNumber(Index: Integer): Integer;
begin
  Result := 0;
  if Versions <> 0 then
    Result := NumberAt(Sections[Versions].Offset + 2 * Index, 2);
end;

function TSharedLibrary.VersionOf(Index: Integer): AnsiString;
begin
  Result := Spelling(VersionNames.Get(VersionNumber(Index), NoName));
end;

{ Version 1 stands for the library as a whole. }
procedure TSharedLibrary.ReadVersionNames;
var
  Table: TInputSection;
  Entry, Step: Int64;
begin
  if FindSection(SectionVersionNames) = 0 then
    Exit;
  Table := Sections[FindSection(SectionVersionNames)];
  Entry := Table.Offset;
  repeat
    if NumberAt(Entry + 4, 2) > 1 then
      VersionNames.Put(NumberAt(Entry + 4, 2),
        Intern(TextAt(SectionAt(Table.Linked).Offset + NumberAt(Entry + NumberAt(Entry + 12, 4), 4))));
    Step := NumberAt(Entry + 16, 4);
    Inc(Entry, Step);
  until Step = 0;
end;

procedure TSharedLibrary.ReadOwnName;
const
  OwnNameTag = 14;
var
  Table: TInputSection;
  Entry: Int64;
begin
  Table := Sections[FindSection(SectionDynamic)];
  Entry := Table.Offset;
  while Entry < Table.Offset + Table.Size do
  begin
    if NumberAt(Entry, WordSize) = OwnNameTag then
      LoadName := TextAt(SectionAt(Table.Linked).Offset + NumberAt(Entry + WordSize, WordSize));
    Inc(Entry, 2 * WordSize);
  end;
end;

procedure TSharedLibrary.Read;
var
  Index: Integer;
  Found: TInputSymbol;
begin
  ReadSections(SectionDynamicSymbols);
  Versions := FindSection(SectionVersions);
  ReadVersionNames;
  ReadOwnName;
  for Index := 1 to SymbolCount - 1 do
  begin
    Found := Symbol(Index);
    if Found.Section = InNoSection then
      Wanted.Add(Intern(Found.Name))
    else if (Found.Binding <> BindLocal) and (VersionNumber(Index) and NotDefault = 0) then
      Definitions.Put(Intern(Found.Name), Index);
  end;
end;

end.
