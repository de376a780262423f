{ targets: x86_64 }
{ Answers that hold on every processor that Lathe's code runs on. }
uses CPU, LnfoDwrf;

begin
  WriteLn(is_sse3_cpu, ' ', AVX2Support <= AVXSupport, ' ', FMASupport <= AVXSupport);
end.
