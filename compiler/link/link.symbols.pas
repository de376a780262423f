{ Finds the definition of each external that marking reaches.

  An external becomes an alias of a published name if there is one: the program's own, an object's, or that of an
  archive's member, which is loaded for it. Failing that it is an import from the first shared library that has it. A
  library is not even opened until a live external needs it, so an import in dead code leaves no trace. }
unit Link.Symbols;

{$mode objfpc}{$H+}

interface

uses Base.Files, Base.Maps, Base.Names, Base.Positions, Base.Vectors, IR.Fragments, IR.Modules, Link.Inputs,
  Link.Libraries, Link.Search;

type
  { The Origin of an external that a shared library defines. }
  TImport = class
  public
    { Nil for one that is left for the loader to find. }
    Provider: TSharedLibrary;
    Index: Integer; { among the provider's symbols }
  end;

  TInputs = specialize TVector<TInput>;

  TResolver = class
  private
    Module: TModule;
    Pending: TLinkRequests; { libraries, in the order of the search }
    Taken, Opened: Integer; { how many of the module's requests, and of Pending }
    Providers: TInputs;
    Seen: TKeyIndex;        { the names of the paths that were read }
    Members: TKeyIndex;     { the archives' members that were loaded }
    Imports: TIntegerMap;   { by name: the external that stands for it }
    Served: TKeyIndex;      { the names of the libraries whose own needs have been met }
    Needs: TKeyIndex;       { the names that those want }
    procedure Open(const Request: TLinkRequest);
    function LoadMember(Archive: TArchive; Header: Int64; IsExported: Boolean): Boolean;
    function Offers(Provider: TInput; Global: TGlobalEntry): Boolean;
    procedure Import(Global: TGlobalEntry; Provider: TSharedLibrary; Index: Integer);
    procedure Serve(Provider: TSharedLibrary);
    function FindInLibraries(Global: TGlobalEntry): Boolean;
    procedure PublishHandle;
  public
    Search: TLibrarySearch;
    { Whether what nothing defines is left to the loader. }
    AllowsUndefined: Boolean;
    { Whether the names that an archive's member brings are visible outside the product. }
    ExportsMembers: Boolean;
    { The paths of all that was read, and the libraries that could not be found. }
    Paths: TStrings;
    Missing: TLinkRequests;
    constructor Create(AModule: TModule; const Root: AnsiString);
    { Loads the objects that the module has asked for since the last call. }
    procedure TakeRequests;
    procedure Resolve(Global: TGlobalEntry);
    { Loads every member, if the request leads to an archive. }
    procedure TakeWhole(const Request: TLinkRequest);
    { Whether what is live has imports or thread-local data. }
    function NeedsLoader: Boolean;
  end;

function IsImport(Global: TGlobalEntry): Boolean;
{ Makes an external an alias of the published name that it spells, if there is one. }
procedure BindToPublished(Module: TModule; Global: TGlobalEntry);

implementation

uses Base.Diagnostics, Base.Host, Base.Text, IR.Linkage, Link.Format, Link.Layout, Link.Objects;

const
  HandleName = '__dso_handle';
  Implicit: array[0..3] of TLinkRequest = (
    (Kind: rqLibrary; Name: 'c'; Position: NoPosition), (Kind: rqLibrary; Name: 'm'; Position: NoPosition),
    (Kind: rqLibrary; Name: 'libgcc.a'; Position: NoPosition), (Kind: rqLibrary; Name: 'atomic'; Position: NoPosition));

function IsImport(Global: TGlobalEntry): Boolean;
begin
  Result := (Global.Kind = gkExternal) and (Global.Origin is TImport);
end;

procedure CheckRole(Wanted: TGlobalEntry; IsThreadLocal: Boolean);
begin
  if (Wanted.Role = trDatum) <> IsThreadLocal then
    Fatal(Wanted.Position, 'the symbol ''' + Wanted.Name + ''' is thread-local in one file, and not in another');
end;

procedure BindToPublished(Module: TModule; Global: TGlobalEntry);
var
  Offset: Int64;
begin
  if not Module.Symbols.Contains(Intern(Global.Name)) then
    Exit;
  Global.MakeAlias(Module.Symbols.Get(Intern(Global.Name), NoGlobal), 0);
  Offset := 0;
  CheckRole(Global, Unaliased(Module, Global.Index, Offset).Role = trDatum);
end;

constructor TResolver.Create(AModule: TModule; const Root: AnsiString);
begin
  inherited Create;
  Module := AModule;
  Search := TLibrarySearch.Create(Module.Machine, Root);
end;

function TResolver.NeedsLoader: Boolean;
var
  Index: Integer;
begin
  Result := Imports.Count > 0;
  for Index := NoGlobal + 1 to Module.Globals.Count - 1 do
    Result := Result or (Module.Globals[Index].Role > trDatum);
end;

procedure TResolver.Open(const Request: TLinkRequest);
var
  Path, Contents: AnsiString;
  Shared: TSharedLibrary;
  Parts: TLinkRequests;
  Index: Integer;
begin
  Path := Search.Find(Request);
  if (Path = '') and (Request.Kind = rqFile) then
    Fatal(Request.Position, 'cannot find ''' + Request.Name + '''');
  if Path = '' then
    Missing.Add(Request);
  if (Path = '') or (Seen.Enter(Intern(Path)) < Paths.Count) then
    Exit;
  Paths.Add(Path);
  if not ReadFile(Path, Contents) then
    Fatal(Request.Position, 'cannot read ''' + Path + ''': ' + FailureReason);
  case KindOfInput(Contents, Module.Machine) of
    ikObject: LoadObject(TElfInput.Create(Path, Contents, Request.Position), Module, Module.Product <> pdExecutable);
    ikArchive: TArchive(Providers[Providers.Add(TArchive.Create(Path, Contents, Request.Position))]).ReadIndex;
    ikShared:
      begin
        Shared := TSharedLibrary.Create(Path, Contents, Request.Position);
        Shared.LoadName := FileNameOf(Path);
        if DirectoryOf(Request.Name) <> '' then
          Shared.LoadName := Path;
        Shared.Read;
        Shared.Rank := Providers.Add(Shared);
        if StartsWith(Shared.LoadName, 'libc.so') then { others may replace its functions }
          Shared.Rank := High(Integer);
      end;
    ikScript:
      begin
        Parts.Clear;
        Search.ExpandScript(Contents, Request, Parts);
        for Index := 0 to Parts.Count - 1 do
          Open(Parts[Index]);
      end;
  else
    Fatal(Request.Position, '''' + Path + ''' is no object, archive or shared library for ' + Module.Machine.Name);
  end;
end;

procedure TResolver.TakeRequests;
var
  Index: Integer;
  Request: TLinkRequest;
begin
  for Index := Taken to Module.Requests.Count - 1 do
    if Module.Requests[Index].Kind = rqFolder then
      Search.Folders.Add(Module.Requests[Index].Name);
  while Taken < Module.Requests.Count do
  begin
    Request := Module.Requests[Taken];
    Inc(Taken);
    if (Request.Kind = rqFile) and not IsLibraryName(Request.Name) then
      Open(Request)
    else if Request.Kind <> rqFolder then
      Pending.Add(Request);
  end;
end;

{ What a library wants and the program has is exported, and so is a root. }
procedure TResolver.Serve(Provider: TSharedLibrary);
var
  Index, Definition: Integer;
begin
  if Served.IndexOf(Intern(Provider.Path)) >= 0 then
    Exit;
  Served.Enter(Intern(Provider.Path));
  for Index := 0 to Provider.Wanted.Count - 1 do
  begin
    Needs.Enter(Provider.Wanted[Index]);
    if Module.Symbols.Find(Provider.Wanted[Index], Definition) then
      Module.ExportName(Definition);
  end;
end;

procedure TResolver.Import(Global: TGlobalEntry; Provider: TSharedLibrary; Index: Integer);
var
  Source: TImport;
begin
  Source := TImport.Create;
  Source.Provider := Provider;
  Source.Index := Index;
  Global.Origin := Source;
  Imports.Put(Intern(Global.Name), Global.Index);
  if Provider = nil then
    Exit;
  CheckRole(Global, Provider.Symbol(Index).Kind = SymbolThreadLocal);
  Serve(Provider);
end;

{ Gives False if it was loaded before. }
function TResolver.LoadMember(Archive: TArchive; Header: Int64; IsExported: Boolean): Boolean;
var
  Path, Contents: AnsiString;
  First, Index: Integer;
begin
  Result := Members.IndexOf(PairKey(Intern(Archive.Path), Header)) < 0;
  if not Result then
    Exit;
  Members.Enter(PairKey(Intern(Archive.Path), Header));
  Archive.ReadMember(Header, Path, Contents);
  if KindOfInput(Contents, Module.Machine) <> ikObject then
    Fatal(Archive.Position, '''' + Path + ''' is no object for ' + Module.Machine.Name);
  First := Module.Symbols.Count;
  LoadObject(TElfInput.Create(Path, Contents, Archive.Position), Module, IsExported);
  for Index := First to Module.Symbols.Count - 1 do
    if Needs.IndexOf(Module.Symbols.KeyAt(Index)) >= 0 then
      Module.ExportName(Module.Symbols.Values[Index]);
end;

procedure TResolver.TakeWhole(const Request: TLinkRequest);
var
  First: Integer;
  Header: Int64;
begin
  First := Providers.Count;
  Open(Request);
  if (Providers.Count = First) or not (Providers[First] is TArchive) then
    Exit;
  Header := TArchive(Providers[First]).NextMember(0);
  while Header <> 0 do
  begin
    LoadMember(TArchive(Providers[First]), Header, Module.Product <> pdExecutable);
    Header := TArchive(Providers[First]).NextMember(Header);
  end;
end;

{ As with ld, a weak reference takes no member from an archive. }
function TResolver.Offers(Provider: TInput; Global: TGlobalEntry): Boolean;
var
  Place: Integer;
begin
  if Provider is TSharedLibrary then
  begin
    Result := (Module.Product <> pdObject) and TSharedLibrary(Provider).Definitions.Find(Intern(Global.Name), Place);
    if Result then
      Import(Global, TSharedLibrary(Provider), Place);
    Exit;
  end;
  Result := not (gfWeak in Global.Flags) and TArchive(Provider).Index.Find(Intern(Global.Name), Place)
    and LoadMember(TArchive(Provider), Place, ExportsMembers);
end;

{ Whatever is linked with anything foreign may also use the C library with libm, and gcc's. }
function TResolver.FindInLibraries(Global: TGlobalEntry): Boolean;
var
  Index, Stage: Integer;
begin
  Index := 0;
  Stage := 0;
  repeat
    while Index < Providers.Count do
    begin
      if Offers(Providers[Index], Global) then
        Exit(True);
      Inc(Index);
    end;
    if Opened < Pending.Count then
    begin
      Inc(Opened);
      Open(Pending[Opened - 1]);
    end
    else
    begin
      Inc(Stage);
      if (Paths.Count > 0) and (Module.Product <> pdObject) and (Stage <= Length(Implicit))
        and (Search.Find(Implicit[Stage - 1]) <> '') then
        Open(Implicit[Stage - 1]);
    end;
  until Stage > Length(Implicit);
  Result := False;
end;

{ The C library tells the modules of a process apart by this variable's address. }
procedure TResolver.PublishHandle;
var
  Handle: TGlobalEntry;
begin
  Handle := Module.Declare(gkVariable, '', HandleName, NoPosition);
  Handle.Fragment := TFragment.Create(Module.Machine.PointerSize);
  if Module.Product = pdLibrary then
    Handle.Fragment.AddAddress(Handle.Index, 0, Module.Machine.PointerSize)
  else
    Handle.Fragment.ZeroTail := Module.Machine.PointerSize;
  Module.Publish(HandleName, Handle.Index, []);
end;

procedure TResolver.Resolve(Global: TGlobalEntry);
var
  Name: TName;
  Known: Integer;
begin
  Name := Intern(Global.Name);
  if not Module.Symbols.Contains(Name) and not Imports.Contains(Name) then
  begin
    TakeRequests;
    if (Global.Name = HandleName) and (Module.Product <> pdObject) then
      PublishHandle
    else if not FindInLibraries(Global) and AllowsUndefined then
      Import(Global, nil, 0);
  end;
  if not Imports.Find(Name, Known) then
    BindToPublished(Module, Global)
  else if Known <> Global.Index then
    Global.MakeAlias(Known, 0);
end;

end.
