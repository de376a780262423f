{ A component goes to a stream, to text and back, and keeps its properties. }
program Streaming;

{$mode objfpc}{$H+}

uses SysUtils, Classes;

type
  TColour = (Red, Green, Blue);
  TColours = set of TColour;

  TEntry = class(TCollectionItem)
  private
    FSize: Int64;
  published
    property Size: Int64 read FSize write FSize;
  end;

  TPart = class(TComponent)
  private
    FCaption: string;
    FColour: TColour;
    FColours: TColours;
    FWeight: Double;
    FShown: Boolean;
    FLines: TStrings;
    FEntries: TCollection;
    FPeer: TComponent;
    FOnChange: TNotifyEvent;
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
  published
    property Caption: string read FCaption write FCaption;
    property Colour: TColour read FColour write FColour default Red;
    property Colours: TColours read FColours write FColours;
    property Weight: Double read FWeight write FWeight;
    property Shown: Boolean read FShown write FShown;
    property Lines: TStrings read FLines write FLines;
    property Entries: TCollection read FEntries write FEntries;
    property Peer: TComponent read FPeer write FPeer;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
  end;

  TWhole = class(TComponent)
  protected
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
  published
    procedure Changed(Sender: TObject);
  end;

constructor TPart.Create(AOwner: TComponent);
begin
  inherited;
  FLines := TStringList.Create;
  FEntries := TCollection.Create(TEntry);
end;

destructor TPart.Destroy;
begin
  FLines.Free;
  FEntries.Free;
  inherited;
end;

procedure TWhole.GetChildren(Proc: TGetChildProc; Root: TComponent);
var
  Child: TComponent;
begin
  for Child in Self do
    Proc(Child);
end;

procedure TWhole.Changed(Sender: TObject);
begin
  WriteLn(Name, ' hears of ', TComponent(Sender).Name);
end;

const
  Source = 'object Whole: TWhole Tag = 300 object A: TPart Caption = ''it''''s''#10 + ''b'' Colour = Blue ' +
    'Colours = [Red, Blue] Weight = -2.5 Shown = True Lines.Strings = (''x'' '''') ' +
    'Entries = <item Size = 5000000000 end item end> Peer = B OnChange = Changed end object B: TPart end end';

var
  Binary: TMemoryStream;
  Text: TStringStream;
  Whole: TComponent;
  Part: TPart;
  Index: Integer;
begin
  RegisterClasses([TWhole, TPart]);
  Binary := TMemoryStream.Create;
  Text := TStringStream.Create(Source);
  ObjectTextToBinary(Text, Binary);
  Binary.Position := 0;
  Whole := Binary.ReadComponent(nil);
  Part := Whole.FindComponent('A') as TPart;
  Part.OnChange(Part.Peer);
  WriteLn(Length(Part.Caption), Part.Colour, Part.Weight:5:1, Part.Lines.Count, TEntry(Part.Entries.Items[0]).Size);
  Binary.Clear;
  Binary.WriteComponent(Whole);
  for Index := 0 to Binary.Size - 1 do
    Write(HexStr(PByte(Binary.Memory)[Index], 2));
  WriteLn;
  Binary.Position := 0;
  Text.Size := 0;
  ObjectBinaryToText(Binary, Text);
  WriteLn(Text.DataString.Replace(' ', '').Replace('0000E+0000', 'E+000'));
end.
