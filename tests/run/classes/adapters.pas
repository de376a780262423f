{ A stream as an IStream, an action with a link, TRecall, and a thread that suspends itself. }
{$mode objfpc}{$H+}
uses cthreads, Classes, SysUtils, Types;

type
  TSleeper = class(TThread)
    Steps: Integer;
    procedure Execute; override;
    procedure Act(Sender: TObject);
  end;

procedure TSleeper.Execute;
begin
  Inc(Steps);
  Suspend;
  Inc(Steps);
end;

procedure TSleeper.Act(Sender: TObject);
begin
  WriteLn('acting for ', (Sender as TBasicAction).ActionComponent.Name);
end;

var
  Target: TStringStream;
  Source, Sink: IStream;
  Place, Taken, Written: QWord;
  Status: TStatStg;
  Sleeper: TSleeper;
  Action: TBasicAction;
  Link: TBasicActionLink;
  List: TStringList;
begin
  Target := TStringStream.Create('');
  Source := TStreamAdapter.Create(TStringStream.Create('abcdefgh'), soOwned);
  Sink := TStreamAdapter.Create(Target);
  WriteLn(Source.Seek(2, STREAM_SEEK_SET, Place), ' ', Source.CopyTo(Sink, 4, Taken, Written), ' ', Place, Taken, Written);
  WriteLn(Sink.Stat(Status, STATFLAG_NONAME), ' ', Status.cbSize, ' ', Target.DataString);

  Sleeper := TSleeper.Create(False);
  while not Sleeper.Suspended do
    Sleep(1);
  WriteLn(Sleeper.Steps);
  Sleeper.Resume;
  Sleeper.WaitFor;
  WriteLn(Sleeper.Steps);

  Action := TBasicAction.Create(nil);
  Action.Name := 'Save';
  Link := TBasicActionLink.Create(nil);
  Link.Action := Action;
  WriteLn(Link.Execute(Action));
  Action.OnExecute := @Sleeper.Act;
  WriteLn(Link.Execute(Action));
  Action.Free;
  WriteLn(Link.Action = nil);

  List := TStringList.Create;
  List.Add('kept');
  with TRecall.Create(TStringList.Create, List) do
  begin
    List.Add('undone');
    Free;
  end;
  WriteLn(List.CommaText);
end.
