{ fpc's StrUtils, made of parts: more ways to search, cut and build strings. }
unit StrUtils;

{$mode objfpc}{$H+}{$reexport}

interface

uses StrUtils.Searching, StrUtils.Editing, StrUtils.Words, StrUtils.Numerals, StrUtils.Sounds;

implementation

end.
