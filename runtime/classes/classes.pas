{ fpc's Classes, made of parts. }
unit Classes;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  Classes.Basics, Classes.Lists, Classes.Containers, Classes.Streams, Classes.Strings, Classes.StringLists,
  Classes.Collections, Classes.Components, Classes.Threads, Classes.Drivers, Classes.Filers, Classes.Streaming,
  Classes.ObjectText;

implementation

end.
