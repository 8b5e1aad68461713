#include "project/tdad-config.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-editor-settings.h"
#include "project/tdad-problem.h"
#include <glib/gi18n.h>
#include <math.h>

#define MAX_SECONDS (7 * 24 * 3600)

typedef enum { TEXT, NUMBER, AMOUNT, SWITCH, LIST, VARIABLES } Kind;

typedef struct {
  const char *name;
  gsize offset;
  Kind kind;
  guint min, max;
  const char *const *choices;
} Setting;

static const char *const runners[]
    = { "playwright", "jest", "vitest", "mocha", "node", "pytest", "junit", NULL };
static const char *const layers[] = { "ui", "api", NULL };
static const char *const review_points[] = { "spec", "diff", NULL };
static const char *const permissions[] = { "list", "auto", "bypass", NULL };

#define FIELD(name) .offset = G_STRUCT_OFFSET (TdadConfig, name)

static const Setting settings[] = {
  { "test.runner", FIELD (runner), .kind = TEXT, .choices = runners },
  { "test.command", FIELD (test_command), .kind = TEXT },
  { "test.before", FIELD (before), .kind = TEXT },
  { "test.after", FIELD (after), .kind = TEXT },
  { "test.timeoutSeconds", FIELD (test_timeout_seconds), .kind = NUMBER, 1, MAX_SECONDS },
  { "test.browserPath", FIELD (browser_path), .kind = TEXT },
  { "test.coverage", FIELD (wants_coverage), .kind = SWITCH },
  { "test.layers", FIELD (test_layers), .kind = LIST, .choices = layers },
  { "worktree.copy", FIELD (worktree_copy), .kind = LIST },
  { "worktree.setup", FIELD (worktree_setup), .kind = TEXT },
  { "worktree.env", FIELD (worktree_env), .kind = VARIABLES },
  { "agent.preset", FIELD (agent_preset), .kind = TEXT },
  { "agent.command", FIELD (agent_command), .kind = TEXT },
  { "agent.model", FIELD (agent_model), .kind = TEXT },
  { "agent.testsPreset", FIELD (agent_tests_preset), .kind = TEXT },
  { "agent.testsModel", FIELD (agent_tests_model), .kind = TEXT },
  { "agent.permissions", FIELD (agent_permissions), .kind = TEXT, .choices = permissions },
  { "agent.allow", FIELD (agent_allow), .kind = LIST },
  { "agent.timeoutSeconds", FIELD (agent_timeout_seconds), .kind = NUMBER, 1, MAX_SECONDS },
  { "autopilot.jobs", FIELD (jobs), .kind = NUMBER, 1, 16 },
  { "autopilot.maxFixes", FIELD (max_fixes), .kind = NUMBER, 0, 100 },
  { "autopilot.review", FIELD (review), .kind = LIST, .choices = review_points },
  { "autopilot.budgetUsd", FIELD (budget_usd), .kind = AMOUNT },
  { "docs.folder", FIELD (docs_folder), .kind = TEXT },
  { "guard.pairs", FIELD (guard_pairs), .kind = VARIABLES },
  { "guard.exempt", FIELD (guard_exempt), .kind = LIST },
};

#define REFUSE(problems, ...)                                                                      \
  tdad_problems_add (problems, TDAD_SEVERITY_ERROR, TDAD_CONFIG_FILE, __VA_ARGS__)

static void
warn_unknown (GPtrArray *problems, const char *name)
{
  tdad_problems_add (problems, TDAD_SEVERITY_WARNING, TDAD_CONFIG_FILE,
                     _("“%s” is not a setting, and is ignored"), name);
}

static gboolean
check_text (GPtrArray *problems, const Setting *setting, const char *text)
{
  if (text == NULL) {
    REFUSE (problems, _("“%s” takes text in double quotes"), setting->name);
    return FALSE;
  }
  if (setting->choices != NULL && !g_strv_contains (setting->choices, text)) {
    g_autofree char *choices = g_strjoinv (", ", (GStrv)setting->choices);
    REFUSE (problems, _("“%s” cannot be “%s”; it takes %s"), setting->name, text, choices);
    return FALSE;
  }
  return TRUE;
}

