/* m4ri solve|rref SIDE FILE: the jobs of benches/probe.rs mod 2, done by M4RI. Prints the seconds. */
#include <m4ri/m4ri.h>
#include <string.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
  if (count != 4) return 2;
  int solving = strcmp(arguments[1], "solve") == 0, side = atoi(arguments[2]), area = side * side;
  uint32_t *entries = malloc(4L * area);
  FILE *file = fopen(arguments[3], "r+b");
  if (!entries || !file || fread(entries, 4, area, file) != (size_t)area) return 2;

  mzd_t *matrix = solving ? mzd_init(area, area + 1) : mzd_init(side, side);
  for (int cell = 0; cell < area; cell++) {
    int row = cell / side, col = cell % side;
    if (!solving) {
      mzd_write_bit(matrix, row, col, entries[cell]);
      continue;
    }
    mzd_write_bit(matrix, cell, area, entries[cell]);
    mzd_write_bit(matrix, cell, cell, 1);
    if (col > 0) mzd_write_bit(matrix, cell, cell - 1, 1);
    if (col < side - 1) mzd_write_bit(matrix, cell, cell + 1, 1);
    if (row > 0) mzd_write_bit(matrix, cell, cell - side, 1);
    if (row < side - 1) mzd_write_bit(matrix, cell, cell + side, 1);
  }

  /* The better of its two eliminations counts, and the better of two runs of each. */
  double best = 1e9;
  mzd_t *reduced = NULL;
  for (int run = 0; run < 4; run++) {
    reduced = mzd_copy(reduced, matrix);
    double start = now();
    run % 2 ? mzd_echelonize_m4ri(reduced, 1, 0) : mzd_echelonize_pluq(reduced, 1);
    best = MIN(best, now() - start);
  }

  /* The boards that are solved have an invertible matrix, so the presses are its last column. */
  for (int cell = 0; cell < area; cell++)
    entries[cell] = solving ? mzd_read_bit(reduced, cell, area) : mzd_read_bit(reduced, cell / side, cell % side);
  rewind(file);
  fwrite(entries, 4, area, file);
  printf("%f\n", best);
  return fclose(file);
}
