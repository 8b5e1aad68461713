#include "autopilot/tdad-queue.h"

#include "autopilot/tdad-options.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

/* These names come from the VS Code extension's file, except for "challenge". */
static const char *const states[] = { "running", "paused", "stopped", "completed", NULL };
static const char *const statuses[] = { "pending", "running", "passed", "failed", "skipped", NULL };
static const char *const modes[TDAD_N_STEPS] = { "bdd", "test", "runFix", "challenge" };

static void
free_item (gpointer data)
{
  TdadQueueItem *item = data;

  g_free (item->key);
  g_free (item->title);
  g_free (item->error);
  g_free (item);
}

TdadQueue *
tdad_queue_new (void)
{
  TdadQueue *self = g_new0 (TdadQueue, 1);

  self->items = g_ptr_array_new_with_free_func (free_item);
  return self;
}

TdadQueue *
tdad_queue_copy (const TdadQueue *self)
{
  TdadQueue *copy = g_memdup2 (self, sizeof *self);

  copy->problem = g_strdup (self->problem);
  copy->full_run = g_strdup (self->full_run);
  copy->items = g_ptr_array_new_full (self->items->len, free_item);
  for (guint i = 0; i < self->items->len; i++) {
    TdadQueueItem *item = g_memdup2 (self->items->pdata[i], sizeof *item);

    item->key = g_strdup (item->key);
    item->title = g_strdup (item->title);
    item->error = g_strdup (item->error);
    g_ptr_array_add (copy->items, item);
  }
  return copy;
}

void
tdad_queue_free (TdadQueue *self)
{
  g_free (self->problem);
  g_free (self->full_run);
  g_ptr_array_unref (self->items);
  g_free (self);
}

TdadQueueItem *
tdad_queue_add (TdadQueue *self, const char *key, const char *title)
{
  TdadQueueItem *item = g_new0 (TdadQueueItem, 1);

  item->key = g_strdup (key);
  item->title = g_strdup (title != NULL ? title : key);
  g_ptr_array_add (self->items, item);
  return item;
}

TdadQueueItem *
tdad_queue_find (const TdadQueue *self, const char *key)
{
  for (guint i = 0; i < self->items->len; i++)
    if (g_str_equal (((TdadQueueItem *)self->items->pdata[i])->key, key))
      return self->items->pdata[i];
  return NULL;
}

static guint
count_status (const TdadQueue *self, TdadItemStatus status)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += ((TdadQueueItem *)self->items->pdata[i])->status == status;
  return count;
}

guint
tdad_queue_count_staged (const TdadQueue *self)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += ((TdadQueueItem *)self->items->pdata[i])->is_staged;
  return count;
}

gboolean
tdad_queue_is_idle (const TdadQueue *self)
{
  return self != NULL && count_status (self, TDAD_ITEM_RUNNING) == 0;
}

static gboolean
are_items_equal (const TdadQueueItem *a, const TdadQueueItem *b)
{
  return g_str_equal (a->key, b->key) && g_str_equal (a->title, b->title) && a->status == b->status
         && memcmp (a->skip_step, b->skip_step, sizeof a->skip_step) == 0
         && a->retries == b->retries && g_strcmp0 (a->error, b->error) == 0;
}

gboolean
tdad_queue_equal_in_file (const TdadQueue *self, const TdadQueue *other)
{
  gboolean is_equal
      = self->state == other->state && self->max_fixes == other->max_fixes
        && self->jobs == other->jobs && self->sequential_tests == other->sequential_tests
        && self->stop_after == other->stop_after && g_strcmp0 (self->problem, other->problem) == 0
        && self->items->len == other->items->len;

  for (guint i = 0; is_equal && i < self->items->len; i++)
    is_equal = are_items_equal (self->items->pdata[i], other->items->pdata[i]);
  return is_equal;
}

gboolean
tdad_queue_equal (const TdadQueue *self, const TdadQueue *other)
{
  gboolean is_equal
      = tdad_queue_equal_in_file (self, other) && g_strcmp0 (self->full_run, other->full_run) == 0;

  for (guint i = 0; is_equal && i < self->items->len; i++)
    is_equal = ((TdadQueueItem *)self->items->pdata[i])->is_staged
               == ((TdadQueueItem *)other->items->pdata[i])->is_staged;
  return is_equal;
}

/* Reads "status" as an index into @words. A missing status means the first word. */
static gboolean
read_word (JsonObject *json, const char *const *words, guint *index, GError **error)
{
  const char *word = tdad_json_get_string (json, "status");

  for (*index = 0; words[*index] != NULL; (*index)++)
    if (word == NULL || g_ascii_strcasecmp (word, words[*index]) == 0)
      return TRUE;

  g_autofree char *choices = g_strjoinv (", ", (GStrv)words);
  return tdad_fail_invalid (error, _("“%s” cannot be “%s”; it takes %s"), "status", word, choices);
}

static gboolean
read_count (JsonObject *json, const char *name, guint min, guint max, guint *count, GError **error)
{
  double number = tdad_json_get_number (json, name, -1);

  if (number < min || number > max || number != (guint)number)
    return tdad_fail_invalid (error, _("“%s” takes a whole number from %u to %u"), name, min, max);
  *count = (guint)number;
  return TRUE;
}

