/* Atomic objects that are no scalars. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct { short up, down; } pair;
static _Atomic pair shared;
static _Atomic float _Complex number;

static void *work(void *unused) {
  for (int round = 0; round < 5000; round++) {
    pair old = atomic_load(&shared);
    while (!atomic_compare_exchange_weak(&shared, &old, ((pair){old.up + 1, old.down - 1}))) {}
    number += 1 + 2.0fi;
  }
  return unused;
}

int main(void) {
  pthread_t threads[3];
  shared = (pair){1, 2};
  for (int index = 0; index < 3; index++)
    pthread_create(&threads[index], 0, work, 0);
  for (int index = 0; index < 3; index++)
    pthread_join(threads[index], 0);
  pair last = atomic_exchange(&shared, ((pair){7, 8})), now = shared;
  float _Complex sum = number;
  printf("%d %d %d %g %g %d\n", last.up, last.down, now.down, __real__ sum, __imag__ sum, (int)_Alignof(_Atomic pair));
}
