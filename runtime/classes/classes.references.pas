{ How a stream names a component, and what is shared among the streams of a program.

  A name such as `Module.Table` may be that of a root which has not been read. Such a reference waits here until a
  registered finder knows the root. }
unit Classes.References;

{$mode objfpc}{$H+}

interface

uses Classes.Core;

type
  TFindGlobalComponent = function(const Name: AnsiString): TComponent;
  TInitComponentHandler = function(Instance: TComponent; RootAncestor: TClass): Boolean;

procedure RegisterFindGlobalComponentProc(Finder: TFindGlobalComponent);
procedure UnregisterFindGlobalComponentProc(Finder: TFindGlobalComponent);
function FindGlobalComponent(const Name: AnsiString): TComponent;
function FindNestedComponent(Root: TComponent; Path: AnsiString; CStyle: Boolean = True): TComponent;
procedure GlobalFixupReferences;
{ A nil Root or an empty RootName matches all. }
procedure RemoveFixupReferences(Root: TComponent; const RootName: AnsiString);
procedure RemoveFixups(Instance: TPersistent);
{ Between these, Loaded is not called until NotifyGlobalLoading. }
procedure BeginGlobalLoading;
procedure NotifyGlobalLoading;
procedure EndGlobalLoading;
procedure RegisterInitComponentHandler(ComponentClass: TComponentClass; Handler: TInitComponentHandler);
function InitInheritedComponent(Instance: TComponent; RootAncestor: TClass): Boolean;

{ It is 'nil' for nil, and empty for a component that cannot be named. }
function PathOfComponent(Component, Root: TComponent): AnsiString;
function UniqueGlobalName(Root: TComponent; const Name: AnsiString): AnsiString;
procedure SetReference(const Reference: TComponentReference; Target: TComponent);
procedure Resolve(const Reference: TComponentReference);
function PostponesLoaded(Component: TComponent): Boolean;

implementation

uses SysUtils, TypInfo;

type
  TOpenComponent = class(TComponent);
  TInitializer = record
    Kind: TComponentClass;
    Handler: TInitComponentHandler;
  end;

var
  Finders: array of TFindGlobalComponent;
  Initializers: array of TInitializer;
  Waiting: array of TComponentReference;
  WaitingLock: TRTLCriticalSection;

threadvar
  { One list for each BeginGlobalLoading. }
  Postponed: array of array of TComponent;

procedure RegisterFindGlobalComponentProc(Finder: TFindGlobalComponent);
begin
  UnregisterFindGlobalComponentProc(Finder);
  Insert(Finder, Finders, 0);
end;

procedure UnregisterFindGlobalComponentProc(Finder: TFindGlobalComponent);
var
  Index: SizeInt;
begin
  for Index := High(Finders) downto 0 do
    if Finders[Index] = Finder then
      Delete(Finders, Index, 1);
end;

function FindGlobalComponent(const Name: AnsiString): TComponent;
var
  Finder: TFindGlobalComponent;
begin
  Result := nil;
  for Finder in Finders do
    if Result = nil then
      Result := Finder(Name);
end;

function FindNestedComponent(Root: TComponent; Path: AnsiString; CStyle: Boolean): TComponent;
var
  Name: AnsiString;
  Child: TComponent;
begin
  if Path = '' then
    Exit(nil);
  if CStyle then
    Path := Path.Replace('->', '.');
  Result := Root;
  for Name in Path.Split(['.']) do
  begin
    Child := Result.FindComponent(Name);
    if (Child = nil) and not SameText(Name, 'Owner') then
      Exit(nil);
    if Child <> nil then
      Result := Child;
  end;
end;

function PathOfComponent(Component, Root: TComponent): AnsiString;
begin
  if Component = nil then
    Exit('nil');
  Result := Component.Name;
  if Component = Root then
    Result := 'Owner'
  else if (Result <> '') and (Component.Owner = nil) then
    Result := Result + '.Owner';
  while (Result <> '') and (Component <> Root) and (Component.Owner <> Root) and (Component.Owner <> nil) and
    (Component.Owner.Name <> '') do
  begin
    Component := Component.Owner;
    Result := Component.Name + '.' + Result;
  end;
end;

function UniqueGlobalName(Root: TComponent; const Name: AnsiString): AnsiString;
var
  Number: Integer;
begin
  Result := Name;
  Number := 0;
  while (FindGlobalComponent(Result) <> nil) and (FindGlobalComponent(Result) <> Root) do
  begin
    Inc(Number);
    Result := Name + '_' + IntToStr(Number);
  end;
end;

