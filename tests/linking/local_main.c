#include <pthread.h>
#include <stdio.h>

extern int started;
extern _Thread_local int counter;
extern _Thread_local char room[];
_Thread_local int from_main = 100;
double step(int choice);
int is_step(double (*other)(int));

struct entry { const char *name; int value; };
static const struct entry first __attribute__((used, section("entries"))) = {"first", 1};
extern const struct entry __start_entries[], __stop_entries[];

static void *work(void *start) {
  counter += (long)start;
  for (long choice = (long)start; choice < (long)start + 3; choice++)
    printf("%g ", step(choice));
  printf("%d %d\n", counter, room[4999]);
  return 0;
}

int main(void) {
  pthread_t thread;
  int sum = 0;
  work(0);
  pthread_create(&thread, 0, work, (void *)3);
  pthread_join(thread, 0);
  for (const struct entry *each = __start_entries; each < __stop_entries; each++)
    sum += each->value;
  printf("%d %d\n", counter, is_step(step) && started == 123 ? sum : -1);
}