static void
read_text (GPtrArray *problems, const Setting *setting, JsonNode *value, char **field)
{
  const char *text = tdad_json_as_string (value);

  if (!check_text (problems, setting, text) || tdad_text_is_blank (text))
    return;
  g_free (*field);
  *field = g_strdup (text);
}

static void
read_number (GPtrArray *problems, const Setting *setting, JsonNode *value, guint *field)
{
  double number = tdad_json_is_number (value) ? json_node_get_double (value) : -1;

  if (number >= setting->min && number <= setting->max && number == (guint)number)
    *field = (guint)number;
  else
    REFUSE (problems, _("“%s” takes a whole number from %u to %u"), setting->name, setting->min,
            setting->max);
}

static void
read_switch (GPtrArray *problems, const Setting *setting, JsonNode *value, gboolean *field)
{
  if (json_node_get_value_type (value) == G_TYPE_BOOLEAN)
    *field = json_node_get_boolean (value);
  else
    REFUSE (problems, _("“%s” takes true or false"), setting->name);
}

static gboolean
check_object (GPtrArray *problems, const char *name, JsonNode *value)
{
  if (!JSON_NODE_HOLDS_OBJECT (value) && !JSON_NODE_HOLDS_NULL (value))
    REFUSE (problems, _("“%s” must be an object"), name);
  return JSON_NODE_HOLDS_OBJECT (value);
}

static void
read_list (GPtrArray *problems, const Setting *setting, JsonNode *value, GStrv *field)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();

  if (!JSON_NODE_HOLDS_ARRAY (value)) {
    REFUSE (problems, _("“%s” must be a list"), setting->name);
    return;
  }
  for (guint i = 0; i < tdad_json_length (json_node_get_array (value)); i++) {
    const char *text = tdad_json_string_at (json_node_get_array (value), i);
    if (check_text (problems, setting, text))
      g_strv_builder_add (list, text);
  }
  g_strfreev (*field);
  *field = g_strv_builder_end (list);
}

static void
read_variables (GPtrArray *problems, const Setting *setting, JsonNode *value, GStrv *field)
{
  if (!check_object (problems, setting->name, value))
    return;

  g_autoptr (GList) names = json_object_get_members (json_node_get_object (value));
  for (GList *name = names; name != NULL; name = name->next) {
    const char *text = tdad_json_get_string (json_node_get_object (value), name->data);
    if (strchr (name->data, '=') != NULL)
      REFUSE (problems, _("“%s” cannot be the name of a variable"), (char *)name->data);
    else if (check_text (problems, setting, text))
      *field = g_environ_setenv (*field, name->data, text, TRUE);
  }
}

static const Setting *
find_setting (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_equal (settings[i].name, name))
      return &settings[i];
  return NULL;
}

static void
read_setting (TdadConfig *self, GPtrArray *problems, const char *name, JsonNode *value)
{
  const Setting *setting = find_setting (name);

  if (setting == NULL)
    warn_unknown (problems, name);
  if (setting == NULL || JSON_NODE_HOLDS_NULL (value))
    return;

  gpointer field = G_STRUCT_MEMBER_P (self, setting->offset);
  switch (setting->kind) {
  case TEXT:
    read_text (problems, setting, value, field);
    break;
  case NUMBER:
    read_number (problems, setting, value, field);
    break;
  case AMOUNT:
    if (tdad_json_is_number (value) && json_node_get_double (value) > 0)
      *(double *)field = json_node_get_double (value);
    else
      REFUSE (problems, _("“%s” takes a number above 0"), setting->name);
    break;
  case SWITCH:
    read_switch (problems, setting, value, field);
    break;
  case LIST:
    read_list (problems, setting, value, field);
    break;
  case VARIABLES:
    read_variables (problems, setting, value, field);
    break;
  }
}

