{ cc's options for reading C, so that Lathe can stand in a Makefile.

  Most -f, -m and -W options tune gcc or ask for advice, and are accepted with no effect. Those that would change what a
  program means are obeyed or refused. }
unit Driver.COptions;

{$mode objfpc}{$H+}

interface

uses Driver.Options;

{ Whether the option has its value in the next argument. }
function AwaitsValue(const Option: AnsiString): Boolean;
{ Returns False if Option is not one of these. }
function ApplyCOption(Options: TOptions; const Option: AnsiString): Boolean;

implementation

uses Base.Diagnostics, Base.Text, C.Listing, Driver.FpcOptions;

const
  ValueOptions: array[0..12] of AnsiString = ('-D', '-U', '-I', '-MF', '-MT', '-MQ', '-include', '-isystem',
    '-idirafter', '-iquote', '-std=', '-x', '--param');
  { These would change what a program means. }
  RefusedOptions: array[0..22] of AnsiString = ('-fshort-', '-fpack-struct', '-fopenmp', '-fsanitize', '-ftrapv',
    '-funsigned-bitfields', '-fprofile-', '-fms-extensions', '-mx32', '-mregparm', '-fno-signed-bitfields',
    '-fsingle-precision-constant', '-fpcc-struct-return', '-fsso-struct=big', '-mbig-endian', '-mlong-double-64',
    '-mlong-double-128', '-mms-bitfields', '-malign-double', '-mabi=ms', '-mabi=ilp32', '-masm=intel', '-mrtd');

function IsRefused(const Option: AnsiString): Boolean;
var
  Name: AnsiString;
begin
  Result := StartsWith(Option, '-f') and (Pos('-charset=', Option) > 0) and not EndsWith(ToLower(Option), '=utf-8');
  for Name in RefusedOptions do
    Result := Result or StartsWith(Option, Name);
end;

function AwaitsValue(const Option: AnsiString): Boolean;
var
  Name: AnsiString;
begin
  Result := False;
  for Name in ValueOptions do
    Result := Result or (Option = Name) and not EndsWith(Name, '=');
end;

procedure ApplyStandard(Options: TOptions; const Name: AnsiString);
begin
  Options.C.IsStrict := not StartsWith(Name, 'gnu');
  case TextFrom(Name, 4 - 2 * Ord(StartsWith(Name, 'c'))) of
    '89', '90', '9899:1990': Options.C.Year := 1989;
    '99', '9x', '9899:1999': Options.C.Year := 1999;
    '11', '1x', '9899:2011': Options.C.Year := 2011;
    '17', '18', '2x', '23', '9899:2017': Options.C.Year := 2017;
  else
    UsageError('there is no standard ''' + Name + '''; -std= takes c89, c99, c11, c17, or the same with gnu for c');
  end;
end;

function Definition(const Text: AnsiString): AnsiString;
begin
  Result := Text + '=1';
  if FirstIndexOf('=', Text) > 0 then
    Result := Text;
  Result[FirstIndexOf('=', Result)] := ' ';
  if FirstIndexOf(#10, Result) > 0 then
    Result := Copy(Result, 1, FirstIndexOf(#10, Result) - 1);
  Result := '#define ' + Result + '/**/'#10;
end;

procedure ApplyValue(Options: TOptions; const Name, Value: AnsiString);
begin
  case Name of
    '-D': Options.C.Preamble := Options.C.Preamble + Definition(Value);
    '-U': Options.C.Preamble := Options.C.Preamble + '#undef ' + Value + #10;
    '-I':
      begin
        Options.C.Folders.Add(Value);
        ApplyFpcOption(Options, Name + Value);
      end;
    '-MF': Options.RulesPath := Value;
    '-MT': Options.RuleTargets := Options.RuleTargets + Copy(' ', 1, Length(Options.RuleTargets)) + Value;
    '-MQ': ApplyValue(Options, '-MT', EscapedForMake(Value));
    '-include': Options.C.Includes := Options.C.Includes + '#include "' + Value + '"'#10;
    '-isystem', '-idirafter': Options.C.SystemFolders.Add(Value);
    '-iquote': Options.C.QuoteFolders.Add(Value);
    '--param': ;
    '-std=': ApplyStandard(Options, Value);
  else
    if (Value <> 'c') and (Value <> 'none') then
      UsageError('-x takes c or none, not ''' + Value + '''');
    Options.TakesAllAsC := Value = 'c';
  end;
end;

function ApplyWord(Options: TOptions; const Option: AnsiString): Boolean;

  procedure Ask(Wishes: TPreprocessing);
  begin
    Options.Preprocessing := Options.Preprocessing + Wishes;
  end;

begin
  Result := True;
  case Option of
    '-E': Ask([ppOnlyText]);
    '-P': Ask([ppNoMarkers]);
    '-dM': Ask([ppMacros]);
    '-M': Ask([ppOnlyRules, ppSystemHeaders]);
    '-MM': Ask([ppOnlyRules]);
    '-MD': Ask([ppRules, ppSystemHeaders]);
    '-MMD': Ask([ppRules]);
    '-MP': Ask([ppEmptyRules]);
    '-ansi': ApplyStandard(Options, 'c89');
    '-nostdinc': Options.C.OmitsSystemFolders := True;
    '-pthread': ApplyValue(Options, '-D', '_REENTRANT');
    '-fsigned-char', '-fno-unsigned-char': Options.C.CharSign := 1;
    '-funsigned-char', '-fno-signed-char': Options.C.CharSign := -1;
    '-fcommon', '-fno-common': Options.C.MergesTentativeDefinitions := Option = '-fcommon';
    '-fvisibility=hidden': Options.C.HidesNames := True;
    '-fgnu89-inline': Options.C.HasOldInline := True;
    '-m32': UsageError('name the CPU with --target= instead of -m32');
    '-g0': Exclude(Options.Flags, ofDebug);
    '-Og', '-Oz': Options.Level := 1;
    '-Ofast': Options.Level := 3;
    '-fsyntax-only': Options.C.IsOnlyChecked := True;
    '-Wall', '-Wextra': Options.C.NamesGccWarnings := True;
    '-pedantic', '-pedantic-errors': ;
  else
    Result := False;
  end;
end;

{ What -Wp hands to the preprocessor. There -MD and -MMD take the name of the file. }
function ApplyPassed(Options: TOptions; const List: AnsiString): Boolean;
var
  Option, Rest: AnsiString;
begin
  Option := Copy(List, 1, FirstIndexOf(',', List + ',') - 1);
  Rest := TextFrom(List, Length(Option) + 2);
  if (Option = '-MD') or (Option = '-MMD') then
    Rest := '-MF' + Rest;
  Result := ApplyCOption(Options, Option) and ((Rest = '') or ApplyPassed(Options, Rest));
end;

function ApplyCOption(Options: TOptions; const Option: AnsiString): Boolean;
var
  Name: AnsiString;
begin
  if StartsWith(Option, '-Wp,') then
    Exit(ApplyPassed(Options, TextFrom(Option, 5)));
  if ApplyWord(Options, Option) then
    Exit(True);
  for Name in ValueOptions do
    if StartsWith(Option, Name) then
    begin
      ApplyValue(Options, Name, TextFrom(Option, Length(Name) + 1));
      Exit(True);
    end;
  if IsRefused(Option) then
    UsageError('not implemented: the option ' + Option);
  Result := StartsWith(Option, '-f') and (Option <> '-fpic') or StartsWith(Option, '-m')
    or StartsWith(Option, '-W') and not StartsWith(Option, '-Wl,');
end;

end.
