/* flags: -pthread */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 4, ROUNDS = 20000 };
static atomic_long total;
static struct { _Atomic unsigned char low, high; _Atomic short middle; } narrow;
static _Atomic double real;
static _Atomic long long wide;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static int guarded, legacy;
static _Thread_local int own = 5;
static _Thread_local const char *names[2] = {"a", "b"};

static void *work(void *argument) {
  for (int round = 0; round < ROUNDS; round++) {
    atomic_fetch_add(&total, 2);
    total--;
    narrow.low++;
    narrow.high += 3;
    narrow.middle ^= 1 << round % 7;
    real += 0.5;
    wide += 1LL << 31;
    __sync_fetch_and_add(&legacy, 1);
    own++;
  }
  while (atomic_flag_test_and_set(&lock)) {}
  guarded += own + *names[1];
  atomic_flag_clear(&lock);
  return argument;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int index = 0; index < THREADS; index++)
    pthread_create(&threads[index], NULL, work, NULL);
  for (int index = 0; index < THREADS; index++)
    pthread_join(threads[index], NULL);
  printf("%ld %d %d %d %g %lld %d %d %d\n", (long)total, narrow.low, narrow.high, narrow.middle, (double)real,
    (long long)wide, legacy, guarded, own);
  long expected = 1;
  int failed = !atomic_compare_exchange_strong(&total, &expected, 2);
  int succeeded = atomic_compare_exchange_strong(&total, &expected, 3);
  printf("%d %d %ld %ld\n", failed, succeeded, expected, atomic_exchange(&total, 0));
}
