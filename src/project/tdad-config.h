#pragma once
#include <json-glib/json-glib.h>

#define TDAD_CONFIG_FILE ".tdad/config.json"
#define TDAD_CONFIG_VERSION 1
#define TDAD_MAX_JOBS 16

/* Has a command that we run, or the url of a server that the user runs. */
typedef struct {
  char *name;
  char *command;
  char *url;
  char *ready_path;
} TdadServerConfig;

/* .tdad/config.json with its defaults filled in; see docs/configuration.md. Unset text is NULL,
 * and lists are never NULL. */
typedef struct {
  char *runner;
  char *test_command;
  char *before;
  char *after;
  guint test_timeout_seconds;
  char *browser_path;
  gboolean wants_coverage;
  GStrv test_layers; /* `ui`, `api` */

  GPtrArray *servers; /* TdadServerConfig */

  GStrv checks; /* `name=command`; NULL if unset, since they are then detected */

  GStrv worktree_copy;
  char *worktree_setup;
  char *worktree_generate;
  GStrv worktree_env; /* `NAME=value` */

  char *agent_preset;
  char *agent_command;
  char *agent_model;
  char *agent_tests_preset;
  char *agent_tests_model;
  char *agent_permissions; /* `list`, `auto` or `bypass` */
  GStrv agent_allow;       /* NULL if unset, because an empty list means something else */
  guint agent_timeout_seconds;

  guint jobs;
  guint max_fixes;
  GStrv review;
  double budget_usd; /* 0 for none */

  char *docs_folder;

  GStrv guard_pairs; /* `implementation=test`, as patterns */
  GStrv guard_exempt;
} TdadConfig;

/* Never fails: a faulty value is added to @problems and keeps its default. Without the file, it
 * takes what the VS Code extension's settings say. */
TdadConfig *tdad_config_load (const char *root, GPtrArray *problems);
void tdad_config_free (TdadConfig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadConfig, tdad_config_free)

/* Settings that are not saved yet. Check them first. */
TdadConfig *tdad_config_from_json (JsonObject *json);

/* Fails with the first value in @json that would be an error in config.json. */
gboolean tdad_config_check (JsonObject *json, GError **error);

/* A setting such as `test.runner` as a person types it: a list is words, quoted as in a shell. */
char *tdad_config_dup_text (const TdadConfig *self, const char *name);

/* The values that a setting takes, or NULL if it takes any. */
const char *const *tdad_config_get_choices (const char *name);

/* Reads such text, unchecked. Blank text gives null, for the default, but an empty list. */
JsonNode *tdad_config_parse_text (const char *name, const char *text, GError **error);

/* The server whose address is the tests' base URL, or NULL. */
const TdadServerConfig *tdad_config_get_main_server (const TdadConfig *self);

/* The variable in which servers and tests get this server's address: `TDAD_URL_API`. */
char *tdad_server_config_dup_variable (const TdadServerConfig *self);

/* The test layers in a list member, without values that are not layers. */
GStrv tdad_config_dup_layers (JsonObject *object, const char *name);
