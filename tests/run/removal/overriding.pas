{ Code compares the addresses of virtual methods to detect overriding, even where their bodies are alike. }
program overriding;
{$mode objfpc}{$H+}
type
  TBase = class
    procedure Hook; virtual;
    procedure Other; virtual;
    function IsHooked: Boolean;
  end;
  TPlain = class(TBase);
  THooked = class(TBase)
    procedure Hook; override;
  end;

procedure TBase.Hook; begin end;
procedure TBase.Other; begin WriteLn('DEAD slot'); end;
procedure THooked.Hook; begin end;

function TBase.IsHooked: Boolean;
var
  Own: procedure of object;
begin
  Own := @Hook;
  Result := TMethod(Own).Code <> CodePointer(@TBase.Hook);
end;

begin
  WriteLn(TPlain.Create.IsHooked, ' ', THooked.Create.IsHooked);
end.
