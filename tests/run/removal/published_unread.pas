{ Published methods and message handlers go when nothing looks them up, though type information is read. }
program published_unread;
{$mode objfpc}{$H+}{$M+}
type
  TForm = class
  private
    function GetTitle: string;
    procedure Paint(var Message); message 7;
  published
    procedure Click;
    property Title: string read GetTitle;
  end;

function TForm.GetTitle: string; begin Result := 'KEPT getter'; end;
procedure TForm.Paint(var Message); begin WriteLn('DEAD handler'); end;
procedure TForm.Click; begin WriteLn('DEAD published method'); end;

begin
  WriteLn(PShortString(PByte(TForm.Create.ClassInfo) + 1)^);
end.
