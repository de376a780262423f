{ Nested routines reach every kind of variable of the routines around them. }
program nesting;
{$mode objfpc}{$H+}{$modeswitch nestedprocvars}
type
  TPoint = record
    X, Y: Integer;
  end;
  TVisit = procedure(Value: Integer) is nested;
  TBox = class
    Size: Integer;
    function Describe(var Total: Integer; const Values: array of Integer; Name: string; At: TPoint): TPoint;
  end;

procedure Each(const Values: array of Integer; Visit: TVisit);
var
  Value: Integer;
begin
  for Value in Values do Visit(Value);
end;

procedure Plain(Value: Integer);
begin
  Write('<', Value, '>');
end;

function TBox.Describe(var Total: Integer; const Values: array of Integer; Name: string; At: TPoint): TPoint;

  procedure Middle(Depth: Integer);
  var
    Own: string;

    procedure Inner(Value: Integer);
    begin
      Inc(Total, Value * Size + High(Values));
      Own := Own + Chr(48 + Value);
      Inc(At.X);
      Result.Y := Depth;
    end;

  begin
    Own := '/';
    Each(Values, @Inner);
    if Depth > 0 then Middle(Depth - 1);
    Name := Name + Own;
  end;

begin
  Middle(1);
  Result.X := At.X;
  WriteLn(Name);
end;

var
  Box: TBox;
  Total: Integer;
  Start, Finish: TPoint;
begin
  Box := TBox.Create;
  Box.Size := 10;
  Finish := Box.Describe(Total, [1, 2, 3], 'box', Start);
  WriteLn(Total, ' ', Start.X, ' ', Finish.X, ' ', Finish.Y);
  Each([4, 5], @Plain);
  WriteLn;
  Box.Free;
end.
