{ Reads options from the command line, as GNU's getopt does.

  Arguments that are no options are moved behind the options as these are read, so that at the end OptInd is the first
  of them. A specification that starts with `+` stops at the first instead, and one with `-` gives each as #0. }
unit GetOpts;

{$mode objfpc}{$H-}

interface

const
  No_Argument = 0;
  Required_Argument = 1;
  Optional_Argument = 2;
  EndOfOptions = #255;

type
  POption = ^TOption;
  TOption = record
    Name: string;
    Has_Arg: SmallInt;
    Flag: PChar;
    Value: Char;
  end;

var
  OptSpecifier: set of Char = ['-'];
  OptArg: string;
  OptInd: LongInt;
  OptErr: Boolean = True;
  OptOpt: Char;

{ The last of the long options has no name. Number tells which was found, counting from one. }
function GetLongOpts(Specification: string; Options: POption; var Number: LongInt): Char;
function GetOpt(const Specification: string): Char;

implementation

var
  { The letters of the current argument that are still to be read, and how many arguments before OptInd were passed. }
  Letters: string;
  Passed: LongInt;

function IsOption(const Argument: string): Boolean;
begin
  Result := (Length(Argument) > 1) and (Argument[1] in OptSpecifier);
end;

{ Takes the argument at OptInd, and moves it before those that were passed. }
function TakeArgument: string;
var
  Argument: PChar;
begin
  Argument := argv[OptInd];
  Move(argv[OptInd - Passed], argv[OptInd - Passed + 1], Passed * SizeOf(PChar));
  argv[OptInd - Passed] := Argument;
  Inc(OptInd);
  Result := Argument;
end;

function Complain(const Message: string): Char;
begin
  if OptErr then
    WriteLn(argv[0], ': ', Message);
  Result := '?';
end;

function Missing(const Specification, Message: string): Char;
begin
  Result := Complain(Message);
  if Copy(Specification, 1, 1) = ':' then
    Result := ':';
end;

function ShortOption(const Specification: string): Char;
var
  Place: Integer;
begin
  Result := Letters[1];
  Delete(Letters, 1, 1);
  Place := Pos(Result, Specification);
  if (Place = 0) or (Result = ':') then
  begin
    OptOpt := Result;
    Exit(Complain('illegal option -- ' + Result));
  end;
  if Copy(Specification, Place + 1, 1) <> ':' then
    Exit;
  OptArg := Letters;
  Letters := '';
  if (OptArg <> '') or (Copy(Specification, Place + 1, 2) = '::') then
    Exit;
  OptOpt := Result;
  if OptInd >= argc then
    Result := Missing(Specification, 'option requires an argument -- ' + Result)
  else
    OptArg := TakeArgument;
end;

{ The index of the option with that name, or of the only one that starts so. -1 for none, and -2 for several. }
function FindLongOption(Options: POption; const Name: string): LongInt;
var
  Index: LongInt = 0;
begin
  Result := -1;
  while Options[Index].Name <> '' do
  begin
    if Options[Index].Name = Name then
      Exit(Index);
    if Copy(Options[Index].Name, 1, Length(Name)) = Name then
      if Result = -1 then
        Result := Index
      else
        Result := -2;
    Inc(Index);
  end;
end;

function LongOption(const Specification, Text: string; Options: POption; var Number: LongInt): Char;
var
  Name: string;
  Index: LongInt;
begin
  Name := Copy(Text, 1, Pos('=', Text + '=') - 1);
  Index := FindLongOption(Options, Name);
  if Index = -2 then
    Exit(Complain('option "' + Name + '" is ambiguous'));
  if Index = -1 then
    Exit(Complain('unrecognized option "--' + Name + '"'));
  if (Name <> Text) and (Options[Index].Has_Arg = No_Argument) then
    Exit(Complain('option "--' + Options[Index].Name + '" doesn''t allow an argument'));
  OptArg := Copy(Text, Length(Name) + 2, Length(Text));
  if (Name = Text) and (Options[Index].Has_Arg = Required_Argument) then
    if OptInd < argc then
      OptArg := TakeArgument
    else
      Exit(Missing(Specification, 'option ' + Options[Index].Name + ' requires an argument'));
  Number := Index + 1;
  Result := Options[Index].Value;
  if Options[Index].Flag = nil then
    Exit;
  Options[Index].Flag^ := Result;
  Result := #0;
end;

function GetLongOpts(Specification: string; Options: POption; var Number: LongInt): Char;
var
  Order: Char = ' ';
  Argument: string = '--';
begin
  OptArg := '';
  if OptInd = 0 then
  begin
    OptInd := 1;
    Letters := '';
  end;
  if (Specification <> '') and (Specification[1] in ['+', '-']) then
  begin
    Order := Specification[1];
    Delete(Specification, 1, 1);
  end;
  if Letters <> '' then
    Exit(ShortOption(Specification));
  while (Order = ' ') and (OptInd < argc) and not IsOption(argv[OptInd]) do
  begin
    Inc(OptInd);
    Inc(Passed);
  end;
  if (OptInd < argc) and ((Order = '-') or IsOption(argv[OptInd])) then
    Argument := TakeArgument;
  if Argument = '--' then
  begin
    Dec(OptInd, Passed);
    Passed := 0;
    Exit(EndOfOptions);
  end;
  if not IsOption(Argument) then
  begin
    OptArg := Argument;
    Exit(#0);
  end;
  if (Options <> nil) and (Argument[2] in OptSpecifier) then
    Exit(LongOption(Specification, Copy(Argument, 3, Length(Argument)), Options, Number));
  Letters := Copy(Argument, 2, Length(Argument));
  Result := ShortOption(Specification);
end;

function GetOpt(const Specification: string): Char;
var
  Number: LongInt = 0;
begin
  Result := GetLongOpts(Specification, nil, Number);
end;

end.
