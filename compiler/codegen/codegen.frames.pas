{ Lays out a routine's frame. From the stack pointer upward, it holds:

    the arguments that calls pass on the stack
    the small objects, spill slots among them, where short offsets reach them
    the large objects
    the saved registers and the return address
    the routine's own arguments, which are the caller's }
unit Codegen.Frames;

{$mode objfpc}{$H+}{$Q-}{$R-}

interface

uses Codegen.Code, Codegen.Registers;

type
  TFrame = record
    Saved: TRegisterSet;
    { The bytes below the saved registers, and all the bytes up to the routine's arguments. }
    LocalSize, TotalSize: Int64;
  end;

const
  { Offsets must fit in 32 bits, with room for what an instruction adds to them. }
  FrameLimit = 1 shl 30;

{ Sets the offset of each object. They mean nothing if TotalSize is over the limit. }
function LayOutFrame(Code: TCode): TFrame;

implementation

uses Base.BitSets;

const
  SmallSize = 16;

function LayOutFrame(Code: TCode): TFrame;
var
  Item: ^TFrameObject;
  Index, Alignment: Integer;
  Large: Boolean;
  Size, Upper: Int64;
begin
  Result.Saved := Code.UsedRegisters and Code.Facts.Preserved;
  if Code.HasFramePointer then
    Result.Saved := Result.Saved or Only(Code.Facts.FramePointer);
  Code.OutgoingSize := AlignUp(Code.OutgoingSize, Code.Facts.StackAlignment);
  Size := Code.OutgoingSize;
  Alignment := Code.Facts.WordSize;
  for Large := False to True do
    for Index := 1 to Code.Objects.Count - 1 do
    begin
      Item := @Code.Objects.Items[Index];
      if Item^.IsArgument or ((Item^.Size > SmallSize) <> Large) or (Size > FrameLimit) then
        Continue;
      if Item^.Alignment > Alignment then
        Alignment := Item^.Alignment;
      if Item^.Alignment > 1 then
        Size := AlignUp(Size, Item^.Alignment);
      Item^.Offset := Size;
      Inc(Size, Item^.Size);
    end;
  if Code.HasCalls or Code.HasFramePointer or (Alignment > Code.Facts.StackAlignment) then
    Alignment := Code.Facts.StackAlignment;
  Upper := Code.Facts.ReturnAddressSize + Code.Facts.WordSize * CountBits(Result.Saved);
  { A link register is saved if there is a frame at all, and its CPU needs the stack aligned at all times. }
  if (Code.Facts.ReturnAddressSize = 0) and (Code.HasCalls or (Size + Upper > 0)) then
  begin
    Inc(Upper, Code.Facts.WordSize);
    Alignment := Code.Facts.StackAlignment;
  end;
  Result.TotalSize := AlignUp(Size + Upper, Alignment);
  Result.LocalSize := Result.TotalSize - Upper;
  for Index := 1 to Code.Objects.Count - 1 do
    if Code.Objects.Items[Index].IsArgument then
      Inc(Code.Objects.Items[Index].Offset, Result.TotalSize + Code.HomeSize);
end;

end.
