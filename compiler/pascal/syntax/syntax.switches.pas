{ The settings that directives change: the mode, its switches, the checks and the layout rules.

  A directive never changes a TSwitches that a node points to. It makes a new one, so each node keeps the settings
  that were in force where it stands, however late it is checked. }
unit Syntax.Switches;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$packenum 1}

interface

uses Base.Names;

type
  TMode = (mdFpc, mdObjFpc, mdDelphi, mdTurbo, mdIso);

  { fpc's mode switches, under fpc's names. msAnsiStrings is also what $H sets. }
  TModeSwitch = (
    msClass, msObjPas, msResult, msPCharToString, msCVar, msNestedComments, msClassicProcVars, msMacProcVars,
    msRepeatForward, msPointerToProcVar, msAutoDeref, msInitFinal, msAnsiStrings, msOut, msDefaultParameters,
    msHintDirective, msDuplicateLocals, msProperties, msDefaultInline, msExceptions, msAdvancedRecords,
    msNestedProcVars, msNonLocalGoto, msIsoUnaryMinus, msSystemCodePage, msFinalFields, msUnicodeStrings,
    msTypeHelpers, msCBlocks, msIsoIo, msIsoProgramParameters, msIsoMod, msArrayOperators, msMultiHelpers,
    msArrayToDynamicArray, msPrefixedAttributes, msAnonymousFunctions, msFunctionReferences);
  TModeSwitches = set of TModeSwitch;

  TSwitch = (
    swRangeChecks,        // $R
    swOverflowChecks,     // $Q
    swIoChecks,           // $I
    swCompleteBooleans,   // $B
    swAssertions,         // $C
    swObjectChecks,       // $objectchecks
    swTypedAddress,       // $T
    swWritableConstants,  // $J
    swTypeInfo,           // $M
    swOpenStrings,        // $P
    swVarStringChecks,    // $V
    swExtendedSyntax,     // $X
    swGoto, swInline, swMacros, swCOperators, swScopedEnums, swPointerMath, swBitPacking, swWarnings,
    swCorbaInterfaces,    // $interfaces corba
    swIntelAssembler,     // $asmmode intel
    swZeroBasedStrings, swImplicitExceptions, swExcessPrecision);
  TSwitchSet = set of TSwitch;

  { What $codealign can ask a least alignment of. }
  TAligned = (alFields, alGlobals, alConstants, alLocals);

  TConvention = (cvDefault, cvRegister, cvCDecl, cvStdCall, cvPascal, cvSafeCall, cvMicrosoft, cvSystemV);

  TWarningState = (wsDefault, wsOn, wsOff, wsError);

  { One $warn directive. The list runs from the latest to the earliest. }
  PWarningSetting = ^TWarningSetting;
  TWarningSetting = record
    Name: TName;
    State: TWarningState;
    Earlier: PWarningSetting;
  end;

  PSwitches = ^TSwitches;
  TSwitches = record
    Mode: TMode;
    Convention: TConvention;  // $calling
    PackRecords: Byte;        // the greatest alignment of a field; 0 when natural; PackLikeC
    LeastAlignment: array[TAligned] of Byte;
    PackEnum: Byte;           // the least size of an enumeration: 1, 2 or 4
    PackSet: Byte;            // 1, 2, 4 or 8; 0 for fpc's own rule of 4 or 32 bytes
    FloatPrecision: Byte;     // $minfpconstprec: 32 or 64
    CodePage: Word;           // of the source; 0 when it names none
    Enabled: TSwitchSet;
    Features: TModeSwitches;
    Warnings: PWarningSetting;
    { Sets the mode and all that comes with it. }
    procedure SetMode(NewMode: TMode);
    { What the latest $warn says about a warning. }
    function WarningState(Name: TName): TWarningState;
  end;

const
  PackLikeC = 255;
  Utf8CodePage = 65001;

{ The settings before any option or directive. }
function DefaultSwitches: TSwitches;

implementation

const
  FpcFeatures = [msPCharToString, msNestedComments, msRepeatForward, msCVar, msInitFinal, msHintDirective,
    msProperties, msDefaultInline];
  ObjectFeatures = [msClass, msObjPas, msResult, msOut, msDefaultParameters, msExceptions, msAnonymousFunctions,
    msFunctionReferences];
  DelphiFeatures = [msPCharToString, msPointerToProcVar, msAutoDeref, msClassicProcVars, msInitFinal, msAnsiStrings,
    msDuplicateLocals, msHintDirective, msProperties, msDefaultInline, msAdvancedRecords, msArrayOperators];
  IsoFeatures = [msClassicProcVars, msDuplicateLocals, msNestedProcVars, msNonLocalGoto, msIsoUnaryMinus, msIsoIo,
    msIsoProgramParameters, msIsoMod];

procedure TSwitches.SetMode(NewMode: TMode);
begin
  Mode := NewMode;
  case Mode of
    mdFpc: Features := FpcFeatures;
    mdObjFpc: Features := FpcFeatures + ObjectFeatures;
    mdDelphi: Features := DelphiFeatures + ObjectFeatures;
    mdTurbo: Features := [msClassicProcVars, msDuplicateLocals];
    mdIso: Features := IsoFeatures;
  end;
  if Mode = mdIso then
    Enabled := Enabled + [swGoto, swBitPacking];
  if Mode in [mdDelphi, mdTurbo] then
  begin
    PackEnum := 1;
    PackSet := 1;
    Enabled := Enabled + [swGoto, swVarStringChecks] - [swPointerMath];
  end
  else
  begin
    PackEnum := 4;
    PackSet := 0;
    Enabled := Enabled + [swPointerMath] - [swVarStringChecks];
  end;
end;

function TSwitches.WarningState(Name: TName): TWarningState;
var
  Setting: PWarningSetting;
begin
  Setting := Warnings;
  while (Setting <> nil) and (Setting^.Name <> Name) do
    Setting := Setting^.Earlier;
  if Setting = nil then
    Exit(wsDefault);
  Result := Setting^.State;
end;

function DefaultSwitches: TSwitches;
begin
  Result := Default(TSwitches);
  Result.FloatPrecision := 32;
  Result.Enabled := [swIoChecks, swWritableConstants, swExtendedSyntax, swGoto, swInline,
    swCOperators, swWarnings, swImplicitExceptions];
  Result.SetMode(mdFpc);
end;

end.
