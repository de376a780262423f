{ TStrings: all that a list of strings can do, in terms of the five operations that a subclass supplies. }
unit Classes.Strings;

{$mode objfpc}{$H+}

interface

uses SysUtils, Types, Classes.Basics, Classes.Core;

type
  TStrings = class;

  IStringsAdapter = interface
    ['{739C2F34-52EC-11D0-9EA6-0020AF3D82DA}']
    procedure ReferenceStrings(S: TStrings);
    procedure ReleaseStrings;
  end;

  TStringsEnumerator = class
  private
    FStrings: TStrings;
    FPosition: Integer;
  public
    constructor Create(AStrings: TStrings);
    function GetCurrent: AnsiString;
    function MoveNext: Boolean;
    property Current: AnsiString read GetCurrent;
  end;

  TStringsOption = (soStrictDelimiter, soWriteBOM, soTrailingLineBreak, soUseLocale, soPreserveBOM);
  TStringsOptions = set of TStringsOption;
  TStringsFilterMethod = function(const S: AnsiString): Boolean of object;
  TStringsMapMethod = function(const S: AnsiString): AnsiString of object;
  TStringsForEachMethod = procedure(const S: AnsiString) of object;
  TStringsForEachMethodEx = procedure(const S: AnsiString; const Index: Integer) of object;
  TStringsForEachMethodExObj = procedure(const S: AnsiString; const Index: Integer; Obj: TObject) of object;
  TStringsReduceMethod = function(const Sofar, S: AnsiString): AnsiString of object;
  TMissingNameValueSeparatorAction = (mnvaValue, mnvaName, mnvaEmpty, mnvaError);

  TStrings = class(TPersistent)
  private
    FUpdateCount: Integer;
    FDelimiter, FQuoteChar, FNameValueSeparator: Char;
    FAlwaysQuote: Boolean;
    FMissingSeparator: TMissingNameValueSeparatorAction;
    FOptions: TStringsOptions;
    FLineBreak: AnsiString;
    FLineBreakStyle: TTextLineBreakStyle;
    FEncoding, FDefaultEncoding: TEncoding;
    function GetOption(Option: Integer): Boolean;
    procedure SetOption(Option: Integer; Value: Boolean);
    function GetSkipLastLineBreak: Boolean;
    procedure SetSkipLastLineBreak(Value: Boolean);
    function Joined(ADelimiter, Quote: Char; IsStrict: Boolean): AnsiString;
    procedure AddSplit(const S: AnsiString; ADelimiter, Quote: Char; IsStrict, ClearFirst: Boolean);
    procedure AddLines(const S: AnsiString; ClearFirst: Boolean);
    function GetCommaText: AnsiString;
    procedure SetCommaText(const Value: AnsiString);
    function GetName(Index: Integer): AnsiString;
    function GetValue(const Name: AnsiString): AnsiString;
    procedure SetValue(const Name, Value: AnsiString);
    function GetDefaultEncoding: TEncoding;
    procedure ReadData(Reader: TReader);
    procedure WriteData(Writer: TWriter);
  protected
    { Makes sure that Delimiter and its kin have their defaults, which NewInstance has seen to. }
    procedure CheckSpecialChars;
    procedure DefineProperties(Filer: TFiler); override;
    procedure Error(const Msg: AnsiString; Data: Integer);
    function Get(Index: Integer): AnsiString; virtual; abstract;
    function GetCount: Integer; virtual; abstract;
    function GetCapacity: Integer; virtual;
    function GetObject(Index: Integer): TObject; virtual;
    function GetTextStr: AnsiString; virtual;
    procedure Put(Index: Integer; const S: AnsiString); virtual;
    procedure PutObject(Index: Integer; AObject: TObject); virtual;
    procedure SetCapacity(NewCapacity: Integer); virtual;
    procedure SetTextStr(const Value: AnsiString); virtual;
    procedure SetUpdateState(Updating: Boolean); virtual;
    function DoCompareText(const S1, S2: AnsiString): PtrInt; virtual;
    function GetDelimitedText: AnsiString;
    procedure SetDelimitedText(const Value: AnsiString);
    function GetValueFromIndex(Index: Integer): AnsiString;
    procedure SetValueFromIndex(Index: Integer; const Value: AnsiString);
    property UpdateCount: Integer read FUpdateCount;
  public
    { The defaults are set here, since subclasses often do not call the inherited constructor. }
    class function NewInstance: TObject; override;
    constructor Create;
    procedure Clear; virtual; abstract;
    procedure Delete(Index: Integer); virtual; abstract;
    procedure Insert(Index: Integer; const S: AnsiString); virtual; abstract;
    function Add(const S: AnsiString): Integer; virtual; overload;
    function Add(const Pattern: AnsiString; const Args: array of const): Integer; overload;
    function AddObject(const S: AnsiString; AObject: TObject): Integer; virtual; overload;
    function AddPair(const Name, Value: AnsiString; AObject: TObject = nil): TStrings; overload;
    procedure AddStrings(Source: TStrings); virtual; overload;
    procedure AddStrings(Source: TStrings; ClearFirst: Boolean); overload;
    procedure AddStrings(const Source: array of AnsiString); virtual; overload;
    procedure AddStrings(const Source: array of AnsiString; ClearFirst: Boolean); overload;
    procedure SetStrings(Source: TStrings); virtual; overload;
    procedure SetStrings(const Source: array of AnsiString); overload;
    procedure AddText(const S: AnsiString); virtual;
    procedure AddCommaText(const S: AnsiString);
    procedure AddDelimitedText(const S: AnsiString); overload;
    procedure AddDelimitedText(const S: AnsiString; ADelimiter: Char; IsStrict: Boolean); overload;
    procedure Append(const S: AnsiString);
    procedure Assign(Source: TPersistent); override;
    procedure BeginUpdate;
    procedure EndUpdate;
    function Equals(Obj: TObject): Boolean; override; overload;
    procedure Exchange(Index1, Index2: Integer); virtual;
    function ExtractName(const S: AnsiString): AnsiString;
    function Filter(Wanted: TStringsFilterMethod): TStrings; overload;
    function Map(Change: TStringsMapMethod): TStrings; overload;
    procedure ForEach(Visit: TStringsForEachMethod); overload;
    function GetEnumerator: TStringsEnumerator;
    procedure GetNameValue(Index: Integer; out Name, Value: AnsiString);
    function GetText: PChar; virtual;
    procedure SetText(Chars: PChar); virtual;
    function IndexOf(const S: AnsiString): Integer; virtual; overload;
    function IndexOf(const S: AnsiString; Start: Integer): Integer; overload;
    function LastIndexOf(const S: AnsiString): Integer; overload;
    function IndexOfName(const Name: AnsiString): Integer; virtual;
    function IndexOfObject(AObject: TObject): Integer; virtual;
    procedure InsertObject(Index: Integer; const S: AnsiString; AObject: TObject);
    procedure LoadFromFile(const FileName: AnsiString); virtual; overload;
    procedure LoadFromFile(const FileName: AnsiString; AEncoding: TEncoding); virtual; overload;
    procedure LoadFromStream(Stream: TStream); virtual; overload;
    procedure LoadFromStream(Stream: TStream; AEncoding: TEncoding); virtual; overload;
    procedure SaveToFile(const FileName: AnsiString); virtual; overload;
    procedure SaveToFile(const FileName: AnsiString; AEncoding: TEncoding); virtual; overload;
    procedure SaveToStream(Stream: TStream); virtual; overload;
    procedure SaveToStream(Stream: TStream; AEncoding: TEncoding); virtual; overload;
    procedure Move(CurIndex, NewIndex: Integer); virtual;
    function Pop: AnsiString;
    function Shift: AnsiString;
    function ToStringArray: TStringArray; overload;
    procedure Filter(Wanted: TStringsFilterMethod; Target: TStrings); overload;
    procedure Map(Change: TStringsMapMethod; Target: TStrings); overload;
    procedure ForEach(Visit: TStringsForEachMethodEx); overload;
    procedure ForEach(Visit: TStringsForEachMethodExObj); overload;
    function Reduce(Combine: TStringsReduceMethod; const Start: AnsiString): AnsiString;
    function LastIndexOf(const S: AnsiString; Start: Integer): Integer; virtual; overload;
    function ToStringArray(First, Last: Integer): TStringArray; overload;
    function ToObjectArray(First, Last: Integer): TObjectDynArray; overload;
    function ToObjectArray: TObjectDynArray; overload;
    function AddObject(const Pattern: AnsiString; const Args: array of const; AObject: TObject): Integer; overload;
    procedure LoadFromStream(Stream: TStream; IgnoreEncoding: Boolean); overload;
    procedure SaveToStream(Stream: TStream; IgnoreEncoding: Boolean); overload;
    procedure LoadFromFile(const FileName: AnsiString; IgnoreEncoding: Boolean); overload;
    procedure SaveToFile(const FileName: AnsiString; IgnoreEncoding: Boolean); overload;
    procedure Fill(const Value: AnsiString; First, Last: Integer);
    procedure Reverse(Target: TStrings); overload;
    function Reverse: TStrings; overload;
    procedure Slice(First: Integer; Target: TStrings); overload;
    function Slice(First: Integer): TStrings; overload;
    property AlwaysQuote: Boolean read FAlwaysQuote write FAlwaysQuote;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property CommaText: AnsiString read GetCommaText write SetCommaText;
    property Count: Integer read GetCount;
    property DefaultEncoding: TEncoding read GetDefaultEncoding write FDefaultEncoding;
    property DelimitedText: AnsiString read GetDelimitedText write SetDelimitedText;
    property Delimiter: Char read FDelimiter write FDelimiter;
    property Encoding: TEncoding read FEncoding;
    property LineBreak: AnsiString read FLineBreak write FLineBreak;
    property MissingNameValueSeparatorAction: TMissingNameValueSeparatorAction read FMissingSeparator
      write FMissingSeparator;
    property Names[Index: Integer]: AnsiString read GetName;
    property NameValueSeparator: Char read FNameValueSeparator write FNameValueSeparator;
    property Objects[Index: Integer]: TObject read GetObject write PutObject;
    property Options: TStringsOptions read FOptions write FOptions;
    property QuoteChar: Char read FQuoteChar write FQuoteChar;
    property SkipLastLineBreak: Boolean read GetSkipLastLineBreak write SetSkipLastLineBreak;
    property StrictDelimiter: Boolean index Ord(soStrictDelimiter) read GetOption write SetOption;
    property Strings[Index: Integer]: AnsiString read Get write Put; default;
    property Text: AnsiString read GetTextStr write SetTextStr;
    property TextLineBreakStyle: TTextLineBreakStyle read FLineBreakStyle write FLineBreakStyle;
    property TrailingLineBreak: Boolean index Ord(soTrailingLineBreak) read GetOption write SetOption;
    property UseLocale: Boolean index Ord(soUseLocale) read GetOption write SetOption;
    property ValueFromIndex[Index: Integer]: AnsiString read GetValueFromIndex write SetValueFromIndex;
    property Values[const Name: AnsiString]: AnsiString read GetValue write SetValue;
    property WriteBOM: Boolean index Ord(soWriteBOM) read GetOption write SetOption;
  end;
  TStringsClass = class of TStrings;

