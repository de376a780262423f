{ What surrounds constructors and destructors, and calls through tables and pointers. }
program instances;
{$mode objfpc}{$H+}
type
  TBase = class
    constructor Create(Way: Integer); virtual;
    destructor Destroy; override;
    class function NewInstance: TObject; override;
    procedure FreeInstance; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    class function Kind: string; virtual;
    function Twice(Value: Integer): Integer; virtual;
  end;
  TChild = class(TBase)
    constructor Create(Way: Integer); override;
    class function Kind: string; override;
    function Twice(Value: Integer): Integer; override;
  end;
  TBaseClass = class of TBase;

constructor TBase.Create(Way: Integer);
begin
  Write('create ');
  if Way = 1 then raise TObject.Create;
end;

constructor TChild.Create(Way: Integer);
begin
  inherited;
  if Way = 2 then Fail;
end;

destructor TBase.Destroy; begin Write('destroy '); inherited; end;
class function TBase.NewInstance: TObject; begin Write('new '); Result := inherited; end;
procedure TBase.FreeInstance; begin Write('free '); inherited; end;
procedure TBase.AfterConstruction; begin Write('after '); end;
procedure TBase.BeforeDestruction; begin Write('before '); end;
class function TBase.Kind: string; begin Result := 'base'; end;
class function TChild.Kind: string; begin Result := 'child of ' + inherited Kind; end;
function TBase.Twice(Value: Integer): Integer; begin Result := 0; end;
function TChild.Twice(Value: Integer): Integer; begin Result := 2 * Value; end;

const
  Classes: array[0..1] of TBaseClass = (TBase, TChild);
var
  Item: TBase;
  Method: function(Value: Integer): Integer of object;
  Named: function: string of object;
begin
  Item := Classes[1].Create(0);
  Item.Create(0);
  WriteLn(Item.Kind, ' ', Item.ClassName, ' ', Item is TChild, ' ', Item.ClassParent.ClassName);
  Method := @Item.Twice;
  Named := @Item.Kind;
  WriteLn(Method(21), ' ', Named());
  Item.Free;
  WriteLn;
  try
    TChild.Create(1);
  except
    WriteLn('raised');
  end;
  Item := TChild.Create(2);
  WriteLn(Item = nil);
end.
