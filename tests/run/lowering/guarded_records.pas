{ A record in a temporary keeps what it guards until the routine ends, and Initialize leaves plain fields alone. }
program Guarded_Records;
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TGuard = record
    Number: Integer;
    class operator Finalize(var Guard: TGuard);
  end;
  TEntry = record
    Name: string;
    Count: Integer;
  end;
  TAbsent = class
    Count: Integer;
    class function NewInstance: TObject; override;
    constructor Create;
  end;

class operator TGuard.Finalize(var Guard: TGuard);
begin
  Write('end ', Guard.Number, ' ');
end;

class function TAbsent.NewInstance: TObject;
begin
  Result := nil;
end;

constructor TAbsent.Create;
begin
  Count := 1;
end;

function Guard(Number: Integer): TGuard;
begin
  Result.Number := Number;
end;

procedure Use;
var
  Number: Integer;
begin
  Number := Guard(1).Number;
  Write('use ', Number, ' ');
end;

var
  Entry: TEntry;
begin
  Use;
  Entry.Count := 5;
  Initialize(Entry);
  WriteLn(Entry.Count, TAbsent.Create = nil);
end.
