{ TEncoding: text to bytes and back. A subclass supplies the protected conversions, on which all the others rest. }
unit SysUtils.Encodings;

{$mode objfpc}{$H+}

interface

uses SysUtils.Basics;

type
  TEncoding = class
  private
    class function Standard(Index: Integer): TEncoding; static;
  protected
    FIsSingleByte: Boolean;
    FMaxCharSize: Integer;
    function GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer; overload; virtual; abstract;
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte; ByteCount: Integer): Integer; overload;
      virtual; abstract;
    function GetCharCount(Bytes: PByte; ByteCount: Integer): Integer; overload; virtual; abstract;
    function GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar; CharCount: Integer): Integer; overload;
      virtual; abstract;
    function GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes; overload; virtual; abstract;
    function GetAnsiString(Bytes: PByte; ByteCount: Integer): AnsiString; overload; virtual; abstract;
    function GetCodePage: Cardinal; virtual; abstract;
    function GetEncodingName: UnicodeString; virtual; abstract;
  public
    function GetMaxByteCount(CharCount: Integer): Integer; virtual; abstract;
    function GetMaxCharCount(ByteCount: Integer): Integer; virtual; abstract;
    function GetPreamble: TBytes; virtual; abstract;
    function Clone: TEncoding; virtual;
    function GetBytes(const S: UnicodeString): TBytes; overload;
    function GetBytes(const Chars: TUnicodeCharArray): TBytes; overload;
    function GetBytes(const Chars: TUnicodeCharArray; Index, Count: Integer): TBytes; overload;
    function GetBytes(const Chars: TUnicodeCharArray; Index, Count: Integer; const Bytes: TBytes;
      ByteIndex: Integer): Integer; overload;
    function GetBytes(const S: UnicodeString; Index, Count: Integer; const Bytes: TBytes;
      ByteIndex: Integer): Integer; overload;
    function GetByteCount(const S: UnicodeString): Integer; overload;
    function GetByteCount(const S: UnicodeString; Index, Count: Integer): Integer; overload;
    function GetByteCount(const Chars: TUnicodeCharArray): Integer; overload;
    function GetByteCount(const Chars: TUnicodeCharArray; Index, Count: Integer): Integer; overload;
    function GetCharCount(const Bytes: TBytes): Integer; overload;
    function GetCharCount(const Bytes: TBytes; Index, Count: Integer): Integer; overload;
    function GetChars(const Bytes: TBytes): TUnicodeCharArray; overload;
    function GetChars(const Bytes: TBytes; Index, Count: Integer): TUnicodeCharArray; overload;
    function GetChars(const Bytes: TBytes; Index, Count: Integer; const Chars: TUnicodeCharArray;
      CharIndex: Integer): Integer; overload;
    function GetString(const Bytes: TBytes): UnicodeString; overload;
    function GetString(const Bytes: TBytes; Index, Count: Integer): UnicodeString; overload;
    function GetAnsiBytes(const S: AnsiString): TBytes; overload;
    function GetAnsiBytes(const S: AnsiString; Index, Count: Integer): TBytes; overload;
    function GetAnsiString(const Bytes: TBytes): AnsiString; overload;
    function GetAnsiString(const Bytes: TBytes; Index, Count: Integer): AnsiString; overload;
    class function Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes; overload; static;
    class function Convert(Source, Destination: TEncoding; const Bytes: TBytes; Index, Count: Integer): TBytes;
      overload; static;
    class function IsStandardEncoding(Encoding: TEncoding): Boolean; static;
    class function GetEncoding(ACodePage: Integer): TEncoding; overload; static;
    class function GetEncoding(const Name: UnicodeString): TEncoding; overload; static;
    { Gives the length of the byte order mark. If Encoding is nil, it is set by the mark, or else to Fallback. }
    class function GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding;
      Fallback: TEncoding = nil): Integer; static;
    property CodePage: Cardinal read GetCodePage;
    property EncodingName: UnicodeString read GetEncodingName;
    property IsSingleByte: Boolean read FIsSingleByte;
    class property Default: TEncoding index 0 read Standard;
    class property ANSI: TEncoding index 0 read Standard;
    class property SystemEncoding: TEncoding index 0 read Standard;
    class property ASCII: TEncoding index 1 read Standard;
    class property UTF8: TEncoding index 2 read Standard;
    class property Unicode: TEncoding index 3 read Standard;
    class property BigEndianUnicode: TEncoding index 4 read Standard;
  end;

  { UTF-16 in either byte order, or any code page that System can convert. }
  TPageEncoding = class(TEncoding)
  private
    FCodePage: Cardinal;
    function IsWide: Boolean;
    function Encoded(Chars: PUnicodeChar; Count: Integer): RawByteString;
    function Decoded(Bytes: PByte; Count: Integer): UnicodeString;
    procedure UsePage(Page: Cardinal);
  protected
    function GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer; overload; override;
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte; ByteCount: Integer): Integer; overload;
      override;
    function GetCharCount(Bytes: PByte; ByteCount: Integer): Integer; overload; override;
    function GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar; CharCount: Integer): Integer; overload;
      override;
    function GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes; overload; override;
    function GetAnsiString(Bytes: PByte; ByteCount: Integer): AnsiString; overload; override;
    function GetCodePage: Cardinal; override;
    function GetEncodingName: UnicodeString; override;
  public
    function GetMaxByteCount(CharCount: Integer): Integer; override;
    function GetMaxCharCount(ByteCount: Integer): Integer; override;
    function GetPreamble: TBytes; override;
    function Clone: TEncoding; override;
  end;

  TMBCSEncoding = class(TPageEncoding)
    constructor Create; overload; virtual;
    constructor Create(ACodePage: Integer); overload; virtual;
    constructor Create(ACodePage, ToWideFlags, FromWideFlags: Integer); overload; virtual;
  end;

  TUTF8Encoding = class(TMBCSEncoding)
    constructor Create; override;
  end;

  TUnicodeEncoding = class(TPageEncoding)
    constructor Create; virtual;
  end;

  TBigEndianUnicodeEncoding = class(TUnicodeEncoding)
    constructor Create; override;
  end;

