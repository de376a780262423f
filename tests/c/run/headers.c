/* flags: -D_GNU_SOURCE */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <tgmath.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>
#include <arpa/inet.h>
#include <byteswap.h>
#include <dirent.h>
#include <dlfcn.h>
#include <endian.h>
#include <fcntl.h>
#include <getopt.h>
#include <glob.h>
#include <link.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sched.h>
#include <semaphore.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <syslog.h>
#include <termios.h>
#include <ucontext.h>
#include <unistd.h>

static int ascending(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

int main(void) {
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof *numbers, ascending);
  assert(numbers[0] == 1);
  fd_set set;
  FD_ZERO(&set);
  FD_SET(70, &set);
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  int failure = getsockname(-1, &address, &size);
  printf("%d %d %d %x %" PRIu64 "\n", failure, errno == EBADF, !!FD_ISSET(70, &set), htonl(1), UINT64_MAX);
  static const int is_null = !&ascending;
  _Static_assert(sizeof pow(1.f, 2.f) == 4 && sizeof pow(1.f, 2) == 8, "tgmath.h chooses by type");
  volatile double negative = -1;
  errno = 0;
  int is_nan = !!isnan(sqrt(negative));
  printf("%d %d %g %d %c %d\n", is_nan, errno == EDOM, pow(2, -negative), PATH_MAX, toupper('a'), !!isinf(HUGE_VAL));
  return is_null;
}
