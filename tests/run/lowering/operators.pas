{ When management operators run. }
program operators;
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TTraced = record
    Number: Integer;
    class operator Initialize(var Value: TTraced);
    class operator Finalize(var Value: TTraced);
    class operator AddRef(var Value: TTraced);
    class operator Copy(constref Source: TTraced; var Target: TTraced);
  end;
  TOuter = record
    Plain: Integer;
    Inner: TTraced;
  end;
  THolder = class
    Inner: TTraced;
  end;
var
  Count: Integer;

class operator TTraced.Initialize(var Value: TTraced);
begin
  Inc(Count);
  Value.Number := Count;
  Write('I', Count, ' ');
end;

class operator TTraced.Finalize(var Value: TTraced); begin Write('F', Value.Number, ' '); end;
class operator TTraced.AddRef(var Value: TTraced); begin Write('A', Value.Number, ' '); end;

class operator TTraced.Copy(constref Source: TTraced; var Target: TTraced);
begin
  Write('C', Source.Number, '>', Target.Number, ' ');
end;

procedure ByValue(Value: TTraced); begin Write('value '); end;
procedure ByOut(out Value: TTraced); begin Write('out '); end;
function Made: TTraced; begin Write('made', Result.Number, ' '); end;

procedure Passing;
var
  First, Second: TTraced;
begin
  First := Second;
  ByValue(First);
  ByOut(Second);
end;

procedure Returning;
var
  Value: TTraced;
begin
  Value := Made;
end;

procedure Containers;
var
  First, Second: TOuter;
  Items: array of TTraced;
begin
  First := Second;
  SetLength(Items, 2);
  SetLength(Items, 1);
  THolder.Create.Free;
end;

begin
  Passing;
  WriteLn;
  Returning;
  WriteLn;
  Containers;
  WriteLn;
end.
