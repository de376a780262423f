{ TEncoding: text to bytes and back, in UTF-8, UTF-16 of either byte order, or a code page of single bytes. }
unit SysUtils.Encodings;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TEncoding = class
  private
    FCodePage: Cardinal;
    class function Standard(Index: Integer): TEncoding; static;
    function GetEncodingName: UnicodeString;
    function GetIsSingleByte: Boolean;
    function IsWide: Boolean;
  public
    function Clone: TEncoding; virtual;
    function GetPreamble: TBytes; virtual;
    function GetBytes(const S: UnicodeString): TBytes; overload;
    function GetBytes(const S: UnicodeString; Index, Count: Integer): TBytes; overload;
    function GetByteCount(const S: UnicodeString): Integer;
    function GetCharCount(const Bytes: TBytes): Integer;
    function GetString(const Bytes: TBytes): UnicodeString; overload;
    function GetString(const Bytes: TBytes; Index, Count: Integer): UnicodeString; overload;
    function GetAnsiBytes(const S: AnsiString): TBytes; overload;
    function GetAnsiBytes(const S: AnsiString; Index, Count: Integer): TBytes; overload;
    function GetAnsiString(const Bytes: TBytes): AnsiString; overload;
    function GetAnsiString(const Bytes: TBytes; Index, Count: Integer): AnsiString; overload;
    class function Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes; static;
    class function IsStandardEncoding(Encoding: TEncoding): Boolean; static;
    class function GetEncoding(ACodePage: Integer): TEncoding; static;
    { Gives the length of the byte order mark. If Encoding is nil, it is set by the mark, or else to Fallback. }
    class function GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding;
      Fallback: TEncoding = nil): Integer; static;
    property CodePage: Cardinal read FCodePage;
    property EncodingName: UnicodeString read GetEncodingName;
    property IsSingleByte: Boolean read GetIsSingleByte;
    class property Default: TEncoding index 0 read Standard;
    class property ANSI: TEncoding index 0 read Standard;
    class property SystemEncoding: TEncoding index 0 read Standard;
    class property ASCII: TEncoding index 1 read Standard;
    class property UTF8: TEncoding index 2 read Standard;
    class property Unicode: TEncoding index 3 read Standard;
    class property BigEndianUnicode: TEncoding index 4 read Standard;
  end;

  TMBCSEncoding = class(TEncoding)
    constructor Create(ACodePage: Integer = CP_ACP);
  end;

  TUTF8Encoding = class(TMBCSEncoding)
    constructor Create;
  end;

  TUnicodeEncoding = class(TEncoding)
    constructor Create;
  end;

  TBigEndianUnicodeEncoding = class(TUnicodeEncoding)
    constructor Create;
  end;

function BytesOf(const S: RawByteString): TBytes; overload;
function BytesOf(const S: UnicodeString): TBytes; overload;
function StringOf(const Bytes: TBytes): UnicodeString;
function WideBytesOf(const S: UnicodeString): TBytes;
function WideStringOf(const Bytes: TBytes): UnicodeString;
function ByteLength(const S: UnicodeString): Integer;

implementation

uses SysUtils.Exceptions;

const
  StandardPages: array[0..4] of Word = (CP_ACP, CP_ASCII, CP_UTF8, CP_UTF16, CP_UTF16BE);
  FirstWithMark = 2;

var
  Standards: array[0..High(StandardPages)] of TEncoding;

function BytesOf(const S: RawByteString): TBytes;
begin
  SetLength(Result, Length(S));
  Move(Pointer(S)^, Pointer(Result)^, Length(S));
end;

function BytesOf(const S: UnicodeString): TBytes;
begin
  Result := TEncoding.Default.GetBytes(S);
end;

function StringOf(const Bytes: TBytes): UnicodeString;
begin
  Result := TEncoding.Default.GetString(Bytes);
end;

function WideBytesOf(const S: UnicodeString): TBytes;
begin
  Result := TEncoding.Unicode.GetBytes(S);
end;

function WideStringOf(const Bytes: TBytes): UnicodeString;
begin
  Result := TEncoding.Unicode.GetString(Bytes);
end;

function ByteLength(const S: UnicodeString): Integer;
begin
  Result := Length(S) * SizeOf(WideChar);
end;