function BytesOf(const S: RawByteString): TBytes; overload;
function BytesOf(const S: UnicodeString): TBytes; overload;
function StringOf(const Bytes: TBytes): UnicodeString;
function WideBytesOf(const S: UnicodeString): TBytes;
function WideStringOf(const Bytes: TBytes): UnicodeString;
function ByteLength(const S: UnicodeString): Integer;

implementation

uses SysUtils.Exceptions, SysUtils.PageNames;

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

function Part(const Chars: TUnicodeCharArray; Index, Count: Integer): UnicodeString;
begin
  CheckRange(Index, Count, Length(Chars));
  Result := WideCharLenToString(PUnicodeChar(Chars) + Index, Count);
end;

function TEncoding.GetBytes(const S: UnicodeString): TBytes;
begin
  SetLength(Result, GetByteCount(S));
  GetBytes(Pointer(S), Length(S), Pointer(Result), Length(Result));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray): TBytes;
begin
  Result := GetBytes(Chars, 0, Length(Chars));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray; Index, Count: Integer): TBytes;
begin
  Result := GetBytes(Part(Chars, Index, Count));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray; Index, Count: Integer; const Bytes: TBytes;
  ByteIndex: Integer): Integer;
begin
  Result := GetBytes(Part(Chars, Index, Count), 1, Count, Bytes, ByteIndex);
end;

function TEncoding.GetBytes(const S: UnicodeString; Index, Count: Integer; const Bytes: TBytes;
  ByteIndex: Integer): Integer;
begin
  Result := GetByteCount(S, Index, Count);
  CheckRange(ByteIndex, Result, Length(Bytes));
  GetBytes(PUnicodeChar(S) + Index - 1, Count, PByte(Bytes) + ByteIndex, Result);
end;

function TEncoding.GetByteCount(const S: UnicodeString): Integer;
begin
  Result := GetByteCount(PUnicodeChar(S), Length(S));
end;

function TEncoding.GetByteCount(const S: UnicodeString; Index, Count: Integer): Integer;
begin
  CheckRange(Index - 1, Count, Length(S));
  Result := GetByteCount(PUnicodeChar(S) + Index - 1, Count);
