{ Critical sections and events as objects. }
unit SyncObjs;

{$mode objfpc}{$H+}

interface

uses SysUtils;

const
  INFINITE = Cardinal(-1);

type
  PSecurityAttributes = Pointer;
  TEventHandle = PEventState;
  TWaitResult = (wrSignaled, wrTimeout, wrAbandoned, wrError);
  ESyncObjectException = class(Exception);
  ELockException = class(ESyncObjectException);
  ELockRecursionException = class(ESyncObjectException);

  TSynchroObject = class(TObject)
    procedure Acquire; virtual; abstract;
    procedure Release; virtual; abstract;
  end;

  TCriticalSection = class(TSynchroObject)
  private
    FSection: TRTLCriticalSection;
  public
    procedure Acquire; override;
    procedure Release; override;
    procedure Enter;
    function TryEnter: Boolean;
    procedure Leave;
  end;

  THandleObject = class(TSynchroObject);

  TEventObject = class(THandleObject)
  private
    FHandle: TEventHandle;
    FManualReset: Boolean;
  public
    constructor Create(Attributes: PSecurityAttributes; AManualReset, InitialState: Boolean; const Name: AnsiString);
    destructor Destroy; override;
    procedure Acquire; override;
    procedure Release; override;
    procedure ResetEvent;
    procedure SetEvent;
    function WaitFor(Timeout: Cardinal): TWaitResult;
    property Handle: TEventHandle read FHandle;
    property ManualReset: Boolean read FManualReset;
  end;
  TEvent = TEventObject;

  TSimpleEvent = class(TEventObject)
    constructor Create;
  end;

implementation

procedure TCriticalSection.Acquire;
begin
  EnterCriticalSection(FSection);
end;

procedure TCriticalSection.Release;
begin
  LeaveCriticalSection(FSection);
end;

procedure TCriticalSection.Enter;
begin
  Acquire;
end;

function TCriticalSection.TryEnter: Boolean;
begin
  Result := TryEnterCriticalSection(FSection) <> 0;
end;

procedure TCriticalSection.Leave;
begin
  Release;
end;

constructor TEventObject.Create(Attributes: PSecurityAttributes; AManualReset, InitialState: Boolean;
  const Name: AnsiString);
begin
  FHandle := BasicEventCreate(Attributes, AManualReset, InitialState, Name);
  FManualReset := AManualReset;
end;

destructor TEventObject.Destroy;
begin
  BasicEventDestroy(FHandle);
end;

procedure TEventObject.Acquire;
begin
  WaitFor(INFINITE);
end;

procedure TEventObject.Release;
begin
  SetEvent;
end;

procedure TEventObject.ResetEvent;
begin
  BasicEventResetEvent(FHandle);
end;

procedure TEventObject.SetEvent;
begin
  BasicEventSetEvent(FHandle);
end;

function TEventObject.WaitFor(Timeout: Cardinal): TWaitResult;
begin
  Result := TWaitResult(BasicEventWaitFor(Timeout, FHandle));
end;

constructor TSimpleEvent.Create;
begin
  inherited Create(nil, True, False, '');
end;

end.
