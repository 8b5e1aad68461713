#include "setup/tdad-bug-report.h"

#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "setup/tdad-doctor.h"
#include "status/tdad-status.h"
#include "tdad-build-info.h"
#include <sys/utsname.h>

/* `NAME=value` in a command, whatever the name. */
#define ASSIGNMENT "\\b([A-Z][A-Z0-9_]*=)('[^']*'|\\\\?\"[^\"]*\"|[^\\s\"]+)"

/* No rule knows every way to pass a secret to a program, so a setting keeps only what is plain. */
#define SHELL_WORD "(?:'[^']*'|\"[^\"]*\"|\\\\.|\\S)+"
#define PLAIN_WORD                                                                                 \
  "^(?!.*://(?!localhost\\b|127\\.0\\.0\\.1\\b))"                                                  \
  "(?:[-_./:~*{}()&|;<>]|PROJECT|(?:[a-z]++(?:\\d{1,2}[a-z]?)?|\\d{1,5})(?![a-z\\d]))*+$"
#define OPTION "^(-[a-zA-Z]|--[a-zA-Z-]+)$"
#define BEFORE_VALUE "^([\\w-]+=|-[a-zA-Z](?=.))"

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
}

static gboolean
append_word (const GMatchInfo *match, GString *text, gpointer data)
{
  gboolean *follows_option = data;
  g_autofree char *word = g_match_info_fetch (match, 0);
  g_autofree char *name = tdad_text_capture (BEFORE_VALUE, word);

  if (matches (OPTION "|^(\\{\\w+\\}|&&)$", word)
      || (name == NULL && !*follows_option && matches (PLAIN_WORD, word)))
    g_string_append (text, word);
  else
    g_string_append_printf (text, "%s" TDAD_MASKED, name != NULL && !*follows_option ? name : "");
  *follows_option = matches (OPTION, word);
  return FALSE;
}

static void
hide_folders (GString *text, const char *root)
{
  if (strlen (root) > 1)
    g_string_replace (text, root, "PROJECT", 0);
  if (strlen (g_get_home_dir ()) > 1)
    g_string_replace (text, g_get_home_dir (), "~", 0);
}

/* Also in @findings, which quote commands. */
static void
mask_setting (JsonNode *value, const char *root, GString *findings)
{
  g_autoptr (GRegex) words = g_regex_new (SHELL_WORD, G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) text = g_string_new (json_node_get_string (value));
  gboolean follows_option = FALSE;

  hide_folders (text, root);

  g_autofree char *masked
      = g_regex_replace_eval (words, text->str, -1, 0, 0, append_word, &follows_option, NULL);
  if (!g_str_equal (masked, text->str))
    g_string_replace (findings, json_node_get_string (value), masked, 0);
  json_node_set_string (value, masked);
}

static void
mask_settings (JsonNode *value, gboolean is_variable, const char *root, GString *findings)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (value) ? json_node_get_object (value) : NULL;
  JsonArray *list = JSON_NODE_HOLDS_ARRAY (value) ? json_node_get_array (value) : NULL;
  g_autoptr (GList) names = object != NULL ? json_object_get_members (object) : NULL;

  if (is_variable && JSON_NODE_HOLDS_VALUE (value))
    json_node_set_string (value, TDAD_MASKED);
  else if (tdad_json_as_string (value) != NULL)
    mask_setting (value, root, findings);
  for (GList *name = names; name != NULL; name = name->next)
    mask_settings (json_object_get_member (object, name->data),
                   is_variable || g_str_equal (name->data, "env"), root, findings);
  for (guint i = 0; i < tdad_json_length (list); i++)
    mask_settings (json_array_get_element (list, i), FALSE, root, findings);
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

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), config);
  mask_settings (node, FALSE, root, text);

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
  hide_folders (text, root);

  g_autofree char *masked = tdad_mask_text (mask, text->str);
  return g_regex_replace (assignment, masked, -1, 0, "\\1" TDAD_MASKED, 0, NULL);
}
