{ fpc's fgl, made of parts: generic lists and maps. }
unit fgl;

{$mode objfpc}{$H+}{$reexport}

interface

uses fgl.Untyped, fgl.UntypedMaps, fgl.Lists, fgl.Maps;

implementation

end.
