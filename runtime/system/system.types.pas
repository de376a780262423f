{ The types and constants of System that are not built into the compiler.

  This part comes first and uses no other, so the sizes of Text and file are known before any variable has those
  types. }
unit System.Types;

{$mode objfpc}{$H+}

interface

const
  CP_ACP = 0;
  CP_OEMCP = 1;
  CP_UTF16 = 1200;
  CP_UTF16BE = 1201;
  CP_UTF7 = 65000;
  CP_UTF8 = 65001;
  CP_ASCII = 20127;
  CP_NONE = $FFFF;

  MaxSmallint = 32767;
  MaxLongint = 2147483647;
  MaxInt = MaxSmallint;
  MaxSIntValue = High({$ifdef CPU64} Int64 {$else} LongInt {$endif});
  MaxUIntValue = High({$ifdef CPU64} QWord {$else} LongWord {$endif});

  LineEnding = #10;
  sLineBreak = LineEnding;
  DirectorySeparator = '/';
  DriveSeparator = '';
  ExtensionSeparator = '.';
  PathSeparator = ':';
  AllFilesMask = '*';
  LFNSupport = True;
  MaxPathLen = 4096;
  MaxExitCode = 255;

  UnusedHandle = -1;
  StdInputHandle = 0;
  StdOutputHandle = 1;
  StdErrorHandle = 2;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;
  fmAppend = $D7B4;

  TextRecNameLength = 512;
  FileRecNameLength = 512;
  TextRecBufSize = 256;

type
  Integer = SmallInt;
  Cardinal = LongWord;
  DWord = LongWord;
  Int8 = ShortInt;
  Int16 = SmallInt;
  Int32 = LongInt;
  UInt8 = Byte;
  UInt16 = Word;
  UInt32 = LongWord;
  UInt64 = QWord;

{$ifdef CPU64}
  PtrInt = Int64;
  PtrUInt = QWord;
{$else}
  PtrInt = LongInt;
  PtrUInt = LongWord;
{$endif}
  SizeInt = PtrInt;
  SizeUInt = PtrUInt;
  NativeInt = PtrInt;
  NativeUInt = PtrUInt;
  IntPtr = PtrInt;
  UIntPtr = PtrUInt;
  ValSInt = PtrInt;
  ValUInt = PtrUInt;
  ALUSInt = PtrInt;
  ALUUInt = PtrUInt;
  CodePointer = Pointer;
  CodePtrInt = PtrInt;
  CodePtrUInt = PtrUInt;

  Real = type Double;
  ValReal = Extended;
  CExtended = type Extended;
  TDateTime = type Double;
  TDate = type TDateTime;
  TTime = type TDateTime;

  generic TArray<T> = array of T;

  AnsiChar = Char;
  UTF8Char = Char;
  TAnsiChar = Char;
  UnicodeChar = WideChar;
  WChar = WideChar;
  UCS2Char = WideChar;
  UCS4Char = type LongWord;
  UCS4String = array of UCS4Char;
  WideString = type UnicodeString;
  RawByteString = type AnsiString(CP_NONE);
  UTF8String = type AnsiString(CP_UTF8);
  TSystemCodePage = Word;

  OleVariant = type Variant;
  TextFile = Text;
  THandle = LongInt;
  TThreadID = PtrUInt;
  TLibHandle = PtrInt;
  HRESULT = type LongInt;
  TError = type LongInt;

  PChar = ^Char;
  PAnsiChar = PChar;
  PUTF8Char = PChar;
  PPChar = ^PChar;
  PPAnsiChar = PPChar;
  PPPChar = ^PPChar;
  PWideChar = ^WideChar;
  PUnicodeChar = PWideChar;
  PUCS2Char = PWideChar;
  PPWideChar = ^PWideChar;
  PPPWideChar = ^PPWideChar;
  PPPAnsiChar = PPPChar;
  TUCS4CharArray = array[0..$EFFFFFF] of UCS4Char;
  PUCS4CharArray = ^TUCS4CharArray;
  PUCS4Char = ^UCS4Char;
  PByte = ^Byte;
  PPByte = ^PByte;
  PShortInt = ^ShortInt;
  PWord = ^Word;
  PSmallInt = ^SmallInt;
  PInteger = ^Integer;
  PLongWord = ^LongWord;
  PDWord = PLongWord;
  PCardinal = PLongWord;
  PLongInt = ^LongInt;
  PPLongInt = ^PLongInt;
  PQWord = ^QWord;
  PInt64 = ^Int64;
  PInt8 = PShortInt;
  PInt16 = PSmallInt;
  PInt32 = PLongInt;
  PUInt8 = PByte;
  PUInt16 = PWord;
  PUInt32 = PLongWord;
  PUInt64 = PQWord;
  PPtrInt = ^PtrInt;
  PPtrUInt = ^PtrUInt;
  PSizeInt = PPtrInt;
  PSizeUInt = PPtrUInt;
  PNativeInt = PPtrInt;
  PNativeUInt = PPtrUInt;
  PIntPtr = PPtrInt;
  PUIntPtr = PPtrUInt;
  PPointer = ^Pointer;
  PPPointer = ^PPointer;
  PCodePointer = PPointer;
  PPCodePointer = PPPointer;
  PBoolean = ^Boolean;
  PBoolean8 = ^Boolean8;
  PBoolean16 = ^Boolean16;
  PBoolean32 = ^Boolean32;
  PBoolean64 = ^Boolean64;
  PByteBool = ^ByteBool;
  PWordBool = ^WordBool;
  PLongBool = ^LongBool;
  PQWordBool = ^QWordBool;
  PSingle = ^Single;
  PDouble = ^Double;
  PExtended = ^Extended;
  PComp = ^Comp;
  PCurrency = ^Currency;
  PDateTime = ^TDateTime;
  PDate = ^TDate;
  PError = ^TError;
  PShortString = ^ShortString;
  PAnsiString = ^AnsiString;
  PRawByteString = ^RawByteString;
  PUTF8String = ^UTF8String;
  PUnicodeString = ^UnicodeString;
  PWideString = ^WideString;
  PVariant = ^Variant;
  POleVariant = ^OleVariant;
  PText = ^Text;

  TPCharArray = array[0..MaxLongint div SizeOf(Pointer) - 1] of PChar;
  PPCharArray = ^TPCharArray;
  TBoundArray = array of SizeInt;
  TProcedure = procedure;

  TTextLineBreakStyle = (tlbsLF, tlbsCRLF, tlbsCR);

