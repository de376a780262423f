{ The class TBuilder, which builds a TLetters: its declaration or, if Bodies is defined, its methods. }
{$ifndef Bodies}
  TBuilder = class
  private
    FText: TLetters;
    FCapacity, FMaxCapacity: Integer;
    procedure CheckRange(Index, Count: Integer);
    function GetChar(Index: Integer): TLetter;
    procedure SetChar(Index: Integer; Value: TLetter);
    function GetLength: Integer;
    procedure Resize(Value: Integer);
    function GetCapacity: Integer;
  public
    constructor Create(ACapacity: Integer = 64; AMaxCapacity: Integer = MaxInt); overload;
    constructor Create(const Value: TLetters; ACapacity: Integer = 64); overload;
    function Append(const Value: TLetters): TBuilder; overload;
    function Append(Value: TLetter): TBuilder; overload;
    function Append(Value: TLetter; Count: Integer): TBuilder; overload;
    function Append(const Value: TLetters; Index, Count: Integer): TBuilder; overload;
    function Append(Value: Int64): TBuilder; overload;
    function Append(Value: QWord): TBuilder; overload;
    function Append(Value: Double): TBuilder; overload;
    function Append(Value: Boolean): TBuilder; overload;
    function Append(Value: TObject): TBuilder; overload;
    function Append(const Pattern: TLetters; const Args: array of const): TBuilder; overload;
    function AppendFormat(const Pattern: TLetters; const Args: array of const): TBuilder;
    function AppendLine(const Value: TLetters = ''): TBuilder;
    function Insert(Index: Integer; const Value: TLetters; Count: Integer = 1): TBuilder; overload;
    function Insert(Index: Integer; Value: Int64): TBuilder; overload;
    function Append(const Value: array of TLetter): TBuilder; overload;
    function Append(const Value: array of TLetter; Index, Count: Integer): TBuilder; overload;
    function Insert(Index: Integer; const Value: array of TLetter; First, Count: Integer): TBuilder; overload;
    function Insert(Index: Integer; const Value: array of TLetter): TBuilder; overload;
    function Insert(Index: Integer; Value: TLetter): TBuilder; overload;
    function Insert(Index: Integer; Value: Boolean): TBuilder; overload;
    function Insert(Index: Integer; Value: Double): TBuilder; overload;
    function Insert(Index: Integer; Value: TObject): TBuilder; overload;
    function Remove(Index, Count: Integer): TBuilder;
    function Replace(const OldValue, NewValue: TLetters): TBuilder; overload;
    function Replace(const OldValue, NewValue: TLetters; Index, Count: Integer): TBuilder; overload;
    procedure CopyTo(Index: Integer; var Target: array of TLetter; TargetIndex, Count: Integer);
    procedure Clear;
    function EnsureCapacity(ACapacity: Integer): Integer;
    function Equals(Other: TBuilder): Boolean; reintroduce;
    function ToString: TLetters; overload; Overriding;
    function ToString(Index, Count: Integer): TLetters; reintroduce; overload;
    property Chars[Index: Integer]: TLetter read GetChar write SetChar; default;
    property Length: Integer read GetLength write Resize;
    property Capacity: Integer read GetCapacity write FCapacity;
    property MaxCapacity: Integer read FMaxCapacity;
  end;
{$else}
constructor TBuilder.Create(ACapacity, AMaxCapacity: Integer);
begin
  FCapacity := ACapacity;
  FMaxCapacity := AMaxCapacity;
end;

constructor TBuilder.Create(const Value: TLetters; ACapacity: Integer);
begin
  Create(ACapacity);
  FText := Value;
end;

procedure TBuilder.CheckRange(Index, Count: Integer);
begin
  if (Index < 0) or (Count < 0) or (Index > Length - Count) then
    raise ERangeError.Create('List index (' + IntToStr(Index) + ') out of bounds');
end;

function TBuilder.GetChar(Index: Integer): TLetter;
begin
  CheckRange(Index, 1);
  Result := FText[Index + 1];
end;

procedure TBuilder.SetChar(Index: Integer; Value: TLetter);
begin
  CheckRange(Index, 1);
  FText[Index + 1] := Value;
end;

function TBuilder.GetLength: Integer;
begin
  Result := System.Length(FText);
end;