procedure SwapPairs(Words: PWord; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    Words[Index] := SwapEndian(Words[Index]);
end;

procedure CheckRange(Index, Count, Size: SizeInt);
begin
  if (Index < 0) or (Count < 0) or (Index + Count > Size) then
    raise EEncodingError.Create('The range lies outside the text');
end;

constructor TMBCSEncoding.Create(ACodePage: Integer);
begin
  FCodePage := ACodePage;
end;

constructor TUTF8Encoding.Create;
begin
  FCodePage := CP_UTF8;
end;

constructor TUnicodeEncoding.Create;
begin
  FCodePage := CP_UTF16;
end;

constructor TBigEndianUnicodeEncoding.Create;
begin
  FCodePage := CP_UTF16BE;
end;

class function TEncoding.GetEncoding(ACodePage: Integer): TEncoding;
begin
  case ACodePage of
    CP_UTF8: Result := TUTF8Encoding.Create;
    CP_UTF16: Result := TUnicodeEncoding.Create;
    CP_UTF16BE: Result := TBigEndianUnicodeEncoding.Create;
  else
    Result := TMBCSEncoding.Create(ACodePage);
  end;
end;

class function TEncoding.Standard(Index: Integer): TEncoding;
begin
  if Standards[Index] = nil then
  begin
    Result := GetEncoding(StandardPages[Index]);
    if InterlockedCompareExchange(Pointer(Standards[Index]), Pointer(Result), nil) <> nil then
      Result.Free;
  end;
  Result := Standards[Index];
end;

class function TEncoding.IsStandardEncoding(Encoding: TEncoding): Boolean;
begin
  Result := (Encoding <> nil) and (IndexQWord(Standards, Length(Standards), PtrUInt(Encoding)) >= 0);
end;

function TEncoding.Clone: TEncoding;
begin
  Result := GetEncoding(FCodePage);
end;

function TEncoding.IsWide: Boolean;
begin
  Result := (FCodePage = CP_UTF16) or (FCodePage = CP_UTF16BE);
end;

function TEncoding.GetIsSingleByte: Boolean;
begin
  Result := not IsWide and not IsUTF8Page(FCodePage);
end;

function TEncoding.GetEncodingName: UnicodeString;
begin
  case FCodePage of
    CP_ASCII: Result := 'us-ascii';
    CP_UTF8: Result := 'utf-8';
    CP_UTF16: Result := 'utf-16';
    CP_UTF16BE: Result := 'unicodeFFFE';
  else
    Result := 'iso-8859-1';
  end;
end;

function TEncoding.GetPreamble: TBytes;
begin
  case FCodePage of
    CP_UTF8: Result := [$EF, $BB, $BF];
    CP_UTF16: Result := [$FF, $FE];
    CP_UTF16BE: Result := [$FE, $FF];
  else
    Result := nil;
  end;
end;

function TEncoding.GetBytes(const S: UnicodeString): TBytes;
begin
  if not IsWide then
    Exit(BytesOf(UnicodeToPage(S, FCodePage)));
  Result := BytesOf(BytesToString(Pointer(S), ByteLength(S)));
  if FCodePage = CP_UTF16BE then
    SwapPairs(Pointer(Result), Length(S));
end;

function TEncoding.GetString(const Bytes: TBytes; Index, Count: Integer): UnicodeString;
begin
  CheckRange(Index, Count, Length(Bytes));
  if not IsWide then
    Exit(BytesToUnicode(PChar(Bytes) + Index, Count, FCodePage));
  Result := WideCharLenToString(PWideChar(PChar(Bytes) + Index), Count div 2);
  if FCodePage = CP_UTF16BE then
    SwapPairs(Pointer(Result), Length(Result));
end;

function TEncoding.GetBytes(const S: UnicodeString; Index, Count: Integer): TBytes;
begin
  CheckRange(Index - 1, Count, Length(S));
  Result := GetBytes(Copy(S, Index, Count));
end;

function TEncoding.GetString(const Bytes: TBytes): UnicodeString;
begin
  Result := GetString(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetByteCount(const S: UnicodeString): Integer;
begin
  Result := Length(GetBytes(S));
end;

function TEncoding.GetCharCount(const Bytes: TBytes): Integer;
begin
  Result := Length(GetString(Bytes));
end;

{ Between encodings of bytes, an AnsiString passes unchanged. }
function TEncoding.GetAnsiBytes(const S: AnsiString): TBytes;
begin
  if IsWide then
    Exit(GetBytes(UnicodeString(S)));
  Result := BytesOf(S);
end;

function TEncoding.GetAnsiBytes(const S: AnsiString; Index, Count: Integer): TBytes;
begin
  CheckRange(Index - 1, Count, Length(S));
  Result := GetAnsiBytes(Copy(S, Index, Count));
end;

function TEncoding.GetAnsiString(const Bytes: TBytes; Index, Count: Integer): AnsiString;
begin
  if IsWide then
    Exit(AnsiString(GetString(Bytes, Index, Count)));
  CheckRange(Index, Count, Length(Bytes));
  Result := BytesToString(PByte(Bytes) + Index, Count);
end;

function TEncoding.GetAnsiString(const Bytes: TBytes): AnsiString;
begin
  Result := GetAnsiString(Bytes, 0, Length(Bytes));
end;

class function TEncoding.Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes;
begin
  Result := Destination.GetBytes(Source.GetString(Bytes));
end;

function MarkLength(const Buffer: TBytes; Encoding: TEncoding): Integer;
var
  Mark: TBytes;
begin
  Mark := Encoding.GetPreamble;
  Result := Length(Mark);
  if (Length(Buffer) < Result) or not CompareMem(Pointer(Buffer), Pointer(Mark), Result) then
    Result := 0;
end;

class function TEncoding.GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding; Fallback: TEncoding): Integer;
var
  Index: Integer;
begin
  for Index := FirstWithMark to High(Standards) do
    if (Encoding = nil) and (MarkLength(Buffer, Standard(Index)) > 0) then
      Encoding := Standard(Index);
  if Encoding = nil then
    Encoding := Fallback;
  if Encoding = nil then
    Encoding := Default;
  Result := MarkLength(Buffer, Encoding);
end;

end.
