{ flags: -Sew }
{ A generic may bear the name of another unit's type, and its flow is not judged while its types are unknown. }
{$mode objfpc}{$H+}
uses SysUtils, Classes;

type
  generic TList<T> = class
    Table: T;
    function Find: Integer;
  end;

  TTable = class
    class procedure Search(out Index: Integer);
  end;
  TTableList = specialize TList<TTable>;

function TList.Find: Integer;
begin
  Table.Search(Result);
end;

class procedure TTable.Search(out Index: Integer);
begin
  Index := 4;
end;

var
  List: TTableList;
  Bytes: TBytes;
begin
  List := TTableList.Create;
  List.Table := TTable.Create;
  Bytes := TBytes.Create;
  WriteLn(List.Find, ' ', Length(Bytes));
end.
