{ fpc's DateUtils, made of parts: the calendar, spans of time, and other notations for a moment. }
unit DateUtils;

{$mode objfpc}{$H+}{$reexport}

interface

uses DateUtils.Fields, DateUtils.Calendar, DateUtils.Spans, DateUtils.Epochs, DateUtils.Scanning;

implementation

end.
