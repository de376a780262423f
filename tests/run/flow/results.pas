{ exit: 240 }
{ only: lathe }
{ What sets a result, and which calls may go without one. }
program Results;
{$mode objfpc}{$H+}

type
  TSide = (Left, Middle = 4, Right);
  TPair = record
    Low, High: Word;
  end;
  TBytes = set of Byte;
  TBase = class
    function Size: Integer; virtual;
  end;

function TBase.Size: Integer;
begin
end; // warning: TBase.Size can end without

function Fill(out Value: Integer): Boolean;
begin
  Value := 7;
  Result := True;
end;

function ByReference(Wanted: Boolean): Integer;
begin
  if not Wanted then
  else if Fill(Result) then
    Exit;
end; // warning: ByReference can end without

function ByAddress: Integer;
begin
  PInteger(@Result)^ := 1;
end;

function ByAlias: Integer;
var
  Other: Integer absolute Result;
begin
  Other := 2;
end;

function ByPart: LongWord;
begin
  TPair(Result).Low := 3;
end;

function ByNested: Integer;

  procedure Give;
  begin
    ByNested := 4;
  end;

begin
  Give;
end;

function InFinally: Integer;
begin
  try
    Exit;
  finally
    Result := 5;
  end;
end;

function InLoop: Integer;
var
  Index: Integer;
begin
  for Index := 1 to 6 do
    Result := Index;
end;

function ByVal: Integer;
var
  Code: Word;
begin
  Val('8', Result, Code);
end;

function OfSide(Side: TSide): Integer;
begin
  case Side of
    Left, Middle: Result := 0;
    Right: Result := 9;
  end;
end;

function NoText: AnsiString;
begin
end;

function Appended(Wanted: Boolean): ShortString;
begin
  if Wanted then
    Result := Result + '!';
end;

function NoPair: TPair;
begin
end;

function Members(Wanted: Boolean): TBytes;
begin
  if Wanted then
    Result := [200];
end; // warning: Members can end without

function Raising: Integer;
begin
  Result := 0;
  if ParamCount = 0 then
    raise TObject.Create;
end;

function Interrupted: Integer;
begin
  try
    Result := Raising;
  except
  end;
end; // warning: Interrupted can end without

var
  Indirect: function(Wanted: Boolean): TBytes = @Members;
begin
  WriteLn(ByAddress, ByAlias, ByPart, ByNested, InFinally, InLoop, ByReference(True), ByVal, OfSide(Right), NoText);
  ByReference(False);
  NoPair;
  WriteLn(Appended(True));
  WriteLn(Appended(True), Appended(False));
  WriteLn(TBase.Create.Size, ' ', Indirect(True) = Members(True), ' ', Indirect(False) = []);
  WriteLn(Interrupted);
end.
