{ With fpc, a program that starts threads must use this unit. Here threads are part of System, and need nothing more. }
unit CThreads;

interface

implementation

end.
