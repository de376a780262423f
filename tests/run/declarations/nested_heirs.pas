{ In a generic, pointers to one type are one argument, and a nested class may descend from the generic itself. }
program Nested_Heirs;
{$mode delphi}
type
  TCursor<T> = class
    Current: T;
  end;
  TBase<T> = class
  public type
    PT = ^T;
  public
    function Cursor: TCursor<PT>; virtual; abstract;
  end;
  TStore<T> = class(TBase<T>)
  public type
    PItem = ^T;
    TKin = class(TStore<T>);
  public
    Items: array[0..1] of T;
    function Cursor: TCursor<PItem>; override;
  end;
  TPair = array[0..1] of AnsiString;

function TStore<T>.Cursor: TCursor<PItem>;
begin
  Result := TCursor<PItem>.Create;
  Result.Current := @Items[1];
end;

var
  Store: TStore<AnsiString>;
  Pairs: array[0..1] of TPair;
begin
  Store := TStore<AnsiString>.Create;
  Store.Items[1] := 'second';
  WriteLn(TBase<AnsiString>(Store).Cursor.Current^);
  Pairs[1][1] := 'last';
  Finalize(Pairs[0], 2);
  WriteLn(Length(Pairs[1][1]));
end.
