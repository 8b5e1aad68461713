#include "proof/mutation/tdad-strength.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

const char *
tdad_challenge_get_id (TdadChallenge challenge)
{
  return (const char *[]){ NULL, "passed", "caught" }[challenge];
}

TdadChallenge
tdad_challenge_from_id (const char *id)
{
  for (TdadChallenge each = TDAD_CHALLENGE_PASSED; each <= TDAD_CHALLENGE_CAUGHT; each++)
    if (g_strcmp0 (id, tdad_challenge_get_id (each)) == 0)
      return each;
  return TDAD_CHALLENGE_NONE;
}

char *
tdad_survivor_dup_change (const TdadSurvivor *self)
{
  if (self->to == NULL)
    return tdad_reason_new (N_("not run"));
  if (self->to[0] == '\0')
    /* Translators: a piece of code. */
    return tdad_reason_new (N_("%s removed"), self->from);
  /* Translators: one piece of code was changed to another, as in “>= to >”. */
  return tdad_reason_new (N_("%s to %s"), self->from, self->to);
}

static void
free_survivor (gpointer data)
{
  TdadSurvivor *survivor = data;

  g_free (survivor->file);
  g_free (survivor->from);
  g_free (survivor->to);
  g_free (survivor);
}

TdadStrength *
tdad_strength_new (void)
{
  TdadStrength *self = g_new0 (TdadStrength, 1);

  self->survivors = g_ptr_array_new_with_free_func (free_survivor);
  self->marks
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  return self;
}

TdadStrength *
tdad_strength_new_unmeasured (char *obstacle)
{
  TdadStrength *self = tdad_strength_new ();

  self->obstacle = obstacle;
  return self;
}

TdadStrength *
tdad_strength_copy (const TdadStrength *self)
{
  g_autoptr (JsonObject) json = tdad_strength_to_json (self);
  TdadStrength *copy = tdad_strength_from_json (json);

  copy->mutation = self->mutation;
  return copy;
}

void
tdad_strength_free (TdadStrength *self)
{
  g_free (self->obstacle);
  g_ptr_array_unref (self->survivors);
  g_hash_table_unref (self->marks);
  g_free (self->tests);
  g_free (self);
}

void
tdad_strength_add_survivor (TdadStrength *self, const char *file, guint line, const char *from,
                            const char *to)
{
  TdadSurvivor survivor = { g_strdup (file), line, g_strdup (from), g_strdup (to) };

  g_ptr_array_add (self->survivors, g_memdup2 (&survivor, sizeof survivor));
}

static int
compare_survivors (gconstpointer a, gconstpointer b)
{
  const TdadSurvivor *first = *(TdadSurvivor *const *)a;
  const TdadSurvivor *second = *(TdadSurvivor *const *)b;
  int by_file = strcmp (first->file, second->file);

  return by_file != 0 ? by_file : (int)first->line - (int)second->line;
}

void
tdad_strength_sort (TdadStrength *self)
{
  g_ptr_array_sort (self->survivors, compare_survivors);
}

GArray *
tdad_strength_ensure_marks (TdadStrength *self, const char *file)
{
  if (!g_hash_table_contains (self->marks, file))
    g_hash_table_insert (self->marks, g_strdup (file),
                         g_array_new (FALSE, FALSE, sizeof (TdadLineMark)));
  return g_hash_table_lookup (self->marks, file);
}

static TdadLineMark
add_up (const TdadStrength *self)
{
  TdadLineMark sum = { 0 };
  GHashTableIter iter;
  GArray *marks;

  g_hash_table_iter_init (&iter, self->marks);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *)&marks)) {
    for (guint i = 0; i < marks->len; i++) {
      sum.n_caught += g_array_index (marks, TdadLineMark, i).n_caught;
      sum.n_untried += g_array_index (marks, TdadLineMark, i).n_untried;
    }
  }
  return sum;
}

guint
tdad_strength_count_mutants (const TdadStrength *self)
{
  return add_up (self).n_caught + self->survivors->len;
}

guint
tdad_strength_count_untried (const TdadStrength *self)
{
  return add_up (self).n_untried;
}

static gboolean
fit_file (TdadStrength *self, const char *file, GArray *marks, const TdadLineIndex *index)
{
  g_autoptr (GHashTable) moves = g_hash_table_new (NULL, NULL);
  int shift = 0;

  for (guint i = 0; i < marks->len; i++) {
    TdadLineMark *mark = &g_array_index (marks, TdadLineMark, i);
    guint line = index != NULL ? tdad_line_index_find (index, mark, shift) : 0;

    if (line == 0)
      return FALSE;
    g_hash_table_insert (moves, GUINT_TO_POINTER (mark->line), GUINT_TO_POINTER (line));
    shift = (int)line - (int)mark->line;
    mark->line = line;
  }
  for (guint i = 0; i < self->survivors->len; i++) {
    TdadSurvivor *survivor = self->survivors->pdata[i];
    gpointer line = g_hash_table_lookup (moves, GUINT_TO_POINTER (survivor->line));

    if (line != NULL && g_str_equal (survivor->file, file))
      survivor->line = GPOINTER_TO_UINT (line);
  }
  return TRUE;
}

