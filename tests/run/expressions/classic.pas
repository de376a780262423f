{ In Delphi's mode a procedural value is called by its name, and `@` gives its code. }
program classic;
{$mode delphi}

type
  TSource = function: Integer;
  PNode = ^TNode;
  TNode = record
    Next: PNode;
    Value: Integer;
  end;

function Seven: Integer;
begin
  Seven := 7;
end;

function Countdown(From: Integer): Integer;
begin
  Result := 0;
  if From > 0 then
    Countdown := Countdown(From - 1) + 1;
end;

procedure Take(Value: Integer); overload;
begin
  WriteLn('value ', Value);
end;

procedure Take(Source: TSource); overload;
begin
  WriteLn('source ', Source);
end;

var
  Source: TSource;
  Code: Pointer;
  Node: PNode;
  Bits: Int64 = $4000000000000000;
begin
  Source := Seven;
  Code := @Source;
  WriteLn(Source + 1, ' ', Assigned(Source), ' ', Code = @Seven, ' ', @@Source = Code, ' ', TSource(Code)());
  Take(Source);
  Take(Source());
  @Source := nil;
  WriteLn(Assigned(Source), ' ', Countdown(3));
  New(Node);
  Node.Next := Node;
  Node.Next.Next.Value := 5;
  WriteLn(Node.Value, ' ', Double(Bits):0:1);
end.
