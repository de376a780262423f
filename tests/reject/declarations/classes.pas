program Classes;
{$mode objfpc}
type
  IRunner = interface procedure Run; end;
  TBase = class
    FSize: LongInt;
    procedure Fixed; virtual; final; abstract;
    procedure Resize(FSize: LongInt); virtual; abstract; // error: duplicate identifier 'FSize'
    property Wrong: Boolean read FSize; // error: incompatible types
    property Unfit: LongInt read Fixed; // error: does not fit the property
    property Plain: LongInt read FSize; default; // error: only a member with indices
  end;
  TChild = class sealed(TBase)
    procedure Fixed; override; // error: final method
    procedure Missing; override; // error: no ancestor has a virtual method
    procedure Bodiless; // error: has no body
    property Absent; // error: no ancestor has a property
  end;
  TGrandchild = class(TChild) end; // error: sealed type
  TIdle = class(TInterfacedObject, IRunner) end; // error: no method that implements

procedure TChild.Fixed; begin end;
procedure TChild.Missing; begin end;
procedure TChild.Stray; begin end; // error: declares no method
begin
end.