static gboolean
is_web_address (const char *url)
{
  g_autoptr (GUri) uri = g_uri_parse (url, G_URI_FLAGS_NONE, NULL);

  return uri != NULL && !tdad_text_is_blank (g_uri_get_host (uri))
         && (g_str_equal (g_uri_get_scheme (uri), "http")
             || g_str_equal (g_uri_get_scheme (uri), "https"));
}

static void
read_server (TdadConfig *self, GPtrArray *problems, const char *name, JsonObject *json)
{
  static const char *const known[] = { "command", "url", "readyPath", NULL };
  g_autoptr (GList) members = json != NULL ? json_object_get_members (json) : NULL;
  const char *command = tdad_json_get_string (json, "command");
  const char *url = tdad_json_get_string (json, "url");
  const char *ready_path = tdad_json_get_string (json, "readyPath");

  for (GList *member = members; member != NULL; member = member->next) {
    g_autofree char *full_name = g_strjoin (".", "servers", name, member->data, NULL);
    if (!g_strv_contains (known, member->data))
      warn_unknown (problems, full_name);
  }
  if (tdad_text_is_blank (command) == tdad_text_is_blank (url)) {
    REFUSE (problems, _("the server “%s” needs either a “command” or a “url”"), name);
  } else if (tdad_text_is_blank (command) && !is_web_address (url)) {
    REFUSE (problems, _("the url of the server “%s” must be like http://localhost:3000"), name);
  } else {
    TdadServerConfig *server = g_new0 (TdadServerConfig, 1);
    server->name = g_strdup (name);
    server->command = tdad_text_is_blank (command) ? NULL : g_strdup (command);
    server->url = server->command != NULL ? NULL : g_strdup (url);
    server->ready_path = g_build_path ("/", "/", ready_path, NULL);
    g_ptr_array_add (self->servers, server);
  }
}

static gboolean
is_section (const char *name)
{
  g_autofree char *prefix = g_strconcat (name, ".", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_has_prefix (settings[i].name, prefix))
      return TRUE;
  return g_str_equal (name, "servers");
}

static void
read_section (TdadConfig *self, GPtrArray *problems, const char *section, JsonObject *json)
{
  g_autoptr (GList) names = json_object_get_members (json);

  for (GList *name = names; name != NULL; name = name->next) {
    g_autofree char *full_name = g_strjoin (".", section, name->data, NULL);

    if (g_str_equal (section, "servers"))
      read_server (self, problems, name->data, tdad_json_get_object (json, name->data));
    else
      read_setting (self, problems, full_name, json_object_get_member (json, name->data));
  }
}

static void
read_config (TdadConfig *self, GPtrArray *problems, JsonObject *json)
{
  g_autoptr (GList) names = json_object_get_members (json);

  if (tdad_json_get_number (json, "version", TDAD_CONFIG_VERSION) > TDAD_CONFIG_VERSION) {
    REFUSE (problems, "%s", _("a newer TDAD wrote this file; update TDAD to use it"));
    return;
  }
  for (GList *name = names; name != NULL; name = name->next) {
    JsonNode *value = json_object_get_member (json, name->data);

    if (!is_section (name->data)) {
      if (!g_str_equal (name->data, "version"))
        warn_unknown (problems, name->data);
    } else if (check_object (problems, name->data, value)) {
      read_section (self, problems, name->data, json_node_get_object (value));
    }
  }
}

static void
free_server (gpointer data)
{
  TdadServerConfig *server = data;

  g_free (server->name);
  g_free (server->command);
  g_free (server->url);
  g_free (server->ready_path);
  g_free (server);
}

