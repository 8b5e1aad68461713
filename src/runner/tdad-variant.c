#include "runner/tdad-variant.h"

static void
free_edit (gpointer data)
{
  TdadEdit *edit = data;

  g_free (edit->file);
  g_free (edit->text);
  g_free (edit);
}

TdadVariant *
tdad_variant_new (void)
{
  return g_ptr_array_new_with_free_func (free_edit);
}

void
tdad_variant_add (TdadVariant *self, const char *file, gsize start, gsize end, const char *text)
{
  TdadEdit edit = { g_strdup (file), start, end, g_strdup (text) };
  guint place = self->len;

  while (place > 0 && g_str_equal (((TdadEdit *)self->pdata[place - 1])->file, file)
         && ((TdadEdit *)self->pdata[place - 1])->start > start)
    place--;
  g_ptr_array_insert (self, (int)place, g_memdup2 (&edit, sizeof edit));
}

GBytes *
tdad_variant_apply (const TdadVariant *self, const char *file, GBytes *content)
{
  gsize size, done = 0;
  const char *text = g_bytes_get_data (content, &size);
  GString *edited = g_string_sized_new (size);

  for (guint i = 0; i < self->len; i++) {
    const TdadEdit *edit = self->pdata[i];

    if (!g_str_equal (edit->file, file))
      continue;
    g_assert (done <= edit->start && edit->end <= size);
    g_string_append_len (edited, text + done, (gssize)(edit->start - done));
    g_string_append (edited, edit->text);
    done = edit->end;
  }
  return g_string_free_to_bytes (g_string_append_len (edited, text + done, (gssize)(size - done)));
}

/* Some reports tell of a build that failed as a failed test, under a title of their own. */
static gboolean
has_run_a_test_of (const TdadResult *result, const TdadResult *control)
{
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    for (guint j = 0; j < control->tests->len; j++)
      if ((test->outcome == TDAD_TEST_PASSED || test->outcome == TDAD_TEST_FAILED)
          && g_str_equal (test->title, ((TdadTestResult *)control->tests->pdata[j])->title))
        return TRUE;
  }
  return FALSE;
}

TdadVariantOutcome
tdad_variant_judge (const TdadResult *result, const TdadResult *control, gboolean has_timed_out)
{
  if (result->end == TDAD_RUN_CANCELLED)
    return TDAD_VARIANT_UNTRIED;
  if (result->end == TDAD_RUN_COMPLETE && result->tests->len == control->tests->len
      && tdad_result_count (result, TDAD_TEST_PASSED) == result->tests->len)
    return TDAD_VARIANT_PASSED;
  return (result->end == TDAD_RUN_UNSOUND && has_timed_out) || has_run_a_test_of (result, control)
             ? TDAD_VARIANT_FAILED
             : TDAD_VARIANT_BROKEN;
}
