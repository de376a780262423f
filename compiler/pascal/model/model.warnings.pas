{ The warnings that have names, by which a directive or an option switches them off or makes them errors. }
unit Model.Warnings;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Syntax.Switches;

type
  TWarning = (wnUnreachableCode, wnMissingResult, wnConstantRange, wnDeprecated, wnAbstractClass);

const
  WarningNames: array[TWarning] of AnsiString = (
    'unreachable_code', 'missing_result', 'constant_range', 'symbol_deprecated', 'constructing_abstract');

{ Switches are those in force at the position. }
procedure Warn(Kind: TWarning; Switches: PSwitches; Position: TPosition; const Text: AnsiString);

implementation

uses Base.Diagnostics, Base.Names;

const
  { fpc's numbers for the same warnings, which programs written for it use. }
  FpcNumbers: array[TWarning] of AnsiString = ('6018', '5033', '4110', '5066', '4122');

procedure Warn(Kind: TWarning; Switches: PSwitches; Position: TPosition; const Text: AnsiString);
var
  State: TWarningState;
begin
  State := Switches^.WarningState(Intern(WarningNames[Kind]));
  if State = wsDefault then
    State := Switches^.WarningState(Intern(FpcNumbers[Kind]));
  if (State = wsError) and not SourceOf(Position).IsRuntime then
    Error(Position, Text + ' [' + WarningNames[Kind] + ']')
  else if (State <> wsOff) and (swWarnings in Switches^.Enabled) then
    Warning(Position, Text + ' [' + WarningNames[Kind] + ']');
end;

end.
