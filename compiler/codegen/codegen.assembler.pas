{ Collects a routine's bytes, and turns them into a fragment once the sizes of its jumps are known.

  Jumps and alignment are gaps in the bytes. Each jump starts at its shortest and only ever grows, so relaxation ends.
  After a few rounds the jumps that are not settled yet take their longest form, which keeps the time linear. }
unit Codegen.Assembler;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Base.Buffers, Base.Positions, Base.Text, Base.Vectors, IR.Fragments;

const
  NoLabel = 0;
  { As the condition of a jump. }
  Always = -1;

type
  TLabel = Integer;

  { A place in the code: so many bytes and so many gaps from the start. }
  TPoint = record
    Offset, Gaps: Integer;
  end;

  TGap = record
    Offset, Size: Integer;
    { The sizes of this gap and all before it. }
    Total: Integer;
    { A gap with no target pads to Alignment, if that takes no more than Limit bytes. }
    Target: TLabel;
    Condition, Alignment, Limit: Integer;
  end;

  TMarkKind = (mkSymbol, mkLabel, mkLine, mkFrame, mkLanding);

  TMark = record
    Kind: TMarkKind;
    Relocation: TRelocationKind;
    Point: TPoint;
    Target: Integer;
    Position: TPosition;
    Addend: Int64;
  end;

  TAssembler = class
  private
    Gaps: specialize TVector<TGap>;
    Labels: specialize TVector<TPoint>;
    Marks: specialize TVector<TMark>;
    function Here: TPoint; inline;
    function OffsetOf(const Point: TPoint): Integer; inline;
    procedure AddGap(Target: TLabel; Condition, Alignment, Limit, Size: Integer);
    procedure AddMark(Kind: TMarkKind; Relocation: TRelocationKind; Target: Integer; Addend: Int64);
    procedure PlaceGaps;
    function GrowJumps(IsLastRound: Boolean): Boolean;
    procedure CopyBytes(var Output: TByteBuffer);
    procedure ApplyLanding(const Mark: TMark; Fragment: TFragment);
    procedure ApplyMarks(Fragment: TFragment; Owner: TGlobal);
  protected
    { The bytes for a jump that goes Distance from its own start. }
    function JumpSize(Condition: Integer; Distance: Integer): Integer; virtual; abstract;
    procedure WriteJump(var Output: TByteBuffer; Condition, Distance, Size: Integer); virtual; abstract;
    procedure WritePadding(var Output: TByteBuffer; Size: Integer); virtual; abstract;
    function JumpName(Condition: Integer): string; virtual; abstract;
  public
    Bytes: TByteBuffer;
    { The source of what is emitted now. }
    Position: TPosition;
    { Where the last label was bound. }
    LastBound: Integer;
    Landing: TLabel;
    Alignment: Integer;
    IsListing: Boolean;
    Listing: TTextBuilder;
    { Labels 1 to LabelCount exist from the start. }
    procedure Start(LabelCount: Integer);
    function NewLabel: TLabel;
    procedure Bind(Target: TLabel);
    procedure Jump(Condition: Integer; Target: TLabel);
    procedure Align(Boundary, Limit: Integer);
    { These two are for the field that is written next. }
    procedure ReferToSymbol(Kind: TRelocationKind; Target: TGlobal; Addend: Int64);
    procedure ReferToLabel(Kind: TRelocationKind; Target: TLabel; Addend: Int64);
    procedure MarkLine;
    procedure MarkFrame(Depth, SavedWords: Integer);
    { Exceptions from here on go to the label, or to the caller for NoLabel and for NoFrame. }
    procedure SetLanding(Target: TLabel);
    procedure List(const Text: string);
    function Finish(Owner: TGlobal): TFragment;
  end;

function LabelName(Target: TLabel): string;

implementation

const
  RoundLimit = 12;

function LabelName(Target: TLabel): string;
begin
  Result := '.L' + IntegerText(Target);
end;

function TAssembler.Here: TPoint;
begin
  Result.Offset := Bytes.Count;
  Result.Gaps := Gaps.Count - 1;
end;

function TAssembler.OffsetOf(const Point: TPoint): Integer;
begin
  Result := Point.Offset + Gaps.Items[Point.Gaps].Total;
end;

