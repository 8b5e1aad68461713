#include "sandbox/tdad-agent-access.h"

#include "agent/tdad-preset-data.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-search-path.h"
#include "sandbox/tdad-sandbox-data.h"
#include "sandbox/tdad-toolchains.h"
#include <fcntl.h>
#include <glib/gstdio.h>

#define MAX_SCRIPT_BYTES 65536
#define EMPTY_JSON "{}\n"

struct TdadAgentAccess {
  JsonObject *presets;
  GPtrArray *agents; /* those of the presets that apply */
  GStrv argv;
  GString *source; /* a custom command's words and scripts; NULL for a preset's program */
};

static gboolean
has_word (const char *text, const char *word)
{
  g_autofree char *escaped = g_regex_escape_string (word, -1);
  g_autofree char *pattern = g_strconcat ("(?<![\\w.-])", escaped, "(?![\\w.-])", NULL);

  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
}

static GString *
read_command (const char *const *argv, const char *folder)
{
  GString *source = g_string_new (NULL);

  for (guint i = 0; argv[i] != NULL; i++) {
    g_autofree char *program = i == 0 ? tdad_search_path_find (argv[0]) : NULL;
    g_autofree char *path = g_canonicalize_filename (program != NULL ? program : argv[i], folder);
    g_autofree char *script = NULL;
    GStatBuf info;

    if (g_stat (path, &info) == 0 && S_ISREG (info.st_mode) && info.st_size <= MAX_SCRIPT_BYTES)
      g_file_get_contents (path, &script, NULL, NULL);
    g_string_append_printf (source, "%s\n%s\n", argv[i], script != NULL ? script : "");
  }
  return source;
}

static JsonObject *
get_needs (JsonObject *preset)
{
  return tdad_json_get_object (preset, "sandbox");
}

/* With @source NULL, by the program that is started. */
static void
find_agents (TdadAgentAccess *self, const char *source)
{
  g_autoptr (GList) ids = json_object_get_members (self->presets);

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *preset = tdad_json_get_object (self->presets, id->data);
    const char *program = tdad_json_get_string (preset, "program");

    if (get_needs (preset) != NULL
        && (source != NULL ? has_word (source, program) : g_str_equal (self->argv[0], program)))
      g_ptr_array_add (self->agents, preset);
  }
}

TdadAgentAccess *
tdad_agent_access_new (const char *const *argv, const char *folder)
{
  TdadAgentAccess *self = g_new0 (TdadAgentAccess, 1);

  self->presets = tdad_preset_data_load ();
  self->agents = g_ptr_array_new ();
  self->argv = g_strdupv ((GStrv)argv);
  find_agents (self, NULL);
  if (self->agents->len == 0) {
    self->source = read_command (argv, folder);
    find_agents (self, self->source->str);
  }
  return self;
}

void
tdad_agent_access_free (TdadAgentAccess *self)
{
  json_object_unref (self->presets);
  g_ptr_array_unref (self->agents);
  g_strfreev (self->argv);
  if (self->source != NULL)
    g_string_free (self->source, TRUE);
  g_free (self);
}

static const char *
get_placeholder_text (const char *path)
{
  return g_str_has_suffix (path, ".json") ? EMPTY_JSON : "";
}

static gboolean
make_placeholder (const char *path, gboolean is_folder)
{
  if (is_folder)
    return g_mkdir (path, 0700) == 0;

  const char *text = get_placeholder_text (path);
  int file = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return file >= 0 && write (file, text, strlen (text)) >= 0 && g_close (file, NULL);
}

void
tdad_agent_access_remove_placeholder (const char *path)
{
  g_autofree char *text = NULL;

  if (g_rmdir (path) != 0 && g_file_get_contents (path, &text, NULL, NULL)
      && g_str_equal (text, get_placeholder_text (path)))
    g_unlink (path);
}

