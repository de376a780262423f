{ Checks that must stay, and the stores that come before a failure. }
program Bounds;
{$mode objfpc}{$H+}{$R+}

uses SysUtils;

type
  TNumbers = array of Integer;

var
  Progress, Total: Integer;

procedure Walk(Way: Integer; const Numbers: TNumbers; Last: Integer); {$ifdef LATHE} noinline; {$endif}
var
  Index: Integer;
  Small: Byte;
begin
  case Way of
    0: for Index := 0 to Length(Numbers) do Inc(Total, Numbers[Index] + 1);
    1: for Index := -1 to High(Numbers) do Inc(Total, Numbers[Index] + 1);
    2: for Index := High(Numbers) downto 0 do Inc(Total, Numbers[Index - 1] + 1);
    3: for Index := Length(Numbers) downto 0 do Inc(Total, Numbers[Index] + 1);
    4: for Index := 0 to High(Numbers) do Inc(Total, Numbers[Index + 1] + 1);
    5: for Small := 0 to Byte(Last) do Inc(Total, Numbers[Small] + 1);
    6:
      if Last - 1 <= High(Numbers) then
        Inc(Total, Numbers[Last] + 1);
  else
    for Index := 1 to Last do
    begin
      Progress := Index;
      Inc(Total, Last div ParamCount);
    end;
  end;
end;

var
  Numbers: TNumbers;
  Way: Integer;
begin
  SetLength(Numbers, 5 + ParamCount);
  for Way := 0 to 7 do
    try
      Total := 0;
      Walk(Way, Numbers, Length(Numbers));
    except
      on Failure: Exception do
        WriteLn(Way, ' ', Failure.ClassName, ' ', Total, ' ', Progress);
    end;
end.
