/* Is linked into objects.pas: data with addresses, a constructor, atexit, and calls both ways. */
#include <stdio.h>
#include <stdlib.h>

int pascal_twice(int value);
int lathe_case_missing(void);

int helper_total;
static const char *const names[] = {"zero", "one"};

static void leave(void) { fputs("left\n", stdout); }

__attribute__((constructor)) static void enter(void) {
    helper_total = 100;
    atexit(leave);
}

const char *helper_name(int index) { return names[index]; }

int helper_add(int value) { return helper_total += pascal_twice(value); }

#ifdef WITH_DEAD_CODE
int helper_dead(void) { return lathe_case_missing() + puts("DEAD"); }
#endif
