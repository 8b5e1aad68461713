#include "runner/evidence/tdad-relevance.h"

#include "base/tdad-file.h"
#include "runner/evidence/tdad-words.h"
#include <math.h>

/* Bounds the work for a file that is minified. */
#define MAX_LINE_BYTES 1000
#define MAX_FILE_BYTES 50000

enum { WEAK = 1, STRONG = 2, STRONGEST = 4 };

/* The message, without the code and the stack that follow it. */
static gssize
measure_message (const char *error)
{
  g_autoptr (GRegex) end = g_regex_new ("^[ >]*\\d+ \\||^\\s+at ", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int length = -1;

  if (error != NULL && g_regex_match (end, error, 0, &match))
    g_match_info_fetch_pos (match, 0, &length, NULL);
  return length;
}

/* An action names the controls and addresses that the test works with. */
static void
add_action_words (GHashTable *words, const char *root, const char *test_file)
{
  g_autoptr (GString) path = g_string_new (test_file);
  g_autofree char *action = g_string_replace (path, ".test.", ".action.", 1) > 0
                                ? tdad_file_read_text (root, path->str, NULL)
                                : NULL;

  tdad_words_add_with_pairs (words, action, -1, STRONG);
}

static GHashTable *
list_failure_words (const char *root, const TdadTestResult *test)
{
  const TdadCapture *capture = &test->capture;
  GHashTable *words = tdad_words_new ();

  tdad_words_add_with_pairs (words, test->title, -1, STRONGEST);
  tdad_words_add_with_pairs (words, test->error, measure_message (test->error), STRONG);
  tdad_words_add_with_pairs (words, capture->caught_errors,
                             measure_message (capture->caught_errors), STRONG);
  for (guint i = 0; i < capture->frames->len; i++) {
    const TdadFrame *frame = capture->frames->pdata[i];
    g_autofree char *name = g_path_get_basename (frame->file);

    tdad_words_add (words, name, strcspn (name, "."), WEAK);
    add_action_words (words, root, frame->file);
  }
  for (guint i = 0; i < capture->api_calls->len; i++) {
    const TdadApiCall *call = capture->api_calls->pdata[i];

    if (tdad_api_call_failed (call)) {
      tdad_words_add_with_pairs (words, tdad_api_call_get_path (call), -1, STRONGEST);
      tdad_words_add_with_pairs (words, call->response_body, -1, STRONG);
    } else if (!g_str_equal (call->method, "GET")) {
      tdad_words_add_with_pairs (words, tdad_api_call_get_path (call), -1, STRONG);
    } else if (i + 1 == capture->api_calls->len) {
      tdad_words_add_with_pairs (words, tdad_api_call_get_path (call), -1, WEAK);
    }
  }
  return words;
}

static void
add_lines (GHashTable *words, GPtrArray *starts, const GArray *lines, guint weight)
{
  for (guint i = 0; i < lines->len; i++) {
    TdadLineRange range = g_array_index (lines, TdadLineRange, i);

    for (guint line = range.first; line <= MIN (range.last, starts->len); line++) {
      const char *text = starts->pdata[line - 1];
      gsize length = strcspn (text, "\n");

      tdad_words_add_with_pairs (words, text, MIN (length, MAX_LINE_BYTES), weight);
    }
  }
}

static GHashTable *
list_file_words (const char *root, const TdadExecutedFile *executed)
{
  GHashTable *words = tdad_words_new ();
  g_autofree char *text = tdad_file_read_text (root, executed->file, NULL);
  g_autoptr (GPtrArray) starts = g_ptr_array_new ();

  for (char *start = text, *end; start != NULL; start = end != NULL ? end + 1 : NULL) {
    end = strchr (start, '\n');
    g_ptr_array_add (starts, start);
  }
  add_lines (words, starts, executed->lines, WEAK);
  add_lines (words, starts, executed->only_failing, STRONG);
  tdad_words_add_with_pairs (words, executed->file, -1, STRONG);
  return words;
}

static void
credit_word (GPtrArray *files, const char *word, guint weight, double *scores)
{
  guint holders = 0;

  for (guint i = 0; i < files->len; i++)
    holders += tdad_words_get (files->pdata[i], word) > 0;
  for (guint i = 0; holders > 0 && i < files->len; i++)
    scores[i]
        += weight * tdad_words_get (files->pdata[i], word) * log1p ((double)files->len / holders);
}

static double *
measure (GHashTable *failure, GPtrArray *files)
{
  double *scores = g_new0 (double, files->len + 1);
  GHashTableIter iter;
  gpointer word = NULL;
  gpointer weight = NULL;

  for (g_hash_table_iter_init (&iter, failure); g_hash_table_iter_next (&iter, &word, &weight);)
    credit_word (files, word, GPOINTER_TO_UINT (weight), scores);
  return scores;
}

double *
tdad_relevance_measure (const char *root, const TdadTestResult *test)
{
  GPtrArray *executed = test->capture.executed;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify)g_hash_table_unref);
  g_autoptr (GHashTable) failure = list_failure_words (root, test);

  for (guint i = 0; i < executed->len; i++)
    g_ptr_array_add (files, list_file_words (root, executed->pdata[i]));

  double *scores = measure (failure, files);
  double highest = 0;
  for (guint i = 0; i < files->len; i++)
    highest = MAX (highest, scores[i]);
  for (guint i = 0; highest > 0 && i < files->len; i++)
    scores[i] /= highest;
  return scores;
}

GHashTable *
tdad_relevance_read_words (const char *root, const char *path)
{
  GHashTable *words = tdad_words_new ();
  g_autofree char *text = tdad_file_read_text (root, path, NULL);

  tdad_words_add (words, text, text != NULL ? MIN (strlen (text), MAX_FILE_BYTES) : 0, WEAK);
  tdad_words_add (words, path, -1, STRONGEST);
  return words;
}

/* With no stack to go by, the names in the app's own errors are the best clue. */
double *
tdad_relevance_measure_words (const char *root, const TdadTestResult *test, GPtrArray *files)
{
  const TdadCapture *capture = &test->capture;
  g_autoptr (GHashTable) failure = list_failure_words (root, test);

  for (guint i = 0; i < capture->page_errors->len; i++)
    tdad_words_add (failure, capture->page_errors->pdata[i],
                    measure_message (capture->page_errors->pdata[i]), STRONGEST);
  for (guint i = 0; i < capture->frames->len; i++)
    tdad_words_add (failure, ((TdadFrame *)capture->frames->pdata[i])->function, -1, STRONGEST);

  /* A long file shares words with anything, and most of it may never have run. */
  double *scores = measure (failure, files);
  for (guint i = 0; i < files->len; i++)
    scores[i] /= log (20.0 + g_hash_table_size (files->pdata[i]));
  return scores;
}
