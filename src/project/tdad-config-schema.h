#pragma once
#include <json-glib/json-glib.h>

/* The settings that there are: their values, their defaults, and a table by which they are read and
 * shown. A new setting is a field of TdadConfig and a row of that table. */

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
  char *test_folder;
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
  char *agent_protocol; /* `acp`, or NULL */
  char *agent_model;
  char *agent_tests_preset;
  char *agent_tests_model;
  char *agent_permissions; /* `list`, `auto` or `bypass` */
  GStrv agent_allow;       /* NULL if unset, because an empty list means something else */
  guint agent_timeout_seconds;

  guint jobs;
  GStrv steps;
  guint max_fixes;
  GStrv review;
  double budget_usd;      /* 0 for none */
  guint mutation_seconds; /* 0 keeps Auto-Pilot from trying mutants */
  guint max_waiting;      /* 0 for the default */

  char *landing_to; /* `branch` or `pull-request` */
  char *remote;
  char *forge;
  char *subject;

  gboolean has_sandbox;
  GStrv sandbox_read;
  GStrv sandbox_write;
  GStrv sandbox_ports; /* in decimal */
  GStrv sandbox_env;

  char *docs_folder;

  GStrv guard_pairs; /* `implementation=test`, as patterns */
  GStrv guard_exempt;
} TdadConfig;

TdadConfig *tdad_config_new_with_defaults (void);
void tdad_config_free (TdadConfig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadConfig, tdad_config_free)

gboolean tdad_config_lands_by_pull_request (const TdadConfig *self);

/* 0 for any number. */
guint tdad_config_get_max_waiting (const TdadConfig *self);

/* The server whose address is the tests' base URL, or NULL. */
const TdadServerConfig *tdad_config_get_main_server (const TdadConfig *self);

/* The variable in which servers and tests get this server's address: `TDAD_URL_API`. */
char *tdad_server_config_dup_variable (const TdadServerConfig *self);

/* The test layers in a list member, without values that are not layers. */
GStrv tdad_config_dup_layers (JsonObject *object, const char *name);

extern const char *const tdad_config_layers[];
extern const char *const tdad_config_steps[];

typedef enum {
  TDAD_CONFIG_TEXT,
  TDAD_CONFIG_NUMBER,
  TDAD_CONFIG_AMOUNT,
  TDAD_CONFIG_SWITCH,
  TDAD_CONFIG_LIST,
  TDAD_CONFIG_NUMBERS, /* a list of them, kept as text */
  TDAD_CONFIG_VARIABLES
} TdadConfigKind;

typedef struct {
  const char *name;
  gsize offset;
  TdadConfigKind kind;
  guint min, max;
  const char *const *choices;
  const char *const *(*get_choices) (void); /* in place of a fixed list */
  const char *const *placeholders;          /* all that its text may have in braces */
} TdadConfigSetting;

/* NULL if the setting takes any value. */
static inline const char *const *
tdad_config_setting_get_choices (const TdadConfigSetting *self)
{
  return self->get_choices != NULL ? self->get_choices () : self->choices;
}

extern const TdadConfigSetting tdad_config_settings[];
extern const guint tdad_config_n_settings;

/* NULL if no setting has this name. */
const TdadConfigSetting *tdad_config_find_setting (const char *name);
