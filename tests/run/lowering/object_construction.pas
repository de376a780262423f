{ A constructor that is called from outside zeroes the object, and gives it the table of the type that it is seen as. }
program Object_Construction;
type
  PBase = ^TBase;
  TBase = object
    Counts: array[0..9] of LongInt;
    constructor Init;
    constructor Again;
    function Name: Char; virtual;
  end;
  TChild = object(TBase)
    Extra: LongInt;
    function Name: Char; virtual;
  end;

constructor TBase.Init;
begin
  Write(Counts[5], ' ');
end;

constructor TBase.Again;
begin
  Counts[5] := 3;
  Init;
end;

function TBase.Name: Char;
begin
  Name := 'b';
end;

function TChild.Name: Char;
begin
  Name := 'c';
end;

var
  Base: PBase;
  Child: TChild;
begin
  New(Base);
  FillChar(Base^, SizeOf(TBase), 1);
  Dispose(Base);
  New(Base, Init);
  Child.Extra := 7;
  Child.Again;
  WriteLn(Child.Extra, Child.Name);
  Child.Extra := 7;
  Base := @Child;
  Base^.Init;
  WriteLn(Child.Extra, Child.Name);
end.
