{ A generic stack in Delphi's syntax, which checks the brackets on each line of its input. }
program Brackets;

{$mode delphi}

type
  TStack<T> = record
    Items: array of T;
    procedure Push(const Item: T);
    function Pop(out Item: T): Boolean;
  end;

procedure TStack<T>.Push(const Item: T);
begin
  SetLength(Items, Length(Items) + 1);
  Items[High(Items)] := Item;
end;

function TStack<T>.Pop(out Item: T): Boolean;
begin
  Result := Items <> nil;
  if Result then
  begin
    Item := Items[High(Items)];
    SetLength(Items, High(Items));
  end;
end;

function IsBalanced(const Line: string): Boolean;
var
  Closers: TStack<Char>;
  Character, Wanted: Char;
begin
  Closers.Items := nil;
  for Character in Line do
    case Character of
      '(': Closers.Push(')');
      '[': Closers.Push(']');
      ')', ']':
        if not Closers.Pop(Wanted) or (Wanted <> Character) then
          Exit(False);
    end;
  Result := Closers.Items = nil;
end;

var
  Line: string;

begin
  while not Eof do
  begin
    ReadLn(Line);
    WriteLn(IsBalanced(Line):5, '  ', Line);
  end;
end.
