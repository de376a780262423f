{ Units from several packages, beside those of which fpc's tree has its own copy. }
{$mode objfpc}{$H+}
uses Classes, SysUtils, Variants, DateUtils, StrUtils, fpjson, jsonparser, md5, base64, IniFiles, RegExpr, DOM, XMLRead,
  Nullable;

var
  Document: TXMLDocument;
  Settings: TMemIniFile;
begin
  WriteLn(GetJSON('{"a": [1, true]}').AsJSON);
  WriteLn(MD5Print(MD5String('lathe')), ' ', EncodeStringBase64('lathe'));
  WriteLn(ReplaceRegExpr('a+', 'baaad', 'o'));
  ReadXMLFile(Document, TStringStream.Create('<a><b>text</b></a>'));
  WriteLn(Document.DocumentElement.FirstChild.TextContent);
  Settings := TMemIniFile.Create('');
  Settings.WriteInteger('one', 'two', 3);
  WriteLn(Settings.ReadString('one', 'two', ''));
  WriteLn(VarToStr(4), DaysInAMonth(2000, 2), ReverseString('ab'));
end.
