#include "agent/acp/tdad-acp-updates.h"

#include "agent/tdad-event-format.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define MAX_CALLS 256
#define MAX_PLAN_ENTRIES 100
#define FENCE "```"

struct TdadAcpUpdates {
  TdadTranscript *transcript;
  char *root;
  GHashTable *calls; /* id → TdadAcpCall */
  GHashTable *plan;  /* the lines of the last plan */
  char *error;       /* see tdad_acp_updates_get_error() */
  gboolean titles_are_commands;
  gboolean mixes_in_notices;
  gboolean ends_in_refusal;
};

TdadAcpUpdates *
tdad_acp_updates_new (TdadTranscript *transcript, const char *root)
{
  TdadAcpUpdates *self = g_new0 (TdadAcpUpdates, 1);

  self->transcript = transcript;
  self->root = g_strdup (root);
  self->calls
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)tdad_acp_call_free);
  self->plan = tdad_text_set_new ();
  return self;
}

void
tdad_acp_updates_free (TdadAcpUpdates *self)
{
  g_free (self->root);
  g_hash_table_unref (self->calls);
  g_hash_table_unref (self->plan);
  g_free (self->error);
  g_free (self);
}

void
tdad_acp_updates_set_agent (TdadAcpUpdates *self, const char *name)
{
  /* Gemini CLI sends no input with its tool calls, only the command as their title. */
  self->titles_are_commands = g_strcmp0 (name, "gemini-cli") == 0;
  /* Copilot CLI sends its own notices and errors as if they were the model's words. */
  self->mixes_in_notices = g_strcmp0 (name, "Copilot") == 0;
}

static TdadAcpCall *
update_call (TdadAcpUpdates *self, JsonObject *update)
{
  const char *given = tdad_json_get_string (update, "toolCallId");
  const char *id = given != NULL ? given : "";
  TdadAcpCall *call = g_hash_table_lookup (self->calls, id);

  if (call == NULL) {
    if (g_hash_table_size (self->calls) >= MAX_CALLS)
      g_hash_table_remove_all (self->calls);
    call = tdad_acp_call_new (id);
    g_hash_table_insert (self->calls, call->id, call);
    g_clear_pointer (&self->error, g_free);
    self->ends_in_refusal = FALSE;
  }
  tdad_acp_call_update (call, update, self->titles_are_commands);
  return call;
}

