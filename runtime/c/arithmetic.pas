{ Stands beside a C program on a CPU that lacks some arithmetic, so that System's routines for that are at hand.
  It never runs. }
program Arithmetic;

begin
end.
