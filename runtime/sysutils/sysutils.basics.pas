{ The small types of SysUtils, and the settings that say how numbers and dates are written. }
unit SysUtils.Basics;

{$mode objfpc}{$H+}

interface

type
  THandle = System.THandle;
  TProcedure = System.TProcedure;
  TFileName = type AnsiString;
  TSysCharSet = set of AnsiChar;
  TIntegerSet = set of 0..SizeOf(Integer) * 8 - 1;
  TBytes = array of Byte;
  TCharArray = array of Char;
  TUnicodeCharArray = array of UnicodeChar;
  TStringArray = array of AnsiString;
  TByteArray = array[0..32767] of Byte;
  PByteArray = ^TByteArray;
  TWordArray = array[0..16383] of Word;
  PWordArray = ^TWordArray;
  PString = PAnsiString;
  TEventType = (etCustom, etInfo, etWarning, etError, etDebug);
  TEventTypes = set of TEventType;

  WordRec = packed record
    Lo, Hi: Byte;
  end;

  LongRec = packed record
    case Byte of
      0: (Lo, Hi: Word);
      1: (Bytes: array[0..3] of Byte);
  end;

  Int64Rec = packed record
    case Byte of
      0: (Lo, Hi: Cardinal);
      1: (Words: array[0..3] of Word);
      2: (Bytes: array[0..7] of Byte);
  end;

  Int128Rec = packed record
    case Byte of
      0: (Lo, Hi: QWord);
      1: (DWords: array[0..3] of DWord);
      2: (Words: array[0..7] of Word);
      3: (Bytes: array[0..15] of Byte);
  end;
  OWordRec = Int128Rec;

  TSysLocale = record
    DefaultLCID, PriLangID, SubLangID: Integer;
    case Byte of
      0: (FarEast, MiddleEast: Boolean);
      1: (MBCS, RightToLeft: Boolean);
  end;

  TMonthNameArray = array[1..12] of AnsiString;
  TWeekNameArray = array[1..7] of AnsiString;

  TFormatSettings = record
    CurrencyFormat, NegCurrFormat: Byte;
    ThousandSeparator, DecimalSeparator: Char;
    CurrencyDecimals: Byte;
    DateSeparator, TimeSeparator, ListSeparator: Char;
    CurrencyString, ShortDateFormat, LongDateFormat, TimeAMString, TimePMString: AnsiString;
    ShortTimeFormat, LongTimeFormat: AnsiString;
    ShortMonthNames, LongMonthNames: TMonthNameArray;
    ShortDayNames, LongDayNames: TWeekNameArray;
    TwoDigitYearCenturyWindow: Word;
  end;

const
  EmptyStr: AnsiString = '';
  NullStr: PString = @EmptyStr;
  EmptyWideStr: WideString = '';
  HexDisplayPrefix: AnsiString = '$';
  LeadBytes: set of Char = [];

var
  DefaultFormatSettings: TFormatSettings = (
    CurrencyFormat: 1; NegCurrFormat: 5; ThousandSeparator: ','; DecimalSeparator: '.'; CurrencyDecimals: 2;
    DateSeparator: '-'; TimeSeparator: ':'; ListSeparator: ','; CurrencyString: '$'; ShortDateFormat: 'd/m/y';
    LongDateFormat: 'dd" "mmmm" "yyyy'; TimeAMString: 'AM'; TimePMString: 'PM'; ShortTimeFormat: 'hh:nn';
    LongTimeFormat: 'hh:nn:ss';
    ShortMonthNames: ('Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec');
    LongMonthNames: ('January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
      'November', 'December');
    ShortDayNames: ('Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat');
    LongDayNames: ('Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday');
    TwoDigitYearCenturyWindow: 50);

  SysLocale: TSysLocale = (DefaultLCID: $409; PriLangID: 9; SubLangID: 1);

  FormatSettings: TFormatSettings absolute DefaultFormatSettings;
  CurrencyFormat: Byte absolute DefaultFormatSettings.CurrencyFormat;
  NegCurrFormat: Byte absolute DefaultFormatSettings.NegCurrFormat;
  ThousandSeparator: Char absolute DefaultFormatSettings.ThousandSeparator;
  DecimalSeparator: Char absolute DefaultFormatSettings.DecimalSeparator;
  CurrencyDecimals: Byte absolute DefaultFormatSettings.CurrencyDecimals;
  DateSeparator: Char absolute DefaultFormatSettings.DateSeparator;
  TimeSeparator: Char absolute DefaultFormatSettings.TimeSeparator;
  ListSeparator: Char absolute DefaultFormatSettings.ListSeparator;
  CurrencyString: AnsiString absolute DefaultFormatSettings.CurrencyString;
  ShortDateFormat: AnsiString absolute DefaultFormatSettings.ShortDateFormat;
  LongDateFormat: AnsiString absolute DefaultFormatSettings.LongDateFormat;
  TimeAMString: AnsiString absolute DefaultFormatSettings.TimeAMString;
  TimePMString: AnsiString absolute DefaultFormatSettings.TimePMString;
  ShortTimeFormat: AnsiString absolute DefaultFormatSettings.ShortTimeFormat;
  LongTimeFormat: AnsiString absolute DefaultFormatSettings.LongTimeFormat;
  ShortMonthNames: TMonthNameArray absolute DefaultFormatSettings.ShortMonthNames;
  LongMonthNames: TMonthNameArray absolute DefaultFormatSettings.LongMonthNames;
  ShortDayNames: TWeekNameArray absolute DefaultFormatSettings.ShortDayNames;
  LongDayNames: TWeekNameArray absolute DefaultFormatSettings.LongDayNames;
  TwoDigitYearCenturyWindow: Word absolute DefaultFormatSettings.TwoDigitYearCenturyWindow;

