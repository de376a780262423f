{ fpc's Types: small types that other units share. }
unit Types;

{$mode objfpc}{$H+}{$reexport}

interface

uses Types.Points, Types.Rectangles;

const
  RT_RCDATA = PChar(10);
  GUID_NULL: TGuid = '{00000000-0000-0000-0000-000000000000}';

  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;

type
  DWord = LongWord;
  PLongInt = System.PLongInt;
  PSmallInt = System.PSmallInt;
  PDouble = System.PDouble;
  PByte = System.PByte;
  LargeInt = Int64;
  PLargeInt = ^LargeInt;
  LARGE_INT = LargeInt;
  LargeUInt = QWord;
  PLargeUInt = ^LargeUInt;
  LARGE_UINT = LargeUInt;
  TOleChar = WideChar;
  POleStr = PWideChar;
  PPOleStr = ^POleStr;
  TCLSID = TGuid;
  PCLSID = PGuid;

  TDirection = (FromBeginning, FromEnd);
  TValueRelationship = LessThanValue..GreaterThanValue;
  TDuplicates = (dupIgnore, dupAccept, dupError);
  TListCallback = procedure(Data, Argument: Pointer) of object;
  TListStaticCallback = procedure(Data, Argument: Pointer);

  TBooleanDynArray = array of Boolean;
  TByteDynArray = array of Byte;
  TShortIntDynArray = array of ShortInt;
  TWordDynArray = array of Word;
  TSmallIntDynArray = array of SmallInt;
  TIntegerDynArray = array of LongInt;
  TCardinalDynArray = array of Cardinal;
  TLongWordDynArray = array of LongWord;
  TInt64DynArray = array of Int64;
  TQWordDynArray = array of QWord;
  TSingleDynArray = array of Single;
  TDoubleDynArray = array of Double;
  TExtendedDynArray = array of Extended;
  TCompDynArray = array of Comp;
  TCurrencyDynArray = array of Currency;
  TPointerDynArray = array of Pointer;
  TObjectDynArray = array of TObject;
  TClassicByteDynArray = TByteDynArray;
  TStringDynArray = array of AnsiString;
  TWideStringDynArray = array of WideString;

  PFileTime = ^TFileTime;
  TFileTime = packed record
    dwLowDateTime, dwHighDateTime: DWord;
  end;
  FILETIME = TFileTime;

implementation

end.
