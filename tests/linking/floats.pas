{ Passes more floats than eight registers hold to floats.c, which passes them back. }
program Floats;
{$mode objfpc}{$H+}

function Relay(A, B, C, D, E, F, G, H, I, J: Single): Single; cdecl; external name 'relay';

function Sum(A, B, C, D, E, F, G, H, I, J: Single): Single; cdecl; public name 'sum';
begin
  Result := A + B * C + I * J;
end;

begin
  Write(Round(Relay(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)));
end.