static TdadConfig *
new_with_defaults (void)
{
  TdadConfig *self = g_new0 (TdadConfig, 1);

  self->runner = g_strdup ("playwright");
  self->test_timeout_seconds = 300;
  self->wants_coverage = TRUE;
  self->test_layers = g_new0 (char *, 1);
  self->servers = g_ptr_array_new_with_free_func (free_server);
  self->worktree_copy = g_strsplit (".env .env.local node_modules", " ", -1);
  self->worktree_env = g_new0 (char *, 1);
  self->agent_timeout_seconds = 1800;
  self->jobs = 2;
  self->max_fixes = 3;
  self->review = g_new0 (char *, 1);
  self->docs_folder = g_strdup ("docs");
  self->guard_pairs = g_new0 (char *, 1);
  self->guard_exempt = g_new0 (char *, 1);
  return self;
}

TdadConfig *
tdad_config_load (const char *root, GPtrArray *problems)
{
  TdadConfig *self = new_with_defaults ();
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) json = tdad_json_read (root, TDAD_CONFIG_FILE, &error);
  guint first_problem = problems->len;

  if (json != NULL) {
    read_config (self, problems, json);
  } else if (!tdad_file_is_missing (error)) {
    tdad_problems_add_unreadable (problems, TDAD_CONFIG_FILE, error);
  } else {
    json = tdad_editor_settings_to_config (root, problems);
    read_config (self, problems, json);
    /* Those settings are only a starting point, so nothing in them stops the work. */
    for (guint i = first_problem; i < problems->len; i++) {
      TdadProblem *problem = problems->pdata[i];
      problem->severity = TDAD_SEVERITY_WARNING;
      g_free (problem->file);
      problem->file = g_strdup (TDAD_EDITOR_SETTINGS_FILE);
    }
  }
  g_autofree char *docs_folder = self->docs_folder;
  self->docs_folder = tdad_path_normalize (docs_folder);
  if (self->docs_folder == NULL)
    self->docs_folder = g_steal_pointer (&docs_folder);
  if (self->test_layers[0] == NULL) {
    g_strfreev (self->test_layers);
    self->test_layers = g_strdupv ((GStrv)layers);
  }
  return self;
}

TdadConfig *
tdad_config_from_json (JsonObject *json)
{
  TdadConfig *self = new_with_defaults ();
  g_autoptr (GPtrArray) problems = tdad_problems_new ();

  read_config (self, problems, json);
  return self;
}

gboolean
tdad_config_check (JsonObject *json, GError **error)
{
  g_autoptr (TdadConfig) self = new_with_defaults ();
  g_autoptr (GPtrArray) problems = tdad_problems_new ();

  read_config (self, problems, json);
  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];
    if (problem->severity == TDAD_SEVERITY_ERROR)
      return tdad_fail_invalid (error, "%s", problem->message);
  }
  return TRUE;
}

void
tdad_config_free (TdadConfig *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++) {
    if (settings[i].kind == TEXT)
      g_free (G_STRUCT_MEMBER (char *, self, settings[i].offset));
    else if (settings[i].kind == LIST || settings[i].kind == VARIABLES)
      g_strfreev (G_STRUCT_MEMBER (GStrv, self, settings[i].offset));
  }
  g_ptr_array_unref (self->servers);
  g_free (self);
}

static char *
join_words (GStrv words)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; words != NULL && words[i] != NULL; i++) {
    g_autofree char *quoted = g_shell_quote (words[i]);
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            strpbrk (words[i], " \t\n'\"\\#") != NULL ? quoted : words[i]);
  }
  return g_string_free (text, FALSE);
}

static char *
format_amount (double amount)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (amount > 0 ? g_ascii_formatd (text, sizeof text, "%.15g", amount) : "");
}

char *
tdad_config_dup_text (const TdadConfig *self, const char *name)
{
  const Setting *setting = find_setting (name);

  g_return_val_if_fail (setting != NULL, NULL);
  if (setting->kind == NUMBER)
    return g_strdup_printf ("%u", G_STRUCT_MEMBER (guint, self, setting->offset));
  if (setting->kind == AMOUNT)
    return format_amount (G_STRUCT_MEMBER (double, self, setting->offset));
  if (setting->kind == SWITCH)
    return g_strdup (G_STRUCT_MEMBER (gboolean, self, setting->offset) ? "true" : "false");
  if (setting->kind == TEXT)
    return g_strconcat ("", G_STRUCT_MEMBER (char *, self, setting->offset), NULL);
  return join_words (G_STRUCT_MEMBER (GStrv, self, setting->offset));
}

