{ Loads shared libraries while the program runs. System has the same routines. }
unit DynLibs;

{$mode objfpc}{$H+}{$reexport}

interface

uses System.Libraries;

type
  TLibHandle = System.TLibHandle;
  HModule = TLibHandle;

const
  NilHandle = System.NilHandle;

implementation

end.
