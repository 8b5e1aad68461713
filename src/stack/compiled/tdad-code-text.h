#pragma once
#include <glib.h>

/* Tells the code in a Go or Rust file from its comments and literals, so that a pattern can search
 * it without finding what is only quoted. All calls are pure, and take any text. */

typedef enum {
  TDAD_SYNTAX_GO,
  TDAD_SYNTAX_RUST,
} TdadSyntax;

/* For patterns: a name, which may have letters of any script. */
#define TDAD_CODE_NAME "[\\w\\x80-\\xff]++"

/* Where the string or character that begins at @at ends. NULL if none begins there. */
const char *tdad_code_skip_literal (const char *at, TdadSyntax syntax);

/* A copy of the same length and with the same lines, in which comments and literals are spaces. */
char *tdad_code_blank (const char *text, TdadSyntax syntax);

/* Each match of @pattern in @code, in which ^ and $ match at each line. The list ends with NULL. */
GPtrArray *tdad_code_find_all (const char *pattern, const char *code);
