#pragma once
#include "runner/tdad-result.h"

/* The code around a failing line. It is kept within the test's error, in the form that Playwright
 * and Jest print, so it shows what ran even after the file has changed:
 *
 *       11 |   const cart = new Cart();
 *     > 12 |   expect(cart.total).toBe(5);
 */
typedef struct {
  char *before; /* the error up to the code; all of it if it has none */
  char *code;   /* without numbers and marks, or NULL */
  char *after;  /* the stack and further errors; empty if that only names the same place */
  guint first_line;
  guint failing_line;
  char *file; /* NULL if no frame of the project's own is at that line */
} TdadExcerpt;

/* Quotes the innermost frame of @test in its error, unless the runner has quoted one. */
void tdad_excerpt_ensure (const char *root, TdadTestResult *test);

/* @test must have an error. */
TdadExcerpt *tdad_excerpt_find (const TdadTestResult *test);
void tdad_excerpt_free (TdadExcerpt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadExcerpt, tdad_excerpt_free)
