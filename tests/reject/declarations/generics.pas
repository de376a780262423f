program Generics;
{$mode objfpc}
type
  generic TOwner<T: class> = class end;
  generic TUnused<T> = class
    Field: TMissing; // error: unknown identifier 'TMissing'
    procedure Bodiless; // error: has no body
  end;
  TWrong = specialize TOwner<LongInt>; // error: must be a class
  TTooMany = specialize TOwner<TObject, TObject>; // error: not a generic with that many
var
  Bare: TOwner; // error: must be specialized

procedure TUnused.Stray; begin end; // error: declares no method
begin
end.
