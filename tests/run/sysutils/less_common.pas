{ Wide buffers and builders, overloads with settings, GUIDs as bytes, drives, and the functional side of TStrings. }
{$mode objfpc}{$H+}
uses SysUtils, Classes, Math, StrUtils;

type
  TWorker = class
    function Joined(const Sofar, S: string): string;
    procedure Visit(const S: string; const Index: Integer);
  end;

function TWorker.Joined(const Sofar, S: string): string;
begin
  Result := Sofar + '/' + S;
end;

procedure TWorker.Visit(const S: string; const Index: Integer);
begin
  Write(Index, S, ' ');
end;

var
  Buffer: array[0..31] of WideChar;
  Digits: array[0..4] of Char = '....'#0;
  Numbers: array[0..3] of Double = (1, 2, 4, 9);
  Settings: TFormatSettings;
  Builder: TUnicodeStringBuilder;
  Guid: TGuid;
  List: TStringList;
  Found: TUnicodeSearchRec;
  Text: string;
  Count: Integer;
  Pair: Word = $12AB;
begin
  StrPCopy(Buffer, UnicodeString('one'));
  StrCat(Buffer, PWideChar(UnicodeString(' two')));
  WriteLn(UnicodeString(StrUpper(StrNew(PWideChar(Buffer)))), ' ', StrLen(StrPos(Buffer, PWideChar(UnicodeString('tw')))),
    ' ', StrEnd(PWideChar(Buffer)) - PWideChar(Buffer), ' ', StrComp(Buffer, PWideChar(UnicodeString('one'))) > 0);
  Builder := TUnicodeStringBuilder.Create;
  WriteLn(Builder.Append(UnicodeString('abc')).Append(12).Insert(1, True).Remove(0, 1).ToString, ' ', Builder.Length);
  WriteLn(UnicodeStringReplace('a.b.c', '.', '--', [rfReplaceAll], Count), Count);

  Settings := DefaultFormatSettings;
  Settings.DecimalSeparator := ',';
  FmtStr(Text, '%.1f', [1.5], Settings);
  WriteLn(Text, ' ', UnicodeFormat('%.2f', [0.25], Settings), ' ', StrToBool('0,5', Settings), ' ',
    StrToCurrDef('2,5', 0, Settings):0:1, ' ', Double.ToString(1.5, Settings));
  WriteLn(string.Join('|', [1, 'two', 'c', Int64(4)]), ' ', 'a"b;c";d'.IndexOfUnQuoted(';', '"', '"'), ' ',
    LongBool.Size, ' ', Boolean.ToString(True), ' ', UpperCase('a', loInvariantLocale));

  Guid := TGuid.Create(Cardinal($01020304), Word($0506), Word($0708), 9, 10, 11, 12, 13, 14, 15, 16);
  WriteLn(Guid.ToString, ' ', Guid.ToByteArray[0], ' ', Guid.ToByteArray(TEndian.Big)[0], ' ',
    TGuid.Create(Guid.ToByteArray, TEndian.Big).ToString);
  WriteLn(Mean(PDouble(@Numbers), 3):0:3, ' ', MaxValue(PDouble(@Numbers), 3):0:0, ' ', StdDev(Numbers):0:3);
  BinToHex(@Pair, PChar(Digits), 2);
  WriteLn(Digits);

  List := TStringList.Create;
  List.CommaText := 'a=1,b,c,b';
  List.ForEach(@TWorker(nil).Visit);
  WriteLn(List.Reduce(@TWorker(nil).Joined, '>'), ' ', List.LastIndexOf('b', 2), ' ', Length(List.ToStringArray(1, 2)));
  WriteLn('[', List.Names[1], '|', List.ValueFromIndex[1], ']');
  List.MissingNameValueSeparatorAction := mnvaName;
  WriteLn('[', List.Names[1], '|', List.ValueFromIndex[1], ']');
  List.SaveToFile('lines.txt', True);
  WriteLn(FindFirst(UnicodeString('l*.txt'), faAnyFile, Found), ' ', Found.Name, ' ', Found.Size);
  FindClose(Found);

  WriteLn(ExtractFileDrive('//server/share/name'), ' [', ExtractFileDrive('c:/name'), ']');
  AllowDriveSeparators := [':'];
  WriteLn(ExtractFileDrive('c:/name'), ' ', ExtractFileName('c:name'), ' ', ExtractFileDir('c:/name'));
end.
