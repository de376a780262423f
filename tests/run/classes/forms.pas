{ Streaming with ancestors, inline frames, references between roots, variants, named integers and the reader's events. }
{$mode objfpc}{$H+}
uses Classes, SysUtils, TypInfo, Variants;

type
  TShade = type LongInt;
  TTone = (toLow, toMiddle, toHigh);
  TTones = set of TTone;
  IMarker = interface ['{11111111-2222-3333-4444-555555555555}'] end;

  TEntry = class(TCollectionItem)
  private
    FText: string;
  published
    property Text: string read FText write FText;
  end;

  TPart = class(TComponent, IMarker)
  private
    FShade: TShade;
    FValue: Variant;
    FPeer: TComponent;
    FMarker: IMarker;
    FTones: TTones;
    FBig: Int64;
    FRatio: Double;
    FWide: WideString;
    FLines: TStrings;
    FEntries: TCollection;
    FOnChange: TNotifyEvent;
  protected
    procedure Loaded; override;
  public
    constructor Create(AOwner: TComponent); override;
  published
    property Shade: TShade read FShade write FShade default 0;
    property Value: Variant read FValue write FValue;
    property Peer: TComponent read FPeer write FPeer;
    property Marker: IMarker read FMarker write FMarker;
    property Tones: TTones read FTones write FTones default [];
    property Big: Int64 read FBig write FBig;
    property Ratio: Double read FRatio write FRatio;
    property Wide: WideString read FWide write FWide;
    property Lines: TStrings read FLines write FLines;
    property Entries: TCollection read FEntries write FEntries;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
  end;

  TForm = class(TComponent)
    One: TPart;
    procedure Clicked(Sender: TObject);
  protected
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
    procedure SetChildOrder(Child: TComponent; Order: Integer); override;
  public
    procedure Complain(Reader: TReader; const Message: string; var Handled: Boolean);
    procedure Rename(Reader: TReader; Instance: TPersistent; var PropName: string; IsPath: Boolean;
      var Handled, Skip: Boolean);
  end;

const
  Shades: array[0..0] of TIdentMapEntry = ((Value: 255; Name: 'shRed'));

var
  Other: TForm;

constructor TPart.Create(AOwner: TComponent);
begin
  inherited;
  FLines := TStringList.Create;
  FEntries := TCollection.Create(TEntry);
end;

procedure TPart.Loaded;
begin
  inherited;
  WriteLn('loaded ', Name, ' ', Peer <> nil);
end;

procedure TForm.Clicked(Sender: TObject);
begin
end;

procedure TForm.GetChildren(Proc: TGetChildProc; Root: TComponent);
var
  Child: TComponent;
begin
  for Child in Self do
    Proc(Child);
end;

procedure TForm.SetChildOrder(Child: TComponent; Order: Integer);
begin
  Child.ComponentIndex := Order;
end;

procedure TForm.Complain(Reader: TReader; const Message: string; var Handled: Boolean);
begin
  WriteLn(Message);
  Handled := True;
end;

procedure TForm.Rename(Reader: TReader; Instance: TPersistent; var PropName: string; IsPath: Boolean;
  var Handled, Skip: Boolean);
begin
  Skip := PropName = 'Old';
end;

function ShadeNamed(const Ident: string; var Int: LongInt): Boolean;
begin
  Result := IdentToInt(Ident, Int, Shades);
end;

function NameOfShade(Int: LongInt; var Ident: string): Boolean;
begin
  Result := IntToIdent(Int, Ident, Shades);
end;

function FindRoot(const Name: string): TComponent;
begin
  Result := nil;
  if Name = 'Other' then
    Result := Other;
end;

function Binary(const Text: string): TStream;
begin
  Result := TMemoryStream.Create;
  ObjectTextToBinary(TStringStream.Create(Text), Result);
  Result.Position := 0;
end;

function Load(const Text: string; Form: TForm = nil): TForm;
begin
  Result := Binary(Text).ReadComponent(Form) as TForm;
end;

function Show(Form, Ancestor: TComponent): string;
var
  Bytes: TMemoryStream;
  Text: TStringStream;
begin
  Bytes := TMemoryStream.Create;
  Text := TStringStream.Create('');
  Bytes.WriteDescendentRes('X', Form, Ancestor);
  Bytes.Position := 0;
  ObjectResourceToText(Bytes, Text);
  Result := Text.DataString;
  WriteLn(Bytes.Size, ' bytes'#10, Result);
end;

procedure Refuse(const Text: string);
begin
  try
    Load(Text);
  except
    on E: Exception do
      WriteLn(E.ClassName, ': ', E.Message);
  end;
end;

const
  Base = 'object Main: TForm object One: TPart Shade = shRed Value = 12 Peer = Two Marker = Two ' +
    'Tones = [toLow, toHigh] Big = 5000000000 Wide = ''a''#8364 Lines.Strings = (''x'' ''y'' + ''z'') ' +
    'Entries = <item Text = ''e'' end item end> OnChange = Clicked end ' +
    'object Two: TPart Peer = Other.Far end object Three: TPart Value = 25 end end';

var
  First, Second: TForm;
  Reader: TReader;
  Parser: TParser;
begin
  RegisterClass(TForm);
  RegisterIntegerConsts(TypeInfo(TShade), @ShadeNamed, @NameOfShade);
  RegisterFindGlobalComponentProc(@FindRoot);
  First := Load(Base);
  Other := Load('object Other: TForm object Far: TPart end end');
  GlobalFixupReferences;
  Show(First, nil);

  Second := Load(Base);
  First.One.Marker := nil;
  Second.One.Marker := nil;
  Second.One.Shade := 0;
  Second.One.OnChange := nil;
  Second.One.Peer := nil;
  Second.Components[2].ComponentIndex := 1;
  TPart.Create(Second).Name := 'Four';
  Show(Load(Show(Second, First), Load(Base)), Second);
  Show(Load('object Main: TForm inline Frame: TForm object One: TPart end end end'), nil);

  Refuse('object Main: TForm Nothing = 1 end');
  Refuse('object Main: TForm object A: TUnknown end end');
  Refuse('object Main: TForm inherited A: TPart end end');
  Refuse('object Main: TForm object A: TPart Tones = [toNone] end end');
  Refuse('object Main: TForm'#10'  Tag 1 end');
  Refuse('object Main: TForm Tag = ''open');

  Reader := TReader.Create(Binary('object Main: TForm Old = <item A = (1 2) end> Lost = {0A0B} Tag = 4 ' +
    'object A: TUnknown B = 1.5 object C: D end end end'), 8);
  Reader.OnError := @First.Complain;
  Reader.OnPropertyNotFound := @First.Rename;
  WriteLn(Reader.ReadRootComponent(nil).Tag);

  Parser := TParser.Create(TStringStream.Create('ab_1 -12 $1F 1.5e3 2s'#10'''it''''s''#65 #300 <='));
  while Parser.Token <> toEOF do
  begin
    WriteLn(Ord(Parser.Token), ' ', Parser.TokenString, ' ', Parser.SourceLine, ' ', Parser.SourcePos);
    Parser.NextToken;
  end;
end.
