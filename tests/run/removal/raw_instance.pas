{ The first word of an instance leads to slots that no call names, even when it is read as an integer. }
program raw_instance;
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
  TCall(PCodePointer(PPtrUInt(PtrUInt(TThing.Create))^ + vmtToString + SizeOf(Pointer))^)(nil);
end.
