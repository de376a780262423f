{ An interface is delegated to an instance that delegates it in turn. }
program delegation;
{$mode objfpc}{$H+}
type
  ISpeaker = interface
    procedure Speak;
  end;
  TVoice = class(TInterfacedObject, ISpeaker)
    procedure Speak;
  end;
  TMouth = class(TInterfacedObject, ISpeaker)
    FVoice: TVoice;
    property Voice: TVoice read FVoice implements ISpeaker;
  end;
  THead = class(TInterfacedObject, ISpeaker)
    FMouth: TMouth;
    property Mouth: TMouth read FMouth implements ISpeaker;
  end;

procedure TVoice.Speak;
begin
  WriteLn('spoken');
end;

var
  Head: THead;
  Speaker: ISpeaker;
begin
  Head := THead.Create;
  Head.FMouth := TMouth.Create;
  Head.FMouth.FVoice := TVoice.Create;
  Speaker := Head;
  Speaker.Speak;
end.
