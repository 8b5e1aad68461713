#pragma once
#include "runner/tdad-runner.h"

/* ast-grep, which finds syntax in the source. It is the user's own if PATH has one, else the copy
 * that TDAD has installed in its data folder. All calls block. */

/* The program, or NULL. */
char *tdad_ast_grep_find (void);

/* With npm. It uses the output function and the cancellable of @options. */
gboolean tdad_ast_grep_install (const TdadRunOptions *options, GError **error);

typedef struct {
  guint file; /* its index */
  char *rule;
  gsize start; /* in bytes: of what the rule captures as $IT, else of all that it matches */
  gsize end;
  guint first_line; /* of the same, from 1 */
  guint last_line;
  char *fix; /* NULL if the rule has none */
  char *message;
} TdadSyntaxMatch;

/* Returns the TdadSyntaxMatches of @rules, which is YAML, in @contents (GBytes), which are parsed
 * as files with that @ending. */
GPtrArray *tdad_ast_grep_scan (const char *rules, const char *ending, GPtrArray *contents,
                               GError **error);
