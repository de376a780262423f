/* exit: 240 */
static void spin(void) { for (;;) {} }
enum side { LEFT, RIGHT };
static int whole(enum side side) { switch (side) { case LEFT: return 1; case RIGHT: return 2; } }

static int partial(int value) {
  if (value > 0)
    return value;
} // warning: partial can end without returning a result

static int quiet(int value) {
  if (0)
    value++;
  switch (value) {
  case 0: return 1; break;
  case 1: spin(); return 0;
  }
  if (value == 2) {
    spin();
    value++; // warning: unreachable code
    value++;
  }
  return value;
  value--; // warning: unreachable code
}

int main(int count, char **arguments) {
  int (*volatile indirect)(int) = partial;
  partial(0);
  if (indirect(0) != 0 || whole(RIGHT) != 2 || quiet(0) != 1)
    return 1;
  return partial(count - 1);
}
