#pragma once
#include "process/tdad-sandbox.h"

/* Decides which sandbox a program gets. While a TdadConfinement is in force, every TdadProcess
 * starts in a sandbox unless its launch opts out. So code that starts a program cannot forget
 * the sandbox.
 *
 * Put a confinement in force for the whole process with tdad_confinement_set(), or for one
 * thread with tdad_confinement_enter(). If a sandbox cannot start, the program does not start
 * either. Calls block. */

typedef enum {
  TDAD_SANDBOX_FOR_COMMAND,
  TDAD_SANDBOX_FOR_TESTS, /* with a loopback of its own, where that can be had */
  TDAD_SANDBOX_FOR_AGENT,
} TdadSandboxUse;

/* Paths are absolute. All but the folder may be left zero. */
typedef struct {
  const char *folder; /* any in the workspace */
  TdadSandboxUse use;
  const char *index;             /* for its git directory, in place of the workspace's own */
  const char *const *agent_argv; /* says whose login and state it gets */
  const char *const *read_only;  /* parts of the workspace */
  const char *const *writable;   /* exceptions from those */
} TdadSandboxRequest;

typedef struct {
  TdadSandbox *(*open) (const TdadSandboxRequest *request, gpointer data, GError **error);
  gpointer data;
  gboolean has_loopback; /* each run of tests gets one of its own */
} TdadConfinement;

/* For the whole process, or with NULL for none. Call it while no other thread starts programs. */
void tdad_confinement_set (const TdadConfinement *confinement);

gboolean tdad_confinement_is_on (void);
gboolean tdad_confinement_has_loopback (void);

/* Sets @sandbox to NULL where programs are not confined, and that is no failure. */
gboolean tdad_confinement_open (const TdadSandboxRequest *request, TdadSandbox **sandbox,
                                GError **error);

/* A part of one thread's work that has a confinement of its own. Scopes end in reverse order. */
typedef struct TdadConfinementScope TdadConfinementScope;

/* With NULL, the scope changes nothing. */
TdadConfinementScope *tdad_confinement_enter (const TdadConfinement *confinement);

/* A scope whose programs all share one sandbox, as the servers and tests of a run must. */
TdadConfinementScope *tdad_confinement_enter_tests (const char *folder, GError **error);

void tdad_confinement_leave (TdadConfinementScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadConfinementScope, tdad_confinement_leave)

/* The sandbox that this thread's programs share, or NULL. */
TdadSandbox *tdad_confinement_get_shared (void);

/* A TCP socket in the network of this thread's programs. */
GSocket *tdad_confinement_open_socket (GSocketFamily family, GError **error);
