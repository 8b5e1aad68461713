#include "setup/tdad-trust.h"
#include "base/tdad-file.h"
#include "project/tdad-checks.h"
#include <glib/gi18n.h>

/* @setting is the key in config.json. */
typedef void (*Visitor) (const char *setting, const char *purpose, const char *text, gpointer data);

static void
visit_settings (const TdadProject *project, Visitor visit, gpointer data)
{
  const TdadConfig *config = project->config;
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  const struct {
    const char *setting, *purpose, *text;
  } settings[] = {
    { "test.runner", _("Test runner, with the project’s tests and configuration"),
      config->runner },
    { "test.command", _("Test command"), config->test_command },
    { "test.before", _("Before the tests"), config->before },
    { "test.after", _("After the tests"), config->after },
    { "test.browserPath", _("Browser"), config->browser_path },
    { "worktree.setup", _("Setting up Auto-Pilot’s worktrees"), config->worktree_setup },
    { "worktree.generate", _("Generating code in Auto-Pilot’s worktrees"),
      config->worktree_generate },
    { "agent.preset", _("The project’s agent"), config->agent_preset },
    { "agent.command", _("Agent command"), config->agent_command },
    { "agent.testsPreset", _("The agent for tests"), config->agent_tests_preset },
    { "agent.permissions",
      g_strcmp0 (config->agent_permissions, "bypass") == 0
          ? _("Agents may run any command and change any file, without asking")
          : _("The agents’ permissions"),
      config->agent_permissions },
    { "landing.to", _("Auto-Pilot pushes branches, and opens pull requests, on the remote"),
      tdad_config_lands_by_pull_request (config) ? config->remote : NULL },
    { "sandbox.enabled", _("The sandbox is off, so agents and tests run with your own rights"),
      config->has_sandbox ? NULL : "false" },
  };
  const struct {
    const char *setting, *purpose;
    GStrv values;
  } widenings[] = {
    { "sandbox.read", _("Agents and tests may read"), config->sandbox_read },
    { "sandbox.write", _("Agents and tests may change"), config->sandbox_write },
    { "sandbox.ports", _("Tests may reach this machine’s port"), config->sandbox_ports },
    { "sandbox.env", _("Agents and tests get your variable"), config->sandbox_env },
  };

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i].text)
      visit (settings[i].setting, settings[i].purpose, settings[i].text, data);
  for (guint i = 0; i < config->servers->len; i++) {
    const TdadServerConfig *server = config->servers->pdata[i];
    g_autofree char *purpose = g_strdup_printf (_("Server “%s”"), server->name);

    if (server->command)
      visit ("servers", purpose, server->command, data);
  }
  for (guint i = 0; i < checks->len; i++) {
    g_autofree char *purpose
        = g_strdup_printf (_("The project’s check “%s”"), ((TdadCheck *)checks->pdata[i])->name);
    g_autofree char *line = tdad_check_dup_line (checks->pdata[i]);

    visit ("checks", purpose, line, data);
  }
  for (guint i = 0; config->agent_allow && config->agent_allow[i]; i++)
    visit ("agent.allow", _("Agents may run"), config->agent_allow[i], data);
  /* A variable such as NODE_OPTIONS runs code as surely as a command does. */
  for (guint i = 0; config->worktree_env[i]; i++)
    visit ("worktree.env", _("Environment"), config->worktree_env[i], data);
  for (guint i = 0; i < G_N_ELEMENTS (widenings); i++)
    for (char **value = widenings[i].values; *value != NULL; value++)
      visit (widenings[i].setting, widenings[i].purpose, *value, data);
}

static void
item_free (gpointer data)
{
  TdadTrustItem *item = data;

  g_free (item->purpose);
  g_free (item->text);
  g_free (item);
}

static void
add_item (const char *setting, const char *purpose, const char *text, gpointer items)
{
  TdadTrustItem *item = g_new0 (TdadTrustItem, 1);

  item->purpose = g_strdup (purpose);
  item->text = g_strdup (text);
  g_ptr_array_add (items, item);
}

GPtrArray *
tdad_trust_list_items (const TdadProject *project)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (item_free);

  visit_settings (project, add_item, items);
  if (project->config->worktree_setup == NULL)
    add_item ("worktree.setup", _("Setting up Auto-Pilot’s worktrees"),
              _("the lockfile’s install command, if there are packages to install"), items);
  if (project->config->worktree_generate == NULL
      && tdad_file_exists (project->root, "package.json"))
    add_item ("worktree.generate", _("Generating code in Auto-Pilot’s worktrees"),
              _("the scripts in package.json that generate or build code, if there are any"),
              items);
  return items;
}

static void
add_line (const char *setting, const char *purpose, const char *text, gpointer record)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);

  g_string_append_printf (record, "%s %s\n", setting, digest);
}

/* Holds digests only, because commands and variables may contain secrets. */
static char *
dup_record (const TdadProject *project)
{
  GString *record = g_string_new ("version 1\n");

  visit_settings (project, add_line, record);
  return g_string_free (record, FALSE);
}

static char *
dup_record_name (const TdadProject *project)
{
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, project->root, -1);
}

static char *
dup_records_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "tdad", "trust", NULL);
}

TdadTrust
tdad_trust_check (const TdadProject *project)
{
  g_autofree char *folder = dup_records_folder ();
  g_autofree char *name = dup_record_name (project);
  g_autofree char *agreed = tdad_file_read_text (folder, name, NULL);
  g_autofree char *record = dup_record (project);

  if (!agreed)
    return TDAD_TRUST_NEVER_ASKED;
  return g_str_equal (agreed, record) ? TDAD_TRUST_GRANTED : TDAD_TRUST_CHANGED;
}

gboolean
tdad_trust_grant (const TdadProject *project, GError **error)
{
  g_autofree char *folder = dup_records_folder ();
  g_autofree char *name = dup_record_name (project);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *record = dup_record (project);

  /* If this fails, so does the write, which says why. */
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, record, -1, error);
}
