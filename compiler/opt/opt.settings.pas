{ What the command line asks of the optimizer. }
unit Opt.Settings;

{$mode objfpc}{$H+}

interface

type
  TOptimizerOptions = record
    Level: Integer;
    Verify: Boolean;
    { Where to write the IR after each pass; empty for nowhere. }
    DumpFolder: string;
    { With IsLimited, only the first Limit transformations are made. }
    IsLimited: Boolean;
    Limit: Int64;
    { Every routine is wanted in the output, whether or not a call of it remains. }
    KeepsAll: Boolean;
  end;

implementation

end.
