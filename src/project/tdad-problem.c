#include "project/tdad-problem.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"

#define MAX_MESSAGE_CHARS 1000

static void
free_problem (gpointer data)
{
  TdadProblem *problem = data;

  g_free (problem->file);
  g_free (problem->message);
  g_free (problem);
}

GPtrArray *
tdad_problems_new (void)
{
  return g_ptr_array_new_with_free_func (free_problem);
}

void
tdad_problems_add (GPtrArray *problems, TdadSeverity severity, const char *file, const char *format,
                   ...)
{
  TdadProblem *problem = g_new0 (TdadProblem, 1);
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  problem->severity = severity;
  problem->file = tdad_text_to_line (file, MAX_MESSAGE_CHARS);
  problem->message = tdad_text_to_line (message, MAX_MESSAGE_CHARS);
  g_ptr_array_add (problems, problem);
}

void
tdad_problems_add_unreadable (GPtrArray *problems, const char *file, const GError *error)
{
  g_autofree char *prefix = g_strconcat (file, ": ", NULL);
  gsize skipped = g_str_has_prefix (error->message, prefix) ? strlen (prefix) : 0;

  tdad_problems_add (problems, TDAD_SEVERITY_ERROR, file, "%s", error->message + skipped);
}

gboolean
tdad_problems_have_error (GPtrArray *problems)
{
  return !tdad_problems_check (problems, NULL, NULL);
}

gboolean
tdad_problems_check (GPtrArray *problems, const char *file, GError **error)
{
  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];

    if (problem->severity == TDAD_SEVERITY_ERROR
        && (file == NULL || g_str_equal (problem->file, file)))
      return tdad_fail_invalid (error, "%s: %s", problem->file, problem->message);
  }
  return TRUE;
}

GPtrArray *
tdad_problems_copy (GPtrArray *problems)
{
  GPtrArray *copy = tdad_problems_new ();

  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];
    tdad_problems_add (copy, problem->severity, problem->file, "%s", problem->message);
  }
  return copy;
}
