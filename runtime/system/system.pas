{ The unit that every program uses. It is made of parts, and docs/runtime.md is their contract with the compiler. }
unit System;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  System.Types, System.Machine, System.Kernel, System.Objects, System.Interfaces, System.Memory, System.Heap,
    System.Strings,
  System.Arrays, System.Errors, System.Exceptions, System.Startup, System.Bits, System.Atomics, System.ShortStrings,
  System.WideStrings, System.Unicode, System.Conversions, System.Paths, System.Texts, System.Writing, System.Reading,
  System.Files, System.Twister, System.Fractions, System.FloatRecords, System.Frames, System.Closures, System.Locks,
  System.Threads, System.Hosted, System.Described, System.VariantData, System.Variants, System.VariantArrays,
  System.VariantOperators,
  System.VariantMembers, System.Modules, System.Locales, System.Libraries,
  {$ifdef CPUX86_64} System.X87 {$else} System.Maths {$endif};

implementation

{$ifdef CPU32}
uses {$ifndef FPC_HAS_TYPE_EXTENDED} System.SoftFloats, {$endif} System.Pairs;
{$endif}

end.
