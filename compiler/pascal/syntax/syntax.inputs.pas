{ The text that is being read: a stack of the module's file, the files that it includes and the macros in use.

  Every text ends in #0, so the loops here test for no end but that. This layer also knows comments, since they must be
  passed over alike in code, in assembler and in the parts that a conditional leaves out. }
unit Syntax.Inputs;

{$mode objfpc}{$H+}

interface

uses Base.Names, Base.Positions, Base.Vectors, Syntax.Options, Syntax.Switches, Syntax.Tokens;

type
  TInput = record
    Start, Finish, Resume: PChar;
    Origin: TPosition;
    { -1 for a file. 0 for a text that lies nowhere, such as a macro's: all of it has the position Origin. }
    Mask: Integer;
    Macro: TName;
  end;
  TInputs = specialize TVector<TInput>;

  TInputReader = class
  private
    Suspended: TInputs;
    InsertedSize: Int64;
    procedure Push(Start: PChar; Size: Integer; Origin: TPosition; Mask: Integer; Requester: TPosition);
    function IsExpanding(Macro: TName): Boolean;
  protected
    Options: TSyntaxOptions;
    Input: TInput;
    Cursor: PChar;
    Switches: PSwitches;
    Reserved: TTokenKinds;
    function PositionOf(Place: PChar): TPosition; inline;
    procedure SetSwitches(const Value: TSwitches);
    procedure PushSource(Source: TSource; Requester: TPosition);
    { Reads the spelling of Text next. }
    procedure PushText(Text, Macro: TName; Position: TPosition);
    { Reads Value in place of a name, if there is a value. A macro does not expand inside itself. }
    function Substitute(const Name: TToken; Value: TName): Boolean;
    { At the end of a text, returns to the one that it interrupted. Returns False if there is none. }
    function PopInput: Boolean;
    function AtEndOfInput: Boolean;
    procedure SkipLine;
    { With Cursor at the opening brace or parenthesis. Returns the place where the comment's closer starts. }
    function SkipComment: PChar;
    { Whether Cursor is at a comment that is a directive. }
    function AtDirective: Boolean;
    { Returns the directive's text, from after the dollar sign. }
    function ReadDirective: AnsiString;
    { Passes over code that is left out. Returns False at the end of the module. }
    function SkipToDirective: Boolean;
    procedure Report(Position: TPosition; const Text: AnsiString);
  public
    { Whether the module has had a syntax error. }
    Failed: Boolean;
  end;

const
  EndOfTextMark = #26;

implementation

uses Base.Diagnostics, Base.Text;

const
  MaximumInputNesting = 64;
  { Bounds the work when includes or macros multiply each other. Each insertion counts as at least InsertionCost. }
  MaximumInsertedSize = 256 * 1024 * 1024;
  InsertionCost = 256;

function TInputReader.PositionOf(Place: PChar): TPosition;
begin
  Result := Input.Origin + (Integer(Place - Input.Start) and Input.Mask);
end;

procedure TInputReader.Report(Position: TPosition; const Text: AnsiString);
begin
  Failed := True;
  Error(Position, Text);
end;

procedure TInputReader.SetSwitches(const Value: TSwitches);
begin
  Switches := Options.Arena.Allocate(SizeOf(TSwitches));
  Switches^ := Value;
  Reserved := ReservedWords(Value);
end;

procedure TInputReader.Push(Start: PChar; Size: Integer; Origin: TPosition; Mask: Integer; Requester: TPosition);
begin
  if Cursor <> nil then
  begin
    Inc(InsertedSize, Size + InsertionCost);
    if Suspended.Count = MaximumInputNesting then
      Fatal(Requester, 'include files and macros nest deeper than the limit of ' + IntegerText(MaximumInputNesting));
    if InsertedSize > MaximumInsertedSize then
      Fatal(Requester, 'include files and macros add more than the limit of 256 MiB to one module');
    Input.Resume := Cursor;
    Suspended.Add(Input);
  end;
  Input.Start := Start;
  Input.Finish := Start + Size;
  Input.Origin := Origin;
  Input.Mask := Mask;
  Input.Macro := NoName;
  Cursor := Start;
end;

procedure TInputReader.PushSource(Source: TSource; Requester: TPosition);
var
  Changed: TSwitches;
begin
  if StartsWith(Source.Text, #$FF#$FE) or StartsWith(Source.Text, #$FE#$FF) then
    Fatal(Source.Start, 'this file is in UTF-16; save it as UTF-8');
  Push(PChar(Source.Text), Length(Source.Text), Source.Start, -1, Requester);
  if StartsWith(Source.Text, #$EF#$BB#$BF) then
  begin
    Inc(Cursor, 3);
    Changed := Switches^;
    Changed.CodePage := Utf8CodePage;
    SetSwitches(Changed);
  end;
end;

procedure TInputReader.PushText(Text, Macro: TName; Position: TPosition);
var
  Spelled: AnsiString;
begin
  Spelled := Spelling(Text);
  Push(Options.Arena.Duplicate(PChar(Spelled), Length(Spelled) + 1), Length(Spelled), Position, 0, Position);
  Input.Macro := Macro;
end;

function TInputReader.IsExpanding(Macro: TName): Boolean;
var
  Index: Integer;
begin
  for Index := 0 to Suspended.Count - 1 do
    if Suspended.Items[Index].Macro = Macro then
      Exit(True);
  Result := Input.Macro = Macro;
end;

function TInputReader.Substitute(const Name: TToken; Value: TName): Boolean;
begin
  Result := (Value > NoName) and not IsExpanding(Name.Name);
  if Result then
    PushText(Value, Name.Name, Name.Position);
end;

function TInputReader.PopInput: Boolean;
begin
  Result := Suspended.Count > 0;
  if Result then
  begin
    Input := Suspended.Pop;
    Cursor := Input.Resume;
  end;
end;

function TInputReader.AtEndOfInput: Boolean;
begin
  Result := Cursor = Input.Finish;
end;

procedure TInputReader.SkipLine;
var
  Place: PChar;
begin
  Place := Cursor;
  while (Place^ > #13) or not ((Place^ in [#10, #13]) or (Place = Input.Finish)) do
    Inc(Place);
  Cursor := Place;
end;

function TInputReader.SkipComment: PChar;
var
  Place: PChar;
  Depth, Width: Integer;
  Opener, Closer: Char;
begin
  Opener := Cursor^;
  Closer := '}';
  Width := 1;
  if Opener = '(' then
  begin
    Closer := '*';
    Width := 2;
  end;
  Place := Cursor + Width;
  Depth := 1;
  repeat
    while (Place^ <> Closer) and (Place^ <> Opener) and (Place^ <> #0) do
      Inc(Place);
    if Place = Input.Finish then
      Fatal(PositionOf(Cursor), 'this comment has no end');
    if (Place^ = Closer) and ((Width = 1) or (Place[1] = ')')) then
    begin
      Dec(Depth);
      Inc(Place, Width);
    end
    else if (Place^ = Opener) and (msNestedComments in Switches^.Features)
      and ((Width = 1) or ((Place[1] = '*') and (Place[2] <> ')'))) then
    begin
      Inc(Depth);
      Inc(Place, Width);
    end
    else
      Inc(Place);
  until Depth = 0;
  Cursor := Place;
  Result := Place - Width;
end;

function TInputReader.AtDirective: Boolean;
begin
  Result := Cursor[1 + Ord(Cursor^ = '(')] = '$';
end;

function TInputReader.ReadDirective: AnsiString;
var
  Start: PChar;
begin
  Start := Cursor + 2 + Ord(Cursor^ = '(');
  Result := TextOfBytes(Start, SkipComment - Start);
end;

function TInputReader.SkipToDirective: Boolean;
var
  Place: PChar;
begin
  repeat
    Place := Cursor;
    while not (Place^ in [#0, '{', '(', '/', '''']) do
      Inc(Place);
    Cursor := Place;
    if AtEndOfInput then
    begin
      if not PopInput then
        Exit(False);
    end
    else if (Place^ = '{') or ((Place^ = '(') and (Place[1] = '*')) then
    begin
      if AtDirective then
        Exit(True);
      SkipComment;
    end
    else if (Place^ = '/') and (Place[1] = '/') then
      SkipLine
    else if Place^ = '''' then
    begin
      repeat
        Inc(Place);
      until Place^ in [#0, #10, #13, ''''];
      Cursor := Place + Ord(Place^ = '''');
    end
    else
      Inc(Cursor);
  until False;
end;

end.
