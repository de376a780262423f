{ Messages to the user, and the ways in which a compilation stops.

  An error is printed at once and counted; the phase goes on, and the driver stops after it. Output is written last and
  nothing else needs undoing, so a stop simply ends the process. A message that repeats at one position, as happens in
  each specialization of a generic, is printed once. }
unit Base.Diagnostics;

{$mode objfpc}{$H+}

interface

uses Base.Positions;

type
  TMessageForm = (mfPlain, mfFpc, mfJson);

const
  ExitWrongProgram = 1;
  ExitWrongCall = 2;
  ExitCompilerFault = 70;

var
  ErrorCount: Integer;
  MessageForm: TMessageForm;
  WarningsAreHidden, WarningsAreErrors: Boolean;
  { Holds source that the user cannot mend, which gives no warnings. }
  QuietFolder: AnsiString;
  { While this is set, errors and warnings are dropped, and not counted. }
  IsMuted: Boolean;

{ One line, in the chosen form. }
function MessageLine(Position: TPosition; const Severity, Text: AnsiString): AnsiString;

procedure Error(Position: TPosition; const Text: AnsiString);
procedure Warning(Position: TPosition; const Text: AnsiString);
{ Adds to the error or warning before it, and is hidden if that was. }
procedure Note(Position: TPosition; const Text: AnsiString);
{ An error for valid code that Lathe cannot compile: "not implemented: Feature". }
procedure NotImplemented(Position: TPosition; const Feature: AnsiString);