{$push}{$minenumsize 1}
  TTypeKind = (tkUnknown, tkInteger, tkChar, tkEnumeration, tkFloat, tkSet, tkMethod, tkSString, tkLString, tkAString,
    tkWString, tkVariant, tkArray, tkRecord, tkInterface, tkClass, tkObject, tkWChar, tkBool, tkInt64, tkQWord,
    tkDynArray, tkInterfaceRaw, tkProcVar, tkUString, tkUChar, tkHelper, tkFile, tkClassRef, tkPointer);
{$pop}

  PMethod = ^TMethod;
  TMethod = record
    Code: CodePointer;
    Data: Pointer;
  end;

  PGuid = ^TGuid;
  TGuid = packed record
    case Byte of
      0: (Data1: LongWord; Data2, Data3: Word; Data4: array[0..7] of Byte);
      1: (D1: LongWord; D2, D3: Word; D4: array[0..7] of Byte);
      2: (time_low: LongWord; time_mid, time_hi_and_version: Word; clock_seq_hi_and_reserved, clock_seq_low: Byte;
        node: array[0..5] of Byte);
  end;

  TextBuf = array[0..TextRecBufSize - 1] of Char;
  TTextBuf = TextBuf;

  { A text file. Each of the four routines is a procedure(var F: TextRec), so a driver can put in its own. }
  TextRec = record
    Handle: THandle;
    Mode: LongInt;
    BufSize: SizeInt;
    _Private: SizeInt;
    BufPos: SizeInt;
    BufEnd: SizeInt;
    BufPtr: ^TextBuf;
    OpenFunc: CodePointer;
    InOutFunc: CodePointer;
    FlushFunc: CodePointer;
    CloseFunc: CodePointer;
    UserData: array[1..32] of Byte;
    Name: array[0..TextRecNameLength - 1] of Char;
    LineEnd: array[0..3] of Char; { ends in a zero; empty stands for a line feed }
    CodePage: TSystemCodePage;
    { Larger than a TextBuf, since each fill or flush is a system call. }
    Buffer: array[0..4095] of Char;
  end;

  { A typed or untyped file. }
  FileRec = record
    Handle: THandle;
    Mode: LongInt;
    RecSize: SizeInt;
    _Private: array[1..8 * SizeOf(Pointer)] of Byte; { so that the rest lies where it does in a TextRec }
    UserData: array[1..32] of Byte;
    Name: array[0..FileRecNameLength - 1] of Char;
  end;

var
  { Until a second thread starts, counts and the heap need no atomic operation. }
  IsMultiThread: LongBool;

const
  tkAnsiChar = tkChar;
  tkWideChar = tkWChar;
  tkShortString = tkSString;
  tkAnsiString = tkAString;
  tkWideString = tkWString;
  tkUnicodeString = tkUString;
  NilHandle = TLibHandle(0);

type
  HMODULE = PtrUInt;
  FarPointer = Pointer;
  TCtrlBreakHandler = function(CtrlBreak: Boolean): Boolean;
  MarshaledString = PWideChar;
  MarshaledAString = PChar;
  PMarshaledString = ^PWideChar;
  PMarshaledAString = ^PChar;
  TOpaqueData = record
  end;
  OpaquePointer = ^TOpaqueData;
  PPDouble = ^PDouble;
  TDynArrayIndex = SizeInt;
  PDynArrayIndex = PSizeInt;
  TCompareOption = (coIgnoreCase, coLingIgnoreCase, coLingIgnoreDiacritic, coIgnoreKanaType, coIgnoreNonSpace,
    coIgnoreSymbols, coIgnoreWidth, coLingCasing, coDigitAsNumbers, coStringSort);
  TCompareOptions = set of TCompareOption;

  TFPURoundingMode = (rmNearest, rmDown, rmUp, rmTruncate);
  TFPUPrecisionMode = (pmSingle, pmReserved, pmDouble, pmExtended);
  TFPUException = (exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow, exPrecision);
  TFPUExceptionMask = set of TFPUException;

implementation

end.
