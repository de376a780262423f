{ What the mode switch `unicodestrings` adds to System: a Char of two bytes. }
unit UUChar;

{$mode objfpc}{$H+}

interface

type
  Char = WideChar;
  PChar = PWideChar;

implementation

end.
