{ In fpc, this finds the resources in the executable. A program built by Lathe has none. }
unit FPIntRes;

interface

implementation

end.
