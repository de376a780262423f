{ What modes objfpc and delphi add to System: above all, an Integer of 32 bits. }
unit ObjPas;

{$mode objfpc}{$H+}{$reexport}{$I-}

interface

uses System.Resources;

const
  MaxInt = MaxLongint;

type
  Integer = LongInt;
  PInteger = ^Integer;
  PString = PAnsiString;

  IntegerArray = array[0..$EFFFFFF] of Integer;
  TIntegerArray = IntegerArray;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..512 * 1024 * 1024 div SizeOf(Pointer) - 2] of Pointer;
  TPointerArray = PointerArray;
  PPointerArray = ^PointerArray;

  generic IEnumerator<T> = interface
    function GetCurrent: T;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: T read GetCurrent;
  end;

  generic IEnumerable<T> = interface
    function GetEnumerator: specialize IEnumerator<T>;
  end;

procedure AssignFile(out F: Text; const Name: RawByteString); overload;
procedure AssignFile(out F: Text; const Name: UnicodeString); overload;
procedure AssignFile(out F: file; const Name: RawByteString); overload;
procedure AssignFile(out F: file; const Name: UnicodeString); overload;
procedure CloseFile(var F: Text); overload; iocheck;
procedure CloseFile(var F: file); overload; iocheck;
function ParamStr(Index: Integer): AnsiString;

type
  FixedInt = Int32;
  FixedUInt = UInt32;
  TResStringRec = AnsiString;
  PResStringRec = PAnsiString;
  {$scopedenums on}
  TEndian = (Little, Big);

function LoadResString(Text: PResStringRec): AnsiString;

implementation

procedure AssignFile(out F: Text; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure CloseFile(var F: Text);
begin
  Close(F);
end;

procedure CloseFile(var F: file);
begin
  Close(F);
end;

function ParamStr(Index: Integer): AnsiString;
begin
  Result := System.ParamStr(Index);
end;

function LoadResString(Text: PResStringRec): AnsiString;
begin
  Result := Text^;
end;

end.