implementation

uses Classes.Fields, Classes.Streams;

constructor TStringsEnumerator.Create(AStrings: TStrings);
begin
  FStrings := AStrings;
  FPosition := -1;
end;

function TStringsEnumerator.GetCurrent: AnsiString;
begin
  Result := FStrings[FPosition];
end;

function TStringsEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FStrings.Count;
end;

class function TStrings.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  with TStrings(Result) do
  begin
    FDelimiter := ',';
    FQuoteChar := '"';
    FNameValueSeparator := '=';
    FLineBreak := sLineBreak;
    FOptions := [soTrailingLineBreak, soUseLocale, soPreserveBOM];
  end;
end;

constructor TStrings.Create;
begin
end;

procedure TStrings.CheckSpecialChars;
begin
end;

procedure TStrings.Error(const Msg: AnsiString; Data: Integer);
begin
  raise EStringListError.CreateFmt(Msg, [Data]);
end;

function TStrings.GetOption(Option: Integer): Boolean;
begin
  Result := TStringsOption(Option) in FOptions;
end;

procedure TStrings.SetOption(Option: Integer; Value: Boolean);
begin
  Exclude(FOptions, TStringsOption(Option));
  if Value then
    Include(FOptions, TStringsOption(Option));
end;

function TStrings.GetSkipLastLineBreak: Boolean;
begin
  Result := not TrailingLineBreak;
