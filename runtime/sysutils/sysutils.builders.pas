{ String builders. Strings already grow in place, so each is little more than one of them. Indices start at zero. }
unit SysUtils.Builders;

{$mode objfpc}{$H+}{$macro on}

interface

uses SysUtils.Basics;

type
  {$define Overriding := override}
  {$define TBuilder := TStringBuilder}{$define TLetter := Char}{$define TLetters := AnsiString}
  {$include builder.inc}
  {$define Overriding := reintroduce}
  {$define TBuilder := TUnicodeStringBuilder}{$define TLetter := WideChar}{$define TLetters := UnicodeString}
  {$include builder.inc}
  TAnsiStringBuilder = TStringBuilder;

implementation

uses SysUtils.Exceptions, SysUtils.Strings, SysUtils.WideStrings, SysUtils.Integers, SysUtils.Floats, SysUtils.Formats;

{$define Bodies}
{$define Replaced := StringReplace}{$define Formatted := Format}
{$define TBuilder := TStringBuilder}{$define TLetter := Char}{$define TLetters := AnsiString}
{$include builder.inc}
{$define Replaced := UnicodeStringReplace}{$define Formatted := UnicodeFormat}
{$define TBuilder := TUnicodeStringBuilder}{$define TLetter := WideChar}{$define TLetters := UnicodeString}
{$include builder.inc}

end.
