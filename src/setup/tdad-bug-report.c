#include "setup/tdad-bug-report.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "edit/tdad-settings.h"
#include "setup/tdad-doctor.h"
#include "status/tdad-status.h"
#include "tdad-build-info.h"
#include <sys/utsname.h>

/* `NAME=value` in a command, whatever the name. */
#define ASSIGNMENT "\\b([A-Z][A-Z0-9_]*=)('[^']*'|\\\\?\"[^\"]*\"|[^\\s\"]+)"

/* Any argument of a command may be a password, however plain it looks. So a setting keeps only the
 * names of programs and options, and the words that are listed here. */
#define SHELL_WORD "(?:'[^']*'|\"[^\"]*\"|\\\\.|\\S)+"
#define OPERATOR "^(&&|\\|\\|?|;)$"
#define USUAL_PART                                                                                 \
  "(?:run|exec|install|ci|start|serve|dev|build|tests?|unit|e2e|lint|format|fmt|check|types|"      \
  "typecheck|vet|clippy|ui|api|bdd|fix|challenge|refactor|spec|diff)"
#define USUAL_WORD                                                                                 \
  "^(?:" USUAL_PART "(?::" USUAL_PART ")*|\\{(?:file|prompt|port|report|slot)\\}|--|\\.|"          \
  "https?://(?:localhost|127\\.0\\.0\\.1)(?::\\d+)?/?)$"
#define PROGRAM "^(?:[-_./~]|PROJECT|(?:[a-z]++(?:\\d{1,2}[a-z]?)?|\\d{1,2})(?![a-z\\d]))++$"
#define OPTION "^(-[a-zA-Z]|--[a-zA-Z-]+)$"
#define BEFORE_VALUE "^([\\w-]+=|-[a-zA-Z](?=.))"

/* The settings that are not in the table of settings, since the user names them. */
#define NAMED_SETTING "^(checks\\..+|servers\\..+\\.(command|url))$"

typedef struct {
  const char *root;
  GString *findings;  /* they quote the settings */
  GHashTable *hidden; /* every word that was masked */
  gboolean is_program;
  gboolean follows_option;
} Masking;

