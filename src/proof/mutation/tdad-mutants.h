#pragma once
#include "runner/evidence/tdad-lines.h"
#include "runner/tdad-variant.h"

/* The mutants of some lines of a source file, and the statements that hold them. The operators are
 * ast-grep rules in resources/mutation/. */

typedef struct TdadMutationLanguage TdadMutationLanguage;
typedef struct TdadSource TdadSource;

typedef struct {
  gsize start; /* in bytes */
  gsize end;
  guint line; /* its first */
  gboolean needs_braces;
  gboolean has_run; /* for whoever runs the tests to set */
} TdadStatement;

typedef struct {
  const TdadSource *source;
  const TdadStatement *statement; /* the innermost around it, or NULL */
  gsize start;
  gsize end;
  guint line;
  char *text; /* takes the place of those bytes */
  char *from; /* as in TdadSurvivor */
  char *to;
  guint rank; /* of its operator; a lower one more often shows a gap worth a test */
} TdadMutant;

struct TdadSource {
  char *path; /* relative to the project's root */
  GBytes *content;
  GArray *lines; /* TdadLineRange: those to mutate */
  const TdadMutationLanguage *language;

  /* From tdad_sources_parse(). Both are in the order of the file. */
  GPtrArray *statements; /* TdadStatement: those that touch @lines */
  GPtrArray *mutants;    /* TdadMutant */
  GArray *loops;         /* gsize: where the condition of each loop in the file begins */
  gsize imports_at;      /* where an import can be added, in a language that needs one */
};

/* Whether @path is the app's own code, in a language that has operators. */
gboolean tdad_path_is_mutable (const char *path);

/* An array of TdadSource. */
GPtrArray *tdad_sources_new (void);

/* Takes @lines, or with NULL all lines. Leaves out a file that is minified, or not UTF-8. */
void tdad_sources_add (GPtrArray *sources, const char *path, GBytes *content, GArray *lines);

/* Blocks. Finds their statements, and with @wants_mutants their mutants. */
gboolean tdad_sources_parse (GPtrArray *sources, gboolean wants_mutants, GError **error);

/* The mutants of all, in the order to try them: each line's best, then each line's second best, so
 * that a short budget still reaches most lines. Borrows them. */
GPtrArray *tdad_sources_list_mutants (GPtrArray *sources);

/* Whether @lines has any from @first to @last. */
gboolean tdad_lines_touch (const GArray *lines, guint first, guint last);

/* Its start, on one short line. */
char *tdad_source_dup_statement (const TdadSource *self, const TdadStatement *statement);

/* Adds code before each statement that makes the file or folder @prefix, with the statement's index
 * after it. That needs no coverage tool, and works in any process but a browser. */
void tdad_source_add_probes (const TdadSource *self, TdadVariant *variant, const char *prefix);

/* Adds code that fails before each statement which has not run. */
void tdad_source_add_traps (const TdadSource *self, TdadVariant *variant);

/* Adds code that makes the loops of a JavaScript file throw after a million rounds, so that an
 * endless one is found long before a timeout. @number must differ between the variants of one
 * process. @mutant, which may be NULL, is to be added next. */
void tdad_source_add_loop_limits (const TdadSource *self, TdadVariant *variant, guint number,
                                  const TdadMutant *mutant);
