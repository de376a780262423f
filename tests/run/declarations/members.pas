{ Slots, properties, helpers and interfaces find the members that fpc finds. }
program Members;
{$mode objfpc}{$H+}{$modeswitch typehelpers}
type
  IGreeter = interface
    ['{0F1E2D3C-4B5A-6978-8796-A5B4C3D2E1F0}']
    function Greet: string;
  end;
  TBase = class(TInterfacedObject)
  protected
    FCorner: record Parts: array[1..2] of LongInt; end;
    function GetItem(Index: LongInt): LongInt;
    property Second: LongInt read FCorner.Parts[2] write FCorner.Parts[2];
  public
    function Name: string; virtual;
    property Tenth: LongInt index 10 read GetItem;
    property Items[Index: LongInt]: LongInt read GetItem; default;
  end;
  THider = class(TBase)
    function Name: string; reintroduce; virtual;
  end;
  TLeaf = class(THider, IGreeter)
    function IGreeter.Greet = Name;
    function Name: string; override;
    property Second;
  end;
  TCountHelper = type helper for LongInt
    function Twice: LongInt;
  end;

function TBase.GetItem(Index: LongInt): LongInt;
begin
  Result := Index * Index;
end;

function TBase.Name: string;
begin
  Result := 'base';
end;

function THider.Name: string;
begin
  Result := 'hider';
end;

function TLeaf.Name: string;
begin
  Result := 'leaf';
end;

function TCountHelper.Twice: LongInt;
begin
  Result := 2 * Self;
end;

var
  Leaf: TLeaf;
  Greeter: IGreeter;
begin
  Leaf := TLeaf.Create;
  Greeter := Leaf;
  Leaf.Second := 21;
  WriteLn(TBase(Leaf).Name, ' ', THider(Leaf).Name, ' ', Greeter.Greet);
  WriteLn(Leaf.FCorner.Parts[2].Twice, ' ', Leaf.Tenth, ' ', Leaf[3]);
end.