void
tdad_strength_fit (TdadStrength *self, const char *tests, TdadLineIndexFunc find, gpointer data)
{
  if (self->mutation != TDAD_MUTATION_MEASURED)
    return;

  gboolean fits = g_strcmp0 (tests, self->tests) == 0;
  GHashTableIter iter;
  gpointer file, marks;

  g_hash_table_iter_init (&iter, self->marks);
  while (fits && g_hash_table_iter_next (&iter, &file, &marks))
    fits = fit_file (self, file, marks, find (file, data));
  if (fits) {
    tdad_strength_sort (self);
    return;
  }
  self->mutation = TDAD_MUTATION_OUTDATED;
  g_ptr_array_set_size (self->survivors, 0);
  g_hash_table_remove_all (self->marks);
}

static JsonObject *
append_place (JsonArray *survivors, const TdadSurvivor *survivor)
{
  JsonObject *entry = tdad_json_append_object (survivors);

  json_object_set_string_member (entry, "file", survivor->file);
  json_object_set_int_member (entry, "line", survivor->line);
  return entry;
}

JsonObject *
tdad_strength_to_json (const TdadStrength *self)
{
  JsonObject *json = json_object_new ();
  g_autoptr (GPtrArray) files = tdad_text_set_list (self->marks);

  json_object_set_string_member (json, "challenge", tdad_challenge_get_id (self->challenge));
  json_object_set_boolean_member (json, "measured", self->mutation == TDAD_MUTATION_MEASURED);
  json_object_set_string_member (json, "obstacle", self->obstacle);
  json_object_set_string_member (json, "tests", self->tests);
  for (guint i = 0; i < self->survivors->len; i++) {
    const TdadSurvivor *survivor = self->survivors->pdata[i];
    JsonObject *entry = append_place (tdad_json_ensure_array (json, "survivors"), survivor);

    json_object_set_string_member (entry, "from", survivor->from);
    json_object_set_string_member (entry, "to", survivor->to);
  }
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *text
        = tdad_line_marks_format (g_hash_table_lookup (self->marks, files->pdata[i]));

    json_object_set_string_member (tdad_json_ensure_object (json, "marks"), files->pdata[i], text);
  }
  return json;
}

TdadStrength *
tdad_strength_from_json (JsonObject *json)
{
  TdadStrength *self = tdad_strength_new ();
  JsonArray *survivors = tdad_json_get_array (json, "survivors");
  JsonObject *marks = tdad_json_get_object (json, "marks");
  g_autoptr (GList) files = marks != NULL ? json_object_get_members (marks) : NULL;

  self->challenge = tdad_challenge_from_id (tdad_json_get_string (json, "challenge"));
  if (tdad_json_get_boolean (json, "measured"))
    self->mutation = TDAD_MUTATION_MEASURED;
  self->obstacle = g_strdup (tdad_json_get_string (json, "obstacle"));
  self->tests = g_strdup (tdad_json_get_string (json, "tests"));
  for (guint i = 0; i < tdad_json_length (survivors); i++) {
    JsonObject *entry = tdad_json_object_at (survivors, i);
    const char *file = tdad_json_get_string (entry, "file");
    const char *from = tdad_json_get_string (entry, "from");

    if (file != NULL && from != NULL)
      tdad_strength_add_survivor (self, file, tdad_json_get_count (entry, "line"), from,
                                  tdad_json_get_string (entry, "to"));
  }
  for (GList *file = files; file != NULL; file = file->next)
    tdad_line_marks_parse (tdad_strength_ensure_marks (self, file->data),
                           tdad_json_get_string (marks, file->data));
  return self;
}

JsonObject *
tdad_strength_to_public_json (const TdadStrength *self)
{
  JsonObject *json = json_object_new ();
  guint n_mutants = tdad_strength_count_mutants (self);
  g_autofree char *obstacle
      = self->mutation == TDAD_MUTATION_OUTDATED
            ? g_strdup (_("its code or tests have changed since the last measurement"))
            : tdad_reason_word (self->obstacle);

  json_object_set_string_member (json, "challenge", tdad_challenge_get_id (self->challenge));
  if (n_mutants > 0)
    json_object_set_int_member (json, "mutants", n_mutants);
  else
    json_object_set_null_member (json, "mutants");

  JsonArray *survivors = tdad_json_ensure_array (json, "survivors");
  for (guint i = 0; i < self->survivors->len; i++) {
    g_autofree char *change = tdad_survivor_dup_change (self->survivors->pdata[i]);
    g_autofree char *text = tdad_reason_word_in_english (change);

    json_object_set_string_member (append_place (survivors, self->survivors->pdata[i]), "change",
                                   text);
  }
  if (tdad_strength_count_untried (self) > 0)
    json_object_set_int_member (json, "untried", tdad_strength_count_untried (self));
  if (obstacle != NULL)
    json_object_set_string_member (json, "notMeasured", obstacle);
  return json;
}
