{ A routine may bear the name of its program or of a unit, and a class's section may be empty. }
program Rot13;

{$mode objfpc}{$H+}

uses Strings;

type
  TEmptySections = class
  const
  strict protected
    Hidden: Integer;
  type
  public
    Shown: Integer;
  end;

function Rot13(Letter: Char): Char;
begin
  Rot13 := Chr(Ord(Letter) + 13);
end;

procedure Strings;
begin
  WriteLn('strings');
end;

begin
  WriteLn(Rot13('a'), ' ', TEmptySections.InstanceSize > SizeOf(Pointer));
  Strings;
end.
