{ The texts of SysUtils' faults that other code raises too. }
unit SysConst;

{$mode objfpc}{$H+}

interface

resourcestring
  SAbortError = 'Operation aborted';
  SAbstractError = 'Abstract method called';
  SAccessDenied = 'Access denied';
  SAccessViolation = 'Access violation';
  SArgumentMissing = 'Missing argument in format "%s"';
  SAssertError = '%s (%s, line %d)';
  SAssertionFailed = 'Assertion failed';
  SDiskFull = 'Disk Full';
  SDivByZero = 'Division by zero';
  SEndOfFile = 'Read past end of file';
  SErrInvalidTimeStamp = 'Invalid date/timestamp : "%s"';
  SExecuteProcessFailed = 'Failed to execute "%s", error code: %d';
  SFileNotFound = 'File not found';
  SIntfCastError = 'Interface not supported';
  SIntOverflow = 'Arithmetic overflow';
  SInvalidArgIndex = 'Invalid argument index in format "%s"';
  SInvalidBoolean = '"%s" is not a valid boolean.';
  SInvalidCast = 'Invalid type cast';
  SInvalidCurrency = 'Invalid currency: "%s"';
  SInvalidDateTime = '"%s" is not a valid date/time value.';
  SInvalidFileName = 'Invalid filename';
  SInvalidFloat = '"%s" is an invalid float';
  SInvalidFormat = 'Invalid format specifier : "%s"';
  SInvalidGUID = '"%s" is not a valid GUID value';
  SInvalidInput = 'Invalid input';
  SInvalidInteger = '"%s" is an invalid integer';
  SInvalidOp = 'Invalid floating point operation';
  SInvalidPointer = 'Invalid pointer operation';
  SInvalidVarCast = 'Invalid variant type cast';
  SInvalidVarNullOp = 'Invalid NULL variant operation';
  SInvalidVarOp = 'Invalid variant operation';
  SOSError = 'System error, (OS Code %d):'#10'%s';
  SOutOfMemory = 'Out of memory';
  SOverflow = 'Floating point overflow';
  SRangeError = 'Range check error';
  SStackOverflow = 'Stack overflow';
  SUnderflow = 'Floating point underflow';
  SUnknown = 'Unknown run-time error code: ';
  SUnknownErrorCode = 'Unknown error code: %d';
  SUnknownRunTimeError = 'Unknown Run-Time error : %3.3d';
  SVarArrayBounds = 'Variant array bounds error';
  SVarArrayCreate = 'Variant array cannot be created';
  SVarNotArray = 'Variant doesn''t contain an array';
  SZeroDivide = 'Floating point division by zero';

implementation

end.
