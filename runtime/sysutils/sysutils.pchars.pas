{ Strings that end in a zero. The unit Strings offers the same routines. }
unit SysUtils.PChars;

{$mode objfpc}{$H+}

interface

function StrLen(Chars: PChar): SizeInt; overload;
function StrLen(Chars: PWideChar): SizeInt; overload;
function StrEnd(Chars: PChar): PChar;
function StrPas(Chars: PChar): AnsiString; overload;
function StrPas(Chars: PWideChar): UnicodeString; overload;
function StrMove(Dest, Source: PChar; Count: SizeInt): PChar;
function StrLCopy(Dest, Source: PChar; MaxLength: SizeInt): PChar;
function StrCopy(Dest, Source: PChar): PChar; overload;
function StrCopy(Dest, Source: PWideChar): PWideChar; overload;
function StrECopy(Dest, Source: PChar): PChar;
function StrPCopy(Dest: PChar; const Source: RawByteString): PChar;
function StrPLCopy(Dest: PChar; const Source: RawByteString; MaxLength: SizeUInt): PChar;
function StrCat(Dest, Source: PChar): PChar;
function StrLCat(Dest, Source: PChar; MaxLength: SizeInt): PChar;

function StrLComp(Left, Right: PChar; MaxLength: SizeInt): SizeInt;
function StrLIComp(Left, Right: PChar; MaxLength: SizeInt): SizeInt;
function StrComp(Left, Right: PChar): SizeInt;
function StrIComp(Left, Right: PChar): SizeInt;
function AnsiStrComp(Left, Right: PChar): Integer;
function AnsiStrIComp(Left, Right: PChar): Integer;
function AnsiStrLComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;
function AnsiStrLIComp(Left, Right: PChar; MaxLength: SizeUInt): Integer;

function StrScan(Chars: PChar; Wanted: Char): PChar;
function StrRScan(Chars: PChar; Wanted: Char): PChar;
function StrPos(Chars, Pattern: PChar): PChar;
function StrIPos(Chars, Pattern: PChar): PChar;
function AnsiStrPos(Chars, Pattern: PChar): PChar;
function AnsiStrScan(Chars: PChar; Wanted: Char): PChar;
function AnsiStrRScan(Chars: PChar; Wanted: Char): PChar;

function StrUpper(Chars: PChar): PChar;
function StrLower(Chars: PChar): PChar;
function AnsiStrUpper(Chars: PChar): PChar;
function AnsiStrLower(Chars: PChar): PChar;

{ The size is kept just before the characters. }
function StrAlloc(Size: Cardinal): PChar;
function StrBufSize(Chars: PChar): Cardinal; overload;
function StrNew(Chars: PChar): PChar;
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

function StrEnd(Chars: PChar): PChar;
begin
  Result := Chars + StrLen(Chars);
end;

function StrPas(Chars: PChar): AnsiString;
begin
  Result := Chars;
end;

function StrPas(Chars: PWideChar): UnicodeString;
begin
  Result := Chars;
end;

function StrMove(Dest, Source: PChar; Count: SizeInt): PChar;
begin
  Move(Source^, Dest^, Count);
  Result := Dest;
end;

function StrLCopy(Dest, Source: PChar; MaxLength: SizeInt): PChar;
var
  Count: SizeInt;
begin
  Count := 0;
  if Source <> nil then
    Count := IndexByte(Source^, MaxLength, 0);
  if Count < 0 then
    Count := MaxLength;
  Result := StrMove(Dest, Source, Count);
  Dest[Count] := #0;
end;

function StrCopy(Dest, Source: PChar): PChar;
begin
  Result := StrLCopy(Dest, Source, High(SizeInt));
end;

function StrCopy(Dest, Source: PWideChar): PWideChar;
begin
  Move(Source^, Dest^, 2 * (StrLen(Source) + 1));
  Result := Dest;
end;

function StrECopy(Dest, Source: PChar): PChar;
begin
  Result := StrEnd(StrCopy(Dest, Source));
end;

function StrPCopy(Dest: PChar; const Source: RawByteString): PChar;
begin
  Result := StrMove(Dest, PChar(Source), Length(Source) + 1);
end;

function StrPLCopy(Dest: PChar; const Source: RawByteString; MaxLength: SizeUInt): PChar;
begin
  Result := StrLCopy(Dest, PChar(Source), MaxLength);
end;

function StrCat(Dest, Source: PChar): PChar;
begin
  StrCopy(StrEnd(Dest), Source);
  Result := Dest;
end;

function StrLCat(Dest, Source: PChar; MaxLength: SizeInt): PChar;
begin
  if MaxLength > StrLen(Dest) then
    StrLCopy(StrEnd(Dest), Source, MaxLength - StrLen(Dest));
  Result := Dest;
end;

function StrLComp(Left, Right: PChar; MaxLength: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to MaxLength - 1 do
    if (Left[Index] <> Right[Index]) or (Left[Index] = #0) then
      Exit(Ord(Left[Index]) - Ord(Right[Index]));
  Result := 0;
end;

function StrLIComp(Left, Right: PChar; MaxLength: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to MaxLength - 1 do
    if (UpCase(Left[Index]) <> UpCase(Right[Index])) or (Left[Index] = #0) then
      Exit(Ord(UpCase(Left[Index])) - Ord(UpCase(Right[Index])));
  Result := 0;
end;

function StrComp(Left, Right: PChar): SizeInt;
begin
  Result := StrLComp(Left, Right, High(SizeInt));
end;

function StrIComp(Left, Right: PChar): SizeInt;
begin
  Result := StrLIComp(Left, Right, High(SizeInt));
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
    Exit(StrIComp(Left, Right));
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

function StrScan(Chars: PChar; Wanted: Char): PChar;
begin
  Result := Chars;
  while Result^ <> Wanted do
    if Result^ = #0 then
      Exit(nil)
    else
      Inc(Result);
end;

function StrRScan(Chars: PChar; Wanted: Char): PChar;
var
  Index: SizeInt;
begin
  for Index := StrLen(Chars) downto 0 do
    if Chars[Index] = Wanted then
      Exit(Chars + Index);
  Result := nil;
end;

function StrPos(Chars, Pattern: PChar): PChar;
var
  Place: SizeInt;
begin
  Place := FindChars(Pattern, StrLen(Pattern), Chars, StrLen(Chars), 1);
  if Place = 0 then
    Exit(nil);
  Result := Chars + Place - 1;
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

function StrUpper(Chars: PChar): PChar;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Chars) - 1 do
    Chars[Index] := UpCase(Chars[Index]);
  Result := Chars;
end;

function StrLower(Chars: PChar): PChar;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Chars) - 1 do
    Chars[Index] := LowerCase(Chars[Index]);
  Result := Chars;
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

function StrNew(Chars: PChar): PChar;
begin
  if StrLen(Chars) = 0 then
    Exit(nil);
  Result := StrCopy(StrAlloc(StrLen(Chars) + 1), Chars);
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

end.