procedure FreeAndNil(var Obj);
function CompareMem(Left, Right: Pointer; Length: PtrUInt): Boolean;
function CompareMemRange(Left, Right: Pointer; Length: PtrUInt): Integer;
function CharInSet(Value: AnsiChar; const Chars: TSysCharSet): Boolean; overload;
function CharInSet(Value: WideChar; const Chars: TSysCharSet): Boolean; overload;

function Supports(const Instance: IInterface; const IID: TGuid; out Intf): Boolean; overload;
function Supports(const Instance: TObject; const IID: TGuid; out Intf): Boolean; overload;
function Supports(const Instance: TObject; const IID: ShortString; out Intf): Boolean; overload;
function Supports(const Instance: IInterface; const AClass: TClass; out Obj): Boolean; overload;
function Supports(const Instance: IInterface; const AClass: TClass): Boolean; overload;
function Supports(const Instance: IInterface; const IID: TGuid): Boolean; overload;
function Supports(const Instance: TObject; const IID: TGuid): Boolean; overload;
function Supports(const Instance: TObject; const IID: ShortString): Boolean; overload;
function Supports(const AClass: TClass; const IID: TGuid): Boolean; overload;
function Supports(const AClass: TClass; const IID: ShortString): Boolean; overload;

type
  PSysCharSet = ^TSysCharSet;
  TTextRec = TextRec;
  TFileRec = FileRec;
  TEndian = ObjPas.TEndian;
  TCompareOptions = System.TCompareOptions;

const
  CPUEndian = TEndian.Little;

procedure FreeMemAndNil(var Block);
generic function IfThen<T>(Condition: Boolean; const WhenTrue, WhenFalse: T): T; overload;
function BCDToInt(Value: Integer): Integer;

implementation

procedure FreeAndNil(var Obj);
var
  Instance: TObject;
begin
  Instance := TObject(Obj);
  Pointer(Obj) := nil;
  Instance.Free;
end;

function CompareMem(Left, Right: Pointer; Length: PtrUInt): Boolean;
begin
  Result := CompareByte(Left^, Right^, Length) = 0;
end;

function CompareMemRange(Left, Right: Pointer; Length: PtrUInt): Integer;
begin
  Result := CompareByte(Left^, Right^, Length);
end;

function CharInSet(Value: AnsiChar; const Chars: TSysCharSet): Boolean;
begin
  Result := Value in Chars;
end;

function CharInSet(Value: WideChar; const Chars: TSysCharSet): Boolean;
begin
  Result := (Ord(Value) < 256) and (Chr(Ord(Value)) in Chars);
end;

function Supports(const Instance: IInterface; const IID: TGuid; out Intf): Boolean;
begin
  Result := (Instance <> nil) and (Instance.QueryInterface(IID, Intf) = S_OK);
end;

{ The instance's own QueryInterface has the first word. }
function Supports(const Instance: TObject; const IID: TGuid; out Intf): Boolean;
var
  Unknown: Pointer;
begin
  Result := (Instance <> nil) and
    (Instance.GetInterfaceWeak(IUnknown, Unknown) and Supports(IUnknown(Unknown), IID, Intf) or
    Instance.GetInterface(IID, Intf));
end;

function Supports(const Instance: TObject; const IID: ShortString; out Intf): Boolean;
begin
  Result := (Instance <> nil) and Instance.GetInterfaceByStr(IID, Intf);
end;

function Supports(const Instance: IInterface; const AClass: TClass; out Obj): Boolean;
begin
  Result := Supports(Instance, AClass);
  if Result then
    TObject(Obj) := InterfaceInstance(Pointer(Instance));
end;

function Supports(const Instance: IInterface; const AClass: TClass): Boolean;
begin
  Result := InstanceIs(InterfaceInstance(Pointer(Instance)), AClass);
end;

function Supports(const Instance: IInterface; const IID: TGuid): Boolean;
begin
  Result := InterfaceSupports(Pointer(Instance), IID);
end;

function Supports(const Instance: TObject; const IID: TGuid): Boolean;
begin
  Result := InstanceSupports(Instance, IID);
end;

function Supports(const Instance: TObject; const IID: ShortString): Boolean;
begin
  Result := (Instance <> nil) and (Instance.GetInterfaceEntryByStr(IID) <> nil);
end;

function Supports(const AClass: TClass; const IID: TGuid): Boolean;
begin
  Result := (AClass <> nil) and (AClass.GetInterfaceEntry(IID) <> nil);
end;

function Supports(const AClass: TClass; const IID: ShortString): Boolean;
begin
  Result := (AClass <> nil) and (AClass.GetInterfaceEntryByStr(IID) <> nil);
end;

procedure FreeMemAndNil(var Block);
begin
  FreeMem(Pointer(Block));
  Pointer(Block) := nil;
end;

generic function IfThen<T>(Condition: Boolean; const WhenTrue, WhenFalse: T): T;
begin
  if Condition then
    Result := WhenTrue
  else
    Result := WhenFalse;
end;

function BCDToInt(Value: Integer): Integer;
begin
  if Value = 0 then
    Exit(0);
  Result := 10 * BCDToInt(Value shr 4) + Value and 15;
end;

end.
