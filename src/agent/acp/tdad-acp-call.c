#include "agent/acp/tdad-acp-call.h"

#include "agent/tdad-preset-data.h"
#include "agent/tdad-shell-line.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"

#define MAX_OUTPUT_BYTES 4096
#define PATH_MEMBER "(?i)(path|file_?name|dir|directory|cwd|destination)$"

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
  g_free (self->odd_input);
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

/* Whether this member of an input may replace @command, or change what that does. */
static gboolean
is_odd (const char *name, JsonNode *value, const char *command)
{
  if (JSON_NODE_HOLDS_OBJECT (value))
    return json_object_get_size (json_node_get_object (value)) > 0;
  if (!JSON_NODE_HOLDS_ARRAY (value))
    return g_str_equal (name, "cmd") || g_str_equal (name, "script") || g_str_equal (name, "args");

  /* Copilot CLI repeats the line, or its parts, in a list. */
  JsonArray *items = json_node_get_array (value);
  for (guint i = 0; i < tdad_json_length (items); i++)
    if (!g_str_equal (name, "commands") || tdad_json_string_at (items, i) == NULL || command == NULL
        || strstr (command, tdad_json_string_at (items, i)) == NULL)
      return TRUE;
  return FALSE;
}

/* The protocol leaves the input's shape to the agent, and a model may add members of its own. */
static void
read_input (TdadAcpCall *self, JsonObject *input)
{
  g_autoptr (GList) names = input != NULL ? json_object_get_members (input) : NULL;
  gboolean has_odd_member = FALSE;

  replace (&self->command, tdad_json_get_string (input, "command"));
  for (GList *name = names; name != NULL; name = name->next) {
    JsonNode *value = json_object_get_member (input, name->data);

    if (g_regex_match_simple (PATH_MEMBER, name->data, G_REGEX_RAW, 0))
      add_path (self, tdad_json_as_string (value));
    has_odd_member |= is_odd (name->data, value, self->command);
  }
  if (has_odd_member) {
    g_free (self->odd_input);
    self->odd_input = tdad_json_format (input);
  }
}

/* Some agents call `find` a search and `cat` a read. An editor's command is one word, like `view`.
 */
static gboolean
runs_command (const TdadAcpCall *self)
{
  return g_strcmp0 (self->kind, "execute") == 0
         || (is_kind (self, (const char *[]){ "read", "search", NULL }) && self->command != NULL
             && strpbrk (self->command, " \t\n") != NULL);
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

static const char *
shorten (const char *path, const char *root)
{
  gsize length = strlen (root);

  return g_str_has_prefix (path, root) && path[length] == '/' ? path + length + 1 : path;
}

const char *
tdad_acp_call_get_subject (const TdadAcpCall *self, const char *root)
{
  const char *path = self->first_path;

  if (self->command != NULL && runs_command (self))
    return self->command;
  if (path == NULL || !is_kind (self, (const char *[]){ "read", "edit", "delete", NULL }))
    return self->title != NULL ? self->title : "";
  return shorten (path, root);
}

char *
tdad_acp_call_describe (const TdadAcpCall *self, const char *root)
{
  const char *subject = tdad_acp_call_get_subject (self, root);
  g_autoptr (GList) paths = g_list_sort (g_hash_table_get_keys (self->paths), (GCompareFunc)strcmp);
  g_autoptr (GString) text = g_string_new (subject);
  GString *visible = g_string_new (NULL);

  if (self->odd_input != NULL && runs_command (self))
    g_string_append_printf (text, "\n%s", self->odd_input);
  for (GList *path = paths; path != NULL; path = path->next)
    if (!g_str_equal (path->data, root) && !g_str_equal (shorten (path->data, root), subject))
      g_string_append_printf (text, "\n%s", shorten (path->data, root));
  /* An escape sequence would be dropped, along with any command inside it. */
  for (const char *p = text->str; *p != '\0'; p++)
    if (g_ascii_iscntrl (*p) && *p != '\n' && *p != '\t')
      g_string_append_printf (visible, "\\x%02x", *p);
    else
      g_string_append_c (visible, *p);
  return g_string_free (visible, FALSE);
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
  if (runs_command (self))
    return self->command != NULL && self->odd_input == NULL
           && tdad_shell_line_is_allowed (self->command, commands, root);
  if (changes || is_kind (self, (const char *[]){ "read", "search", NULL }))
    return self->first_path != NULL;
  return g_strcmp0 (self->kind, "think") == 0;
}
