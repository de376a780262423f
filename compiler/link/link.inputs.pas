{ Reads the files that other tools made: ELF objects and shared libraries, of either width, and archives.

  Every read is checked against the file's size, so a damaged file gives an error that names it. }
unit Link.Inputs;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Maps, Base.Positions, IR.Machines;

type
  TInputKind = (ikObject, ikShared, ikArchive, ikScript,
    ikForeign); { for another CPU, or no input for a linker at all }

  TInputSection = record
    Name: AnsiString;
    Kind, Linked, Info: Integer;
    Flags, Offset, Size, Alignment: Int64;
  end;

  TInputSymbol = record
    Name: AnsiString;
    Binding, Kind, Section: Integer;
    IsHidden: Boolean;
    Value, Size: Int64;
  end;

  TInput = class
  public
    { For a member, as 'archive(member)'. }
    Path: AnsiString;
    Contents: AnsiString;
    { Where the program asked for it, if it did. }
    Position: TPosition;
    constructor Create(const APath, AContents: AnsiString; APosition: TPosition);
    procedure Refuse(const Reason: AnsiString); noreturn;
    { Offsets count from zero. }
    function BytesAt(Offset, Size: Int64): PChar;
    function NumberAt(Offset: Int64; Size: Integer): Int64;
    function TextAt(Offset: Int64): AnsiString;
  end;

  TElfInput = class(TInput)
  private
    SymbolTable: Integer;
    procedure ReadSection(Index: Integer; Offset: Int64);
  public
    WordSize, SymbolCount: Integer;
    Sections: array of TInputSection;
    { SymbolKind is the kind of the section that Symbol is to read. }
    procedure ReadSections(SymbolKind: Integer);
    function SectionAt(Index: Int64): TInputSection;
    { The first section of a kind, or zero. }
    function FindSection(Kind: Integer): Integer;
    function Symbol(Index: Int64): TInputSymbol;
  end;

  TArchive = class(TInput)
  private
    LongNames: Int64;
    function MemberSize(Header: Int64): Int64;
  public
    { From a symbol's name to the offset of the member that defines it. }
    Index: TIntegerMap;
    procedure ReadIndex;
    procedure ReadMember(Header: Int64; out MemberPath, MemberContents: AnsiString);
    { The next object's header after this one, or the first after zero. Gives zero at the end. }
    function NextMember(Header: Int64): Int64;
  end;

function KindOfInput(const Contents: AnsiString; const Machine: TMachine): TInputKind;

implementation

uses Base.Diagnostics, Base.Names, Base.Text, Link.Format;

const
  ArchiveMagic = '!<arch>'#10;
  MemberHeaderSize = 60;

function KindOfInput(const Contents: AnsiString; const Machine: TMachine): TInputKind;
begin
  Result := ikForeign;
  if StartsWith(Contents, ArchiveMagic) then
    Result := ikArchive
  else if not StartsWith(Contents, ElfMagic) then
  begin
    if (FirstIndexOf(#0, Contents) = 0) and (Pos('GROUP', Contents) + Pos('INPUT', Contents) > 0) then
      Result := ikScript;
  end
  else if (Length(Contents) > 20) and (Ord(Contents[5]) * 4 = Machine.PointerSize)
    and (Ord(Contents[19]) + 256 * Ord(Contents[20]) = Machine.ElfMachine) then
    case Ord(Contents[17]) of
      FileObject: Result := ikObject;
      FileShared: Result := ikShared;
    end;
end;

constructor TInput.Create(const APath, AContents: AnsiString; APosition: TPosition);
begin
  inherited Create;
  Path := APath;
  Contents := AContents;
  Position := APosition;
end;

procedure TInput.Refuse(const Reason: AnsiString);
begin
  Fatal(Position, 'cannot link ''' + Path + ''': ' + Reason);
end;

function TInput.BytesAt(Offset, Size: Int64): PChar;
begin
  if (Offset < 0) or (Size < 0) or (Offset > Length(Contents) - Size) then
    Refuse('the file is damaged');
  Result := PChar(Contents) + Offset;
end;

function TInput.NumberAt(Offset: Int64; Size: Integer): Int64;
var
  Bytes: PChar;
  Index: Integer;
begin
  Bytes := BytesAt(Offset, Size);
  Result := 0;
  for Index := Size - 1 downto 0 do
    Result := (Result shl 8) or Ord(Bytes[Index]);
end;

function TInput.TextAt(Offset: Int64): AnsiString;
var
  Start: PChar;
  Size: SizeInt;
begin
  Start := BytesAt(Offset, 1);
  Size := 0;
  while Start[Size] <> #0 do
    Inc(Size);
  Result := TextOfBytes(Start, Size);
end;

procedure TElfInput.ReadSection(Index: Integer; Offset: Int64);
begin
  Sections[Index].Kind := Integer(NumberAt(Offset + 4, 4));
  Sections[Index].Flags := NumberAt(Offset + 8, WordSize);
  Sections[Index].Offset := NumberAt(Offset + 8 + 2 * WordSize, WordSize);
  Sections[Index].Size := NumberAt(Offset + 8 + 3 * WordSize, WordSize);
  Sections[Index].Linked := Integer(NumberAt(Offset + 8 + 4 * WordSize, 4));
  Sections[Index].Info := Integer(NumberAt(Offset + 12 + 4 * WordSize, 4));
  Sections[Index].Alignment := NumberAt(Offset + 16 + 4 * WordSize, WordSize);
  if Sections[Index].Kind <> SectionZeros then
    BytesAt(Sections[Index].Offset, Sections[Index].Size);
end;

procedure TElfInput.ReadSections(SymbolKind: Integer);
var
  Table, Names: Int64;
  Index: Integer;
begin
  WordSize := 4 * NumberAt(4, 1);
  Table := NumberAt(24 + 2 * WordSize, WordSize);
  SetLength(Sections, NumberAt(FileHeaderSize(WordSize) - 4, 2));
  if Length(Sections) = 0 then
    Refuse('it has no table of sections, or one of more than 65,279');
  for Index := 0 to High(Sections) do
    ReadSection(Index, Table + Index * SectionHeaderSize(WordSize));
  Names := SectionAt(NumberAt(FileHeaderSize(WordSize) - 2, 2)).Offset;
  for Index := 0 to High(Sections) do
    Sections[Index].Name := TextAt(Names + NumberAt(Table + Index * SectionHeaderSize(WordSize), 4));
  SymbolTable := FindSection(SymbolKind);
  SymbolCount := Sections[SymbolTable].Size div SymbolSize(WordSize);
end;

function TElfInput.SectionAt(Index: Int64): TInputSection;
begin
  if (Index < 0) or (Index > High(Sections)) then
    Refuse('the file is damaged');
  Result := Sections[Index];
end;

function TElfInput.FindSection(Kind: Integer): Integer;
var
  Index: Integer;
begin
  for Index := 1 to High(Sections) do
    if Sections[Index].Kind = Kind then
      Exit(Index);
  Result := 0;
end;

function TElfInput.Symbol(Index: Int64): TInputSymbol;
var
  Start, Traits, Numbers: Int64;
begin
  if (Index < 0) or (Index >= SymbolCount) then
    Refuse('the file is damaged');
  Start := Sections[SymbolTable].Offset + Index * SymbolSize(WordSize);
  Traits := Start + 4 + 8 * Ord(WordSize = 4);
  Numbers := Start + WordSize;
  Result.Name := TextAt(SectionAt(Sections[SymbolTable].Linked).Offset + NumberAt(Start, 4));
  Result.Binding := NumberAt(Traits, 1) shr 4;
  Result.Kind := NumberAt(Traits, 1) and 15;
  Result.IsHidden := NumberAt(Traits + 1, 1) and 3 in [1, 2];
  Result.Section := NumberAt(Traits + 2, 2);
  Result.Value := NumberAt(Numbers, WordSize);
  Result.Size := NumberAt(Numbers + WordSize, WordSize);
end;

{ A field of a member's header, which spaces fill. }
function FieldText(Start: PChar; Width: Integer): AnsiString;
begin
  Result := TextOfBytes(Start, Width) + ' ';
  Result := Copy(Result, 1, FirstIndexOf(' ', Result) - 1);
end;

function TArchive.MemberSize(Header: Int64): Int64;
begin
  if not ParseNatural(FieldText(BytesAt(Header, MemberHeaderSize) + 48, 10), Result) then
    Refuse('the file is damaged');
end;

procedure TArchive.ReadIndex;

  function BigEndianAt(Offset: Int64): Int64;
  begin
    Result := NumberAt(Offset, 1) shl 24 or NumberAt(Offset + 1, 1) shl 16 or NumberAt(Offset + 2, 1) shl 8
      or NumberAt(Offset + 3, 1);
  end;

var
  Start, Cursor, Entry: Int64;
  Name: AnsiString;
begin
  if Contents = ArchiveMagic then
    Exit;
  if FieldText(BytesAt(Length(ArchiveMagic), MemberHeaderSize), 16) <> '/' then
    Refuse('the archive has no index; make one with ranlib');
  Start := Length(ArchiveMagic) + MemberHeaderSize;
  LongNames := Start + (MemberSize(Length(ArchiveMagic)) + 1) and not 1 + MemberHeaderSize;
  Cursor := Start + 4 + 4 * BigEndianAt(Start);
  Entry := Start + 4;
  while Entry < Start + 4 + 4 * BigEndianAt(Start) do
  begin
    Name := TextAt(Cursor);
    Inc(Cursor, Length(Name) + 1);
    if not Index.Contains(Intern(Name)) then
      Index.Put(Intern(Name), Integer(BigEndianAt(Entry)));
    Inc(Entry, 4);
  end;
end;

function TArchive.NextMember(Header: Int64): Int64;
begin
  Result := Header;
  repeat
    if Result = 0 then
      Result := Length(ArchiveMagic)
    else
      Inc(Result, MemberHeaderSize + (MemberSize(Result) + 1) and not 1);
    if Result >= Length(Contents) then
      Exit(0);
  until not EndsWith('//', FieldText(BytesAt(Result, MemberHeaderSize), 16)); { the index, or the long names }
end;

procedure TArchive.ReadMember(Header: Int64; out MemberPath, MemberContents: AnsiString);
var
  Name: AnsiString;
  Offset: Int64;
begin
  Name := FieldText(BytesAt(Header, MemberHeaderSize), 16);
  if StartsWith(Name, '/') and ParseNatural(TextFrom(Name, 2), Offset) then
    Name := TextAt(LongNames + Offset);
  MemberPath := Path + '(' + Copy(Name, 1, FirstIndexOf('/', Name + '/') - 1) + ')';
  MemberContents := TextOfBytes(BytesAt(Header + MemberHeaderSize, MemberSize(Header)), MemberSize(Header));
end;

end.
