{ needs: no emulator }
{ GetOpts on a command line of its own, and the small units of Unix. }
program Options;
{$mode objfpc}
uses GetOpts, Errors, TermIO, Linux, Unix, UnixType, RtlConsts, SysConst;
const
  Long: array[0..2] of TOption = ((Name: 'size'; Has_Arg: 1; Flag: nil; Value: 's'),
    (Name: 'verbose'; Has_Arg: 0; Flag: nil; Value: 'v'), (Name: ''; Has_Arg: 0; Flag: nil; Value: #0));
var
  Letter: Char;
  Index: LongInt;
  Moment: TTimeSpec;
begin
  Index := 0;
  if ParamCount = 0 then
    FpExecL(ParamStr(0), ['first', '-ab', 'x', '--size=3', 'second', '-cy', '--verb', '-z', '--size', '4', '--', '-a']);
  OptErr := False;
  repeat
    Letter := GetLongOpts('ab:c::', @Long[0], Index);
    WriteLn(Ord(Letter), ' ', OptArg, ' ', Index);
  until Letter = EndOfOptions;
  for Index := OptInd to argc - 1 do
    WriteLn(argv[Index]);
  WriteLn(StrError(2), StrError(999), IsATTY(Input), clock_gettime(CLOCK_MONOTONIC, @Moment), SListIndexError,
    SRangeError);
end.
