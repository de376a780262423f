{ Calls the compressor in the source of zlib, and so must carry none of the decompressor. }
program Squeeze;

{$mode objfpc}{$H+}

uses CTypes;

function compress(Target: Pointer; var TargetSize: culong; Source: Pointer; SourceSize: culong): cint; cdecl; external;
function crc32(Start: culong; Bytes: Pointer; Size: cuint): culong; cdecl; external;

var
  Text: string;
  Buffer: array[0..999] of Byte;
  Size: culong = SizeOf(Buffer);

begin
  Text := StringOfChar('a', 5000) + '123456789';
  WriteLn(compress(@Buffer, Size, PChar(Text), Length(Text)), ' ', Size < 50, ' ', HexStr(crc32(0, @Text[5001], 9), 8));
end.
