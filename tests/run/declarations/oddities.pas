{$mode objfpc}{$H+}{$modeswitch advancedrecords}
{$if declared(RawByteString)} {$error System is not loaded yet} {$endif}
const
  Version = 18.5;
type
  Stat = LongInt;
  TValue = record
    Text: string;
    function Joined(const Others: array of TValue): string;
  end;
  TBase = class
    procedure Run; virtual;
    procedure Count(Limit: LongInt = 3); virtual; abstract;
  end;
  TChild = class(TBase)
    procedure Run; override;
    procedure Count(Limit: LongInt); overload; override;
  end;

procedure TChild.Count(Limit: LongInt);
begin
  WriteLn(Limit);
end;

procedure Forget(var Instance: TObject);
begin
  Instance := nil;
end;

function TValue.Joined(const Others: array of TValue): string;
begin
  Result := Text + Others[0].Text;
end;

procedure TBase.Run;
begin
  WriteLn('base');
end;

procedure TChild.Run;
begin
  WriteLn('child');
end;

procedure Outer(First: LongInt = 1; const Rest: array of Byte);
  procedure Stat;
  begin
  end;
  procedure Show(Value: Stat);
  begin
    WriteLn(Value + Length(Rest));
  end;
begin
  Show(First);
end;

var
  Value: TValue;
  Kind: class of TBase;
  Child: TBase;
  Whole: Comp;
  Action: procedure(var Instance: TObject) = @Forget;
begin
  {$if (Version >= 18) and (Version + 1 > 19.25) and (FPC_VERSION = 3.0) and not (Version < 9.0)}
  WriteLn('recent');
  {$endif}
  Value.Text := 'ab';
  WriteLn(Value.Joined([Value]));
  Outer(2, [1, 2]);
  Kind := TChild;
  Child := Kind.Create;
  WriteLn(TMethod(@Kind.Run).Code = TMethod(@Child.Run).Code, Kind.UnitName);
  TChild(Child).Count;
  Action(Child);
  WriteLn(Child = nil);
  Whole := 12345;
  WriteLn(Whole:0:0);
end.
