{ The order of the passes.

  Early passes make a routine small before its callers inline it. Late passes run once inlining is over, on the routines
  that are left, and make them fast at some cost in size or in the clarity that early passes need. }
unit Opt.Schedule;

{$mode objfpc}{$H+}

interface

uses Opt.Bounds, Opt.Constants, Opt.Context, Opt.DeadStores, Opt.DeadValues, Opt.Division, Opt.EmptyLoops,
  Opt.Forwarding, Opt.Freezing, Opt.Hoisting, Opt.Induction, Opt.Inlining, Opt.Jumps, Opt.Localizing, Opt.Promotion,
  Opt.Ranges, Opt.Rotation, Opt.Selects, Opt.Simplify, Opt.Sinking, Opt.TailCalls, Opt.Threading, Opt.Twins,
  Opt.Unrolling, Opt.Vectors;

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
  { By -O level. }
  FirstStages: array[0..3] of TStage = (stLate, stEarly, stEarly, stEarly);

  Steps: array[0..39] of TStep = (
    (Stage: stEarly; Name: 'localizing'; Pass: TLocalizing; Level: 2),
    (Stage: stEarly; Name: 'inlining'; Pass: TInlining; Level: 1),
    (Stage: stEarly; Name: 'simplify'; Pass: TSimplify; Level: 1),
    (Stage: stEarly; Name: 'promotion'; Pass: TPromotion; Level: 1),
    (Stage: stEarly; Name: 'forwarding'; Pass: TForwarding; Level: 1),
    (Stage: stEarly; Name: 'jumps'; Pass: TJumps; Level: 1),
    (Stage: stEarly; Name: 'threading'; Pass: TThreading; Level: 2),
    (Stage: stEarly; Name: 'constants'; Pass: TConstants; Level: 2),
    (Stage: stEarly; Name: 'ranges'; Pass: TRanges; Level: 2),
    (Stage: stEarly; Name: 'simplify'; Pass: TSimplify; Level: 2),
    (Stage: stEarly; Name: 'dead-stores'; Pass: TDeadStores; Level: 1),
    (Stage: stEarly; Name: 'dead-values'; Pass: TDeadValues; Level: 1),
    (Stage: stEarly; Name: 'jumps'; Pass: TJumps; Level: 1),
    (Stage: stEarly; Name: 'tail-calls'; Pass: TTailCalls; Level: 2),
    (Stage: stEarly; Name: 'freezing'; Pass: TFreezing; Level: 1),
    (Stage: stLate; Name: 'self-inlining'; Pass: TSelfInlining; Level: 2),
    (Stage: stLate; Name: 'unrolling'; Pass: TUnrolling; Level: 2),
    (Stage: stLate; Name: 'simplify'; Pass: TSimplify; Level: 2),
    (Stage: stLate; Name: 'localizing'; Pass: TLocalizing; Level: 2),
    (Stage: stLate; Name: 'promotion'; Pass: TPromotion; Level: 2),
    (Stage: stLate; Name: 'rotation'; Pass: TRotation; Level: 2),
    (Stage: stLate; Name: 'forwarding'; Pass: TForwarding; Level: 1),
    (Stage: stLate; Name: 'bounds'; Pass: TBounds; Level: 2),
    (Stage: stLate; Name: 'jumps'; Pass: TJumps; Level: 2),
    (Stage: stLate; Name: 'hoisting'; Pass: THoisting; Level: 2),
    (Stage: stLate; Name: 'dead-stores'; Pass: TDeadStores; Level: 1),
    (Stage: stLate; Name: 'dead-values'; Pass: TDeadValues; Level: 1),
    (Stage: stLate; Name: 'empty-loops'; Pass: TEmptyLoops; Level: 1),
    (Stage: stLate; Name: 'selects'; Pass: TSelects; Level: 2),
    (Stage: stLate; Name: 'induction'; Pass: TInduction; Level: 2),
    (Stage: stLate; Name: 'simplify'; Pass: TSimplify; Level: 2),
    (Stage: stLate; Name: 'dead-values'; Pass: TDeadValues; Level: 2),
    (Stage: stLate; Name: 'jumps'; Pass: TJumps; Level: 2),
    (Stage: stLate; Name: 'vectors'; Pass: TVectors; Level: 2),
    (Stage: stLate; Name: 'twins'; Pass: TTwinning; Level: 2),
    (Stage: stLate; Name: 'division'; Pass: TDivision; Level: 1),
    (Stage: stLate; Name: 'simplify'; Pass: TSimplify; Level: 1),
    (Stage: stLate; Name: 'sinking'; Pass: TSinking; Level: 1),
    (Stage: stLate; Name: 'dead-values'; Pass: TDeadValues; Level: 0),
    (Stage: stLate; Name: 'jumps'; Pass: TLastJumps; Level: 1));

implementation

end.
