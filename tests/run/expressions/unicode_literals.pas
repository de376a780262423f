{ Where `string` is UnicodeString, a literal prefers that overload. }
program Unicode_Literals;
{$mode delphiunicode}

procedure Show(const Text: AnsiString); overload; begin WriteLn('narrow') end;
procedure Show(const Text: UnicodeString); overload; begin WriteLn('wide') end;

begin
  Show('ab');
  Show('');
end.