{ An error after which nothing useful can be said. }
procedure Fatal(Position: TPosition; const Text: AnsiString); noreturn;
procedure StopIfErrors;
{ A mistake on the command line. }
procedure UsageError(const Text: AnsiString); noreturn;
{ To stdout. A report that is lost must not pass for a success. }
procedure WriteOutput(const Text: AnsiString);
{ A fault of the compiler itself. }
procedure InternalError(const Text: AnsiString); noreturn;
{ From now on, a run-time error or an unhandled exception ends the process as InternalError does. }
procedure BlameCrashesOnCompiler;
{ Whether the source is the runtime's or lies in QuietFolder. }
function IsQuiet(Source: TSource): Boolean;

implementation

uses Base.Host, Base.Maps, Base.Names, Base.Text;

const
  ErrorLimit = 50;
  ExcerptReach = 100; { how many bytes of a long line are shown on each side of the caret }

var
  Printed: TKeyIndex;
  LastWasPrinted: Boolean;

{ The line, and a caret under the position. Control characters must not reach the terminal. }
function Excerpt(Position: TPosition): AnsiString;
var
  Source: TSource;
  Line, Indent: AnsiString;
  Offset, Index: Integer;
begin
  Source := SourceOf(Position);
  Offset := Position - Source.LineStart(Source.LineAt(Position));
  if Offset > 2 * ExcerptReach then
    Offset := ExcerptReach;
  Line := Source.RestOfLine(Position - Offset, Offset + ExcerptReach);
  Indent := '';
  for Index := 1 to Length(Line) do
  begin
    if Line[Index] in [#0..#8, #10..#31, #127] then
      Line[Index] := '?';
    if (Index <= Offset) and (Line[Index] = #9) then
      Indent := Indent + #9
    else if (Index <= Offset) and (Ord(Line[Index]) and $C0 <> $80) then
      Indent := Indent + ' ';
  end;
  Result := Line + #10 + Indent + '^' + #10;
end;

function FpcLine(Position: TPosition; const Severity, Text: AnsiString): AnsiString;
begin
  if Severity = 'internal error' then
    Result := 'Fatal: Internal error: ' + Text
  else
    Result := ToUpper(Severity[1]) + TextFrom(Severity, 2) + ': ' + Text;
  if Position <> NoPosition then
    Result := SourceOf(Position).Path + '(' + IntegerText(LineOf(Position)) + ',' + IntegerText(ColumnOf(Position))
      + ') ' + Result;
end;

function JsonLine(Position: TPosition; const Severity, Text: AnsiString): AnsiString;
begin
  Result := '{"severity": ' + JsonText(Severity) + ', "message": ' + JsonText(Text);
  if Position <> NoPosition then
    Result := Result + ', "file": ' + JsonText(SourceOf(Position).Path) + ', "line": ' + IntegerText(LineOf(Position))
      + ', "column": ' + IntegerText(ColumnOf(Position));
  Result := Result + '}';
end;

function MessageLine(Position: TPosition; const Severity, Text: AnsiString): AnsiString;
begin
  if MessageForm = mfFpc then
    Result := FpcLine(Position, Severity, Text)
  else if MessageForm = mfJson then
    Result := JsonLine(Position, Severity, Text)
  else if Position = NoPosition then
    Result := 'lathe: ' + Severity + ': ' + Text
  else
    Result := PositionText(Position) + ': ' + Severity + ': ' + Text;
end;

procedure Print(Position: TPosition; const Severity, Text: AnsiString);
begin
  if (Position = NoPosition) or (MessageForm <> mfPlain) then
    WriteError(MessageLine(Position, Severity, Text) + #10)
  else
    WriteError(MessageLine(Position, Severity, Text) + #10 + Excerpt(Position));
end;

{ Returns whether the message was new. }
function PrintOnce(Position: TPosition; const Severity, Text: AnsiString): Boolean;
var
  Known: Integer;
begin
  Known := Printed.Count;
  Result := Printed.Enter(PairKey(Position, Intern(Text))) = Known;
  LastWasPrinted := Result;
  if Result then
    Print(Position, Severity, Text);
end;

procedure Error(Position: TPosition; const Text: AnsiString);
begin
  LastWasPrinted := False;
  if IsMuted then
    Exit;
  Inc(ErrorCount);
  if PrintOnce(Position, 'error', Text) and (ErrorCount >= ErrorLimit) then
  begin
    Print(NoPosition, 'note', 'stopping after too many errors');
    Halt(ExitWrongProgram);
  end;
end;

function IsQuiet(Source: TSource): Boolean;
begin
  Result := Source.IsRuntime or (QuietFolder <> '') and StartsWith(Source.Path, QuietFolder);
end;

procedure Warning(Position: TPosition; const Text: AnsiString);
begin
  if WarningsAreHidden or IsMuted or ((Position <> NoPosition) and IsQuiet(SourceOf(Position))) then
    LastWasPrinted := False
  else if WarningsAreErrors then
    Error(Position, Text)
  else
    PrintOnce(Position, 'warning', Text);
end;

procedure Note(Position: TPosition; const Text: AnsiString);
begin
  if LastWasPrinted then
    Print(Position, 'note', Text);
end;

procedure NotImplemented(Position: TPosition; const Feature: AnsiString);
begin
  Error(Position, 'not implemented: ' + Feature);
end;

procedure Fatal(Position: TPosition; const Text: AnsiString);
begin
  IsMuted := False;
  Error(Position, Text);
  Halt(ExitWrongProgram);
end;

procedure StopIfErrors;
begin
  if ErrorCount > 0 then
    Halt(ExitWrongProgram);
end;

procedure UsageError(const Text: AnsiString);
begin
  Print(NoPosition, 'error', Text);
  Halt(ExitWrongCall);
end;

procedure WriteOutput(const Text: AnsiString);
begin
  if not TryWriteOutput(Text) then
    UsageError('cannot write to the standard output: ' + FailureReason);
end;

procedure PrintFault(const Text: AnsiString);
begin
  Print(NoPosition, 'internal error', Text);
  Print(NoPosition, 'note', 'this is a fault of the compiler, not of your program');
end;

procedure InternalError(const Text: AnsiString);
begin
  PrintFault(Text);
  Halt(ExitCompilerFault);
end;

procedure CheckExitStatus;
begin
  if (ExitCode <= ExitWrongCall) or (ExitCode = ExitCompilerFault) then
    Exit;
  PrintFault('run-time error ' + IntegerText(ExitCode));
  ExitCode := ExitCompilerFault;
end;

procedure BlameCrashesOnCompiler;
begin
  ExitProc := @CheckExitStatus;
end;

end.
