{ With Ring.Second, a circle through an implementation. It also declares things outside the subset. }
unit Ring.First;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$modeswitch typehelpers}

interface

type
  IThing = interface;
  IThing = interface(IUnknown)
    ['{11111111-2222-3333-4444-555555555555}']
    function Weight: Single;
  end;
  TOverlay = record
    case Tag: Byte of
      0: (Whole: Int64);
      1: (case Boolean of True: (Fraction: Double));
  end;
  TShort = string[10];
  TByteHelper = type helper for Byte
    function Half: Extended;
  end;

const
  Ratio = 1.5e-3;

var
  Order: AnsiString;

operator +(const A, B: TOverlay) Sum: TOverlay;
function IsEven(Number: Integer): Boolean;
function Name: AnsiString;

implementation

uses Ring.Second;

operator +(const A, B: TOverlay) Sum: TOverlay;
begin
  with A do
    Sum.Fraction := Fraction + B.Fraction;
end;

function TByteHelper.Half: Extended;
begin
  WriteLn(Self:3);
  Result := Self / 2;
end;

function IsEven(Number: Integer): Boolean;
begin
  Result := (Number = 0) or IsOdd(Number - 1);
end;

function Name: AnsiString;
begin
  Result := 'first';
end;

initialization
  Order := Order + '1';
finalization
  if ExitCode = 99 then
    ExitCode := 0;
end.
