{ Strings that end in a zero, for programs without SysUtils.

  The routines are those of SysUtils, but for four: here a string has no size stored before it, so it is a plain block
  of the heap, and StrPas gives a ShortString. }
unit Strings;

{$mode objfpc}{$H+}{$reexport}

interface

uses SysUtils.PChars;

function StrPas(Chars: PChar): ShortString;
function StrAlloc(Size: SizeInt): PChar;
function StrNew(Chars: PChar): PChar;
procedure StrDispose(Chars: PChar);
{ The first and the last of a letter, in either case. }
function StrIScan(Chars: PChar; Wanted: Char): PChar;
function StrRIScan(Chars: PChar; Wanted: Char): PChar;

implementation

function StrPas(Chars: PChar): ShortString;
begin
  Result := Chars;
end;

function StrAlloc(Size: SizeInt): PChar;
begin
  Result := GetMem(Size);
end;

function StrNew(Chars: PChar): PChar;
begin
  if (Chars = nil) or (Chars^ = #0) then
    Result := nil
  else
    Result := StrCopy(StrAlloc(StrLen(Chars) + 1), Chars);
end;

procedure StrDispose(Chars: PChar);
begin
  FreeMem(Chars);
end;

function StrIScan(Chars: PChar; Wanted: Char): PChar;
begin
  Result := Chars;
  while UpCase(Result^) <> UpCase(Wanted) do
    if Result^ = #0 then
      Exit(nil)
    else
      Inc(Result);
end;

function StrRIScan(Chars: PChar; Wanted: Char): PChar;
begin
  Result := StrEnd(Chars);
  while UpCase(Result^) <> UpCase(Wanted) do
    if Result = Chars then
      Exit(nil)
    else
      Dec(Result);
end;

end.
