/* Runs the SQL on its standard input in a database file, and prints the rows. */
#include <stdio.h>
#include "sqlite3.h"

static int print_row(void *unused, int count, char **values, char **names) {
  for (int index = 0; index < count; index++)
    printf("%s%c", values[index] ? values[index] : "NULL", index + 1 < count ? '|' : '\n');
  return 0;
}

int main(void) {
  static char script[1 << 16];
  sqlite3 *database;
  char *error = NULL;
  remove("work.db");
  if (!fread(script, 1, sizeof script - 1, stdin) || sqlite3_open("work.db", &database))
    return 2;
  if (sqlite3_exec(database, script, print_row, NULL, &error))
    return puts(error), 1;
  return sqlite3_close(database);
}
