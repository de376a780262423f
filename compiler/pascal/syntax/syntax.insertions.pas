{ The texts that directives put into a program as string literals: a folder's files, and the date of the build. }
unit Syntax.Insertions;

{$mode objfpc}{$H+}

interface

uses Base.Positions;

{ For each file under Folder, in the order of their names' bytes: its path from there, #0, its length in decimal, #0,
  and its contents. Hidden files are left out, so that an editor's droppings do not change the result. }
function ArchiveOf(const Folder: AnsiString; Requester: TPosition): AnsiString;

{ As yyyy/mm/dd and hh:mm:ss in UTC. SOURCE_DATE_EPOCH, if set, stands in for the clock. }
function BuildDate: AnsiString;
function BuildTime: AnsiString;

implementation

uses Base.Diagnostics, Base.Host, Base.Text, Base.Vectors;

const
  SecondsPerDay = 24 * 60 * 60;

function ArchiveOf(const Folder: AnsiString; Requester: TPosition): AnsiString;
var
  Archive: TTextBuilder;

  procedure AddFolder(const Prefix: AnsiString);
  var
    Names: TStrings;
    Index: Integer;
    Path, Contents: AnsiString;
  begin
    if not ListDirectory(JoinPath(Folder, Prefix + '.'), Names) then
      Fatal(Requester, 'cannot list ''' + JoinPath(Folder, Prefix) + ''': ' + FailureReason);
    for Index := 0 to Names.Count - 1 do
    begin
      Path := Prefix + Names[Index];
      if StartsWith(Names[Index], '.') then
        Continue;
      if KindOfFile(JoinPath(Folder, Path)) = fkDirectory then
        AddFolder(Path + '/')
      else if ReadFile(JoinPath(Folder, Path), Contents) then
        Archive.Add(Path + #0 + IntegerText(Length(Contents)) + #0 + Contents)
      else
        Fatal(Requester, 'cannot read ''' + JoinPath(Folder, Path) + ''': ' + FailureReason);
    end;
  end;

begin
  Archive.Clear;
  AddFolder('');
  Result := Archive.ToText;
end;

function BuildSeconds: Int64;
begin
  if not ParseNatural(EnvironmentValue('SOURCE_DATE_EPOCH'), Result) then
    Result := SecondsSinceEpoch;
end;

function TwoDigits(Value: Int64): AnsiString;
begin
  Result := Repeated('0', Ord(Value < 10)) + IntegerText(Value);
end;

{ Counts in years that start in March, so that a leap day is the last day of its year. }
function BuildDate: AnsiString;
const
  DaysBefore1970 = 719468;
  DaysIn400Years = 146097;
var
  Day, Century, Year, Month: Int64;
begin
  Day := BuildSeconds div SecondsPerDay + DaysBefore1970;
  Century := (4 * Day + 3) div DaysIn400Years;
  Dec(Day, Century * DaysIn400Years div 4);
  Year := (4 * Day + 3) div 1461;
  Dec(Day, Year * 1461 div 4);
  Month := (5 * Day + 2) div 153;
  Dec(Day, (153 * Month + 2) div 5);
  Result := IntegerText(100 * Century + Year + Ord(Month >= 10)) + '/' + TwoDigits((Month + 2) mod 12 + 1) + '/' +
    TwoDigits(Day + 1);
end;

function BuildTime: AnsiString;
var
  Seconds: Int64;
begin
  Seconds := BuildSeconds mod SecondsPerDay;
  Result := TwoDigits(Seconds div 3600) + ':' + TwoDigits(Seconds div 60 mod 60) + ':' + TwoDigits(Seconds mod 60);
end;

end.
