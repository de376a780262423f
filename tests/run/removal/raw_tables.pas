{ Arithmetic on a class reaches slots that no call names. }
program raw_tables;
{$mode objfpc}{$H+}
type
  TThing = class
    procedure Hidden; virtual;
    procedure Plain;
  end;
  TCall = procedure(Instance: TObject);

procedure TThing.Hidden; begin WriteLn('LIVE by its offset'); end;
procedure TThing.Plain; begin WriteLn('DEAD method without a slot'); end;

begin
  TCall(PCodePointer(Pointer(TThing) + vmtToString + SizeOf(Pointer))^)(nil);
end.
