/* The file is in English, like the prompts that point to it. */

#include "job/tdad-handover.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "guard/tdad-source-files.h"
#include "project/tdad-step.h"
#include "store/tdad-store.h"

#define MAX_ROWS 15
#define MAX_NOTES 5
#define MAX_LINE_CHARS 160
#define MAX_NOTE_CHARS 400

typedef struct {
  const char *key;
  const TdadRecord *record;
} Row;

typedef char *(*Describe) (const TdadRecord *record);

static gboolean
is_staged (const TdadRecord *record)
{
  return record->activity == TDAD_ACTIVITY_STAGED;
}

/* A staged feature is in every new job's files, just like one that has landed. */
static gboolean
is_finished (const TdadRecord *record)
{
  return is_staged (record) || (record->state == TDAD_STATE_GREEN && !record->has_job);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const Row *one = a;
  const Row *other = b;

  if (is_staged (one->record) != is_staged (other->record))
    return is_staged (one->record) ? -1 : 1;
  if (is_staged (one->record) && one->record->ran_at != other->record->ran_at)
    return one->record->ran_at < other->record->ran_at ? 1 : -1;
  if (one->record->landed_at != other->record->landed_at)
    return one->record->landed_at < other->record->landed_at ? 1 : -1;
  return strcmp (one->key, other->key);
}

static void
append_section (GString *text, const char *heading, GArray *rows, Describe describe, guint limit,
                glong max_chars)
{
  guint count = 0;

  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index (rows, Row, i);
    g_autofree char *description = describe (row->record);

    if (description == NULL || count++ >= limit)
      continue;

    g_autofree char *whole = g_strconcat (row->key, ": ", description, NULL);
    g_autofree char *line = tdad_text_to_line (whole, max_chars);
    if (count == 1)
      g_string_append_printf (text, "\n## %s\n", heading);
    g_string_append_printf (text, "- %s\n", line);
  }
  if (count > limit && limit > 1)
    g_string_append_printf (text, "- and %u more\n", count - limit);
}

static char *
describe_finished (const TdadRecord *record)
{
  if (!is_finished (record))
    return NULL;
  return g_strdup_printf ("%u test%s%s%.7s", record->n_tests, record->n_tests == 1 ? "" : "s",
                          record->commit != NULL ? ", commit " : "",
                          record->commit != NULL ? record->commit : "");
}

static char *
describe_current (const TdadRecord *record)
{
  return tdad_activity_is_busy (record->activity) && !is_staged (record)
             ? g_strdup (tdad_activity_get_id (record->activity))
             : NULL;
}

static char *
describe_notes (const TdadRecord *record)
{
  /* Takes the last note about the feature's code. The notes of an unfinished job are left out,
   * because other agents do not have that code. */
  for (guint i = record->notes->len; (is_staged (record) || !record->has_job) && i-- > 0;) {
    const TdadNote *note = record->notes->pdata[i];

    if (!g_str_equal (note->step, tdad_step_get_id (TDAD_STEP_CHALLENGE)))
      return g_strdup (note->text);
  }
  return NULL;
}

static char *
describe_issue (const TdadRecord *record)
{
  if (record->activity == TDAD_ACTIVITY_NEEDS_YOU)
    return g_strdup (record->activity_detail);
  return record->is_proven && record->state == TDAD_STATE_RED
             ? g_strconcat ("was green; now ", record->reason, NULL)
             : NULL;
}

static void
append_last_error (GString *text, GArray *rows)
{
  const Row *last = NULL;

  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index (rows, Row, i);
    if ((row->record->state == TDAD_STATE_RED || row->record->state == TDAD_STATE_ERROR)
        && row->record->reason != NULL
        && (last == NULL || row->record->ran_at > last->record->ran_at))
      last = row;
  }
  if (last != NULL) {
    g_autofree char *line = tdad_text_to_line (last->record->reason, MAX_NOTE_CHARS);
    g_string_append_printf (text, "\n## Last error\n- %s: %s\n", last->key, line);
  }
}

static void
append_files (GString *text, const char *root)
{
  g_autoptr (GPtrArray) paths = tdad_source_files_list (root);
  guint rows = 0;

  g_string_append (text, "\n## Files\n");
  for (guint i = 0, end = 0; i < paths->len && rows <= 2 * MAX_ROWS; i = end) {
    g_autofree char *top = g_strndup (paths->pdata[i], strcspn (paths->pdata[i], "/"));
    g_autofree char *name = tdad_text_to_line (top, MAX_LINE_CHARS / 2);

    for (end = i + 1; end < paths->len && tdad_path_is_within (paths->pdata[end], top);)
      end++;
    if (top[0] == '.')
      continue;
    if (rows++ == 2 * MAX_ROWS)
      g_string_append (text, "- and more\n");
    else if (g_str_equal (top, paths->pdata[i]))
      g_string_append_printf (text, "- %s\n", name);
    else
      g_string_append_printf (text, "- %s/ (%u)\n", name, end - i);
  }
}

gboolean
tdad_handover_write (const char *home, const TdadProject *project, GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (home, error);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GString) text = g_string_new (NULL);
  guint finished = 0;

  if (records == NULL)
    return FALSE;
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    Row row = { node->key,
                node->kind == TDAD_NODE_FEATURE ? g_hash_table_lookup (records, node->key) : NULL };

    if (row.record != NULL) {
      g_array_append_val (rows, row);
      finished += is_finished (row.record);
    }
  }
  g_array_sort (rows, compare_newest_first);

  g_string_printf (text,
                   "# Progress\n\nTDAD writes this file; edits to it are lost. %u of %u features "
                   "are finished.\n",
                   finished, g_hash_table_size (project->graph->features));
  append_section (text, "Finished, newest first", rows, describe_finished, MAX_ROWS,
                  MAX_LINE_CHARS);
  append_section (text, "Being worked on", rows, describe_current, MAX_ROWS + 1, MAX_LINE_CHARS);
  append_section (text, "Notes from earlier agents (their words, unchecked)", rows, describe_notes,
                  MAX_NOTES, MAX_NOTE_CHARS);
  append_section (text, "Known issues", rows, describe_issue, MAX_NOTES, MAX_LINE_CHARS);
  append_last_error (text, rows);
  append_files (text, project->root);
  return tdad_file_write_text (project->root, TDAD_HANDOVER_FILE, text->str, error)
         && tdad_file_write_text (home, TDAD_HANDOVER_FILE, text->str, error);
}
