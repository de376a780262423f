{ Loads shared libraries while the program runs. A program that does so is linked with the C library. }
unit System.Libraries;

{$mode objfpc}{$H+}

interface

uses System.Types;

const
  SharedSuffix = 'so';

{ These give NilHandle, nil or False on failure, and GetLoadErrorStr then says why. }
function LoadLibrary(const Name: RawByteString): TLibHandle;
{ Keeps the floating-point state, which a library's start-up may change. }
function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function UnloadLibrary(Lib: TLibHandle): Boolean;
function FreeLibrary(Lib: TLibHandle): Boolean;
function GetLoadErrorStr: AnsiString;

implementation

uses System.Machine;

const
  RTLD_LAZY = 1;

function dlopen(Name: PChar; Flags: LongInt): Pointer; cdecl; external 'dl';
function dlsym(Lib: TLibHandle; Name: PChar): Pointer; cdecl; external 'dl';
function dlclose(Lib: TLibHandle): LongInt; cdecl; external 'dl';
function dlerror: PChar; cdecl; external 'dl';

function LoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := TLibHandle(dlopen(PChar(Name), RTLD_LAZY));
end;

function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
var
  Control: LongWord;
begin
  Control := FloatControl;
  Result := LoadLibrary(Name);
  SetFloatControl(Control);
end;

function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := dlsym(Lib, PChar(ProcName));
end;

function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := GetProcedureAddress(Lib, ProcName);
end;

function UnloadLibrary(Lib: TLibHandle): Boolean;
begin
  Result := (Lib <> NilHandle) and (dlclose(Lib) = 0);
end;

function FreeLibrary(Lib: TLibHandle): Boolean;
begin
  Result := UnloadLibrary(Lib);
end;

function GetLoadErrorStr: AnsiString;
begin
  Result := dlerror;
end;

end.
