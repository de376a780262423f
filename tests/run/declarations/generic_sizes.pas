{ A record names a generic record of its own kind, and a condition asks for the size of a type parameter. }
{$mode delphi}
type
  TPair<K, V> = record
    Key: K;
    Value: V;
    function Size: Integer;
  end;
  TList<T> = record
    Items: array of T;
  end;
  TNode = record
    Number: Int64;
    Children: TList<TNode>;
  type
    TNamed = TPair<Int64, TNode>;
    TNamedArray = array of TNamed;
  end;

function TPair<K, V>.Size: Integer;
begin
  Result := {$if SizeOf(K) > 4} -1 {$else} SizeOf(K) {$endif};
end;

var
  Named: TNode.TNamedArray;
begin
  SetLength(Named, 2);
  Named[1].Value.Number := 7;
  SetLength(Named[1].Value.Children.Items, 3);
  WriteLn(Named[1].Size, ' ', Named[1].Value.Number, ' ', Length(Named[1].Value.Children.Items));
end.
