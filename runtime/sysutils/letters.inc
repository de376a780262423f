{ The routines for a PLetters, which points to TLetter up to a zero: headings or, if Bodies is defined, routines. }
{$ifndef Bodies}
function StrEnd(Chars: PLetters): PLetters; overload;
function StrMove(Dest, Source: PLetters; Count: SizeInt): PLetters; overload;
function StrLCopy(Dest, Source: PLetters; MaxLength: SizeInt): PLetters; overload;
function StrCopy(Dest, Source: PLetters): PLetters; overload;
function StrECopy(Dest, Source: PLetters): PLetters; overload;
function StrPCopy(Dest: PLetters; const Source: TLetters): PLetters; overload;
function StrPLCopy(Dest: PLetters; const Source: TLetters; MaxLength: SizeUInt): PLetters; overload;
function StrCat(Dest, Source: PLetters): PLetters; overload;
function StrLCat(Dest, Source: PLetters; MaxLength: SizeInt): PLetters; overload;
function StrLComp(Left, Right: PLetters; MaxLength: SizeInt): SizeInt; overload;
function StrLIComp(Left, Right: PLetters; MaxLength: SizeInt): SizeInt; overload;
function StrComp(Left, Right: PLetters): SizeInt; overload;
function StrIComp(Left, Right: PLetters): SizeInt; overload;
function StrScan(Chars: PLetters; Wanted: TLetter): PLetters; overload;
function StrRScan(Chars: PLetters; Wanted: TLetter): PLetters; overload;
function StrPos(Chars, Pattern: PLetters): PLetters; overload;
function StrUpper(Chars: PLetters): PLetters; overload;
function StrLower(Chars: PLetters): PLetters; overload;
function StrNew(Chars: PLetters): PLetters; overload;
{$else}
function StrEnd(Chars: PLetters): PLetters;
begin
  Result := Chars + StrLen(Chars);
end;

function StrMove(Dest, Source: PLetters; Count: SizeInt): PLetters;
begin
  Move(Source^, Dest^, Count * SizeOf(TLetter));
  Result := Dest;
end;

function StrLCopy(Dest, Source: PLetters; MaxLength: SizeInt): PLetters;
var
  Count: SizeInt;
begin
  Count := 0;
  if Source <> nil then
    Count := IndexOfLetter(Source^, MaxLength, 0);
  if Count < 0 then
    Count := MaxLength;
  Result := StrMove(Dest, Source, Count);
  Dest[Count] := #0;
end;

function StrCopy(Dest, Source: PLetters): PLetters;
begin
  Result := StrLCopy(Dest, Source, High(SizeInt));
end;

function StrECopy(Dest, Source: PLetters): PLetters;
begin
  Result := StrEnd(StrCopy(Dest, Source));
end;

function StrPCopy(Dest: PLetters; const Source: TLetters): PLetters;
begin
  Result := StrMove(Dest, PLetters(Source), Length(Source) + 1);
end;

function StrPLCopy(Dest: PLetters; const Source: TLetters; MaxLength: SizeUInt): PLetters;
begin
  Result := StrLCopy(Dest, PLetters(Source), MaxLength);
end;

function StrCat(Dest, Source: PLetters): PLetters;
begin
  StrCopy(StrEnd(Dest), Source);
  Result := Dest;
end;

function StrLCat(Dest, Source: PLetters; MaxLength: SizeInt): PLetters;
begin
  if MaxLength > StrLen(Dest) then
    StrLCopy(StrEnd(Dest), Source, MaxLength - StrLen(Dest));
  Result := Dest;
end;

function StrLComp(Left, Right: PLetters; MaxLength: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to MaxLength - 1 do
    if (Left[Index] <> Right[Index]) or (Left[Index] = #0) then
      Exit(Ord(Left[Index]) - Ord(Right[Index]));
  Result := 0;
end;

function StrLIComp(Left, Right: PLetters; MaxLength: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to MaxLength - 1 do
    if (UpCase(Left[Index]) <> UpCase(Right[Index])) or (Left[Index] = #0) then
      Exit(Ord(UpCase(Left[Index])) - Ord(UpCase(Right[Index])));
  Result := 0;
end;

function StrComp(Left, Right: PLetters): SizeInt;
begin
  Result := StrLComp(Left, Right, High(SizeInt));
  if SizeOf(TLetter) = 1 then
    Result := Ord(Result > 0) - Ord(Result < 0);
end;

function StrIComp(Left, Right: PLetters): SizeInt;
begin
  Result := StrLIComp(Left, Right, High(SizeInt));
end;

function StrScan(Chars: PLetters; Wanted: TLetter): PLetters;
begin
  Result := Chars;
  while Result^ <> Wanted do
    if Result^ = #0 then
      Exit(nil)
    else
      Inc(Result);
end;

function StrRScan(Chars: PLetters; Wanted: TLetter): PLetters;
var
  Index: SizeInt;
begin
  for Index := StrLen(Chars) downto 0 do
    if Chars[Index] = Wanted then
      Exit(Chars + Index);
  Result := nil;
end;

function StrPos(Chars, Pattern: PLetters): PLetters;
var
  Place: SizeInt;
begin
  Place := FindLetters(Pattern, StrLen(Pattern), Chars, StrLen(Chars), 1);
  if Place = 0 then
    Exit(nil);
  Result := Chars + Place - 1;
end;

function StrUpper(Chars: PLetters): PLetters;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Chars) - 1 do
    Chars[Index] := UpCase(Chars[Index]);
  Result := Chars;
end;

function StrLower(Chars: PLetters): PLetters;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Chars) - 1 do
    Chars[Index] := LowerCase(Chars[Index]);
  Result := Chars;
end;

function StrNew(Chars: PLetters): PLetters;
begin
  if StrLen(Chars) = 0 then
    Exit(nil);
  Result := StrCopy(PLetters(StrAlloc((StrLen(Chars) + 1) * SizeOf(TLetter))), Chars);
end;
{$endif}