static const char *
name_kind (const char *kind)
{
  static const struct {
    const char *kind, *name;
  } names[] = {
    { "read", NC_("tool call", "Read") },     { "edit", NC_("tool call", "Edit") },
    { "delete", NC_("tool call", "Delete") }, { "move", NC_("tool call", "Move") },
    { "search", NC_("tool call", "Search") }, { "execute", NC_("tool call", "Run") },
    { "fetch", NC_("tool call", "Fetch") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (kind, names[i].kind) == 0)
      return g_dpgettext2 (NULL, "tool call", names[i].name);
  return C_("tool call", "Tool");
}

static void
show_call (TdadAcpUpdates *self, TdadAcpCall *call)
{
  if (!call->is_shown)
    tdad_transcript_start_call (self->transcript, call->id, name_kind (call->kind),
                                tdad_acp_call_get_subject (call, self->root));
  call->is_shown = TRUE;
}

static const char *
find_output (const TdadAcpCall *call, JsonObject *update)
{
  JsonArray *items = tdad_json_get_array (update, "content");

  for (guint i = 0; i < tdad_json_length (items); i++) {
    const char *text = tdad_json_get_string (
        tdad_json_get_object (tdad_json_object_at (items, i), "content"), "text");

    if (text != NULL)
      return text;
  }
  return call->output->len > 0 ? call->output->str : tdad_json_get_string (update, "rawOutput");
}

/* Output is Markdown, which some agents put into a block of code. */
static char *
dup_output (const TdadAcpCall *call, JsonObject *update)
{
  const char *text = find_output (call, update);
  const char *inside = text != NULL && g_str_has_prefix (text, FENCE) ? strchr (text, '\n') : NULL;
  const char *end = inside != NULL ? g_strrstr (inside, "\n" FENCE) : NULL;

  return end != NULL ? g_strndup (inside, end - inside) : g_strdup (text);
}

static void
read_call (TdadAcpUpdates *self, JsonObject *update)
{
  gboolean has_failed = tdad_event_has (update, "status", "failed");
  gboolean ends = has_failed || tdad_event_has (update, "status", "completed");
  const char *id = tdad_json_get_string (update, "toolCallId");

  /* Some agents use an id again. */
  if (id != NULL && tdad_event_has (update, "sessionUpdate", "tool_call"))
    g_hash_table_remove (self->calls, id);

  TdadAcpCall *call = update_call (self, update);
  /* Until it has its input, its title may be a mere "Terminal". */
  if (ends || call->command != NULL
      || (call->first_path != NULL && g_strcmp0 (call->kind, "execute") != 0)
      || tdad_event_has (update, "status", "in_progress"))
    show_call (self, call);
  if (ends && !call->is_over) {
    g_autofree char *output = dup_output (call, update);

    tdad_transcript_end_call (self->transcript, call->id,
                              has_failed ? TDAD_CALL_FAILED : TDAD_CALL_WORKED, output);
    call->is_over = TRUE;
  }
}

/* Each update has the whole plan. Only the entries that have changed are shown. */
static void
read_plan (TdadAcpUpdates *self, JsonArray *entries)
{
  g_autoptr (GHashTable) before = g_steal_pointer (&self->plan);
  gboolean has_heading = FALSE;

  self->plan = tdad_text_set_new ();
  for (guint i = 0; i < MIN (tdad_json_length (entries), MAX_PLAN_ENTRIES); i++) {
    JsonObject *entry = tdad_json_object_at (entries, i);
    char *line = g_strconcat (tdad_event_has (entry, "status", "completed")     ? "[x] "
                              : tdad_event_has (entry, "status", "in_progress") ? "[>] "
                                                                                : "[ ] ",
                              tdad_json_get_string (entry, "content"), NULL);

    if (!g_hash_table_contains (before, line)) {
      if (!has_heading)
        tdad_transcript_add_heading (self->transcript, _("Plan"));
      tdad_transcript_add_item (self->transcript, line);
      has_heading = TRUE;
    }
    g_hash_table_add (self->plan, line);
  }
}

static void
read_words (TdadAcpUpdates *self, const char *text)
{
  g_clear_pointer (&self->error, g_free);
  if (self->mixes_in_notices && tdad_text_matches ("^(Info|Error): ", text)) {
    tdad_transcript_add_notice (self->transcript, text);
    self->error = text[0] == 'E' ? g_strdup (text) : NULL;
  } else {
    tdad_transcript_add_piece (self->transcript, text);
  }
}

void
tdad_acp_updates_read (TdadAcpUpdates *self, JsonObject *update)
{
  JsonObject *cost = tdad_json_get_object (update, "cost");

  if (tdad_event_has (update, "sessionUpdate", "agent_message_chunk"))
    read_words (self, tdad_json_get_string (tdad_json_get_object (update, "content"), "text"));
  else if (tdad_event_has (update, "sessionUpdate", "tool_call")
           || tdad_event_has (update, "sessionUpdate", "tool_call_update"))
    read_call (self, update);
  else if (tdad_event_has (update, "sessionUpdate", "plan"))
    read_plan (self, tdad_json_get_array (update, "entries"));
  else if (tdad_event_has (update, "sessionUpdate", "notice"))
    tdad_transcript_add_notice (self->transcript, tdad_json_get_string (update, "title"));
  /* The session's total. Some agents count in credits. */
  else if (tdad_event_has (update, "sessionUpdate", "usage_update")
           && tdad_event_has (cost, "currency", "USD"))
    self->transcript->cost_usd = tdad_json_get_number (cost, "amount", 0);
}

const TdadAcpCall *
tdad_acp_updates_read_request (TdadAcpUpdates *self, JsonObject *tool_call)
{
  TdadAcpCall *call = update_call (self, tool_call);

  show_call (self, call);
  return call;
}

void
tdad_acp_updates_refuse (TdadAcpUpdates *self, const char *call_id)
{
  TdadAcpCall *call = g_hash_table_lookup (self->calls, call_id);

  tdad_transcript_end_call (self->transcript, call_id, TDAD_CALL_REFUSED, NULL);
  if (call != NULL)
    call->is_over = TRUE;
  self->ends_in_refusal = TRUE;
}

gboolean
tdad_acp_updates_take_refusal (TdadAcpUpdates *self)
{
  gboolean ends_in_refusal = self->ends_in_refusal;

  self->ends_in_refusal = FALSE;
  return ends_in_refusal;
}

const char *
tdad_acp_updates_get_error (TdadAcpUpdates *self)
{
  return self->error;
}
