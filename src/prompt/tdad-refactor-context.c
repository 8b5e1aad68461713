#include "prompt/tdad-refactor-context.h"

#include "base/tdad-text.h"
#include "prompt/tdad-quote.h"
#include "runner/evidence/tdad-lines.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store-refactors.h"

#define MAX_FILES 40
#define MAX_RANGES 12
#define PATH_CHARS 200
#define WORDS_CHARS 500

static int
compare_most_lines_first (gconstpointer a, gconstpointer b)
{
  return (int)tdad_lines_count ((*(TdadExecutedFile *const *)b)->lines)
         - (int)tdad_lines_count ((*(TdadExecutedFile *const *)a)->lines);
}

static void
add_executed (TdadCapture *all, const TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++) {
    const TdadExecutedFile *executed = capture->executed->pdata[i];

    if (!tdad_path_is_test_side (executed->file))
      tdad_lines_add_all (tdad_capture_ensure_executed (all, executed->file)->lines,
                          executed->lines);
  }
}

char *
tdad_refactor_context_list_executed (const TdadResult *result)
{
  g_autoptr (GString) text = g_string_new (NULL);
  TdadCapture all;

  tdad_capture_init (&all);
  for (guint i = 0; i < result->tests->len; i++)
    add_executed (&all, &((TdadTestResult *)result->tests->pdata[i])->capture);
  g_ptr_array_sort (all.executed, compare_most_lines_first);
  for (guint i = 0; i < MIN (all.executed->len, MAX_FILES); i++) {
    const TdadExecutedFile *executed = all.executed->pdata[i];
    g_autofree char *file = tdad_text_to_line (executed->file, PATH_CHARS);
    g_autofree char *lines = tdad_lines_format (executed->lines, MAX_RANGES);

    g_string_append_printf (text, "%s: %s\n", file, lines);
  }
  if (all.executed->len > MAX_FILES)
    g_string_append_printf (text, "[… and %u more files …]\n", all.executed->len - MAX_FILES);
  tdad_capture_clear (&all);
  return text->len > 0 ? tdad_fence (g_strchomp (text->str), "text") : NULL;
}

static const char *
describe_fate (TdadRefactorState state)
{
  switch (state) {
  case TDAD_REFACTOR_REFUSED:
    return "Refused by TDAD's checks";
  case TDAD_REFACTOR_REJECTED:
    return "Rejected by the user";
  case TDAD_REFACTOR_OPEN:
    return "Waiting for the user";
  default:
    return "Accepted by the user";
  }
}

static void
append_words (GString *text, const char *label, const char *words)
{
  g_autofree char *line = words != NULL ? tdad_text_to_line (words, WORDS_CHARS) : NULL;

  if (line != NULL)
    g_string_append_printf (text, "  - %s: %s\n", label, line);
}

char *
tdad_refactor_context_list_earlier (GPtrArray *refactors)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; refactors != NULL && i < refactors->len; i++) {
    const TdadRefactor *refactor = refactors->pdata[i];
    g_autofree char *key = tdad_text_to_line (refactor->key, PATH_CHARS);

    g_string_append_printf (text, "- %s, for %s\n", describe_fate (refactor->state), key);
    append_words (text, "The agent's reason", refactor->reason);
    append_words (text, "What went wrong", refactor->obstacle);
    append_words (text, "The user's note", refactor->note);
  }
  return g_string_free (text, text->len == 0);
}
