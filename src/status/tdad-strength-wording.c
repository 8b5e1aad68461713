#include "status/tdad-strength-wording.h"

#include "base/tdad-reason.h"
#include <glib/gi18n.h>

/* A damaged hunk heading could name any line number, and each line before it takes memory. */
#define MAX_LINE 1000000

gboolean
tdad_strength_is_worth_showing (const TdadStrength *self, TdadState state)
{
  return state <= TDAD_STATE_STALE || self->challenge != TDAD_CHALLENGE_NONE
         || self->mutation != TDAD_MUTATION_NOT_MEASURED || self->obstacle != NULL;
}

const char *
tdad_strength_describe_challenge (const TdadStrength *self)
{
  switch (self->challenge) {
  case TDAD_CHALLENGE_PASSED:
    return _("passed at the first try");
  case TDAD_CHALLENGE_CAUGHT:
    return _("found a bug, now fixed");
  default:
    return _("not challenged");
  }
}

char *
tdad_strength_describe_mutants (const TdadStrength *self)
{
  guint count = tdad_strength_count_mutants (self);

  if (self->mutation == TDAD_MUTATION_OUTDATED)
    return g_strdup (_("out of date"));
  if (count == 0)
    return g_strdup (_("not measured"));
  return g_strdup_printf (ngettext ("%u of %u caught", "%u of %u caught", count),
                          count - self->survivors->len, count);
}

char *
tdad_strength_describe_caveat (const TdadStrength *self)
{
  guint n_untried = tdad_strength_count_untried (self);

  if (self->mutation == TDAD_MUTATION_OUTDATED)
    return g_strdup (_("its code or tests have changed since the last measurement"));
  if (n_untried == 0)
    return tdad_reason_word (self->obstacle);
  return g_strdup_printf (
      ngettext ("time ran out with %u mutant untried; raise mutation.seconds to try all",
                "time ran out with %u mutants untried; raise mutation.seconds to try all",
                n_untried),
      n_untried);
}

char *
tdad_survivor_describe (const TdadSurvivor *self)
{
  if (self->to == NULL)
    return g_strdup_printf (_("No test runs “%s”"), self->from);
  if (self->to[0] == '\0')
    return g_strdup_printf (_("No test fails without “%s”"), self->from);
  return g_strdup_printf (_("No test fails if “%s” becomes “%s”"), self->from, self->to);
}

/* One file of a diff. */
typedef struct {
  GString *text;    /* as it is afterwards, with blank lines for what the diff leaves out */
  GPtrArray *added; /* by line: the place in the diff's rows, if the line is added; else NULL */
} Side;

/* Reads the hunks from @row on, and returns the first row after them. */
static char **
read_side (Side *side, char **row)
{
  g_ptr_array_add (side->added, NULL);
  for (; *row != NULL; row++) {
    const char *plus = g_str_has_prefix (*row, "@@ ") ? strchr (*row, '+') : NULL;
    gboolean is_heading
        = g_str_has_prefix (*row, "--- ") && row[1] != NULL && g_str_has_prefix (row[1], "+++ ");

    if (is_heading || (plus == NULL && strchr (" +-\\", **row) == NULL))
      break;
    for (guint first = plus != NULL ? MIN (strtoul (plus, NULL, 10), MAX_LINE) : 0;
         side->added->len < first;) {
      g_string_append_c (side->text, '\n');
      g_ptr_array_add (side->added, NULL);
    }
    if (**row == ' ' || **row == '+') {
      g_string_append_printf (side->text, "%s\n", *row + 1);
      g_ptr_array_add (side->added, **row == '+' ? row : NULL);
    }
  }
  return row;
}

static const TdadLineMark *
find_mark (const GArray *marks, guint line)
{
  for (guint i = 0; marks != NULL && i < marks->len; i++)
    if (g_array_index (marks, TdadLineMark, i).line == line)
      return &g_array_index (marks, TdadLineMark, i);
  return NULL;
}

/* Appends each mark to the row above it. */
static char **
mark_file (const TdadStrength *self, const char *path, char **first_row)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  Side side = { g_string_new (NULL), added };
  char **end = read_side (&side, first_row);
  g_autoptr (GBytes) text = g_string_free_to_bytes (side.text);
  g_autoptr (TdadLineIndex) index = tdad_line_index_new (text);

  for (guint i = 0; i < self->survivors->len; i++) {
    const TdadSurvivor *survivor = self->survivors->pdata[i];
    const TdadLineMark *found
        = g_str_equal (survivor->file, path)
              ? find_mark (g_hash_table_lookup (self->marks, path), survivor->line)
              : NULL;

    if (found == NULL)
      continue;

    /* The mark may mean one of several equal lines of the file, and the diff has only some of
     * those. */
    TdadLineMark mark = *found;
    mark.n_alike = 1;

    guint line = tdad_line_index_find (index, &mark, 0);
    char **row = line < added->len ? added->pdata[line] : NULL;
    if (row != NULL) {
      g_autofree char *bare = *row;
      g_autofree char *words = tdad_survivor_describe (survivor);

      *row = g_strconcat (bare, "\n" TDAD_DIFF_MARK, words, NULL);
    }
  }
  return end;
}

char *
tdad_strength_mark_diff (const TdadStrength *self, const char *diff)
{
  g_auto (GStrv) rows = g_strsplit (diff, "\n", -1);

  for (char **row = rows; *row != NULL;) {
    /* git ends a name that has a space in it with a tab. */
    g_autofree char *path = g_str_has_prefix (*row, "+++ b/")
                                ? g_strchomp (g_strdup (*row + strlen ("+++ b/")))
                                : NULL;

    row = path != NULL && g_hash_table_contains (self->marks, path)
              ? mark_file (self, path, row + 1)
              : row + 1;
  }
  return g_strjoinv ("\n", rows);
}
