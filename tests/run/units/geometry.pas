{ Types, CTypes and Strings. }
program Geometry;
{$mode objfpc}{$H+}
uses Types, CTypes, Strings;

procedure Show(const Area: TRect);
begin
  WriteLn(Area.Left, ' ', Area.Top, ' ', Area.Right, ' ', Area.Bottom, ' ', Area.IsEmpty);
end;

var
  A, B: TRect;
  Chars: PChar;
begin
  A := Bounds(1, 2, 10, 21);
  B := TRect.Create(Point(20, 9), Point(5, -4), True);
  Show(A); Show(B); Show(A + B); Show(A * B); Show(A * Rect(50, 50, 60, 60));
  Show(A + Rect(0, 0, 0, 0));
  Show(TRect.Union([Point(1, 7), Point(-3, 2)]));
  WriteLn(PtInRect(A, Point(11, 5)), A.Contains(A), A.IntersectsWith(B), A.CenterPoint.Y, ' ', Size(A).cy);
  InflateRect(A, 1, 2); OffsetRect(A, 5, 5); A.Width := 3; Show(A);
  A.Location := Point(0, 0); Show(A);
  WriteLn(Point(3, 4).Distance(TPoint.Zero):0:1, Point(1, 2) + Point(2, 2) <> Point(3, 4));
  WriteLn(SizeOf(cint), SizeOf(cshort), SizeOf(clonglong), SizeOf(cbool), SizeOf(clong) = SizeOf(Pointer));
  Chars := StrNew('some text');
  WriteLn(StrPas(StrUpper(StrScan(Chars, 't'))), StrLen(Chars), StrComp(Chars, 'some') > 0);
  WriteLn(StrIScan(Chars, 'E'), StrRIScan(Chars, 'e'), StrIScan(Chars, 'q') = nil);
  FreeMem(Chars);
end.
