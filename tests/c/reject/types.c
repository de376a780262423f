struct point { int x, y; unsigned bit : 1; };
struct twice { int a; char a; }; // error: two members named 'a'
struct hidden *pointer;
struct hidden object; // error: incomplete type 'struct hidden'
int variable;
int copy = variable; // error: must be a constant
char negative[-1]; // error: length is negative
_Static_assert(sizeof(char) == 2, "wide"); // error: static assertion fails: wide
int scale(int factor);
double scale(int factor); // error: was declared as 'int (int)'
long short mixed; // error: do not make a type
_Complex int wide;

int use(struct point point, const int *fixed) {
  int local, local; // error: declared twice
  point.z = 1; // error: there is no member 'z' in 'struct point'
  pointer->x; // error: members of 'struct hidden' are not known
  fixed.x; // error: there is no member 'x'
  *fixed = 1; // error: read-only
  1 = local; // error: cannot be assigned to
  &point.bit; // error: a bit-field has no address
  point + 1; // error: '+' cannot be applied to 'struct point' and 'int'
  1.5 % 2; // error: '%' cannot be applied to 'double' and 'int'
  unknown++; // error: 'unknown' is not declared
  unknown--;
  variable(); // error: only a function can be called
  use(point); // error: takes 2 arguments, and is given 1
  use(1, fixed); // error: the argument needs 'struct point', and this is 'int'
  if (point) {} // error: a condition must be a number or a pointer
  wide + 1; // error: not implemented: computing with '_Complex int'
  switch (local) {
  case 2 ... 4:
  case 3: // error: has this case already
  case variable: // error: must be an integer constant
    ;
  }
  return _Generic(1.0, int: 1); // error: no choice for 'double'
}
