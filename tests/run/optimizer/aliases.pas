{ Each routine reads memory again after a write that reaches it by another name. }
program Aliases;
{$mode objfpc}{$H+}
{$macro on}{$ifdef LATHE}{$define apart := noinline}{$else}{$define apart := register}{$endif}

type
  TPair = record First, Second: Integer; end;
  TNumbers = array of Integer;
  TBox = class Count: Integer; Items: TNumbers; end;
  TOverlay = record case Boolean of False: (Whole: Int64); True: (Low, High: Integer); end;

var
  Zero, Shared, Hidden: Integer;
  Pairs: array[0..3] of TPair;

function Twice(var A, B: Integer): Integer; apart;
begin
  A := 1; B := 2;
  Result := A * 10 + B;
end;

function ThroughGlobal(var A: Integer): Integer; apart;
begin
  Shared := 5; A := 6;
  Result := Shared;
end;

function Elements(I, J: Integer): Integer; apart;
begin
  Pairs[I].First := 1; Pairs[I].Second := 2; Pairs[J].First := 3;
  Result := Pairs[I].First * 10 + Pairs[I].Second;
end;

function FieldByReference(Box: TBox; var Count: Integer): Integer; apart;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 1 to 4 + Zero do
  begin
    Inc(Result, Box.Count);
    Inc(Count);
  end;
end;

function ElementByPointer(const Items: TNumbers; Bytes: PByte): Integer; apart;
begin
  Items[0] := 256;
  Bytes^ := 1;
  Result := Items[0];
end;

function ReplacedInLoop(Box: TBox; var Items: TNumbers): Integer; apart;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 1 to 3 + Zero do
  begin
    Inc(Result, Length(Box.Items));
    SetLength(Items, Length(Items) + 10);
  end;
end;

procedure WriteThenRaise; apart;
begin
  if Zero = 0 then
  begin
    Hidden := 8;
    raise TObject.Create;
  end;
end;

procedure Swallow; apart;
begin
  try
    WriteThenRaise;
  except
  end;
end;

function AcrossHandler: Integer; apart;
begin
  Hidden := 7;
  Swallow;
  Result := Hidden;
end;

function Overlaid(Seed: Integer): Int64; apart;
var
  Overlay, Twin: TOverlay;
begin
  Overlay.Whole := -1;
  Overlay.High := Seed;
  Twin := Overlay;
  Inc(Twin.Low, 2);
  Result := Twin.Whole + Overlay.Low;
end;

function Chosen(Which: Integer): Integer; apart;
var
  A, B: Integer;
  Place: PInteger;
begin
  A := 1; B := 2;
  if Which = 0 then Place := @A else Place := @B;
  Place^ := 9;
  Result := A * 10 + B;
end;

var
  Box: TBox;
  Local: Integer;
begin
  Zero := ParamCount;
  Box := TBox.Create;
  SetLength(Box.Items, 1);
  WriteLn(Twice(Local, Local), ' ', Twice(Local, Shared), ' ', ThroughGlobal(Shared));
  WriteLn(Elements(Zero, Zero), ' ', Elements(Zero, 1));
  WriteLn(FieldByReference(Box, Box.Count), ' ', ElementByPointer(Box.Items, @Box.Items[0]));
  WriteLn(ReplacedInLoop(Box, Box.Items), ' ', AcrossHandler, ' ', Overlaid(3), ' ', Chosen(Zero), Chosen(1));
end.
