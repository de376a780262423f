{ Remembers which inlined call an instruction came from, for debuggers.

  Under -g an inlined instruction gets a negative position, which indexes its routine's table of origins. So no
  instruction grows and no pass knows. Each routine has its own table, which makes the numbers the same on any thread. }
unit IR.Origins;

{$mode objfpc}{$H+}

interface

uses Base.Maps, Base.Positions, Base.Vectors, IR.Fragments;

type
  { The code at Source in the routine Callee, which was called at Site. That may be inlined itself. }
  TOrigin = record
    Source, Site: TPosition;
    Callee: TGlobal;
    Depth: Integer;
  end;

  TOrigins = class
  private
    Items: specialize TVector<TOrigin>;
  public
    function At(Position: TPosition): TOrigin;
  end;

  { Gives the positions in a callee their counterparts in a caller, for one call at a time. }
  TOriginMap = class
  private
    Source, Target: TOrigins;
    Callee: TGlobal;
    Site: TPosition;
    Known: TIntegerMap;
  public
    { The callee's table may be nil. }
    procedure Start(ACallee: TGlobal; ASite: TPosition; OfCallee, OfCaller: TOrigins);
    function CopyOf(Position: TPosition): TPosition;
  end;

function IsInlined(Position: TPosition): Boolean; inline;

implementation

const
  { Past this, the calls in the middle of a chain are forgotten, which keeps the tables linear in the code. }
  DepthLimit = 16;

function IsInlined(Position: TPosition): Boolean;
begin
  Result := Position < NoPosition;
end;

function TOrigins.At(Position: TPosition): TOrigin;
begin
  Result := Items[-1 - Position];
end;

procedure TOriginMap.Start(ACallee: TGlobal; ASite: TPosition; OfCallee, OfCaller: TOrigins);
begin
  Callee := ACallee;
  Site := ASite;
  Source := OfCallee;
  Target := OfCaller;
  Known.Clear;
  Known.Put(NoPosition, NoPosition);
end;

function TOriginMap.CopyOf(Position: TPosition): TPosition;
var
  Origin: TOrigin;
begin
  if Known.Find(Position, Result) then
    Exit;
  Origin.Source := Position;
  Origin.Site := NoPosition;
  Origin.Callee := Callee;
  Origin.Depth := 0;
  if IsInlined(Position) then
    Origin := Source.At(Position);
  if (Origin.Site = NoPosition) or (Origin.Depth >= DepthLimit) then
    Origin.Site := Site
  else
    Origin.Site := CopyOf(Origin.Site);
  Origin.Depth := 1;
  if IsInlined(Origin.Site) then
    Inc(Origin.Depth, Target.At(Origin.Site).Depth);
  Result := -1 - Target.Items.Add(Origin);
  Known.Put(Position, Result);
end;

end.
