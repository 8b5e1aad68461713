#include "setup/tdad-bug-report.h"

#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "setup/tdad-doctor.h"
#include "status/tdad-status.h"
#include "tdad-build-info.h"
#include <sys/utsname.h>

/* `NAME=value` in a command, whatever the name. */
#define ASSIGNMENT "\\b([A-Z][A-Z0-9_]*=)('[^']*'|\\\\?\"[^\"]*\"|[^\\s\"]+)"

static void
mask_variables (JsonObject *object, const char *name, JsonNode *value, gpointer is_variable)
{
  if (is_variable != NULL && JSON_NODE_HOLDS_VALUE (value))
    json_node_set_string (value, TDAD_MASKED);
  else if (JSON_NODE_HOLDS_OBJECT (value))
    json_object_foreach_member (json_node_get_object (value), mask_variables,
                                g_str_equal (name, "env") ? value : NULL);
  else if (JSON_NODE_HOLDS_ARRAY (value))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (value)); i++)
      mask_variables (object, "", json_array_get_element (json_node_get_array (value), i), NULL);
}

static void
append_system (GString *text)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  struct utsname kernel;

  uname (&kernel);
  g_string_append_printf (text, "- TDAD " TDAD_VERSION ", with GLib %u.%u.%u\n- %s, %s %s on %s\n",
                          glib_major_version, glib_minor_version, glib_micro_version,
                          system != NULL ? system : "unknown system", kernel.sysname,
                          kernel.release, kernel.machine);
  g_string_append_printf (text, "- Language: %s\n", g_get_language_names ()[0]);
}

static void
append_features (GString *text, const char *root)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadTally *tally = &tdad_status_get (status, status->project->graph->root)->tally;

  g_string_append_printf (text, "- Features: %u", tally->total);
  for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
    if (tally->in_condition[each] > 0)
      g_string_append_printf (text, ", %s: %u", tdad_condition_get_id (each),
                              tally->in_condition[each]);
  g_string_append_printf (text, "\n- Auto-Pilot is %s\n",
                          status->autopilot_is_running ? "running" : "not running");
}

static void
append_settings (GString *text, const char *root)
{
  g_autoptr (JsonObject) config = tdad_json_read (root, TDAD_CONFIG_FILE, NULL);

  if (config == NULL)
    return;
  json_object_foreach_member (config, mask_variables, NULL);

  g_autofree char *json = tdad_json_format (config);
  g_string_append_printf (text, "\n`" TDAD_CONFIG_FILE "`:\n\n```json\n%s\n```\n",
                          g_strchomp (json));
}

char *
tdad_bug_report_format (const char *root, GPtrArray *findings)
{
  static const char *const healths[] = {
    [TDAD_HEALTH_FINE] = "fine",
    [TDAD_HEALTH_ADVICE] = "advice",
    [TDAD_HEALTH_MISSING] = "missing",
    [TDAD_HEALTH_BAD_FILE] = "bad file",
  };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  g_autoptr (GRegex) assignment = g_regex_new (ASSIGNMENT, G_REGEX_RAW, 0, NULL);

  append_system (text);
  append_features (text, root);
  g_string_append (text, "\n`tdad doctor`:\n\n```text\n");
  for (guint i = 0; i < findings->len; i++) {
    const TdadFinding *finding = findings->pdata[i];

    g_string_append_printf (text, "%-8s %-10s %s\n", healths[finding->health], finding->subject,
                            finding->message);
  }
  g_string_append (text, "```\n");
  append_settings (text, root);
  if (strlen (root) > 1)
    g_string_replace (text, root, "PROJECT", 0);
  if (strlen (g_get_home_dir ()) > 1)
    g_string_replace (text, g_get_home_dir (), "~", 0);

  g_autofree char *masked = tdad_mask_text (mask, text->str);
  return g_regex_replace (assignment, masked, -1, 0, "\\1" TDAD_MASKED, 0, NULL);
}
