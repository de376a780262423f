{ TStringList: its forms as text, names and values, sorting, and streams. }
program StringLists;

{$mode objfpc}{$H+}

uses SysUtils, Classes;

const
  Texts: array[0..7] of string = ('', ' ', 'a,b', ',a,,', ' a  b , c', '"a,b","c""d" e', '""', 'a"b,c');

function Backwards(List: TStringList; A, B: Integer): Integer;
begin
  Result := CompareStr(List[B], List[A]);
end;

var
  List: TStringList;
  Stream: TStringStream;
  S: string;
  IsStrict: Boolean;
  Index: Integer;
begin
  List := TStringList.Create;
  for IsStrict := False to True do
    for S in Texts do
    begin
      List.StrictDelimiter := IsStrict;
      List.DelimitedText := S;
      WriteLn(List.Count, ' [', StringReplace(List.Text, #10, '|', [rfReplaceAll]), '] ', List.DelimitedText);
    end;
  List.Text := 'one=1'#13#10'Two=2=2'#13'bare'#10#10'x=';
  List.Values['three'] := '3';
  List.Values['ONE'] := 'uno';
  WriteLn(List.Values['two'], List.Values['none'], List.Names[2], List.IndexOfName('X'), List.IndexOf('BARE'),
    List.CommaText);
  List.Move(0, 2);
  List.Exchange(0, 1);
  List.Insert(1, '_');
  List.Delete(4);
  WriteLn(List.CommaText);
  List.CustomSort(@Backwards);
  WriteLn(List.CommaText);
  List.Sorted := True;
  WriteLn(List.Add('Bare'), List.Add('c'), List.Find('d', Index), Index, List.CommaText);
  List.CaseSensitive := True;
  Stream := TStringStream.Create('');
  List.SaveToStream(Stream);
  Stream.Position := 0;
  List.Sorted := False;
  List.LoadFromStream(Stream);
  WriteLn(Stream.Size, ' ', Length(Stream.DataString), ' ', List.CommaText);
  Stream.Free;
  try
    S := List[99];
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
  List.Clear;
  WriteLn(ExtractStrings([';'], [' '], ' a; b;;"c;d"', List), List.CommaText);
  List.Free;
end.
