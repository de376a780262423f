{ TStringBuilder. Strings already grow in place, so it is little more than one of them. Its indices start at zero. }
unit SysUtils.Builders;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TStringBuilder = class
  private
    FText: AnsiString;
    FCapacity, FMaxCapacity: Integer;
    procedure CheckRange(Index, Count: Integer);
    function GetChar(Index: Integer): Char;
    procedure SetChar(Index: Integer; Value: Char);
    function GetLength: Integer;
    procedure Resize(Value: Integer);
    function GetCapacity: Integer;
  public
    constructor Create(ACapacity: Integer = 64; AMaxCapacity: Integer = MaxInt); overload;
    constructor Create(const Value: AnsiString; ACapacity: Integer = 64); overload;
    function Append(const Value: AnsiString): TStringBuilder; overload;
    function Append(Value: Char): TStringBuilder; overload;
    function Append(Value: Char; Count: Integer): TStringBuilder; overload;
    function Append(const Value: AnsiString; Index, Count: Integer): TStringBuilder; overload;
    function Append(Value: Int64): TStringBuilder; overload;
    function Append(Value: QWord): TStringBuilder; overload;
    function Append(Value: Double): TStringBuilder; overload;
    function Append(Value: Boolean): TStringBuilder; overload;
    function Append(Value: TObject): TStringBuilder; overload;
    function Append(const Pattern: AnsiString; const Args: array of const): TStringBuilder; overload;
    function AppendFormat(const Pattern: AnsiString; const Args: array of const): TStringBuilder;
    function AppendLine(const Value: AnsiString = ''): TStringBuilder;
    function Insert(Index: Integer; const Value: AnsiString; Count: Integer = 1): TStringBuilder; overload;
    function Insert(Index: Integer; Value: Int64): TStringBuilder; overload;
    function Remove(Index, Count: Integer): TStringBuilder;
    function Replace(const OldValue, NewValue: AnsiString): TStringBuilder; overload;
    function Replace(const OldValue, NewValue: AnsiString; Index, Count: Integer): TStringBuilder; overload;
    procedure CopyTo(Index: Integer; var Target: array of Char; TargetIndex, Count: Integer);
    procedure Clear;
    function EnsureCapacity(ACapacity: Integer): Integer;
    function Equals(Other: TStringBuilder): Boolean; reintroduce;
    function ToString: AnsiString; overload; override;
    function ToString(Index, Count: Integer): AnsiString; reintroduce; overload;
    property Chars[Index: Integer]: Char read GetChar write SetChar; default;
    property Length: Integer read GetLength write Resize;
    property Capacity: Integer read GetCapacity write FCapacity;
    property MaxCapacity: Integer read FMaxCapacity;
  end;
  TAnsiStringBuilder = TStringBuilder;

implementation

uses SysUtils.Exceptions, SysUtils.Strings, SysUtils.Integers, SysUtils.Floats, SysUtils.Formats;

constructor TStringBuilder.Create(ACapacity, AMaxCapacity: Integer);
begin
  FCapacity := ACapacity;
  FMaxCapacity := AMaxCapacity;
end;

constructor TStringBuilder.Create(const Value: AnsiString; ACapacity: Integer);
begin
  Create(ACapacity);
  FText := Value;
end;

procedure TStringBuilder.CheckRange(Index, Count: Integer);
begin
  if (Index < 0) or (Count < 0) or (Index > Length - Count) then
    raise ERangeError.Create('List index (' + IntToStr(Index) + ') out of bounds');
end;

function TStringBuilder.GetChar(Index: Integer): Char;
begin
  CheckRange(Index, 1);
  Result := FText[Index + 1];
end;

procedure TStringBuilder.SetChar(Index: Integer; Value: Char);
begin
  CheckRange(Index, 1);
  FText[Index + 1] := Value;
end;

function TStringBuilder.GetLength: Integer;
begin
  Result := System.Length(FText);
end;

