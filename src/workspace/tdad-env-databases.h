#pragma once
#include "project/tdad-project.h"

/* The databases that a project's .env files name. Tests often empty their database, so Auto-Pilot
 * needs the user's consent before it gives them the address of one on another machine. The consent
 * is kept in the user's own state folder, for each project and host. */

typedef struct {
  char *file; /* from the top of the checkout */
  char *variable;
  char *host;
} TdadRemoteDatabase;

/* The host of the database that this variable names: "" for this machine, and NULL if it names no
 * database server. Pure. */
char *tdad_env_databases_find_host (const char *variable, const char *value);

/* The rest block. */

/* Whether jobs would all use the one database that a .env file names. */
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
