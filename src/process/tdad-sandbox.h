#pragma once
#include "process/tdad-launch.h"
#include "process/tdad-mounts.h"
#include <gio/gio.h>

/* One running sandbox of bubblewrap's. Its first process is a supervisor that starts programs for
 * us, so the servers, hooks and tests of one run share their /tmp, their processes and their
 * network. sandbox/ decides what goes into it. Everything in it ends with its last reference. Calls
 * block.
 *
 *   explain (GPtrArray *sentences)   in tdad_sandbox_explain(), which returns what is added too
 */
#define TDAD_TYPE_SANDBOX (tdad_sandbox_get_type ())
G_DECLARE_FINAL_TYPE (TdadSandbox, tdad_sandbox, TDAD, SANDBOX, GObject)

#define TDAD_SANDBOX_PROGRAM "bwrap"

typedef struct {
  const TdadMounts *mounts;
  const char *workspace;
  const char *folder;           /* for the files that its maker has prepared; may be NULL */
  const char *const *variables; /* `NAME=value` to add, or `NAME` to withhold; may be NULL */
  GHashTable *ports; /* with a loopback of its own, the host's ports that it reaches; else NULL */
} TdadSandboxPlan;

/* The error is bubblewrap's or pasta's own complaint. */
TdadSandbox *tdad_sandbox_start (const TdadSandboxPlan *plan, GError **error);

const char *tdad_sandbox_get_folder (TdadSandbox *self);
gboolean tdad_sandbox_has_loopback (TdadSandbox *self);

/* tdad_launch_start() inside it. */
gboolean tdad_sandbox_launch (TdadSandbox *self, const TdadLaunch *launch, const char *path,
                              TdadLaunched *launched, GError **error);

/* A TCP socket in its network. */
GSocket *tdad_sandbox_open_socket (TdadSandbox *self, GSocketFamily family, GError **error);

/* Lines that say which failures in a program's @output are the sandbox's doing, or NULL. */
char *tdad_sandbox_explain (TdadSandbox *self, const char *output);
