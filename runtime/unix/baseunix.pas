{ fpc's BaseUnix, made of parts: the calls of POSIX, each of which gives -1 and sets the error number when it fails.

  They are built on the calls that Linux has on every CPU (openat, statx, ppoll, ...), and need no C library. }
unit BaseUnix;

{$mode objfpc}{$H+}{$reexport}

interface

uses UnixType, BaseUnix.Constants, BaseUnix.Handles, BaseUnix.Paths, BaseUnix.Processes, BaseUnix.Signals;

implementation

end.
