{ Libraries reach these helpers by the names that they have in fpc's runtime. }
program HelperNames;
{$mode objfpc}{$H+}

procedure Retain(Value: Pointer); external name 'FPC_ANSISTR_INCR_REF';
procedure Release(var Value: Pointer); external name 'FPC_ANSISTR_DECR_REF';

var
  Text: AnsiString;
  Held: Pointer;
begin
  SetLength(Text, 3);
  Held := Pointer(Text);
  Retain(Held);
  WriteLn(StringRefCount(Text));
  Release(Held);
  WriteLn(StringRefCount(Text), Held = nil);
end.