static void
remember_hidden (Masking *self, const char *value)
{
  g_autofree char *unquoted = g_shell_unquote (value, NULL);
  g_auto (GStrv) words = g_strsplit_set (unquoted != NULL ? unquoted : value, " \t\n", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (tdad_text_matches ("\\w", words[i]))
      g_hash_table_add (self->hidden, g_strdup (words[i]));
}

static gboolean
append_word (const GMatchInfo *match, GString *text, gpointer data)
{
  Masking *self = data;
  g_autofree char *word = g_match_info_fetch (match, 0);
  g_autofree char *name = self->follows_option ? NULL : tdad_text_capture (BEFORE_VALUE, word);

  if (tdad_text_matches (OPTION "|" OPERATOR "|" USUAL_WORD, word)
      || (self->is_program && name == NULL && tdad_text_matches (PROGRAM, word))) {
    g_string_append (text, word);
  } else {
    g_string_append_printf (text, "%s" TDAD_MASKED, name != NULL ? name : "");
    remember_hidden (self, word + (name != NULL ? strlen (name) : 0));
  }
  self->is_program = tdad_text_matches (OPERATOR, word)
                     || (self->is_program && tdad_text_matches ("^\\w+=[^\\s]", word));
  self->follows_option = tdad_text_matches (OPTION, word);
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

static void
mask_text (Masking *self, JsonNode *value, gboolean is_known)
{
  g_autoptr (GRegex) words = g_regex_new (SHELL_WORD, G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) text = g_string_new (json_node_get_string (value));

  hide_folders (text, self->root);
  self->is_program = is_known;
  self->follows_option = FALSE;

  g_autofree char *masked
      = g_regex_replace_eval (words, text->str, -1, 0, 0, append_word, self, NULL);
  if (!g_str_equal (masked, text->str) && strchr (text->str, ' ') != NULL)
    g_string_replace (self->findings, text->str, masked, 0);
  json_node_set_string (value, masked);
}

/* @key is like `test.command`, and empty for the whole file. */
static void
mask_settings (Masking *self, JsonNode *value, const char *key)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (value) ? json_node_get_object (value) : NULL;
  JsonArray *list = JSON_NODE_HOLDS_ARRAY (value) ? json_node_get_array (value) : NULL;
  g_autoptr (GList) names = object != NULL ? json_object_get_members (object) : NULL;
  gboolean is_known = tdad_config_find_setting (key) != NULL || g_str_equal (key, "version")
                      || tdad_text_matches (NAMED_SETTING, key);

  if (tdad_json_as_string (value) != NULL)
    mask_text (self, value, is_known);
  if (!is_known && JSON_NODE_HOLDS_VALUE (value))
    json_node_set_string (value, TDAD_MASKED);
  for (GList *name = names; name != NULL; name = name->next) {
    g_autofree char *inner = g_strconcat (key, key[0] != '\0' ? "." : "", name->data, NULL);

    mask_settings (self, json_object_get_member (object, name->data), inner);
  }
  for (guint i = 0; i < tdad_json_length (list); i++)
    mask_settings (self, json_array_get_element (list, i), key);
}

/* A finding may quote a command with other quotes, or repeat what the command printed. */
static void
mask_hidden_words (Masking *self)
{
  g_autoptr (GPtrArray) words = tdad_text_set_list (self->hidden);

  /* Backwards, so that a word goes before any word that it begins with. */
  for (guint i = words->len; i-- > 0;) {
    g_autofree char *escaped = g_regex_escape_string (words->pdata[i], -1);
    g_autofree char *pattern = g_strconcat ("(?<![\\w\\[])(-\\w)?", escaped, "(?!\\w)", NULL);
    g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *masked
        = g_regex_replace (regex, self->findings->str, -1, 0, "\\1" TDAD_MASKED, 0, NULL);

    g_string_assign (self->findings, masked);
  }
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

static GString *
format_findings (GPtrArray *findings, const char *root)
{
  static const char *const healths[] = {
    [TDAD_HEALTH_FINE] = "fine",
    [TDAD_HEALTH_ADVICE] = "advice",
    [TDAD_HEALTH_MISSING] = "missing",
    [TDAD_HEALTH_BAD_FILE] = "bad file",
  };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++) {
    const TdadFinding *finding = findings->pdata[i];

    g_string_append_printf (text, "%-8s %-10s %s\n", healths[finding->health], finding->subject,
                            finding->message);
  }
  hide_folders (text, root);
  return text;
}

static void
append_findings_and_settings (GString *text, const char *root, GPtrArray *findings)
{
  g_autoptr (GString) lines = format_findings (findings, root);
  g_autoptr (GHashTable) hidden = tdad_text_set_new ();
  g_autoptr (JsonObject) config = tdad_settings_read (root, NULL);
  Masking masking = { .root = root, .findings = lines, .hidden = hidden };

  if (config != NULL) {
    g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), config);

    mask_settings (&masking, node, "");
    mask_hidden_words (&masking);
  }
  g_string_append_printf (text, "\n`tdad doctor`:\n\n```text\n%s```\n", lines->str);
  if (config == NULL || !tdad_file_exists (root, TDAD_CONFIG_FILE))
    return;

  g_autofree char *json = tdad_json_format (config);
  g_string_append_printf (text, "\n`" TDAD_CONFIG_FILE "`:\n\n```json\n%s\n```\n", json);
}

char *
tdad_bug_report_format (const char *root, GPtrArray *findings)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  g_autoptr (GRegex) assignment = g_regex_new (ASSIGNMENT, G_REGEX_RAW, 0, NULL);

  append_system (text);
  append_features (text, root);
  append_findings_and_settings (text, root, findings);

  g_autofree char *masked = tdad_mask_text (mask, text->str);
  return g_regex_replace (assignment, masked, -1, 0, "\\1" TDAD_MASKED, 0, NULL);
}
