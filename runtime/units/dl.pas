{ The dynamic loader's own interface. A program that calls it is linked with the C library. }
unit dl;

{$mode objfpc}{$H+}{$packrecords c}

interface

const
  LibDL = 'dl';

  RTLD_LAZY = 1;
  RTLD_NOW = 2;
  RTLD_BINDING_MASK = 3;
  RTLD_NOLOAD = 4;
  RTLD_DEEPBIND = 8;
  RTLD_LOCAL = 0;
  RTLD_GLOBAL = $100;
  RTLD_NODELETE = $1000;
  RTLD_DEFAULT = nil;
  RTLD_NEXT = Pointer(-1);

type
  Pdl_info = ^dl_info;
  dl_info = record
    dli_fname: PChar;
    dli_fbase: Pointer;
    dli_sname: PChar;
    dli_saddr: Pointer;
  end;

function dlopen(Name: PChar; Flags: LongInt): Pointer; cdecl; external LibDL;
function dlsym(Lib: Pointer; Name: PChar): Pointer; cdecl; overload; external LibDL;
function dlsym(Lib: PtrInt; Name: PChar): Pointer; cdecl; overload; external LibDL;
function dlvsym(Lib: Pointer; Name, Version: PChar): Pointer; cdecl; external LibDL;
function dlclose(Lib: Pointer): LongInt; cdecl; overload; external LibDL;
function dlclose(Lib: PtrInt): LongInt; cdecl; overload; external LibDL;
function dlerror: PChar; cdecl; external LibDL;
function dladdr(Address: Pointer; Info: Pdl_info): LongInt; cdecl; external LibDL;

implementation

end.
