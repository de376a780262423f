{ ClassParent lets the ancestors of an escaped class escape, and no other class. }
program parents;
{$mode objfpc}{$H+}
type
  TBase = class
    procedure Speak; virtual;
    procedure Silent; virtual;
  end;
  TBaseClass = class of TBase;
  TChild = class(TBase)
    procedure Speak; override;
  end;
  TCaught = class(TBase)
    procedure Speak; override;
  end;

procedure TBase.Speak; begin WriteLn('LIVE through ClassParent'); end;
procedure TBase.Silent; begin WriteLn('DEAD slot'); end;
procedure TChild.Speak; begin WriteLn('LIVE child'); end;
procedure TCaught.Speak; begin WriteLn('DEAD class that is only tested for'); end;

var
  Item: TBase;
begin
  Item := TChild.Create;
  Item.Speak;
  Item := TBaseClass(Item.ClassParent).Create;
  Item.Speak;
  try
    if ParamCount > 0 then Item := Item as TCaught;
  except
    on TCaught do Item.Speak;
  end;
end.
