{ Late-bound members of variants. The compiler reads `V.Name(A, B)` as the property VariantMember.

  Each use is described as fpc describes it, and handed to the variant's own type. Every argument goes as a reference
  to a variant. }
unit System.VariantMembers;

{$mode objfpc}{$H+}

interface

const
  DISPATCH_METHOD = 1;
  DISPATCH_PROPERTYGET = 2;
  DISPATCH_PROPERTYPUT = 4;

function ReadVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant): Variant;
procedure WriteVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant;
  const Item: Variant);
procedure CallVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant);

property VariantMember[const Value: Variant; const Name: ShortString; const Arguments: array of Variant]: Variant
  read ReadVariantMember write WriteVariantMember;

implementation

uses System.Types, System.Memory, System.VariantData;

procedure Invoke(Outcome: PVarData; const Value: Variant; CallType: Byte; const Name: ShortString;
  const Arguments: array of Variant; Item: PVarData);
const
  ByReference = $80;
var
  Call: packed record
    Description: TCallDesc;
    RoomForName: ShortString;
  end;
  Places: array[Byte] of Pointer;
  Target: PVarData;
  Index, Count: SizeInt;
begin
  Count := Length(Arguments) + Ord(Item <> nil);
  if Count > High(Byte) then
    RefuseVariant(VariantDispatchFailure);
  for Index := 0 to High(Arguments) do
    Places[Index] := @Arguments[Index];
  Places[Length(Arguments)] := Item;
  FillByte(Call, SizeOf(Call), 0);
  Call.Description.CallType := CallType;
  Call.Description.ArgCount := Count;
  FillByte(Call.Description.ArgTypes, Count, varVariant or ByReference);
  Move(Name[1], Call.Description.ArgTypes[Count], Length(Name));
  Target := @Value;
  while Target^.VType = varByRef or varVariant do
    Target := Target^.VPointer;
  if not Assigned(VariantHooks.Invoke) or not VariantHooks.Invoke(Outcome, Target^, @Call.Description, @Places) then
    RefuseVariant(VariantOperationFailure);
end;

function ReadVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant): Variant;
const
  CallTypes: array[Boolean] of Byte = (DISPATCH_METHOD, DISPATCH_PROPERTYGET);
begin
  Invoke(@Result, Value, CallTypes[Length(Arguments) = 0], Name, Arguments, nil);
end;

procedure WriteVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant;
  const Item: Variant);
begin
  Invoke(nil, Value, DISPATCH_PROPERTYPUT, Name, Arguments, @Item);
end;

procedure CallVariantMember(const Value: Variant; const Name: ShortString; const Arguments: array of Variant);
begin
  Invoke(nil, Value, DISPATCH_METHOD, Name, Arguments, nil);
end;

end.
