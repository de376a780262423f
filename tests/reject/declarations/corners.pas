program Corners;
{$mode objfpc}{$H+}
type
  TBase = class
    procedure Run; virtual; abstract;
  end;
  TChild = class(TBase)
    procedure Run; cdecl; override; abstract; // error: does not match
  end;
  IRunner = interface
    procedure Run; stdcall;
  end;
  TRunner = class(TInterfacedObject, IRunner) // error: with its calling convention
    procedure Run; virtual; abstract;
  end;
  TOld = object
    procedure Run; virtual; abstract;
  end;
  TOlder = object(TOld)
    procedure Run(Count: Integer); virtual; abstract; // error: does not match
  end;
  {$push}{$M+}
  TForm = class
    Base: TBase; // error: must be declared under
  end;
  {$pop}
  TNames = bitpacked array[0..1] of AnsiString; // error: needs initialization
  generic TAlias<T> = ^T; // error: cannot be generic
  generic TBoth<T: class, record> = class end; // error: conflicts
  generic TTwice<T: TObject, TBase> = class end; // error: conflicts
  generic TNumber<T: Integer> = class end; // error: must be a class or an interface

operator Inc(Value: TBase): Integer; begin Result := 0 end; // error: impossible operator overload

procedure Twin(Value: Integer); begin end;
procedure Twin(var Value: Integer); begin end; // error: already declared

procedure Late(Value: Integer); forward;
procedure Late(Value: Integer = 1); begin end; // error: another default value

procedure Locals(const Items: array of Integer);
threadvar
  Count: Integer; // error: cannot be local
resourcestring
  Greeting = 'hello'; // error: cannot be local
var
  Outside: Integer; external; // error: cannot be local

  procedure Foreign; external; // error: not allowed on a nested routine

begin
  Locals(Items[0..2][0..1]); // error: a slice has no slices
  Write(Pred(#0)); // error: out of the range
end;

begin
end.
