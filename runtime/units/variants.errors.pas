{ The exceptions of the unit Variants. }
unit Variants.Errors;

{$mode objfpc}{$H+}

interface

uses SysUtils;

type
  EVariantParamNotFoundError = class(EVariantError);
  EVariantInvalidOpError = class(EVariantError);
  EVariantTypeCastError = class(EVariantError);
  EVariantOverflowError = class(EVariantError);
  EVariantInvalidArgError = class(EVariantError);
  EVariantBadVarTypeError = class(EVariantError);
  EVariantBadIndexError = class(EVariantError);
  EVariantArrayLockedError = class(EVariantError);
  EVariantNotAnArrayError = class(EVariantError);
  EVariantArrayCreateError = class(EVariantError);
  EVariantNotImplError = class(EVariantError);
  EVariantOutOfMemoryError = class(EVariantError);
  EVariantUnexpectedError = class(EVariantError);
  EVariantDispatchError = class(EVariantError);
  EVariantRangeCheckError = class(EVariantOverflowError);
  EVariantInvalidNullOpError = class(EVariantInvalidOpError);

function VarTypeAsText(const AType: TVarType): AnsiString;
procedure VarCastError; overload; noreturn;
procedure VarCastError(const ASourceType, ADestType: TVarType); overload; noreturn;
procedure VarInvalidOp; noreturn;
procedure RaiseVariantError(Number: LongInt; Source, Target: TVarType); noreturn;

implementation

function VarTypeAsText(const AType: TVarType): AnsiString;
const
  Names: array[varEmpty..varQWord] of AnsiString = ('Empty', 'Null', 'Smallint', 'Integer', 'Single', 'Double',
    'Currency', 'Date', 'OleStr', 'Dispatch', 'Error', 'Boolean', 'Variant', 'Unknown', 'Decimal', '???', 'ShortInt',
    'Byte', 'Word', 'DWord', 'Int64', 'QWord');
begin
  case AType and varTypeMask of
    varEmpty..varQWord: Result := Names[AType and varTypeMask];
    varString: Result := 'String';
    varAny: Result := 'Any';
    varUString: Result := 'UnicodeString';
  else
    Result := '$' + IntToHex(AType and varTypeMask, 4);
  end;
  if AType and varArray <> 0 then
    Result := 'Array of ' + Result;
  if AType and varByRef <> 0 then
    Result := 'Ref to ' + Result;
end;

procedure VarCastError;
begin
  raise EVariantTypeCastError.Create('Invalid variant type cast');
end;

procedure VarCastError(const ASourceType, ADestType: TVarType);
begin
  raise EVariantTypeCastError.Create('Could not convert variant of type (' + VarTypeAsText(ASourceType) +
    ') into type (' + VarTypeAsText(ADestType) + ')');
end;

procedure VarInvalidOp;
begin
  raise EVariantInvalidOpError.Create('Invalid variant operation');
end;

procedure RaiseVariantError(Number: LongInt; Source, Target: TVarType);
begin
  case Number of
    VariantCastFailure:
      if Source = varString then
        raise EVariantError.Create('Invalid variant type cast')
      else
        VarCastError(Source, Target);
    VariantDispatchFailure: raise EVariantDispatchError.Create('Variant method calls not supported');
    VariantCreationFailure: raise EVariantArrayCreateError.Create('Variant array cannot be created');
    VariantNoArrayFailure: raise EVariantInvalidArgError.Create('Variant doesn''t contain an array');
    VariantBoundsFailure: raise EVariantBadIndexError.Create('Variant array bounds error');
  end;
  VarInvalidOp;
end;

end.
