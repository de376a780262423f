{ Only one method can answer each of these calls, so none of them reads a table. }
program one_target;
{$mode objfpc}{$H+}
type
  IGreeter = interface
    procedure Greet;
  end;
  TBase = class(TInterfacedObject, IGreeter)
    procedure Greet; virtual;
  end;
  TChild = class(TBase)
    procedure Greet; override;
  end;

procedure TBase.Greet; begin WriteLn('DEAD overridden method'); end;
procedure TChild.Greet; begin WriteLn('LIVE only answer'); end;

procedure Visit(Instance: TBase; const Greeter: IGreeter); {$ifdef LATHE}noinline;{$endif}
begin
  Instance.Greet;
  Greeter.Greet;
end;

var
  Instance: TBase;
  Greeter: IGreeter;
begin
  Instance := TChild.Create;
  Greeter := Instance;
  Visit(Instance, Greeter);
end.
