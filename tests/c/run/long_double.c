/* targets: x86_64 i386 */
#include <stdarg.h>
#include <stdio.h>

struct boxed { long double value; };
static long double table[] = {1.0L / 3, -0x1.fffffffffffffffep100L};

struct boxed halve(int before, struct boxed box) {
  box.value /= before;
  return box;
}

long double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long double total = 0;
  while (count--)
    total += va_arg(list, long double) * va_arg(list, int);
  va_end(list);
  return total;
}

int main(void) {
  volatile unsigned long long large = -1;
  long double exact = large;
  printf("%La %La %.0Lf %llu\n", table[0], table[1], exact, (unsigned long long)(exact - 1));
  printf("%Lg %Lg %d\n", halve(2, (struct boxed){5}).value, sum(2, 1.5L, 2, 2.25L, 4), exact > large - 1);
}
