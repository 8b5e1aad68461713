#include "process/tdad-confinement.h"

struct TdadConfinementScope {
  TdadConfinementScope *outer;
  const TdadConfinement *confinement;
  TdadSandbox *shared;
};

static const TdadConfinement *of_process;
static _Thread_local TdadConfinementScope *innermost;

void
tdad_confinement_set (const TdadConfinement *confinement)
{
  g_atomic_pointer_set (&of_process, confinement);
}

static const TdadConfinement *
get_current (void)
{
  return innermost != NULL ? innermost->confinement : g_atomic_pointer_get (&of_process);
}

gboolean
tdad_confinement_is_on (void)
{
  return get_current () != NULL;
}

gboolean
tdad_confinement_has_loopback (void)
{
  return get_current () != NULL && get_current ()->has_loopback;
}

TdadSandbox *
tdad_confinement_get_shared (void)
{
  return innermost != NULL ? innermost->shared : NULL;
}

gboolean
tdad_confinement_open (const TdadSandboxRequest *request, TdadSandbox **sandbox, GError **error)
{
  const TdadConfinement *current = get_current ();
  TdadSandbox *shared = tdad_confinement_get_shared ();

  *sandbox = shared != NULL    ? g_object_ref (shared)
             : current != NULL ? current->open (request, current->data, error)
                               : NULL;
  return current == NULL || *sandbox != NULL;
}

TdadConfinementScope *
tdad_confinement_enter (const TdadConfinement *confinement)
{
  TdadConfinementScope scope
      = { innermost, confinement != NULL ? confinement : get_current (), NULL };

  return innermost = g_memdup2 (&scope, sizeof scope);
}

TdadConfinementScope *
tdad_confinement_enter_tests (const char *folder, GError **error)
{
  TdadSandbox *sandbox = NULL;

  if (!tdad_confinement_open (&(TdadSandboxRequest){ folder, .use = TDAD_SANDBOX_FOR_TESTS },
                              &sandbox, error))
    return NULL;
  tdad_confinement_enter (NULL)->shared = sandbox;
  return innermost;
}

void
tdad_confinement_leave (TdadConfinementScope *scope)
{
  g_return_if_fail (scope == innermost);
  innermost = scope->outer;
  g_clear_object (&scope->shared);
  g_free (scope);
}

GSocket *
tdad_confinement_open_socket (GSocketFamily family, GError **error)
{
  TdadSandbox *shared = tdad_confinement_get_shared ();

  return shared != NULL ? tdad_sandbox_open_socket (shared, family, error)
                        : g_socket_new (family, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
}
