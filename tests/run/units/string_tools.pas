{ StrUtils, with the edges of each routine. }
program StringTools;
{$mode objfpc}{$H+}
uses cwstring, SysUtils, StrUtils;

const
  Line = '  one,two  three,,four ';
  Romans: array[0..15] of string = ('', 'xiv', 'IIII', 'VIIII', 'MMMMM', 'IC', 'IXI', 'VV', '-X', 'XLV', 'A', 'DCD',
    'IIX', 'CMM', 'VX', 'MCMXCIX');
  Names: array[0..7] of string = ('Robert', 'Tymczak', 'Pfister', 'Ashcraft', 'a', 'Bybb', 'O''Hara-t t', 'Lloyd');
var
  Text: string;
  Index, Position: Integer;
  Strictness: TRomanConversionStrictness;
  Matches: SizeIntArray;
begin
  for Index := 0 to 7 do
    WriteLn(PosEx('ab', 'abcabab', Index), RPosEx('ab', 'abcabab', Index), RPosEx('b', 'abcabab', Index),
      NPos('aa', 'aaabaa', Index), PosSetEx(['c', 'x'], 'abcabax', Index + 1), '[',
      ExtractWord(Index, Line, [' ', ',']),
      '|', ExtractDelimited(Index, Line, [',']), '|', PadCenter('abc', Index), '|', PadCenter('ab', Index), '|',
      RightStr('abcd', Index), '|', StuffString('abcd', Index + 1, 2, 'X'), '|', AddChar('.', 'ab', Index), ']');
  WriteLn(RPos('', 'a'), PosEx('', 'a'), ContainsStr('a', ''), StartsStr('', 'a'), EndsText('', 'a'),
    EndsStr('abc', 'bc'), StartsText('AB', 'abc'), IndexText('B', ['a', 'b']), MatchStr('B', ['a', 'b']));
  WriteLn(WordCount(Line, StdWordDelims), IsWordPresent('two', Line, StdWordDelims), DelSpace1(Line), DelSpace(Line),
    AnsiProperCase('hELLO o''neil', [' ']), TrimSet(Line, [' ', 'r']), ReverseString('abc'), DupeString('ab', 2));
  Position := 1;
  while Position <= Length(Line) do
    Write('[', ExtractSubstr(Line, Position, [' ', ',']), ']');
  Text := 'a  b';
  Write(Copy2SpaceDel(Text));
  WriteLn('<', Text, '>');
  for Text in SplitString('a,b;c,;d,', ',;') do
    Write('[', Text, ']');
  for Text in SplitCommandLine('a "b c" ''d e''  ') do
    Write('<', Text, '>');
  WriteLn(StringsReplace('a Bc b', ['b', 'a', 'bc'], ['1', '2', '3'], [rfReplaceAll, rfIgnoreCase]),
    StringsReplace('a b a', ['b', 'a'], ['1', '2'], []), ReplaceText('aAb', 'a', 'x'));
  WriteLn(IsWild('a.txt', '*.T?T', True), IsWild('abab', '*ab', False), IsWild('ab', 'a?c', False),
    FindPart('b?d', 'abcde'), FindMatchesBoyerMooreCaseSensitive('abcabcab', 'abcab', Matches, True),
    Length(Matches), Matches[1]);
  Text := 'cat concat Cat cat';
  WriteLn(SearchBuf(PChar(Text), Length(Text), 1, 0, 'cat', [soDown, soWholeWord]), '|',
    SearchBuf(PChar(Text), Length(Text), 12, 0, 'cat', [soMatchCase]), '|',
    SearchBuf(PChar(Text), Length(Text), 8, 0, 'cat', []));
  WriteLn(NaturalCompareText('a10', 'A9'), NaturalCompareText('a01', 'a1'), NaturalCompareText('x2y', 'X2Y'),
    NaturalCompareText('a', 'a1'), NaturalCompareText('_', 'a'));
  WriteLn(Dec2Numb(255, 4, 16), ' ', Dec2Numb(0, 3, 2), ' ', Numb2Dec('zz', 36), ' ', Hex2Dec('fF'), ' ',
    Numb2USA('1234567'), ' ', IntToBin(300, 10, 4), ' ', IntToBin(-2, 6), ' ', IntToBin(5, 34), ' ',
    XorEncode('key', 'secret'), XorDecode('key', XorEncode('key', 'secret')), IntToRoman(1994));
  for Text in Romans do
  begin
    Write(Text);
    for Strictness in TRomanConversionStrictness do
      Write(' ', RomanToIntDef(Text, -1, Strictness));
    WriteLn;
  end;
  for Text in Names do
    WriteLn(Soundex(Text), ' ', SoundexInt(Text, 5), ' ', DecodeSoundexInt(SoundexInt(Text, 5)), ' ', SoundexWord(Text),
      AnsiResemblesText(Text, 'Rupert'));
end.
