{ Places in source text, in 32 bits.

  The loaded sources lie end to end in one space of offsets, and a position is an offset in it. Files, lines and columns
  are found only when a message or a line table asks, by binary search. }
unit Base.Positions;

{$mode objfpc}{$H+}

interface

uses Base.Vectors;

type
  TPosition = Integer;

  TSource = class
  private
    LineStarts: TIntegers; { offsets in Text; empty until first needed }
    { How many characters lie before each run of CountedRun bytes, so that a column in a long line is soon found. }
    CharacterCounts: TIntegers;
    procedure FindLines;
    function CharactersIn(First, Limit: Integer): Integer;
    function CharactersBefore(Position: TPosition): Integer;
  public
    Path: AnsiString;
    Text: AnsiString;
    Start: TPosition; { of Text[1]; the end of the text has a position too }
    Number: Integer;  { from zero, in the order of loading }
    { Whether this is part of the runtime rather than the user's code. }
    IsRuntime: Boolean;
    { Lines count from one, and end at LF, CR or CR LF. }
    function LineAt(Position: TPosition): Integer;
    function LineStart(Line: Integer): TPosition;
    { From the position to the end of its line, but at most Reach bytes. }
    function RestOfLine(Position: TPosition; Reach: Integer = High(Integer)): AnsiString;
  end;

const
  NoPosition = 0;

{ Returns nil when the sources together would pass 2 GiB. }
function AddSource(const Path, Text: AnsiString; IsRuntime: Boolean = False): TSource;
function SourceCount: Integer;
function SourceNumbered(Number: Integer): TSource;

{ These need a real position. Columns count characters of UTF-8, from one. }
function SourceOf(Position: TPosition): TSource;
function LineOf(Position: TPosition): Integer;
function ColumnOf(Position: TPosition): Integer;

{ As 'file:line:column', or empty for NoPosition. }
function PositionText(Position: TPosition): AnsiString;

implementation

uses Base.Text;

const
  CountedRun = 256;

type
  TSources = specialize TVector<TSource>;

var
  Sources: TSources;
  SourceStarts: TIntegers;

{ The index of the last item that is at most Value. }
function Floor(const Ascending: TIntegers; Value: Integer): Integer;
var
  Limit, Middle: Integer;
begin
  Result := 0;
  Limit := Ascending.Count;
  while Limit - Result > 1 do
  begin
    Middle := Result + (Limit - Result) div 2;
    if Ascending.Items[Middle] <= Value then
      Result := Middle
    else
      Limit := Middle;
  end;
end;

{ Whether one of the eight bytes is below 14, as those that end a line are. }
function HasControl(Bytes: QWord): Boolean; inline;
const
  Ones = QWord($0101010101010101);
begin
  Result := (not Bytes) and (not (Bytes and ($7F * Ones) + (128 - 14) * Ones)) and (Ones shl 7) <> 0;
end;

procedure TSource.FindLines;
var
  Offset, Size: Integer;
  Bytes: PChar;
begin
  if LineStarts.Count > 0 then
    Exit;
  LineStarts.Add(0);
  Bytes := PChar(Text);
  Size := Length(Text);
  Offset := 0;
  while Offset < Size do
  begin
    while (Offset < Size - 8) and not HasControl(Unaligned(PQWord(Bytes + Offset)^)) do
      Inc(Offset, 8);
    while Bytes[Offset] > #13 do
      Inc(Offset);
    Inc(Offset);
    if (Bytes[Offset - 1] = #10) or (Bytes[Offset - 1] = #13) and (Bytes[Offset] <> #10) then
      LineStarts.Add(Offset);
  end;
end;

function TSource.LineAt(Position: TPosition): Integer;
begin
  FindLines;
  Result := Floor(LineStarts, Position - Start) + 1;
end;

function TSource.LineStart(Line: Integer): TPosition;
begin
  FindLines;
  Result := Start + LineStarts[Line - 1];
  if (Line = 1) and StartsWith(Text, ByteOrderMark) then
    Inc(Result, Length(ByteOrderMark));
end;

function TSource.RestOfLine(Position: TPosition; Reach: Integer): AnsiString;
var
  First, Limit: Integer;
begin
  First := Position - Start + 1;
  Limit := First;
  while (Limit <= Length(Text)) and (Limit - First < Reach) and not (Text[Limit] in [#10, #13]) do
    Inc(Limit);
  Result := Copy(Text, First, Limit - First);
end;

function TSource.CharactersIn(First, Limit: Integer): Integer;
var
  Offset: Integer;
begin
  Result := 0;
  for Offset := First to Limit - 1 do
    Inc(Result, Ord(Ord(Text[Offset + 1]) and $C0 <> $80));
end;

function TSource.CharactersBefore(Position: TPosition): Integer;
var
  Run: Integer;
begin
  Run := (Position - Start) div CountedRun;
  if CharacterCounts.Count = 0 then
    CharacterCounts.Add(0);
  while CharacterCounts.Count <= Run do
    CharacterCounts.Add(CharacterCounts.Last +
      CharactersIn((CharacterCounts.Count - 1) * CountedRun, CharacterCounts.Count * CountedRun));
  Result := CharacterCounts[Run] + CharactersIn(Run * CountedRun, Position - Start);
end;

function AddSource(const Path, Text: AnsiString; IsRuntime: Boolean): TSource;
var
  Start: Int64;
begin
  Start := NoPosition + 1;
  if Sources.Count > 0 then
    Start := Int64(Sources.Last.Start) + Length(Sources.Last.Text) + 1;
  if Start + Length(Text) >= High(TPosition) then
    Exit(nil);
  Result := TSource.Create;
  Result.Path := Path;
  Result.Text := Text;
  Result.IsRuntime := IsRuntime;
  Result.Start := Start;
  Result.Number := Sources.Add(Result);
  SourceStarts.Add(Result.Start);
end;

function SourceCount: Integer;
begin
  Result := Sources.Count;
end;

function SourceNumbered(Number: Integer): TSource;
begin
  Result := Sources[Number];
end;

function SourceOf(Position: TPosition): TSource;
begin
  Result := Sources[Floor(SourceStarts, Position)];
end;

function LineOf(Position: TPosition): Integer;
begin
  Result := SourceOf(Position).LineAt(Position);
end;

function ColumnOf(Position: TPosition): Integer;
var
  Source: TSource;
begin
  Source := SourceOf(Position);
  Result := 1 + Source.CharactersBefore(Position) - Source.CharactersBefore(Source.LineStart(LineOf(Position)));
  if Result < 1 then { within the byte order mark }
    Result := 1;
end;

function PositionText(Position: TPosition): AnsiString;
begin
  if Position = NoPosition then
    Exit('');
  Result := SourceOf(Position).Path + ':' + IntegerText(LineOf(Position)) + ':' + IntegerText(ColumnOf(Position));
end;

end.
