{ TStreamAdapter shows a stream as COM's IStream. }
unit Classes.Adapters;

{$mode objfpc}{$H+}

interface

uses Types, Classes.Core;

type
  TStreamOwnership = (soReference, soOwned);

  TStreamAdapter = class(TInterfacedObject, IStream)
  private
    FStream: TStream;
    FOwnership: TStreamOwnership;
  public
    constructor Create(AStream: TStream; Ownership: TStreamOwnership = soReference);
    destructor Destroy; override;
    function Read(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; virtual; stdcall;
    function Write(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; virtual; stdcall;
    function Seek(Offset: Int64; Origin: DWord; out Position: QWord): HResult; virtual; stdcall;
    function SetSize(Size: QWord): HResult; virtual; stdcall;
    function CopyTo(Target: IStream; Count: QWord; out Taken, Written: QWord): HResult; virtual; stdcall;
    function Commit(Flags: DWord): HResult; virtual; stdcall;
    function Revert: HResult; virtual; stdcall;
    function LockRegion(Offset, Count: QWord; Kind: DWord): HResult; virtual; stdcall;
    function UnlockRegion(Offset, Count: QWord; Kind: DWord): HResult; virtual; stdcall;
    function Stat(out Status: TStatStg; Flags: DWord): HResult; virtual; stdcall;
    function Clone(out Twin: IStream): HResult; virtual; stdcall;
    property Stream: TStream read FStream;
    property StreamOwnership: TStreamOwnership read FOwnership write FOwnership;
  end;

implementation

constructor TStreamAdapter.Create(AStream: TStream; Ownership: TStreamOwnership);
begin
  FStream := AStream;
  FOwnership := Ownership;
end;

destructor TStreamAdapter.Destroy;
begin
  if FOwnership = soOwned then
    FStream.Free;
end;

function TStreamAdapter.Read(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; stdcall;
begin
  if Buffer = nil then
    Exit(STG_E_INVALIDPOINTER);
  Count := FStream.Read(Buffer^, Count);
  if Done <> nil then
    Done^ := Count;
  Result := S_OK;
end;

function TStreamAdapter.Write(Buffer: Pointer; Count: DWord; Done: PDWord): HResult; stdcall;
begin
  if Buffer = nil then
    Exit(STG_E_INVALIDPOINTER);
  Count := FStream.Write(Buffer^, Count);
  if Done <> nil then
    Done^ := Count;
  Result := S_OK;
end;

function TStreamAdapter.Seek(Offset: Int64; Origin: DWord; out Position: QWord): HResult; stdcall;
begin
  if Origin > STREAM_SEEK_END then
    Exit(E_INVALIDARG);
  Position := FStream.Seek(Offset, TSeekOrigin(Origin));
  Result := S_OK;
end;

function TStreamAdapter.SetSize(Size: QWord): HResult; stdcall;
begin
  FStream.Size := Size;
  Result := S_OK;
end;

function TStreamAdapter.CopyTo(Target: IStream; Count: QWord; out Taken, Written: QWord): HResult; stdcall;
var
  Buffer: array[0..32767] of Byte;
  Part: DWord;
begin
  Taken := 0;
  Written := 0;
  Result := S_OK;
  while (Taken < Count) and (Result = S_OK) do
  begin
    Part := SizeOf(Buffer);
    if Count - Taken < Part then
      Part := Count - Taken;
    Part := FStream.Read(Buffer, Part);
    if Part = 0 then
      Exit;
    Inc(Taken, Part);
    Result := Target.Write(@Buffer, Part, @Part);
    Inc(Written, Part);
  end;
end;

function TStreamAdapter.Commit(Flags: DWord): HResult; stdcall;
begin
  Result := S_OK;
end;

function TStreamAdapter.Revert: HResult; stdcall;
begin
  Result := S_OK;
end;

function TStreamAdapter.LockRegion(Offset, Count: QWord; Kind: DWord): HResult; stdcall;
begin
  Result := STG_E_INVALIDFUNCTION;
end;

function TStreamAdapter.UnlockRegion(Offset, Count: QWord; Kind: DWord): HResult; stdcall;
begin
  Result := STG_E_INVALIDFUNCTION;
end;

function TStreamAdapter.Stat(out Status: TStatStg; Flags: DWord): HResult; stdcall;
begin
  Status := Default(TStatStg);
  Status.dwType := STGTY_STREAM;
  Status.cbSize := FStream.Size;
  Result := S_OK;
end;

function TStreamAdapter.Clone(out Twin: IStream): HResult; stdcall;
begin
  Twin := nil;
  Result := STG_E_INVALIDFUNCTION;
end;

end.
