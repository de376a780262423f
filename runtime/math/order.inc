{ The routines that compare two of the number TNumber: their headings or, if Bodies is defined, the routines. }
{$ifndef Bodies}
function Min(A, B: TNumber): TNumber; inline; overload;
function Max(A, B: TNumber): TNumber; inline; overload;
function Sign(Value: TNumber): TValueSign; overload;
{$else}
function Min(A, B: TNumber): TNumber;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function Max(A, B: TNumber): TNumber;
begin
  if A > B then
    Result := A
  else
    Result := B;
end;

function Sign(Value: TNumber): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;
{$endif}
