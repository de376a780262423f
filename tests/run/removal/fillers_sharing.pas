unit fillers_sharing;
{$mode objfpc}{$H+}
interface
implementation
uses fillers_source;
var Shared: array of string;
initialization
  Shared := Words;
  Shared[1] := 'LIVE through shared elements';
end.
