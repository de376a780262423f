{ --dce-report=json: the inventory for tools. docs/dead-code.md gives the fields. }
unit Driver.JsonReport;

{$mode objfpc}{$H+}

interface

uses Driver.Inventory;

function JsonReport(Inventory: TInventory; const ProgramPath: AnsiString): AnsiString;

implementation

uses Base.Positions, Base.Reachability, Base.Text, Base.Vectors, IR.Fragments, IR.Modules;

function Number(const Name: AnsiString; Value: Int64): AnsiString;
begin
  Result := ', "' + Name + '": ' + IntegerText(Value);
end;

function Words(const Name, Value: AnsiString): AnsiString;
begin
  Result := ', "' + Name + '": ' + JsonText(Value);
end;

function Totals(Group: TGroup): AnsiString;
begin
  Result := Number('keptBytes', Group.KeptBytes) + Number('keptRoutines', Group.KeptRoutines)
    + Number('droppedBytes', Group.DroppedBytes) + Number('droppedRoutines', Group.DroppedRoutines);
end;

function ReasonObject(const Reason: TReason): AnsiString;
begin
  Result := '{"position": ' + JsonText(PositionText(Reason.Position));
  if Reason.Source <> NoNode then
    Result := Result + Number('source', Reason.Source);
  if Reason.Partner <> NoNode then
    Result := Result + Number('partner', Reason.Partner);
  Result := Result + '}';
end;

function Item(Inventory: TInventory; Global: TGlobalEntry): AnsiString;
begin
  Result := '{"id": ' + IntegerText(Global.Index) + Words('name', Global.Name) + Words('kind', KindNames[Global.Kind])
    + Words('fate', FateNames[Inventory.Fate(Global.Index)]) + Number('bytes', Inventory.FileBytes(Global))
    + Words('position', PositionText(Global.Position));
  if Inventory.Fate(Global.Index) = ftFolded then
    Result := Result + Number('foldedInto', Inventory.Layout.Folding.Holder(Global.Index));
  if Inventory.IsLive(Global.Index) then
    Result := Result + ', "reason": ' + ReasonObject(Inventory.Reason(Global.Index));
  Result := Result + '}';
end;

procedure AddItems(var Output: TTextBuilder; Inventory: TInventory; const Members: TIntegers);
var
  Index: Integer;
begin
  Output.Add('[');
  for Index := 0 to Members.Count - 1 do
    Output.Add(Repeated(',', Ord(Index > 0)) + #10'    ' + Item(Inventory, Inventory.Module.Globals[Members[Index]]));
  Output.Add(']');
end;

function JsonReport(Inventory: TInventory; const ProgramPath: AnsiString): AnsiString;
var
  Output: TTextBuilder;
  Facts: TIntegers;
  Index: Integer;
begin
  Output.Clear;
  Output.AddLine('{"program": ' + JsonText(ProgramPath) + Number('fileBytes', Inventory.FileSize)
    + Totals(Inventory.Total) + ',');
  Output.AddLine(' "overhead": {"headers": ' + IntegerText(Inventory.HeaderBytes)
    + Number('padding', Inventory.PaddingBytes) + Number('debugging', Inventory.DebugBytes) + '},');
  Output.Add(' "units": [');
  for Index := 0 to Inventory.Groups.Count - 1 do
  begin
    Output.Add(Repeated(',', Ord(Index > 0)) + #10'  {"name": ' + JsonText(Inventory.Groups[Index].Name)
      + Totals(Inventory.Groups[Index]) + ', "items": ');
    AddItems(Output, Inventory, Inventory.Groups[Index].Members);
    Output.Add('}');
  end;
  Facts.Clear;
  for Index := NoGlobal + 1 to Inventory.Module.Globals.Count - 1 do
    if (Inventory.Module.Globals[Index].Kind = gkFact) and Inventory.IsLive(Index) then
      Facts.Add(Index);
  Output.Add('],'#10' "facts": ');
  AddItems(Output, Inventory, Facts);
  Output.AddLine('}');
  Result := Output.ToText;
end;

end.
