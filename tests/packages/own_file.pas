{ ExeInfo finds the file that holds an address, and asks the hook if there is one. }
{$mode objfpc}{$H-}
uses ExeInfo;

procedure Answer(Address: Pointer; var Base: Pointer; var FileName: OpenString);
begin
  Base := Address;
  FileName := 'hooked';
end;

var
  Base: Pointer;
  Name: ShortString;
begin
  GetModuleByAddr(@Answer, Base, Name);
  WriteLn(Name = ParamStr(0));
  UnixGetModuleByAddrHook := @Answer;
  GetModuleByAddr(@Answer, Base, Name);
  WriteLn(Name, ' ', Base = Pointer(@Answer));
end.
