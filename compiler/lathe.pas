{ Lathe, an optimizing compiler for Object Pascal and C. docs/architecture.md is the map of its source. }
program Lathe;

{$mode objfpc}{$H+}

{$unitpath base;ir;opt;codegen;link;driver}
{$unitpath targets/arm32;targets/xtensa;targets/x86;targets/aarch64;targets/riscv}
{$unitpath c/text;c/model;c/parse;c/lower}
{$unitpath pascal/syntax;pascal/model;pascal/declare;pascal/check;pascal/lower}

uses Base.Diagnostics, Base.Host, Driver.Arguments, Driver.CcOptions, Driver.Compilation, Driver.Help,
  Driver.Options;

var
  Options: TOptions;

begin
  BlameCrashesOnCompiler;
  Options := ReadCommandLine;
  if ofHelp in Options.Flags then
    WriteOutput(HelpText)
  else if ofVersion in Options.Flags then
    WriteOutput(VersionText)
  else if Options.Question <> '' then
    WriteOutput(AnswerOf(Options) + #10)
  else
    Compile(Options);
end.
