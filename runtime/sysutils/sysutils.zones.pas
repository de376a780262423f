{ The local time zone, from its TZif file (RFC 8536). TZ may name the file; without one, local time is universal time. }
unit SysUtils.Zones;

{$mode objfpc}{$H+}

interface

{ The seconds that local time is ahead at that moment. }
function ZoneOffset(UnixTime: Int64): Int64;

implementation

{ Dos uses this too, and must not get the exceptions that come with the other parts. }
uses System.Handles;

const
  HeaderSize = 44;

type
  TCount = (UniversalFlags, StandardFlags, LeapSeconds, Transitions, Kinds, NameBytes);

var
  Zone: RawByteString; { from the second header on, whose times have 64 bits }
  Loaded: Boolean;

function NumberAt(Offset: SizeInt): LongInt;
begin
  if (Offset < 0) or (Offset + 4 > Length(Zone)) then
    Exit(0);
  Result := BEtoN(PLongInt(PByte(Zone) + Offset)^);
end;

function CountOf(What: TCount): SizeInt;
begin
  Result := NumberAt(20 + 4 * Ord(What));
end;

function ZoneSetting: AnsiString;
var
  Entry: PPChar;
begin
  Entry := envp;
  while (Entry^ <> nil) and (CompareChar0(Entry^^, PChar('TZ=')^, 3) <> 0) do
    Inc(Entry);
  Result := Copy(AnsiString(Entry^), 4, MaxInt);
end;

procedure Load;
var
  Path: AnsiString;
  Handle: THandle;
begin
  Path := ZoneSetting;
  Delete(Path, 1, Ord(Pos(':', Path) = 1));
  if Path = '' then
    Path := '/etc/localtime'
  else if Path[1] <> '/' then
    Path := '/usr/share/zoneinfo/' + Path;
  Handle := SystemCall(SystemCalls.OpenAt, CurrentFolderHandle, PtrInt(PChar(Path)), OpenToRead);
  SetLength(Zone, 65536);
  SetLength(Zone, SystemCall(SystemCalls.Read, Handle, PtrInt(Zone), Length(Zone)));
  SystemCall(SystemCalls.Close, Handle);
  Delete(Zone, 1, HeaderSize + 5 * CountOf(Transitions) + 6 * CountOf(Kinds) + CountOf(NameBytes) +
    8 * CountOf(LeapSeconds) + CountOf(StandardFlags) + CountOf(UniversalFlags));
  if Pos('TZif', Zone) <> 1 then
    Zone := '';
  Loaded := True;
end;

function TransitionTime(Index: SizeInt): Int64;
begin
  Result := Int64(NumberAt(HeaderSize + 8 * Index)) shl 32 + LongWord(NumberAt(HeaderSize + 8 * Index + 4));
end;

function ZoneOffset(UnixTime: Int64): Int64;
var
  Count, Index, Kind: SizeInt;
begin
  if not Loaded then
    Load;
  Count := CountOf(Transitions);
  Index := Count - 1;
  while (Index >= 0) and (TransitionTime(Index) > UnixTime) do
    Dec(Index);
  Kind := 0;
  if Index >= 0 then
    Kind := NumberAt(HeaderSize + 8 * Count + Index - 3) and $FF;
  Result := NumberAt(HeaderSize + 9 * Count + 6 * Kind);
end;

end.