procedure SetReference(const Reference: TComponentReference; Target: TComponent);
var
  Counted: IInterface;
  Raw: Pointer;
begin
  Raw := nil;
  with Reference do
    case Info^.PropType^.Kind of
      tkClass: SetObjectProp(Holder, Info, Target);
      tkInterface:
        begin
          Supports(Target, GetTypeData(Info^.PropType)^.Guid, Counted);
          SetInterfaceProp(Holder, Info, Counted);
        end;
    else
      if Target <> nil then
        Target.GetInterfaceByStr(GetTypeData(Info^.PropType)^.IIDStr, Raw);
      SetRawInterfaceProp(Holder, Info, Raw);
    end;
end;

function RootNameOf(const Reference: TComponentReference): AnsiString;
begin
  Result := Copy(Reference.Name, 1, Pos('.', Reference.Name) - 1);
end;

procedure Resolve(const Reference: TComponentReference);
var
  Target: TComponent;
begin
  Target := FindNestedComponent(Reference.Root, Reference.Name);
  if (Target = nil) and SameText(RootNameOf(Reference), Reference.Root.Name) then
    Target := FindNestedComponent(Reference.Root, Copy(Reference.Name, Length(Reference.Root.Name) + 2, MaxInt));
  if Target <> nil then
    SetReference(Reference, Target)
  else if RootNameOf(Reference) <> '' then
  begin
    EnterCriticalSection(WaitingLock);
    Insert(Reference, Waiting, Length(Waiting));
    LeaveCriticalSection(WaitingLock);
  end;
end;

procedure GlobalFixupReferences;
var
  Index: SizeInt;
  Root: TComponent;
  Reference: TComponentReference;
begin
  EnterCriticalSection(WaitingLock);
  try
    for Index := High(Waiting) downto 0 do
    begin
      Reference := Waiting[Index];
      Root := FindGlobalComponent(RootNameOf(Reference));
      if Root <> nil then
        Root := FindNestedComponent(Root, Copy(Reference.Name, Pos('.', Reference.Name) + 1, MaxInt));
      if Root <> nil then
      begin
        Delete(Waiting, Index, 1);
        SetReference(Reference, Root);
      end;
    end;
  finally
    LeaveCriticalSection(WaitingLock);
  end;
end;

procedure Forget(Root: TComponent; Holder: TPersistent; const RootName: AnsiString);
var
  Index: SizeInt;
begin
  if Waiting = nil then
    Exit;
  EnterCriticalSection(WaitingLock);
  for Index := High(Waiting) downto 0 do
    if ((Root = nil) or (Waiting[Index].Root = Root)) and ((Holder = nil) or (Waiting[Index].Holder = Holder)) and
      ((RootName = '') or SameText(RootName, RootNameOf(Waiting[Index]))) then
      Delete(Waiting, Index, 1);
  LeaveCriticalSection(WaitingLock);
end;

procedure RemoveFixupReferences(Root: TComponent; const RootName: AnsiString);
begin
  Forget(Root, nil, RootName);
end;

procedure RemoveFixups(Instance: TPersistent);
begin
  Forget(nil, Instance, '');
end;

procedure BeginGlobalLoading;
begin
  SetLength(Postponed, Length(Postponed) + 1);
end;

function PostponesLoaded(Component: TComponent): Boolean;
begin
  Result := Postponed <> nil;
  if Result then
    Insert(Component, Postponed[High(Postponed)], MaxInt);
end;

procedure NotifyGlobalLoading;
var
  Component: TComponent;
begin
  for Component in Postponed[High(Postponed)] do
    if csLoading in Component.ComponentState then
      TOpenComponent(Component).Loaded;
end;

procedure EndGlobalLoading;
begin
  SetLength(Postponed, Length(Postponed) - 1);
end;

{ The handlers of subclasses come first. }
procedure RegisterInitComponentHandler(ComponentClass: TComponentClass; Handler: TInitComponentHandler);
var
  Entry: TInitializer;
  Index: SizeInt;
begin
  Entry.Kind := ComponentClass;
  Entry.Handler := Handler;
  Index := 0;
  while (Index < Length(Initializers)) and not ComponentClass.InheritsFrom(Initializers[Index].Kind) do
    Inc(Index);
  Insert(Entry, Initializers, Index);
end;

function InitInheritedComponent(Instance: TComponent; RootAncestor: TClass): Boolean;
var
  Entry: TInitializer;
begin
  Result := False;
  for Entry in Initializers do
    Result := Result or (Instance is Entry.Kind) and Entry.Handler(Instance, RootAncestor);
end;

end.