static gboolean
read_item (TdadQueue *self, JsonObject *json, GError **error)
{
  const char *id = tdad_json_get_string (json, "id");
  const char *folder = tdad_json_get_string (json, "folderPath");
  JsonObject *wanted = tdad_json_get_object (json, "modes");
  guint status = 0;

  if (tdad_text_is_blank (id))
    return tdad_fail_invalid (error, _("node %u needs an “id” that is text"),
                              self->items->len + 1);
  if (!read_word (json, statuses, &status, error))
    return FALSE;

  g_autofree char *key = tdad_key_join (folder != NULL ? folder : "", id);
  TdadQueueItem *item = tdad_queue_add (self, key, tdad_json_get_string (json, "title"));
  item->status = status;
  item->error = g_strdup (tdad_json_get_string (json, "error"));
  read_count (json, "retries", 0, G_MAXINT, &item->retries, NULL);
  for (guint step = 0; wanted != NULL && step < TDAD_N_STEPS; step++)
    item->skip_step[step] = json_object_has_member (wanted, modes[step])
                            && !tdad_json_get_boolean (wanted, modes[step]);
  return TRUE;
}

static gboolean
read_queue (TdadQueue *self, JsonObject *json, GError **error)
{
  JsonObject *execution = tdad_json_get_object (json, "executionSettings");
  JsonArray *nodes = tdad_json_get_array (json, "nodes");
  guint state = 0;

  if (nodes == NULL)
    return tdad_fail_invalid (error, _("“%s” must be a list"), "nodes");
  if (!read_word (json, states, &state, error)
      || !read_count (tdad_json_get_object (json, "retryConfig"), "maxRetries", 0, TDAD_MAX_FIXES,
                      &self->max_fixes, error)
      || !read_count (execution, "concurrency", 1, TDAD_MAX_JOBS, &self->jobs, error))
    return FALSE;
  self->state = state;
  self->sequential_tests = tdad_json_get_boolean (execution, "sequentialTests");
  read_count (execution, "stopAfter", 0, G_MAXINT, &self->stop_after, NULL);
  read_count (json, "revision", 0, G_MAXINT, &self->revision, NULL);
  for (guint i = 0; i < tdad_json_length (nodes); i++)
    if (!read_item (self, tdad_json_object_at (nodes, i), error))
      return FALSE;
  return TRUE;
}

TdadQueue *
tdad_queue_parse (const char *text, GError **error)
{
  g_autoptr (TdadQueue) self = tdad_queue_new ();
  g_autoptr (JsonObject) json = tdad_json_parse (text, error);

  if (json != NULL && read_queue (self, json, error))
    return g_steal_pointer (&self);
  g_prefix_error (error, "%s: ", TDAD_QUEUE_FILE);
  return NULL;
}

static void
write_item (JsonObject *json, const TdadQueueItem *item)
{
  const char *slash = strrchr (item->key, '/');
  g_autofree char *folder = g_strndup (item->key, slash != NULL ? slash - item->key : 0);

  json_object_set_string_member (json, "id", slash != NULL ? slash + 1 : item->key);
  json_object_set_string_member (json, "title", item->title);
  json_object_set_string_member (json, "folderPath", folder);
  json_object_set_string_member (json, "status", statuses[item->status]);
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    json_object_set_boolean_member (tdad_json_ensure_object (json, "modes"), modes[step],
                                    !item->skip_step[step]);
  json_object_set_int_member (json, "retries", item->retries);
  if (item->error != NULL)
    json_object_set_string_member (json, "error", item->error);
}

char *
tdad_queue_format (const TdadQueue *self)
{
  g_autoptr (JsonObject) json = json_object_new ();

  json_object_set_string_member (
      json, "_HOW_TO_USE",
      _("Edit this while Auto-Pilot runs: reorder, add or remove nodes; set a node's status to "
        "skipped, or a failed one's to pending; "
        "change modes and the numbers; set the run's status to paused or stopped."));
  json_object_set_int_member (json, "version", 1);
  json_object_set_int_member (json, "revision", self->revision);
  json_object_set_string_member (json, "status", states[self->state]);
  json_object_set_int_member (tdad_json_ensure_object (json, "retryConfig"), "maxRetries",
                              self->max_fixes);

  JsonObject *execution = tdad_json_ensure_object (json, "executionSettings");
  json_object_set_int_member (execution, "concurrency", self->jobs);
  json_object_set_boolean_member (execution, "sequentialTests", self->sequential_tests);
  json_object_set_int_member (execution, "stopAfter", self->stop_after);

  JsonArray *nodes = tdad_json_ensure_array (json, "nodes");
  for (guint i = 0; i < self->items->len; i++)
    write_item (tdad_json_append_object (nodes), self->items->pdata[i]);
  return tdad_json_format (json);
}

TdadQueue *
tdad_queue_read (const char *root, GError **error)
{
  g_autofree char *text = tdad_file_read_text (root, TDAD_QUEUE_FILE, error);

  return text != NULL ? tdad_queue_parse (text, error) : NULL;
}
