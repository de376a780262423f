float sum(float, float, float, float, float, float, float, float, float, float);

float relay(float a, float b, float c, float d, float e, float f, float g, float h, float i, float j) {
  return sum(a, b, c, d, e, f, g, h, i + 1, j + 2);
}
