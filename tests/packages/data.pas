{ Datasets in memory, decimal variants, and type information through the unit Rtti. }
{$mode objfpc}{$H+}
uses Classes, SysUtils, Variants, DB, BufDataset, FmtBCD, Rtti;

var
  Table: TBufDataset;
  Context: TRttiContext;
  Item: TRttiProperty;
  Amount: Variant;
begin
  Table := TBufDataset.Create(nil);
  Table.FieldDefs.Add('Name', ftString, 10);
  Table.FieldDefs.Add('Size', ftInteger);
  Table.CreateDataset;
  Table.AppendRecord(['pear', 3]);
  Table.AppendRecord(['apple', 5]);
  Table.IndexFieldNames := 'Name';
  Table.First;
  WriteLn(Table['Name'], ' ', Table.Lookup('Size', 3, 'Name'), ' ', Table.RecordCount);
  Amount := VarFmtBCDCreate(StrToBCD('1.25'));
  WriteLn(VarToStr(Amount + Amount));
  Context := TRttiContext.Create;
  for Item in Context.GetType(TComponent).GetProperties do
    WriteLn(Item.Name, ': ', Item.PropertyType.Name = 'Int64', ' ', Item.IsWritable);
end.
