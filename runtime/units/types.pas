{ fpc's Types: small types that other units share. }
unit Types;

{$mode objfpc}{$H+}{$reexport}

interface

uses Types.Points, Types.Rectangles;

const
  RT_RCDATA = PChar(10);
  GUID_NULL: TGuid = '{00000000-0000-0000-0000-000000000000}';

  STREAM_SEEK_SET = 0; STREAM_SEEK_CUR = 1; STREAM_SEEK_END = 2; STGTY_STREAM = 2; STATFLAG_DEFAULT = 0;
  STATFLAG_NONAME = 1; LOCK_WRITE = 1; LOCK_EXCLUSIVE = 2; LOCK_ONLYONCE = 4;
  E_FAIL = HRESULT($80004005); E_INVALIDARG = HRESULT($80070057); STG_E_INVALIDFUNCTION = HRESULT($80030001);
  STG_E_INVALIDPOINTER = HRESULT($80030009); STG_E_MEDIUMFULL = HRESULT($80030070); STG_E_CANTSAVE = HRESULT($80030103);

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

  PStatStg = ^TStatStg;
  TStatStg = record
    pwcsName: POleStr;
    dwType: DWord;
    cbSize: QWord;
    mtime, ctime, atime: TFileTime;
    grfMode, grfLocksSupported: DWord;
    clsid: TCLSID;
    grfStateBits, reserved: DWord;
  end;
  STATSTG = TStatStg;

  ISequentialStream = interface
    ['{0C733A30-2A1C-11CE-ADE5-00AA0044773D}']
    function Read(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; stdcall;
    function Write(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; stdcall;
  end;

  IStream = interface(ISequentialStream)
    ['{0000000C-0000-0000-C000-000000000046}']
    function Seek(Offset: Int64; Origin: DWord; out Position: QWord): HResult; stdcall;
    function SetSize(Size: QWord): HResult; stdcall;
    function CopyTo(Target: IStream; Count: QWord; out Taken, Written: QWord): HResult; stdcall;
    function Commit(Flags: DWord): HResult; stdcall;
    function Revert: HResult; stdcall;
    function LockRegion(Offset, Count: QWord; Kind: DWord): HResult; stdcall;
    function UnlockRegion(Offset, Count: QWord; Kind: DWord): HResult; stdcall;
    function Stat(out Status: TStatStg; Flags: DWord): HResult; stdcall;
    function Clone(out Twin: IStream): HResult; stdcall;
  end;

implementation

end.
