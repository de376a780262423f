{ fpc's SysUtils, made of parts. Using it turns run-time errors into exceptions. }
unit SysUtils;

{$mode objfpc}{$H+}{$reexport}

interface

uses
  SysUtils.Basics, SysUtils.Exceptions, SysUtils.PChars, SysUtils.Strings, SysUtils.WideStrings, SysUtils.Integers,
  SysUtils.Floats, SysUtils.Pictures, SysUtils.Formats, SysUtils.Dates, SysUtils.DateText, SysUtils.FileNames,
  SysUtils.Files, SysUtils.Processes, SysUtils.Guids, SysUtils.Encodings, SysUtils.Builders, SysUtils.StringHelper,
  SysUtils.NumberHelpers, SysUtils.Locks, SysUtils.Scanning, SysUtils.PageNames;

implementation

uses LineInfo;

end.
