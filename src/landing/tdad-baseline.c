#include "landing/tdad-baseline.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "prompt/tdad-quote.h"
#include "runner/tdad-check-failures.h"

#include <glib/gi18n.h>

#define MAX_FAILURES_NAMED 20
#define MAX_OUTPUT_BYTES 12000

/* TDAD's own files. No agent may change them or their layout, so a check that objects to them
 * blocks nothing. */
#define OWN_FILE                                                                                   \
  "\\.tdad/\\S*(\\.json|tdad-fixtures\\.js|playwright\\.config\\.\\w+)\\b|\\.tdad/"                \
  "(state|debug|coverage|test-results|logs|tasks)/"

static GPtrArray *
find_earlier (GPtrArray *baseline, const char *name)
{
  for (guint i = 0; i < baseline->len; i++)
    if (g_str_equal (((TdadCheckResult *)baseline->pdata[i])->name, name))
      return g_ptr_array_ref (((TdadCheckResult *)baseline->pdata[i])->failures);
  return g_ptr_array_new ();
}

static void
compare_one (TdadCheckComparison *self, GPtrArray *baseline, TdadCheckResult *result)
{
  g_autoptr (GPtrArray) earlier = find_earlier (baseline, result->name);
  g_autoptr (GPtrArray) fresh = tdad_check_failures_list_new (result->failures, earlier);
  guint count = fresh->len;

  /* The features' tests are judged by TDAD's own run of them. */
  for (guint i = fresh->len; i-- > 0;)
    if (g_regex_match_simple (result->kind == TDAD_CHECK_TEST ? "\\.tdad/" : OWN_FILE,
                              fresh->pdata[i], 0, 0))
      g_ptr_array_remove_index (fresh, i);

  if (fresh->len > 0) {
    g_ptr_array_add (self->broken, result);
    g_ptr_array_add (self->fresh, g_steal_pointer (&fresh));
  } else if (result->could_not_run) {
    g_ptr_array_add (self->not_run, result->name);
  } else if (result->failures->len > 0) {
    g_ptr_array_add (count > 0 ? self->on_ours : self->old, result->name);
  }
}

TdadCheckComparison *
tdad_baseline_compare (GPtrArray *baseline, GPtrArray *results)
{
  TdadCheckComparison *self = g_new0 (TdadCheckComparison, 1);

  self->broken = g_ptr_array_new ();
  self->fresh = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  self->old = g_ptr_array_new ();
  self->not_run = g_ptr_array_new ();
  self->on_ours = g_ptr_array_new ();
  for (guint i = 0; i < results->len; i++)
    compare_one (self, baseline, results->pdata[i]);
  return self;
}

void
tdad_check_comparison_free (TdadCheckComparison *self)
{
  g_ptr_array_unref (self->broken);
  g_ptr_array_unref (self->fresh);
  g_ptr_array_unref (self->old);
  g_ptr_array_unref (self->not_run);
  g_ptr_array_unref (self->on_ours);
  g_free (self);
}

static gboolean
is_named_in (gpointer path, gpointer value, gpointer failure)
{
  return strstr (failure, path) != NULL;
}

gboolean
tdad_check_comparison_faults_style_of (const TdadCheckComparison *self, GHashTable *paths)
{
  for (guint i = 0; i < self->broken->len; i++) {
    TdadCheckKind kind = ((TdadCheckResult *)self->broken->pdata[i])->kind;
    GPtrArray *fresh = self->fresh->pdata[i];

    for (guint j = 0; (kind == TDAD_CHECK_LINT || kind == TDAD_CHECK_FORMAT) && j < fresh->len; j++)
      if (g_hash_table_find (paths, is_named_in, fresh->pdata[j]) != NULL)
        return TRUE;
  }
  return FALSE;
}

/* In English, since it goes into a prompt. */
static char *
describe (const TdadCheckResult *result, GPtrArray *fresh)
{
  GString *text = g_string_new (NULL);
  g_autofree char *output = tdad_clip (result->output, MAX_OUTPUT_BYTES, TDAD_KEEP_BOTH_ENDS);

  g_string_printf (text, "`%s` " TDAD_NEW_FAILURES ", and not without it:\n", result->line);
  for (guint i = 0; i < MIN (fresh->len, MAX_FAILURES_NAMED); i++)
    if (i == 0 || !g_str_equal (fresh->pdata[i], fresh->pdata[i - 1]))
      g_string_append_printf (text, "- %s\n", (char *)fresh->pdata[i]);
  if (fresh->len > MAX_FAILURES_NAMED)
    g_string_append_printf (text, "- and %u more\n", fresh->len - MAX_FAILURES_NAMED);
  if (fresh->len < result->failures->len)
    g_string_append (text, "Its other failures were there before, so you need not fix them.\n");
  g_string_append_printf (text, "\n%s", output);
  return g_string_free (text, FALSE);
}

void
tdad_check_comparison_add_failures (const TdadCheckComparison *self, TdadResult *result)
{
  for (guint i = 0; i < self->broken->len; i++) {
    const TdadCheckResult *check = self->broken->pdata[i];
    g_autofree char *title = g_strdup_printf (_("The project’s check “%s”"), check->name);

    tdad_result_add_test (result, title, TDAD_TEST_FAILED)->error
        = describe (check, self->fresh->pdata[i]);
  }
}

/* @code takes the list of @names. */
static char *
add_remark (char *remarks, const char *code, GPtrArray *names)
{
  g_autofree char *list = tdad_text_list (names);

  return names->len > 0 ? tdad_reason_join (remarks, tdad_reason_new_plural (code, NULL, 0, list))
                        : remarks;
}

char *
tdad_check_comparison_dup_remarks (const TdadCheckComparison *self)
{
  char *remarks
      = add_remark (NULL, N_("checks that already failed without this change: %s"), self->old);

  remarks = add_remark (remarks,
                        N_("checks that proved nothing, since they time out or lack their program "
                           "even without this change: %s"),
                        self->not_run);
  return add_remark (
      remarks, N_("checks that object to files in .tdad/, and should ignore that folder: %s"),
      self->on_ours);
}

char *
tdad_check_comparison_list_broken (const TdadCheckComparison *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < self->broken->len; i++)
    g_ptr_array_add (names, ((TdadCheckResult *)self->broken->pdata[i])->name);
  return tdad_text_list (names);
}
