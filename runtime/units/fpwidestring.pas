{ A widestring manager for UTF-8, whatever the locale. It is CWString's, so it needs no collation or code-page unit. }
unit FPWideString;

interface

implementation

uses CWString;

initialization
  UseLocale('en_US.UTF-8');
end.
