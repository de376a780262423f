{ A body sees only what was declared before it, and a pointer may look ahead past an outer name. }
program Scopes;
{$mode objfpc}{$H+}
type
  TItem = Byte;
  TLate = class;
const
  Value = 1;

procedure Outer;
type
  PItem = ^TItem;
  TItem = Int64;

  procedure Early;
  begin
    WriteLn(Value);
  end;

const
  Value = 2;
var
  Item: PItem;
begin
  Early;
  WriteLn(Value, ' ', SizeOf(Item^));
end;

function Measure: LongInt;
begin
  Result := Length('four');
end;

function Length(const Text: string): LongInt;
begin
  Result := -1;
end;

type
  TLate = class
  type
    TColour = (Red, Green);
  const
    Limit = 3;
  end;

{$if declared(TLate) and not declared(TMissing) and (SizeOf(TItem) = 1) and (Value = 1)}
const Answer = 'asked';
{$endif}

begin
  Outer;
  WriteLn(Measure, ' ', Length('four'), ' ', System.Length('four'));
  WriteLn(Ord(Green), ' ', Ord(TLate.TColour.Red), ' ', TLate.Limit, ' ', Answer);
end.