end;

function TEncoding.GetByteCount(const Chars: TUnicodeCharArray): Integer;
begin
  Result := GetByteCount(Chars, 0, Length(Chars));
end;

function TEncoding.GetByteCount(const Chars: TUnicodeCharArray; Index, Count: Integer): Integer;
begin
  Result := GetByteCount(Part(Chars, Index, Count));
end;

function TEncoding.GetCharCount(const Bytes: TBytes): Integer;
begin
  Result := GetCharCount(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetCharCount(const Bytes: TBytes; Index, Count: Integer): Integer;
begin
  CheckRange(Index, Count, Length(Bytes));
  Result := GetCharCount(PByte(Bytes) + Index, Count);
end;

function TEncoding.GetChars(const Bytes: TBytes): TUnicodeCharArray;
begin
  Result := GetChars(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetChars(const Bytes: TBytes; Index, Count: Integer): TUnicodeCharArray;
begin
  SetLength(Result, GetCharCount(Bytes, Index, Count));
  GetChars(PByte(Bytes) + Index, Count, Pointer(Result), Length(Result));
end;

function TEncoding.GetChars(const Bytes: TBytes; Index, Count: Integer; const Chars: TUnicodeCharArray;
  CharIndex: Integer): Integer;
begin
  Result := GetCharCount(Bytes, Index, Count);
  CheckRange(CharIndex, Result, Length(Chars));
  GetChars(PByte(Bytes) + Index, Count, PUnicodeChar(Chars) + CharIndex, Result);
end;

function TEncoding.GetString(const Bytes: TBytes): UnicodeString;
begin
  Result := GetString(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetString(const Bytes: TBytes; Index, Count: Integer): UnicodeString;
begin
  SetLength(Result, GetCharCount(Bytes, Index, Count));
  GetChars(PByte(Bytes) + Index, Count, Pointer(Result), Length(Result));
end;

function TEncoding.GetAnsiBytes(const S: AnsiString): TBytes;
begin
  Result := GetAnsiBytes(PChar(S), Length(S));
end;

function TEncoding.GetAnsiBytes(const S: AnsiString; Index, Count: Integer): TBytes;
begin
  CheckRange(Index - 1, Count, Length(S));
  Result := GetAnsiBytes(PChar(S) + Index - 1, Count);
end;

function TEncoding.GetAnsiString(const Bytes: TBytes): AnsiString;
begin
  Result := GetAnsiString(PByte(Bytes), Length(Bytes));
end;

function TEncoding.GetAnsiString(const Bytes: TBytes; Index, Count: Integer): AnsiString;
begin
  CheckRange(Index, Count, Length(Bytes));
  Result := GetAnsiString(PByte(Bytes) + Index, Count);
end;

function TEncoding.Clone: TEncoding;
begin
  Result := nil;
end;

class function TEncoding.Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes;
begin
  Result := Convert(Source, Destination, Bytes, 0, Length(Bytes));
end;

class function TEncoding.Convert(Source, Destination: TEncoding; const Bytes: TBytes; Index, Count: Integer): TBytes;
begin
  Result := Destination.GetBytes(Source.GetString(Bytes, Index, Count));
end;

class function TEncoding.GetEncoding(const Name: UnicodeString): TEncoding;
begin
  if CodePageNameToCodePage(Name) = CP_NONE then
    raise EEncodingError.Create('"' + AnsiString(Name) + '" is not a valid code page name');
  Result := GetEncoding(CodePageNameToCodePage(Name));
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
var
  Known: TEncoding;
begin
  for Known in Standards do
    if (Known = Encoding) and (Known <> nil) then
      Exit(True);
  Result := False;
end;

procedure TPageEncoding.UsePage(Page: Cardinal);
begin
  FCodePage := Page;
  FIsSingleByte := not IsWide and not IsUTF8Page(Page);
  FMaxCharSize := 4 - 3 * Ord(FIsSingleByte);
end;

constructor TMBCSEncoding.Create;
begin
  UsePage(CP_ACP);
end;

constructor TMBCSEncoding.Create(ACodePage: Integer);
begin
  UsePage(ACodePage);
end;

constructor TMBCSEncoding.Create(ACodePage, ToWideFlags, FromWideFlags: Integer);
begin
  UsePage(ACodePage);
end;

constructor TUTF8Encoding.Create;
begin
  UsePage(CP_UTF8);
end;

constructor TUnicodeEncoding.Create;
begin
  UsePage(CP_UTF16);
end;

constructor TBigEndianUnicodeEncoding.Create;
begin
  UsePage(CP_UTF16BE);
end;

function TPageEncoding.Clone: TEncoding;
begin
  Result := GetEncoding(FCodePage);
end;

function TPageEncoding.IsWide: Boolean;
begin
  Result := (FCodePage = CP_UTF16) or (FCodePage = CP_UTF16BE);
end;

function TPageEncoding.GetCodePage: Cardinal;
begin
  Result := ActualPage(FCodePage);
end;

function TPageEncoding.GetEncodingName: UnicodeString;
begin
  Result := CodePageToCodePageName(CodePage);
end;

function TPageEncoding.GetPreamble: TBytes;
begin
  case FCodePage of
    CP_UTF8: Result := [$EF, $BB, $BF];
    CP_UTF16: Result := [$FF, $FE];
    CP_UTF16BE: Result := [$FE, $FF];
  else
    Result := nil;
  end;
end;

function TPageEncoding.Encoded(Chars: PUnicodeChar; Count: Integer): RawByteString;
begin
  if not IsWide then
    Exit(UnicodeToPage(WideCharLenToString(Chars, Count), FCodePage));
  Result := BytesToString(Chars, Count * SizeOf(UnicodeChar));
  if FCodePage = CP_UTF16BE then
    SwapPairs(Pointer(Result), Count);
end;

function TPageEncoding.Decoded(Bytes: PByte; Count: Integer): UnicodeString;
begin
  if not IsWide then
    Exit(BytesToUnicode(PChar(Bytes), Count, FCodePage));
  Result := WideCharLenToString(PWideChar(Bytes), Count div 2);
  if FCodePage = CP_UTF16BE then
    SwapPairs(Pointer(Result), Length(Result));
end;

function TPageEncoding.GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer;
begin
  Result := Length(Encoded(Chars, CharCount));
end;

function TPageEncoding.GetCharCount(Bytes: PByte; ByteCount: Integer): Integer;
begin
  Result := Length(Decoded(Bytes, ByteCount));
end;

function TPageEncoding.GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte; ByteCount: Integer): Integer;
var
  Text: RawByteString;
begin
  Text := Copy(Encoded(Chars, CharCount), 1, ByteCount);
  Result := Length(Text);
  Move(Pointer(Text)^, Bytes^, Result);
end;

function TPageEncoding.GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar; CharCount: Integer): Integer;
var
  Text: UnicodeString;
begin
  Text := Copy(Decoded(Bytes, ByteCount), 1, CharCount);
  Result := Length(Text);
  Move(Pointer(Text)^, Chars^, ByteLength(Text));
end;

{ Between code pages of bytes, a string changes only if a unit such as CWString converts them. }
function TPageEncoding.GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes;
var
  Text: RawByteString;
begin
  Text := BytesToString(Chars, CharCount);
  if IsWide then
    Exit(GetBytes(UnicodeString(Text)));
  if Assigned(Transcode) then
    Text := Transcode(Text, FCodePage);
  Result := BytesOf(Text);
end;

function TPageEncoding.GetAnsiString(Bytes: PByte; ByteCount: Integer): AnsiString;
begin
  if IsWide then
    Exit(Decoded(Bytes, ByteCount));
  Result := BytesToString(Bytes, ByteCount);
  if not Assigned(Transcode) then
    Exit;
  SetCodePage(RawByteString(Result), FCodePage, False);
  Result := Transcode(Result, CP_ACP);
end;

function TPageEncoding.GetMaxByteCount(CharCount: Integer): Integer;
begin
  if IsWide then
    Exit(2 * CharCount);
  Result := CharCount + 2 * (CharCount * Ord(not IsSingleByte));
end;

function TPageEncoding.GetMaxCharCount(ByteCount: Integer): Integer;
begin
  Result := ByteCount shr Ord(IsWide);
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
