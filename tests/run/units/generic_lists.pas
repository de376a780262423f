{ fgl: lists and maps of plain, managed and owned values. }
program GenericLists;
{$mode objfpc}{$H+}
uses SysUtils, Types, fgl;

type
  TNoisy = class(TInterfacedObject)
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;
  TTexts = specialize TFPGList<string>;
  TNumbers = specialize TFPGList<Integer>;
  TObjects = specialize TFPGObjectList<TNoisy>;
  TCounted = specialize TFPGInterfacedObjectList<IInterface>;
  TAges = specialize TFPGMap<string, Integer>;
  TOwners = specialize TFPGMapObject<Byte, TNoisy>;

constructor TNoisy.Create(const AName: string); begin Name := AName; end;
destructor TNoisy.Destroy; begin Write('~', Name, ' '); end;

function ByLastDigit(const A, B: Integer): Integer; begin Result := A mod 10 - B mod 10; end;

procedure Fill(List: TCounted);
begin
  List.Add(TNoisy.Create('i'));
  List.Insert(0, TNoisy.Create('j'));
end;

var
  Texts, Copied: TTexts;
  Numbers: TNumbers;
  Objects: TObjects;
  Counted: TCounted;
  Ages: TAges;
  Owners: TOwners;
  Text: string;
  Index: Integer;
begin
  Texts := TTexts.Create; Copied := TTexts.Create; Numbers := TNumbers.Create;
  for Index := 1 to 20 do
  begin
    Texts.Add(IntToStr(Index)); Numbers.Add(Index * 37 mod 101);
  end;
  Texts.Move(0, 3); Texts.Move(9, 5); Texts.Exchange(0, 19); Texts.DeleteRange(10, 14); Texts.Insert(1, 'new');
  Texts.Remove(IntToStr(7)); Texts.Last := 'last'; Copied.Assign(Texts); Texts.Free;
  for Text in Copied do
    Write(Text, ' ');
  WriteLn(Copied.Extract(Copied[2]), ' ', Copied.Count, ' ', Copied.IndexOf('last'));
  Numbers.Sort(@ByLastDigit); Numbers.Count := 22; Numbers[3] := 0; Numbers.Pack;
  for Index in Numbers do
    Write(Index, ' ');
  WriteLn(Numbers.List^[1]);
  Objects := TObjects.Create;
  for Index := 1 to 5 do
    Objects.Add(TNoisy.Create(IntToStr(Index)));
  Objects.Delete(0); Objects[0] := TNoisy.Create('new'); Write(Objects.Extract(Objects.Last).Name); Objects.Free;
  Counted := TCounted.Create; Fill(Counted); Counted.Delete(1); Write('| '); Counted.Free;
  WriteLn;
  Ages := TAges.Create;
  Ages['pear'] := 3; Ages.Add('apple', 5); Ages['pear'] := 4; Ages.Sorted := True; Ages['fig'] := 1; Ages.Add('fig', 2);
  for Index := 0 to Ages.Count - 1 do
    Write(Ages.Keys[Index], Ages.Data[Index], ' ');
  WriteLn(Ages.Find('grape', Index), Index, Ages.TryGetData('pear', Index), Index, Ages.IndexOfData(5),
    Ages.Remove('fig'));
  Owners := TOwners.Create;
  Owners[1] := TNoisy.Create('a'); Owners[2] := TNoisy.Create('b'); Owners[1] := TNoisy.Create('c'); Owners.Free;
  WriteLn;
  Ages.Duplicates := dupError;
  for Index := 1 to 5 do
    try
      case Index of
        1: WriteLn(Numbers[-1]);
        2: Ages.Add('pear');
        3: Ages.Keys[0] := 'x';
        4: Numbers.Capacity := 1;
        5: WriteLn(Ages['none']);
      end;
    except
      on E: Exception do
        WriteLn(E.ClassName, ': ', E.Message.Split('$')[0]);
    end;
end.
