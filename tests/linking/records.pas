{ Passes records by value to and from records.c, directly, through pointers and in callbacks. }
program Records;

{$mode objfpc}{$packrecords c}

type
  TMixed = record Weight: Double; Count: LongInt; end;
  TFloats = record Parts: array[0..2] of Single; end;
  TLarge = record Items: array[0..8] of LongInt; end;
  TCallback = function(const Floats: TFloats; Large: TLarge): TMixed; cdecl;

function blend(Mixed: TMixed; Scale: LongInt; const Floats: TFloats): TFloats; cdecl; external;
function relay(Callback: TCallback; Last: LongInt): TLarge; cdecl; external;
function triple(Value: LongInt): LongInt; cdecl; external;

function Offset: LongInt; cdecl; public name 'offset';
begin
  Result := 1000;
end;

function Weigh(const Floats: TFloats; Large: TLarge): TMixed; cdecl;
begin
  Inc(Large.Items[8]);
  Result.Weight := Floats.Parts[2];
  Result.Count := Large.Items[8];
end;

const
  Mixed: TMixed = (Weight: 1.5; Count: 7);
  Floats: TFloats = (Parts: (1, 2, 3));

var
  Callback: TCallback = @Weigh;

begin
  WriteLn(blend(Mixed, 2, Floats).Parts[0]:0:1, ' ', blend(Mixed, 2, Floats).Parts[2]:0:1);
  WriteLn(relay(Callback, 40).Items[0], ' ', Callback(Floats, relay(@Weigh, 5)).Count, ' ', triple(ParamCount + 2));
end.
