{ The texts of Classes' faults that other code raises too. }
unit RtlConsts;

{$mode objfpc}{$H+}

interface

resourcestring
  SAncestorNotFound = 'Ancestor class for "%s" not found.';
  SAssignError = 'Cannot assign a %s to a %s.';
  SBitsIndexError = 'Bits index out of range.';
  SClassNotFound = 'Class "%s" not found';
  SConvDuplicateFamily = 'Conversion family "%s" already registered';
  SConvDuplicateType = 'Conversion type (%s) already registered in %s';
  SConvFactorZero = '"%s" has a factor of zero';
  SConvIllegalFamily = 'Illegal family';
  SConvIllegalType = 'Illegal type';
  SConvIncompatibleTypes2 = 'Incompatible conversion types (%s, %s)';
  SConvIncompatibleTypes3 = 'Incompatible conversion types (%s, %s, %s)';
  SConvIncompatibleTypes4 = 'Incompatible conversion types (%s - %s, %s - %s)';
  SConvUnknownFamily = 'Unknown conversion family: "%s"';
  SConvUnknownType = 'Unknown conversion type: "%s"';
  SDateEncodeError = 'Invalid argument for date encode.';
  SDuplicateClass = 'A class named "%s" already exists';
  SDuplicateItem = 'Duplicates not allowed in this list ($0%x)';
  SDuplicateName = 'Duplicate name: A component named "%s" already exists';
  SDuplicateString = 'String list does not allow duplicates';
  SEmptyStreamIllegalReader = 'Illegal Nil stream for TReader constructor';
  SEmptyStreamIllegalWriter = 'Illegal Nil stream for TWriter constructor';
  SErrCannotConvertNullToType = 'Cannot convert Null to type %s';
  SErrFindNeedsSortedList = 'Cannot use find on unsorted list';
  SErrInvalidPropertyType = 'Invalid property type from streamed property: %d';
  SErrNoStreaming = 'Failed to initialize component class "%s": No streaming method available.';
  SErrNoVariantSupport = 'No variant support for properties. Please use the variants unit in your project and ' +
    'recompile';
  SFCreateError = 'Unable to create file "%s"';
  SFCreateErrorEx = 'Unable to create file "%s": %s';
  SFOpenError = 'Unable to open file "%s"';
  SFOpenErrorEx = 'Unable to open file "%s": %s';
  SIndexOutOfRange = 'Grid index out of range';
  SIniFileWriteError = 'Unable to write to "%s"';
  SInvalidDate = '"%s" is not a valid date';
  SInvalidDateTime = '"%s" is not a valid date and time';
  SInvalidFileName = '"%s" is not a valid file name.';
  SInvalidImage = 'Invalid stream format';
  SInvalidInteger = '"%s" is not a valid integer value';
  SInvalidName = '"%s" is not a valid component name';
  SInvalidProperty = 'Invalid property value';
  SInvalidPropertyPath = 'Invalid property path';
  SInvalidPropertyType = 'Property type (%s) is not valid';
  SInvalidPropertyValue = 'Invalid value for property';
  SItemNotFound = 'Item not found ($0%x)';
  SLineTooLong = 'Line too long';
  SListCapacityError = 'List capacity (%d) exceeded.';
  SListCountError = 'List count (%d) out of bounds.';
  SListIndexError = 'List index (%d) out of bounds';
  SListItemSizeError = 'Incompatible item size in source list';
  SMapKeyError = 'Map key (address $%x) does not exist';
  SMemoryStreamError = 'Out of memory while expanding memory stream';
  SParamIsNegative = 'Parameter "%s" cannot be negative.';
  SParamIsNil = 'Parameter %s cannot be nil';
  SParExpected = 'Wrong token type: %s expected';
  SParInvalidFloat = 'Invalid floating point number: %s';
  SParInvalidInteger = 'Invalid integer number: %s';
  SParLocInfo = ' (at %d,%d, stream offset %.8x)';
  SParUnterminatedBinValue = 'Unterminated byte value';
  SParUnterminatedString = 'Unterminated string';
  SParWrongTokenSymbol = 'Wrong token symbol: %s expected but %s found';
  SParWrongTokenType = 'Wrong token type: %s expected but %s found';
  SPropertyException = 'Error reading %s%s%s: %s';
  SRangeError = 'Range error';
  SReadError = 'Stream read error';
  SReadOnlyProperty = 'Property is read-only';
  SResNotFound = 'Resource "%s" not found';
  SSeekNotImplemented = '%s.Seek not implemented';
  SSortedListError = 'Operation not allowed on sorted list';
  SStreamInvalidSeek = 'Invalid stream operation %s.Seek';
  SStreamNoReading = 'Reading from %s is not supported';
  SStreamNoWriting = 'Writing to %s is not supported';
  SStreamSetSize = 'Error setting stream size';
  SUnknownProperty = 'Unknown property: "%s"';
  SUnknownPropertyType = 'Unknown property type %d';
  SUnsupportedPropertyVariantType = 'Unsupported property variant type %d';
  SWriteError = 'Stream write error';

implementation

end.
