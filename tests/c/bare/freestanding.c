/* exit: 42 */
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct pair { double weight; long long count; };
struct triple { float x, y, z; };
struct large { int items[9]; };
static _Thread_local int calls = 1;

__attribute__((noinline)) static struct pair gather(int count, ...) {
  va_list list;
  va_start(list, count);
  struct pair total = {0};
  while (count--) {
    total.count += va_arg(list, int);
    total.weight += va_arg(list, double);
    total.count += va_arg(list, struct large).items[8];
    total.weight += va_arg(list, struct triple).z;
    total.count += va_arg(list, long long) / 3;
  }
  va_end(list);
  calls++;
  return total;
}

__attribute__((noinline)) static struct large spread(struct triple triple, char scale) {
  return (struct large){{[8] = triple.y * scale}};
}

int main(int count, char **arguments) {
  struct triple triple = {1, 2, 3.5};
  struct large large = spread(triple, 5);
  struct pair total = gather(2, 1, 0.25, large, triple, 3LL << 40, 2, 0.5, large, triple, -9LL);
  int room[count + 2];
  room[2] = sizeof room;
  atomic_short small = 3;
  small *= 5;
  bool is_right = total.weight == 7.75 && total.count == (1LL << 40) + 20 && room[2] == 12 && small == 15 && calls == 2;
  return is_right && arguments[1] == NULL ? 42 : 1;
}
