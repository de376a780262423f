{ The methods of numbers, Booleans and GUIDs.

  A helper cannot be generic, so those of the integers and of the floats are each written once, in a file that is
  included for every type. }
unit SysUtils.NumberHelpers;

{$mode objfpc}{$H+}{$modeswitch typehelpers}{$modeswitch advancedrecords}{$macro on}

interface

uses SysUtils.Basics, SysUtils.Floats;

type
  {$scopedenums on}
  TUseBoolStrs = (False, True);
  TByteBitIndex = 0..7;
  TShortIntBitIndex = 0..7;
  TWordBitIndex = 0..15;
  TSmallIntBitIndex = 0..15;
  TCardinalBitIndex = 0..31;
  TIntegerBitIndex = 0..31;
  TLongIntBitIndex = 0..31;
  TQWordBitIndex = 0..63;
  TInt64BitIndex = 0..63;

  {$define THelper := TByteHelper}{$define TNumber := Byte}{$include integerhelper.inc}
  {$define THelper := TShortIntHelper}{$define TNumber := ShortInt}{$include integerhelper.inc}
  {$define THelper := TWordHelper}{$define TNumber := Word}{$include integerhelper.inc}
  {$define THelper := TSmallIntHelper}{$define TNumber := SmallInt}{$include integerhelper.inc}
  {$define THelper := TCardinalHelper}{$define TNumber := Cardinal}{$include integerhelper.inc}
  {$define THelper := TIntegerHelper}{$define TNumber := Integer}{$include integerhelper.inc}
  {$define THelper := TQWordHelper}{$define TNumber := QWord}{$include integerhelper.inc}
  {$define THelper := TInt64Helper}{$define TNumber := Int64}{$include integerhelper.inc}
  TNativeIntHelper = {$ifdef CPU64} TInt64Helper {$else} TIntegerHelper {$endif};
  TNativeUIntHelper = {$ifdef CPU64} TQWordHelper {$else} TCardinalHelper {$endif};

  TSingleHelper = type helper for Single
  const
    Epsilon = Single(1.4012984643248171E-45);
    MaxValue = Single(3.4028234663852886E38);
    MinValue = -MaxValue;
    {$define TNumber := Single}{$include floathelper.inc}
  end;

  TDoubleHelper = type helper for Double
  const
    Epsilon = Double(4.9406564584124654E-324);
    MaxValue = Double(1.7976931348623157E308);
    MinValue = -MaxValue;
    {$define TNumber := Double}{$include floathelper.inc}
  end;

  TExtendedHelper = type helper for Extended
  const
    {$ifdef FPC_HAS_TYPE_EXTENDED}
    Epsilon = Extended(3.64519953188247460253E-4951);
    MaxValue = Extended(1.18973149535723176502E4932);
    {$else}
    Epsilon = TDoubleHelper.Epsilon;
    MaxValue = TDoubleHelper.MaxValue;
    {$endif}
    MinValue = -MaxValue;
    {$define TNumber := Extended}{$include floathelper.inc}
  end;

  {$define THelper := TBooleanHelper}{$define TTruth := Boolean}{$include booleanhelper.inc}
  {$define THelper := TByteBoolHelper}{$define TTruth := ByteBool}{$include booleanhelper.inc}
  {$define THelper := TWordBoolHelper}{$define TTruth := WordBool}{$include booleanhelper.inc}
  {$define THelper := TLongBoolHelper}{$define TTruth := LongBool}{$include booleanhelper.inc}

  TGuidHelper = record helper for TGuid
    class function NewGuid: TGuid; static;
    class function Empty: TGuid; static;
    class function Create(const S: AnsiString): TGuid; static;
    class function Create(const Data; Order: TEndian = CPUEndian): TGuid; static;
    class function Create(const Data; IsBigEndian: Boolean): TGuid; static;
    class function Create(const Bytes: TBytes; Order: TEndian = CPUEndian): TGuid; static;
    class function Create(const Bytes: TBytes; Index: Cardinal; Order: TEndian = CPUEndian): TGuid; static;
    class function Create(A: Cardinal; B, C: Word; D, E, F, G, H, I, J, K: Byte): TGuid; static;
    function ToByteArray(Order: TEndian = CPUEndian): TBytes;
    function ToString(SkipBrackets: Boolean = False): AnsiString;
  end;

