{ Backtraces with routines and lines. SysUtils uses this unit, and -gl adds it to any other program.

  The code is the same with and without -g, and asks at the first exception whether the program's own file has line
  tables. If so, each raise notes its callers. An address is looked up only when it is shown. }
unit LineInfo;

{$mode objfpc}{$H+}

interface

function GetLineInfo(Address: PtrUInt; var Routine, Source: ShortString; var Line: LongInt): Boolean;

implementation

uses System.Handles;

type
  PSection = ^TSection;
  TSection = record
    Name, Kind: LongWord;
    Flags, Address, Offset, Size: PtrUInt;
    Link, Info: LongWord;
    Alignment, EntrySize: PtrUInt;
  end;

  PSymbol = ^TSymbol;
  TSymbol = record
    Name: LongWord;
    {$ifdef CPU32}
    Address, Size: PtrUInt;
    Traits: LongWord;
    {$else}
    Traits: LongWord;
    Address, Size: PtrUInt;
    {$endif}
  end;

  PLineHeader = ^TLineHeader;
  TLineHeader = packed record
    Length: LongWord;
    Version: Word;
    HeaderLength: LongWord;
    LeastStep, MostOperations, IsStatement: Byte;
    LineBase: ShortInt;
    LineRange, FirstSpecial: Byte;
  end;

  TRow = record
    Address: PtrUInt;
    FileNumber, Line: SizeInt;
  end;

var
  Image: PByte;
  Lines: (lnUnknown, lnAbsent, lnPresent);

procedure MapImage;
const
  Readable = 1;
  PrivateCopy = 2;
var
  Handle, Mapping: PtrInt;
begin
  Handle := SystemCall(SystemCalls.OpenAt, CurrentFolderHandle, PtrInt(PChar('/proc/self/exe')), OpenToRead);
  Mapping := SystemCall(SystemCalls.MapMemory, 0, KernelSeek(Handle, 0, SeekFromEnd), Readable,
    PrivateCopy, Handle);
  SystemCall(SystemCalls.Close, Handle);
  if not IsKernelError(Mapping) then
    Image := PByte(Mapping);
end;

function FindSection(const Name: AnsiString): PSection;
const
  TablePlace = 24 + 2 * SizeOf(Pointer);
  CountPlace = 36 + 3 * SizeOf(Pointer);
  NamesPlace = CountPlace + 2;
var
  Table: PSection;
  Index: SizeInt;
begin
  if Image = nil then
    MapImage;
  if Image = nil then
    Exit(nil);
  Table := PSection(Image + PPtrUInt(Image + TablePlace)^);
  for Index := 0 to PWord(Image + CountPlace)^ - 1 do
    if PChar(Image + Table[PWord(Image + NamesPlace)^].Offset + Table[Index].Name) = Name then
      Exit(Table + Index);
  Result := nil;
end;

function HasLines: Boolean;
begin
  if Lines = lnUnknown then
    if FindSection('.debug_line') = nil then
      Lines := lnAbsent
    else
      Lines := lnPresent;
  Result := Lines = lnPresent;
end;

function RoutineAt(Address: PtrUInt): AnsiString;
var
  Section: PSection;
  Symbols: PSymbol;
  Index: SizeInt;
begin
  Result := '';
  Section := FindSection('.symtab');
  if Section = nil then
    Exit;
  Symbols := PSymbol(Image + Section^.Offset);
  for Index := 0 to Section^.Size div SizeOf(TSymbol) - 1 do
    if (Address >= Symbols[Index].Address) and (Address < Symbols[Index].Address + Symbols[Index].Size) then
      Exit(PChar(Image + FindSection('.strtab')^.Offset + Symbols[Index].Name));
end;

function TakeLeb(var Next: PByte; Signed: Boolean = False): Int64;
var
  Shift: SizeInt;
begin
  Result := 0;
  Shift := 0;
  repeat
    Result := Result or Int64(Next^ and $7F) shl Shift;
    Inc(Shift, 7);
    Inc(Next);
  until Next[-1] < $80;
  if Signed and (Next[-1] >= $40) then
    Dec(Result, Int64(1) shl Shift);
end;

function FileName(Header: PLineHeader; Number: SizeInt): AnsiString;
var
  Next: PByte;
  Index, Field: SizeInt;
begin
  Next := PByte(Header + 1) + Header^.FirstSpecial - 1;
  while Next^ <> 0 do { the folders }
    Inc(Next, StrLen(PChar(Next)) + 1);
  Inc(Next);
  for Index := 2 to Number do
  begin
    Inc(Next, StrLen(PChar(Next)) + 1);
    for Field := 1 to 3 do
      TakeLeb(Next);
  end;
  Result := PChar(Next);
