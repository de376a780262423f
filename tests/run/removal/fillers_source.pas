unit fillers_source;
{$mode objfpc}{$H+}
interface
var Words: array of string;
implementation
initialization
  Words := ['LIVE through another filler', 'overwritten'];
end.
