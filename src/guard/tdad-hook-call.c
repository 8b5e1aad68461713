#include "guard/tdad-hook-call.h"

#include "agent/tdad-agent-kinds.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "guard/tdad-patched-files.h"
#include <errno.h>
#include <unistd.h>

/* One reader serves all dialects. Their names never clash, and some agents also run the hooks in
 * another agent's settings, with their own tools. */

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static gboolean
is_editing_tool (const char *name)
{
  for (const TdadAgentKind *const *kind = tdad_agent_kinds; *kind != NULL; kind++)
    if (g_strv_contains ((*kind)->hooks.editing_tools, name))
      return TRUE;
  return FALSE;
}

static gboolean
is_shell_tool (const char *name)
{
  for (const TdadAgentKind *const *kind = tdad_agent_kinds; *kind != NULL; kind++)
    if (g_strv_contains ((*kind)->hooks.shell_tools, name))
      return TRUE;
  return FALSE;
}

static const char *
get_first_string (JsonObject *object, const char *const *names)
{
  for (; *names != NULL; names++)
    if (!tdad_text_is_blank (tdad_json_get_string (object, *names)))
      return tdad_json_get_string (object, *names);
  return NULL;
}

/* A tool's arguments may also come as text: JSON, or a bare patch. */
static JsonObject *
dup_arguments (JsonObject *json)
{
  const char *text = get_first_string (json, NAMES ("toolArgs", "tool_input"));
  JsonObject *places[]
      = { tdad_json_get_object (json, "tool_input"), tdad_json_get_object (json, "toolArgs"),
          tdad_json_get_object (tdad_json_get_object (json, "input"), "args"),
          tdad_json_get_object (tdad_json_get_object (json, "output"), "args") };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (places[i] != NULL)
      return json_object_ref (places[i]);
  if (text == NULL)
    return json_object_ref (json);

  JsonObject *arguments = tdad_json_parse (text, NULL);
  if (arguments == NULL) {
    arguments = json_object_new ();
    json_object_set_string_member (arguments, "patch", text);
  }
  return arguments;
}

static char *
dup_tool_name (const TdadHookCall *self, JsonObject *json)
{
  const char *name = get_first_string (json, NAMES ("tool_name", "toolName"));

  if (name == NULL)
    name = tdad_json_get_string (tdad_json_get_object (json, "input"), "tool");
  if (name == NULL && self->dialect->omits_tool_name)
    name = json_object_has_member (json, "command") ? "shell" : "edit";
  return name != NULL ? g_ascii_strdown (name, -1) : NULL;
}

static gboolean
read_tool (TdadHookCall *self, JsonObject *json, GError **error)
{
  g_autofree char *tool = dup_tool_name (self, json);
  g_autoptr (JsonObject) arguments = dup_arguments (json);
  const char *file
      = get_first_string (arguments, NAMES ("file_path", "filePath", "path", "notebook_path"));
  const char *text = get_first_string (arguments, NAMES ("command", "patchText", "patch", "input"));

  if (tool == NULL)
    return tdad_fail_invalid (error, "it names no tool");
  if (is_shell_tool (tool)) {
    self->command = g_strdup (text != NULL ? text : "");
    tdad_patched_files_add_of_command (self->files, self->command,
                                       get_first_string (arguments, NAMES ("workdir", "dir_path")));
    return TRUE;
  }
  if (!is_editing_tool (tool) || g_strcmp0 (text, "view") == 0)
    return TRUE;
  /* An agent may trim it before it writes. */
  if (file != NULL)
    g_ptr_array_add (self->files, g_strstrip (g_strdup (file)));
  if (text != NULL)
    tdad_patched_files_add (self->files, text);
  return self->files->len > 0
         || tdad_fail_invalid (error, "it names no file for the tool “%s”", tool);
}

static const char *
get_conversation (JsonObject *json)
{
  JsonObject *event = tdad_json_get_object (tdad_json_get_object (json, "event"), "properties");
  JsonObject *places[] = { json, tdad_json_get_object (json, "input"), event };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    const char *id = get_first_string (
        places[i], NAMES ("conversation_id", "session_id", "sessionId", "sessionID"));
    if (id != NULL)
      return id;
  }
  return get_first_string (tdad_json_get_object (event, "info"), NAMES ("id"));
}

static char *
dup_folder (JsonObject *json)
{
  const char *folder = get_first_string (json, NAMES ("cwd"));

  if (folder == NULL && tdad_json_length (tdad_json_get_array (json, "workspace_roots")) > 0)
    folder = tdad_json_string_at (tdad_json_get_array (json, "workspace_roots"), 0);
  return g_canonicalize_filename (folder != NULL ? folder : ".", NULL);
}

TdadHookCall *
tdad_hook_call_parse (const TdadDialect *dialect, TdadHookEvent event, const char *text,
                      GError **error)
{
  g_autoptr (JsonObject) json = tdad_json_parse (text, error);
  g_autoptr (TdadHookCall) self = NULL;

  if (json == NULL)
    return NULL;

  const char *conversation = get_conversation (json);
  const char *status = tdad_json_get_string (json, "status");
  self = g_new0 (TdadHookCall, 1);
  self->dialect = dialect;
  self->event = event;
  self->conversation = g_strdup (conversation != NULL ? conversation : "");
  self->folder = dup_folder (json);
  self->files = g_ptr_array_new_with_free_func (g_free);
  self->follows_block = tdad_json_get_boolean (json, "stop_hook_active")
                        || tdad_json_get_number (json, "loop_count", 0) > 0;
  self->was_aborted = status != NULL && !g_str_equal (status, "completed");
  if (event >= TDAD_HOOK_BEFORE_TOOL && event <= TDAD_HOOK_AFTER_FAILED_TOOL
      && !read_tool (self, json, error))
    return NULL;
  return g_steal_pointer (&self);
}

static gboolean
read_all (int fd, GString *text, GError **error)
{
  char chunk[65536];

  for (gssize length; (length = TEMP_FAILURE_RETRY (read (fd, chunk, sizeof chunk))) != 0;) {
    if (length < 0)
      return tdad_fail_invalid (error, "%s", g_strerror (errno));
    g_string_append_len (text, chunk, length);
    if (text->len > (gsize)TDAD_FILE_LIMIT_MB * 1024 * 1024)
      return tdad_fail_invalid (error, "it is larger than the limit of %d MB", TDAD_FILE_LIMIT_MB);
  }
  if (text->len == 0)
    return tdad_fail_invalid (error, "it is empty");
  return g_utf8_validate_len (text->str, text->len, NULL)
         || tdad_fail_invalid (error, "it is not UTF-8 text");
}

TdadHookCall *
tdad_hook_call_read (const TdadDialect *dialect, TdadHookEvent event, int fd, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (!read_all (fd, text, error))
    return NULL;
  return tdad_hook_call_parse (dialect, event, tdad_text_skip_bom (text->str), error);
}

void
tdad_hook_call_free (TdadHookCall *self)
{
  g_free (self->conversation);
  g_free (self->folder);
  g_ptr_array_unref (self->files);
  g_free (self->command);
  g_free (self);
}
