{ What libraries use when they descend from the lists and threads of Classes. }
{$mode objfpc}{$H+}
uses cthreads, Classes, RtlConsts;

type
  TLines = class(TStringList)
    constructor Create;
    function Add(Number: Integer): Integer; overload;
  end;

  TAdapter = class(TInterfacedObject, IStringsAdapter)
    procedure ReferenceStrings(S: TStrings);
    procedure ReleaseStrings;
  end;

  TWorker = class(TThread)
    KnowsItself: Boolean;
    procedure Execute; override;
  end;

procedure TWorker.Execute;
begin
  KnowsItself := FThreadID = GetCurrentThreadId;
end;

constructor TLines.Create;
begin
  CheckSpecialChars;
end;

function TLines.Add(Number: Integer): Integer;
begin
  Result := Add('%d', [Number]);
end;

procedure TAdapter.ReferenceStrings(S: TStrings);
begin
  WriteLn(S.DelimitedText);
end;

procedure TAdapter.ReleaseStrings;
begin
end;

var
  Lines: TLines;
  Adapter: IStringsAdapter;
  Items: array[0..1] of TStringItem;
  Bits: TBits;
  Size: Integer;
  Worker: TWorker;
begin
  Lines := TLines.Create;
  Lines.Add(1);
  Lines.Add('a b');
  Adapter := TAdapter.Create;
  Adapter.ReferenceStrings(Lines);
  Lines.Free;
  Items[1].FString := 'second';
  WriteLn(PStringItemList(@Items)^[1].FString);
  for Size in [0, 1, 31, 32, 65, 200] do
  begin
    Bits := TBits.Create(Size);
    Write(Bits.GetFSize, ' ');
    Bits.Free;
  end;
  WriteLn(SErrNoVariantSupport, SParLocInfo);
  Worker := TWorker.Create(True);
  Worker.Start;
  Worker.WaitFor;
  WriteLn(Worker.KnowsItself);
  Worker.Free;
end.
