{ Typed and untyped files. Both are a FileRec, and have no buffer. }
unit System.Files;

{$mode objfpc}{$H+}{$I-}

interface

uses System.Types;

var
  { How Reset opens a file: its low bits are 0 to read, 1 to write, 2 for both. }
  FileMode: Byte = 2;

procedure Assign(out F: file; const Name: RawByteString); overload;
procedure Assign(out F: file; const Name: UnicodeString); overload;
procedure Assign(out F: file; Name: PChar); overload;
procedure Reset(var F: file; RecordSize: LongInt = 128); overload; iocheck;
procedure Rewrite(var F: file; RecordSize: LongInt = 128); overload; iocheck;
procedure Close(var F: file); overload; iocheck;
procedure Erase(var F: file); overload; iocheck;
procedure Rename(var F: file; const NewName: RawByteString); overload; iocheck;

function FilePos(var F: file): Int64; iocheck;
function FileSize(var F: file): Int64; iocheck;
function Eof(var F: file): Boolean; overload; iocheck;
procedure Seek(var F: file; Position: Int64); iocheck;
procedure Truncate(var F: file); iocheck;

procedure ReadRecord(var F: file; var Value);
procedure WriteRecord(var F: file; const Value);

procedure BlockRead(var F: file; var Buffer; Count: Int64); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64); overload; iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Int64); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Int64); overload; iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: LongInt); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: LongInt); overload; iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Cardinal); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Cardinal); overload; iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Word); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Word); overload; iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: SmallInt); overload; iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: SmallInt); overload; iocheck;

implementation

uses System.Machine, System.Kernel, System.Errors, System.Handles, System.Paths;

procedure Assign(out F: file; const Name: RawByteString);
begin
  FileRec(F) := Default(FileRec);
  FileRec(F).Handle := UnusedHandle;
  FileRec(F).Mode := fmClosed;
  StoreFileName(FileRec(F).Name, Name);
end;

procedure Assign(out F: file; const Name: UnicodeString);
begin
  Assign(F, FileSystemName(Name));
end;

function IsOpen(const F: FileRec): Boolean;
begin
  Result := (F.Mode = fmInput) or (F.Mode = fmOutput) or (F.Mode = fmInOut);
end;

{ Whether F is open, in another mode than Forbidden, with no error pending. }
function IsReady(const F: FileRec; Forbidden: LongInt = fmClosed): Boolean;
begin
  if InOutRes = 0 then
    if not IsOpen(F) then
      InOutRes := 103
    else if F.Mode = Forbidden then
      InOutRes := 104 + Ord(Forbidden = fmInput);
  Result := InOutRes = 0;
end;

procedure Close(var F: file);
begin
  if not IsReady(FileRec(F)) then
    Exit;
  CloseHandle(FileRec(F).Handle);
  FileRec(F).Mode := fmClosed;
end;

procedure Open(var F: FileRec; RecordSize: LongInt; Flags: PtrInt);
const
  Modes: array[0..3] of LongInt = (fmInput, fmOutput, fmInOut, fmInOut);
begin
  if InOutRes <> 0 then
    Exit;
  if IsOpen(F) then
    CloseHandle(F.Handle)
  else if F.Mode <> fmClosed then
  begin
    InOutRes := 102;
    Exit;
  end;
  F.Mode := fmClosed;
  if RecordSize = 0 then
    InOutRes := 2
  else if F.Name[0] = #0 then
    F.Handle := Ord((Flags and OpenCreating <> 0) or (Flags = OpenToWrite))
  else
    F.Handle := OpenHandle(@F.Name[0], Flags);
  if InOutRes = 0 then
    F.Mode := Modes[Flags and 3];
  F.RecSize := RecordSize;
end;

procedure Reset(var F: file; RecordSize: LongInt);
begin
  Open(FileRec(F), RecordSize, FileMode and 3);
end;

procedure Rewrite(var F: file; RecordSize: LongInt);
begin
  Open(FileRec(F), RecordSize, OpenToUpdate or OpenCreating or OpenTruncating);
end;

procedure Erase(var F: file);
begin
  EraseClosedFile(FileRec(F).Mode, FileRec(F).Name);
end;

procedure Rename(var F: file; const NewName: RawByteString);
begin
  RenameClosedFile(FileRec(F).Mode, FileRec(F).Name, NewName);
end;

{ Gives the new place, in bytes. }
function MoveTo(const F: FileRec; Offset: Int64; Origin: PtrInt): Int64;
begin
  if not IsReady(F) then
    Exit(0);
  Result := Checked(KernelSeek(F.Handle, Offset, Origin));
end;

function InRecords(const F: FileRec; Bytes: Int64): Int64;
begin
  if Bytes <= 0 then
    Exit(0);
  Result := Bytes div F.RecSize;
end;

function FilePos(var F: file): Int64;
begin
  Result := InRecords(FileRec(F), MoveTo(FileRec(F), 0, SeekFromHere));
end;

function FileSize(var F: file): Int64;
var
  Here: Int64;
begin
  Here := MoveTo(FileRec(F), 0, SeekFromHere);
  Result := InRecords(FileRec(F), MoveTo(FileRec(F), 0, SeekFromEnd));
  MoveTo(FileRec(F), Here, SeekFromStart);
end;

function Eof(var F: file): Boolean;
begin
  Result := IsReady(FileRec(F)) and (FileSize(F) <= FilePos(F));
end;

procedure Seek(var F: file; Position: Int64);
begin
  MoveTo(FileRec(F), Position * FileRec(F).RecSize, SeekFromStart);
end;

procedure Truncate(var F: file);
begin
  if IsReady(FileRec(F), fmInput) then
    Checked(KernelTruncate(FileRec(F).Handle, MoveTo(FileRec(F), 0, SeekFromHere)));
end;

function ReadRecords(const F: FileRec; Buffer: Pointer; Count: Int64): Int64;
begin
  if not IsReady(F, fmOutput) then
    Exit(0);
  Result := InRecords(F, ReadHandle(F.Handle, Buffer, Count * F.RecSize));
end;

function WriteRecords(const F: FileRec; Buffer: Pointer; Count: Int64): Int64;
begin
  if not IsReady(F, fmInput) then
    Exit(0);
  Result := InRecords(F, WriteHandle(F.Handle, Buffer, Count * F.RecSize));
end;

procedure ReadRecord(var F: file; var Value);
begin
  BlockRead(F, Value, 1);
end;

procedure WriteRecord(var F: file; const Value);
begin
  BlockWrite(F, Value, 1);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64);
begin
  if (ReadRecords(FileRec(F), @Buffer, Count) < Count) and (InOutRes = 0) then
    InOutRes := 100;
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64);
begin
  if (WriteRecords(FileRec(F), @Buffer, Count) < Count) and (InOutRes = 0) then
    InOutRes := 101;
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Int64);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Int64);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: LongInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: LongInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Cardinal);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Cardinal);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: Word);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: Word);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; var Done: SmallInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; var Done: SmallInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure Assign(out F: file; Name: PChar);
begin
  Assign(F, RawByteString(Name));
end;

end.