static void
protect (TdadMounts *mounts, const TdadAgentPlace *place, const char *path, gboolean needs_file,
         gboolean is_folder)
{
  g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);

  if (needs_file && place->placeholders != NULL
      && tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_WRITE
      && make_placeholder (real, is_folder))
    g_ptr_array_add (place->placeholders, g_strdup (real));
  tdad_mounts_add (mounts, TDAD_MOUNT_READ, path);
}

static void
protect_settings (JsonObject *needs, TdadMounts *mounts, const TdadAgentPlace *place)
{
  g_auto (GStrv) own = tdad_json_dup_strings (needs, "settings");
  g_auto (GStrv) projects = tdad_json_dup_strings (needs, "projectSettings");

  for (guint i = 0; own[i] != NULL; i++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (own[i]);

    for (guint j = 0; j < paths->len; j++)
      protect (mounts, place, paths->pdata[j], TRUE, g_str_has_suffix (own[i], "/"));
  }
  /* git overlooks an empty folder, but would take a file for the agent's work. And a link in the
   * workspace may be the agent's own, so it must reveal nothing. */
  for (guint i = 0; projects[i] != NULL; i++) {
    g_autofree char *path = g_canonicalize_filename (projects[i], place->root);
    gboolean is_folder = g_str_has_suffix (projects[i], "/");

    if (tdad_file_check_inside (place->root, projects[i], NULL))
      protect (mounts, place, path, is_folder, is_folder);
  }
}

static void
copy_into_home (const char *path, const char *private_home)
{
  const char *home = tdad_sandbox_get_home ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) content = g_file_load_bytes (file, NULL, NULL, NULL);

  if (content != NULL && tdad_path_is_within (path, home))
    tdad_file_write (private_home, path + strlen (home) + 1, content, NULL);
}

void
tdad_agent_access_add (const TdadAgentAccess *self, TdadMounts *mounts, const TdadAgentPlace *place)
{
  tdad_toolchains_add_command (mounts, (const char *const *)self->argv);
  for (guint i = 0; i < self->agents->len; i++) {
    JsonObject *needs = get_needs (self->agents->pdata[i]);
    const char *program = tdad_json_get_string (self->agents->pdata[i], "program");
    g_autoptr (GPtrArray) state = tdad_sandbox_expand_all (needs, "state");
    g_autoptr (GPtrArray) read = tdad_sandbox_expand_all (needs, "read");
    g_autoptr (GPtrArray) copied = tdad_sandbox_expand_all (needs, "copy");

    tdad_toolchains_add_command (mounts, (const char *[]){ program, NULL });
    for (guint j = 0; j < state->len; j++)
      tdad_mounts_add (mounts, TDAD_MOUNT_WRITE, state->pdata[j]);
    for (guint j = 0; j < read->len; j++)
      protect (mounts, place, read->pdata[j], FALSE, FALSE);
    for (guint j = 0; place->private_home != NULL && j < copied->len; j++)
      copy_into_home (copied->pdata[j], place->private_home);
    protect_settings (needs, mounts, place);
  }
}

static gboolean
lists_variable (JsonObject *preset, const char *name)
{
  g_auto (GStrv) patterns = tdad_json_dup_strings (get_needs (preset), "variables");

  for (guint i = 0; patterns[i] != NULL; i++)
    if (g_pattern_match_simple (patterns[i], name))
      return TRUE;
  return FALSE;
}

gboolean
tdad_agent_access_needs_variable (const TdadAgentAccess *self, const char *name)
{
  for (guint i = 0; i < self->agents->len; i++)
    if (lists_variable (self->agents->pdata[i], name))
      return TRUE;
  /* A program that we do not know talks to some model. */
  return self->source != NULL
         && (has_word (self->source->str, name)
             || (self->agents->len == 0
                 && g_regex_match_simple ("^(ANTHROPIC|OPENAI|GEMINI|GOOGLE|OPENROUTER|MISTRAL|XAI"
                                          "|DEEPSEEK|GROQ)_(API_KEY|AUTH_TOKEN)$",
                                          name, G_REGEX_RAW, 0)));
}
