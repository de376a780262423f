program Hazards;
{$mode objfpc}{$modeswitch nestedprocvars}{$modeswitch advancedrecords}{$objectchecks on}{$warn 4122 error}
type
  TShape = class abstract end;
  TOther = class end;
  TPoint = record X: LongInt; end;
  TPointHelper = record helper for TPoint
    property Across: LongInt read X; // error: cannot use a field of the record
  end;

procedure Listed(Items: array of const; Last: Byte); cdecl; external; // error: must come last

function Count(var Items: array of Byte): LongInt; cdecl;
begin
  Result := High(Items); // error: passes no bound
end;

procedure Hidden; local;
begin
end;

procedure Signed(var Value: Int64);
  procedure Inner;
  begin
  end;
const
  Frameless: procedure is nested = @Inner; // error: constant
begin
end;

var
  Shape: TShape;
  Unsigned: QWord;
  Code: Pointer;
begin
  Shape := TShape.Create; // error: abstract class
  TOther(Shape).Free; // error: are not related
  Code := @Hidden; // error: declared local
  Signed(Unsigned); // error: must match exactly
end.
