{ Many lists of integers, one for each small key, that share their storage.

  A list is walked from its newest value: Heads[Key] is a link, Values[Link] its value and Links[Link] the next one.
  Link 0 ends a list. }
unit Base.Chains;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses Base.Vectors;

type
  TChains = record
    Heads, Links, Values: TIntegers;
    { Makes an empty list for each key below KeyCount. }
    procedure Reset(KeyCount: Integer);
    procedure Add(Key, Value: Integer);
  end;

implementation

procedure TChains.Reset(KeyCount: Integer);
begin
  Heads.Reset(KeyCount, 0);
  Links.Reset(1, 0);
  Values.Reset(1, 0);
end;

procedure TChains.Add(Key, Value: Integer);
begin
  Values.Add(Value);
  Heads.Items[Key] := Links.Add(Heads.Items[Key]);
end;

end.
