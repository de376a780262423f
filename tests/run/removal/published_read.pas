{ Published methods and message handlers stay when the program can look them up. Properties need type information. }
program published_read;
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
  TCall = procedure(Instance: TObject);

function TForm.GetTitle: string; begin Result := 'DEAD getter'; end;
procedure TForm.Paint(var Message); begin WriteLn('LIVE handler'); end;
procedure TForm.Click; begin WriteLn('LIVE by name'); end;

var
  Form: TForm;
  Message: LongWord = 7;
begin
  Form := TForm.Create;
  TCall(Form.MethodAddress('click'))(Form);
  Form.Dispatch(Message);
end.
