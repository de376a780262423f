{ The routines of the runtime that stand in for operations which a CPU lacks.

  Calls of them are made after the optimizer, which must have seen the whole program by then. So those that a machine
  may need are roots until it has run, and afterwards stay only if the machine code names them. They take and give
  floats as the integers with the same bits. }
unit IR.Helpers;

{$mode objfpc}{$H+}

interface

uses IR.Machines;

type
  THelper = (
    heDivideSigned, heDivideUnsigned, heRemainderSigned, heRemainderUnsigned,
    heAtomicAdd, heAtomicExchange, heAtomicCompareExchange,
    heIntegerToSingle, heIntegerToDouble, heTruncate, heRound,
    heAdd, heMultiply, heDivide, heSquareRoot, heOrder, heWiden, heNarrow, heGetControl, heSetControl);
  THelpers = set of THelper;

const
  HelperNames: array[THelper] of string = (
    'PairDivideSigned', 'PairDivideUnsigned', 'PairRemainderSigned', 'PairRemainderUnsigned',
    'PairAtomicAdd', 'PairAtomicExchange', 'PairAtomicCompareExchange',
    'SoftIntegerToSingle', 'SoftIntegerToDouble', 'SoftTruncate', 'SoftRound',
    'SoftAdd', 'SoftMultiply', 'SoftDivide', 'SoftSquareRoot', 'SoftOrder', 'SoftWiden', 'SoftNarrow',
    'SoftGetControl', 'SoftSetControl');

function HelpersOf(const Machine: TMachine): THelpers;

implementation

function HelpersOf(const Machine: TMachine): THelpers;
begin
  Result := [];
  if Machine.PointerSize = 4 then
    Result := [heDivideSigned..heAtomicCompareExchange];
  if Machine.HasPairExchange then
    Exclude(Result, heAtomicCompareExchange);
  if (Machine.PointerSize = 4) and not Machine.HasExtended then
    Result := Result + [heIntegerToSingle..heRound];
  if Machine.IsSoftFloat then
    Result := Result + [heIntegerToSingle..heSetControl];
end;

end.
