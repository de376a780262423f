{ GUIDs: making, comparing and spelling them. }
unit SysUtils.Guids;

{$mode objfpc}{$H+}

interface

const
  GUID_NULL: TGuid = (Data1: 0; Data2: 0; Data3: 0; Data4: (0, 0, 0, 0, 0, 0, 0, 0));

type
  TCreateGUIDFunc = function(out Guid: TGuid): Integer;

var
  OnCreateGUID: TCreateGUIDFunc;

function CreateGUID(out Guid: TGuid): Integer;
{ Between the order in memory and the order of spelling. }
function SwappedGUID(const Guid: TGuid): TGuid;
function IsEqualGUID(const Left, Right: TGuid): Boolean;
function GUIDToString(const Guid: TGuid): AnsiString;
function TryStringToGUID(const S: AnsiString; out Guid: TGuid): Boolean;
function StringToGUID(const S: AnsiString): TGuid;
function GuidCase(const Guid: TGuid; const List: array of TGuid): Integer;

implementation

uses SysUtils.Exceptions, SysUtils.Processes;

const
  Layout = '{00000000-0000-0000-0000-000000000000}';

function SwappedGUID(const Guid: TGuid): TGuid;
begin
  Result := Guid;
  Result.D1 := NtoBE(Guid.D1);
  Result.D2 := NtoBE(Guid.D2);
  Result.D3 := NtoBE(Guid.D3);
end;

function CreateGUID(out Guid: TGuid): Integer;
begin
  if Assigned(OnCreateGUID) then
    Exit(OnCreateGUID(Guid));
  if OSResult(SystemCall(SystemCalls.RandomBytes, PtrInt(@Guid), SizeOf(Guid))) < 0 then
    Exit(GetLastOSError);
  Guid.D3 := Guid.D3 and $0FFF or $4000; { version 4: random }
  Guid.D4[0] := Guid.D4[0] and $3F or $80;
  Result := 0;
end;

function IsEqualGUID(const Left, Right: TGuid): Boolean;
begin
  Result := CompareByte(Left, Right, SizeOf(TGuid)) = 0;
end;

function GUIDToString(const Guid: TGuid): AnsiString;
var
  Ordered: TGuid;
  Index, Digit: Integer;
begin
  Ordered := SwappedGUID(Guid);
  Result := Layout;
  Digit := 0;
  for Index := 1 to Length(Result) do
    if Result[Index] = '0' then
    begin
      Result[Index] := HexStr(PByte(@Ordered)[Digit div 2], 2)[1 + Digit mod 2];
      Inc(Digit);
    end;
end;

function TryStringToGUID(const S: AnsiString; out Guid: TGuid): Boolean;
var
  Index, Digit, Value: Integer;
begin
  Guid := GUID_NULL;
  if Length(S) <> Length(Layout) then
    Exit(False);
  Digit := 0;
  for Index := 1 to Length(S) do
  begin
    Value := Pos(UpCase(S[Index]), '0123456789ABCDEF') - 1;
    if (Layout[Index] = '0') and (Value >= 0) then
    begin
      PByte(@Guid)[Digit div 2] := PByte(@Guid)[Digit div 2] shl 4 + Value;
      Inc(Digit);
    end
    else if S[Index] <> Layout[Index] then
      Exit(False);
  end;
  Guid := SwappedGUID(Guid);
  Result := True;
end;

function StringToGUID(const S: AnsiString): TGuid;
begin
  if not TryStringToGUID(S, Result) then
    raise EConvertError.Create('"' + S + '" is not a valid GUID value');
end;

function GuidCase(const Guid: TGuid; const List: array of TGuid): Integer;
begin
  Result := High(List);
  while (Result >= 0) and not IsEqualGUID(Guid, List[Result]) do
    Dec(Result);
end;

end.
