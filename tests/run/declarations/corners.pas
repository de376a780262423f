{ Copies of classes, what a generic sees, $codealign, and sets in conditions. }
program Corners;
{$mode objfpc}{$H+}
uses SysUtils;
type
  ECopy = type Exception;
  TCyrillic = type string(1251);
  TOuter = class
    Field: LongInt;
  type
    TInner = class(TOuter);
  end;
  TPoint = record
    X: LongInt;
  end;
  generic TBox<T: record> = record
    Item: T;
  end;
  {$push}{$codealign recordmin=4}
  TSpread = record
    A, B: Byte;
  end;
  {$pop}

generic function Twice<T>(const Value: T): T;
begin
  Result := Value + Value;
end;

operator +(const Left, Right: TPoint): TPoint;
begin
  Result.X := Left.X + Right.X;
end;

{$codealign varmin=32}{$codealign constmin=32}{$codealign localmin=8}
const
  First: Byte = 1;
  Second: Byte = 2;
  Primes = [2, 3, 5];
var
  Third, Fourth: Byte;
  Box: specialize TBox<TPoint>;
  Text: TCyrillic;

procedure ShowAlignment;
var
  Fifth, Sixth: Byte;
begin
  WriteLn((PtrUInt(@First) or PtrUInt(@Second) or PtrUInt(@Third) or PtrUInt(@Fourth)) mod 32,
    (PtrUInt(@Fifth) or PtrUInt(@Sixth)) mod 8, SizeOf(TSpread));
end;

begin
  try
    raise Exception.Create('');
  except
    on ECopy do WriteLn('the copy');
    on Exception do WriteLn(ECopy.ClassName, ' ', ECopy.ClassParent.ClassName);
  end;
  Text := 'a';
  WriteLn(StringCodePage(Text), TOuter.TInner.InheritsFrom(TOuter));
  Box.Item.X := 4;
  WriteLn(specialize Twice<TPoint>(Box.Item).X);
  ShowAlignment;
  {$if (3 in Primes) and not (4 in Primes)}
  WriteLn({$I %DATEMONTH%} in [1..12], {$I %TIMEHOUR%} < 24);
  {$endif}
end.
