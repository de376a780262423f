{ Contnrs: who frees what and when, the order of items, and the faults. }
program Containers;
{$mode objfpc}{$H+}
uses SysUtils, Classes, Contnrs;

type
  TNoisy = class
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;

constructor TNoisy.Create(const AName: string); begin Name := AName; end;
destructor TNoisy.Destroy; begin Write('~', Name, ' '); end;

procedure Show(Item: string; const Key: string; var GoOn: Boolean);
begin
  Write(Key, '=', Item, ' ');
  GoOn := Item <> 'stop';
end;

var
  Plain: TFPObjectList;
  Objects: TObjectList;
  Components: TComponentList;
  Queue: TQueue;
  Stack: TObjectStack;
  Names: TFPHashList;
  Named: TFPHashObjectList;
  Table: TFPStringHashTable;
  Owning: TFPObjectHashTable;
  Buckets: TBucketList;
  Index: PtrInt;
begin
  Plain := TFPObjectList.Create;
  Objects := TObjectList.Create;
  Named := TFPHashObjectList.Create;
  for Index := 1 to 5 do
  begin
    Plain.Add(TNoisy.Create('p' + IntToStr(Index)));
    Objects.Add(TNoisy.Create('o' + IntToStr(Index)));
    Named.Add('n' + IntToStr(Index), TNoisy.Create('n' + IntToStr(Index)));
  end;
  Plain.Delete(0); Plain[0] := nil; Plain.Extract(Plain.Last); Plain.Pack;
  WriteLn(Plain.Count, Plain.FindInstanceOf(TObject, False, 1), Plain.FindInstanceOf(TObject, True, 0));
  Objects.Remove(Objects.First); Objects[1] := TNoisy.Create('new'); Objects.Extract(Objects.Last);
  Named.Delete(1); Named.Rename('n3', 'third');
  WriteLn(Named.FindIndexOf('third'), Named.Find('n3') = nil, Named.NameOfIndex(3));
  Components := TComponentList.Create(False);
  Components.Add(TComponent.Create(nil)); Components.Add(TComponent.Create(nil)); Components[0].Free;
  WriteLn(Components.Count);
  Queue := TQueue.Create; Stack := TObjectStack.Create;
  for Index := 1 to 3 do
  begin
    Queue.Push(Pointer(Index)); Stack.Push(TObject(Index));
  end;
  for Index := 1 to 4 do
    Write(PtrInt(Queue.Pop), PtrInt(Stack.Peek), PtrInt(Stack.Pop), ' ');
  Names := TFPHashList.Create;
  for Index := 1 to 300 do
    Names.Add(IntToStr(Index mod 200), Pointer(Index));
  Names.Delete(299); Names.Delete(5); Names[150] := nil; Names.Rename('160', 'x');
  WriteLn(PtrInt(Names.Find('7')), ' ', PtrInt(Names.Find('100')), ' ', Names.FindIndexOf('152'), ' ',
    Names.FindIndexOf('x'));
  Names.Pack;
  WriteLn(Names.Count, ' ', Names.FindIndexOf('199'), ' ', Names.NameOfIndex(200));
  Table := TFPStringHashTable.CreateWith(10, @RSHash);
  for Index := 1 to 12 do
    Table['key' + IntToStr(Index * 37)] := IntToStr(Index);
  Table.Delete('key74');
  WriteLn(Table.Iterate(@Show), Table.Count, ' ', Table.HashTableSize, ' ', Table.MaxChainLength, Table['none']);
  Table['key111'] := 'stop';
  WriteLn(Table.Iterate(@Show));
  Owning := TFPObjectHashTable.Create;
  Owning.Add('a', TNoisy.Create('a')); Owning.Add('b', TNoisy.Create('b')); Owning.Delete('a');
  Buckets := TBucketList.Create;
  Buckets.Add(Table, Owning);
  WriteLn(Buckets[Table] = Pointer(Owning), Buckets.Exists(Owning), Buckets.Remove(Table) <> nil,
    Buckets.Exists(Table));
  for Index := 1 to 3 do
    try
      case Index of
        1: Table.Add('key37', '');
        2: Names.Delete(1000);
        3: Table.HashFunction := @RSHash;
      end;
    except
      on E: Exception do
        WriteLn(E.ClassName, ': ', E.Message);
    end;
  Plain.Free; Objects.Free; Named.Free; Owning.Free; Components.Free;
  WriteLn;
end.
