{ C's tokens, and the options that say how its text is read.

  A token is twelve bytes and holds its spelling as an interned name. To the preprocessor a keyword is an identifier:
  the parser tells them apart. }
unit C.Tokens;

{$mode objfpc}{$H+}{$packenum 1}

interface

uses Base.Maps, Base.Names, Base.Positions, Base.Vectors;

type
  TTokenKind = (
    tkEnd, tkIdentifier, tkNumber, tkCharacter, tkString, tkOther,
    tkLeftParenthesis, tkRightParenthesis, tkLeftBracket, tkRightBracket, tkLeftBrace, tkRightBrace,
    tkDot, tkArrow, tkIncrement, tkDecrement, tkTilde, tkNot, tkQuestion, tkColon, tkSemicolon, tkComma, tkEllipsis,
    tkHash, tkPaste,
    tkStar, tkSlash, tkPercent, tkPlus, tkMinus, tkShiftLeft, tkShiftRight, tkAmpersand, tkCaret, tkBar,
    tkLess, tkGreater, tkLessOrEqual, tkGreaterOrEqual, tkEqual, tkNotEqual, tkAnd, tkOr,
    tkAssign, tkStarAssign, tkSlashAssign, tkPercentAssign, tkPlusAssign, tkMinusAssign, tkShiftLeftAssign,
    tkShiftRightAssign, tkAmpersandAssign, tkCaretAssign, tkBarAssign,

    tkPragma,      { Name is the rest of its line }
    tkParameter,   { in a macro's body; Name is its number }
    tkOption,      { in a macro's body: __VA_OPT__; Name counts the tokens that it governs }
    tkEndOfMacro,  { among pending tokens: the macro Name may be expanded again }

    tkVoid, tkBool, tkChar, tkShort, tkInt, tkLong, tkFloat, tkDouble, tkSigned, tkUnsigned, tkComplex, tkInt128,
    tkStruct, tkUnion, tkEnum, tkTypeof, tkAutoType, tkConst, tkVolatile, tkRestrict, tkAtomic, tkAttribute, tkAlignas,
    tkTypedef, tkExtern, tkStatic, tkAuto, tkRegister, tkThreadLocal, tkInline, tkNoreturn,
    tkIf, tkElse, tkSwitch, tkCase, tkDefault, tkWhile, tkDo, tkFor, tkGoto, tkContinue, tkBreak, tkReturn,
    tkSizeof, tkAlignof, tkGeneric, tkStaticAssert, tkAsm, tkExtension, tkLabel, tkReal, tkImaginary);
  TTokenKinds = set of TTokenKind;

  TToken = record
    Kind: TTokenKind;
    Flags: Byte;
    Name: TName;
    Position: TPosition;
  end;
  PToken = ^TToken;
  TTokens = specialize TVector<TToken>;

  TCOptions = class
  public
    { The folders of -iquote, of -I, and of -isystem. }
    QuoteFolders, Folders, SystemFolders: TStrings;
    { The directives that -D and -U stand for, and those of -include. }
    Preamble, Includes: AnsiString;
    SystemRoot: AnsiString;
    { The year of the standard, and whether it was asked for without GNU's extensions. }
    Year: Integer;
    IsStrict: Boolean;
    OmitsSystemFolders, IsOnlyChecked: Boolean;
    { -fcommon, -fvisibility=hidden and -fgnu89-inline. }
    MergesTentativeDefinitions, HidesNames, HasOldInline: Boolean;
    { Overrides the target's choice when it is not zero: 1 for signed, -1 for unsigned. }
    CharSign: Integer;
    { Whether -Wall or -Wextra was given. }
    NamesGccWarnings: Boolean;
    { By kind: 0 for a warning that is off, and 1 for one that is an error. }
    Warnings: TIntegerMap;
  end;

const
  { Bits of TToken.Flags. }
  tfSpaced = 1;
  tfStartsLine = 2;
  tfPainted = 4;   { an identifier that was met within its own macro, and is never expanded }
  tfExpanded = 8;  { it comes from a macro's body }

  { The limit on true nesting of any kind. }
  NestingLimit = 1000;

  TokenSpellings: array[TTokenKind] of AnsiString = (
    'the end of the text', 'an identifier', 'a number', 'a character', 'a string', '',
    '(', ')', '[', ']', '{', '}', '.', '->', '++', '--', '~', '!', '?', ':', ';', ',', '...', '#', '##',
    '*', '/', '%', '+', '-', '<<', '>>', '&', '^', '|', '<', '>', '<=', '>=', '==', '!=', '&&', '||',
    '=', '*=', '/=', '%=', '+=', '-=', '<<=', '>>=', '&=', '^=', '|=', '', '', '', '',
    'void', '_Bool', 'char', 'short', 'int', 'long', 'float', 'double', 'signed', 'unsigned', '_Complex', '__int128',
    'struct', 'union', 'enum', '__typeof__', '__auto_type', 'const', 'volatile', '__restrict__', '_Atomic',
    '__attribute__', '_Alignas',
    'typedef', 'extern', 'static', 'auto', 'register', '_Thread_local', '__inline__', '_Noreturn',
    'if', 'else', 'switch', 'case', 'default', 'while', 'do', 'for', 'goto', 'continue', 'break', 'return',
    'sizeof', '_Alignof', '_Generic', '_Static_assert', '__asm__', '__extension__', '__label__',
    '__real__', '__imag__');

  { A greater number binds more tightly. }
  Precedences: array[tkStar..tkOr] of Byte = (10, 10, 10, 9, 9, 8, 8, 5, 4, 3, 7, 7, 7, 7, 6, 6, 2, 1);

function MakeToken(Kind: TTokenKind; Name: TName; Position: TPosition): TToken;
function TokenText(const Token: TToken): AnsiString;
{ For a message. }
function Described(const Token: TToken): AnsiString;
function QuotedName(Name: TName): AnsiString;
{ The string literal that holds Text. }
function StringLiteral(const Text: AnsiString): AnsiString;

implementation

uses Base.Text;

function MakeToken(Kind: TTokenKind; Name: TName; Position: TPosition): TToken;
begin
  Result.Kind := Kind;
  Result.Flags := 0;
  Result.Name := Name;
  Result.Position := Position;
end;

function TokenText(const Token: TToken): AnsiString;
begin
  if Token.Name <> NoName then
    Result := Spelling(Token.Name)
  else
    Result := TokenSpellings[Token.Kind];
end;

function Described(const Token: TToken): AnsiString;
begin
  Result := TokenText(Token);
  if Token.Kind <> tkEnd then
    Result := '''' + Result + '''';
end;

function QuotedName(Name: TName): AnsiString;
begin
  Result := '''' + Spelling(Name) + '''';
end;

function StringLiteral(const Text: AnsiString): AnsiString;
var
  Builder: TTextBuilder;
  Character: Char;
begin
  Builder.Clear;
  for Character in Text do
  begin
    if Character in ['"', '\'] then
      Builder.AddChar('\');
    Builder.AddChar(Character);
  end;
  Result := '"' + Builder.ToText + '"';
end;

end.
