#pragma once
#include "project/tdad-project.h"

/* Finds out which ports on `localhost` a project's tests use. A sandbox with its own network
 * must reach the user's databases and other services, but never the user's own copy of the app.
 * Sets of ports hold GUINT_TO_POINTER (port). */

typedef enum {
  TDAD_ADDRESS_FREE,  /* no server, or servers on ports that TDAD picks */
  TDAD_ADDRESS_FIXED, /* the test runner starts the app, always on the same port */
  TDAD_ADDRESS_USERS, /* the user starts it */
} TdadAppAddress;

/* Blocks. */
TdadAppAddress tdad_project_find_app_address (const TdadProject *project);

typedef struct {
  TdadAppAddress address;
  GHashTable
      *services;       /* of databases and the like, which tests reach on the host if it has them */
  GHashTable *allowed; /* sandbox.ports */
  GHashTable *apps;    /* that may be the app's own, and so must not lead to the user's server */
  GPtrArray *sockets;  /* the paths of services' Unix sockets */
} TdadProjectPorts;

/* Blocks. */
TdadProjectPorts *tdad_project_ports_new (const TdadProject *project);
void tdad_project_ports_free (TdadProjectPorts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadProjectPorts, tdad_project_ports_free)

/* Pure. The local port of the service that a variable names, or 0. The app itself does not count as
 * a service. */
guint tdad_project_ports_find_service (const char *name, const char *value);

/* Pure. Those of the host's ports that a sandbox with a loopback of its own reaches. An agent may
 * need any of @listening, for its model or its tools. */
GHashTable *tdad_project_ports_choose (const TdadProjectPorts *self, GHashTable *listening,
                                       gboolean is_for_agent);
