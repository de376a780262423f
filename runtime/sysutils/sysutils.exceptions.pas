{ Exception and its kinds, and the hooks through which System's run-time errors become them. }
unit SysUtils.Exceptions;

{$mode objfpc}{$H+}

interface

type
  Exception = class(TObject)
  private
    FMessage: AnsiString;
    FHelpContext: LongInt;
  public
    constructor Create(const Msg: AnsiString);
    constructor CreateFmt(const Msg: AnsiString; const Args: array of const);
    constructor CreateRes(ResString: PString);
    constructor CreateResFmt(ResString: PString; const Args: array of const);
    constructor CreateHelp(const Msg: AnsiString; AHelpContext: LongInt);
    constructor CreateFmtHelp(const Msg: AnsiString; const Args: array of const; AHelpContext: LongInt);
    constructor CreateResHelp(ResString: PString; AHelpContext: LongInt);
    constructor CreateResFmtHelp(ResString: PString; const Args: array of const; AHelpContext: LongInt);
    function ToString: AnsiString; override;
    property HelpContext: LongInt read FHelpContext write FHelpContext;
    property Message: AnsiString read FMessage write FMessage;
  end;
  ExceptClass = class of Exception;

  EExternal = class(Exception);
  EMathError = class(EExternal);
  EIntError = class(EExternal);
  EDivByZero = class(EIntError);
  ERangeError = class(EIntError);
  EIntOverflow = class(EIntError);
  EInvalidOp = class(EMathError);
  EZeroDivide = class(EMathError);
  EOverflow = class(EMathError);
  EUnderflow = class(EMathError);
  EAccessViolation = class(EExternal);
  EBusError = class(EAccessViolation);
  EPrivilege = class(EExternal);
  EControlC = class(EExternal);
  EStackOverflow = class(EExternal);
  EExternalException = class(EExternal);
  EHeapMemoryError = class(Exception);
  EHeapException = EHeapMemoryError;
  EInvalidPointer = class(EHeapMemoryError);
  EOutOfMemory = class(EHeapMemoryError);
  EInvalidCast = class(Exception);
  EIntfCastError = class(Exception);
  EConvertError = class(Exception);
  EFormatError = class(Exception);
  EAbort = class(Exception);
  EAbstractError = class(Exception);
  EAssertionFailed = class(Exception);
  EObjectCheck = class(Exception);
  EPropReadOnly = class(Exception);
  EPropWriteOnly = class(Exception);
  EInvalidContainer = class(Exception);
  EInvalidInsert = class(Exception);
  EPackageError = class(Exception);
  ESafecallException = class(Exception);
  ENoThreadSupport = class(Exception);
  ENoWideStringSupport = class(Exception);
  ENotImplemented = class(Exception);
  ENotSupportedException = class(Exception);
  ENoConstructException = class(Exception);
  EProgrammerNotFound = class(Exception);
  EArgumentException = class(Exception);
  EArgumentOutOfRangeException = class(EArgumentException);
  EArgumentNilException = class(EArgumentException);
  EPathTooLongException = class(Exception);
  EDirectoryNotFoundException = class(Exception);
  EFileNotFoundException = class(Exception);
  EPathNotFoundException = class(Exception);
  EInvalidOpException = class(Exception);
  EThreadError = class(Exception);
  ENoDynLibsSupport = class(Exception);
  ESigQuit = class(EExternal);
  EEncodingError = class(Exception);

  EInOutError = class(Exception)
  public
    ErrorCode: Integer;
  end;

  EOSError = class(Exception)
  public
    ErrorCode: LongInt;
  end;

  EVariantError = class(Exception)
  public
    ErrCode: LongInt;
    constructor CreateCode(Code: LongInt);
  end;

var
  OnShowException: procedure(Msg: ShortString);

procedure Abort; noreturn;
procedure OutOfMemoryError; noreturn;
function ExceptObject: TObject;
function ExceptAddr: CodePointer;
function ExceptFrameCount: LongInt;
function ExceptFrames: PCodePointer;
procedure ShowException(Instance: TObject; Address: Pointer);

function ExceptionErrorMessage(Instance: TObject; Address: Pointer; Buffer: PChar; Size: Integer): Integer;

implementation

uses SysUtils.Formats;

constructor Exception.Create(const Msg: AnsiString);
begin
  FMessage := Msg;
end;

constructor Exception.CreateFmt(const Msg: AnsiString; const Args: array of const);
begin
  FMessage := Format(Msg, Args);
end;

constructor Exception.CreateRes(ResString: PString);
begin
  FMessage := ResString^;
end;

constructor Exception.CreateResFmt(ResString: PString; const Args: array of const);
begin
  FMessage := Format(ResString^, Args);
end;

constructor Exception.CreateHelp(const Msg: AnsiString; AHelpContext: LongInt);
begin
  FMessage := Msg;
  FHelpContext := AHelpContext;
end;

constructor Exception.CreateFmtHelp(const Msg: AnsiString; const Args: array of const; AHelpContext: LongInt);
begin
  CreateHelp(Format(Msg, Args), AHelpContext);
end;

function Exception.ToString: AnsiString;
begin
  Result := inherited ToString + ': ' + FMessage;
end;

procedure Abort;
begin
  raise EAbort.Create('Operation aborted');
end;

procedure OutOfMemoryError;
begin
  RaiseError(203, nil);
end;

function ExceptObject: TObject;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.FObject;
end;

function ExceptAddr: CodePointer;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.Addr;
end;

function ExceptFrameCount: LongInt;
begin
  if RaiseList = nil then
    Exit(0);
  Result := RaiseList^.FrameCount;
end;

function ExceptFrames: PCodePointer;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.Frames;
end;

function Description(Instance: TObject): AnsiString;
begin
  if Instance is Exception then
    Result := Instance.ClassName + ': ' + Exception(Instance).Message
  else
    Result := 'Exception object ' + Instance.ClassName + ' is not of class Exception.';
end;

procedure ShowException(Instance: TObject; Address: Pointer);
var
  Text: AnsiString;
begin
  Text := 'exception at ' + HexStr(Address) + ':' + LineEnding + Description(Instance) + '.';
  if Assigned(OnShowException) then
    OnShowException(Text)
  else
    WriteLn(Text);
end;

{$push}{$I-}
procedure ReportUnhandled(Instance: TObject; Address: CodePointer; FrameCount: LongInt; Frames: PCodePointer);
begin
  InOutRes := 0;
  Flush(Output);
  InOutRes := 0;
  WriteLn(StdErr, 'An unhandled exception occurred at $', HexStr(Address), ':');
  WriteLn(StdErr, Description(Instance));
  DumpBacktrace(StdErr, Address, FrameCount, Frames);
  WriteLn(StdErr);
end;
{$pop}

type
  TErrorKind = record
    Number: Byte;
    Kind: ExceptClass;
    Text: PChar;
  end;

const
  ErrorKinds: array[0..37] of TErrorKind = (
    (Number: 2; Kind: EInOutError; Text: 'File not found'),
    (Number: 3; Kind: EInOutError; Text: 'Invalid filename'),
    (Number: 4; Kind: EInOutError; Text: 'Too many open files'),
    (Number: 5; Kind: EInOutError; Text: 'Access denied'),
    (Number: 6; Kind: EInOutError; Text: 'Invalid file handle'),
    (Number: 15; Kind: EInOutError; Text: 'Invalid drive specified'),
    (Number: 100; Kind: EInOutError; Text: 'Read past end of file'),
    (Number: 101; Kind: EInOutError; Text: 'Disk Full'),
    (Number: 102; Kind: EInOutError; Text: 'File not assigned'),
    (Number: 103; Kind: EInOutError; Text: 'File not open'),
    (Number: 104; Kind: EInOutError; Text: 'File not open for input'),
    (Number: 105; Kind: EInOutError; Text: 'File not open for output'),
    (Number: 106; Kind: EInOutError; Text: 'Invalid input'),
    (Number: 200; Kind: EDivByZero; Text: 'Division by zero'),
    (Number: 201; Kind: ERangeError; Text: 'Range check error'),
    (Number: 202; Kind: EStackOverflow; Text: 'Stack overflow'),
    (Number: 203; Kind: EOutOfMemory; Text: 'Out of memory'),
    (Number: 204; Kind: EInvalidPointer; Text: 'Invalid pointer operation'),
    (Number: 205; Kind: EOverflow; Text: 'Floating point overflow'),
    (Number: 206; Kind: EUnderflow; Text: 'Floating point underflow'),
    (Number: 207; Kind: EInvalidOp; Text: 'Invalid floating point operation'),
    (Number: 208; Kind: EZeroDivide; Text: 'Floating point division by zero'),
    (Number: 210; Kind: EObjectCheck; Text: 'Object reference is Nil'),
    (Number: 211; Kind: EAbstractError; Text: 'Abstract method called'),
    (Number: 214; Kind: EBusError; Text: 'Bus error or misaligned data access'),
    (Number: 215; Kind: EIntOverflow; Text: 'Arithmetic overflow'),
    (Number: 216; Kind: EAccessViolation; Text: 'Access violation'),
    (Number: 217; Kind: EControlC; Text: 'Control-C hit'),
    (Number: 218; Kind: EPrivilege; Text: 'Privileged instruction'),
    (Number: 219; Kind: EInvalidCast; Text: 'Invalid type cast'),
    (Number: 220; Kind: EVariantError; Text: 'Invalid variant type cast'),
    (Number: 221; Kind: EVariantError; Text: 'Invalid variant operation'),
    (Number: 223; Kind: EVariantError; Text: 'Variant array cannot be created'),
    (Number: 224; Kind: EVariantError; Text: 'Variant doesn''t contain an array'),
    (Number: 225; Kind: EVariantError; Text: 'Variant array bounds error'),
    (Number: 227; Kind: EAssertionFailed; Text: 'Assertion failed'),
    (Number: 228; Kind: EIntfCastError; Text: 'Interface not supported'),
    (Number: 229; Kind: ESafecallException; Text: 'Exception in safecall method'));

function ExceptionOf(Number: LongInt): Exception;
var
  Index: Integer;
begin
  for Index := 0 to High(ErrorKinds) do
    if ErrorKinds[Index].Number = Number then
      Exit(ErrorKinds[Index].Kind.Create(ErrorKinds[Index].Text));
  Result := EInOutError.Create('Unknown Run-Time error : ' + StrSigned(Number));
end;

procedure RaiseRunTimeError(Number: LongInt; Address: CodePointer; Frame: Pointer);
var
  Error: Exception;
begin
  Error := ExceptionOf(Number);
  if Error is EInOutError then
    EInOutError(Error).ErrorCode := Number;
  raise Error at Address;
end;

procedure RaiseFailedAssertion(const Message, FileName: ShortString; Line: LongInt; Address: Pointer);
var
  Text: AnsiString;
begin
  Text := Message;
  if Text = '' then
    Text := 'Assertion failed';
  raise EAssertionFailed.Create(Text + ' (' + FileName + ', line ' + StrSigned(Line) + ')') at Address;
end;

function ExceptionErrorMessage(Instance: TObject; Address: Pointer; Buffer: PChar; Size: Integer): Integer;
var
  Text: AnsiString;
begin
  Text := Copy('exception at ' + HexStr(Address) + ':' + LineEnding + Description(Instance) + '.', 1, Size);
  Result := Length(Text);
  Move(Pointer(Text)^, Buffer^, Result);
end;

constructor EVariantError.CreateCode(Code: LongInt);
begin
  CreateFmt('Variant error: %x', [Code]);
  ErrCode := Code;
end;

constructor Exception.CreateResHelp(ResString: PString; AHelpContext: LongInt);
begin
  CreateHelp(ResString^, AHelpContext);
end;

constructor Exception.CreateResFmtHelp(ResString: PString; const Args: array of const; AHelpContext: LongInt);
begin
  CreateFmtHelp(ResString^, Args, AHelpContext);
end;

initialization
  ErrorProc := @RaiseRunTimeError;
  AssertErrorProc := @RaiseFailedAssertion;
  ExceptProc := @ReportUnhandled;

end.