end;

procedure TStrings.SetSkipLastLineBreak(Value: Boolean);
begin
  TrailingLineBreak := not Value;
end;

function TStrings.GetDefaultEncoding: TEncoding;
begin
  Result := FDefaultEncoding;
  if Result = nil then
    Result := TEncoding.Default;
end;

function TStrings.GetCapacity: Integer;
begin
  Result := Count;
end;

function TStrings.GetObject(Index: Integer): TObject;
begin
  Result := nil;
end;

procedure TStrings.PutObject(Index: Integer; AObject: TObject);
begin
end;

procedure TStrings.SetCapacity(NewCapacity: Integer);
begin
end;

procedure TStrings.SetUpdateState(Updating: Boolean);
begin
  if not Updating then
    FPONotifyObservers(Self, ooChange, nil);
end;

procedure TStrings.BeginUpdate;
begin
  if FUpdateCount = 0 then
    SetUpdateState(True);
  Inc(FUpdateCount);
end;

procedure TStrings.EndUpdate;
begin
  Dec(FUpdateCount, Ord(FUpdateCount > 0));
  if FUpdateCount = 0 then
    SetUpdateState(False);
end;

function TStrings.DoCompareText(const S1, S2: AnsiString): PtrInt;
begin
  if UseLocale then
    Exit(AnsiCompareText(S1, S2));
  Result := CompareText(S1, S2);
