{ A system call by its number, which the caller must know for its CPU. }
unit Syscall;

{$mode objfpc}{$H+}

interface

type
  TSysParam = PtrInt;
  TSysResult = PtrInt;

function Do_SysCall(Number: TSysParam; A: TSysParam = 0; B: TSysParam = 0; C: TSysParam = 0; D: TSysParam = 0;
  E: TSysParam = 0; F: TSysParam = 0): TSysResult;

implementation

uses BaseUnix.Handles;

function Do_SysCall(Number: TSysParam; A: TSysParam; B: TSysParam; C: TSysParam; D: TSysParam; E: TSysParam;
  F: TSysParam): TSysResult;
begin
  Result := PosixCall(Number, A, B, C, D, E, F);
end;

end.
