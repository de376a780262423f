{ A record may hold a generic class of its own kind, and a table of itself. }
{ only: lathe }
program Own_Kind;
{$mode delphi}
type
  TCell<T> = class
    Before: Byte;
    Value: T;
    After: Byte;
  end;
  TTree = record
    Child: TCell<TTree>;
    Name: string;
    Weights: array[0..3] of Int64;
    class var Roots: array[0..2] of TTree;
  end;
var
  Tree: TTree;
begin
  Tree.Child := TCell<TTree>.Create;
  Tree.Child.After := 7;
  Tree.Child.Value.Name := 'leaf';
  Tree.Child.Value.Weights[3] := -1;
  WriteLn(Tree.Child.Value.Name, ' ', Tree.Child.After, ' ', SizeOf(TTree.Roots) div Tree.Child.InstanceSize);
  Tree.Child.Free;
end.
