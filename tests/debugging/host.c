/* Says whether the C library's unwinder gets from a callback, through Pascal code, back to main. */
#include <execinfo.h>
#include <stdio.h>

int Descend(int depth, int (*callback)(void));

static void *caller_of_main;

static int look(void) {
    void *frames[32];
    int count = backtrace(frames, 32), found = 0;
    for (int i = 0; i < count; i++)
        found |= frames[i] == caller_of_main;
    puts(found ? "unwound" : "lost");
    return 0;
}

int main(void) {
    caller_of_main = __builtin_return_address(0);
    Descend(3, look);
    return 0;
}
