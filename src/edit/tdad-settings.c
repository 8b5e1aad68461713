#include "edit/tdad-settings.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json-rewrite.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-config-text.h"
#include "project/tdad-editor-settings.h"
#include "project/tdad-project.h"
#include <glib/gi18n.h>

/* A new file starts with the VS Code extension's settings, because TDAD stops reading those once
 * the file exists. */
JsonObject *
tdad_settings_read (const char *root, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  JsonObject *json;

  if (tdad_file_exists (root, TDAD_CONFIG_FILE))
    return tdad_json_read (root, TDAD_CONFIG_FILE, error);
  json = tdad_editor_settings_to_config (root, problems);
  json_object_set_int_member (json, "version", TDAD_CONFIG_VERSION);
  return json;
}

/* Only the new value is checked. A file with several wrong values can then be fixed one value at a
 * time. */
static gboolean
check_member (JsonObject *json, const char *section, const char *key, JsonNode *value,
              GError **error)
{
  g_autoptr (JsonObject) alone = json_object_new ();

  json_object_set_double_member (alone, "version",
                                 tdad_json_get_number (json, "version", TDAD_CONFIG_VERSION));
  json_object_set_member (tdad_json_ensure_object (alone, section), key, json_node_copy (value));
  return tdad_config_check (alone, error);
}

/* Keeps the comments and the layout of the file that is there now. */
static char *
format_config (const char *root, JsonObject *json)
{
  g_autofree char *original = tdad_file_read_text (root, TDAD_CONFIG_FILE, NULL);

  return tdad_json_rewrite (original != NULL ? original : "{}\n", json);
}

gboolean
tdad_settings_replace (const char *root, JsonObject *json, GError **error)
{
  g_autofree char *text = format_config (root, json);

  return tdad_file_write_text (root, TDAD_CONFIG_FILE, text, error);
}

gboolean
tdad_settings_replace_in (TdadTransaction *edit, JsonObject *json, GError **error)
{
  g_autofree char *text = format_config (tdad_transaction_get_project (edit)->root, json);

  return tdad_journal_write (tdad_transaction_get_journal (edit), TDAD_CONFIG_FILE, text, error)
         && tdad_transaction_commit (edit, error);
}

/* The caller has begun a transaction, whose lock keeps other edits of the file away. It does not
 * commit: that would mark the plan as edited by the user, which it is not. */
static gboolean
write_setting (const char *root, const char *name, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);
  g_autoptr (JsonNode) value = tdad_config_parse_text (name, text, error);
  g_autoptr (JsonObject) json = value != NULL ? tdad_settings_read (root, error) : NULL;

  if (json == NULL || !check_member (json, parts[0], parts[1], value, error))
    return FALSE;

  JsonObject *section = tdad_json_ensure_object (json, parts[0]);
  /* Without an allow-list the stack's own applies, and a blank field is the way back to it. */
  if (JSON_NODE_HOLDS_NULL (value)
      || (g_str_equal (name, "agent.allow") && tdad_text_is_blank (text)))
    json_object_remove_member (section, parts[1]);
  else
    json_object_set_member (section, parts[1], g_steal_pointer (&value));
  return tdad_settings_replace (root, json, error);
}

gboolean
tdad_settings_write (const char *root, const char *name, const char *text, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  return edit != NULL && write_setting (root, name, text, error);
}

void
tdad_settings_describe_server (JsonObject *server, const char *start, const char *ready_path)
{
  gboolean is_address = g_str_has_prefix (start, "http://") || g_str_has_prefix (start, "https://");

  json_object_remove_member (server, is_address ? "command" : "url");
  json_object_set_string_member (server, is_address ? "url" : "command", start);
  if (tdad_text_is_blank (ready_path) || g_str_equal (ready_path, "/"))
    json_object_remove_member (server, "readyPath");
  else
    json_object_set_string_member (server, "readyPath", ready_path);
}

gboolean
tdad_settings_write_server (const char *root, const char *name, const char *start,
                            const char *ready_path, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (JsonObject) json = edit != NULL ? tdad_settings_read (root, error) : NULL;

  if (json == NULL)
    return FALSE;
  if (tdad_text_is_blank (name))
    return tdad_fail_invalid (error, "%s", _("a server needs a name"));

  JsonObject *servers = tdad_json_ensure_object (json, "servers");
  if (start == NULL) {
    json_object_remove_member (servers, name);
    return tdad_settings_replace (root, json, error);
  }
  tdad_settings_describe_server (tdad_json_ensure_object (servers, name), start, ready_path);
  return check_member (json, "servers", name, json_object_get_member (servers, name), error)
         && tdad_settings_replace (root, json, error);
}

gboolean
tdad_settings_write_member (const char *root, const char *name, const char *member, gboolean is_in,
                            GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  if (edit == NULL)
    return FALSE;

  g_autofree char *before
      = tdad_config_dup_text (tdad_transaction_get_project (edit)->config, name);
  g_auto (GStrv) members = g_strsplit (before, " ", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *const *choice = tdad_config_get_choices (name); *choice != NULL; choice++)
    if (g_str_equal (*choice, member) ? is_in
                                      : g_strv_contains ((const char *const *)members, *choice))
      g_string_append_printf (text, " %s", *choice);
  /* An empty list would mean both. */
  if (text->len == 0 && g_str_equal (name, "test.layers"))
    return tdad_fail_invalid (error, "%s", _("At least one test layer must be switched on"));
  return write_setting (root, name, text->str, error);
}
