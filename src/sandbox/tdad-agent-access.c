#include "sandbox/tdad-agent-access.h"

#include "agent/tdad-preset-data.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-confinement.h"
#include "process/tdad-host.h"
#include "process/tdad-search-path.h"
#include "sandbox/tdad-agent-settings.h"
#include "sandbox/tdad-sandbox-data.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_SCRIPT_BYTES 65536
#define MAX_SETTINGS_BYTES (4L * 1024 * 1024)
#define SETTINGS_NAME "(\\.(jsonc?|toml|ya?ml|env)|/config)$"
#define SCRIPT_NAME "\\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl)$"
#define MODEL_OPTION "--model[=\\s]+\\S+"
/* Deep enough for skills/NAME/SKILL.md. */
#define LINK_DEPTH 2

static gboolean
matches (const char *pattern, const char *text)
{
  return pattern != NULL
         && g_regex_match_simple (pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static gboolean
has_word (const char *text, const char *word)
{
  g_autofree char *escaped = g_regex_escape_string (word, -1);
  g_autofree char *pattern = g_strconcat ("(?<![\\w.-])", escaped, "(?![\\w.-])", NULL);

  return matches (pattern, text);
}

static void
append_file (GString *text, const char *path, goffset limit)
{
  g_autofree char *content = NULL;
  GStatBuf info;

  if (g_stat (path, &info) == 0 && S_ISREG (info.st_mode) && info.st_size <= limit
      && g_file_get_contents (path, &content, NULL, NULL))
    g_string_append_printf (text, "%s\n", content);
}

static GString *
read_command (const char *const *argv, const char *folder)
{
  GString *source = g_string_new (NULL);

  for (guint i = 0; argv[i] != NULL; i++) {
    g_autofree char *program = i == 0 ? tdad_search_path_find (argv[0]) : NULL;
    g_autofree char *path = g_canonicalize_filename (program != NULL ? program : argv[i], folder);

    g_string_append_printf (source, "%s\n", argv[i]);
    append_file (source, path, MAX_SCRIPT_BYTES);
  }
  return source;
}

/* Finds the presets whose programs @source names. With @source NULL, finds the preset of the
 * program that is started. */
static void
find_agents (TdadAgentAccess *self, const char *source)
{
  g_autoptr (GList) ids = json_object_get_members (self->presets);
  /* A model may be called like an agent, as `qwen/qwen3-coder` is. */
  g_autoptr (GRegex) model = g_regex_new (MODEL_OPTION, G_REGEX_RAW, 0, NULL);
  g_autofree char *words
      = source != NULL ? g_regex_replace_literal (model, source, -1, 0, "", 0, NULL) : NULL;

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *preset = tdad_json_get_object (self->presets, id->data);
    JsonObject *needs = tdad_json_get_object (preset, "sandbox");
    const char *program = tdad_json_get_string (preset, "program");

    if (needs != NULL
        && (words != NULL ? has_word (words, program) : g_str_equal (self->argv[0], program))) {
      g_ptr_array_add (self->agents, preset);
      g_ptr_array_add (self->needs, needs);
    }
  }
}

static void
add_matching (const char *pattern, GPtrArray *paths)
{
  g_autofree char *folder = g_path_get_dirname (pattern);
  g_autofree char *glob = g_path_get_basename (pattern);
  g_autoptr (GPtrArray) names = tdad_file_list (folder, ".");

  for (guint i = 0; i < names->len; i++)
    if (g_pattern_match_simple (glob, names->pdata[i]))
      g_ptr_array_add (paths, g_build_filename (folder, names->pdata[i], NULL));
}

GPtrArray *
tdad_agent_access_list_paths (const TdadAgentAccess *self, const char *member)
{
  GPtrArray *all = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->needs->len; i++) {
    g_auto (GStrv) patterns = tdad_json_dup_strings (self->needs->pdata[i], member);

    for (GStrv pattern = patterns; *pattern != NULL; pattern++) {
      g_autoptr (GPtrArray) paths = tdad_sandbox_expand (*pattern);
      const char *end = g_str_has_suffix (*pattern, "/") ? "/" : "";

      for (guint j = 0; j < paths->len; j++) {
        if (strchr (*pattern, '*') != NULL)
          add_matching (paths->pdata[j], all);
        else
          g_ptr_array_add (all, g_strconcat (paths->pdata[j], end, NULL));
      }
    }
  }
  return all;
}

static void
read_setting (TdadAgentAccess *self, const char *path, guint depth)
{
  gboolean is_searched = depth < LINK_DEPTH && !g_str_has_suffix (path, "/node_modules");
  g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);
  g_autoptr (GPtrArray) names = is_searched ? tdad_file_list (real, ".") : g_ptr_array_new ();

  if (depth > 0 && g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    g_ptr_array_add (self->reached, g_strdup (path));
  if (depth < LINK_DEPTH && matches (SETTINGS_NAME, path))
    append_file (self->settings, path, MAX_SETTINGS_BYTES);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *entry = g_build_filename (path, names->pdata[i], NULL);

    read_setting (self, entry, depth + 1);
  }
}

/* The sandbox must show the scripts that the settings name, because an agent ignores a hook that
 * cannot start. Other files that a command names stay hidden, since they may hold keys. */
static void
find_scripts (TdadAgentAccess *self)
{
  g_autoptr (GPtrArray) named = tdad_agent_settings_list_command_paths (self->settings->str);

  for (guint i = 0; i < named->len; i++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (named->pdata[i]);
    const char *path = paths->pdata[0];

    if (g_file_test (path, G_FILE_TEST_IS_REGULAR)
        && (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE) || matches (SCRIPT_NAME, path))) {
      g_ptr_array_add (self->reached, g_strdup (path));
      append_file (self->settings, path, MAX_SCRIPT_BYTES);
    }
  }
}

