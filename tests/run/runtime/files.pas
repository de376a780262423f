{ Text, typed and untyped files, and the numbers of their errors. }
program Files;

{$mode objfpc}{$H+}

var
  Name: string;

procedure TextFiles;
var
  F: Text;
  Line: string;
  Short: string[3];
  Number, Sum, Index: Integer;
  Fraction: Double;
begin
  Assign(F, Name);
  Rewrite(F);
  Write(F, 'one'#13#10'second'#13, StringOfChar('x', 9000), #10' -12 $10 2.5 rest'#10);
  for Index := 1 to 3000 do
    Write(F, Index - 100, ' ');
  Close(F);
  Append(F);
  Write(F, #10'12x');
  Close(F);
  Reset(F);
  ReadLn(F, Line);
  ReadLn(F, Short);
  Write(Line, ' ', Short, ' ');
  ReadLn(F, Line);
  ReadLn(F, Number, Sum, Fraction);
  WriteLn(Length(Line), ' ', Number, ' ', Sum, ' ', Fraction:0:1);
  while not SeekEoln(F) do
  begin
    Read(F, Number);
    Inc(Sum, Number);
  end;
  WriteLn(Sum, ' ', Eoln(F), ' ', Eof(F));
  {$push}{$I-}
  Read(F, Number);
  Number := IOResult;
  Write(F, 'x');
  Sum := IOResult;
  Close(F);
  Close(F);
  Index := IOResult;
  {$pop}
  WriteLn(Number, ' ', Sum, ' ', Index);
end;

procedure TypedFiles;
var
  F: file of LongInt;
  Raw: file;
  Value, Done: LongInt;
  Bytes: array[0..99] of Byte;
begin
  Assign(F, Name);
  Rewrite(F);
  for Value := 1 to 10 do
    Write(F, Value);
  Seek(F, 6);
  Read(F, Value);
  Truncate(F);
  WriteLn(Value, ' ', FilePos(F), ' ', FileSize(F), ' ', Eof(F));
  Close(F);
  Rename(F, Name + '.moved');
  Assign(Raw, Name + '.moved');
  Reset(Raw, 1);
  BlockRead(Raw, Bytes, SizeOf(Bytes), Done);
  WriteLn(Done, ' ', Bytes[4]);
  {$push}{$I-}
  BlockRead(Raw, Bytes, 1);
  Value := IOResult;
  Close(Raw);
  Erase(Raw);
  Reset(Raw);
  Done := IOResult;
  {$pop}
  WriteLn(Value, ' ', Done);
end;

begin
  Name := ParamStr(0) + '.tmp';
  TextFiles;
  TypedFiles;
end.
