#include "job/tdad-commit-message.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store.h"

#define MAX_SUBJECT_CHARS 72

/* The title starts in lower case unless it starts with an acronym. @body may be NULL. */
static GString *
write_message (const TdadNode *feature, const char *type, const char *body)
{
  g_autofree char *title = tdad_text_to_line (feature->title, MAX_SUBJECT_CHARS);
  g_autofree char *key = tdad_text_to_line (feature->key, G_MAXINT);
  GString *message = g_string_new (type);

  if (title[0] != '\0' && !g_ascii_isupper (title[1]))
    title[0] = g_ascii_tolower (title[0]);
  if (feature->parent->key[0] != '\0')
    g_string_append_printf (message, "(%s)", feature->parent->key);
  g_string_append_printf (message, ": %s\n\n", title);
  if (body != NULL)
    g_string_append_printf (message, "%s\n\n", body);
  g_string_append_printf (message, "Tdad-Feature: %s", key);
  return message;
}

/* In a fresh clone, only the history knows that it worked before. */
static gboolean
has_worked_before (const TdadWorkspace *workspace)
{
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);
  g_autoptr (GHashTable) marks = tdad_history_read_marks (workspace->home, NULL);
  const TdadTestMarks *own = marks != NULL ? g_hash_table_lookup (marks, workspace->key) : NULL;

  return (stored != NULL && stored->is_proven) || (own != NULL && own->n_regressions > 0);
}

char *
tdad_commit_message_for_feature (const TdadJob *job)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autofree char *remarks = tdad_job_state_dup_remarks (job->state);
  g_autofree char *body = tdad_reason_word_in_english (remarks);
  GString *message = write_message (
      workspace->feature,
      !job->state->tests.were_written && has_worked_before (workspace) ? "fix" : "feat", body);

  g_string_append_printf (message, "\nTdad-Job: %s", workspace->record->id);
  return g_string_free (message, FALSE);
}

char *
tdad_commit_message_for_refactor (const TdadJob *job)
{
  return g_string_free (write_message (job->workspace->feature, "refactor", job->refactor->reason),
                        FALSE);
}
