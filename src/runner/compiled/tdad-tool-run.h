#pragma once
#include "runner/tdad-test-file.h"

/* One start of `go test` or `cargo test`, whose output is read line by line. */

/* Hears of each line, as valid UTF-8 without its end. Returns what people are shown of it, which
 * is freed, or NULL for nothing. */
typedef char *(*TdadLineFunc) (const char *line, gpointer data);

typedef struct {
  const TdadTestBed *bed;
  const char *folder;           /* where it starts; relative to the root */
  const char *const *options;   /* after the runner's command */
  const char *const *variables; /* `NAME=value`, beside the bed's; may be NULL */
  gboolean is_build;            /* it only compiles, and so gets more time than tests do */
  TdadLineFunc on_line;
  gpointer line_data;
} TdadToolRun;

/* Blocks. Returns the exit code. If it could not start, was stopped or timed out, it returns -1
 * and ends @result, saying so. */
int tdad_tool_run (const TdadToolRun *run, TdadResult *result);

/* Blocks. The nearest folder above @file that has @manifest, or NULL. All are below @root. */
char *tdad_tool_find_package (const char *root, const char *file, const char *manifest);

/* Ends @result with an error of the compiler, which the tests or the app caused. */
void tdad_tool_blame (TdadResult *result, gboolean is_tests_fault, const char *headline,
                      const char *output);

/* Whether the compiler blames the test @file for a mistake that it does not report while a name is
 * missing, and that the app cannot cause. Others, such as a clash of names, may be a fix's doing.
 */
gboolean tdad_tool_has_found_hidden_mistake (const TdadResult *result, const char *file);
