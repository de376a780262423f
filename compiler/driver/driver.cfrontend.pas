{ Reads C files, alone or beside a Pascal program, and writes what cc's -E and -M ask for. }
unit Driver.CFrontEnd;

{$mode objfpc}{$H+}

interface

uses Base.Positions, C.Programs, Driver.FrontEnds, Driver.Options, IR.Fragments, IR.Machines, IR.Modules;

type
  TCFrontEnd = class(TFrontEnd)
  private
    Code: TCProgram;
    { The Pascal program, or the unit that brings the runtime's arithmetic for a CPU that lacks some. Or nil. }
    Pascal: TFrontEnd;
    HasPascalProgram: Boolean;
    procedure ReadPascal(Options: TOptions; Module: TModule);
  public
    procedure Read(Options: TOptions; Module: TModule); override;
    function HostedMain(Module: TModule): TGlobal; override;
    procedure DeclareAll; override;
    procedure Settle; override;
    procedure Quote(Position: TPosition; out Left, Relation, Right: string); override;
    function Obstacle(Start, Stop: TPosition): string; override;
  end;

{ Gives the text for -E or -M, and in Rules what -MD adds. }
function PreprocessedText(Options: TOptions; const Machine: TMachine; out Rules: AnsiString): AnsiString;

implementation

uses Base.Diagnostics, Base.Files, Base.Text, C.Flow, C.Headers, C.Listing, C.Phrases, C.Preprocessor,
  Driver.Runtime, IR.Helpers, Link.Aliases;

function RuleFor(Options: TOptions; Headers: THeaders; const Source: AnsiString): AnsiString;
var
  Target: AnsiString;
begin
  Target := Options.RuleTargets;
  if (Target = '') and (Options.Output <> '') and (Options.Preprocessing * [ppOnlyText, ppOnlyRules] = []) then
    Target := EscapedForMake(Options.Output)
  else if Target = '' then
    Target := EscapedForMake(WithoutExtension(FileNameOf(Source)) + '.o');
  Result := DependencyText(Headers, Target, ppSystemHeaders in Options.Preprocessing,
    ppEmptyRules in Options.Preprocessing);
end;

function PreprocessedText(Options: TOptions; const Machine: TMachine; out Rules: AnsiString): AnsiString;
var
  Index: Integer;
  Preprocessor: TPreprocessor;
  Text: AnsiString;
begin
  ChooseRuntime(Options.Runtime);
  Result := '';
  Rules := '';
  for Index := 0 to Options.CSources.Count - 1 do
  begin
    Preprocessor := TPreprocessor.Create(Machine, Options.C, Options.CSources[Index]);
    Text := ExpandedText(Preprocessor, not (ppNoMarkers in Options.Preprocessing));
    if ppMacros in Options.Preprocessing then
      Text := MacrosText(Preprocessor);
    Result := Result + Text;
    Rules := Rules + RuleFor(Options, Preprocessor.Headers, Options.CSources[Index]);
  end;
  StopIfErrors;
  if ppOnlyRules in Options.Preprocessing then
    Result := Rules;
end;

procedure TCFrontEnd.ReadPascal(Options: TOptions; Module: TModule);
var
  Input: AnsiString;
begin
  HasPascalProgram := Options.Language = lgPascal;
  if not HasPascalProgram and (HelpersOf(Module.Machine) = []) then
    Exit;
  Input := Options.Input;
  if not HasPascalProgram then
    Options.Input := RuntimeFolder + 'c/arithmetic.pas';
  Pascal := FrontEndFor(lgPascal);
  Pascal.Read(Options, Module);
  Options.Input := Input;
  MakesProduct := Pascal.MakesProduct;
end;

procedure TCFrontEnd.Read(Options: TOptions; Module: TModule);
var
  Index: Integer;
  Headers: THeaders;
begin
  ChooseRuntime(Options.Runtime);
  Code := TCProgram.Create(Module, Options.C);
  Code.KeepsVariablesInMemory := Options.Level = 0;
  Code.KeepsLabels := ofKeepLabels in Options.Flags;
  Code.TrapsMissingResults := not (ofNoResultTrap in Options.Flags);
  for Index := 0 to Options.CSources.Count - 1 do
  begin
    Headers := Code.Read(Options.CSources[Index]);
    if ppRules in Options.Preprocessing then
      Rules := Rules + RuleFor(Options, Headers, Options.CSources[Index]);
  end;
  MakesProduct := True;
  ReadPascal(Options, Module);
  StopIfErrors;
  MakesProduct := MakesProduct and not Options.C.IsOnlyChecked;
  Code.Publish(HasPascalProgram or Options.HasLinkerInput);
  if not HasPascalProgram and (Module.Product = pdExecutable) then
    Module.Entry := Code.StaticStart;
  if Module.Machine.Linkage = nil then
    Exit;
  Module.Requests.Add(LinkRequest(rqLibrary, 'c'));
end;

function TCFrontEnd.HostedMain(Module: TModule): TGlobal;
begin
  if HasPascalProgram then
    Exit(Pascal.HostedMain(Module));
  Module.Entry := NoGlobal;
  Result := Code.MainFunction;
end;

procedure TCFrontEnd.DeclareAll;
begin
  Code.DeclareAll;
  if HasPascalProgram then
    Pascal.DeclareAll;
end;

procedure TCFrontEnd.Settle;
begin
  if Pascal <> nil then
    Pascal.Settle;
  if HasPascalProgram then
    BypassAliases(Code.Module);
end;

procedure TCFrontEnd.Quote(Position: TPosition; out Left, Relation, Right: string);
begin
  if HasPascalProgram and not IsNameOfC(SourceOf(Position).Path) then
    Pascal.Quote(Position, Left, Relation, Right)
  else
    QuoteCondition(Position, Left, Relation, Right);
end;

function TCFrontEnd.Obstacle(Start, Stop: TPosition): string;
var
  Index: Integer;
begin
  Result := '';
  if HasPascalProgram then
    Result := Pascal.Obstacle(Start, Stop);
  for Index := 0 to Code.Units.Count - 1 do
    if Result = '' then
      Result := WhyUnreachable(Code.Units[Index], Start, Stop);
end;

end.
