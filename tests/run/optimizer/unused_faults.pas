{ What faults still does when nothing uses its value, and in its turn, wherever the handler is. }
program unused_faults;
{$mode objfpc}{$H+}
uses SysUtils;
type
  TThing = class
    Number: Integer;
    Name: string;
    function Get: Integer;
  end;
  TPair = record First, Second: Int64; end;
  TLarge = array[0..99] of Integer;
var
  Thing: TThing;
  Pointed: PInteger;
  Pair: ^TPair;
  Large: ^TLarge;
  Numbers, Absent, Empty: array of Integer;
  Digits: string;
  Unread, Rounds: Integer;
  UnreadPair: TPair;
  Huge: Double;

function TThing.Get: Integer; begin Result := Number; end;

procedure IntoLocal; var Value: Integer; begin Value := Pointed^; end;
procedure IntoGlobal; begin Unread := Pointed^; end;
procedure FromNil; var Value: Integer; begin Value := PInteger(nil)^; end;
procedure InCallee; begin Thing.Get; end;
procedure OfString; var Value: string; begin Value := Thing.Name; end;
procedure OfElement; var Value: Integer; begin Value := Numbers[0]; end;
procedure IntoElement; begin Absent[0] := 1; end;
procedure IntoUnreadString; begin Digits := IntToStr(Empty[0]); end;
procedure OfRecord; var Value: TPair; begin Value := Pair^; end;
procedure OfRecordIntoGlobal; begin UnreadPair := Pair^; end;
procedure OfArray; var Value: TLarge; begin Value := Large^; end;
procedure InLoop; var Index, Sum: Integer; begin Sum := 0; for Index := 0 to 9 do Inc(Sum, Large^[Index]); end;
procedure TimesZero; begin WriteLn(Pointed^ * (Length(Numbers) - Length(Numbers))); end;
procedure Overflow; var Value: Double; begin Value := Huge * Huge; end;
procedure Narrow; var Value: Single; begin Value := Huge; end;

procedure AfterStore;
var
  Index: Integer;
begin
  for Index := 0 to 99 + ParamCount do
  begin
    Inc(Rounds);
    Inc(Rounds, Pointed^);
  end;
end;

procedure Run(const Name: string; Action: TProcedure);
begin
  try
    Action;
    WriteLn(Name, ': nothing');
  except
    on EAccessViolation do WriteLn(Name, ': access');
    on EMathError do WriteLn(Name, ': float');
  end;
end;

begin
  Huge := 1e300 + ParamCount;
  Run('local', @IntoLocal);
  Run('global', @IntoGlobal);
  Run('nil', @FromNil);
  Run('callee', @InCallee);
  Run('string', @OfString);
  Run('element', @OfElement);
  Run('into an element', @IntoElement);
  Run('into a string', @IntoUnreadString);
  Run('record', @OfRecord);
  Run('global record', @OfRecordIntoGlobal);
  Run('array', @OfArray);
  Run('loop', @InLoop);
  Run('times zero', @TimesZero);
  Run('overflow', @Overflow);
  Run('narrow', @Narrow);
  Run('after a store', @AfterStore);
  WriteLn(Rounds);
end.
