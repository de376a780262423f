enum colour { RED, GREEN = 5, BLUE };
typedef struct { int x, y; } point;
struct node {
    const char *name;
    struct node *next;
    unsigned low : 3, high : 5;
    union { int whole; unsigned char bytes[4]; };
};

static long total = -5;
short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};

static int twice(int n) {
    return 2 * n; // twice
}

static int show(point where, struct node *list, int count) {
    static int calls = 40;
    double ratio = 1.5;
    long double wide = 2.25L;
    enum colour colour = GREEN;
    char word[] = "brief";
    int (*action)(int) = twice;
    _Alignas(64) int aligned = 9;
    int squares[count];
    int shadow = 1;
    for (int i = 0; i < count; i++)
        squares[i] = i * i;
    calls++;
    {
        int shadow = 2;
        total += shadow; // inner
    }
    total += twice(where.x);
    return action(squares[2]) + shadow + list->low + colour + word[0] + ratio + wide + aligned + calls;
}

int main(int argc, char **argv) {
    struct node last = {"last"}, first = {"first", &last, 5, 17, {258}};
    point where = {20 + argc, -4};
    return show(where, &first, grid[1][argc] - 2) + total == 0;
}
