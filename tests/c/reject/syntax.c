int first(int a) {
  int b = (a + ; // error: expected an expression, but found ';'
  b = 2 // error: expected ';' after '2'
  if (a { // error: expected ')'
    b = 3;
  }
  return b;
}
int 5; // error: expected a name to declare
sizet second(void); // error: there is no type 'sizet'
sizet third(void);
#define PAIR(a, b) a + b
int fourth = PAIR(1) 2; // error: takes 2 arguments
#if 1 / 0 // error: divides by zero
#endif
#frobnicate // error: there is no directive
int fifth = 09; // error: is not a valid number
void sixth(void) {
  break; // error: belongs in a loop
  goto nowhere; // error: there is no label 'nowhere'
  case 1:; // error: belongs in a switch
  __asm__ goto("" :::: out); // error: not implemented: 'asm goto'
}
register long seventh __asm__("r15"); // error: not implemented: a global register variable