static void
read_settings (TdadAgentAccess *self)
{
  g_autoptr (GPtrArray) paths = tdad_agent_access_list_paths (self, "settings");

  g_ptr_array_extend_and_steal (paths, tdad_agent_access_list_paths (self, "read"));
  g_ptr_array_extend_and_steal (paths, tdad_agent_access_list_paths (self, "copy"));
  for (guint i = 0; i < paths->len; i++)
    read_setting (self, paths->pdata[i], 0);
  find_scripts (self);
}

/* The text that presets' conditions are matched against: the environment, the arguments, a line
 * `state: NAME` for each file in the agent's state folders, and the agent's settings. */
static char *
dup_facts (const TdadAgentAccess *self)
{
  g_auto (GStrv) environment = tdad_host_dup_environment ();
  g_autofree char *variables = g_strjoinv ("\n", environment);
  g_autofree char *words = g_strjoinv ("\n", self->argv);
  g_autoptr (GPtrArray) folders = tdad_agent_access_list_paths (self, "state");
  GString *facts = g_string_new (variables);

  g_string_append_printf (facts, "\n%s\n", self->source != NULL ? self->source->str : words);
  for (guint i = 0; i < folders->len; i++) {
    g_autofree char *real = tdad_file_follow_links (folders->pdata[i], NULL, NULL);
    g_autoptr (GPtrArray) names = tdad_file_list (real, ".");

    for (guint j = 0; j < names->len; j++)
      g_string_append_printf (facts, "state: %s\n", (char *)names->pdata[j]);
  }
  return g_string_free (g_string_append (facts, self->settings->str), FALSE);
}

static gboolean
applies (const TdadAgentAccess *self, JsonObject *part)
{
  const char *condition = tdad_json_get_string (part, "if");

  return part != NULL && (condition == NULL || matches (condition, self->facts))
         && !matches (tdad_json_get_string (part, "unless"), self->facts);
}

static void
add_provider (TdadAgentAccess *self, const char *name)
{
  JsonArray *parts = tdad_json_get_array (self->providers, name);

  for (guint i = 0; i < tdad_json_length (parts); i++)
    if (applies (self, tdad_json_object_at (parts, i)))
      g_ptr_array_add (self->needs, tdad_json_object_at (parts, i));
}

static void
add_providers (TdadAgentAccess *self, JsonObject *needs)
{
  JsonObject *conditions = tdad_json_get_object (needs, "providers");
  g_autoptr (GList) names = conditions != NULL ? json_object_get_members (conditions) : NULL;

  for (GList *name = names; name != NULL; name = name->next)
    if (tdad_json_get_boolean (conditions, name->data)
        || matches (tdad_json_get_string (conditions, name->data), self->facts))
      add_provider (self, name->data);
}

TdadAgentAccess *
tdad_agent_access_new (const char *const *argv, const char *folder)
{
  TdadAgentAccess *self = g_new0 (TdadAgentAccess, 1);

  self->presets = tdad_preset_data_load ();
  self->providers
      = tdad_json_parse (tdad_resource_get_text ("resources/agents/providers.json"), NULL);
  self->agents = g_ptr_array_new ();
  self->needs = g_ptr_array_new ();
  self->argv = g_strdupv ((GStrv)argv);
  self->settings = g_string_new (NULL);
  self->reached = g_ptr_array_new_with_free_func (g_free);
  find_agents (self, NULL);
  if (self->agents->len == 0) {
    self->source = read_command (argv, folder);
    find_agents (self, self->source->str);
  }
  read_settings (self);
  self->facts = dup_facts (self);
  for (guint i = 0; i < self->agents->len; i++)
    add_providers (self, self->needs->pdata[i]);
  /* An unknown agent gets the keys of the well-known providers, since it may use any of them. */
  if (self->agents->len == 0)
    add_provider (self, "models");
  return self;
}

void
tdad_agent_access_free (TdadAgentAccess *self)
{
  json_object_unref (self->presets);
  json_object_unref (self->providers);
  g_ptr_array_unref (self->agents);
  g_ptr_array_unref (self->needs);
  g_strfreev (self->argv);
  if (self->source != NULL)
    g_string_free (self->source, TRUE);
  g_string_free (self->settings, TRUE);
  g_ptr_array_unref (self->reached);
  g_free (self->facts);
  g_free (self);
}

gboolean
tdad_agent_access_needs_variable (const TdadAgentAccess *self, const char *name)
{
  for (guint i = 0; i < self->needs->len; i++) {
    g_auto (GStrv) patterns = tdad_json_dup_strings (self->needs->pdata[i], "variables");

    for (GStrv pattern = patterns; *pattern != NULL; pattern++)
      if (g_pattern_match_simple (*pattern, name))
        return TRUE;
  }
  return tdad_agent_settings_use_variable (self->settings->str, name)
         || (self->source != NULL && has_word (self->source->str, name));
}

char *
tdad_agent_access_explain_login (const char *const *argv, const char *folder)
{
  g_autoptr (TdadAgentAccess) self
      = tdad_confinement_is_on () ? tdad_agent_access_new (argv, folder) : NULL;

  for (guint i = 0; self != NULL && i < self->needs->len; i++) {
    JsonObject *keyring = tdad_json_get_object (self->needs->pdata[i], "keyring");

    if (applies (self, keyring))
      return g_strdup_printf (
          _("The agent keeps its login in the desktop's keyring, which the sandbox hides. Set %s, "
            "or log in with `%s` to keep the login in a file."),
          tdad_json_get_string (keyring, "variable"), tdad_json_get_string (keyring, "command"));
  }
  return NULL;
}
