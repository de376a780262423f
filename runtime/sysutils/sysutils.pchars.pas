{ Strings that end in a zero. The unit Strings offers the same routines. }
unit SysUtils.PChars;

{$mode objfpc}{$H+}{$macro on}

interface

function StrLen(Chars: PChar): SizeInt; overload;
function StrLen(Chars: PWideChar): SizeInt; overload;
function StrPas(Chars: PChar): AnsiString; overload;
function StrPas(Chars: PWideChar): UnicodeString; overload;

{$define TLetter := Char}{$define PLetters := PChar}{$define TLetters := RawByteString}{$include letters.inc}
{$define TLetter := WideChar}{$define PLetters := PWideChar}{$define TLetters := UnicodeString}{$include letters.inc}

function AnsiStrComp(Left, Right: PChar): Integer;
function AnsiStrIComp(Left, Right: PChar): Integer;
function AnsiStrLComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;
function AnsiStrLIComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;

function StrIPos(Chars, Pattern: PChar): PChar;
function AnsiStrPos(Chars, Pattern: PChar): PChar;
function AnsiStrScan(Chars: PChar; Wanted: Char): PChar;
function AnsiStrRScan(Chars: PChar; Wanted: Char): PChar;

function AnsiStrUpper(Chars: PChar): PChar;
function AnsiStrLower(Chars: PChar): PChar;

{ The size is kept just before the characters. }
function StrAlloc(Size: Cardinal): PChar;
function StrBufSize(Chars: PChar): Cardinal; overload;
procedure StrDispose(Chars: PChar); overload;

function WideStrAlloc(Size: Cardinal): PWideChar;
function StrBufSize(Chars: PWideChar): Cardinal; overload;
procedure StrDispose(Chars: PWideChar); overload;
function StrCharLength(Chars: PChar): SizeInt;
function StrNextChar(Chars: PChar): PChar;

implementation

function StrLen(Chars: PChar): SizeInt;
begin
  Result := System.StrLen(Chars);
end;

function StrLen(Chars: PWideChar): SizeInt;
begin
  Result := System.StrLen(Chars);
end;

function StrPas(Chars: PChar): AnsiString;
begin
  Result := Chars;
end;

function StrPas(Chars: PWideChar): UnicodeString;
begin
  Result := Chars;
end;

function AnsiStrComp(Left, Right: PChar): Integer;
begin
  if ActiveManager = nil then
    Exit(StrComp(Left, Right));
  Result := ActiveManager^.StrCompAnsiStringProc(Left, Right);
end;

function AnsiStrIComp(Left, Right: PChar): Integer;
begin
  if ActiveManager = nil then
    Exit(AsciiCompareFolded(Left, Right));
  Result := ActiveManager^.StrICompAnsiStringProc(Left, Right);
end;

function AnsiStrLComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;
begin
  if ActiveManager = nil then
    Exit(StrLComp(Left, Right, MaxLength));
  Result := ActiveManager^.StrLCompAnsiStringProc(Left, Right, MaxLength);
end;

function AnsiStrLIComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;
begin
  if ActiveManager = nil then
    Exit(StrLIComp(Left, Right, MaxLength));
  Result := ActiveManager^.StrLICompAnsiStringProc(Left, Right, MaxLength);
end;

function StrIPos(Chars, Pattern: PChar): PChar;
var
  Place: SizeInt;
begin
  Place := Pos(UpCase(AnsiString(Pattern)), UpCase(AnsiString(Chars)));
  if Place = 0 then
    Exit(nil);
  Result := Chars + Place - 1;
end;

function AnsiStrPos(Chars, Pattern: PChar): PChar;
begin
  Result := StrPos(Chars, Pattern);
end;

function AnsiStrScan(Chars: PChar; Wanted: Char): PChar;
begin
  Result := StrScan(Chars, Wanted);
end;

function AnsiStrRScan(Chars: PChar; Wanted: Char): PChar;
begin
  Result := StrRScan(Chars, Wanted);
end;

function AnsiStrUpper(Chars: PChar): PChar;
begin
  if ActiveManager = nil then
    Exit(StrUpper(Chars));
  Result := ActiveManager^.StrUpperAnsiStringProc(Chars);
end;

function AnsiStrLower(Chars: PChar): PChar;
begin
  if ActiveManager = nil then
    Exit(StrLower(Chars));
  Result := ActiveManager^.StrLowerAnsiStringProc(Chars);
end;

function StrAlloc(Size: Cardinal): PChar;
begin
  Result := PChar(GetMem(Size + SizeOf(Cardinal))) + SizeOf(Cardinal);
  PCardinal(Result)[-1] := Size;
end;

function StrBufSize(Chars: PChar): Cardinal;
begin
  if Chars = nil then
    Exit(0);
  Result := PCardinal(Chars)[-1];
end;

procedure StrDispose(Chars: PChar);
begin
  if Chars <> nil then
    FreeMem(Chars - SizeOf(Cardinal));
end;

function WideStrAlloc(Size: Cardinal): PWideChar;
begin
  Result := PWideChar(StrAlloc(Size * SizeOf(WideChar)));
end;

function StrBufSize(Chars: PWideChar): Cardinal;
begin
  Result := StrBufSize(PChar(Chars));
end;

procedure StrDispose(Chars: PWideChar);
begin
  StrDispose(PChar(Chars));
end;

function StrCharLength(Chars: PChar): SizeInt;
begin
  Result := 1;
end;

function StrNextChar(Chars: PChar): PChar;
begin
  Result := Chars + 1;
end;

{$define Bodies}
{$define IndexOfLetter := IndexByte}{$define FindLetters := FindChars}
{$define TLetter := Char}{$define PLetters := PChar}{$define TLetters := RawByteString}{$include letters.inc}
{$define IndexOfLetter := IndexWord}{$define FindLetters := FindWideChars}
{$define TLetter := WideChar}{$define PLetters := PWideChar}{$define TLetters := UnicodeString}{$include letters.inc}

end.
