{ Write, Read, Str, Val and their kin, which become one call of the runtime for each argument.

  The helper is named after the argument's type: WriteSigned, StrDouble, ReadChar. docs/runtime.md lists them. }
unit Check.Transfers;

{$mode objfpc}{$H+}

interface

uses Syntax.Tree, Model.Builtins, Model.Checked;

function CheckTransfer(Builtin: TBuiltin; Arguments: PNode): PExpression;

implementation

uses Base.Sorting, Base.Text, Syntax.Switches, Model.Symbols, Model.Types, Check.Assignments, Check.Calls, Check.Casts,
  Check.Conversions, Check.Expressions, Check.Inquiries, Check.Names, Check.Nodes, Check.Ordinals, Check.Places,
  Check.Ranking, Check.Standard, Check.State, Check.Strings, Check.Values;

type
  { `Value:Width:Decimals`; the last two may be nil. }
  TItem = record
    Value, Width, Decimals: PExpression;
  end;

function CheckItem(Node: PNode): TItem;
begin
  Result := Default(TItem);
  if Node^.Kind = nkFormatted then
  begin
    Result.Value := CheckValue(Node^.Operand);
    Result.Width := CheckAs(Node^.Width, Context.SizeIntType);
    if Node^.Precision <> nil then
      Result.Decimals := CheckAs(Node^.Precision, Context.SizeIntType);
  end
  else
    Result.Value := CheckValue(Node);
end;

{ As 'red,green,blue=7,grey'. }
function EnumerationNames(Typ: TType): PExpression;
var
  Builder: TTextBuilder;
  Symbol: TSymbol;
  Next: Int64;
begin
  Builder.Clear;
  Next := 0;
  for Symbol in Typ.Host.Values do
  begin
    if Builder.Count > 0 then
      Builder.AddChar(',');
    Builder.Add(Symbol.Spelling);
    if TConstantSymbol(Symbol).Value.Ordinal <> Next then
      Builder.Add('=' + IntegerText(TConstantSymbol(Symbol).Value.Ordinal));
    Next := TConstantSymbol(Symbol).Value.Ordinal + 1;
  end;
  Result := NewText(Builder.ToText);
end;

{ The end of the helper's name for what Str takes, or ''. }
function NumberSuffix(Typ: TType): AnsiString;
const
  Integers: array[Boolean] of AnsiString = ('Unsigned', 'Signed');
begin
  case Typ.Kind of
    tyInteger: Result := Integers[IsSigned(Typ)];
    tyBoolean: Result := 'Boolean';
    tyEnum: Result := 'Enum';
    tyCurrency: Result := 'Currency';
    tyComp: Result := 'Extended';
    tyFloat:
      case Typ.Size of
        4: Result := 'Single';
        8: Result := 'Double';
      else
        Result := 'Extended';
      end;
  else
    Result := '';
  end;
end;

function WriteSuffix(Typ: TType): AnsiString;
begin
  if Typ.Kind = tyVariant then
    Exit('String');
  if not IsTextual(Typ) then
    Exit(NumberSuffix(Typ));
  if CharWidth(Typ) = 2 then
    Result := 'Unicode'
  else
    case Typ.Kind of
      tyChar: Result := 'Char';
      tyShortString: Result := 'Short';
      tyPointer: Result := 'PChar';
      tyAnsiString: Result := 'String';
    else
      if Typ.Low = 0 then
        Result := 'Chars'
      else
        Result := 'String';
    end;
end;

{ Calls a helper with Destination unless that is nil, and then with the parts of the item. }
function Format(const Helper: AnsiString; Destination: PExpression; const Item: TItem): PExpression;
const
  { That of 19 digits. }
  CompWidth = 27;
var
  Arguments: array[0..3] of PExpression;
  Count: Integer;

  procedure Add(Argument: PExpression);
  begin
    if Argument <> nil then
    begin
      Arguments[Count] := Argument;
      Inc(Count);
    end;
  end;

begin
  if (Item.Decimals <> nil) and not (Item.Value^.Typ.Kind in RealKinds) then
    Exit(WrongAt(Item.Decimals^.Position, 'only a real number can have a count of decimals'));
  Count := 0;
  Add(Destination);
  if Item.Value^.Typ.Kind = tyEnum then
  begin
    Add(AsInteger(Item.Value));
    Add(EnumerationNames(Item.Value^.Typ));
  end
  else
    Add(Item.Value);
  if (Item.Width = nil) and (Item.Value^.Typ.Kind = tyComp) and Context.Machine.HasExtended then
    Add(NewSize(CompWidth));
  Add(Item.Width);
  Add(Item.Decimals);
  Result := CallRuntime(Helper, Arguments[0..Count - 1]);
end;

{ Standard Pascal has other default widths and lower case, and cuts a text to its width. }
function WriteStandard(Destination: PExpression; Item: TItem; const Suffix: AnsiString): PExpression;
const
  IntegerWidth = 11;
  BooleanWidth = 5;
var
  Text: PExpression;
begin
  if (Item.Width = nil) and (Item.Value^.Typ.Kind = tyInteger) then
    Item.Width := NewSize(IntegerWidth);
  Text := Item.Value;
  if Text^.Typ.Kind in RealKinds then
    Result := CallStandard('WriteReal', [Destination, Format('Str' + Suffix, nil, Item)])
  else if (Text^.Typ.Kind in [tyInteger, tyEnum]) or (Item.Decimals <> nil) then
    Result := Format('Write' + Suffix, Destination, Item)
  else
  begin
    if Text^.Typ.Kind <> tyBoolean then
      Text := Convert(Text, Context.AnsiStringType);
    if Item.Width = nil then
      Item.Width := NewSize(BooleanWidth);
    Result := CallStandard('WriteField', [Destination, Text, Item.Width]);
  end;
end;

procedure WriteItem(Destination: PExpression; const Item: TItem; var Steps: TSteps);
var
  Suffix: AnsiString;
begin
  Suffix := WriteSuffix(Item.Value^.Typ);
  if Suffix = '' then
    Expected('a number, a string or another value that can be written', Item.Value)
  else if HasFeature(msIsoIo) and ((Item.Width <> nil) or not IsTextual(Item.Value^.Typ)) then
    Steps.Evaluate(WriteStandard(Destination, Item, Suffix))
  else
    Steps.Evaluate(Format('Write' + Suffix, Destination, Item));
end;

{ The helpers give the widest type of a family, and an ordinal as its number. }
function Store(Target, Value: PExpression): PStatement;
begin
  if Target^.Typ.Kind = tyEnum then
    Value := Resized(Value, Target^.Typ);
  Result := Assignment(Target, Value);
end;

function ReadNumber(Source: PExpression; Typ: TType): PExpression;
begin
  case Typ.Kind of
    tyInteger: Result := CallRuntime('Read' + NumberSuffix(Typ), [Source]);
    tyEnum: Result := CallRuntime('ReadEnum', [Source, EnumerationNames(Typ)]);
    tyFloat, tyCurrency, tyComp: Result := CallRuntime('ReadFloat', [Source]);
  else
    Result := nil;
  end;
end;

function ReadStandard(Source: PExpression; Typ: TType): PExpression;
begin
  case Typ.Kind of
    tyInteger: Result := CallStandard('ReadWhole', [Source]);
    tyChar: Result := CallStandard('ReadCharacter', [Source]);
  else
    Result := CallStandard('ReadReal', [Source]);
  end;
end;

procedure ReadItem(Source, Target: PExpression; var Steps: TSteps);
const
  Characters: array[1..2] of AnsiString = ('ReadChar', 'ReadWideChar');
var
  Typ: TType;
  Value: PExpression;
begin
  Typ := Target^.Typ;
  Target := Repeatable(UsePlace(Target, puAssign), Steps);
  if IsWrong(Target) then
    Exit;
  if HasFeature(msIsoIo) and (Typ.Kind in [tyInteger, tyChar, tyFloat]) then
    Value := ReadStandard(Source, Typ)
  else if Typ.Kind = tyChar then
    Value := CallRuntime(Characters[Typ.Size], [Source])
  else if Typ.Kind = tyShortString then
    Value := CallRuntime('ReadShort', [Source, HighOf(Target)])
  else if Typ.Kind = tyUnicodeString then
    Value := CallRuntime('ReadUnicode', [Source])
  else
    Value := ReadNumber(Source, Typ);
  if Value <> nil then
    Steps.Add(Store(Target, Value))
  else if Typ.Kind = tyAnsiString then
    Steps.Evaluate(CallRuntime('ReadString', [Source, Target]))
  else if IsCharArray(Typ) then
    Steps.Evaluate(CallRuntime('ReadChars', [Source, Target]))
  else
    Expected('a number, a string or another variable that can be read', Target);
end;

procedure TransferThroughBuffer(Builtin: TBuiltin; Channel: PExpression; Node: PNode; var Steps: TSteps);
begin
  if Builtin = biRead then
  begin
    Steps.Add(Assignment(CheckDesignator(Node), BufferVariable(Channel)));
    Steps.Evaluate(CallStandard('Get', [Channel]));
  end
  else
  begin
    Steps.Add(Assignment(BufferVariable(Channel), CheckOperand(Node)));
    Steps.Evaluate(CallStandard('Put', [Channel]));
  end;
end;

procedure TransferRecord(Builtin: TBuiltin; Channel: PExpression; Node: PNode; var Steps: TSteps);
var
  Value: PExpression;
begin
  if Builtin = biRead then
  begin
    Value := CheckOperand(Node);
    if not EqualTypes(Value^.Typ, Channel^.Typ.Element) then
      Value := Mismatch(Value, Channel^.Typ.Element);
    Steps.Evaluate(CallRuntime('ReadRecord', [Channel, Value]));
    Exit;
  end;
  Value := CheckAs(Node, Channel^.Typ.Element);
  if not IsPlace(Value) then
    Value := Steps.Hold(Value);
  Steps.Evaluate(CallRuntime('WriteRecord', [Channel, Value]));
end;

function TransferRecords(Builtin: TBuiltin; Channel: PExpression; Node: PNode): PExpression;
var
  Steps: TSteps;
begin
  if not (Builtin in [biRead, biWrite]) or (Channel^.Typ.Element = nil) then
    Exit(Expected('a text file', Channel));
  if Node = nil then
    Exit(Wrong('a typed file needs something to read or write'));
  Steps.Clear;
  Channel := Pinned(Channel, Steps);
  while Node <> nil do
  begin
    if (tfHasWindow in Channel^.Typ.Flags) and HasFeature(msIsoIo) then
      TransferThroughBuffer(Builtin, Channel, Node, Steps)
    else
      TransferRecord(Builtin, Channel, Node, Steps);
    Node := Node^.Next;
  end;
  Result := WithIoCheck(Steps.Yield(nil));
end;

procedure TransferItem(Writes: Boolean; Channel: PExpression; const Item: TItem; var Steps: TSteps);
begin
  if Writes then
    WriteItem(Channel, Item, Steps)
  else if Item.Width <> nil then
    WrongAt(Item.Width^.Position, 'a width cannot be given for reading')
  else
    ReadItem(Channel, Item.Value, Steps);
end;

procedure TransferItems(Writes: Boolean; Channel: PExpression; Node: PNode; var Steps: TSteps);
begin
  while Node <> nil do
  begin
    TransferItem(Writes, Channel, CheckItem(Node), Steps);
    Node := Node^.Next;
  end;
end;

function TransferText(Builtin: TBuiltin; Arguments: PNode): PExpression;
const
  Standard: array[Boolean] of AnsiString = ('Input', 'Output');
var
  Steps: TSteps;
  First: TItem;
  Channel: PExpression;
  Writes: Boolean;
  Position: Integer;
begin
  Steps.Clear;
  Position := Here.Position;
  Writes := Builtin in [biWrite, biWriteLn];
  First := Default(TItem);
  if Arguments <> nil then
  begin
    First := CheckItem(Arguments);
    Arguments := Arguments^.Next;
    if First.Value^.Typ.Kind = tyFile then
      Exit(TransferRecords(Builtin, First.Value, Arguments));
  end;
  if (First.Value <> nil) and (First.Value^.Typ.Kind = tyText) and (First.Width = nil) then
    Channel := Pinned(First.Value, Steps)
  else
  begin
    Channel := VariableValue(Context.RuntimeSymbol(Standard[Writes]) as TVariableSymbol);
    if First.Value <> nil then
      TransferItem(Writes, Channel, First, Steps);
  end;
  TransferItems(Writes, Channel, Arguments, Steps);
  Here.Position := Position;
  case Builtin of
    biWrite: Steps.Evaluate(CallRuntime('WriteEnd', [Channel]));
    biWriteLn: Steps.Evaluate(CallRuntime('WriteLineEnd', [Channel]));
    biReadLn: Steps.Evaluate(CallRuntime('ReadLineEnd', [Channel]));
  end;
  Result := WithIoCheck(Steps.Yield(nil));
end;

function TransferString(Writes: Boolean; Arguments: PNode): PExpression;
var
  Steps: TSteps;
  Channel, Subject: PExpression;
begin
  Steps.Clear;
  Subject := CheckValue(Arguments);
  if not IsTextual(Subject^.Typ) or (Writes and not (Subject^.Typ.Kind in StringKinds)) then
    Exit(Expected('a string', Subject));
  Channel := NewTemporary(Context.TextType);
  if Writes then
    Steps.Evaluate(CallRuntime('BeginWriteStr', [Channel]))
  else
    Steps.Evaluate(CallRuntime('BeginReadStr', [Channel, Subject]));
  TransferItems(Writes, Channel, Arguments^.Next, Steps);
  if Writes then
    Steps.Add(Assignment(Subject, CallRuntime('EndWriteStr', [Channel])))
  else
    Steps.Evaluate(CallRuntime('EndReadStr', [Channel]));
  Result := Steps.Yield(nil);
  if not Writes then
    Result := WithIoCheck(Result);
end;

function CheckStr(Arguments: PNode): PExpression;
var
  Steps: TSteps;
  Item: TItem;
  Target: PExpression;
begin
  Steps.Clear;
  Item := CheckItem(Arguments);
  Target := CheckValue(Arguments^.Next);
  if NumberSuffix(Item.Value^.Typ) = '' then
    Exit(Expected('a number, a Boolean or an enumeration', Item.Value));
  if not (Target^.Typ.Kind in StringKinds) and not IsCharArray(Target^.Typ) then
    Exit(Expected('a string', Target));
  { As a plain string, the text takes on the target's code page. }
  Steps.Add(Assignment(Target,
    Convert(Format('Str' + NumberSuffix(Item.Value^.Typ), nil, Item), Context.AnsiStringType)));
  Result := Steps.Yield(nil);
end;

function CheckVal(Arguments: PNode): PExpression;
var
  Steps: TSteps;
  Source, Target, Code, Value: PExpression;
  Typ: TType;
begin
  Steps.Clear;
  Source := CheckOperand(Arguments);
  Target := CheckValue(Arguments^.Next);
  Typ := Target^.Typ;
  Code := NewTemporary(Context.SizeIntType);
  case Typ.Kind of
    tyInteger, tyCurrency: Value := CallRuntime('Val' + NumberSuffix(Typ), [Source, NewSize(Typ.Size), Code]);
    tyFloat: Value := CallRuntime('ValFloat', [Source, NewSize(Typ.Size), Code]);
    tyComp: Value := CallRuntime('ValFloat', [Source, NewSize(Context.ExtendedType.Size), Code]);
    tyEnum: Value := CallRuntime('ValEnum', [Source, EnumerationNames(Typ), Code]);
  else
    Exit(Expected('a variable of a number or an enumeration', Target));
  end;
  Steps.Add(Store(Target, Value));
  if Arguments^.Next^.Next <> nil then
  begin
    Target := CheckValue(Arguments^.Next^.Next);
    if Target^.Typ.Kind <> tyInteger then
      Exit(Expected('an integer variable', Target));
    Steps.Add(Assignment(Target, Resized(Code, Target^.Typ)));
  end;
  Result := Steps.Yield(nil);
end;

function CheckTransfer(Builtin: TBuiltin; Arguments: PNode): PExpression;
begin
  case Builtin of
    biWriteStr, biReadStr: Result := TransferString(Builtin = biWriteStr, Arguments);
    biStr: Result := CheckStr(Arguments);
    biVal: Result := CheckVal(Arguments);
  else
    Result := TransferText(Builtin, Arguments);
  end;
end;

end.
