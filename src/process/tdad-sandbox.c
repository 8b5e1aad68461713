#include "process/tdad-sandbox.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-log.h"
#include "base/tdad-text.h"
#include "process/tdad-child-environment.h"
#include "process/tdad-ports.h"
#include "process/tdad-program.h"
#include "process/tdad-sandbox-hints.h"
#include "process/tdad-search-path.h"
#include "process/tdad-supervisor.h"
#include "process/tdad-uplink.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/socket.h>

#define INFO_STREAM 4 /* on which bubblewrap names the sandbox's first process */
#define MAX_TEXT 2048

struct _TdadSandbox {
  GObject parent_instance;
  TdadMounts *mounts;
  char *workspace;
  char *folder;
  GStrv variables;
  GHashTable *ports;
  int server; /* -1 until it runs */
  TdadChild bubblewrap;
  TdadUplink *uplink;
  TdadPortRelay *relay;
};

G_DEFINE_FINAL_TYPE (TdadSandbox, tdad_sandbox, G_TYPE_OBJECT)

static guint explain_signal;

/* Not --die-with-parent, which goes by the thread that started it. The server notices our end. */
static GStrv
dup_argv (const TdadSandbox *self, const char *supervisor)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  g_strv_builder_add_many (argv, TDAD_SANDBOX_PROGRAM, "--unshare-pid", "--unshare-ipc",
                           "--as-pid-1", "--cap-drop", "ALL", "--info-fd",
                           G_STRINGIFY (INFO_STREAM), NULL);
  if (self->ports != NULL)
    g_strv_builder_add_many (argv, "--unshare-user", "--unshare-net", NULL);
  tdad_mounts_add_arguments (self->mounts, argv);
  g_strv_builder_add_many (argv, "--chdir", "/", "--", supervisor, TDAD_SUPERVISOR_SERVE_SANDBOX,
                           NULL);
  return g_strv_builder_end (argv);
}

static char *
read_text (int file)
{
  char bytes[MAX_TEXT];
  gssize length = pread (file, bytes, sizeof bytes, 0);

  return g_strstrip (tdad_text_from_output (bytes, MAX (length, 0)));
}

/* Returns an errno value. The server's environment can be read inside, so it is filtered too. */
static int
spawn (TdadSandbox *self, const char *program, const char *supervisor, int log, int info)
{
  g_auto (GStrv) argv = dup_argv (self, supervisor);
  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) environment
      = tdad_child_environment_new (path, "/", (const char *const *)self->variables);
  int ends[2];

  if (log < 0 || info < 0 || socketpair (AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return errno;
  tdad_log_command (G_LOG_DOMAIN, self->workspace, (const char *const *)argv);

  int streams[] = { log, log, log, [TDAD_SUPERVISOR_LIFELINE] = ends[1], [INFO_STREAM] = info };
  int code = tdad_host_spawn (&(TdadSpawn){ .program = program,
                                            .folder = "/",
                                            .argv = (const char *const *)argv,
                                            .environment = (const char *const *)environment,
                                            .streams = streams,
                                            .n_streams = G_N_ELEMENTS (streams) },
                              &self->bubblewrap);
  close (ends[1]);
  if (code == 0)
    self->server = ends[0];
  else
    close (ends[0]);
  return code;
}

static gboolean
await_server (TdadSandbox *self, int log, GError **error)
{
  pid_t unused = 0;
  g_auto (GStrv) environment = tdad_remote_read_greeting (self->server, &unused);
  g_autofree char *complaint = environment == NULL ? read_text (log) : NULL;

  return environment != NULL || tdad_fail_cannot_run (error, "%s", complaint);
}

static gboolean
connect_network (TdadSandbox *self, int info, GError **error)
{
  g_autofree char *text = read_text (info);
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);

  if (g_hash_table_size (self->ports) > 0)
    self->relay = tdad_port_relay_start (self->server, self->ports);
  return !tdad_uplink_has_route ()
         || (self->uplink
             = tdad_uplink_start ((pid_t)tdad_json_get_number (json, "child-pid", 0), error));
}

