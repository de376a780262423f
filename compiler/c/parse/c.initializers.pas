{ Reads an initializer into a flat list of stores.

  Within a pair of braces, a stack of cursors says which part comes next: a designator sets it anew, a value descends
  until it meets a part that it can fill, and a part that is full gives way to the one that holds it. }
unit C.Initializers;

{$mode objfpc}{$H+}

interface

uses Base.Positions, Base.Vectors, C.Declarators, C.Tree, C.Types;

type
  { Part number Index of the aggregate at Offset. A range of elements goes up to LastIndex. }
  TCursor = record
    Typ: TType;
    Offset, Index, LastIndex: Int64;
  end;

  TInitials = record
    First, Last: PInitial;
    { Just past the start of the furthest store so far. }
    Reach: Int64;
    IsStatic: Boolean;
  end;

  TInitializerParser = class(TDeclaratorParser)
  private
    Cursors: specialize TVector<TCursor>;
    procedure Append(var List: TInitials; const Initial: TInitial; Shift: Int64 = 0);
    procedure Splice(var List: TInitials; Source: PInitial; Offset: Int64);
    procedure Store(var List: TInitials; Part: TInitial; Value: PExpression);
    procedure Descend(const Part: TInitial);
    procedure ParseMemberDesignator;
    procedure ParseIndexDesignator;
    procedure ParseDesignators(First: Integer);
    procedure RepeatRanges(var List: TInitials; Before: PInitial; First: Integer);
    procedure ParseExcess;
    function ParsePart(var List: TInitials; First: Integer): Int64;
    function ParseBraces(var List: TInitials; const Whole: TInitial): Int64;
  protected
    { Completes the symbol's type, if that is an array without a length. }
    procedure ParseInitializer(Symbol: TSymbol);
    { The same for a value that has been read, or for the braces that come next if it is nil. }
    procedure SetInitial(Symbol: TSymbol; Value: PExpression);
  end;

implementation

uses Base.Names, C.Constants, C.Tokens, C.Warnings;

const
  AggregateKinds = RowKinds + RecordKinds;

function IsStringFor(Typ: TType; Value: PExpression): Boolean;
begin
  Result := (Typ.Kind = tyArray) and (Typ.Base.Kind in IntegerKinds) and (Value^.Kind = ekSymbol)
    and (sfString in Value^.Symbol.Flags) and (Value^.Typ.Base.Size = Typ.Base.Size);
end;

function IsFull(const Cursor: TCursor): Boolean;
begin
  if Cursor.Typ.Kind in RowKinds then
    Result := (Cursor.Typ.Count <> Unknown) and (Cursor.Index >= Cursor.Typ.Count)
  else
    Result := Cursor.Index >= Cursor.Typ.Plain.Members.Count;
end;

{ An unnamed bit-field takes no value. }
procedure SkipPadding(var Cursor: TCursor);
begin
  while (Cursor.Index < Cursor.Typ.Plain.Members.Count) and (Cursor.Typ.Plain.Members[Cursor.Index].Name = NoName)
    and (Cursor.Typ.Plain.Members[Cursor.Index].Width <> NoWidth) do
    Inc(Cursor.Index);
  Cursor.LastIndex := Cursor.Index;
end;

procedure StepOn(var Cursor: TCursor);
begin
  Cursor.Index := Cursor.LastIndex + 1;
  if Cursor.Typ.Kind = tyUnion then
    Cursor.Index := Cursor.Typ.Plain.Members.Count;
  SkipPadding(Cursor);
end;

function PartAt(const Cursor: TCursor): TInitial;
var
  Member: TMember;
begin
  Result := Default(TInitial);
  if Cursor.Typ.Kind in RowKinds then
  begin
    Result.Typ := Cursor.Typ.Base;
    Result.Offset := Cursor.Offset + Cursor.Index * Result.Typ.Size;
    Exit;
  end;
  Member := Cursor.Typ.Plain.Members[Cursor.Index];
  Result.Typ := Member.Typ;
  Result.Offset := Cursor.Offset + Member.Offset;
  if Member.Width <> NoWidth then
    Result.BitField := Member;
end;

procedure TInitializerParser.Append(var List: TInitials; const Initial: TInitial; Shift: Int64);
var
  Added: PInitial;
begin
  Added := Translated.Arena.Duplicate(@Initial, SizeOf(TInitial));
  Added^.Next := nil;
  Inc(Added^.Offset, Shift);
  if List.Last = nil then
    List.First := Added
  else
    List.Last^.Next := Added;
  List.Last := Added;
  if Added^.Offset >= List.Reach then
    List.Reach := Added^.Offset + 1;
end;

procedure TInitializerParser.Splice(var List: TInitials; Source: PInitial; Offset: Int64);
begin
  while Source <> nil do
  begin
    Append(List, Source^, Offset);
    Source := Source^.Next;
  end;
end;

procedure TInitializerParser.Store(var List: TInitials; Part: TInitial; Value: PExpression);
var
  Symbol: TSymbol;
  Offset: Int64;
begin
  if IsStringFor(Part.Typ, Value) then
  begin
    if Part.Typ.Count = Unknown then
      Part.Typ := Value^.Typ
    else if Value^.Typ.Count > Part.Typ.Count + 1 then
      Warn(Options, wnExcessInitializers, Value^.Position, 'the string is too long for the array');
  end
  else if List.IsStatic and (Value^.Kind in [ekSymbol, ekLiteral]) and AreAlike(Part.Typ, Value^.Typ)
    and (sfInitialized in Value^.Symbol.Flags) and (Value^.Symbol.Flags * [sfStatic, sfWeak] = [sfStatic])
    and ((sfLiteral in Value^.Symbol.Flags) or (Value^.Typ.Qualifiers = quConst)) and (Part.BitField = nil) then
  begin
    Splice(List, Value^.Symbol.Initial, Part.Offset);
    Exit;
  end
  else
  begin
    Value := AsIfAssigned(Value, Part.Typ, 'the initializer');
    if List.IsStatic and not IsConstant(Value) and not IsComplexConstant(Value)
      and not FindAddress(Value, Symbol, Offset) then
      RejectTypes(Value^.Position, 'the initializer of a static object must be a constant', Value^.Typ);
  end;
  Part.Value := Value;
  Append(List, Part);
end;

procedure TInitializerParser.Descend(const Part: TInitial);
var
  Cursor: TCursor;
begin
  Cursor := Default(TCursor);
  Cursor.Typ := Part.Typ;
  Cursor.Offset := Part.Offset;
  SkipPadding(Cursor);
  Cursors.Add(Cursor);
end;

procedure TInitializerParser.ParseMemberDesignator;
var
  Index: Integer;
begin
  repeat
    if not Cursors.Last.Typ.Plain.Names.Find(Token.Name, Index) then
      Fail('a member of ' + TypeText(Cursors.Last.Typ));
    Cursors.Items[Cursors.Count - 1].Index := Index;
    Cursors.Items[Cursors.Count - 1].LastIndex := Index;
    if Cursors.Last.Typ.Plain.Members[Index].Name <> NoName then
      Break;
    Descend(PartAt(Cursors.Last));
  until False;
  Advance;
end;

procedure TInitializerParser.ParseIndexDesignator;
var
  Cursor: TCursor;
  Position: TPosition;
begin
  Cursor := Cursors.Last;
  if Cursor.Typ.Kind <> tyArray then
    Fail('a member of ' + TypeText(Cursor.Typ));
  Advance;
  Position := Token.Position;
  Cursor.Index := ParseInteger;
  Cursor.LastIndex := Cursor.Index;
  if Accept(tkEllipsis) then
    Cursor.LastIndex := ParseInteger;
  if (Cursor.Index < 0) or (Cursor.LastIndex < Cursor.Index) or (Cursor.LastIndex > High(Integer))
    or (Cursor.Typ.Count <> Unknown) and (Cursor.LastIndex >= Cursor.Typ.Count) then
    RejectTypes(Position, 'this index lies outside %', Cursor.Typ)
  else
    Cursors[Cursors.Count - 1] := Cursor;
  Expect(tkRightBracket);
end;

procedure TInitializerParser.ParseDesignators(First: Integer);
begin
  Cursors.Count := First + 1;
  repeat
    if Token.Kind = tkLeftBracket then
      ParseIndexDesignator
    else
    begin
      Accept(tkDot);
      ParseMemberDesignator;
    end;
    if not (Token.Kind in [tkDot, tkLeftBracket]) or IsFull(Cursors.Last) then
      Break;
    Descend(PartAt(Cursors.Last));
  until False;
  if not Accept(tkColon) then
    Accept(tkAssign);
end;

{ Copies the stores that follow Before to the other elements of each range. }
procedure TInitializerParser.RepeatRanges(var List: TInitials; Before: PInitial; First: Integer);
var
  Level: Integer;
  Index: Int64;
  Cursor: TCursor;
  Source, Last: PInitial;
begin
  for Level := Cursors.Count - 1 downto First do
  begin
    Cursor := Cursors[Level];
    Last := List.Last;
    Index := Cursor.Index;
    while (Index < Cursor.LastIndex) and (Last <> Before) do
    begin
      Inc(Index);
      Source := Before;
      repeat
        if Source = nil then
          Source := List.First
        else
          Source := Source^.Next;
        Append(List, Source^, (Index - Cursor.Index) * Cursor.Typ.Base.Size);
      until Source = Last;
    end;
    Cursors.Items[Level].Index := Cursor.LastIndex;
  end;
end;

procedure TInitializerParser.ParseExcess;
var
  Ignored: TInitials;
  Part: TInitial;
begin
  Warn(Options, wnExcessInitializers, Token.Position, 'there is no room for this value');
  Ignored := Default(TInitials);
  Part := Default(TInitial);
  Part.Typ := ArrayOf(Types.Basic[tyError], Unknown);
  if Token.Kind = tkLeftBrace then
    ParseBraces(Ignored, Part)
  else
    ParseAssignment;
end;

{ Returns how many elements of the outermost array are now filled. }
function TInitializerParser.ParsePart(var List: TInitials; First: Integer): Int64;
var
  Part: TInitial;
  Value: PExpression;
  Before: PInitial;
begin
  Before := List.Last;
  Part := PartAt(Cursors.Last);
  if Token.Kind = tkLeftBrace then
    ParseBraces(List, Part)
  else
  begin
    Value := ParseAssignment;
    if (Cursors.Last.Index = 0) and (Cursors.Count = First + 1) and IsStringFor(Cursors.Last.Typ, Value) then
    begin
      Part.Typ := Cursors.Last.Typ;
      Cursors.Items[First].LastIndex := Value^.Typ.Count - 1;
      Store(List, Part, Value);
      Exit(Value^.Typ.Count);
    end;
    while (Part.Typ.Kind in AggregateKinds) and not IsStringFor(Part.Typ, Value)
      and ((Part.Typ.Kind = tyArray) or (Part.Typ.Plain <> Value^.Typ.Plain))
      and ([Part.Typ.Kind, Value^.Typ.Kind] <> [tyVector]) do
    begin
      Descend(Part);
      if IsFull(Cursors.Last) then
        Exit(Cursors[First].LastIndex + 1);
      Part := PartAt(Cursors.Last);
    end;
    Store(List, Part, Value);
  end;
  RepeatRanges(List, Before, First);
  Result := Cursors[First].LastIndex + 1;
end;

{ Returns the number of elements, for an array. }
function TInitializerParser.ParseBraces(var List: TInitials; const Whole: TInitial): Int64;
var
  First: Integer;
  Filled: Int64;
begin
  Nest;
  Expect(tkLeftBrace);
  Result := 0;
  if (Whole.Offset < List.Reach) and (Whole.Typ.Kind in AggregateKinds) and Whole.Typ.IsComplete then
    Append(List, Whole);
  First := Cursors.Count;
  Descend(Whole);
  while Token.Kind <> tkRightBrace do
  begin
    if (Token.Kind in [tkDot, tkLeftBracket]) or (Token.Kind = tkIdentifier) and (Peek^.Kind = tkColon) then
      ParseDesignators(First);
    Filled := 1;
    if (Whole.Typ.Kind in AggregateKinds) and not IsFull(Cursors.Last) then
      Filled := ParsePart(List, First)
    else if (Whole.Typ.Kind <> tyError) and ((Whole.Typ.Kind in AggregateKinds) or (Result > 0)) then
      ParseExcess
    else if Token.Kind = tkLeftBrace then
      ParseBraces(List, Whole)
    else
      Store(List, Whole, ParseAssignment);
    if Filled > Result then
      Result := Filled;
    StepOn(Cursors.Items[Cursors.Count - 1]);
    while (Cursors.Count > First + 1) and IsFull(Cursors.Last) do
    begin
      Cursors.Pop;
      StepOn(Cursors.Items[Cursors.Count - 1]);
    end;
    if not Accept(tkComma) then
      Break;
  end;
  Expect(tkRightBrace);
  Cursors.Count := First;
  Dec(Nesting);
end;

procedure TInitializerParser.SetInitial(Symbol: TSymbol; Value: PExpression);
var
  List: TInitials;
  Whole: TInitial;
  Count: Int64;
begin
  List := Default(TInitials);
  List.IsStatic := sfStatic in Symbol.Flags;
  Whole := Default(TInitial);
  Whole.Typ := Symbol.Typ;
  if Symbol.Typ.IsVariable or not Symbol.Typ.IsComplete and (Symbol.Typ.Kind <> tyArray) then
    Whole.Typ := RejectTypes(Symbol.Position, 'an object of type % cannot be initialized', Symbol.Typ)^.Typ;
  if Value = nil then
    Count := ParseBraces(List, Whole)
  else
  begin
    Store(List, Whole, Value);
    Count := Value^.Typ.Count;
  end;
  if (Whole.Typ.Kind = tyArray) and (Whole.Typ.Count = Unknown) then
    Symbol.Typ := ArrayOf(Symbol.Typ.Base, Count);
  Symbol.Initial := List.First;
  Include(Symbol.Flags, sfInitialized);
end;

procedure TInitializerParser.ParseInitializer(Symbol: TSymbol);
begin
  if Token.Kind = tkLeftBrace then
    SetInitial(Symbol, nil)
  else
    SetInitial(Symbol, ParseAssignment);
end;

end.
