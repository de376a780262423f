{ fpc's Classes, made of parts. }
unit Classes;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  Classes.Basics, Classes.Lists, Classes.Core, Classes.Containers, Classes.Streams, Classes.Strings,
  Classes.StringLists, Classes.Threads, Classes.Drivers, Classes.Properties, Classes.References, Classes.Modules,
  Classes.Parsers, Classes.ObjectText, Classes.Adapters;

implementation

end.
