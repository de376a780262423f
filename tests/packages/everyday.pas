{ Units from several packages, beside those of which fpc's tree has its own copy. }
{$mode objfpc}{$H+}
uses Classes, SysUtils, Variants, DateUtils, StrUtils, fpjson, jsonparser, md5, base64, IniFiles, RegExpr, DOM, XMLRead,
  Nullable, JSWriter;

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
  { This adds up the results of a function that sets none. }
  TBufferWriter.Create(16).WriteLn(UnicodeString(''));
  WriteLn(VarToStr(4), DaysInAMonth(2000, 2), ReverseString('ab'));
end.
