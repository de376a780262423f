struct mixed { double weight; int count; };
struct floats { float parts[3]; };
struct large { int items[9]; };
int offset(void);

struct floats blend(struct mixed mixed, int scale, struct floats floats) {
  return (struct floats){{mixed.weight * scale, 0, floats.parts[2] + mixed.count}};
}

struct large relay(struct mixed (*callback)(struct floats, struct large), int last) {
  struct large large = {{[8] = last}};
  struct mixed mixed = callback((struct floats){{0, 0, 100}}, large);
  large.items[0] = mixed.weight + mixed.count;
  return large;
}

int triple(int value) { return 3 * value + offset(); }

int never_called(void) { return "UNUSED TEXT"[offset()]; }
