{ A string, dynamic array or managed record that nothing reads goes with the statements that fill it. }
program unread_counted;
{$mode objfpc}{$H+}
uses SysUtils;
type
  TEntry = record
    Name: string;
    Count: Integer;
  end;
  TNumbers = array of Integer;
var
  Log, Summary, Source, Passed, Noisy: string;
  Names: array of string;
  Entry, Twin: TEntry;
  Shown, Sharer: TNumbers;
  Rows: array of TNumbers;
  Truth: string;

function Announce: string; begin WriteLn('LIVE effect of a call'); Result := 'x'; end;

procedure Fill(Number: Integer);
var
  Index: Integer;
begin
  Log := Log + 'GONE with its concatenation' + IntToStr(Number);
  Summary := UpperCase(Log) + 'GONE with the one that it reads';
  SetLength(Names, 3);
  for Index := 0 to 2 do
    Names[Index] := 'GONE with its array' + Copy(Log, 1, Index);
  Entry.Name := 'GONE with its record' + Log;
  Inc(Entry.Count);
  Twin := Entry;
  Source := 'LIVE through another ' + IntToStr(Number);
  Passed := Source + '!';
  Noisy := Announce;
end;

procedure NeverCalled; begin WriteLn('DEAD routine', Log); end;

procedure Share;
begin
  SetLength(Shown, 2);
  Sharer := Shown;
  Sharer[0] := 5;
  SetLength(Rows, 1);
  Rows[0] := Shown;
  Rows[0][1] := 6;
end;

begin
  Fill(ParamCount);
  Fill(1);
  Share;
  Truth := BoolToStr(True, True);
  WriteLn(Length(TrueBoolStrs));
  WriteLn(Passed, ' ', Shown[0], Shown[1]);
end.
