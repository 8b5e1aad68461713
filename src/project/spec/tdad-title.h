#pragma once
#include <glib.h>

/* A test's title or a scenario's name, in the forms in which the two are compared. Tags such as
 * `[UI-001]` are part of none of them. */

typedef enum { TDAD_TITLE_NO_LAYER, TDAD_TITLE_UI, TDAD_TITLE_API } TdadTitleLayer;

/* What is at a byte of the letters. */
typedef enum {
  TDAD_TITLE_WORD_BREAK = 1 << 0,
  TDAD_TITLE_SYMBOL_BEFORE = 1 << 1,
} TdadTitleMark;

typedef struct {
  /* Letters and digits, without case or accents, so that "e-mail", "e mail" and "Email" are equal.
   * A space parts two numbers. */
  GString *letters;
  GString *marks; /* TdadTitleMark for each byte of those, and for their end */
  GString *shape; /* all but case, spaces and underscores */
  GString *signs; /* of mathematics and currencies */
  GArray *groups; /* gsize: where in the letters each of the test's groups ends */
  TdadTitleLayer layer;
  gboolean is_identifier; /* as in `test_adds[1-2]` and `TestAdds`, which cannot hold symbols */
} TdadTitle;

TdadTitle *tdad_title_new (const char *text, gssize length);
void tdad_title_free (TdadTitle *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTitle, tdad_title_free)

gboolean tdad_title_has_break (const TdadTitle *self, gsize offset);

/* Moves @offset past the next place where it has @letters as whole words. */
gboolean tdad_title_find (const TdadTitle *self, const char *letters, gsize *offset);

/* How many of its groups end before @offset does. */
guint tdad_title_get_depth (const TdadTitle *self, gsize offset);

/* Whether it has signs, but not all that @name has: "Balance < 0" for "Balance > 0". */
gboolean tdad_title_contradicts (const TdadTitle *self, const TdadTitle *name);
