{ Obeys ld's version scripts, as far as they say which names a library exports.

  The versions themselves are not recorded. As with ld, a name that is spelled out outranks a pattern, and any pattern
  outranks a lone star. }
unit Link.Visibility;

{$mode objfpc}{$H+}

interface

uses IR.Modules;

{ What it hides before marking starts is no root. }
procedure ApplyVersionScript(Module: TModule; const Script: AnsiString);

implementation

uses Base.Maps, Base.Names, Base.Text, Base.Vectors;

type
  TRules = record
    { By name: 1 if it is global, and 0 if it is local. }
    Names: TIntegerMap;
    { By whether they are global. }
    Patterns: array[Boolean] of TStrings;
    HidesRest: Boolean;
  end;

{ A star stands for any text and a question mark for a character. A set lists characters and ranges. }
function Matches(Pattern, Name: PChar): Boolean;
var
  Star, Resumed: PChar;
begin
  Star := nil;
  Resumed := nil;
  while Name^ <> #0 do
  begin
    Result := (Pattern^ = Name^) or (Pattern^ = '?');
    if Pattern^ = '[' then
      repeat
        Inc(Pattern);
        Result := Result or (Pattern^ = Name^) or (Pattern^ = '-') and (Pattern[-1] <= Name^) and (Name^ <= Pattern[1]);
      until (Pattern^ = ']') or (Pattern[1] = #0);
    if Pattern^ = '*' then
    begin
      Star := Pattern;
      Resumed := Name;
    end
    else if Result then
      Inc(Name)
    else if Star = nil then
      Exit
    else
    begin
      Inc(Resumed);
      Name := Resumed;
      Pattern := Star;
    end;
    Inc(Pattern);
  end;
  while Pattern^ = '*' do
    Inc(Pattern);
  Result := Pattern^ = #0;
end;

function NextWord(var Cursor: PChar): AnsiString;
const
  Marks = ['{', '}', ':', ';'];
var
  Start: PChar;
begin
  while (Cursor^ in [#1..' ', '"', '#']) or (Cursor^ = '/') and (Cursor[1] = '*') do
  begin
    Start := Cursor;
    repeat
      Inc(Cursor);
    until (Cursor^ = #0) or not (Start^ in ['#', '/']) or (Start^ = '#') and (Cursor^ = #10)
      or (Start^ = '/') and (Cursor > Start + 3) and (Cursor[-2] = '*') and (Cursor[-1] = '/');
  end;
  Start := Cursor;
  if Cursor^ in Marks then
    Inc(Cursor)
  else
    while not (Cursor^ in Marks + [#0..' ', '"', '#']) do
      Inc(Cursor);
  Result := TextOfBytes(Start, Cursor - Start);
end;

procedure ReadRules(Cursor: PChar; var Rules: TRules);
var
  Previous, Current: AnsiString;
  Depth: Integer;
  IsGlobal: Boolean;
begin
  Depth := 0;
  IsGlobal := True;
  Current := '';
  repeat
    Previous := Current;
    Current := NextWord(Cursor);
    Inc(Depth, Ord(Current = '{') - Ord(Current = '}'));
    if (Depth = 0) or (Current = ':') then
      IsGlobal := Previous <> 'local'
    else if Current <> ';' then
      Continue
    else if Previous = '*' then
      Rules.HidesRest := not IsGlobal
    else if FirstIndexOf('*', Previous) + FirstIndexOf('?', Previous) + FirstIndexOf('[', Previous) > 0 then
      Rules.Patterns[IsGlobal].Add(Previous)
    else
      Rules.Names.Put(Intern(Previous), Ord(IsGlobal));
  until Current = '';
end;

function IsVisible(var Rules: TRules; const Name: AnsiString): Boolean;
var
  Index: Integer;
begin
  if Rules.Names.Find(Intern(Name), Index) then
    Exit(Index = 1);
  for Result := True downto False do
    for Index := 0 to Rules.Patterns[Result].Count - 1 do
      if Matches(PChar(Rules.Patterns[Result].Items[Index]), PChar(Name)) then
        Exit;
  Result := not Rules.HidesRest;
end;

procedure ApplyVersionScript(Module: TModule; const Script: AnsiString);
var
  Rules: TRules;
  Index: Integer;
  Keeper, Alias: TGlobalEntry;
begin
  Rules := Default(TRules);
  ReadRules(PChar(Script), Rules);
  for Index := 1 to Module.Globals.Count - 1 do
  begin
    Keeper := Module.Globals[Index];
    if (Keeper.Kind <> gkFact) or (Keeper.Fragment = nil) or (Keeper.Fragment.Relocations.Count <> 1) then
      Continue;
    Alias := Module.Globals[Keeper.Meaning.Target];
    if (gfExported in Alias.Flags) and not IsVisible(Rules, Alias.Name) then
    begin
      Exclude(Alias.Flags, gfExported);
      Exclude(Keeper.Flags, gfKeep);
    end;
  end;
end;

end.
