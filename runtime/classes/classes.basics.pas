{ The exceptions and small types of Classes, and its observers. }
unit Classes.Basics;

{$mode objfpc}{$H+}

interface

uses SysUtils, Types;

const
  SGUIDObserved = '{663C603C-3F3C-4CC5-823C-AC8079F979E5}';
  SGUIDObserver = '{BC7376EA-199C-4C2A-8684-F4805F0691CA}';

type
  HResult = System.HRESULT;
  THandle = System.THandle;
  TNotifyEvent = procedure(Sender: TObject) of object;
  TGetStrProc = procedure(const S: AnsiString) of object;
  TDuplicates = Types.TDuplicates;
  TPoint = Types.TPoint;
  TSmallPoint = Types.TSmallPoint;
  TRect = Types.TRect;
  TAlignment = (taLeftJustify, taRightJustify, taCenter);
  TLeftRight = taLeftJustify..taRightJustify;
  TShiftStateEnum = (ssShift, ssAlt, ssCtrl, ssLeft, ssRight, ssMiddle, ssDouble, ssMeta, ssSuper, ssHyper, ssAltGr,
    ssCaps, ssNum, ssScroll, ssTriple, ssQuad, ssExtra1, ssExtra2);
  TShiftState = set of TShiftStateEnum;
  TVerticalAlignment = (taAlignTop, taAlignBottom, taVerticalCenter);
  TTopBottom = taAlignTop..taAlignBottom;
  TBiDiMode = (bdLeftToRight, bdRightToLeft, bdRightToLeftNoAlign, bdRightToLeftReadingOnly);
  TShortCut = Low(Word)..High(Word);
  THelpType = (htKeyword, htContext);
  THelpEvent = function(Command: Word; Data: LongInt; var CallHelp: Boolean): Boolean of object;
  THelpContext = -MaxLongint..MaxLongint;

  EStreamError = class(Exception);
  EFCreateError = class(EStreamError);
  EFOpenError = class(EStreamError);
  EFilerError = class(EStreamError);
  EReadError = class(EFilerError);
  EWriteError = class(EFilerError);
  EClassNotFound = class(EFilerError);
  EMethodNotFound = class(EFilerError);
  EInvalidImage = class(EFilerError);
  EResNotFound = class(Exception);
  EListError = class(Exception);
  EBitsError = class(Exception);
  EStringListError = class(Exception);
  EComponentError = class(Exception);
  EParserError = class(Exception);
  EOutOfResources = class(EOutOfMemory);
  EInvalidOperation = class(Exception);
  EObserver = class(Exception);
  TExceptionClass = class of Exception;

  TFPObservedOperation = (ooChange, ooFree, ooAddItem, ooDeleteItem, ooCustom);

  {$push}{$interfaces corba}
  IFPObserved = interface
    [SGUIDObserved]
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
  end;

  IFPObserver = interface
    [SGUIDObserver]
    procedure FPOObservedChanged(ASender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;
  {$pop}

  { What TPersistent and TList each hold in order to be observed. }
  TObservers = object
    Items: array of IFPObserver;
    procedure Attach(Observer: TObject);
    procedure Detach(Observer: TObject);
    procedure Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;

const
  dupIgnore = Types.dupIgnore;
  dupAccept = Types.dupAccept;
  dupError = Types.dupError;
  scNone = 0;
  scShift = $2000;
  scCtrl = $4000;
  scAlt = $8000;

var
  ApplicationHandleException: procedure(Sender: TObject) of object;
  ApplicationShowException: procedure(Failure: Exception) of object;

function Point(X, Y: Integer): TPoint;
function SmallPoint(X, Y: SmallInt): TSmallPoint;
function PointsEqual(const First, Second: TPoint): Boolean;
function Rect(Left, Top, Right, Bottom: Integer): TRect;
function Bounds(Left, Top, Width, Height: Integer): TRect;

procedure BinToHex(Bytes, Digits: PChar; Count: Integer);
function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
function LineStart(Buffer, Position: PChar): PChar;

implementation

function Point(X, Y: Integer): TPoint;
begin
  Result := Types.Point(X, Y);
end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
begin
  Result := Types.Rect(Left, Top, Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: Integer): TRect;
begin
  Result := Types.Bounds(Left, Top, Width, Height);
end;

function SmallPoint(X, Y: SmallInt): TSmallPoint;
begin
  Result.X := X;
  Result.Y := Y;
end;

function PointsEqual(const First, Second: TPoint): Boolean;
begin
  Result := First = Second;
end;

function AsObserver(Observer: TObject): IFPObserver;
begin
  if not Observer.GetInterface(IFPObserver, Result) then
    raise EObserver.Create('Instance of class ' + Observer.ClassName + ' is not an observer.');
end;

procedure TObservers.Attach(Observer: TObject);
begin
  Insert(AsObserver(Observer), Items, Length(Items));
end;

procedure TObservers.Detach(Observer: TObject);
var
  Index: Integer;
begin
  for Index := High(Items) downto 0 do
    if Items[Index] = AsObserver(Observer) then
      Delete(Items, Index, 1);
end;

{ An observer may detach itself as it is told. }
procedure TObservers.Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
var
  Index: Integer;
begin
  for Index := High(Items) downto 0 do
    if Index < Length(Items) then
      Items[Index].FPOObservedChanged(Sender, Operation, Data);
end;

procedure BinToHex(Bytes, Digits: PChar; Count: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    Move(HexStr(Ord(Bytes[Index]), 2)[1], Digits[2 * Index], 2);
end;

function HexToBin(Digits, Bytes: PChar; Count: Integer): Integer;
var
  Value: Integer;
begin
  Result := 0;
  while (Result < Count) and (Digits[0] <> #0) and (Digits[1] <> #0) and
    TryStrToInt('$' + Digits[0] + Digits[1], Value) do
  begin
    Bytes[Result] := Chr(Value);
    Inc(Result);
    Inc(Digits, 2);
  end;
end;

function LineStart(Buffer, Position: PChar): PChar;
begin
  Result := Position;
  while (Result > Buffer) and (Result[-1] <> #10) do
    Dec(Result);
end;

end.
