{ The program as a module with resources. None is ever linked in, so each search finds nothing. }
unit System.Modules;

{$mode objfpc}{$H+}

interface

uses System.Types, System.Startup;

type
  TFPResourceHandle = PtrUInt;
  TFPResourceHMODULE = PtrUInt;
  TFPResourceHGLOBAL = PtrUInt;
  TResourceHandle = PtrUInt;
  HRSRC = PtrUInt;
  HGLOBAL = PtrUInt;
  MakeIntResource = PChar;
  EnumResNameProc = function(Module: HMODULE; Kind, Name: PChar; Argument: PtrInt): LongBool; stdcall;

var
  { If it is set, fpc's unit ExeInfo asks this which file holds an address. Otherwise it takes the program's. }
  UnixGetModuleByAddrHook: procedure(Address: Pointer; var Base: Pointer; var FileName: OpenString);

const
  RT_CURSOR = MakeIntResource(1);
  RT_BITMAP = MakeIntResource(2);
  RT_ICON = MakeIntResource(3);
  RT_MENU = MakeIntResource(4);
  RT_DIALOG = MakeIntResource(5);
  RT_STRING = MakeIntResource(6);
  RT_FONTDIR = MakeIntResource(7);
  RT_FONT = MakeIntResource(8);
  RT_ACCELERATOR = MakeIntResource(9);
  RT_RCDATA = MakeIntResource(10);
  RT_MESSAGETABLE = MakeIntResource(11);
  RT_GROUP_CURSOR = MakeIntResource(12);
  RT_GROUP_ICON = MakeIntResource(14);
  RT_VERSION = MakeIntResource(16);
  RT_ANICURSOR = MakeIntResource(21);
  RT_ANIICON = MakeIntResource(22);
  RT_HTML = MakeIntResource(23);
  RT_MANIFEST = MakeIntResource(24);
  LANG_NEUTRAL = 0;
  SUBLANG_NEUTRAL = 0;
  SUBLANG_DEFAULT = 1;
  ModuleIsPackage = False;

var
  ModuleIsLib: Boolean absolute IsLibrary;

function HInstance: HMODULE;
function Is_IntResource(Name: PChar): Boolean;
function MakeLangID(Primary, Secondary: Word): Word;
function FindResource(Module: HMODULE; Name, Kind: PChar): HRSRC; overload;
function FindResource(Module: HMODULE; const Name: AnsiString; Kind: PChar): HRSRC; overload;
function EnumResourceNames(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc; Argument: PtrInt): LongBool;
function LoadResource(Module: HMODULE; Resource: HRSRC): HGLOBAL;
function SizeofResource(Module: HMODULE; Resource: HRSRC): LongWord;
function LockResource(Data: HGLOBAL): Pointer;
function UnlockResource(Data: HGLOBAL): LongBool;
function FreeResource(Data: HGLOBAL): LongBool;

implementation

function HInstance: HMODULE;
begin
  Result := 0;
end;

function Is_IntResource(Name: PChar): Boolean;
begin
  Result := PtrUInt(Name) <= High(Word);
end;

function MakeLangID(Primary, Secondary: Word): Word;
begin
  Result := Primary and $3FF or Secondary shl 10;
end;

function FindResource(Module: HMODULE; Name, Kind: PChar): HRSRC;
begin
  Result := 0;
end;

function FindResource(Module: HMODULE; const Name: AnsiString; Kind: PChar): HRSRC;
begin
  Result := 0;
end;

function EnumResourceNames(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc; Argument: PtrInt): LongBool;
begin
  Result := False;
end;

function LoadResource(Module: HMODULE; Resource: HRSRC): HGLOBAL;
begin
  Result := 0;
end;

function SizeofResource(Module: HMODULE; Resource: HRSRC): LongWord;
begin
  Result := 0;
end;

function LockResource(Data: HGLOBAL): Pointer;
begin
  Result := Pointer(Data);
end;

function UnlockResource(Data: HGLOBAL): LongBool;
begin
  Result := False;
end;

function FreeResource(Data: HGLOBAL): LongBool;
begin
  Result := False;
end;

end.
