#include "process/tdad-remote.h"

#include "process/tdad-wire.h"
#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *const no_words[] = { NULL };

GStrv
tdad_remote_read_greeting (int server, pid_t *pid)
{
  TdadWireMessage greeting = { 0 };

  if (!tdad_wire_receive (server, &greeting) || greeting.n_fds != 1)
    return NULL;

  g_autofree const char **words = tdad_wire_unpack (greeting.fds[0]);
  *pid = greeting.value;
  close (greeting.fds[0]);
  return g_strdupv ((GStrv)words);
}

/* Returns an errno value. With @replies, that is set to the socket for further ones. */
static int
ask (int server, TdadWireMessage *request, const char *const *words, TdadWireMessage *reply,
     int *replies)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return errno;

  int file = tdad_wire_pack (words);
  request->fds[TDAD_WIRE_REPLIES] = ends[1];
  request->fds[TDAD_WIRE_WORDS] = file;
  request->n_fds += TDAD_WIRE_STREAMS;

  int code = file >= 0 && tdad_wire_send (server, request) ? 0 : errno;
  close (ends[1]);
  if (file >= 0)
    close (file);
  if (code == 0 && !tdad_wire_receive (ends[0], reply))
    code = errno;
  if (code == 0 && replies != NULL)
    *replies = ends[0];
  else
    close (ends[0]);
  return code;
}

int
tdad_remote_find_program (int server, const char *const *candidates)
{
  TdadWireMessage reply = { .value = -1 };

  ask (server, &(TdadWireMessage){ .value = TDAD_REQUEST_FIND_PROGRAM }, candidates, &reply, NULL);
  return reply.value;
}

static int
ask_for_descriptors (int server, TdadRequest request, int *descriptors, int count)
{
  TdadWireMessage reply = { 0 };
  int code = ask (server, &(TdadWireMessage){ .value = request }, no_words, &reply, NULL);

  memcpy (descriptors, reply.fds, MIN (reply.n_fds, count) * sizeof (int));
  if (code != 0 || reply.value != 0)
    return code != 0 ? code : reply.value;
  return reply.n_fds == count ? 0 : EMFILE;
}

int
tdad_remote_open_pty (int server, int ends[2])
{
  return ask_for_descriptors (server, TDAD_REQUEST_OPEN_PTY, ends, 2);
}

int
tdad_remote_open_socket (int server, gboolean is_ipv6, int *socket)
{
  return ask_for_descriptors (server, is_ipv6 ? TDAD_REQUEST_OPEN_TCP6 : TDAD_REQUEST_OPEN_TCP4,
                              socket, 1);
}

static GStrv
dup_words (const TdadSpawn *spawn)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *n_arguments = g_strdup_printf ("%u", g_strv_length ((GStrv)spawn->argv));

  g_strv_builder_add_many (words, spawn->program, spawn->folder, n_arguments, NULL);
  g_strv_builder_addv (words, (const char **)spawn->argv);
  g_strv_builder_addv (words, (const char **)spawn->environment);
  return g_strv_builder_end (words);
}

int
tdad_remote_spawn (int server, const TdadSpawn *spawn, TdadChild *child)
{
  g_auto (GStrv) words = dup_words (spawn);
  TdadWireMessage request = { .value = TDAD_REQUEST_SPAWN, .n_fds = spawn->n_streams };
  TdadWireMessage reply = { 0 };

  memcpy (request.fds + TDAD_WIRE_STREAMS, spawn->streams, spawn->n_streams * sizeof (int));
  child->is_remote = TRUE;

  int code = ask (server, &request, (const char *const *)words, &reply, &child->id);
  if (code == 0 && reply.value != 0)
    close (child->id);
  return code != 0 ? code : reply.value;
}

void
tdad_remote_end (int server)
{
  tdad_wire_send (server, &(TdadWireMessage){ .value = TDAD_REQUEST_END });
}

int
tdad_child_wait (TdadChild child)
{
  TdadWireMessage reply = { 0 };

  if (!child.is_remote)
    return tdad_local_wait (child.id);

  int exit_code = tdad_wire_receive (child.id, &reply) ? reply.value : -errno;
  close (child.id);
  return exit_code;
}

static gpointer
reap (gpointer pid)
{
  tdad_local_wait (GPOINTER_TO_INT (pid));
  return NULL;
}

void
tdad_child_abandon (TdadChild child)
{
  if (child.is_remote)
    close (child.id);
  else
    g_thread_unref (g_thread_new ("reaper", reap, GINT_TO_POINTER (child.id)));
}
