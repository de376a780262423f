{ Conditionals, macros, include files and saved switches. }
program Conditionals;

{$mode objfpc}{$H+}{$macro on}
{$define Level := 3}
{$define Twice := 2 *}

const
  Width = 4;
{$if declared(Width) and (Width = 4)}
  Seen = 'a constant is known on the next line';
{$endif}

type
  TPair = record A, B: Word; end;
{$if SizeOf(TPair) <> Width} {$error the size is wrong} {$endif}

var
  Pair: TPair;
{$if not declared(Pair) or (SizeOf(Pair) <> 4) or declared(Absent)} {$error Pair is wrong} {$endif}

{$I parts/outer.inc}

procedure Local;
const
  Depth = 2;
begin
  {$if Depth > 1} WriteLn('local constants count in ', {$I %CURRENTROUTINE%}); {$endif}
end;

begin
  WriteLn(Seen);
  {$if defined(Absent) and (Absent > 3)} WriteLn('no');
  {$elseif Level in [1, 2]} WriteLn('no');
  {$elseif (Level * 2 = 6) and (FPC_FULLVERSION >= 30200)} WriteLn('level ', Twice Level);
  {$else} WriteLn('no');
  {$ifend}
  {$ifdef Absent}
    WriteLn('{$endif}'); // {$endif}
    {$ifdef FPC} {$else} {$endif} skipped
  {$else}
    WriteLn(Included);
  {$endif}
  {$undef Level} {$ifndef Level} WriteLn('undefined'); {$endif}
  {$push}{$R+,Q+} {$ifopt Q+} Write('on '); {$endif} {$pop} {$ifopt R-} WriteLn('off'); {$endif}
  (*$ifdef FPC_OBJFPC*) WriteLn({$I %FILE%}, ' ', {$I %LINENUM%}); (*$endif*)
  Local;
end.