procedure TAssembler.Start(LabelCount: Integer);
begin
  Bytes.Clear;
  Gaps.Reset(1, Default(TGap));
  Labels.Resize(LabelCount + 1);
  Marks.Clear;
  Listing.Clear;
  Landing := NoLabel;
  Alignment := 1;
  LastBound := 0;
  Position := NoPosition;
end;

function TAssembler.NewLabel: TLabel;
begin
  Result := Labels.Add(Here);
end;

procedure TAssembler.List(const Text: string);
begin
  Listing.AddLine('    ' + Text);
end;

procedure TAssembler.Bind(Target: TLabel);

  procedure ListLabel;
  begin
    Listing.AddLine(LabelName(Target) + ':');
  end;

begin
  Labels.Items[Target] := Here;
  LastBound := Bytes.Count;
  if IsListing then
    ListLabel;
end;

procedure TAssembler.AddGap(Target: TLabel; Condition, Alignment, Limit, Size: Integer);
var
  Gap: TGap;

  procedure ListGap;
  begin
    if Target = NoLabel then
      List('.balign ' + IntegerText(Alignment))
    else
      List(JumpName(Condition) + ' ' + LabelName(Target));
  end;

begin
  Gap.Offset := Bytes.Count;
  Gap.Size := Size;
  Gap.Total := 0;
  Gap.Target := Target;
  Gap.Condition := Condition;
  Gap.Alignment := Alignment;
  Gap.Limit := Limit;
  Gaps.Add(Gap);
  if IsListing then
    ListGap;
end;

procedure TAssembler.Jump(Condition: Integer; Target: TLabel);
begin
  AddGap(Target, Condition, 0, 0, JumpSize(Condition, 0));
end;

procedure TAssembler.Align(Boundary, Limit: Integer);
begin
  AddGap(NoLabel, Always, Boundary, Limit, 0);
  if Boundary > Alignment then
    Alignment := Boundary;
end;

procedure TAssembler.AddMark(Kind: TMarkKind; Relocation: TRelocationKind; Target: Integer; Addend: Int64);
var
  Mark: TMark;
begin
  Mark.Kind := Kind;
  Mark.Relocation := Relocation;
  Mark.Point := Here;
  Mark.Target := Target;
  Mark.Position := Position;
  Mark.Addend := Addend;
  Marks.Add(Mark);
end;

procedure TAssembler.ReferToSymbol(Kind: TRelocationKind; Target: TGlobal; Addend: Int64);
begin
  AddMark(mkSymbol, Kind, Target, Addend);
end;

procedure TAssembler.ReferToLabel(Kind: TRelocationKind; Target: TLabel; Addend: Int64);
begin
  AddMark(mkLabel, Kind, Target, Addend);
end;

procedure TAssembler.MarkLine;
begin
  AddMark(mkLine, rkReference, 0, 0);
end;

procedure TAssembler.MarkFrame(Depth, SavedWords: Integer);
begin
  AddMark(mkFrame, rkReference, Depth, SavedWords);
end;

procedure TAssembler.SetLanding(Target: TLabel);

  procedure ListLanding;
  begin
    if Target <= NoLabel then
      List('# exceptions go to the caller')
    else
      List('# exceptions go to ' + LabelName(Target));
  end;

begin
  if Target = Landing then
    Exit;
  AddMark(mkLanding, rkReference, Target, 0);
  if IsListing and ((Target > NoLabel) or (Landing > NoLabel)) then
    ListLanding;
  Landing := Target;
end;

procedure TAssembler.PlaceGaps;
var
  Index, Total: Integer;
  Gap: ^TGap;
begin
  Total := 0;
  for Index := 1 to Gaps.Count - 1 do
  begin
    Gap := @Gaps.Items[Index];
    if Gap^.Target = NoLabel then
    begin
      Gap^.Size := -(Gap^.Offset + Total) and (Gap^.Alignment - 1);
      if Gap^.Size > Gap^.Limit then
        Gap^.Size := 0;
    end;
    Inc(Total, Gap^.Size);
    Gap^.Total := Total;
  end;
end;

function TAssembler.GrowJumps(IsLastRound: Boolean): Boolean;
var
  Index, Distance, Size: Integer;
  Gap: ^TGap;
