{ C's types, under the names that fpc gives them. }
unit CTypes;

{$mode objfpc}{$H+}

interface

type
  cint8 = ShortInt;
  pcint8 = ^cint8;
  cuint8 = Byte;
  pcuint8 = ^cuint8;
  cint16 = SmallInt;
  pcint16 = ^cint16;
  cuint16 = Word;
  pcuint16 = ^cuint16;
  cint32 = LongInt;
  pcint32 = ^cint32;
  cuint32 = LongWord;
  pcuint32 = ^cuint32;
  cint64 = Int64;
  pcint64 = ^cint64;
  cuint64 = QWord;
  pcuint64 = ^cuint64;
  cchar = ShortInt;
  pcchar = ^cchar;
  cschar = ShortInt;
  pcschar = ^cschar;
  cuchar = Byte;
  pcuchar = ^cuchar;
  cshort = SmallInt;
  pcshort = ^cshort;
  csshort = SmallInt;
  pcsshort = ^csshort;
  cushort = Word;
  pcushort = ^cushort;
  cint = LongInt;
  pcint = ^cint;
  csint = LongInt;
  pcsint = ^csint;
  cuint = LongWord;
  pcuint = ^cuint;
  csigned = LongInt;
  pcsigned = ^csigned;
  cunsigned = LongWord;
  pcunsigned = ^cunsigned;
  clong = PtrInt;
  pclong = ^clong;
  cslong = PtrInt;
  pcslong = ^cslong;
  culong = PtrUInt;
  pculong = ^culong;
  clonglong = Int64;
  pclonglong = ^clonglong;
  cslonglong = Int64;
  pcslonglong = ^cslonglong;
  culonglong = QWord;
  pculonglong = ^culonglong;
  cbool = LongBool;
  pcbool = ^cbool;
  csize_t = PtrUInt;
  pcsize_t = ^csize_t;
  coff_t = Int64;
  pcoff_t = ^coff_t;
  cfloat = Single;
  pcfloat = ^cfloat;
  cdouble = Double;
  pcdouble = ^cdouble;
  clongdouble = CExtended;
  pclongdouble = ^clongdouble;

implementation

end.
