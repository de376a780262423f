{ A RawByteString takes another string type without conversion, so a cast of it is still a variable. }
{$mode objfpc}{$H+}

procedure Fill(var Text: UTF8String);
begin
  Text := Text + 'z';
end;

var
  Raw: RawByteString;
  Encoded: UTF8String;
begin
  Raw := 'caf'#233;
  SetCodePage(Raw, 1252, False);
  Encoded := Raw;
  WriteLn(StringCodePage(Encoded), ' ', Length(Encoded));
  UTF8String(Raw) := 'y';
  Fill(UTF8String(Raw));
  WriteLn(Raw);
end.
