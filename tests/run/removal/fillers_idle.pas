unit fillers_idle;
{$mode objfpc}{$H+}

interface

type
  TEntry = record Name: string; Code: Integer; end;
var
  Entries: array of TEntry;
  Fixed: array[1..3] of TEntry;
  Title: string;

procedure Show;

implementation

var
  Index: Integer;

procedure Show; begin WriteLn('DEAD reader', Title, Entries[0].Name); end;

procedure Add(const Name: string);
begin
  SetLength(Entries, Length(Entries) + 1);
  Entries[High(Entries)].Name := Name + ' GONE suffix';
end;

initialization
  Add('GONE entry');
  for Index := 1 to 3 do
    Fixed[Index].Name := 'GONE in a loop';
  Title := Entries[0].Name + 'GONE title';
finalization
  Title := Title + 'GONE at the end';
end.
