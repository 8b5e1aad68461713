#include "project/tdad-config-schema.h"

#include "base/tdad-json.h"
#include "stack/tdad-runner-kinds.h"

#define MAX_SECONDS (7 * 24 * 3600)
#define MAX_OPEN_PULL_REQUESTS 5

const char *const tdad_config_layers[] = { "ui", "api", NULL };
const char *const tdad_config_steps[] = { "bdd", "tests", "fix", "challenge", "refactor", NULL };
static const char *const review_points[] = { "spec", "diff", NULL };
static const char *const permissions[] = { "list", "auto", "bypass", NULL };
static const char *const protocols[] = { "acp", NULL };
static const char *const destinations[] = { "branch", "pull-request", NULL };
static const char *const forges[] = { "github", "gitlab", NULL };
static const char *const subject_parts[]
    = { "{type}", "{folder}", "{title}", "{key}", "{ticket}", NULL };

#define FIELD(name) .offset = G_STRUCT_OFFSET (TdadConfig, name)

const TdadConfigSetting tdad_config_settings[] = {
  { "test.runner", FIELD (runner), .kind = TDAD_CONFIG_TEXT,
    .get_choices = tdad_runner_kinds_get_choices },
  { "test.command", FIELD (test_command), .kind = TDAD_CONFIG_TEXT },
  { "test.before", FIELD (before), .kind = TDAD_CONFIG_TEXT },
  { "test.after", FIELD (after), .kind = TDAD_CONFIG_TEXT },
  { "test.timeoutSeconds", FIELD (test_timeout_seconds), .kind = TDAD_CONFIG_NUMBER, 1,
    MAX_SECONDS },
  { "test.folder", FIELD (test_folder), .kind = TDAD_CONFIG_TEXT },
  { "test.browserPath", FIELD (browser_path), .kind = TDAD_CONFIG_TEXT },
  { "test.coverage", FIELD (wants_coverage), .kind = TDAD_CONFIG_SWITCH },
  { "test.layers", FIELD (test_layers), .kind = TDAD_CONFIG_LIST, .choices = tdad_config_layers },
  { "checks", FIELD (checks), .kind = TDAD_CONFIG_VARIABLES },
  { "worktree.copy", FIELD (worktree_copy), .kind = TDAD_CONFIG_LIST },
  { "worktree.setup", FIELD (worktree_setup), .kind = TDAD_CONFIG_TEXT },
  { "worktree.generate", FIELD (worktree_generate), .kind = TDAD_CONFIG_TEXT },
  { "worktree.env", FIELD (worktree_env), .kind = TDAD_CONFIG_VARIABLES },
  { "agent.preset", FIELD (agent_preset), .kind = TDAD_CONFIG_TEXT },
  { "agent.command", FIELD (agent_command), .kind = TDAD_CONFIG_TEXT },
  { "agent.protocol", FIELD (agent_protocol), .kind = TDAD_CONFIG_TEXT, .choices = protocols },
  { "agent.model", FIELD (agent_model), .kind = TDAD_CONFIG_TEXT },
  { "agent.testsPreset", FIELD (agent_tests_preset), .kind = TDAD_CONFIG_TEXT },
  { "agent.testsModel", FIELD (agent_tests_model), .kind = TDAD_CONFIG_TEXT },
  { "agent.permissions", FIELD (agent_permissions), .kind = TDAD_CONFIG_TEXT,
    .choices = permissions },
  { "agent.allow", FIELD (agent_allow), .kind = TDAD_CONFIG_LIST },
  { "agent.timeoutSeconds", FIELD (agent_timeout_seconds), .kind = TDAD_CONFIG_NUMBER, 1,
    MAX_SECONDS },
  { "autopilot.jobs", FIELD (jobs), .kind = TDAD_CONFIG_NUMBER, 1, TDAD_MAX_JOBS },
  { "autopilot.steps", FIELD (steps), .kind = TDAD_CONFIG_LIST, .choices = tdad_config_steps },
  { "autopilot.maxFixes", FIELD (max_fixes), .kind = TDAD_CONFIG_NUMBER, 0, 100 },
  { "autopilot.review", FIELD (review), .kind = TDAD_CONFIG_LIST, .choices = review_points },
  { "autopilot.budgetUsd", FIELD (budget_usd), .kind = TDAD_CONFIG_AMOUNT },
  { "autopilot.maxWaiting", FIELD (max_waiting), .kind = TDAD_CONFIG_NUMBER, 0, 1000 },
  { "landing.to", FIELD (landing_to), .kind = TDAD_CONFIG_TEXT, .choices = destinations },
  { "landing.remote", FIELD (remote), .kind = TDAD_CONFIG_TEXT },
  { "landing.forge", FIELD (forge), .kind = TDAD_CONFIG_TEXT, .choices = forges },
  { "landing.subject", FIELD (subject), .kind = TDAD_CONFIG_TEXT, .placeholders = subject_parts },
  { "mutation.seconds", FIELD (mutation_seconds), .kind = TDAD_CONFIG_NUMBER, 0, MAX_SECONDS },
  { "sandbox.enabled", FIELD (has_sandbox), .kind = TDAD_CONFIG_SWITCH },
  { "sandbox.read", FIELD (sandbox_read), .kind = TDAD_CONFIG_LIST },
  { "sandbox.write", FIELD (sandbox_write), .kind = TDAD_CONFIG_LIST },
  { "sandbox.ports", FIELD (sandbox_ports), .kind = TDAD_CONFIG_NUMBERS, 1, G_MAXUINT16 },
  { "sandbox.env", FIELD (sandbox_env), .kind = TDAD_CONFIG_LIST },
  { "docs.folder", FIELD (docs_folder), .kind = TDAD_CONFIG_TEXT },
  { "guard.pairs", FIELD (guard_pairs), .kind = TDAD_CONFIG_VARIABLES },
  { "guard.exempt", FIELD (guard_exempt), .kind = TDAD_CONFIG_LIST },
};
const guint tdad_config_n_settings = G_N_ELEMENTS (tdad_config_settings);

