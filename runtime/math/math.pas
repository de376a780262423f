{ fpc's Math, made of parts. }
unit Math;

{$mode objfpc}{$H+}{$reexport}

interface

uses Math.Control, Math.Ranges, Math.Functions, Math.Statistics, Math.Finance;

implementation

end.
