{ fpc's TypInfo, made of parts: what a program can learn of its own types while it runs. }
unit TypInfo;

{$mode objfpc}{$H+}{$reexport}

interface

uses TypInfo.Layout, TypInfo.Ordinals, TypInfo.Search, TypInfo.Access, TypInfo.Named, TypInfo.Values;

implementation

end.
