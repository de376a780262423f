{ Works out the facts about the whole program.

  It marks what the roots still reach, since inlining and folding leave routines behind, and looks only at that. What a
  routine writes then flows from callees to callers until nothing changes; a set of 64 bits can grow only so often. }
unit Opt.Survey;

{$mode objfpc}{$H+}

interface

uses IR.Fragments, Opt.Facts;

{ Defined lists the globals that have a definition. }
procedure SurveyProgram(Facts: TProgramFacts; const Defined: TGlobals; KeepsAll: Boolean);

implementation

uses Base.Chains, Base.Vectors, IR.Dominators, IR.Instructions, IR.Modules, IR.Opcodes, IR.Routines, Opt.Addresses,
  Opt.Effects, Opt.Readers;

type
  TSurvey = class
  private
    FFacts: TProgramFacts;
    FFlow: TFlow;
    FAddresses: TAddresses;
    FReaders: TReaderFinder;
    FIsDefined: TBooleans;
    FLoadsVariable: Boolean;
    { Whether the scan has passed a loop's header, or a call that can return twice. }
    FMayRepeat: Boolean;
    FPending, FRoutines: TGlobals;
    { By routine: those that it calls, the callers that go on after it, and the globals that it writes. }
    FCallees, FCallers, FWritten: TChains;
    procedure Mark(Global: TGlobal);
    procedure NoteUse(User, Global: TGlobal);
    procedure MarkEscaping(Global: TGlobal);
    procedure NoteAccess(Routine: TRoutine; Address: TValue; IsWrite, IsSeen: Boolean);
    procedure NoteInstruction(Routine: TRoutine; Value: TValue; IsSeen: Boolean);
    procedure ScanRoutine(Routine: TRoutine);
    procedure MarkAll(const Defined: TGlobals; KeepsAll: Boolean);
    procedure FindSingleRuns;
    procedure SpreadWrites;
    procedure FindLevels;
  end;

procedure TSurvey.Mark(Global: TGlobal);
begin
  if FFacts.Globals.Items[Global].IsLive or not FIsDefined.Items[Global] then
    Exit;
  FFacts.Globals.Items[Global].IsLive := True;
  FPending.Add(Global);
end;

procedure TSurvey.NoteUse(User, Global: TGlobal);
begin
  if FFacts.Globals.Items[Global].OnlyUser = NoGlobal then
    FFacts.Globals.Items[Global].OnlyUser := User
  else if FFacts.Globals.Items[Global].OnlyUser <> User then
    FFacts.Globals.Items[Global].OnlyUser := ManyUsers;
  Mark(Global);
end;

procedure TSurvey.MarkEscaping(Global: TGlobal);
begin
  FFacts.Globals.Items[Global].Escapes := True;
  Mark(Global);
end;

procedure TSurvey.NoteAccess(Routine: TRoutine; Address: TValue; IsWrite, IsSeen: Boolean);
var
  Owner: TOwner;
begin
  Owner := FAddresses.OwnerOf(Address);
  if IsWrite and IsSeen and (Owner >= NoOwner) then
    FWritten.Add(Routine.Global, Owner);
  if Owner <= NoOwner then
    Exit;
  if IsWrite then
    FFacts.Globals.Items[Owner].IsWritten := True
  else if FFacts.Module.Globals[Owner].Kind = gkVariable then
    FLoadsVariable := True;
end;

{ IsSeen says whether the routine can return after the instruction, so that its caller sees what it did. }
procedure TSurvey.NoteInstruction(Routine: TRoutine; Value: TValue; IsSeen: Boolean);
var
  Instruction, Callee: PInstruction;
begin
  Instruction := Routine.At(Value);
  if Instruction^.Op in [opLoad..opZeroMemory] then
  begin
    NoteAccess(Routine, Instruction^.A, Instruction^.Op <> opLoad, IsSeen);
    if Instruction^.Op = opCopyMemory then
      NoteAccess(Routine, Instruction^.B, False, IsSeen);
    if (Instruction^.Flags and ifVolatile <> 0) and (FAddresses.OwnerOf(Instruction^.A) > NoOwner) then
      MarkEscaping(FAddresses.OwnerOf(Instruction^.A));
    Exit;
  end;
  { The runtime itself only sets the initial mode, which is a constant, and restores the mode through a mask. }
  if (Instruction^.Op = opIntrinsic) and (Instruction^.Intrinsic in [inSetFloatControl, inSetExtendedControl]) and
    not (Routine.At(Routine.ListItem(Value, 0))^.Op in [opConstant, opAnd]) then
    FFacts.SetsFloatMode := True;
  Callee := Routine.At(Instruction^.A);
  if (Callee^.Op = opGlobal) and (Callee^.C = 0) and (FFacts.Module.Globals[Callee^.A].Routine <> nil) then
  begin
    Inc(FFacts.Globals.Items[Callee^.A].CallCount);
    FFacts.Globals.Items[Callee^.A].RunsOnce := not FMayRepeat;
    FCallees.Add(Routine.Global, Callee^.A);
    if IsSeen then
      FCallers.Add(Callee^.A, Routine.Global);
    { What a callee writes just before it raises is not in its set, and a handler here lets the caller see that. }
    IsSeen := IsGuarded(Routine, Instruction^.Block);
  end;
  if IsSeen then
    FFacts.Globals.Items[Routine.Global].Writes := AllMemory;
end;

procedure TSurvey.ScanRoutine(Routine: TRoutine);
var
  Place, Index: Integer;
  Block: TBlock;
  Value: TValue;
  IsSeen: Boolean;
begin
  FRoutines.Add(Routine.Global);
  FFacts.Globals.Items[Routine.Global].Writes := 0;
  FLoadsVariable := False;
  FMayRepeat := Routine.CapturesContext;
  FFlow.FindOrder(Routine);
  FAddresses.Trace(Routine, FFlow);
  for Index := 0 to FAddresses.Escaped.Count - 1 do
    if FAddresses.Escaped.Items[Index] > NoOwner then
      MarkEscaping(FAddresses.Escaped.Items[Index]);
  for Place := 0 to FFlow.Order.Count - 1 do
  begin
    Block := FFlow.Order.Items[Place];
    FMayRepeat := FMayRepeat or FFlow.IsLoopHeader(Block);
    IsSeen := (Routine.Terminator(Block)^.Op <> opUnreachable) or (Routine.BlockAt(Block)^.Landing <> NoBlock);
    Value := Routine.BlockAt(Block)^.First;
    repeat
      for Index := 0 to Routine.OperandCount(Value) - 1 do
        if Routine.At(Routine.Operand(Value, Index))^.Op = opGlobal then
          NoteUse(Routine.Global, Routine.At(Routine.Operand(Value, Index))^.A);
      if Routine.At(Value)^.Op in [opLoad..opIntrinsic] then
        NoteInstruction(Routine, Value, IsSeen);
      Value := Routine.At(Value)^.Next;
    until Value = NoValue;
  end;
  if FLoadsVariable then
    FReaders.Add(Routine, FAddresses);
end;

{ A guarded relocation counts once its target is defined: that is all that the driver's marking has left open. }
procedure TSurvey.MarkAll(const Defined: TGlobals; KeepsAll: Boolean);
var
  Index: Integer;
  Global: TGlobalEntry;
begin
  for Index := 0 to Defined.Count - 1 do
    FIsDefined[Defined[Index]] := True;
  for Index := 0 to Defined.Count - 1 do
  begin
    Global := FFacts.Module.Globals[Defined[Index]];
    if (Global.Index = FFacts.Module.Entry) or (gfKeep in Global.Flags) or
      not (Global.Kind in [gkRoutine, gkConstant, gkVariable]) then
      MarkEscaping(Global.Index)
    else if KeepsAll then
      Mark(Global.Index);
  end;
  while FPending.Count > 0 do
  begin
    Global := FFacts.Module.Globals[FPending.Pop];
    if Global.Routine <> nil then
      ScanRoutine(Global.Routine)
    else if Global.Fragment <> nil then
      for Index := 0 to Global.Fragment.Relocations.Count - 1 do
        MarkEscaping(Global.Fragment.Relocations.Items[Index].Target);
  end;
end;

{ RunsOnce so far says that the last call seen lies before any loop. A routine is scanned after the one that marks it. }
procedure TSurvey.FindSingleRuns;
var
  Index: Integer;
  Facts: ^TGlobalFacts;
begin
  for Index := 0 to FRoutines.Count - 1 do
  begin
    Facts := @FFacts.Globals.Items[FRoutines[Index]];
    if FRoutines[Index] = FFacts.Module.Entry then
      Facts^.RunsOnce := Facts^.OnlyUser = NoGlobal
    else
      Facts^.RunsOnce := Facts^.RunsOnce and (Facts^.CallCount = 1) and not Facts^.Escapes and
        (Facts^.OnlyUser > NoGlobal) and FFacts.Globals.Items[Facts^.OnlyUser].RunsOnce;
  end;
end;

procedure TSurvey.SpreadWrites;
var
  Index, Link: Integer;
  Routine, Other: TGlobal;
  Writes: QWord;
begin
  for Index := 0 to FRoutines.Count - 1 do
  begin
    Routine := FRoutines[Index];
    Writes := FFacts.Globals.Items[Routine].Writes;
    Link := FWritten.Heads[Routine];
    while Link <> 0 do
    begin
      if FWritten.Values[Link] = NoOwner then
        Writes := Writes or ExposedMemory
      else
        Writes := Writes or FFacts.MemoryOf(FWritten.Values[Link]);
      Link := FWritten.Links[Link];
    end;
    FFacts.Globals.Items[Routine].Writes := Writes;
    FPending.Add(Routine);
  end;
  while FPending.Count > 0 do
  begin
    Routine := FPending.Pop;
    Writes := FFacts.Globals.Items[Routine].Writes;
    Link := FCallers.Heads[Routine];
    while Link <> 0 do
    begin
      Other := FCallers.Values[Link];
      if Writes and not FFacts.Globals.Items[Other].Writes <> 0 then
        FPending.Add(Other);
      FFacts.Globals.Items[Other].Writes := FFacts.Globals.Items[Other].Writes or Writes;
      Link := FCallers.Links[Link];
    end;
  end;
end;

{ A depth-first search that uses up FCallees. A level of zero means unseen, and one below zero means under way. }
procedure TSurvey.FindLevels;
var
  Index, Link: Integer;
  Routine, Callee: TGlobal;
begin
  for Index := 0 to FRoutines.Count - 1 do
  begin
    if FFacts.Globals.Items[FRoutines[Index]].Level = 0 then
      FPending.Add(FRoutines[Index]);
    while FPending.Count > 0 do
    begin
      Routine := FPending.Last;
      if FFacts.Globals.Items[Routine].Level = 0 then
        FFacts.Globals.Items[Routine].Level := -1;
      Link := FCallees.Heads[Routine];
      Callee := FCallees.Values[Link];
      if Link = 0 then
      begin
        FFacts.Globals.Items[Routine].Level := -FFacts.Globals.Items[Routine].Level;
        FPending.Pop;
      end
      else if (FFacts.Globals.Items[Callee].Level = 0) and FFacts.Globals.Items[Callee].IsLive then
        FPending.Add(Callee)
      else
      begin
        if FFacts.Globals.Items[Callee].Level >= -FFacts.Globals.Items[Routine].Level then
          FFacts.Globals.Items[Routine].Level := -FFacts.Globals.Items[Callee].Level - 1;
        FCallees.Heads[Routine] := FCallees.Links[Link];
      end;
    end;
  end;
end;

procedure SurveyProgram(Facts: TProgramFacts; const Defined: TGlobals; KeepsAll: Boolean);
var
  Survey: TSurvey;
  Unknown: TGlobalFacts;
  Count: Integer;
begin
  Count := Facts.Module.Globals.Count;
  Unknown := Default(TGlobalFacts);
  Unknown.Writes := AllMemory;
  Unknown.InlineSize := NotFrozen;
  Facts.Globals.Reset(Count, Unknown);
  Survey := TSurvey.Create;
  Survey.FFacts := Facts;
  Survey.FFlow := TFlow.Create;
  Survey.FAddresses := TAddresses.Create;
  Survey.FReaders := TReaderFinder.Create(Facts);
  Survey.FIsDefined.Reset(Count, False);
  Survey.FCallees.Reset(Count);
  Survey.FCallers.Reset(Count);
  Survey.FWritten.Reset(Count);
  Survey.MarkAll(Defined, KeepsAll);
  Survey.FReaders.Mark;
  Survey.FReaders.Free;
  Survey.FindSingleRuns;
  Survey.SpreadWrites;
  Survey.FindLevels;
  Survey.FAddresses.Free;
  Survey.FFlow.Free;
  Survey.Free;
end;

end.
