{ Strings, and what stands for one: characters, arrays of them and pointers to them.

  A literal of one character is a Char. Any other has the type AnsiString or UnicodeString, but takes whichever string
  type its use asks for. Wide constants become narrow as UTF-8. }
unit Check.Strings;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Checked, Model.Constants, Model.Symbols;

function TextLiteral(Node: PNode): PExpression;

function IsCharPointer(Typ: TType): Boolean;
{ A static or open array. }
function IsCharArray(Typ: TType): Boolean;
{ Whether it converts to a string. }
function IsTextual(Typ: TType): Boolean;
{ The size of a textual type's characters. }
function CharWidth(Typ: TType): Integer;
{ Whether it is a constant string or character. }
function IsLiteral(Value: PExpression): Boolean;
{ Such a constant as a text with characters of that size. }
function TextOfWidth(Value: PExpression; Width: Integer): TConstant;

{ From a textual value to a string or an array of characters, or from a literal to a pointer to characters. }
function ConvertText(Value: PExpression; Target: TType): PExpression;
{ The string type in which textual values are joined or compared. }
function CommonString(const Parts: array of PExpression): TType;
function Concatenate(const Parts: array of PExpression): PExpression;
function StringComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
{ The sign of the difference of two literals. }
function CompareLiterals(Left, Right: PExpression): Integer;

implementation

uses Base.Text, Syntax.Switches, Model.Types, Check.Nodes, Check.Ordinals, Check.State;

function TextLiteral(Node: PNode): PExpression;
var
  Value: TConstant;
  Typ: TType;
begin
  Value := NoConstant;
  Value.Kind := ckText;
  Value.Data := Node^.First;
  Value.Count := Node^.Value;
  Typ := Context.AnsiStringType;
  if nfWide in Node^.Flags then
  begin
    Value.Kind := ckWideText;
    Value.Count := Value.Count div 2;
    Typ := Context.UnicodeStringType;
  end;
  if Value.Count = 1 then
    Result := NewOrdinal(Value.CodeAt(0), Typ.Element)
  else
    Result := NewConstant(Value, Typ);
end;

function IsCharPointer(Typ: TType): Boolean;
begin
  Result := (Typ.Kind = tyPointer) and (Typ.Element <> nil) and (Typ.Element.Kind = tyChar);
end;

function IsCharArray(Typ: TType): Boolean;
begin
  Result := (Typ.Kind in [tyArray, tyOpenArray]) and (Typ.Element.Kind = tyChar);
end;

function IsTextual(Typ: TType): Boolean;
begin
  Result := (Typ.Kind in StringKinds + [tyChar]) or IsCharPointer(Typ) or IsCharArray(Typ);
end;

function CharWidth(Typ: TType): Integer;
begin
  if Typ.Kind = tyChar then
    Result := Typ.Size
  else
    Result := Typ.Element.Size;
end;

function IsLiteral(Value: PExpression): Boolean;
begin
  Result := IsTextConstant(Value) or ((Value^.Kind = ekConstant) and (Value^.Typ.Kind = tyChar));
end;

function LiteralLength(Value: PExpression): Integer;
begin
  Result := 1;
  if Value^.Typ.Kind <> tyChar then
    Result := Value^.Value^.Count;
end;

function LiteralCode(Value: PExpression; Index: Integer): Integer;
begin
  if Value^.Typ.Kind = tyChar then
    Result := Value^.Value^.Ordinal
  else
    Result := Value^.Value^.CodeAt(Index);
end;

procedure AddUtf8(var Builder: TTextBuilder; Code: Integer);
const
  Leads: array[0..3] of Byte = (0, $C0, $E0, $F0);
var
  Following: Integer;
begin
  Following := Ord(Code >= $80) + Ord(Code >= $800) + Ord(Code >= $10000);
  Builder.AddChar(Chr(Leads[Following] or (Code shr (6 * Following))));
  while Following > 0 do
  begin
    Dec(Following);
    Builder.AddChar(Chr($80 or ((Code shr (6 * Following)) and $3F)));
  end;
end;

procedure AddLiteral(var Builder: TTextBuilder; Value: PExpression; Width: Integer);
var
  Index, Code: Integer;
begin
  Index := 0;
  while Index < LiteralLength(Value) do
  begin
    Code := LiteralCode(Value, Index);
    Inc(Index);
    if (Width = 2) or (CharWidth(Value^.Typ) = 1) then
    begin
      Builder.AddChar(Chr(Code and $FF));
      if Width = 2 then
        Builder.AddChar(Chr(Code shr 8));
      Continue;
    end;
    if (Code shr 10 = $36) and (Index < LiteralLength(Value)) and (LiteralCode(Value, Index) shr 10 = $37) then
    begin
      Code := $10000 + (Code and $3FF) shl 10 + LiteralCode(Value, Index) and $3FF;
      Inc(Index);
    end;
    AddUtf8(Builder, Code);
  end;
end;

function JoinLiterals(const Parts: array of PExpression; First, Last, Width: Integer): TConstant;
var
  Builder: TTextBuilder;
  Index: Integer;
begin
  Builder.Clear;
  for Index := First to Last do
    AddLiteral(Builder, Parts[Index], Width);
  if Width = 2 then
    Result := WideTextConstant(Builder.ToText)
  else
    Result := TextConstant(Builder.ToText);
end;

function TextOfWidth(Value: PExpression; Width: Integer): TConstant;
begin
  if (Value^.Typ.Kind <> tyChar) and (CharWidth(Value^.Typ) = Width) then
    Result := Value^.Value^
  else
    Result := JoinLiterals([Value], 0, 0, Width);
end;

function ConvertLiteral(Value: PExpression; Target: TType): PExpression;
var
  Text: TConstant;
begin
  Text := TextOfWidth(Value, CharWidth(Target));
  if (Target.Kind = tyShortString) and (Text.Count > Target.High) then
    Text.Count := Target.High
  else if (Target.Kind = tyArray) and (Text.Count > Target.High - Target.Low + 1) then
    Text.Count := Target.High - Target.Low + 1;
  Result := NewConstant(Text, Target);
  Result^.Position := Value^.Position;
end;

function WasShort(Part: PExpression): Boolean;
begin
  Result := (Part^.Kind = ekConvert) and (Part^.Conversion = cvString) and (Part^.Left^.Typ.Kind = tyShortString);
end;

function HasOnlyShortParts(Joined: PExpression): Boolean;
var
  Index: Integer;
begin
  Result := (Joined^.Kind = ekConcat) and (Joined^.Typ.Kind = tyAnsiString);
  for Index := 0 to Joined^.Count - 1 do
    Result := Result and (IsLiteral(Joined^.Operands^[Index]) or (Joined^.Operands^[Index]^.Typ.Kind = tyChar) or
      WasShort(Joined^.Operands^[Index]));
end;

{ What is to be cut to a short string anyway can be joined as one, without the heap. }
function JoinedShort(Joined: PExpression): PExpression;
var
  Index: Integer;
begin
  Result := WithOperands(ekConcat, Context.ShortStringType, Joined^.Operands^[0..Joined^.Count - 1]);
  for Index := 0 to Result^.Count - 1 do
    if WasShort(Result^.Operands^[Index]) then
      Result^.Operands^[Index] := ConvertText(Result^.Operands^[Index]^.Left, Result^.Typ)
    else if Result^.Operands^[Index]^.Typ.Kind <> tyChar then
      Result^.Operands^[Index] := ConvertLiteral(Result^.Operands^[Index], Result^.Typ);
end;

function ConvertText(Value: PExpression; Target: TType): PExpression;
var
  Source: TType;
begin
  Source := Value^.Typ;
  if Source = Target then
    Result := Value
  else if (Target.CodePage = RawCodePage) and (Source.Kind = tyAnsiString) and (Source.CodePage <> 0) and
    (Here.Routine <> nil) then
    Result := Reinterpreted(Value, Target)
  else if IsLiteral(Value) then
    Result := ConvertLiteral(Value, Target)
  else if (Target.Kind = tyShortString) and HasOnlyShortParts(Value) then
    Result := ConvertText(JoinedShort(Value), Target)
  else if (Target.Kind = tyArray) and not (Source.Kind in StringKinds) then
    Result := ConvertText(ConvertText(Value, CommonString([Value, NewText('')])), Target)
  else if (Source.Kind = Target.Kind) and (Source.Size = Target.Size) and
    ((Source.CodePage = Target.CodePage) or (Target.CodePage = RawCodePage) or (Target.Kind = tyUnicodeString) or
    (Source.CodePage = RawCodePage)) then
    Result := Reinterpreted(Value, Target)
  else
    Result := NewConversion(cvString, Value, Target);
end;

{ Whether a part that is no counted string may be too long for a short one. }
function NeedsLongString(Part: PExpression): Boolean;
begin
  if IsLiteral(Part) then
    Result := LiteralLength(Part) > 255
  else
    Result := HasFeature(msAnsiStrings) and ((Part^.Typ.Kind in [tyPointer, tyOpenArray]) or
      ((Part^.Typ.Kind = tyArray) and (Part^.Typ.Size > 255)));
end;

function CommonString(const Parts: array of PExpression): TType;
var
  Part: PExpression;
  Counted: TType;
  HasShort, HasWideLiteral, IsLong: Boolean;
begin
  Counted := nil;
  HasShort := False;
  HasWideLiteral := False;
  IsLong := False;
  for Part in Parts do
    if IsLiteral(Part) then
    begin
      HasWideLiteral := HasWideLiteral or (CharWidth(Part^.Typ) = 2);
      IsLong := IsLong or NeedsLongString(Part);
    end
    else if CharWidth(Part^.Typ) = 2 then
      Exit(Context.UnicodeStringType)
    else if Part^.Typ.Kind <> tyAnsiString then
    begin
      HasShort := HasShort or (Part^.Typ.Kind = tyShortString);
      IsLong := IsLong or NeedsLongString(Part);
    end
    else if (Counted = nil) or (Counted.CodePage = Part^.Typ.CodePage) then
      Counted := Part^.Typ
    else
      Counted := Context.AnsiStringType;
  if Counted <> nil then
    Result := Counted
  else if HasWideLiteral then
    Result := Context.UnicodeStringType
  else if IsLong or (HasFeature(msAnsiStrings) and not HasShort) then
    Result := Context.AnsiStringType
  else
    Result := Context.ShortStringType;
end;

{ Joining and comparing read strings of any code page or capacity as they are. }
function AsPart(Value: PExpression; Typ: TType): PExpression;
begin
  if (Value^.Typ.Kind = tyAnsiString) and (Typ.Kind = tyAnsiString) and not IsLiteral(Value) then
    Result := Reinterpreted(Value, Typ)
  else
    Result := ConvertText(Value, Typ);
end;

function LastLiteral(const Parts: array of PExpression; First: Integer): Integer;
begin
  Result := First;
  while (Result < High(Parts)) and IsLiteral(Parts[Result + 1]) do
    Inc(Result);
end;

function JoinAs(const Parts: array of PExpression; Typ: TType): PExpression;
var
  Part: PExpression;
  Index, Last: Integer;
begin
  if LastLiteral(Parts, -1) = High(Parts) then
  begin
    if Typ.Kind = tyShortString then
      Typ := Context.AnsiStringType;
    Exit(NewConstant(JoinLiterals(Parts, 0, High(Parts), CharWidth(Typ)), Typ));
  end;
  Result := NewExpression(ekConcat, Typ);
  ReserveOperands(Result, Length(Parts));
  Result^.Count := 0;
  Index := 0;
  while Index <= High(Parts) do
  begin
    Part := Parts[Index];
    Last := Index;
    if IsLiteral(Part) then
      Last := LastLiteral(Parts, Index);
    if Last > Index then
      Part := NewConstant(JoinLiterals(Parts, Index, Last, CharWidth(Typ)), Typ);
    if (Part^.Typ.Kind <> tyChar) or (Part^.Typ.Size <> CharWidth(Typ)) then
      Part := AsPart(Part, Typ);
    Result^.Operands^[Result^.Count] := Part;
    Inc(Result^.Count);
    Index := Last + 1;
  end;
end;

{ Under $H+, a literal that is no character counts as an AnsiString. }
function IsShortPart(Part: PExpression): Boolean;
begin
  Result := (CharWidth(Part^.Typ) = 1) and not NeedsLongString(Part) and
    ((Part^.Typ.Kind <> tyAnsiString) or (IsLiteral(Part) and not HasFeature(msAnsiStrings)));
end;

{ As in fpc, a chain is typed from the left: the short parts that it starts with are cut to 255 characters first. }
function Concatenate(const Parts: array of PExpression): PExpression;
var
  Count, Index: Integer;
  Typ: TType;
  Rest: array of PExpression;
begin
  Count := 0;
  while (Count < Length(Parts)) and IsShortPart(Parts[Count]) do
    Inc(Count);
  Typ := CommonString(Parts);
  if (Count < Length(Parts)) and (Typ.Kind = tyShortString) then
    Typ := Context.AnsiStringType;
  if (Count < 2) or (Count = Length(Parts)) or (CommonString(Parts[0..Count - 1]).Kind <> tyShortString) then
    Exit(JoinAs(Parts, Typ));
  Rest := nil;
  SetLength(Rest, Length(Parts) - Count + 1);
  Rest[0] := JoinAs(Parts[0..Count - 1], Context.ShortStringType);
  for Index := 1 to High(Rest) do
    Rest[Index] := Parts[Count + Index - 1];
  Result := JoinAs(Rest, Typ);
end;

function CompareLiterals(Left, Right: PExpression): Integer;
var
  Index: Integer;
begin
  Index := 0;
  while (Index < LiteralLength(Left)) and (Index < LiteralLength(Right)) do
  begin
    Result := LiteralCode(Left, Index) - LiteralCode(Right, Index);
    if Result <> 0 then
      Exit;
    Inc(Index);
  end;
  Result := LiteralLength(Left) - LiteralLength(Right);
end;

function StringComparison(Operation: TOperation; Left, Right: PExpression): PExpression;
var
  Typ: TType;
begin
  if IsLiteral(Left) and IsLiteral(Right) then
    Exit(NewBoolean(Holds(Operation, CompareLiterals(Left, Right))));
  Typ := CommonString([Left, Right]);
  Result := NewComparison(Operation, AsPart(Left, Typ), AsPart(Right, Typ));
end;

end.
