{ Calls the C library: functions, variables, a callback, a weak name, and an import that only dead code uses. }
program Imports;
{$mode objfpc}{$H+}

uses SysUtils;

type
  TComparer = function(Left, Right: PInteger): Integer; cdecl;

function printf(Format: PChar): Integer; cdecl; varargs; external 'c';
function Print(Format: PChar; Items: array of const): Integer; cdecl; external 'c' name 'printf';
function fputs(Text: PChar; Stream: Pointer): Integer; cdecl; external 'c';
function setenv(Name, Value: PChar; Overwrite: Integer): Integer; cdecl; external 'c';
function realpath(Path, Resolved: PChar): PChar; cdecl; external 'c';
function dlsym(Handle: Pointer; Name: PChar): Pointer; cdecl; external 'dl';
procedure qsort(Items: Pointer; Count, Size: SizeInt; Comparer: TComparer); cdecl; external 'c';
function cbrt(Value: Double): Double; cdecl; external 'm';
procedure Optional; cdecl; weakexternal name 'lathe_case_missing';
procedure Absent; cdecl; external 'lathe_no_such_library';

var
  Stream: Pointer; external 'c' name 'stdout';
  Environment: PPChar; external 'c' name 'environ';

function Compare(Left, Right: PInteger): Integer; cdecl;
begin
  Result := Left^ - Right^;
end;

procedure Dead;
begin
  Absent;
end;

var
  Items: array[0..2] of Integer = (3, 1, 2);
  Entry: PPChar;
begin
  qsort(@Items, 3, SizeOf(Integer), @Compare);
  printf('%d%d%d %.1f %s'#10, Items[0], Items[1], Items[2], cbrt(27), realpath('/.', nil));
  Print('%d %d'#10, [Ord(Assigned(@Optional)), Ord(dlsym(nil, 'qsort') = Pointer(@qsort))]);
  setenv('PLANTED', 'yes', 1);
  Entry := Environment;
  while not string(Entry^).StartsWith('PLANTED') do
    Inc(Entry);
  try
    StrToInt(Entry^);
  except
    on EConvertError do
      fputs(Entry^, Stream);
  end;
end.
