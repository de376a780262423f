{ C's warnings, by whose names an option switches them off or makes them errors. }
unit C.Warnings;

{$mode objfpc}{$H+}

interface

uses Base.Positions, C.Tokens;

type
  TWarning = (wnUnreachableCode, wnMissingResult, wnImplicitFunction, wnImplicitInt, wnIncompatiblePointer,
    wnIntegerConversion, wnDiscardedQualifiers, wnExcessInitializers);

{ Name is as -W gives it. One that Lathe does not know is ignored. }
procedure SetWarning(Options: TCOptions; const Name: AnsiString; IsError: Boolean);
procedure Warn(Options: TCOptions; Kind: TWarning; Position: TPosition; const Text: AnsiString);

implementation

uses Base.Diagnostics;

const
  Names: array[TWarning] of AnsiString = ('unreachable-code', 'missing-result', 'implicit-function-declaration',
    'implicit-int', 'incompatible-pointer-types', 'int-conversion', 'discarded-qualifiers', 'excess-initializers');

procedure SetWarning(Options: TCOptions; const Name: AnsiString; IsError: Boolean);
var
  Kind: TWarning;
begin
  for Kind := Low(TWarning) to High(TWarning) do
    if (Name = Names[Kind]) or (Kind = wnMissingResult) and (Name = 'return-type') then
      Options.Warnings.Put(Ord(Kind), Ord(IsError));
end;

{ gcc does not warn of unreachable code, so that must not stop a build that was written for it. }
procedure Warn(Options: TCOptions; Kind: TWarning; Position: TPosition; const Text: AnsiString);
const
  Unset = -1;
var
  IsError: Integer;
begin
  if SourceOf(Position).IsRuntime then
    Exit;
  IsError := Options.Warnings.Get(Ord(Kind), Unset);
  if IsError = 1 then
    Error(Position, Text + ' [' + Names[Kind] + ']')
  else if (IsError = Unset) and not ((Kind = wnUnreachableCode) and WarningsAreErrors and Options.NamesGccWarnings) then
    Warning(Position, Text + ' [' + Names[Kind] + ']');
end;

end.
