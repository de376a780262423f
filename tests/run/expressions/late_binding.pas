program LateBinding;
{$mode objfpc}{$H+}
uses SysUtils, Variants;
type
  TCounterType = class(TInvokeableVariantType)
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
      const Arguments: TVarDataArray): Boolean; override;
    function DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean; override;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean; override;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean; override;
  end;

procedure TCounterType.Clear(var V: TVarData);
begin
  SimplisticClear(V);
end;

procedure TCounterType.Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Dest := Source;
end;

function TCounterType.DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
  const Arguments: TVarDataArray): Boolean;
begin
  Result := Name = 'Between';
  if Result then
    Variant(Dest) := VarToStr(Variant(Arguments[0])) + IntToStr(V.VInteger) + VarToStr(Variant(Arguments[1]));
end;

function TCounterType.DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean;
begin
  Result := Name = 'Show';
  if Result then
    WriteLn('shown with ', Length(Arguments));
end;

function TCounterType.GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean;
begin
  Result := True;
  if Name = 'Count' then
    Variant(Dest) := V.VInteger
  else if Name = 'Itself' then
    Dest := V
  else
    Result := False;
end;

function TCounterType.SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
begin
  Result := Name = 'Count';
  V.VInteger := Variant(Value);
end;

var
  Counters: TCounterType;
  V: Variant;
  Text: string;
begin
  Counters := TCounterType.Create;
  TVarData(V).VType := Counters.VarType;
  V.Count := 4;
  V.Count := V.Count + 1;
  WriteLn(V.Itself.Count);
  Text := V.Between('<<', 2.5);
  WriteLn(Text);
  V.Show;
  V.Show(1, Text);
  V.Between(1, 2);
  try
    V.Absent;
  except
    on E: Exception do WriteLn(E.ClassName);
  end;
  V := 1;
  try
    Text := V.Count;
  except
    on E: Exception do WriteLn(E.ClassName);
  end;
end.
