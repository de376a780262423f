/* Uses counter.pas, as a shared library or as an object. */
#include <stdio.h>

extern int counter_calls;
int counter_parse(const char *text);
int counter_choose(int key, int value);

int main(void) {
    counter_calls = 40;
    printf("%d ", counter_parse("12"));
    printf("%d ", counter_parse("abc"));
    for (int key = 0; key < 7; key++) printf("%d ", counter_choose(key, 6));
    printf("%d\n", counter_calls);
    return 0;
}