end;

{ Runs those instructions of a line program that Lathe writes, until a row covers Address. }
function FindRow(Header: PLineHeader; Address: PtrUInt; out Row: TRow): Boolean;
const
  Extended = 0;
  AdvanceAddress = 2;
  AdvanceLine = 3;
  SetFile = 4;
  EndPrologue = 10;
  SetAddress = 2;
var
  Next: PByte;
  State: TRow;
  Operation: SizeInt;
begin
  Next := @Header^.LeastStep + Header^.HeaderLength;
  Row.Address := High(PtrUInt);
  while Next < PByte(@Header^.Version) + Header^.Length do
  begin
    Operation := Next^;
    Inc(Next);
    case Operation of
      AdvanceAddress: Inc(State.Address, TakeLeb(Next));
      AdvanceLine: Inc(State.Line, TakeLeb(Next, True));
      SetFile: State.FileNumber := TakeLeb(Next);
      EndPrologue: ;
      Extended:
        begin
          if (Address >= Row.Address) and (Address < State.Address) then
            Exit(True);
          if Next[1] = SetAddress then
            State.Address := PPtrUInt(Next + 2)^;
          State.FileNumber := 1;
          State.Line := 1;
          Row.Address := High(PtrUInt);
          Inc(Next, 1 + Next^);
        end;
    else
      Dec(Operation, Header^.FirstSpecial);
      Inc(State.Address, Operation div Header^.LineRange);
      Inc(State.Line, Header^.LineBase + Operation mod Header^.LineRange);
      if (Address >= Row.Address) and (Address < State.Address) then
        Exit(True);
      Row := State;
    end;
  end;
  Result := False;
end;

function GetLineInfo(Address: PtrUInt; var Routine, Source: ShortString; var Line: LongInt): Boolean;
var
  Section: PSection;
  Table: PByte;
  Row: TRow;
begin
  Routine := RoutineAt(Address);
  Source := '';
  Line := 0;
  Section := FindSection('.debug_line');
  if Section = nil then
    Exit(False);
  Table := Image + Section^.Offset;
  while not FindRow(PLineHeader(Table), Address, Row) do
  begin
    Inc(Table, SizeOf(LongWord) + PLineHeader(Table)^.Length);
    if Table = Image + Section^.Offset + Section^.Size then
      Exit(False);
  end;
  Source := FileName(PLineHeader(Table), Row.FileNumber);
  Line := Row.Line;
  Result := True;
end;

{ A return address lies just past its call. }
function DescribeAddress(Address: CodePointer): ShortString;
var
  Routine, Source: ShortString;
  Line: LongInt;
begin
  Result := SysBackTraceStr(Address);
  if GetLineInfo(PtrUInt(Address) - 1, Routine, Source, Line) then
    Result := Result + '  ' + Routine + ',  line ' + StrSigned(Line) + ' of ' + Source
  else if Routine <> '' then
    Result := Result + '  ' + Routine;
end;

{ The frames of the runtime, up to the one that raised, are left out. }
procedure NoteCallers(Entry: PExceptObject);
const
  MostOwnFrames = 16;
var
  Count, First: SizeInt;
begin
  if not HasLines then
    Exit;
  Entry^.Frames := GetMem((RaiseMaxFrameCount + MostOwnFrames) * SizeOf(CodePointer));
  Count := CaptureBacktrace(-1, RaiseMaxFrameCount + MostOwnFrames, Entry^.Frames);
  First := {$ifdef CPU32}IndexDWord{$else}IndexQWord{$endif}(Entry^.Frames^, Count, PtrUInt(Entry^.Addr)) + 1;
  Entry^.FrameCount := Count - First;
  Move(Entry^.Frames[First], Entry^.Frames^, Entry^.FrameCount * SizeOf(CodePointer));
end;

{$I-}
procedure ShowErrorTrace;
var
  Entry: TExceptObject;
begin
  if not HasLines then
    Exit;
  Entry.Addr := ErrorAddr;
  if (RaiseList <> nil) and (RaiseList^.Addr = ErrorAddr) then
    Entry := RaiseList^
  else
    NoteCallers(@Entry);
  InOutRes := 0;
  DumpBacktrace(StdErr, Entry.Addr, Entry.FrameCount, Entry.Frames);
end;

initialization
  BackTraceStrFunc := @DescribeAddress;
  NoteCallersProc := @NoteCallers;
  ErrorTraceProc := @ShowErrorTrace;

end.
