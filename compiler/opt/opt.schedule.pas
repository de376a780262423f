{ The order of the passes.

  Early passes make a routine small before its callers inline it. Late passes run once inlining is over, on the routines
  that are left, and make them fast at some cost in size or in the clarity that early passes need. }
unit Opt.Schedule;

{$mode objfpc}{$H+}

interface

uses Opt.Context, Opt.DeadValues, Opt.Simplify;

type
  TStage = (stEarly, stLate);

  TStep = record
    Stage: TStage;
    Name: string;
    Pass: TPassClass;
    { The lowest -O level that runs it. }
    Level: Integer;
  end;

const
  Steps: array[0..1] of TStep = (
    (Stage: stEarly; Name: 'simplify'; Pass: TSimplify; Level: 1),
    (Stage: stLate; Name: 'dead-values'; Pass: TDeadValues; Level: 0));

implementation

end.
