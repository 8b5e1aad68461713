#include "process/tdad-uplink.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "process/tdad-launch.h"
#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "process/tdad-supervisor.h"
#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_COMPLAINT 2048

/* pasta passes what is sent to this address on to the host's first name server. */
#define FORWARDER "169.254.1.1"

struct TdadUplink {
  TdadLaunched pasta;
};

static gboolean
has_row (const char *table, const char *pattern)
{
  g_autofree char *rows = NULL;

  return g_file_get_contents (table, &rows, NULL, NULL)
         && g_regex_match_simple (pattern, rows, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

gboolean
tdad_uplink_has_route (void)
{
  return has_row ("/proc/net/route", "^\\S+\t0{8}\t")
         || has_row ("/proc/net/ipv6_route", "^0{32} 00 .* (?!lo$)\\S+$");
}

char *
tdad_uplink_dup_resolver_text (void)
{
  g_autoptr (GRegex) server
      = g_regex_new ("^nameserver\\s+(\\S+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) first = NULL;
  g_autofree char *text = NULL;
  int start = 0, end = 0;

  if (!g_file_get_contents (TDAD_RESOLVER_FILE, &text, NULL, NULL)
      || !g_regex_match (server, text, 0, &first))
    return NULL;
  g_match_info_fetch_pos (first, 1, &start, &end);

  g_autofree char *host = g_match_info_fetch (first, 1);
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);
  if (address == NULL || !g_inet_address_get_is_loopback (address))
    return NULL;
  return g_strdup_printf ("%.*s" FORWARDER "%s", start, text, text + end);
}

static GStrv
dup_argv (const char *supervisor, const char *pasta, pid_t pid)
{
  g_autofree char *id = g_strdup_printf ("%d", pid);
  g_autofree char *network = g_strdup_printf ("/proc/%d/ns/net", pid);
  g_autofree char *resolver_text = tdad_uplink_dup_resolver_text ();
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  /* Router advertisements would add an address while tests run, and Chromium would drop requests.
   */
  g_strv_builder_add_many (argv, supervisor, TDAD_SUPERVISOR_NETWORK_OF, id, pasta, "--quiet",
                           "--config-net", "--no-ra", "--no-map-gw", "--no-netns-quit", "-t",
                           "none", "-u", "none", "-T", "none", "-U", "none", "--userns",
                           "/proc/self/fd/0", "--netns", network, NULL);
  /* Only where it is needed. Debian 12's pasta then gives all of that server's answers the
   * forwarder's address, so that a program which asked the server itself ignores them. */
  if (resolver_text != NULL)
    g_strv_builder_add_many (argv, "--dns-forward", FORWARDER, NULL);
  /* It would otherwise become `nobody`, who may not enter root's sandbox. */
  if (geteuid () == 0)
    g_strv_builder_add_many (argv, "--runas", "0", NULL);
  return g_strv_builder_end (argv);
}

static void
fail_with_complaint (int stream, GError **error)
{
  char bytes[MAX_COMPLAINT];
  gssize length = read (stream, bytes, sizeof bytes);
  g_autofree char *text = g_strchomp (tdad_text_from_output (bytes, MAX (length, 0)));
  const char *last_line = strrchr (text, '\n');

  tdad_fail_cannot_run (error, TDAD_UPLINK_PROGRAM ": %s",
                        last_line != NULL ? last_line + 1 : text);
}

TdadUplink *
tdad_uplink_start (pid_t pid, GError **error)
{
  g_autofree char *supervisor = tdad_program_find_own_for_host (TDAD_SUPERVISOR, error);
  g_autofree char *pasta = tdad_search_path_find (TDAD_UPLINK_PROGRAM);

  if (supervisor == NULL)
    return NULL;

  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) argv = dup_argv (supervisor, pasta != NULL ? pasta : TDAD_UPLINK_PROGRAM, pid);
  g_autofree TdadUplink *self = g_new0 (TdadUplink, 1);
  TdadLaunch launch
      = { .argv = (const char *const *)argv, .folder = "/", .flags = TDAD_PROCESS_LINGER };
  guchar exit_code = 1;

  if (!tdad_launch_start (&launch, path, TDAD_ON_HOST, &self->pasta, error))
    return NULL;
  /* It goes into the background once the network is ready. */
  if (TEMP_FAILURE_RETRY (read (self->pasta.lifeline, &exit_code, 1)) == 1 && exit_code == 0)
    return g_steal_pointer (&self);
  fail_with_complaint (self->pasta.stream, error);
  tdad_uplink_stop (g_steal_pointer (&self));
  return NULL;
}

void
tdad_uplink_stop (TdadUplink *self)
{
  close (self->pasta.lifeline);
  /* The kernel takes some 30 ms to remove pasta's device, and nothing depends on that. */
  tdad_child_abandon (self->pasta.supervisor);
  close (self->pasta.stream);
  g_free (self);
}
