{ The type that Math computes in, the limits and special values of floats, and the FPU's modes. }
unit Math.Control;

{$mode objfpc}{$H+}

interface

uses SysUtils;

type
  Float = Extended;
  PFloat = ^Float;
  PInteger = ObjPas.PInteger;
  EInvalidArgument = class(EMathError);

  TFPURoundingMode = System.TFPURoundingMode;
  TFPUPrecisionMode = System.TFPUPrecisionMode;
  TFPUException = System.TFPUException;
  TFPUExceptionMask = System.TFPUExceptionMask;

const
  MinSingle = 1.1754943508e-38;
  MaxSingle = 3.4028234664e+38;
  MinDouble = 2.2250738585072014e-308;
  MaxDouble = 1.7976931348623157e+308;
{$if SizeOf(Extended) > SizeOf(Double)}
  MinExtended = 3.36210314311209350626e-4932;
  MaxExtended = 1.18973149535723176502e+4932;
{$else}
  MinExtended = MinDouble;
  MaxExtended = MaxDouble;
{$endif}
  MinFloat = MinExtended;
  MaxFloat = MaxExtended;
  MinComp = -9.223372036854775807e+18;
  MaxComp = 9.223372036854775807e+18;

  NaN = 0.0 / 0.0;
  Infinity = 1.0 / 0.0;
  NegInfinity = -1.0 / 0.0;

function IsNan(const X: Single): Boolean; overload;
function IsNan(const X: Double): Boolean; overload;
function IsInfinite(const X: Single): Boolean; overload;
function IsInfinite(const X: Double): Boolean; overload;
{$if SizeOf(Extended) > SizeOf(Double)}
function IsNan(const X: Extended): Boolean; overload;
function IsInfinite(const X: Extended): Boolean; overload;
{$endif}

function GetExceptionMask: TFPUExceptionMask;
{ These give the setting that they replace. }
function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
function GetRoundMode: TFPURoundingMode;
function SetRoundMode(Mode: TFPURoundingMode): TFPURoundingMode;
function GetPrecisionMode: TFPUPrecisionMode;
function SetPrecisionMode(Mode: TFPUPrecisionMode): TFPUPrecisionMode;
procedure ClearExceptions(RaisePending: Boolean = True);

implementation

const
  AllExceptions = $3F;
  SingleInfinity = $7F800000;
  DoubleInfinity = $7FF0000000000000;

function IsNan(const X: Single): Boolean;
begin
  Result := PLongInt(@X)^ and High(LongInt) > SingleInfinity;
end;

function IsNan(const X: Double): Boolean;
begin
  Result := PInt64(@X)^ and High(Int64) > DoubleInfinity;
end;

function IsInfinite(const X: Single): Boolean;
begin
  Result := PLongInt(@X)^ and High(LongInt) = SingleInfinity;
end;

function IsInfinite(const X: Double): Boolean;
begin
  Result := PInt64(@X)^ and High(Int64) = DoubleInfinity;
end;

{$if SizeOf(Extended) > SizeOf(Double)}
function IsNan(const X: Extended): Boolean;
begin
  Result := (PWord(@X)[4] and $7FFF = $7FFF) and (PQWord(@X)^ shl 1 <> 0);
end;

function IsInfinite(const X: Extended): Boolean;
begin
  Result := (PWord(@X)[4] and $7FFF = $7FFF) and (PQWord(@X)^ shl 1 = 0);
end;

{$endif}

function GetExceptionMask: TFPUExceptionMask;
begin
  Result := TFPUExceptionMask(LongInt(GetFloatMode and AllExceptions));
end;

function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
begin
  Result := GetExceptionMask;
  SetFloatMode(GetFloatMode and not AllExceptions or LongInt(Mask));
end;

function GetRoundMode: TFPURoundingMode;
begin
  Result := TFPURoundingMode(GetFloatMode shr 10 and 3);
end;

function SetRoundMode(Mode: TFPURoundingMode): TFPURoundingMode;
begin
  Result := GetRoundMode;
  SetFloatMode(GetFloatMode and not (3 shl 10) or Ord(Mode) shl 10);
end;

function GetPrecisionMode: TFPUPrecisionMode;
begin
  Result := TFPUPrecisionMode(GetFloatMode shr 8 and 3);
end;

function SetPrecisionMode(Mode: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := GetPrecisionMode;
  SetFloatMode(GetFloatMode and not (3 shl 8) or Ord(Mode) shl 8);
end;

procedure ClearExceptions(RaisePending: Boolean);
begin
  SysResetFPU;
end;

end.
