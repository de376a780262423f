{ A global that nothing reads goes with its stores. One that can be read in another way stays. }
program unread_globals;
{$mode objfpc}{$H+}
uses unread_unit;
type
  TWitness = class(TInterfacedObject)
    destructor Destroy; override;
  end;
var
  Unread, Pointed, Aliased: PChar;
  Alias: PChar absolute Aliased;
  Path: ^PChar;
  Holder: IUnknown;
  Names: array[0..2] of string;
  OnlyInMain: string;

destructor TWitness.Destroy; begin WriteLn('LIVE at the end'); Flush(Output); end;

procedure Fill;
begin
  Unread := 'GONE with its store';
  Names[ParamCount] := 'GONE with its element';
  Pointed := 'LIVE through a pointer';
  Aliased := 'LIVE through an alias';
  Holder := TWitness.Create;
end;

begin
  Path := @Pointed;
  OnlyInMain := 'GONE from the main block';
  Fill;
  WriteLn(Path^, ', ', Alias, ', ', Greeting);
end.
