{ The kinds of token, and the words of the language.

  Most of Pascal's words are not reserved. A token for such a word is a name that also says which word it is, so the
  parser tests for it as cheaply as for a symbol. }
unit Syntax.Tokens;

{$mode objfpc}{$H+}{$packenum 1}

interface

uses Base.Names, Base.Positions, Syntax.Switches;

type
  TTokenKind = (
    tkNone, tkEndOfFile, tkName, tkInteger, tkReal, tkText,
    { Symbols. }
    tkPlus, tkMinus, tkStar, tkSlash, tkPower, tkEqual, tkNotEqual, tkLess, tkLessOrEqual, tkGreater, tkGreaterOrEqual,
    tkSymmetricDifference, tkShiftLeft, tkShiftRight, tkAssign, tkPlusAssign, tkMinusAssign, tkStarAssign,
    tkSlashAssign, tkOpen, tkClose, tkOpenBracket, tkCloseBracket, tkDot, tkDotDot, tkComma, tkColon, tkSemicolon,
    tkCaret, tkAtSign,
    { Reserved words. }
    tkAnd, tkArray, tkAsm, tkBegin, tkBitPacked, tkCase, tkConst, tkConstructor, tkDestructor, tkDiv, tkDo, tkDownTo,
    tkElse, tkEnd, tkExports, tkFile, tkFor, tkFunction, tkGoto, tkIf, tkImplementation, tkIn, tkInherited, tkInterface,
    tkLabel, tkLibrary, tkMod, tkNil, tkNot, tkObject, tkOf, tkOr, tkOtherwise, tkPacked, tkProcedure, tkProgram,
    tkRecord, tkRepeat, tkResourceString, tkSet, tkShl, tkShr, tkString, tkThen, tkThreadVar, tkTo, tkType, tkUnit,
    tkUntil, tkUses, tkVar, tkWhile, tkWith, tkXor,
    { Words that some modes reserve. }
    tkAs, tkClass, tkDispInterface, tkIs, tkExcept, tkFinally, tkRaise, tkTry, tkFinalization, tkInitialization,
    tkProperty, tkOperator,
    { Words that have a meaning only in their place, and are names elsewhere. }
    tkAbsolute, tkAbstract, tkAlias, tkAssembler, tkAt, tkCDecl, tkCompilerProc, tkConstRef, tkCppDecl, tkCVar,
    tkDefault, tkDeprecated, tkDispId, tkDynamic, tkEnumerator, tkExperimental, tkExport, tkExternal, tkFar, tkFinal,
    tkForward, tkGeneric, tkHelper, tkImplements, tkIndex, tkInline, tkInterrupt, tkIntrinsic, tkIoCheck, tkLocal,
    tkMessage, tkMicrosoftAbi, tkMicrosoftCDecl, tkMwPascal, tkNameWord, tkNear, tkNested, tkNoDefault, tkNoInline,
    tkNoReturn, tkNoStackFrame, tkOldFpcCall, tkOn, tkOut, tkOverload, tkOverride, tkPascal, tkPlatform, tkPrivate,
    tkProtected, tkPublic, tkPublished, tkRead, tkReadOnly, tkReference, tkRegister, tkReintroduce, tkResident,
    tkSafeCall, tkSealed, tkSection, tkSoftFloat, tkSpecialize, tkStatic, tkStdCall, tkStored, tkStrict, tkSystemVAbi,
    tkSystemVCDecl, tkUnimplemented, tkVarArgs, tkVectorCall, tkVirtual, tkWeakExternal, tkWinApi, tkWrite,
    tkWriteOnly);
  TTokenKinds = set of TTokenKind;

  TToken = record
    Kind: TTokenKind;
    Meaning: TTokenKind;  // for a tkName the word that it spells, or tkNone; otherwise Kind
    IsUnsigned: Boolean;  // a tkInteger above High(Int64)
    IsWide: Boolean;      // a tkText in UTF-16
    Name: TName;          // folded
    Position: TPosition;
    Value: Int64;         // a name's spelling, an integer's value, or the size of Bytes
    Bytes: PChar;         // of a tkText, tkReal or tkAsm
    Switches: PSwitches;
  end;

