{ The names of code pages. }
unit SysUtils.PageNames;

{$mode objfpc}{$H+}

interface

{ These give an empty string and CP_NONE for a page that they do not know. }
function CodePageToCodePageName(CodePage: TSystemCodePage): AnsiString;
function CodePageNameToCodePage(const Name: AnsiString): TSystemCodePage;

implementation

uses SysUtils.Strings, SysUtils.Integers;

type
  TPageName = record
    Page: TSystemCodePage;
    Name: AnsiString;
  end;

const
  { Those whose names follow no rule. }
  Named: array[0..14] of TPageName = (
    (Page: 932; Name: 'shift_jis'), (Page: 936; Name: 'gb2312'), (Page: 949; Name: 'ks_c_5601-1987'),
    (Page: 950; Name: 'big5'), (Page: 866; Name: 'cp866'), (Page: CP_UTF16; Name: 'utf-16'),
    (Page: CP_UTF16BE; Name: 'unicodeFFFE'), (Page: 10000; Name: 'macintosh'), (Page: 12000; Name: 'utf-32'),
    (Page: 12001; Name: 'utf-32BE'), (Page: CP_ASCII; Name: 'us-ascii'), (Page: 20866; Name: 'koi8-r'),
    (Page: 21866; Name: 'koi8-u'), (Page: CP_UTF7; Name: 'utf-7'), (Page: CP_UTF8; Name: 'utf-8'));
  BeforeIsoPages = 28590;

function CodePageToCodePageName(CodePage: TSystemCodePage): AnsiString;
var
  Entry: TPageName;
begin
  for Entry in Named do
    if Entry.Page = CodePage then
      Exit(Entry.Name);
  case CodePage of
    437, 737, 775, 850, 852, 855, 857, 860..865, 869: Result := 'ibm' + IntToStr(CodePage);
    874, 1250..1258: Result := 'windows-' + IntToStr(CodePage);
    28591..28599, 28603, 28605: Result := 'iso-8859-' + IntToStr(CodePage - BeforeIsoPages);
  else
    Result := '';
  end;
end;

function CodePageNameToCodePage(const Name: AnsiString): TSystemCodePage;
var
  Entry: TPageName;
  Digits: SizeInt;
begin
  for Entry in Named do
    if SameText(Entry.Name, Name) then
      Exit(Entry.Page);
  Digits := 0;
  while (Digits < Length(Name)) and (Name[Length(Name) - Digits] in ['0'..'9']) do
    Inc(Digits);
  Result := StrToIntDef(RightStr(Name, Digits), 0) + BeforeIsoPages * Ord(SameText(LeftStr(Name, 3), 'iso'));
  if (Name = '') or not SameText(CodePageToCodePageName(Result), Name) then
    Result := CP_NONE;
end;

end.
