{ The routines and methods of strings, paths and GUIDs. }
program Texts;

{$mode objfpc}{$H+}

uses SysUtils;

const
  Paths: array[0..7] of string = ('', '/', '/a', 'a/b.c.d', '/a/.b', 'a.b/c', '/a/b/', '/a/./b/../../c//d');

procedure Show(const Parts: TStringArray);
begin
  WriteLn(Length(Parts), ':', string.Join('|', Parts));
end;

var
  S: string;
  Chars: array[0..20] of Char;
  Builder: TStringBuilder;
  Number: Integer;
begin
  WriteLn('[', Trim(#9' a b '#10), '][', TrimLeft('  '), '] ', QuotedStr('it''s'), AnsiDequotedStr('"a""b"c', '"'));
  WriteLn(CompareText('a_', 'AB') > 0, AnsiCompareText('a_', 'AB') > 0, CompareStr('a', 'ab') < 0,
    SameText('aB', 'Ab'));
  WriteLn(StringReplace('aXbxc', 'x', '--', [rfReplaceAll, rfIgnoreCase]), StringReplace('aaa', 'a', '', []));
  WriteLn(IsValidIdent('_a1'), IsValidIdent('1a'), IsValidIdent('a.b', True), LastDelimiter('/.', 'a/b.c'));
  WriteLn(Length(AdjustLineBreaks('a'#13#10'b'#13'c'#10, tlbsCRLF)), RightStr('abc', 5), LeftStr('abc', 2));
  WriteLn(WrapText('The quick brown fox jumps over the "very lazy" dog again', 12));
  StrCat(StrPCopy(Chars, 'Hello'), ' you');
  WriteLn(StrLen(Chars), StrPos(Chars, 'lo'), StrRScan(Chars, 'o'), StrComp(Chars, 'Hellp'), StrUpper(Chars));
  for S in Paths do
    WriteLn(ExtractFilePath(S), '|', ExtractFileDir(S), '|', ExtractFileName(S), '|', ExtractFileExt(S), '|',
      ChangeFileExt(S, '.x'), '|', IncludeTrailingPathDelimiter(S), '|', ExpandFileName('/r/' + S));
  WriteLn(ExtractRelativePath('/a/b/c/', '/a/d/e.f'), ' ', ConcatPaths(['a', '/b', 'c']));
  S := 'a,b,,"c,d",';
  Show(S.Split([',']));
  Show(S.Split([','], TStringSplitOptions.ExcludeEmpty));
  Show(S.Split([','], 2));
  Show(S.Split([',,', 'd']));
  Show(S.Split([','], '"'));
  Show(S.Substring(20).Split([',']));
  WriteLn(S.IndexOf('b'), S.LastIndexOf(','), S.StartsWith('A', True), S.EndsWith(''), S.Substring(2, 3), S.Length);
  WriteLn(S.Trim([',', 'a']), S.ToUpper.PadLeft(13, '.'), S.Replace(',', ';'), S.CountChar(','), S.Remove(1, 4));
  Number := 255;
  WriteLn(Number.ToString, ' ', Number.ToHexString(4), ' ', Integer.MaxValue);
  WriteLn(GUIDToString(StringToGUID('{01234567-89ab-cdef-0123-456789ABCDEF}')));
  Builder := TStringBuilder.Create('ab');
  WriteLn(Builder.Append(12).Append('c').Insert(1, '--').Replace('1', '!').ToString, Builder.Length, Builder[0]);
  Builder.Free;
  WriteLn(Length(TEncoding.UTF8.GetBytes(UnicodeString('ab'))), Length(TEncoding.Unicode.GetPreamble));
end.
