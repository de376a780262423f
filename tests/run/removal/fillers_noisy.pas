unit fillers_noisy;
{$mode objfpc}{$H+}
interface
implementation
var Unread: string;
function Announce: string; begin WriteLn('LIVE effect of a call'); Result := 'x'; end;
initialization
  Unread := Announce;
end.