const char *const *
tdad_config_get_choices (const char *name)
{
  const Setting *setting = find_setting (name);

  return setting != NULL ? setting->choices : NULL;
}

static JsonNode *
parse_words (const Setting *setting, const char *text, GError **error)
{
  g_autoptr (JsonArray) list = json_array_new ();
  g_autoptr (JsonObject) variables = json_object_new ();
  g_auto (GStrv) words = NULL;

  if (!tdad_text_is_blank (text) && !g_shell_parse_argv (text, NULL, &words, error))
    return NULL;
  for (guint i = 0; words != NULL && words[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (words[i], "=", 2);

    if (setting->kind == LIST) {
      json_array_add_string_element (list, words[i]);
    } else if (g_strv_length (pair) == 2 && *pair[0] != '\0') {
      json_object_set_string_member (variables, pair[0], pair[1]);
    } else {
      tdad_fail_invalid (error, _("“%s” must be like NAME=value"), words[i]);
      return NULL;
    }
  }
  return setting->kind == LIST ? json_node_init_array (json_node_alloc (), list)
                               : json_node_init_object (json_node_alloc (), variables);
}

static gboolean
parse_amount (const char *text, double *amount)
{
  char *end = NULL;

  *amount = g_strtod (text, &end);
  return tdad_text_is_blank (end) && isfinite (*amount);
}

JsonNode *
tdad_config_parse_text (const char *name, const char *text, GError **error)
{
  const Setting *setting = find_setting (name);
  gint64 number = 0;
  double amount = 0;

  g_return_val_if_fail (setting != NULL, NULL);
  if (setting->kind == LIST || setting->kind == VARIABLES)
    return parse_words (setting, text, error);
  if (tdad_text_is_blank (text))
    return json_node_new (JSON_NODE_NULL);
  if (setting->kind == NUMBER && g_ascii_string_to_signed (text, 10, 0, G_MAXINT, &number, NULL))
    return json_node_init_int (json_node_alloc (), number);
  if (setting->kind == AMOUNT && parse_amount (text, &amount))
    return json_node_init_double (json_node_alloc (), amount);
  if (setting->kind == SWITCH && (g_str_equal (text, "true") || g_str_equal (text, "false")))
    return json_node_init_boolean (json_node_alloc (), g_str_equal (text, "true"));
  return json_node_init_string (json_node_alloc (), text);
}

const TdadServerConfig *
tdad_config_get_main_server (const TdadConfig *self)
{
  for (guint i = 0; i < self->servers->len; i++)
    if (g_str_equal (((TdadServerConfig *)self->servers->pdata[i])->name, "ui"))
      return self->servers->pdata[i];
  return self->servers->len > 0 ? self->servers->pdata[0] : NULL;
}

char *
tdad_server_config_dup_variable (const TdadServerConfig *self)
{
  g_autofree char *name = g_ascii_strup (self->name, -1);

  return g_strconcat ("TDAD_URL_", g_strcanon (name, G_CSET_A_2_Z G_CSET_DIGITS, '_'), NULL);
}

GStrv
tdad_config_dup_layers (JsonObject *object, const char *name)
{
  JsonArray *stored = tdad_json_get_array (object, name);
  GStrv found = g_new0 (char *, G_N_ELEMENTS (layers));
  guint count = 0;

  for (guint i = 0; layers[i] != NULL; i++) {
    gboolean is_named = FALSE;
    for (guint j = 0; j < tdad_json_length (stored); j++) {
      const char *text = tdad_json_string_at (stored, j);
      is_named |= text != NULL && g_ascii_strcasecmp (text, layers[i]) == 0;
    }
    if (is_named)
      found[count++] = g_strdup (layers[i]);
  }
  return found;
}
