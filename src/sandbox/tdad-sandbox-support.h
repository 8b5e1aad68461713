#pragma once
#include <glib.h>

/* Finds out what bubblewrap and passt can do on this machine, by starting trial sandboxes. */
typedef struct {
  gboolean can_layer;    /* a cache can be copied on write */
  gboolean has_loopback; /* a sandbox can have one of its own, and still reach the network */
  char *loopback_fault;  /* why has_loopback is FALSE */
} TdadSandboxSupport;

/* Blocks, and tries it out. Fails with TDAD_ERROR_NO_SANDBOX, and the
 * remedy for this system, if no sandbox starts. */
TdadSandboxSupport *tdad_sandbox_support_probe (GError **error);
void tdad_sandbox_support_free (TdadSandboxSupport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSandboxSupport, tdad_sandbox_support_free)

typedef struct {
  gboolean is_installed;
  gboolean is_container;
  gboolean has_apparmor_limit;
  const char *os_release; /* the text of that file, or NULL */
} TdadSystemFacts;

/* Pure. A sentence on how to make bubblewrap work. */
char *tdad_sandbox_describe_remedy (const TdadSystemFacts *facts);
