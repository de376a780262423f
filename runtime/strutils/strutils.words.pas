{ Takes strings apart. A word is a longest run without a delimiter; a field lies between two, and may be empty. }
unit StrUtils.Words;

{$mode objfpc}{$H+}

interface

uses SysUtils, Types;

const
  DigitChars = ['0'..'9'];
  Brackets = ['(', ')', '[', ']', '{', '}'];
  StdWordDelims = [#0..' ', ',', '.', ';', '/', '\', ':', '''', '"', '`'] + Brackets;
  StdSwitchChars = ['-', '/'];

type
  TRawByteStringArray = array of RawByteString;
  TUnicodeStringArray = array of UnicodeString;

function WordCount(const S: AnsiString; const Delimiters: TSysCharSet): SizeInt;
function WordPosition(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): SizeInt;
function ExtractWord(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;
function ExtractWordPos(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet;
  out Position: Integer): AnsiString; overload;
function ExtractWordPos(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet;
  out Position: Int64): AnsiString; overload;
function IsWordPresent(const Wanted, S: AnsiString; const Delimiters: TSysCharSet): Boolean;
function AnsiProperCase(const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;

function ExtractDelimited(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;
{ Moves Position past the field and the delimiters that follow it. }
function ExtractSubstr(const S: AnsiString; var Position: Integer; const Delimiters: TSysCharSet): AnsiString;
  overload;
function Copy2Symb(const S: AnsiString; Symbol: Char): AnsiString;
function Copy2SymbDel(var S: AnsiString; Symbol: Char): AnsiString;
function Copy2Space(const S: AnsiString): AnsiString;
function Copy2SpaceDel(var S: AnsiString): AnsiString;
function SplitString(const S, Delimiters: AnsiString): TStringDynArray;

{ Splits at blanks outside quotes. Within quotes, a doubled quote stands for one. }
function SplitCommandLine(const S: RawByteString): TRawByteStringArray;
{ The argument that follows a switch. }
function GetCmdLineArg(const Switch: AnsiString; const SwitchChars: TSysCharSet): AnsiString;
function ExtractSubstr(const S: AnsiString; var Position: Int64; const Delimiters: TSysCharSet): AnsiString; overload;

implementation

function StartsWord(const S: AnsiString; Position: SizeInt; const Delimiters: TSysCharSet): Boolean;
begin
  Result := not (S[Position] in Delimiters) and ((Position = 1) or (S[Position - 1] in Delimiters));
end;

function FieldAt(const S: AnsiString; Position: SizeInt; const Delimiters: TSysCharSet): AnsiString;
var
  After: SizeInt;
begin
  if Position < 1 then
    Exit('');
  After := Position;
  while (After <= Length(S)) and not (S[After] in Delimiters) do
    Inc(After);
  Result := Copy(S, Position, After - Position);
end;

function WordCount(const S: AnsiString; const Delimiters: TSysCharSet): SizeInt;
var
  Position: SizeInt;
begin
  Result := 0;
  for Position := 1 to Length(S) do
    Inc(Result, Ord(StartsWord(S, Position, Delimiters)));
end;

function WordPosition(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): SizeInt;
begin
  for Result := 1 to Length(S) do
    if StartsWord(S, Result, Delimiters) then
    begin
      Dec(Number);
      if Number = 0 then
        Exit;
    end;
  Result := 0;
end;

function ExtractWord(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;
begin
  Result := FieldAt(S, WordPosition(Number, S, Delimiters), Delimiters);
end;

function ExtractWordPos(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet;
  out Position: Integer): AnsiString;
begin
  Position := WordPosition(Number, S, Delimiters);
  Result := FieldAt(S, Position, Delimiters);
end;

function ExtractWordPos(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet;
  out Position: Int64): AnsiString;
begin
  Position := WordPosition(Number, S, Delimiters);
  Result := FieldAt(S, Position, Delimiters);
end;

function IsWordPresent(const Wanted, S: AnsiString; const Delimiters: TSysCharSet): Boolean;
var
  Position: SizeInt;
begin
  for Position := 1 to Length(S) do
    if StartsWord(S, Position, Delimiters) and (FieldAt(S, Position, Delimiters) = Wanted) then
      Exit(True);
  Result := False;
end;

function AnsiProperCase(const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;
var
  Position: SizeInt;
begin
  Result := AnsiLowerCase(S);
  for Position := 1 to Length(Result) do
    if StartsWord(Result, Position, Delimiters) then
      Result[Position] := UpCase(Result[Position]);
end;

function ExtractDelimited(Number: Integer; const S: AnsiString; const Delimiters: TSysCharSet): AnsiString;
var
  Position: SizeInt;
begin
  for Position := 1 to Length(S) do
    if Number = 1 then
      Exit(FieldAt(S, Position, Delimiters))
    else if S[Position] in Delimiters then
      Dec(Number);
  Result := '';
end;

function ExtractSubstr(const S: AnsiString; var Position: Integer; const Delimiters: TSysCharSet): AnsiString;
begin
  Result := FieldAt(S, Position, Delimiters);
  Inc(Position, Length(Result));
  while (Position >= 1) and (Position <= Length(S)) and (S[Position] in Delimiters) do
    Inc(Position);
end;

function Copy2Symb(const S: AnsiString; Symbol: Char): AnsiString;
begin
  Result := FieldAt(S, 1, [Symbol]);
end;

function Copy2SymbDel(var S: AnsiString; Symbol: Char): AnsiString;
begin
  Result := Copy2Symb(S, Symbol);
  Delete(S, 1, Length(Result) + 1);
end;

function Copy2Space(const S: AnsiString): AnsiString;
begin
  Result := Copy2Symb(S, ' ');
end;

function Copy2SpaceDel(var S: AnsiString): AnsiString;
begin
  Result := Copy2SymbDel(S, ' ');
end;

function SplitString(const S, Delimiters: AnsiString): TStringDynArray;
begin
  Result := S.Split([Delimiters]);
end;

function SplitCommandLine(const S: RawByteString): TRawByteStringArray;
var
  Next: PChar;
  Word: RawByteString;
  Quote: Char;
begin
  Result := nil;
  Next := PChar(S);
  repeat
    while Next^ in [#1..' '] do
      Inc(Next);
    if Next^ = #0 then
      Exit;
    Word := '';
    while Next^ > ' ' do
    begin
      Quote := Next^;
      if Quote in ['"', ''''] then
        Word := Word + AnsiExtractQuotedStr(Next, Quote)
      else
      begin
        Word := Word + Next^;
        Inc(Next);
      end;
    end;
    Insert(Word, Result, Length(Result));
  until False;
end;

function GetCmdLineArg(const Switch: AnsiString; const SwitchChars: TSysCharSet): AnsiString;
var
  Index: Integer;
  Argument: AnsiString;
begin
  for Index := 1 to ParamCount - 1 do
  begin
    Argument := ParamStr(Index);
    if (SwitchChars = []) or (Argument <> '') and (Argument[1] in SwitchChars) then
      if AnsiSameText(Copy(Argument, 1 + Ord(SwitchChars <> []), MaxInt), Switch) then
        Exit(ParamStr(Index + 1));
  end;
  Result := '';
end;

function ExtractSubstr(const S: AnsiString; var Position: Int64; const Delimiters: TSysCharSet): AnsiString;
var
  Place: Integer;
begin
  Place := Position;
  Result := ExtractSubstr(S, Place, Delimiters);
  Position := Place;
end;

end.
