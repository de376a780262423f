{ What all the modules of one compilation start from: the switches, symbols and folders of the command line, and the
  arena that holds their trees. }
unit Syntax.Options;

{$mode objfpc}{$H+}

interface

uses Base.Arenas, Base.Files, Base.Maps, Base.Names, Base.Vectors, Syntax.Packages, Syntax.Switches;

const
  Undefined = -1;

type
  TSyntaxOptions = class
  public
    Switches: TSwitches;
    IncludePaths: TStrings;
    { From a folded name to its value, interned: NoName for a symbol that has none, or Undefined. }
    Symbols: TIntegerMap;
    { The names that -d defined, which fpc's packages do not see. }
    UserSymbols: TStrings;
    Packages: TPackages;
    { Units of the runtime that start before those which the program names. }
    FirstUnits: TStrings;
    { Prefixes to try for a unit that is not found by the name in the `uses` clause. }
    UnitScopes: TStrings;
    Arena: TArena;
    { What $link, $linklib and their paths have asked for. }
    Requests: TLinkRequests;
    { Defines the symbols that fpc has for Linux on every CPU. }
    constructor Create;
    procedure Define(const Name: AnsiString; const Value: AnsiString = '');
    { Takes names with a space between them, and leaves those that have been defined or undefined already. }
    procedure DefineAll(const Names: AnsiString);
    procedure Undefine(const Name: AnsiString);
  end;

implementation

uses Base.Text;

const
  CommonSymbols = 'LATHE LATHE_EMBED LATHE_THREADS ' +
    'FPC VER3 VER3_2 VER3_2_2 LINUX UNIX HASUNIX CONSOLE ENDIAN_LITTLE ' +
    'FPC_LITTLE_ENDIAN FPC_ABI_DEFAULT FPC_LINK_STATIC FPC_STATICRIPFIXED FPC_VARIANTCOPY_FIXED ' +
    'FPC_DYNARRAYCOPY_FIXED FPC_SETBASE_USED FPC_RTTI_PACKSET1 FPC_WIDESTRING_EQUAL_UNICODESTRING ' +
    'INTERNAL_BACKTRACE STR_CONCAT_PROCS REGCALL';
  Abilities = 'WINLIKERESOURCES OPERATOR_ENUMERATOR CONSTREF MEMBAR UNICODESTRING CPSTRING CEXTENDED RESSTRINITS ' +
    'INTERNAL_ABS_LONG INTERNAL_ABS_INT64 INTERNAL_ROX INTERNAL_SAR INTERNAL_BSF INTERNAL_BSR TYPE_SINGLE ' +
    'TYPE_DOUBLE INDIRECT_ENTRY_INFORMATION';
  Features = 'SUPPORT HEAP INITFINAL RTTI CLASSES EXCEPTIONS EXITCODE ANSISTRINGS WIDESTRINGS TEXTIO CONSOLEIO ' +
    'FILEIO RANDOM VARIANTS OBJECTS DYNARRAYS THREADING COMMANDARGS PROCESSES STACKCHECK DYNLIBS SOFTFPU ' +
    'OBJECTIVEC1 RESOURCES UNICODESTRINGS';

procedure DefineEach(Options: TSyntaxOptions; const Prefix, Names: AnsiString);
var
  Start, Index: Integer;
  Name: AnsiString;
begin
  Start := 1;
  for Index := 1 to Length(Names) + 1 do
    if (Index > Length(Names)) or (Names[Index] = ' ') then
    begin
      Name := Prefix + Copy(Names, Start, Index - Start);
      if not Options.Symbols.Contains(Intern(ToLower(Name))) then
        Options.Define(Name);
      Start := Index + 1;
    end;
end;

constructor TSyntaxOptions.Create;
begin
  Switches := DefaultSwitches;
  Packages := TPackages.Create;
  DefineAll(CommonSymbols);
  DefineEach(Self, 'FPC_HAS_', Abilities);
  DefineEach(Self, 'FPC_HAS_FEATURE_', Features);
  Define('FPC_VERSION', '3');
  Define('FPC_RELEASE', '2');
  Define('FPC_PATCH', '2');
  Define('FPC_FULLVERSION', '30202');
end;

procedure TSyntaxOptions.Define(const Name: AnsiString; const Value: AnsiString);
begin
  Symbols.Put(Intern(ToLower(Name)), Intern(Value));
end;

procedure TSyntaxOptions.DefineAll(const Names: AnsiString);
begin
  DefineEach(Self, '', Names);
end;

procedure TSyntaxOptions.Undefine(const Name: AnsiString);
begin
  Symbols.Put(Intern(ToLower(Name)), Undefined);
end;

end.
