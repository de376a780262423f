{ Strings and arrays, and that their counts come out even. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$unitpath units}

uses Checks;

type
  TNumbers = array of Integer;
  TNode = record
    Name: AnsiString;
    Pair: array[0..1] of AnsiString;
    Children: array of TNode;
  end;
  PNode = ^TNode;

const
  Names: array[1..2] of AnsiString = ('one', 'tw' + 'o');
  Digits: array[0..3] of Char = '0123';
  Plain: PChar = 'plain';

function Total(const Numbers: array of Integer): Integer;
var
  Number: Integer;
begin
  Result := 0;
  for Number in Numbers do
    Result := Result * 10 + Number;
end;

function Spoil(Numbers: array of Integer; Name: AnsiString): Integer;
begin
  Numbers[0] := 9;
  Name[1] := '!';
  Result := Total(Numbers);
end;

function Node(const Name: AnsiString): TNode;
begin
  Result := Default(TNode);
  Result.Name := Name + '.';
  Result.Pair[1] := Result.Name + Name;
end;

procedure Strings;
var
  A, B: AnsiString;
begin
  A := Names[1] + ' ' + Names[2];
  B := A;
  B[1] := 'O';
  Check((A = 'one two') and (B = 'One two') and (B < A) and (Length(A) = 7) and (High(A) = 7));
  A := A + '-' + A;
  Delete(A, 1, 4);
  Insert('+', A, 2);
  Check((Copy(A, 1, 5) = 't+wo-') and (Copy(A, 10) = 'two') and (PChar(A)[1] = '+'));
  B := A;
  Move(Digits, B[2], 2);
  SetLength(B, 4);
  Check((B = 't01o') and (A[2] = '+') and (Digits = '0123') and (AnsiString(Plain + 1) = 'lain'));
  case B of
    'x', 't01o': B := '';
  else
    B := 'no';
  end;
  Check(B = '');
end;

procedure Arrays;
var
  A, B: TNumbers;
  Grid: array of array of AnsiString;
  Fixed: array[5..7] of Integer = (7, 8, 9);
begin
  A := [1, 2, 3];
  B := Copy(A);
  Insert(4, B, 1);
  Delete(A, 0, 1);
  Check((Total(A) = 23) and (Total(B) = 1423) and (Total(B[1..2]) = 42) and (Total([]) = 0) and (Total(Fixed) = 789));
  Check((Spoil(A, Names[1]) = 93) and (A[0] = 2) and (Names[1] = 'one'));
  SetLength(Grid, 2, 3);
  Grid[1, 2] := Names[1] + '!';
  A := nil;
  Check((High(Grid[1]) = 2) and (Grid[1][2] = 'one!') and (Length(A) = 0) and (High(A) = -1));
end;

procedure Records;
var
  Root: TNode;
  Boxed: PNode;
begin
  Root := Node('root');
  SetLength(Root.Children, 2);
  Root.Children[1] := Node('leaf');
  Root := Root.Children[1];
  New(Boxed);
  Boxed^ := Root;
  Root.Name := '';
  Check((Boxed^.Name = 'leaf.') and (Boxed^.Pair[1] = 'leaf.leaf') and (Boxed^.Children = nil));
  Dispose(Boxed);
end;

function References(const Text: AnsiString): SizeInt;
begin
  Result := PSizeInt(Pointer(Text))[-2];
end;

procedure Hold(Text: AnsiString; out Other: AnsiString);
var
  Nodes: array of TNode;
begin
  SetLength(Nodes, 3);
  Nodes[2].Pair[0] := Text;
  Nodes[0] := Nodes[2];
  Other := Text;
end;

var
  Held, Other: AnsiString;
begin
  Strings;
  Arrays;
  Records;
  SetLength(Held, 5);
  Hold(Held, Other);
  Hold(Held, Other);
  Check(References(Held) = 2);
end.