const
  TokenText: array[TTokenKind] of AnsiString = (
    '', 'the end of the file', 'a name', 'a number', 'a number', 'a string',
    '+', '-', '*', '/', '**', '=', '<>', '<', '<=', '>', '>=', '><', '<<', '>>', ':=', '+=', '-=', '*=', '/=', '(', ')',
    '[', ']', '.', '..', ',', ':', ';', '^', '@',
    'and', 'array', 'asm', 'begin', 'bitpacked', 'case', 'const', 'constructor', 'destructor', 'div', 'do', 'downto',
    'else', 'end', 'exports', 'file', 'for', 'function', 'goto', 'if', 'implementation', 'in', 'inherited', 'interface',
    'label', 'library', 'mod', 'nil', 'not', 'object', 'of', 'or', 'otherwise', 'packed', 'procedure', 'program',
    'record', 'repeat', 'resourcestring', 'set', 'shl', 'shr', 'string', 'then', 'threadvar', 'to', 'type', 'unit',
    'until', 'uses', 'var', 'while', 'with', 'xor',
    'as', 'class', 'dispinterface', 'is', 'except', 'finally', 'raise', 'try', 'finalization', 'initialization',
    'property', 'operator',
    'absolute', 'abstract', 'alias', 'assembler', 'at', 'cdecl', 'compilerproc', 'constref', 'cppdecl', 'cvar',
    'default', 'deprecated', 'dispid', 'dynamic', 'enumerator', 'experimental', 'export', 'external', 'far', 'final',
    'forward', 'generic', 'helper', 'implements', 'index', 'inline', 'interrupt', 'intrinsic', 'iocheck', 'local',
    'message', 'ms_abi_default', 'ms_abi_cdecl', 'mwpascal', 'name', 'near', 'nested', 'nodefault', 'noinline',
    'noreturn', 'nostackframe', 'oldfpccall', 'on', 'out', 'overload', 'override', 'pascal', 'platform', 'private',
    'protected', 'public', 'published', 'read', 'readonly', 'reference', 'register', 'reintroduce', 'resident',
    'safecall', 'sealed', 'section', 'softfloat', 'specialize', 'static', 'stdcall', 'stored', 'strict',
    'sysv_abi_default', 'sysv_abi_cdecl', 'unimplemented', 'varargs', 'vectorcall', 'virtual', 'weakexternal', 'winapi',
    'write', 'writeonly');

{ The word that a folded name spells, or tkNone. }
function MeaningOf(Name: TName): TTokenKind; inline;
function ReservedWords(const Switches: TSwitches): TTokenKinds;
{ For messages. }
function DescribeKind(Kind: TTokenKind): AnsiString;
function DescribeToken(const Token: TToken): AnsiString;

var
  { By folded name. The words are interned early, so the table is short. }
  Meanings: array of TTokenKind;
  MeaningCount: Integer;

implementation

function MeaningOf(Name: TName): TTokenKind;
begin
  if Name < MeaningCount then
    Result := Meanings[Name]
  else
    Result := tkNone;
end;

function ReservedWords(const Switches: TSwitches): TTokenKinds;
begin
  Result := [tkAnd..tkXor];
  if msClass in Switches.Features then
    Result := Result + [tkAs, tkClass, tkDispInterface, tkIs];
  if msExceptions in Switches.Features then
    Result := Result + [tkExcept, tkFinally, tkRaise, tkTry];
  if msInitFinal in Switches.Features then
    Result := Result + [tkFinalization, tkInitialization];
  if msProperties in Switches.Features then
    Include(Result, tkProperty);
  if Switches.Mode in [mdFpc, mdObjFpc] then
    Include(Result, tkOperator);
  if Switches.Mode = mdIso then
    Result := Result - [tkAsm, tkBitPacked, tkConstructor, tkDestructor, tkExports, tkImplementation, tkInherited,
      tkInterface, tkLibrary, tkObject, tkOtherwise, tkResourceString, tkString, tkThreadVar, tkUnit, tkUses];
end;

function DescribeKind(Kind: TTokenKind): AnsiString;
begin
  Result := TokenText[Kind];
  if Kind > tkText then
    Result := '''' + Result + '''';
end;

function DescribeToken(const Token: TToken): AnsiString;
begin
  if Token.Kind = tkName then
    Result := '''' + Spelling(Token.Value) + ''''
  else
    Result := DescribeKind(Token.Kind);
end;

procedure EnterWords;
var
  Kind: TTokenKind;
begin
  for Kind := tkAnd to High(TTokenKind) do
    Intern(TokenText[Kind]);
  MeaningCount := NameCount;
  SetLength(Meanings, MeaningCount);
  for Kind := tkAnd to High(TTokenKind) do
    Meanings[Intern(TokenText[Kind])] := Kind;
end;

initialization
  EnterWords;
end.
