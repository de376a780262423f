{ Sizes and offsets are those that fpc gives. }
program Layouts;
{$mode objfpc}{$H+}
const
  Wide = SizeOf(Pointer);
  AlignedExtended = {$ifdef FPC_HAS_TYPE_EXTENDED} 16 {$else} 8 {$endif};
type
  TSmall = class A: Byte; end;
  TChild = class(TSmall) B: Byte; end;
  TPackedClass = packed class A: Byte; B: LongInt; end;
  TPlain = object A: LongInt; B: Byte; end;
  TPlainChild = object(TPlain) C: Byte; end;
  TVariants = record A: Byte; case Byte of 0: (B, C: Byte); 1: (D: Int64; E: Byte); end;
  TPackedOuter = packed record
    A: Byte;
    Inner: record X: Byte; Y: LongInt; end;
    case Tag: Byte of 0: (B: Byte); 1: (D: Int64);
  end;
  TPacked = packed record A: LongInt; B: Byte; end;
  THoldsPacked = record A: Byte; P: TPacked; end;
  THoldsExtended = record A: Byte; E: Extended; end;
  THoldsSet = record A: Byte; S: set of Byte; end;
  THoldsMethod = record A: Byte; M: procedure of object; end;
  TBits = bitpacked record A: 0..7; B: Boolean; C: 0..1023; D: Single; E: -4..3; F: 0..1; end;
  TBitArray = bitpacked array[0..9] of 0..1023;
  {$push}{$packrecords c}{$codealign recordmin=16}
  TVector = record Parts: array[0..2] of Single; end;
  {$pop}
  THoldsVector = record A: Byte; V: TVector; end;
  {$packrecords 2}
  TByTwo = record A: Byte; B: Int64; C: Byte; end;
  {$packset 1}
  TTightSet = set of 9..40;
  TThreeByteSet = set of 0..23;
  {$packenum 1}
  TWideEnum = (First, Last = 300);
  TNarrowPart = First..First;
  TUnsigned = 0..$FFFFFFFF;
  TSigned = -1..$FFFFFFFF;
var
  Child: TPlainChild;
  Variants: TVariants;
begin
  WriteLn(TSmall.InstanceSize div Wide, ' ', TChild.InstanceSize div Wide, ' ', TPackedClass.InstanceSize - Wide);
  WriteLn(SizeOf(TPlain), ' ', SizeOf(TPlainChild), ' ', PByte(@Child.C) - PByte(@Child));
  WriteLn(SizeOf(TVariants), ' ', PByte(@Variants.B) - PByte(@Variants), ' ', SizeOf(TPackedOuter));
  WriteLn(SizeOf(THoldsPacked), ' ', SizeOf(THoldsExtended) div AlignedExtended, ' ', SizeOf(THoldsSet) - Wide, ' ',
    SizeOf(THoldsMethod) div Wide);
  WriteLn(SizeOf(TBits), ' ', SizeOf(TBitArray), ' ', SizeOf(TByTwo));
  WriteLn(SizeOf(TTightSet), ' ', SizeOf(TThreeByteSet), ' ', SizeOf(TWideEnum), ' ', SizeOf(TNarrowPart));
  WriteLn(SizeOf(TUnsigned), ' ', SizeOf(TSigned), ' ', SizeOf(TVector), ' ', SizeOf(THoldsVector));
end.
