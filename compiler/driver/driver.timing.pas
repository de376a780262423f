{ Charges the time of a compilation to its phases, for --time. }
unit Driver.Timing;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

type
  TPhase = (phCheck, phLower, phOptimize, phGenerate, phLink, phReport);

  TTimer = record
  private
    Spent: array[TPhase] of Int64;
    Current: TPhase;
    Since: Int64;
  public
    { Ends the phase before, if any. }
    procedure Enter(Phase: TPhase);
    function Summary: AnsiString;
  end;

implementation

uses Base.Host, Base.Text;

const
  PhaseNames: array[TPhase] of AnsiString = (
    'parse and check', 'mark and lower', 'optimize', 'generate code', 'link', 'report and write');

procedure TTimer.Enter(Phase: TPhase);
var
  Now: Int64;
begin
  Now := Microseconds;
  if Since <> 0 then
    Inc(Spent[Current], Now - Since);
  Since := Now;
  Current := Phase;
end;

function Row(const Name: AnsiString; Time: Int64): AnsiString;
begin
  Result := PadRight(Name, 18) + PadLeft(IntegerText(Time div 1000), 7) + '.' + IntegerText(Time div 100 mod 10)
    + ' ms'#10;
end;

function TTimer.Summary: AnsiString;
var
  Phase: TPhase;
  Total: Int64;
begin
  Enter(Current);
  Result := '';
  Total := 0;
  for Phase := Low(TPhase) to High(TPhase) do
  begin
    Result := Result + Row(PhaseNames[Phase], Spent[Phase]);
    Inc(Total, Spent[Phase]);
  end;
  Result := Result + Row('total', Total);
end;

end.
