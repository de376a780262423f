{ targets: x86_64 i386 }
{ The x87's control word alone decides how an Extended is rounded. }
program Precision;
{$mode objfpc}

function Third: Extended;
var
  One, Three: Extended;
begin
  One := 1;
  Three := 3;
  Result := One / Three;
end;

var
  Saved: Word;
  Coarse: Extended;
begin
  {$ifdef FPC_HAS_TYPE_EXTENDED}
  Saved := Get8087CW;
  Set8087CW(Saved and $FCFF);
  Coarse := Third;
  Set8087CW(Saved);
  {$endif}
  WriteLn(Coarse <> Third);
end.