implementation

uses SysUtils.Exceptions, SysUtils.Integers, SysUtils.Guids;

type
  TExtendedRec = {$ifdef FPC_HAS_TYPE_EXTENDED} TExtended80Rec {$else} TDoubleRec {$endif};

{$define Bodies}
{$define THelper := TByteHelper}{$define TNumber := Byte}{$include integerhelper.inc}
{$define THelper := TShortIntHelper}{$define TNumber := ShortInt}{$include integerhelper.inc}
{$define THelper := TWordHelper}{$define TNumber := Word}{$include integerhelper.inc}
{$define THelper := TSmallIntHelper}{$define TNumber := SmallInt}{$include integerhelper.inc}
{$define THelper := TCardinalHelper}{$define TNumber := Cardinal}{$include integerhelper.inc}
{$define THelper := TIntegerHelper}{$define TNumber := Integer}{$include integerhelper.inc}
{$define THelper := TQWordHelper}{$define TNumber := QWord}{$include integerhelper.inc}
{$define THelper := TInt64Helper}{$define TNumber := Int64}{$include integerhelper.inc}
{$define THelper := TSingleHelper}{$define TNumber := Single}{$define TParts := TSingleRec}
{$include floathelper.inc}
{$define THelper := TDoubleHelper}{$define TNumber := Double}{$define TParts := TDoubleRec}
{$include floathelper.inc}
{$define THelper := TExtendedHelper}{$define TNumber := Extended}{$define TParts := TExtendedRec}
{$include floathelper.inc}
{$define THelper := TBooleanHelper}{$define TTruth := Boolean}{$include booleanhelper.inc}
{$define THelper := TByteBoolHelper}{$define TTruth := ByteBool}{$include booleanhelper.inc}
{$define THelper := TWordBoolHelper}{$define TTruth := WordBool}{$include booleanhelper.inc}
{$define THelper := TLongBoolHelper}{$define TTruth := LongBool}{$include booleanhelper.inc}

class function TGuidHelper.NewGuid: TGuid;
begin
  CreateGUID(Result);
end;

class function TGuidHelper.Empty: TGuid;
begin
  Result := GUID_NULL;
end;

class function TGuidHelper.Create(const S: AnsiString): TGuid;
begin
  Result := StringToGUID(S);
end;

function TGuidHelper.ToString(SkipBrackets: Boolean): AnsiString;
begin
  Result := Copy(GUIDToString(Self), 1 + Ord(SkipBrackets), 38 - 2 * Ord(SkipBrackets));
end;

class function TGuidHelper.Create(const Data; Order: TEndian): TGuid;
begin
  Result := TGuid(Data);
  if Order = TEndian.Big then
    Result := SwappedGUID(Result);
end;

class function TGuidHelper.Create(const Data; IsBigEndian: Boolean): TGuid;
begin
  Result := Create(Data, TEndian(Ord(IsBigEndian)));
end;

class function TGuidHelper.Create(const Bytes: TBytes; Order: TEndian): TGuid;
begin
  Result := Create(Bytes, 0, Order);
end;

class function TGuidHelper.Create(const Bytes: TBytes; Index: Cardinal; Order: TEndian): TGuid;
begin
  if Length(Bytes) < Int64(Index) + SizeOf(TGuid) then
    raise EArgumentException.Create('A GUID needs 16 bytes');
  Result := Create(Bytes[Index], Order);
end;

class function TGuidHelper.Create(A: Cardinal; B, C: Word; D, E, F, G, H, I, J, K: Byte): TGuid;
begin
  Result.D1 := A;
  Result.D2 := B;
  Result.D3 := C;
  Move(TBytes.Create(D, E, F, G, H, I, J, K)[0], Result.D4, SizeOf(Result.D4));
end;

function TGuidHelper.ToByteArray(Order: TEndian): TBytes;
begin
  SetLength(Result, SizeOf(TGuid));
  PGuid(Result)^ := Create(Self, Order);
end;

end.
