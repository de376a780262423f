{ SScanf: the reverse of Format, for %d, %f, %c and %s. }
unit SysUtils.Scanning;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

{ Gives the number of targets that were set. }
function SScanf(const S, Pattern: AnsiString; const Targets: array of Pointer): Integer;

implementation

uses SysUtils.Integers, SysUtils.Floats;

function Take(var Next: PChar; const Allowed: TSysCharSet): AnsiString;
var
  Start: PChar;
begin
  Start := Next;
  while Next^ in Allowed do
    Inc(Next);
  Result := BytesToString(Start, Next - Start);
end;

function ScanField(var Next: PChar; Kind: Char; Target: Pointer): Boolean;
begin
  Result := Next^ <> #0;
  if Kind = 'c' then
  begin
    PChar(Target)^ := Next^;
    Inc(Next, Ord(Result));
    Exit;
  end;
  Take(Next, [' ']);
  case Kind of
    'd': Result := TryStrToInt(Take(Next, ['0'..'9', '+', '-']), PLongInt(Target)^);
    'f': Result := TryStrToFloat(Take(Next, ['0'..'9', '+', '-', 'e', 'E', DecimalSeparator]), PExtended(Target)^);
    's': PAnsiString(Target)^ := Take(Next, [#1..#255] - [' ']);
  else
    Result := False;
  end;
end;

function SScanf(const S, Pattern: AnsiString; const Targets: array of Pointer): Integer;
var
  Next, Wanted: PChar;
begin
  Result := 0;
  Next := PChar(S);
  Wanted := PChar(Pattern);
  while (Wanted^ <> #0) and (Result < Length(Targets)) do
  begin
    if Wanted^ = '%' then
    begin
      Inc(Wanted);
      if not ScanField(Next, Wanted^, Targets[Result]) then
        Exit;
      Inc(Result);
    end
    else if Wanted^ = ' ' then
      Take(Next, [' '])
    else if Wanted^ = Next^ then
      Inc(Next)
    else
      Exit;
    Inc(Wanted);
  end;
end;

end.
