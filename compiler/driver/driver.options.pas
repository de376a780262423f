{ What the command line asks for. Driver.Arguments fills this in, and the phases only read it. }
unit Driver.Options;

{$mode objfpc}{$H+}

interface

uses Base.Files, Base.Vectors, C.Tokens, Syntax.Options;

type
  TLanguage = (lgPascal, lgC, lgIr, lgNone); { with no source, the inputs are only linked }
  TReportFormat = (rfNone, rfText, rfJson, rfHtml);

  TOptionFlag = (
    ofDebug, ofRun, ofEmitIr, ofEmitAssembly, ofKeepDeadCode, ofUnused, ofKeepLabels, ofNoResultTrap, ofVerify, ofTime,
    ofHelp, ofVersion, ofObject, ofShared, ofStatic, ofExportAll, ofMovableExports);
  TOptionFlags = set of TOptionFlag;

  TPreprocessorWish = (ppOnlyText, ppNoMarkers, ppMacros, ppOnlyRules, ppRules, ppSystemHeaders, ppEmptyRules);
  TPreprocessing = set of TPreprocessorWish;

  TOptions = class
  public
    { The Pascal or IR file if there is one, and otherwise the first C file. }
    Input: AnsiString;
    CSources: TStrings;
    C: TCOptions;
    TakesAllAsC, HasLinkerInput: Boolean;
    Preprocessing: TPreprocessing;
    { From -MF and -MT. }
    RulesPath, RuleTargets: AnsiString;
    Language: TLanguage;
    OptionFiles: TStrings;
    Target: AnsiString;
    Requests, WholeArchives: TLinkRequests;
    { Whether --whole-archive and -Bstatic are in force, and whether --no-undefined was given. }
    TakesWholeArchives, TakesOnlyArchives, ForbidsUndefined: Boolean;
    { --exclude-libs, whichever it names. }
    HidesArchives: Boolean;
    { -r: the inputs make one object. }
    JoinsObjects: Boolean;
    { One of cc's questions about itself, which is answered in place of compiling. }
    Question: AnsiString;
    LinkerWords: TStrings;
    SystemRoot, OwnName, RunPath, VersionScript: AnsiString;
    { Empty for the default. }
    Output: AnsiString;
    OutputFolder: AnsiString;
    Flags: TOptionFlags;
    Level: Integer;
    RunArguments: TStrings;
    Runtime: AnsiString;
    UnitPaths: TStrings;
    Syntax: TSyntaxOptions;
    Report: TReportFormat;
    WhyLive: TStrings;
    WhyRemoved: AnsiString;
    MapPath: AnsiString;
    DumpFolder: AnsiString;
    TransformationLimit: Int64;
    { Zero leaves the number of threads to the compiler. }
    Jobs: Int64;
    constructor Create;
  end;

function IsNameOfC(const Path: AnsiString): Boolean;

implementation

uses Base.Text;

const
  UsualFpcSource = '/usr/share/fpcsrc/3.2.2/';

function IsNameOfC(const Path: AnsiString): Boolean;
var
  Extension: AnsiString;
begin
  Extension := ToLower(ExtensionOf(Path));
  Result := (Extension = '.c') or (Extension = '.i') or (Extension = '.h');
end;

constructor TOptions.Create;
begin
  inherited Create;
  Level := 2;
  TransformationLimit := High(Int64);
  Syntax := TSyntaxOptions.Create;
  Syntax.Packages.Tree := UsualFpcSource;
  C := TCOptions.Create;
  C.Year := 2017;
end;

end.