const TdadConfigSetting *
tdad_config_find_setting (const char *name)
{
  for (guint i = 0; i < tdad_config_n_settings; i++)
    if (g_str_equal (tdad_config_settings[i].name, name))
      return &tdad_config_settings[i];
  return NULL;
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

TdadConfig *
tdad_config_new_with_defaults (void)
{
  TdadConfig *self = g_new0 (TdadConfig, 1);

  self->runner = g_strdup (tdad_runner_kinds_get_default ()->id);
  self->test_timeout_seconds = 300;
  self->wants_coverage = TRUE;
  self->test_layers = g_new0 (char *, 1);
  self->servers = g_ptr_array_new_with_free_func (free_server);
  self->worktree_copy = g_strsplit (".env .env.local node_modules", " ", -1);
  self->worktree_env = g_new0 (char *, 1);
  self->agent_timeout_seconds = 1800;
  self->jobs = 2;
  self->steps = g_strsplit ("bdd tests fix challenge", " ", -1);
  self->max_fixes = 3;
  self->review = g_new0 (char *, 1);
  self->landing_to = g_strdup (destinations[0]);
  self->remote = g_strdup ("origin");
  self->mutation_seconds = 60;
  self->has_sandbox = TRUE;
  self->sandbox_read = g_new0 (char *, 1);
  self->sandbox_write = g_new0 (char *, 1);
  self->sandbox_ports = g_new0 (char *, 1);
  self->sandbox_env = g_new0 (char *, 1);
  self->docs_folder = g_strdup ("docs");
  self->guard_pairs = g_new0 (char *, 1);
  self->guard_exempt = g_new0 (char *, 1);
  return self;
}

void
tdad_config_free (TdadConfig *self)
{
  for (guint i = 0; i < tdad_config_n_settings; i++) {
    if (tdad_config_settings[i].kind == TDAD_CONFIG_TEXT)
      g_free (G_STRUCT_MEMBER (char *, self, tdad_config_settings[i].offset));
    else if (tdad_config_settings[i].kind == TDAD_CONFIG_LIST
             || tdad_config_settings[i].kind == TDAD_CONFIG_NUMBERS
             || tdad_config_settings[i].kind == TDAD_CONFIG_VARIABLES)
      g_strfreev (G_STRUCT_MEMBER (GStrv, self, tdad_config_settings[i].offset));
  }
  g_ptr_array_unref (self->servers);
  g_free (self);
}

gboolean
tdad_config_lands_by_pull_request (const TdadConfig *self)
{
  return g_str_equal (self->landing_to, "pull-request");
}

guint
tdad_config_get_max_waiting (const TdadConfig *self)
{
  return self->max_waiting == 0 && tdad_config_lands_by_pull_request (self) ? MAX_OPEN_PULL_REQUESTS
                                                                            : self->max_waiting;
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
  GStrv found = g_new0 (char *, G_N_ELEMENTS (tdad_config_layers));
  guint count = 0;

  for (guint i = 0; tdad_config_layers[i] != NULL; i++) {
    gboolean is_named = FALSE;
    for (guint j = 0; j < tdad_json_length (stored); j++) {
      const char *text = tdad_json_string_at (stored, j);
      is_named |= text != NULL && g_ascii_strcasecmp (text, tdad_config_layers[i]) == 0;
    }
    if (is_named)
      found[count++] = g_strdup (tdad_config_layers[i]);
  }
  return found;
}
