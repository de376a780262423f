program Routines;
{$mode objfpc}
procedure Promised; forward; // error: has no body
function Result1(A: LongInt): Byte; forward;
function Result1(A: LongInt): Word; begin Result := 0; end; // error: the result differs
procedure Renamed(A: LongInt); forward;
procedure Renamed(B: LongInt); begin end; // error: another name
procedure Twin(A: LongInt); begin end;
procedure Twin(const A: LongInt); begin end; // error: already declared with these parameters
procedure Defaults(A: LongInt = 1; B: LongInt); begin end; // error: follows a default value
procedure Repeats(A, A: LongInt); begin end; // error: duplicate identifier 'A'
procedure Copies(F: Text); begin end; // error: passed by reference
procedure Free; virtual; begin end; // error: only where a method is declared
operator + (A, B: LongInt): LongInt; begin Result := 0; end; // error: impossible operator overload
begin
end.
