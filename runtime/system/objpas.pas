{ What modes objfpc and delphi add to System: above all, an Integer of 32 bits. }
unit ObjPas;

{$mode objfpc}{$H+}

interface

const
  MaxInt = MaxLongint;

type
  Integer = LongInt;
  PInteger = ^Integer;
  PString = PAnsiString;

  IntegerArray = array[0..$EFFFFFF] of Integer;
  TIntegerArray = IntegerArray;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..512 * 1024 * 1024 div SizeOf(Pointer) - 2] of Pointer;
  TPointerArray = PointerArray;
  PPointerArray = ^PointerArray;

implementation

end.
