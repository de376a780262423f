{ In fpc, CWString's twin that needs no C library. Here neither does, so it is the same. }
unit FPWideString;

interface

implementation

uses CWString;

end.
