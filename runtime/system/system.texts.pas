{ Text files: naming, opening and closing them. System.Writing and System.Reading move the text.

  As in fpc, once an operation has failed, all others do nothing until IOResult is read. }
unit System.Texts;

{$mode objfpc}{$H+}{$I-}

interface

uses System.Types, System.Handles;

var
  Input: Text absolute InputRecord;
  Output: Text absolute OutputRecord;
  StdOut: Text absolute OutputRecord;
  ErrOutput: Text absolute ErrorRecord;
  StdErr: Text absolute ErrorRecord;

  DefaultTextLineBreakStyle: TTextLineBreakStyle;

procedure Assign(out F: Text; const Name: RawByteString); overload;
procedure Assign(out F: Text; const Name: UnicodeString); overload;
procedure Assign(out F: Text; Name: PChar); overload;
procedure Reset(var F: Text); overload; iocheck;
procedure Rewrite(var F: Text); overload; iocheck;
procedure Append(var F: Text); iocheck;
procedure Close(var F: Text); overload; iocheck;
procedure Flush(var F: Text); iocheck;
procedure Erase(var F: Text); overload; iocheck;
procedure Rename(var F: Text; const NewName: RawByteString); overload; iocheck;

{ A program gives only the buffer, and the compiler adds its size. }
procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt);
procedure SetTextLineEnding(var F: Text; const Ending: AnsiString);
function GetTextCodePage(var F: Text): TSystemCodePage;
procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);

{ Whether F is open in Mode and no error is pending. If it is not open so, that becomes the error. }
function TextIsReady(var F: TextRec; Mode: LongInt): Boolean;

implementation

uses System.Memory, System.Errors, System.Paths;

procedure Assign(out F: Text; const Name: RawByteString);
const
  Endings: array[TTextLineBreakStyle, 0..3] of Byte = ((10, 0, 0, 0), (13, 10, 0, 0), (13, 0, 0, 0));
var
  State: ^TextRec;
begin
  State := @TextRec(F);
  FillByte(State^, SizeOf(TextRec) - SizeOf(State^.Buffer), 0);
  State^.Handle := UnusedHandle;
  State^.Mode := fmClosed;
  State^.BufPtr := Pointer(@State^.Buffer);
  State^.BufSize := SizeOf(State^.Buffer);
  State^.OpenFunc := @OpenTextHandle;
  Move(Endings[DefaultTextLineBreakStyle], State^.LineEnd, SizeOf(State^.LineEnd));
  StoreFileName(State^.Name, Name);
end;

procedure Assign(out F: Text; const Name: UnicodeString);
begin
  Assign(F, FileSystemName(Name));
end;

function TextIsReady(var F: TextRec; Mode: LongInt): Boolean;
begin
  if (InOutRes = 0) and (F.Mode <> Mode) then
    if F.Mode = fmOutput then
      InOutRes := 104
    else if F.Mode = fmInput then
      InOutRes := 105
    else
      InOutRes := 103;
  Result := InOutRes = 0;
end;

procedure CloseText(var F: TextRec);
begin
  if InOutRes <> 0 then
    Exit;
  if (F.Mode <> fmInput) and (F.Mode <> fmOutput) and (F.Mode <> fmAppend) then
  begin
    InOutRes := 103;
    Exit;
  end;
  if F.Mode = fmOutput then
    TTextRoutine(F.InOutFunc)(F);
  if F.CloseFunc <> nil then
    TTextRoutine(F.CloseFunc)(F);
  F.Mode := fmClosed;
  F.BufPos := 0;
  F.BufEnd := 0;
end;

procedure OpenText(var F: TextRec; Mode: LongInt);
begin
  if (F.Mode = fmInput) or (F.Mode = fmOutput) or (F.Mode = fmInOut) then
    CloseText(F)
  else if (F.Mode <> fmClosed) and (InOutRes = 0) then
    InOutRes := 102;
  if InOutRes <> 0 then
    Exit;
  F.Mode := Mode;
  F.BufPos := 0;
  F.BufEnd := 0;
  if F.OpenFunc = nil then
    F.OpenFunc := @OpenTextHandle;
  TTextRoutine(F.OpenFunc)(F);
  if InOutRes <> 0 then
    F.Mode := fmClosed;
end;

procedure Reset(var F: Text);
begin
  OpenText(TextRec(F), fmInput);
end;

procedure Rewrite(var F: Text);
begin
  OpenText(TextRec(F), fmOutput);
end;

procedure Append(var F: Text);
begin
  OpenText(TextRec(F), fmAppend);
end;

procedure Close(var F: Text);
begin
  CloseText(TextRec(F));
end;

procedure Flush(var F: Text);
begin
  if TextIsReady(TextRec(F), fmOutput) then
    TTextRoutine(TextRec(F).InOutFunc)(TextRec(F));
end;

procedure Erase(var F: Text);
begin
  EraseClosedFile(TextRec(F).Mode, TextRec(F).Name);
end;

procedure Rename(var F: Text; const NewName: RawByteString);
begin
  RenameClosedFile(TextRec(F).Mode, TextRec(F).Name, NewName);
end;

procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt);
begin
  if (TextRec(F).Mode = fmOutput) and (TextRec(F).BufPos > 0) then
    TTextRoutine(TextRec(F).InOutFunc)(TextRec(F));
  TextRec(F).BufPtr := @Buffer;
  TextRec(F).BufSize := Size;
  TextRec(F).BufPos := 0;
  TextRec(F).BufEnd := 0;
end;

procedure SetTextLineEnding(var F: Text; const Ending: AnsiString);
begin
  TextRec(F).LineEnd := Copy(Ending, 1, High(TextRec(F).LineEnd));
end;

function GetTextCodePage(var F: Text): TSystemCodePage;
begin
  Result := TextRec(F).CodePage;
end;

procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);
begin
  TextRec(F).CodePage := CodePage;
end;

procedure Assign(out F: Text; Name: PChar);
begin
  Assign(F, RawByteString(Name));
end;

end.