end;

procedure TStrings.Put(Index: Integer; const S: AnsiString);
var
  Kept: TObject;
begin
  Kept := Objects[Index];
  Delete(Index);
  InsertObject(Index, S, Kept);
end;

function TStrings.GetTextStr: AnsiString;
const
  Endings: array[TTextLineBreakStyle] of AnsiString = (#10, #13#10, #13);
var
  Index: Integer;
  Ending: AnsiString;
begin
  Ending := FLineBreak;
  if Ending = sLineBreak then
    Ending := Endings[FLineBreakStyle];
  Result := '';
  for Index := 0 to Count - 1 do
    Result := Result + Get(Index) + Ending;
  if not TrailingLineBreak then
    SetLength(Result, Length(Result) - Length(Ending));
end;

procedure TStrings.AddLines(const S: AnsiString; ClearFirst: Boolean);
var
  Next: SizeInt;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    Next := 1;
    while Next <= Length(S) do
      Add(TakeLine(S, FLineBreak, Next));
  finally
    EndUpdate;
  end;
end;

procedure TStrings.SetTextStr(const Value: AnsiString);
begin
  AddLines(Value, True);
end;

procedure TStrings.AddText(const S: AnsiString);
begin
  AddLines(S, False);
end;

function TStrings.GetText: PChar;
begin
  Result := StrNew(PChar(Text));
end;

procedure TStrings.SetText(Chars: PChar);
begin
  Text := Chars;
end;

function TStrings.Joined(ADelimiter, Quote: Char; IsStrict: Boolean): AnsiString;
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to Count - 1 do
    Result := Result + StringOfChar(ADelimiter, Ord(Index > 0)) +
      FieldText(Get(Index), ADelimiter, Quote, IsStrict, FAlwaysQuote or (Count = 1) and (Get(0) = ''));
end;

procedure TStrings.AddSplit(const S: AnsiString; ADelimiter, Quote: Char; IsStrict, ClearFirst: Boolean);
begin
  AddStrings(SplitFields(S, ADelimiter, Quote, IsStrict), ClearFirst);
end;

function TStrings.GetCommaText: AnsiString;
begin
  Result := Joined(',', '"', False);
end;

procedure TStrings.SetCommaText(const Value: AnsiString);
begin
  AddSplit(Value, ',', '"', StrictDelimiter, True);
end;

procedure TStrings.AddCommaText(const S: AnsiString);
begin
  AddSplit(S, ',', '"', StrictDelimiter, False);
end;

function TStrings.GetDelimitedText: AnsiString;
begin
  Result := Joined(FDelimiter, FQuoteChar, StrictDelimiter);
end;

procedure TStrings.SetDelimitedText(const Value: AnsiString);
begin
  AddSplit(Value, FDelimiter, FQuoteChar, StrictDelimiter, True);
end;

procedure TStrings.AddDelimitedText(const S: AnsiString);
begin
  AddDelimitedText(S, FDelimiter, StrictDelimiter);
end;

procedure TStrings.AddDelimitedText(const S: AnsiString; ADelimiter: Char; IsStrict: Boolean);
begin
  AddSplit(S, ADelimiter, FQuoteChar, IsStrict, False);
end;

function TStrings.ExtractName(const S: AnsiString): AnsiString;
begin
  Result := Copy(S, 1, Pos(FNameValueSeparator, S) - 1);
end;

procedure TStrings.GetNameValue(Index: Integer; out Name, Value: AnsiString);
var
  Place: SizeInt;
begin
  Value := Get(Index);
  Place := Pos(FNameValueSeparator, Value);
  Name := Copy(Value, 1, Place - 1);
  System.Delete(Value, 1, Place);
  if (Place > 0) or (FMissingSeparator = mnvaValue) then
    Exit;
  if FMissingSeparator = mnvaError then
    raise EStringListError.Create('No name=value pair at position ' + IntToStr(Index) + '.');
  if FMissingSeparator = mnvaName then
    Name := Value;
  Value := '';
end;

function TStrings.GetName(Index: Integer): AnsiString;
var
  Value: AnsiString;
begin
  GetNameValue(Index, Result, Value);
end;

function TStrings.GetValueFromIndex(Index: Integer): AnsiString;
var
  Name: AnsiString;
begin
  if Index >= 0 then
    GetNameValue(Index, Name, Result);
end;

procedure TStrings.SetValueFromIndex(Index: Integer; const Value: AnsiString);
begin
  if Value = '' then
    Delete(Index)
  else
    Put(Index, GetName(Index) + FNameValueSeparator + Value);
end;

function TStrings.GetValue(const Name: AnsiString): AnsiString;
begin
  Result := GetValueFromIndex(IndexOfName(Name));
end;

procedure TStrings.SetValue(const Name, Value: AnsiString);
var
  Index: Integer;
begin
  Index := IndexOfName(Name);
  if Index < 0 then
    Add(Name + FNameValueSeparator + Value)
  else
    Put(Index, Name + FNameValueSeparator + Value);
end;

function TStrings.Add(const S: AnsiString): Integer;
begin
  Result := Count;
  Insert(Result, S);
end;

function TStrings.Add(const Pattern: AnsiString; const Args: array of const): Integer;
begin
  Result := Add(Format(Pattern, Args));
end;

function TStrings.AddObject(const S: AnsiString; AObject: TObject): Integer;
begin
  Result := Add(S);
  Objects[Result] := AObject;
end;

function TStrings.AddPair(const Name, Value: AnsiString; AObject: TObject): TStrings;
begin
  AddObject(Name + FNameValueSeparator + Value, AObject);
  Result := Self;
end;

procedure TStrings.Append(const S: AnsiString);
begin
  Add(S);
end;

procedure TStrings.InsertObject(Index: Integer; const S: AnsiString; AObject: TObject);
begin
  Insert(Index, S);
  Objects[Index] := AObject;
end;

procedure TStrings.AddStrings(Source: TStrings; ClearFirst: Boolean);
var
  Index: Integer;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    for Index := 0 to Source.Count - 1 do
      AddObject(Source[Index], Source.Objects[Index]);
  finally
    EndUpdate;
  end;
end;

procedure TStrings.AddStrings(const Source: array of AnsiString; ClearFirst: Boolean);
var
  Index: Integer;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    for Index := 0 to High(Source) do
      Add(Source[Index]);
  finally
    EndUpdate;
  end;
end;

procedure TStrings.AddStrings(Source: TStrings);
begin
  AddStrings(Source, False);
end;

procedure TStrings.AddStrings(const Source: array of AnsiString);
begin
  AddStrings(Source, False);
end;

procedure TStrings.SetStrings(Source: TStrings);
begin
  AddStrings(Source, True);
end;

procedure TStrings.SetStrings(const Source: array of AnsiString);
begin
  AddStrings(Source, True);
end;

procedure TStrings.Assign(Source: TPersistent);
begin
  if not (Source is TStrings) then
    inherited Assign(Source)
  else if Source <> Self then
  begin
    FDelimiter := TStrings(Source).FDelimiter;
    FQuoteChar := TStrings(Source).FQuoteChar;
    FNameValueSeparator := TStrings(Source).FNameValueSeparator;
    FLineBreak := TStrings(Source).FLineBreak;
    FLineBreakStyle := TStrings(Source).FLineBreakStyle;
    FOptions := TStrings(Source).FOptions;
    SetStrings(TStrings(Source));
  end;
end;

function TStrings.Equals(Obj: TObject): Boolean;
var
  Index: Integer;
begin
  Result := (Obj is TStrings) and (TStrings(Obj).Count = Count);
  for Index := 0 to Count - 1 do
    Result := Result and (Get(Index) = TStrings(Obj)[Index]);
end;

procedure TStrings.Exchange(Index1, Index2: Integer);
var
  S: AnsiString;
  Kept: TObject;
begin
  S := Get(Index1);
  Kept := Objects[Index1];
  Put(Index1, Get(Index2));
  Objects[Index1] := Objects[Index2];
  Put(Index2, S);
  Objects[Index2] := Kept;
end;

{ The object is taken off first, since a list that owns it would free it. }
procedure TStrings.Move(CurIndex, NewIndex: Integer);
var
  S: AnsiString;
  Kept: TObject;
begin
  Get(NewIndex);
  S := Get(CurIndex);
  Kept := Objects[CurIndex];
  BeginUpdate;
  try
    Objects[CurIndex] := nil;
    Delete(CurIndex);
    InsertObject(NewIndex, S, Kept);
  finally
    EndUpdate;
  end;
end;

function TStrings.Filter(Wanted: TStringsFilterMethod): TStrings;
begin
  Result := TStringsClass(ClassType).Create;
  Filter(Wanted, Result);
end;

function TStrings.Map(Change: TStringsMapMethod): TStrings;
begin
  Result := TStringsClass(ClassType).Create;
  Map(Change, Result);
end;

procedure TStrings.ForEach(Visit: TStringsForEachMethod);
var
  S: AnsiString;
begin
  for S in Self do
    Visit(S);
end;

function TStrings.GetEnumerator: TStringsEnumerator;
begin
  Result := TStringsEnumerator.Create(Self);
end;

function TStrings.IndexOf(const S: AnsiString): Integer;
begin
  Result := IndexOf(S, 0);
end;

function TStrings.IndexOf(const S: AnsiString; Start: Integer): Integer;
begin
  for Result := Start to Count - 1 do
    if DoCompareText(Get(Result), S) = 0 then
      Exit;
  Result := -1;
end;

function TStrings.LastIndexOf(const S: AnsiString): Integer;
begin
  Result := LastIndexOf(S, -1);
end;

function TStrings.IndexOfName(const Name: AnsiString): Integer;
var
  Line: AnsiString;
  Place: SizeInt;
begin
  for Result := 0 to Count - 1 do
  begin
    Line := Get(Result);
    Place := Pos(FNameValueSeparator, Line);
    if (Place > 0) and (DoCompareText(Copy(Line, 1, Place - 1), Name) = 0) then
      Exit;
  end;
  Result := -1;
end;

function TStrings.IndexOfObject(AObject: TObject): Integer;
begin
  for Result := 0 to Count - 1 do
    if Objects[Result] = AObject then
      Exit;
  Result := -1;
end;

function TStrings.Pop: AnsiString;
begin
  if Count = 0 then
    Exit('');
  Result := Get(Count - 1);
  Delete(Count - 1);
end;

function TStrings.Shift: AnsiString;
begin
  if Count = 0 then
    Exit('');
  Result := Get(0);
  Delete(0);
end;

function TStrings.ToStringArray: TStringArray;
begin
  Result := ToStringArray(0, Count - 1);
end;

procedure TStrings.Fill(const Value: AnsiString; First, Last: Integer);
var
  Index: Integer;
begin
  for Index := First to Last + Count * Ord(Last < 0) do
    Strings[Index] := Value;
end;

procedure TStrings.Reverse(Target: TStrings);
var
  Index: Integer;
begin
  for Index := Count - 1 downto 0 do
    Target.Add(Strings[Index]);
end;

function TStrings.Reverse: TStrings;
begin
  Result := TStringsClass(ClassType).Create;
  Reverse(Result);
end;

procedure TStrings.Slice(First: Integer; Target: TStrings);
var
  Index: Integer;
begin
  for Index := First to Count - 1 do
    Target.Add(Strings[Index]);
end;

function TStrings.Slice(First: Integer): TStrings;
begin
  Result := TStringsClass(ClassType).Create;
  Slice(First, Result);
end;

procedure TStrings.Filter(Wanted: TStringsFilterMethod; Target: TStrings);
var
  S: AnsiString;
begin
  for S in Self do
    if Wanted(S) then
      Target.Add(S);
end;

procedure TStrings.Map(Change: TStringsMapMethod; Target: TStrings);
var
  S: AnsiString;
begin
  for S in Self do
    Target.Add(Change(S));
end;

procedure TStrings.ForEach(Visit: TStringsForEachMethodEx);
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    Visit(Get(Index), Index);
end;

procedure TStrings.ForEach(Visit: TStringsForEachMethodExObj);
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    Visit(Get(Index), Index, Objects[Index]);
end;

function TStrings.Reduce(Combine: TStringsReduceMethod; const Start: AnsiString): AnsiString;
var
  S: AnsiString;
begin
  Result := Start;
  for S in Self do
    Result := Combine(Result, S);
end;

function TStrings.LastIndexOf(const S: AnsiString; Start: Integer): Integer;
begin
  Inc(Start, Count * Ord(Start < 0));
  for Result := Start downto 0 do
    if (Result < Count) and (DoCompareText(Get(Result), S) = 0) then
      Exit;
  Result := -1;
end;

function TStrings.ToStringArray(First, Last: Integer): TStringArray;
var
  Index: Integer;
begin
  SetLength(Result, (Last - First + 1) * Ord(Last >= First));
  for Index := First to Last do
    Result[Index - First] := Get(Index);
end;

function TStrings.ToObjectArray(First, Last: Integer): TObjectDynArray;
var
  Index: Integer;
begin
  SetLength(Result, (Last - First + 1) * Ord(Last >= First));
  for Index := First to Last do
    Result[Index - First] := Objects[Index];
end;

function TStrings.ToObjectArray: TObjectDynArray;
begin
  Result := ToObjectArray(0, Count - 1);
end;

function TStrings.AddObject(const Pattern: AnsiString; const Args: array of const; AObject: TObject): Integer;
begin
  Result := AddObject(Format(Pattern, Args), AObject);
end;

{$include stringfiles.inc}

end.
