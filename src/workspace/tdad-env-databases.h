#pragma once
#include "project/tdad-project.h"

/* Finds the databases that a project's .env files and the environment name, and keeps agents and
 * tests away from those on other machines. Tests often empty their database, and agents run
 * migrations.
 *
 * Call tdad_env_databases_check() before anything starts, and pass the variables of every agent and
 * test run through tdad_env_databases_redirect(). A remote database is then either replaced by the
 * one in .env.test, or the user has allowed it. That consent is kept in the user's state folder,
 * for each project and host. */

typedef struct {
  char *file; /* from the top of the checkout; NULL for the environment */
  char *variable;
  char *host;
} TdadRemoteDatabase;

/* The host of the database that this variable names: "" for this machine, and NULL if it names no
 * database server. Pure. */
char *tdad_env_databases_find_host (const char *variable, const char *value);

/* The rest block. */

/* Where .env.test in the project @home replaces a remote database that the user has not allowed,
 * adds the test value to @variables. The environment overrides .env, so programs that never read
 * .env.test miss the remote database too. Takes @variables, as g_environ_setenv() does. */
GStrv tdad_env_databases_redirect (const char *home, GStrv variables);

/* Whether all jobs would use the same database. */
gboolean tdad_env_databases_are_shared (const TdadProject *project);

/* A variable of a .env file or the environment that names a database, on any machine, and that the
 * project does not set for its tests. NULL if there is none. */
char *tdad_env_databases_find_users (const TdadProject *project);

/* A TdadRemoteDatabase for each host that needs consent and has none yet. */
GPtrArray *tdad_env_databases_list_unconfirmed (const TdadProject *project);

/* Fails, saying how to consent, unless that list is empty. */
gboolean tdad_env_databases_check (const TdadProject *project, GError **error);

/* Tells the user what those databases are, and what may happen to them. */
char *tdad_env_databases_describe (GPtrArray *databases);

gboolean tdad_env_databases_allow (const TdadProject *project, const char *host, GError **error);
gboolean tdad_env_databases_allow_all (const TdadProject *project, GPtrArray *databases,
                                       GError **error);
