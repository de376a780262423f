{ fpc's Classes, made of parts. Components are not read from streams or written to them. }
unit Classes;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  Classes.Basics, Classes.Lists, Classes.Containers, Classes.Streams, Classes.Strings, Classes.StringLists,
  Classes.Collections, Classes.Components, Classes.Threads;

implementation

end.
