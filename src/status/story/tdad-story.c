#include "status/story/tdad-story.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

/* Notes are compared by their start, because the history shortens long notes. */
#define COMPARED_CHARS 900

static void
free_entry (TdadStoryEntry *entry)
{
  g_free (entry->title);
  g_free (entry->detail);
  g_free (entry->quote);
  g_free (entry->commit);
  g_free (entry->log_file);
  g_free (entry->step);
  g_free (entry->outcome);
  g_free (entry->agent);
  g_strfreev (entry->files);
  g_free (entry);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStoryEntry, free_entry)

TdadStory *
tdad_story_new (void)
{
  TdadStory *self = g_new0 (TdadStory, 1);

  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify)free_entry);
  return self;
}

void
tdad_story_free (TdadStory *self)
{
  g_ptr_array_unref (self->entries);
  g_free (self);
}

/* A question often quotes what the agent said in the entry above it. The story shows those words
 * once. */
static void
shorten_question (TdadStoryEntry *question, const TdadStoryEntry *last)
{
  if (last->quote != NULL && question->detail != NULL
      && g_str_has_suffix (question->detail, last->quote))
    g_clear_pointer (&question->detail, g_free);
}

void
tdad_story_add_row (TdadStory *self, const TdadHistoryRow *row)
{
  g_autoptr (TdadStoryEntry) entry = g_new0 (TdadStoryEntry, 1);
  const TdadStoryEntry *last
      = self->entries->len > 0 ? self->entries->pdata[self->entries->len - 1] : NULL;

  self->seconds += row->seconds;
  if (!tdad_story_word_row (row, entry))
    return;
  if (last != NULL && entry->kind == TDAD_STORY_QUESTION) {
    /* Each Auto-Pilot run asks an open question again, but the story tells it once. */
    if (g_str_equal (last->title, entry->title)
        && (last->detail == NULL || g_strcmp0 (last->detail, entry->detail) == 0))
      return;
    shorten_question (entry, last);
  }
  entry->at = row->at / 1000;
  entry->commit = g_strdup (row->commit);
  entry->log_file = g_strdup (row->log_file);
  entry->step = row->outcome != NULL ? g_strdup (row->subject) : NULL;
  entry->outcome = g_strdup (row->outcome);
  entry->agent = g_strdup (row->agent);
  entry->attempt = row->attempt;
  entry->seconds = row->seconds;
  entry->cost_usd = row->cost_usd;
  entry->files = g_strsplit (row->files != NULL ? row->files : "", "\n", -1);
  g_ptr_array_add (self->entries, g_steal_pointer (&entry));
}

/* Notes that the history lacks are older than the history, so they come first. */
void
tdad_story_add_missing_notes (TdadStory *self, const GPtrArray *notes)
{
  g_autoptr (GHashTable) told = tdad_text_set_new ();
  int n_added = 0;

  for (guint i = 0; i < self->entries->len; i++) {
    const TdadStoryEntry *entry = self->entries->pdata[i];

    if (entry->quote != NULL)
      g_hash_table_add (told, tdad_text_to_line (entry->quote, COMPARED_CHARS));
  }
  for (guint i = 0; notes != NULL && i < notes->len; i++) {
    const TdadNote *note = notes->pdata[i];

    if (!g_hash_table_add (told, tdad_text_to_line (note->text, COMPARED_CHARS)))
      continue;

    g_autofree char *step = tdad_wording_dup_step (note->step, 1);
    TdadStoryEntry entry = { TDAD_STORY_NOTE,
                             TDAD_TONE_GREY,
                             .title = g_strdup_printf (_("%s: the agent’s note"), step),
                             .quote = tdad_text_to_line (note->text, G_MAXINT),
                             .step = g_strdup (note->step),
                             .files = g_new0 (char *, 1) };
    g_ptr_array_insert (self->entries, n_added++, g_memdup2 (&entry, sizeof entry));
  }
}

static void
take_row (gpointer story, const TdadHistoryRow *row)
{
  tdad_story_add_row (story, row);
}

TdadStory *
tdad_story_load (const TdadStatus *status, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadStory) self = tdad_story_new ();

  if (!tdad_history_read_story (status->project->root, feature->key, take_row, self, error))
    return NULL;
  tdad_story_add_missing_notes (self, tdad_status_get (status, feature)->notes);
  return g_steal_pointer (&self);
}

char *
tdad_story_dup_totals (const TdadStory *self)
{
  guint n_steps = 0;
  double cost_usd = 0;

  for (guint i = 0; i < self->entries->len; i++) {
    const TdadStoryEntry *entry = self->entries->pdata[i];

    n_steps += entry->kind == TDAD_STORY_STEP;
    cost_usd += entry->cost_usd;
  }

  g_autofree char *steps
      = g_strdup_printf (ngettext ("%u agent step", "%u agent steps", n_steps), n_steps);
  return n_steps > 0 ? tdad_wording_dup_effort (steps, self->seconds, cost_usd) : g_strdup ("");
}

/* Only a step's files and result can change after it is recorded, so the other members need no
 * comparing. */
gboolean
tdad_story_entry_equal (const TdadStoryEntry *self, const TdadStoryEntry *other)
{
  return self->at == other->at && g_str_equal (self->title, other->title)
         && g_strcmp0 (self->detail, other->detail) == 0
         && g_strv_equal ((const char *const *)self->files, (const char *const *)other->files);
}

char *
tdad_story_entry_dup_facts (const TdadStoryEntry *self)
{
  return self->commit != NULL
             ? g_strndup (self->commit, 7)
             : tdad_wording_dup_effort (self->agent, self->seconds, self->cost_usd);
}

JsonArray *
tdad_story_to_json (const TdadStory *self)
{
  static const char *const kind_ids[] = {
    [TDAD_STORY_STEP] = "step",         [TDAD_STORY_RUN] = "run",
    [TDAD_STORY_NOTE] = "note",         [TDAD_STORY_PUT_BACK] = "put-back",
    [TDAD_STORY_QUESTION] = "question", [TDAD_STORY_ANSWER] = "answer",
    [TDAD_STORY_COMMIT] = "commit",
  };
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < self->entries->len; i++) {
    const TdadStoryEntry *entry = self->entries->pdata[i];
    JsonObject *json = tdad_json_append_object (list);

    json_object_set_string_member (json, "kind", kind_ids[entry->kind]);
    json_object_set_int_member (json, "at", entry->at);
    json_object_set_string_member (json, "title", entry->title);
    json_object_set_string_member (json, "detail", entry->detail);
    json_object_set_string_member (json, "quote", entry->quote);
    json_object_set_string_member (json, "commit", entry->commit);
    json_object_set_string_member (json, "log", entry->log_file);
    json_object_set_string_member (json, "step", entry->step);
    json_object_set_string_member (json, "outcome", entry->outcome);
    json_object_set_string_member (json, "agent", entry->agent);
    json_object_set_int_member (json, "attempt", entry->attempt);
    json_object_set_double_member (json, "seconds", entry->seconds);
    json_object_set_double_member (json, "costUsd", entry->cost_usd);
    tdad_json_set_strings (json, "files", (const char *const *)entry->files);
  }
  return list;
}
