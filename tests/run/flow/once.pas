{ A generic gets each warning once, and constants and endless calls count inside a statement too. }
program Once;
{$mode objfpc}{$H+}

const
  Tracing = False;

type
  generic TBox<T> = class
    class function Get(Wanted: Boolean): T;
  end;
  generic TTextBox<T> = class
    class function Get(Wanted: Boolean): T;
  end;

class function TBox.Get(Wanted: Boolean): T;
begin
  if Wanted then
  begin
    Exit(Default(T));
    WriteLn; // warning: unreachable code
  end;
end; // warning: can end without setting its result

class function TTextBox.Get(Wanted: Boolean): T;
begin
  if Wanted then
    Result := Default(T);
end;

function Traced(N: Integer): Integer;
begin
  if (N = 1) and Tracing then
    Exit;
  if (N = 2) or not Tracing then
    Result := N;
end;

function Refuse: Integer;
begin
  Halt;
end;

function Checked(N: Integer): Integer;
var
  Wide: Int64;
begin
  if N > 0 then
    Exit(N);
  Wide := Refuse;
  WriteLn(Wide); // warning: unreachable code
end;

begin
  WriteLn(specialize TBox<Byte>.Get(True), specialize TBox<Word>.Get(True), specialize TTextBox<string>.Get(True));
  WriteLn(Traced(1), Checked(2));
end.
