/* One half of a program about thread-local data, sections, priorities and jump tables. local_main.c is the other. */
_Thread_local int counter = 5;
_Thread_local _Alignas(64) char room[5000];
static _Thread_local const char *own = "own";
static _Thread_local long calls;
extern _Thread_local int from_main;

struct entry { const char *name; int value; };
static const struct entry second __attribute__((used, section("entries"))) = {"second", 20};

__attribute__((visibility("hidden"))) int unseen(void) { return 1; }

int started;
__attribute__((constructor)) static void last(void) { started = started * 10 + 3; }
__attribute__((constructor(1000))) static void middle(void) { started = started * 10 + 2; }
__attribute__((constructor(200))) static void early(void) { started = started * 10 + 1; }

double step(int choice);
double (*step_in_data)(int) = step;
int is_step(double (*other)(int)) { return other == step && other == step_in_data; }

double step(int choice) {
  room[4999] += *own++ - 100;
  switch (choice) {
  case 0: return counter += from_main;
  case 1: return ++calls * 1.5;
  case 2: return room[4999];
  case 3: return (long)room % 64;
  case 4: return unseen();
  case 5: return counter--;
  default: return -1;
  }
}