static gboolean
start (TdadSandbox *self, const char *program, const char *supervisor, GError **error)
{
  int log = memfd_create ("tdad-sandbox-log", MFD_CLOEXEC);
  int info = memfd_create ("tdad-sandbox-info", MFD_CLOEXEC);
  int code = spawn (self, program, supervisor, log, info);
  gboolean is_running = code != 0
                            ? tdad_fail_cannot_run (error, "%s: %s", program, g_strerror (code))
                            : await_server (self, log, error)
                                  && (self->ports == NULL || connect_network (self, info, error));

  if (log >= 0)
    close (log);
  if (info >= 0)
    close (info);
  return is_running;
}

TdadSandbox *
tdad_sandbox_start (const TdadSandboxPlan *plan, GError **error)
{
  g_autoptr (TdadSandbox) self = g_object_new (TDAD_TYPE_SANDBOX, NULL);
  g_autofree char *program = tdad_search_path_find (TDAD_SANDBOX_PROGRAM);
  g_autofree char *supervisor = tdad_program_find_own_for_host (TDAD_SUPERVISOR, error);

  self->mounts = tdad_mounts_copy (plan->mounts);
  self->workspace = g_strdup (plan->workspace);
  self->folder = g_strdup (plan->folder);
  tdad_text_replace_strings (&self->variables, plan->variables);
  self->ports = plan->ports != NULL ? g_hash_table_ref (plan->ports) : NULL;
  if (supervisor != NULL && program == NULL)
    tdad_fail_cannot_run (error, "%s", _("bubblewrap is not installed"));
  if (supervisor == NULL || program == NULL || !start (self, program, supervisor, error))
    return NULL;
  return g_steal_pointer (&self);
}

const char *
tdad_sandbox_get_folder (TdadSandbox *self)
{
  return self->folder;
}

gboolean
tdad_sandbox_has_loopback (TdadSandbox *self)
{
  return self->ports != NULL;
}

gboolean
tdad_sandbox_launch (TdadSandbox *self, const TdadLaunch *launch, const char *path,
                     TdadLaunched *launched, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  TdadLaunch inside = *launch;

  g_strv_builder_addv (builder, (const char **)self->variables);
  if (launch->variables != NULL)
    g_strv_builder_addv (builder, (const char **)launch->variables);

  g_auto (GStrv) variables = g_strv_builder_end (builder);
  inside.variables = (const char *const *)variables;
  return tdad_launch_start (&inside, path, self->server, launched, error);
}

GSocket *
tdad_sandbox_open_socket (TdadSandbox *self, GSocketFamily family, GError **error)
{
  return tdad_ports_open_socket (self->server, family, error);
}

static gboolean
is_passed_in (gpointer port, gpointer unused, gpointer ports)
{
  return g_hash_table_contains (ports, port);
}

char *
tdad_sandbox_explain (TdadSandbox *self, const char *output)
{
  g_autoptr (GHashTable) closed = self->ports != NULL && tdad_sandbox_hints_need_ports (output)
                                      ? tdad_ports_list_listening ()
                                      : NULL;

  if (closed != NULL)
    g_hash_table_foreach_remove (closed, is_passed_in, self->ports);

  g_autoptr (GPtrArray) hints = tdad_sandbox_hints_find (
      output, &(TdadSandboxLimits){ self->mounts, self->workspace, closed,
                                    (const char *const *)self->variables });
  g_signal_emit (self, explain_signal, 0, hints);
  return hints->len > 0 ? g_strjoinv ("\n", (GStrv)hints->pdata) : NULL;
}

static void
tdad_sandbox_finalize (GObject *object)
{
  TdadSandbox *self = TDAD_SANDBOX (object);

  if (self->server >= 0) {
    tdad_remote_end (self->server);
    close (self->server);
  }
  g_clear_pointer (&self->uplink, tdad_uplink_stop);
  g_clear_pointer (&self->relay, tdad_port_relay_stop);
  if (self->server >= 0)
    tdad_child_wait (self->bubblewrap);
  tdad_mounts_free (self->mounts);
  g_free (self->workspace);
  g_free (self->folder);
  g_strfreev (self->variables);
  g_clear_pointer (&self->ports, g_hash_table_unref);
  G_OBJECT_CLASS (tdad_sandbox_parent_class)->finalize (object);
}

static void
tdad_sandbox_class_init (TdadSandboxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_sandbox_finalize;
  explain_signal = g_signal_new ("explain", TDAD_TYPE_SANDBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tdad_sandbox_init (TdadSandbox *self)
{
  self->server = -1;
}
