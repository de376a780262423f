{ Cuts text into lines and into delimited fields, for TStrings. }
unit Classes.Fields;

{$mode objfpc}{$H+}

interface

uses SysUtils, Classes.Core;

{ The usual LineBreak stands for LF, CR or both. Next is moved past the line and its end. }
function TakeLine(const S, LineBreak: AnsiString; var Next: SizeInt): AnsiString;
{ Unless IsStrict, blanks separate fields too, and so must be quoted. }
function FieldText(const S: AnsiString; Delimiter, Quote: Char; IsStrict, AlwaysQuote: Boolean): AnsiString;
function SplitFields(const S: AnsiString; Delimiter, Quote: Char; IsStrict: Boolean): TStringArray;
function RestOf(Stream: TStream): RawByteString;

implementation

function TakeLine(const S, LineBreak: AnsiString; var Next: SizeInt): AnsiString;
var
  Stop, Skip: SizeInt;
begin
  if LineBreak = sLineBreak then
  begin
    Stop := Next;
    while (Stop <= Length(S)) and not (S[Stop] in [#10, #13]) do
      Inc(Stop);
    Skip := 1 + Ord((Stop < Length(S)) and (S[Stop] = #13) and (S[Stop + 1] = #10));
  end
  else
  begin
    Stop := Pos(LineBreak, S, Next);
    if Stop = 0 then
      Stop := Length(S) + 1;
    Skip := Length(LineBreak);
  end;
  Result := Copy(S, Next, Stop - Next);
  Next := Stop + Skip;
end;

function FieldText(const S: AnsiString; Delimiter, Quote: Char; IsStrict, AlwaysQuote: Boolean): AnsiString;
var
  Letter: Char;
begin
  for Letter in S do
    AlwaysQuote := AlwaysQuote or (Letter = Delimiter) or (Letter = Quote) or (Letter <= ' ') and not IsStrict;
  Result := S;
  if AlwaysQuote and (Quote <> #0) then
    Result := AnsiQuotedStr(S, Quote);
end;

function SplitFields(const S: AnsiString; Delimiter, Quote: Char; IsStrict: Boolean): TStringArray;
var
  Next, Stop: PChar;

  function AtBlank: Boolean;
  begin
    Result := not IsStrict and (Next < Stop) and (Next^ <= ' ');
  end;

  procedure SkipBlanks;
  begin
    while AtBlank do
      Inc(Next);
  end;

  function TakeField: AnsiString;
  var
    Start: PChar;
  begin
    if (Next^ = Quote) and (Quote <> #0) then
      Exit(AnsiExtractQuotedStr(Next, Quote));
    Start := Next;
    while (Next < Stop) and (Next^ <> Delimiter) and not AtBlank do
      Inc(Next);
    Result := BytesToString(Start, Next - Start);
  end;

begin
  Result := nil;
  Next := PChar(S);
  Stop := Next + Length(S);
  while Next < Stop do
  begin
    if (Result <> nil) and (Next^ = Delimiter) then
      Inc(Next);
    SkipBlanks;
    if (Result <> nil) or (Next < Stop) then
      Insert(TakeField, Result, Length(Result));
    SkipBlanks;
  end;
end;

function RestOf(Stream: TStream): RawByteString;
const
  Step = 65536;
var
  Size, Part: SizeInt;
begin
  Size := 0;
  repeat
    if Size + Step > Length(Result) then
      SetLength(Result, 2 * Size + Step);
    Part := Stream.Read(PByte(Pointer(Result))[Size], Step);
    Inc(Size, Part * Ord(Part > 0));
  until Part <= 0;
  SetLength(Result, Size);
end;

end.
