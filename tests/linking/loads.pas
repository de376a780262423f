{ Loads counter.pas while it runs. }
program Loads;
{$mode objfpc}{$H+}

uses DynLibs;

var
  Counter: TLibHandle;
  Parse: function(Text: PChar): Integer; cdecl;
begin
  WriteLn(LoadLibrary('./absent.so') = NilHandle, ' ', Pos('absent', GetLoadErrorStr) > 0);
  Counter := SafeLoadLibrary('./libcounter.' + SharedSuffix);
  Pointer(Parse) := GetProcedureAddress(Counter, 'counter_parse');
  WriteLn(Parse('x'), ' ', GetProcAddress(Counter, 'Hidden') = nil, ' ', UnloadLibrary(Counter));
end.
