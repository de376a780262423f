{ In fpc, the reader of DWARF's line tables. Here LineInfo does that. }
unit LnfoDwrf;

{$reexport}

interface

uses LineInfo;

implementation

end.
