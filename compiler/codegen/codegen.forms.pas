{ The assembler for a CPU whose instructions are fields in a word.

  One table gives each form's bits and its text, so the listing cannot drift from the encoding. In the text, %x is a
  field that takes the next value, and ?x is one that follows from the size. The target says what each letter means.

  The macros do what one instruction does only for small values. They are all that shared code emits, and they change no
  register but their result and Scratch, and no flag unless they jump. }
unit Codegen.Forms;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Assembler, Codegen.Registers, IR.Fragments, IR.Modules;

type
  TForm = record
    Text: string;
    { Wide is the bits that the wide variant flips. }
    Bits, Wide: Cardinal;
  end;
  PForm = ^TForm;

  { An address that is not known yet. }
  TReference = record
    IsLabel: Boolean;
    Target: Integer;
    Offset: Int64;
  end;

  TAccessKind = (acLoad, acLoadSigned, acStore);

  TFormAssembler = class(TAssembler)
  private
    procedure ListForm(const Text: string; const Values: array of Int64);
  protected
    Module: TModule;
    { The size of the instruction in hand, and the least size that is wide. }
    Size, WideSize: Integer;
    { What the instruction in hand refers to, if IsReferring. }
    Referred: TReference;
    IsReferring: Boolean;
    function FormAt(Index: Integer): PForm; virtual; abstract;
    function FieldBits(Field: Char; Value: Int64): Cardinal; virtual; abstract;
    function FieldText(Field: Char; Value: Int64): string; virtual; abstract;
    procedure Put(Instruction: Cardinal); virtual;
    { Has the linker complete the next instruction. }
    procedure Refer(Kind: TRelocationKind; const Reference: TReference);
    function ReferredText: string;
  public
    { Zero is NoRegister if no register reads as zero. Scratch is not allocated. }
    StackPointer, LinkRegister, Scratch, Zero: TRegister;
    CodeAlignment: Integer;
    { The largest frame whose top one instruction reaches from the stack pointer. }
    LargestNearFrame: Integer;
    constructor Create(AModule: TModule);
    { Values beyond the form's fields are ignored. }
    procedure EmitForm(Index, ASize: Integer; const Values: array of Int64);

    procedure Move(Target, Source: TRegister; ASize: Integer); virtual; abstract;
    procedure AddOffset(Target, Source: TRegister; Offset: Int64); virtual; abstract;
    { A float register gets only what the selector has said is an immediate. }
    procedure LoadConstant(Target: TRegister; ASize: Integer; Value: Int64); virtual; abstract;
    procedure LoadAddress(Target: TRegister; const Reference: TReference); virtual; abstract;
    procedure LoadLiteral(Target: TRegister; ASize: Integer; Literal: TLabel); virtual; abstract;
    procedure Access(Kind: TAccessKind; ASize: Integer; Data, Base: TRegister; Offset: Int64); virtual; abstract;
    { Two registers of one bank, from Offset up; and whether one instruction does that. }
    procedure AccessPair(Kind: TAccessKind; ASize: Integer; Lower, Upper, Base: TRegister; Offset: Integer); virtual;
    function HasPairAccess(ASize: Integer; Offset: Int64): Boolean; virtual;
    procedure JumpIfUnequal(Left, Right: TRegister; Target: TLabel); virtual; abstract;
    procedure TransferToSymbol(IsCall: Boolean; const Reference: TReference); virtual; abstract;
    procedure TransferToRegister(IsCall: Boolean; Target: TRegister); virtual; abstract;
    { Takes at least the bytes that Amount holds off the stack, and keeps it aligned. }
    procedure GrowStack(Amount: TRegister); virtual; abstract;
    procedure Trap; virtual; abstract;
  end;

function SymbolReference(Symbol: TGlobal; Offset: Int64 = 0): TReference;
function LabelReference(Target: TLabel): TReference;
{ Whether the value is a signed number of so many bits. }
function FitsSigned(Value: Int64; Bits: Integer): Boolean; inline;

implementation

uses Base.Text;

function SymbolReference(Symbol: TGlobal; Offset: Int64): TReference;
begin
  Result.IsLabel := False;
  Result.Target := Symbol;
  Result.Offset := Offset;
end;

function LabelReference(Target: TLabel): TReference;
begin
  Result.IsLabel := True;
  Result.Target := Target;
  Result.Offset := 0;
end;

function FitsSigned(Value: Int64; Bits: Integer): Boolean;
begin
  Result := QWord(Value + Int64(1) shl (Bits - 1)) shr Bits = 0;
end;

constructor TFormAssembler.Create(AModule: TModule);
begin
  inherited Create;
  Module := AModule;
  WideSize := Module.Machine.PointerSize;
end;

procedure TFormAssembler.Put(Instruction: Cardinal);
begin
  Bytes.Add32(Instruction);
end;

procedure TFormAssembler.Refer(Kind: TRelocationKind; const Reference: TReference);
begin
  Referred := Reference;
  IsReferring := True;
  if Reference.IsLabel then
    ReferToLabel(Kind, Reference.Target, Reference.Offset)
  else
    ReferToSymbol(Kind, TGlobal(Reference.Target), Reference.Offset);
end;

function TFormAssembler.ReferredText: string;
begin
  if Referred.IsLabel then
    Result := LabelName(Referred.Target)
  else
    Result := Module.Globals[Referred.Target].QualifiedName;
  if Referred.Offset > 0 then
    Result := Result + '+';
  if Referred.Offset <> 0 then
    Result := Result + IntegerText(Referred.Offset);
end;

procedure TFormAssembler.ListForm(const Text: string; const Values: array of Int64);
var
  Line: string;
  Index, Taken: Integer;
begin
  Line := '';
  Taken := 0;
  Index := 1;
  while Index <= Length(Text) do
  begin
    case Text[Index] of
      '%': Line := Line + FieldText(Text[Index + 1], Values[Taken]);
      '?': Line := Line + FieldText(Text[Index + 1], 0);
    else
      Line := Line + Text[Index];
    end;
    Inc(Taken, Ord(Text[Index] = '%'));
    Inc(Index, 1 + Ord(Text[Index] in ['%', '?']));
  end;
  List(Line);
end;

procedure TFormAssembler.EmitForm(Index, ASize: Integer; const Values: array of Int64);
var
  Form: PForm;
  Instruction: Cardinal;
  Next: PChar;
  Taken: Integer;
begin
  Form := FormAt(Index);
  Size := ASize;
  Instruction := Form^.Bits;
  if Size >= WideSize then
    Instruction := Instruction xor Form^.Wide;
  Taken := 0;
  Next := PChar(Form^.Text);
  while Next^ <> #0 do
  begin
    if Next^ = '%' then
    begin
      Instruction := Instruction or FieldBits(Next[1], Values[Taken]);
      Inc(Taken);
    end
    else if Next^ = '?' then
      Instruction := Instruction or FieldBits(Next[1], 0);
    Inc(Next);
  end;
  Put(Instruction);
  if IsListing then
    ListForm(Form^.Text, Values);
  IsReferring := False;
end;

procedure TFormAssembler.AccessPair(Kind: TAccessKind; ASize: Integer; Lower, Upper, Base: TRegister; Offset: Integer);
begin
  Access(Kind, ASize, Upper, Base, Offset + ASize);
  Access(Kind, ASize, Lower, Base, Offset);
end;

function TFormAssembler.HasPairAccess(ASize: Integer; Offset: Int64): Boolean;
begin
  Result := False;
end;

end.
