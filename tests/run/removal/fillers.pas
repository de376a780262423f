{ A unit's initialization goes if it only fills globals that nothing else names. }
program fillers;
{$mode objfpc}{$H+}
uses fillers_idle, fillers_source, fillers_sharing, fillers_noisy;
begin
  WriteLn(Words[0], ', ', Words[1]);
end.
