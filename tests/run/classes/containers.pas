{ Lists, bits, collections, components and streams. }
program Containers;

{$mode objfpc}{$H+}

uses SysUtils, Classes;

type
  TWatcher = class(TComponent)
    procedure Notification(AComponent: TComponent; Operation: TOperation); override;
  end;

procedure TWatcher.Notification(AComponent: TComponent; Operation: TOperation);
begin
  inherited;
  WriteLn(Name, ' hears ', Operation, ' ', AComponent.Name);
end;

function ByLastDigit(A, B: Pointer): Integer;
begin
  Result := PtrInt(A) mod 10 - PtrInt(B) mod 10;
end;

procedure Lists;
var
  List: TList;
  Item: Pointer;
  Index: PtrInt;
  Bits: TBits;
  Shared: TInterfaceList;
  Counted: TInterfacedObject;
begin
  List := TList.Create;
  for Index := 0 to 20 do
    List.Add(Pointer(Index * 7));
  List.Pack;
  List.Remove(Pointer(14));
  List.Move(0, 3);
  List.Sort(@ByLastDigit);
  for Item in List do
    Write(PtrInt(Item), ' ');
  List.Free;
  Bits := TBits.Create(70);
  Bits[3] := True;
  Bits[69] := True;
  WriteLn(Bits.FindFirstBit(True), ' ', Bits.FindNextBit, ' ', Bits.FindNextBit, ' ', Bits.OpenBit, ' ', Bits.Size);
  Bits.Free;
  Shared := TInterfaceList.Create;
  Counted := TInterfacedObject.Create;
  Shared.Add(Counted);
  WriteLn(Shared.Count);
  Shared.Free;
end;

procedure Owners;
var
  Root, Child, Other: TComponent;
  Collection: TCollection;
begin
  Root := TWatcher.Create(nil);
  Root.Name := 'Root';
  Child := TComponent.Create(Root);
  Child.Name := 'Child';
  Other := TComponent.Create(nil);
  Other.Name := 'Other';
  Other.FreeNotification(Root);
  Other.Free;
  WriteLn(Root.FindComponent('child') = Child, Root.ComponentCount);
  Child.Free;
  Root.Free;
  Collection := TCollection.Create(TCollectionItem);
  Collection.Add;
  Collection.Add;
  Collection.Insert(0);
  Collection.Items[1].Free;
  WriteLn(Collection.Count, Collection.Items[0].ID, Collection.FindItemID(1).Index);
  Collection.Free;
end;

procedure Streams;
var
  Memory: TMemoryStream;
  Name: string;
begin
  Name := ParamStr(0) + '.tmp';
  Memory := TMemoryStream.Create;
  Memory.WriteAnsiString('text');
  Memory.WriteWord(513);
  Memory.SaveToFile(Name);
  Memory.Clear;
  Memory.LoadFromFile(Name);
  DeleteFile(Name);
  WriteLn(Memory.Size, Memory.ReadAnsiString, Memory.Seek(-1, soFromEnd), Memory.ReadByte);
  try
    Memory.ReadByte;
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
  Memory.Free;
  try
    TFileStream.Create('/no/such/file', fmOpenRead);
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
end;

begin
  Lists;
  Owners;
  Streams;
end.
