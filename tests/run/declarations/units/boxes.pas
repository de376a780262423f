unit Boxes;

{$mode objfpc}

interface

type
  generic TBox<T> = class
  private
    FValue: T;
  protected
    FCount: Integer;
  end;

implementation

end.
