#include "agent/acp/tdad-acp-call.h"

#include "agent/tdad-preset-data.h"
#include "agent/tdad-shell-line.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"

#define MAX_OUTPUT_BYTES 4096

TdadAcpCall *
tdad_acp_call_new (const char *id)
{
  TdadAcpCall *self = g_new0 (TdadAcpCall, 1);

  self->id = g_strdup (id);
  self->paths = tdad_text_set_new ();
  self->output = g_string_new (NULL);
  return self;
}

void
tdad_acp_call_free (TdadAcpCall *self)
{
  g_free (self->id);
  g_free (self->kind);
  g_free (self->title);
  g_free (self->command);
  g_free (self->first_path);
  g_hash_table_unref (self->paths);
  g_string_free (self->output, TRUE);
  g_free (self);
}

/* What an update leaves out stays as it was. */
static void
replace (char **text, const char *value)
{
  if (tdad_text_is_blank (value))
    return;
  g_free (*text);
  *text = g_strdup (value);
}

static void
add_path (TdadAcpCall *self, const char *path)
{
  if (tdad_text_is_blank (path))
    return;
  g_hash_table_add (self->paths, g_strdup (path));
  if (self->first_path == NULL)
    self->first_path = g_strdup (path);
}

static void
add_paths (TdadAcpCall *self, JsonArray *items)
{
  for (guint i = 0; i < tdad_json_length (items); i++)
    add_path (self, tdad_json_get_string (tdad_json_object_at (items, i), "path"));
}

static gboolean
is_kind (const TdadAcpCall *self, const char *const *kinds)
{
  return self->kind != NULL && g_strv_contains (kinds, self->kind);
}

/* The protocol leaves the input's shape to the agent. These names are the usual ones. */
static void
read_input (TdadAcpCall *self, JsonObject *input)
{
  static const char *const places[]
      = { "file_path", "filePath", "filepath", "path", "cwd", "workdir" };

  replace (&self->command, tdad_json_get_string (input, "command"));
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    add_path (self, tdad_json_get_string (input, places[i]));
}

void
tdad_acp_call_update (TdadAcpCall *self, JsonObject *update, gboolean title_is_command)
{
  const char *printed = tdad_json_get_string (
      tdad_json_get_object (tdad_json_get_object (update, "_meta"), "terminal_output_delta"),
      "data");

  if (printed != NULL && self->output->len < MAX_OUTPUT_BYTES)
    g_string_append (self->output, printed);
  replace (&self->kind, tdad_json_get_string (update, "kind"));
  replace (&self->title, tdad_json_get_string (update, "title"));
  add_paths (self, tdad_json_get_array (update, "locations"));
  add_paths (self, tdad_json_get_array (update, "content"));
  if (title_is_command && g_strcmp0 (self->kind, "execute") == 0)
    replace (&self->command, self->title);
  read_input (self, tdad_json_get_object (update, "rawInput"));
}

const char *
tdad_acp_call_get_subject (const TdadAcpCall *self, const char *root)
{
  const char *path = self->first_path;
  gsize length = strlen (root);

  if (self->command != NULL && g_strcmp0 (self->kind, "execute") == 0)
    return self->command;
  if (path == NULL || !is_kind (self, (const char *[]){ "read", "edit", "delete", NULL }))
    return self->title != NULL ? self->title : "";
  return g_str_has_prefix (path, root) && path[length] == '/' ? path + length + 1 : path;
}

/* With @is_changed, git's files and the agents' settings do not count, since they run commands. */
static gboolean
are_project_files (GHashTable *paths, const char *root, gboolean is_changed)
{
  GHashTableIter iter;
  gpointer path = NULL;

  for (g_hash_table_iter_init (&iter, paths); g_hash_table_iter_next (&iter, &path, NULL);) {
    g_autofree char *inside = tdad_file_resolve (root, path, NULL);

    if (inside == NULL || *(const char *)path == '~'
        || (is_changed
            && (g_regex_match_simple ("(^|/)\\.git(/|$)", inside, G_REGEX_RAW, 0)
                || tdad_preset_data_is_project_setting (inside))))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_acp_call_is_allowed (const TdadAcpCall *self, const char *root, const char *const *commands)
{
  gboolean changes = is_kind (self, (const char *[]){ "edit", "delete", "move", NULL });

  if (!are_project_files (self->paths, root, changes))
    return FALSE;
  if (changes || is_kind (self, (const char *[]){ "read", "search", NULL }))
    return self->first_path != NULL;
  if (g_strcmp0 (self->kind, "execute") == 0)
    return self->command != NULL && tdad_shell_line_is_allowed (self->command, commands, root);
  return g_strcmp0 (self->kind, "think") == 0;
}
