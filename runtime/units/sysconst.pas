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
  SCannotCreateEmptyDir = 'Cannot create empty directory';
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
  SInvalidFileHandle = 'Invalid file handle';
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
  SListCapacityError = 'List capacity (%d) exceeded.';
  SListIndexError = 'List index (%d) out of bounds';
  SOSError = 'System error, (OS Code %d):'#10'%s';
  SOutOfMemory = 'Out of memory';
  SOverflow = 'Floating point overflow';
  SRangeError = 'Range check error';
  SStackOverflow = 'Stack overflow';
  SThreadError = 'Thread error';
  SUnderflow = 'Floating point underflow';
  SUnknown = 'Unknown run-time error code: ';
  SUnknownErrorCode = 'Unknown error code: %d';
  SUnknownRunTimeError = 'Unknown Run-Time error : %3.3d';
  SVarArrayBounds = 'Variant array bounds error';
  SVarArrayCreate = 'Variant array cannot be created';
  SVarNotArray = 'Variant doesn''t contain an array';
  SZeroDivide = 'Floating point division by zero';
  SShortMonthNameJan = 'Jan'; SShortMonthNameFeb = 'Feb'; SShortMonthNameMar = 'Mar'; SShortMonthNameApr = 'Apr';
  SShortMonthNameMay = 'May'; SShortMonthNameJun = 'Jun'; SShortMonthNameJul = 'Jul'; SShortMonthNameAug = 'Aug';
  SShortMonthNameSep = 'Sep'; SShortMonthNameOct = 'Oct'; SShortMonthNameNov = 'Nov'; SShortMonthNameDec = 'Dec';
  SLongMonthNameJan = 'January'; SLongMonthNameFeb = 'February'; SLongMonthNameMar = 'March';
  SLongMonthNameApr = 'April'; SLongMonthNameMay = 'May'; SLongMonthNameJun = 'June'; SLongMonthNameJul = 'July';
  SLongMonthNameAug = 'August'; SLongMonthNameSep = 'September'; SLongMonthNameOct = 'October';
  SLongMonthNameNov = 'November'; SLongMonthNameDec = 'December';
  SShortDayNameMon = 'Mon'; SShortDayNameTue = 'Tue'; SShortDayNameWed = 'Wed'; SShortDayNameThu = 'Thu';
  SShortDayNameFri = 'Fri'; SShortDayNameSat = 'Sat'; SShortDayNameSun = 'Sun';
  SLongDayNameMon = 'Monday'; SLongDayNameTue = 'Tuesday'; SLongDayNameWed = 'Wednesday'; SLongDayNameThu = 'Thursday';
  SLongDayNameFri = 'Friday'; SLongDayNameSat = 'Saturday'; SLongDayNameSun = 'Sunday';

implementation

end.
