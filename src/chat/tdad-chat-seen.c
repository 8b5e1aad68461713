#include "chat/tdad-chat-seen.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-project.h"
#include "stack/tdad-file-role.h"

#define SEEN_FILE TDAD_STATE_FOLDER "/chat-seen.json"
#define SEEN_VERSION 1
#define MOST_PROMPTS 50
#define PROMPT_LINE "^\\W*PROMPT\\W+[0-9a-f]{12}\\b"
/* Prefixes the hash of a version that an answer replaced although no prompt had shown it. */
#define UNSEEN "!"

struct TdadChatSeen {
  char *root;
  JsonObject *record;
  JsonArray *prompts; /* the record's; oldest first */
  guint n_relevant;
};

static TdadChatSeen *
read_all (const char *root)
{
  TdadChatSeen *self = g_new0 (TdadChatSeen, 1);
  JsonObject *record = tdad_json_read (root, SEEN_FILE, NULL);

  self->root = g_strdup (root);
  self->record = record != NULL ? record : json_object_new ();
  json_object_set_int_member (self->record, "version", SEEN_VERSION);
  self->prompts = tdad_json_ensure_array (self->record, "prompts");
  self->n_relevant = tdad_json_length (self->prompts);
  return self;
}

static const char *
get_id (const TdadChatSeen *self, guint index)
{
  return tdad_json_get_string (tdad_json_object_at (self->prompts, index), "id");
}

TdadChatSeen *
tdad_chat_seen_read_for_answer (const char *root, const char *answer)
{
  TdadChatSeen *self = read_all (root);

  for (guint i = self->n_relevant; i-- > 0;) {
    if (get_id (self, i) != NULL && strstr (answer, get_id (self, i)) != NULL) {
      self->n_relevant = i + 1;
      return self;
    }
  }
  /* The prompts on record say nothing about an answer to some other prompt. */
  if (g_regex_match_simple (PROMPT_LINE, answer, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
    self->n_relevant = 0;
  return self;
}

TdadChatSeen *
tdad_chat_seen_read_for_prompt (const char *root)
{
  TdadChatSeen *self = read_all (root);

  tdad_json_append_object (self->prompts);
  self->n_relevant++;
  return self;
}

static JsonObject *
get_prompt (TdadChatSeen *self)
{
  return self->n_relevant > 0 ? tdad_json_object_at (self->prompts, self->n_relevant - 1) : NULL;
}

void
tdad_chat_seen_write (TdadChatSeen *self, const char *id)
{
  if (get_prompt (self) == NULL)
    return;
  if (id != NULL) {
    json_object_set_string_member (get_prompt (self), "id", id);
    for (guint i = self->n_relevant - 1, n_kept = 1; i-- > 0;)
      if (g_strcmp0 (get_id (self, i), id) == 0 || ++n_kept > MOST_PROMPTS)
        json_array_remove_element (self->prompts, i);
    self->n_relevant = tdad_json_length (self->prompts);
  }

  g_autofree char *text = tdad_json_format (self->record);
  tdad_file_write_text (self->root, SEEN_FILE, text, NULL);
}

/* Moving a card rewrites its workflow file, but an answer that overwrites that loses no real work.
 */
static char *
dup_without_places (const char *text)
{
  g_autoptr (JsonObject) workflow = tdad_json_parse (text, NULL);
  JsonArray *nodes = tdad_json_get_array (workflow, "nodes");

  if (workflow == NULL)
    return NULL;
  json_object_remove_member (workflow, "exactPositions");
  json_object_remove_member (workflow, "ghostPositions");
  for (guint i = 0; i < tdad_json_length (nodes); i++)
    if (tdad_json_object_at (nodes, i) != NULL)
      json_object_remove_member (tdad_json_object_at (nodes, i), "position");
  return tdad_json_format (workflow);
}

static char *
dup_hash (const char *path, const char *text)
{
  const char *start = tdad_text_skip_bom (text);
  g_autofree char *plan = tdad_path_is_workflow (path) ? dup_without_places (start) : NULL;

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, plan != NULL ? plan : start, -1);
}

static void
add_hash (TdadChatSeen *self, const char *path, const char *hash)
{
  if (get_prompt (self) != NULL)
    json_array_add_string_element (
        tdad_json_ensure_array (tdad_json_ensure_object (get_prompt (self), "files"), path), hash);
}

void
tdad_chat_seen_add (TdadChatSeen *self, const char *path, const char *text)
{
  g_autofree char *hash = dup_hash (path, text);

  add_hash (self, path, hash);
}

void
tdad_chat_seen_add_replaced (TdadChatSeen *self, const char *path, const char *text)
{
  gboolean was_seen = tdad_chat_seen_judge (self, path, text) == TDAD_SIGHT_SEEN;
  g_autofree char *hash = dup_hash (path, text);
  g_autofree char *marked = g_strconcat (was_seen ? "" : UNSEEN, hash, NULL);

  add_hash (self, path, marked);
}

/* An earlier prompt may have gone to the same chat, so the last that showed the file counts. */
TdadSight
tdad_chat_seen_judge (const TdadChatSeen *self, const char *path, const char *text)
{
  if (self->n_relevant == 0)
    return TDAD_SIGHT_UNKNOWN;
  /* An absent or empty file has nothing that the answer could lose. */
  if (tdad_text_is_blank (text))
    return TDAD_SIGHT_SEEN;

  g_autofree char *hash = dup_hash (path, text);
  g_autofree char *unseen = g_strconcat (UNSEEN, hash, NULL);

  for (guint i = self->n_relevant; i-- > 0;) {
    JsonObject *files = tdad_json_get_object (tdad_json_object_at (self->prompts, i), "files");
    g_auto (GStrv) hashes = tdad_json_dup_strings (files, path);

    if (g_strv_contains ((const char *const *)hashes, hash))
      return TDAD_SIGHT_SEEN;
    if (hashes[0] != NULL)
      return g_strv_contains ((const char *const *)hashes, unseen) ? TDAD_SIGHT_NEVER
                                                                   : TDAD_SIGHT_OUTDATED;
  }
  return TDAD_SIGHT_NEVER;
}

void
tdad_chat_seen_free (TdadChatSeen *self)
{
  json_object_unref (self->record);
  g_free (self->root);
  g_free (self);
}
