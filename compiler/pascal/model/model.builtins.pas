{ The routines of System that the compiler provides, because no Pascal declaration could describe them.

  They take types, or any number of arguments, or fold when their argument is constant. Checking turns each into a
  constant, a call to the runtime, or a primitive of the checked tree. }
unit Model.Builtins;

{$mode objfpc}{$H+}

interface

type
  TBuiltin = (
    biSizeOf, biBitSizeOf, biLow, biHigh, biLength, biDefault, biTypeInfo, biTypeOf, biGetTypeKind, biIsManagedType,
    biOrd, biChr, biPred, biSucc, biAbs, biSqr, biSqrt, biOdd, biLo, biHi, biSwap, biTrunc, biRound, biPi,
    biAssigned, biAddr, biOfs, biSeg, biPtr, biAligned, biUnaligned,
    biInc, biDec, biInclude, biExclude,
    biNew, biDispose, biInitialize, biFinalize,
    biSetLength, biCopy, biConcat, biInsert, biDelete, biSlice, biPack, biUnpack,
    biExit, biBreak, biContinue, biFail, biAssert,
    biWrite, biWriteLn, biWriteStr, biRead, biReadLn, biReadStr, biStr, biVal
  );

const
  BuiltinNames: array[TBuiltin] of AnsiString = (
    'SizeOf', 'BitSizeOf', 'Low', 'High', 'Length', 'Default', 'TypeInfo', 'TypeOf', 'GetTypeKind', 'IsManagedType',
    'Ord', 'Chr', 'Pred', 'Succ', 'Abs', 'Sqr', 'Sqrt', 'Odd', 'Lo', 'Hi', 'Swap', 'Trunc', 'Round', 'Pi',
    'Assigned', 'Addr', 'Ofs', 'Seg', 'Ptr', 'Aligned', 'Unaligned',
    'Inc', 'Dec', 'Include', 'Exclude',
    'New', 'Dispose', 'Initialize', 'Finalize',
    'SetLength', 'Copy', 'Concat', 'Insert', 'Delete', 'Slice', 'Pack', 'Unpack',
    'Exit', 'Break', 'Continue', 'Fail', 'Assert',
    'Write', 'WriteLn', 'WriteStr', 'Read', 'ReadLn', 'ReadStr', 'Str', 'Val'
  );

implementation

end.
