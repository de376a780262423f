{ The less common operations of lists, bits and streams. }
program Edges;

{$mode objfpc}{$H+}

uses SysUtils, Classes;

function ListOf(const Digits: string): TList;
var
  Digit: Char;
begin
  Result := TList.Create;
  for Digit in Digits do
    Result.Add(Pointer(PtrInt(Ord(Digit))));
end;

var
  Operation: TListAssignOp;
  List: TList;
  Item: Pointer;
  Strings: TStringList;
  Bits, Others: TBits;
  Stream: TMemoryStream;
begin
  for Operation in TListAssignOp do
  begin
    List := ListOf('12324');
    List.Assign(ListOf('53166'), Operation);
    for Item in List do
      Write(Chr(PtrUInt(Item)));
    WriteLn(' ', Operation);
  end;

  Strings := TStringList.Create;
  Strings.StrictDelimiter := True;
  Strings.AddStrings(['a b', 'c']);
  WriteLn(Strings.CommaText, ' ', Strings.DelimitedText);

  Bits := TBits.Create(2);
  Others := TBits.Create(2);
  Others[1] := True;
  Bits.NotBits(Others);
  try
    WriteLn(Bits[1]);
    WriteLn(Bits[2]);
  except
    on E: EBitsError do
      WriteLn(E.Message);
  end;

  Stream := TMemoryStream.Create;
  Stream.WriteByte(1);
  Stream.LoadFromStream(TStringStream.Create('abc'));
  WriteLn(Stream.Position, ' ', Stream.QualifiedClassName);
end.
