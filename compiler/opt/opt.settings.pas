{ What the command line asks of the optimizer. }
unit Opt.Settings;

{$mode objfpc}{$H+}

interface

uses Opt.Journal;

type
  TOptimizerOptions = record
    Level: Integer;
    { Only the routines of the units that hold the module's helpers change, and they inline no other. }
    OnlyHelpers: Boolean;
    Verify: Boolean;
    Jobs: Integer;
    { Nil unless someone wants to know the reasons. }
    Journal: TJournal;
    { Where to write the IR after each pass; empty for nowhere. Needs a journal. }
    DumpFolder: string;
    { With IsLimited, only the first Limit transformations are made. }
    IsLimited: Boolean;
    Limit: Int64;
    { Every routine is wanted in the output, whether or not a call of it remains. }
    KeepsAll: Boolean;
  end;

implementation

end.
