{ Test frameworks read the table of published methods themselves, so it has fpc's layout. }
program Method_Table;
{$mode objfpc}{$M+}
type
  TCase = class
    procedure First;
    procedure Second;
  end;
  PTable = ^TTable;
  TTable = packed record
    Count: LongWord;
    Entries: array[0..9] of packed record Name: PShortString; Code: Pointer; end;
  end;

procedure TCase.First; begin WriteLn('one'); end;
procedure TCase.Second; begin WriteLn('two'); end;

var
  Table: PTable;
  Index: Integer;
begin
  Table := PVmt(TCase)^.vMethodTable;
  for Index := 0 to Table^.Count - 1 do
    WriteLn(Table^.Entries[Index].Name^, ' ', Table^.Entries[Index].Code = TCase.MethodAddress('Second'));
  WriteLn(PVmt(TObject)^.vMethodTable = nil);
end.
