{ Comparing the float TNumber within an Epsilon: the headings or, if Bodies is defined, the routines. }
{$ifndef Bodies}
function IsZero(A: TNumber; Epsilon: TNumber = 0): Boolean; overload;
function SameValue(A, B: TNumber; Epsilon: TNumber = 0): Boolean; overload;
function CompareValue(A, B: TNumber; Epsilon: TNumber = 0): TValueRelationship; overload;
{$else}
function IsZero(A: TNumber; Epsilon: TNumber): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Resolution;
  Result := Abs(A) <= Epsilon;
end;

function SameValue(A, B: TNumber; Epsilon: TNumber): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Max(Min(Abs(A), Abs(B)), TNumber(1.0)) * Resolution;
  Result := Abs(A - B) <= Epsilon;
end;

function CompareValue(A, B: TNumber; Epsilon: TNumber): TValueRelationship;
begin
  if Abs(A - B) <= Epsilon then
    Exit(EqualsValue);
  Result := Ord(A > B) - Ord(A < B);
end;
{$endif}
