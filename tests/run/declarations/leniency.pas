{ What fpc's own modes accept in passing and assigning. }
program Leniency;
{$mode objfpc}
type
  TWords = array of Word;
  PWide = ^Int64;
const
  Pair: array[0..1] of Word = (4, 5);

procedure Fill(out S: ShortString);
begin
  S := 'ab';
end;

function Joined(const Parts: array of RawByteString): AnsiString;
begin
  Result := Parts[0] + Parts[High(Parts)];
end;

function Width(Chars: PChar): Integer; overload;
begin
  Result := 1;
end;

function Width(Chars: PWideChar): Integer; overload;
begin
  Result := 2;
end;

var
  Short: string[3];
  Words: TWords;
  Texts: array[0..1] of AnsiString = ('x', 'y');
begin
  Fill(Short);
  Words := Pair;
  WriteLn(Short, ' ', Length(Words), Words[1], ' ', Joined(Texts), ' ', Width(@Short[1]), ' ', SizeOf(PWide^));
end.
