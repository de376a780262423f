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

end.
