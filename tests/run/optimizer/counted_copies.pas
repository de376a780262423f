{ A copy that nothing reads still counts as a reference. }
program counted_copies;
{$mode objfpc}{$H+}
var
  Original, Unread: string;
  Before: SizeInt;
begin
  SetLength(Original, 3);
  Before := StringRefCount(Original);
  Unread := Original;
  WriteLn(StringRefCount(Original) - Before);
end.