procedure TBuilder.Resize(Value: Integer);
begin
  Append(TLetter(#0), Value - Length);
  SetLength(FText, Value);
end;

function TBuilder.GetCapacity: Integer;
begin
  Result := EnsureCapacity(Length);
end;

function TBuilder.EnsureCapacity(ACapacity: Integer): Integer;
begin
  if ACapacity > FCapacity then
    FCapacity := ACapacity;
  Result := FCapacity;
end;

function TBuilder.Append(const Value: TLetters): TBuilder;
begin
  FText := FText + Value;
  Result := Self;
end;

function TBuilder.Append(Value: TLetter): TBuilder;
begin
  FText := FText + Value;
  Result := Self;
end;

function TBuilder.Append(Value: TLetter; Count: Integer): TBuilder;
begin
  Result := Append(StringOfChar(Value, Count));
end;

function TBuilder.Append(const Value: TLetters; Index, Count: Integer): TBuilder;
begin
  Result := Append(Copy(Value, Index + 1, Count));
end;

function TBuilder.Append(Value: Int64): TBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TBuilder.Append(Value: QWord): TBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TBuilder.Append(Value: Double): TBuilder;
begin
  Result := Append(FloatToStr(Value));
end;

function TBuilder.Append(Value: Boolean): TBuilder;
begin
  Result := Append(BoolToStr(Value, True));
end;

function TBuilder.Append(Value: TObject): TBuilder;
begin
  Result := Append(Value.ToString);
end;

function TBuilder.Append(const Pattern: TLetters; const Args: array of const): TBuilder;
begin
  Result := Append(Formatted(Pattern, Args));
end;

function TBuilder.AppendFormat(const Pattern: TLetters; const Args: array of const): TBuilder;
begin
  Result := Append(Pattern, Args);
end;

function TBuilder.AppendLine(const Value: TLetters): TBuilder;
begin
  Result := Append(Value).Append(sLineBreak);
end;

function TBuilder.Insert(Index: Integer; const Value: TLetters; Count: Integer): TBuilder;
var
  Done: Integer;
begin
  CheckRange(Index, 0);
  for Done := 1 to Count do
    System.Insert(Value, FText, Index + 1);
  Result := Self;
end;

function TBuilder.Insert(Index: Integer; Value: Int64): TBuilder;
begin
  Result := Insert(Index, IntToStr(Value));
end;

function TBuilder.Remove(Index, Count: Integer): TBuilder;
begin
  CheckRange(Index, Count);
  Delete(FText, Index + 1, Count);
  Result := Self;
end;

function TBuilder.Replace(const OldValue, NewValue: TLetters): TBuilder;
begin
  Result := Replace(OldValue, NewValue, 0, Length);
end;

function TBuilder.Replace(const OldValue, NewValue: TLetters; Index, Count: Integer): TBuilder;
var
  Changed: TLetters;
begin
  Changed := Replaced(ToString(Index, Count), OldValue, NewValue, [rfReplaceAll]);
  Result := Remove(Index, Count).Insert(Index, Changed);
end;

procedure TBuilder.CopyTo(Index: Integer; var Target: array of TLetter; TargetIndex, Count: Integer);
begin
  CheckRange(Index, Count);
  if (TargetIndex < 0) or (Count > System.Length(Target) - TargetIndex) then
    raise ERangeError.CreateFmt('List index out of bounds (%d)', [TargetIndex]);
  Move(FText[Index + 1], Target[TargetIndex], Count * SizeOf(TLetter));
end;

procedure TBuilder.Clear;
begin
  FText := '';
end;

function TBuilder.Equals(Other: TBuilder): Boolean;
begin
  Result := (Other <> nil) and (FText = Other.FText);
end;

function TBuilder.ToString: TLetters;
begin
  Result := FText;
end;

function TBuilder.ToString(Index, Count: Integer): TLetters;
begin
  CheckRange(Index, Count);
  Result := Copy(FText, Index + 1, Count);
end;

function TBuilder.Append(const Value: array of TLetter): TBuilder;
begin
  Result := Insert(Length, Value);
end;

function TBuilder.Append(const Value: array of TLetter; Index, Count: Integer): TBuilder;
begin
  Result := Insert(Length, Value, Index, Count);
end;

function TBuilder.Insert(Index: Integer; const Value: array of TLetter; First, Count: Integer): TBuilder;
var
  Part: TLetters;
begin
  if (First < 0) or (Count < 0) or (Count > System.Length(Value) - First) then
    raise ERangeError.CreateFmt('List index (%d) out of bounds', [First]);
  SetLength(Part, Count);
  Move(Value[First], Pointer(Part)^, Count * SizeOf(TLetter));
  Result := Insert(Index, Part);
end;

function TBuilder.Insert(Index: Integer; const Value: array of TLetter): TBuilder;
begin
  Result := Insert(Index, Value, 0, System.Length(Value));
end;

function TBuilder.Insert(Index: Integer; Value: TLetter): TBuilder;
begin
  Result := Insert(Index, TLetters(Value));
end;

function TBuilder.Insert(Index: Integer; Value: Boolean): TBuilder;
begin
  Result := Insert(Index, BoolToStr(Value, True));
end;

function TBuilder.Insert(Index: Integer; Value: Double): TBuilder;
begin
  Result := Insert(Index, FloatToStr(Value));
end;

function TBuilder.Insert(Index: Integer; Value: TObject): TBuilder;
begin
  Result := Insert(Index, Value.ToString);
end;
{$endif}