begin
  Result := False;
  for Index := 1 to Gaps.Count - 1 do
  begin
    Gap := @Gaps.Items[Index];
    if Gap^.Target = NoLabel then
      Continue;
    Distance := OffsetOf(Labels.Items[Gap^.Target]) - (Gap^.Offset + Gaps.Items[Index - 1].Total);
    if IsLastRound then
      Distance := High(Integer);
    Size := JumpSize(Gap^.Condition, Distance);
    if Size > Gap^.Size then
    begin
      Gap^.Size := Size;
      Result := True;
    end;
  end;
end;

procedure TAssembler.CopyBytes(var Output: TByteBuffer);
var
  Index, Copied: Integer;
  Gap: ^TGap;
begin
  Output.Reserve(OffsetOf(Here) + 8);
  Bytes.Reserve(1);
  Copied := 0;
  for Index := 1 to Gaps.Count - 1 do
  begin
    Gap := @Gaps.Items[Index];
    Output.AddBytes(@Bytes.Bytes[Copied], Gap^.Offset - Copied);
    Copied := Gap^.Offset;
    if Gap^.Target = NoLabel then
      WritePadding(Output, Gap^.Size)
    else
      WriteJump(Output, Gap^.Condition, OffsetOf(Labels.Items[Gap^.Target]) - Output.Count, Gap^.Size);
  end;
  Output.AddBytes(@Bytes.Bytes[Copied], Bytes.Count - Copied);
end;

{ Ends the range that is open, if any, and opens the next. }
procedure TAssembler.ApplyLanding(const Mark: TMark; Fragment: TFragment);
var
  Range: TLandingRange;
begin
  if Landing <> NoLabel then
  begin
    Range := Fragment.Unwind.Landings.Pop;
    Range.Stop := OffsetOf(Mark.Point);
    if Range.Stop > Range.Start then
      Fragment.Unwind.Landings.Add(Range);
  end;
  Landing := Mark.Target;
  if Landing = NoLabel then
    Exit;
  Range.Start := OffsetOf(Mark.Point);
  Range.Stop := Range.Start;
  Range.Landing := NoFrame;
  if Landing <> NoFrame then
    Range.Landing := OffsetOf(Labels.Items[Landing]);
  Fragment.Unwind.Landings.Add(Range);
end;

procedure TAssembler.ApplyMarks(Fragment: TFragment; Owner: TGlobal);
var
  Index, Offset: Integer;
  Mark: ^TMark;
  Line: TLineMark;
  Frame: TFrameMark;
begin
  for Index := 0 to Marks.Count - 1 do
  begin
    Mark := @Marks.Items[Index];
    Offset := OffsetOf(Mark^.Point);
    case Mark^.Kind of
      mkSymbol:
        Fragment.Relocate(Offset, Mark^.Relocation, Mark^.Target, Mark^.Addend, Mark^.Position);
      mkLabel:
        if Mark^.Relocation = rkRelative32 then
          Fragment.Bytes.Patch32(Offset, OffsetOf(Labels.Items[Mark^.Target]) + Mark^.Addend - Offset)
        else
          Fragment.Relocate(Offset, Mark^.Relocation, Owner, OffsetOf(Labels.Items[Mark^.Target]) + Mark^.Addend,
            Mark^.Position);
      mkLine:
        begin
          Line.Offset := Offset;
          Line.Position := Mark^.Position;
          if (Fragment.Lines.Count > 0) and (Fragment.Lines.Last.Offset = Offset) then
            Fragment.Lines.Pop;
          Fragment.Lines.Add(Line);
        end;
      mkFrame:
        begin
          Frame.Offset := Offset;
          Frame.Depth := Mark^.Target;
          Frame.SavedWords := Mark^.Addend;
          if (Fragment.Frames.Count > 0) and (Fragment.Frames.Last.Offset = Offset) then
            Fragment.Frames.Pop;
          Fragment.Frames.Add(Frame);
        end;
      mkLanding:
        ApplyLanding(Mark^, Fragment);
    end;
  end;
end;

function TAssembler.Finish(Owner: TGlobal): TFragment;
var
  Rounds: Integer;
begin
  SetLanding(NoLabel);
  Rounds := 0;
  repeat
    PlaceGaps;
    Inc(Rounds);
  until not GrowJumps(Rounds = RoundLimit);
  Result := TFragment.Create(Alignment);
  CopyBytes(Result.Bytes);
  ApplyMarks(Result, Owner);
  if IsListing then
    Result.Listing := Listing.ToText;
end;

end.
