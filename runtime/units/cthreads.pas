{ Lets a program start threads. The compiler gives each thread its own thread variables only if this unit is used. }
unit CThreads;

{$mode objfpc}{$H+}

interface

implementation

initialization
  ThreadsAreEnabled := True;
end.
