{ flags: -Futests/run/declarations/units }
{ A specialization belongs to the unit that writes it, and a record's arguments can be named as its members. }
{$mode objfpc}{$modeswitch nestedprocvars}
uses Boxes;

type
  TNumberBox = specialize TBox<Word>;
  generic TCell<T> = record
    Content: T;
  end;
  TNumberCell = specialize TCell<Word>;
  TPlain = procedure;
  TNested = procedure is nested;

procedure Take(Action: TNested); overload;
begin
  WriteLn('nested');
end;

procedure Take(Action: TPlain); overload;
begin
  WriteLn('plain');
end;

procedure Idle;
begin
end;

var
  Box: TNumberBox;
  Value: TNumberCell.T;
begin
  Box := TNumberBox.Create;
  Value := 3;
  Box.FValue := Value;
  Box.FCount := SizeOf(Value);
  WriteLn(Box.FValue, ' ', Box.FCount);
  Box.Free;
  Take(@Idle);
end.