procedure TStringBuilder.Resize(Value: Integer);
begin
  Append(#0, Value - Length);
  SetLength(FText, Value);
end;

function TStringBuilder.GetCapacity: Integer;
begin
  Result := EnsureCapacity(Length);
end;

function TStringBuilder.EnsureCapacity(ACapacity: Integer): Integer;
begin
  if ACapacity > FCapacity then
    FCapacity := ACapacity;
  Result := FCapacity;
end;

function TStringBuilder.Append(const Value: AnsiString): TStringBuilder;
begin
  FText := FText + Value;
  Result := Self;
end;

function TStringBuilder.Append(Value: Char): TStringBuilder;
begin
  FText := FText + Value;
  Result := Self;
end;

function TStringBuilder.Append(Value: Char; Count: Integer): TStringBuilder;
begin
  Result := Append(StringOfChar(Value, Count));
end;

function TStringBuilder.Append(const Value: AnsiString; Index, Count: Integer): TStringBuilder;
begin
  Result := Append(Copy(Value, Index + 1, Count));
end;

function TStringBuilder.Append(Value: Int64): TStringBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TStringBuilder.Append(Value: QWord): TStringBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TStringBuilder.Append(Value: Double): TStringBuilder;
begin
  Result := Append(FloatToStr(Value));
end;

function TStringBuilder.Append(Value: Boolean): TStringBuilder;
begin
  Result := Append(BoolToStr(Value, True));
end;

function TStringBuilder.Append(Value: TObject): TStringBuilder;
begin
  Result := Append(Value.ToString);
end;

function TStringBuilder.Append(const Pattern: AnsiString; const Args: array of const): TStringBuilder;
begin
  Result := Append(Format(Pattern, Args));
end;

function TStringBuilder.AppendFormat(const Pattern: AnsiString; const Args: array of const): TStringBuilder;
begin
  Result := Append(Pattern, Args);
end;

function TStringBuilder.AppendLine(const Value: AnsiString): TStringBuilder;
begin
  Result := Append(Value).Append(sLineBreak);
end;

function TStringBuilder.Insert(Index: Integer; const Value: AnsiString; Count: Integer): TStringBuilder;
var
  Done: Integer;
begin
  CheckRange(Index, 0);
  for Done := 1 to Count do
    System.Insert(Value, FText, Index + 1);
  Result := Self;
end;

function TStringBuilder.Insert(Index: Integer; Value: Int64): TStringBuilder;
begin
  Result := Insert(Index, IntToStr(Value));
end;

function TStringBuilder.Remove(Index, Count: Integer): TStringBuilder;
begin
  CheckRange(Index, Count);
  Delete(FText, Index + 1, Count);
  Result := Self;
end;

function TStringBuilder.Replace(const OldValue, NewValue: AnsiString): TStringBuilder;
begin
  Result := Replace(OldValue, NewValue, 0, Length);
end;

function TStringBuilder.Replace(const OldValue, NewValue: AnsiString; Index, Count: Integer): TStringBuilder;
var
  Changed: AnsiString;
begin
  Changed := StringReplace(ToString(Index, Count), OldValue, NewValue, [rfReplaceAll]);
  Result := Remove(Index, Count).Insert(Index, Changed);
end;

procedure TStringBuilder.CopyTo(Index: Integer; var Target: array of Char; TargetIndex, Count: Integer);
begin
  CheckRange(Index, Count);
  if (TargetIndex < 0) or (Count > System.Length(Target) - TargetIndex) then
    raise ERangeError.CreateFmt('List index out of bounds (%d)', [TargetIndex]);
  Move(PChar(FText)[Index], Target[TargetIndex], Count);
end;

procedure TStringBuilder.Clear;
begin
  FText := '';
end;

function TStringBuilder.Equals(Other: TStringBuilder): Boolean;
begin
  Result := (Other <> nil) and (FText = Other.FText);
end;

function TStringBuilder.ToString: AnsiString;
begin
  Result := FText;
end;

function TStringBuilder.ToString(Index, Count: Integer): AnsiString;
begin
  CheckRange(Index, Count);
  Result := Copy(FText, Index + 1, Count);
end;

end.
