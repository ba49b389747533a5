/* Times calls to a C function from C, since a call from Python costs as much as a small model's whole row. */

#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum { argument_count = 6 };
typedef char (*function_of_words)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

static double thread_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The processor seconds of `count` calls, each with the next six words, which the function need not all take.
 * Negative if the low byte of a result is not `success`. */
double time_calls(function_of_words function, const uintptr_t* words, size_t count, char success) {
  const double start = thread_seconds();
  for (size_t call = 0; call < count; ++call, words += argument_count) {
    if (function(words[0], words[1], words[2], words[3], words[4], words[5]) != success) return -1;
  }
  return thread_seconds() - start;
}
