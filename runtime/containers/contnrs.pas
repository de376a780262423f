{ fpc's Contnrs, made of parts: lists of objects, stacks, queues and hash tables. }
unit Contnrs;

{$mode objfpc}{$H+}{$reexport}

interface

uses Contnrs.Lists, Contnrs.Queues, Contnrs.HashLists, Contnrs.HashObjects, Contnrs.HashTables, Contnrs.Buckets;

implementation

end.
