#include "service/tdad-agent-terminal.h"

#include "status/tdad-node-wording.h"

struct _TdadAgentTerminal {
  GObject parent_instance;
  TdadAgentInfo info;
  gboolean needs_user;
};

G_DEFINE_FINAL_TYPE (TdadAgentTerminal, tdad_agent_terminal, G_TYPE_OBJECT)

enum { OUTPUT, ATTENTION, FINISHED, KEYS, RESIZED, N_SIGNALS };
static guint signals[N_SIGNALS];

TdadAgentInfo
tdad_agent_describe (TdadAgent *agent)
{
  const TdadTask *task = tdad_agent_get_task (agent);

  return (TdadAgentInfo){ .key = task->feature_key,
                          .title = task->feature_title,
                          .label = tdad_agent_get_label (agent),
                          .step = task->step,
                          .attempt = task->attempt,
                          .is_interactive = tdad_agent_is_interactive (agent),
                          .takes_messages = tdad_agent_takes_messages (agent),
                          .began_at = g_get_real_time () / 1000,
                          .folder = task->root };
}

char *
tdad_agent_info_dup_task (const TdadAgentInfo *info)
{
  /* The steps for the whole project are of one kind, and only their titles tell them apart. */
  if (info->step == TDAD_STEP_BLUEPRINT)
    return g_strdup (info->title);
  return tdad_wording_dup_step (tdad_step_get_id (info->step), info->attempt);
}

TdadAgentTerminal *
tdad_agent_terminal_new (const TdadAgentInfo *info)
{
  TdadAgentTerminal *self = g_object_new (TDAD_TYPE_AGENT_TERMINAL, NULL);

  self->info = *info;
  self->info.key = g_strdup (info->key);
  self->info.title = g_strdup (info->title);
  self->info.label = g_strdup (info->label);
  self->info.folder = g_strdup (info->folder);
  return self;
}

const TdadAgentInfo *
tdad_agent_terminal_get_info (TdadAgentTerminal *self)
{
  return &self->info;
}

gboolean
tdad_agent_terminal_needs_user (TdadAgentTerminal *self)
{
  return self->needs_user;
}

void
tdad_agent_terminal_send (TdadAgentTerminal *self, const char *bytes, gsize length)
{
  g_autoptr (GBytes) keys = g_bytes_new (bytes, length);

  g_signal_emit (self, signals[KEYS], 0, keys);
}

void
tdad_agent_terminal_resize (TdadAgentTerminal *self, guint columns, guint rows)
{
  g_signal_emit (self, signals[RESIZED], 0, columns, rows);
}

void
tdad_agent_terminal_feed (TdadAgentTerminal *self, GBytes *bytes)
{
  g_signal_emit (self, signals[OUTPUT], 0, bytes);
}

void
tdad_agent_terminal_set_needs_user (TdadAgentTerminal *self, gboolean needs_user)
{
  if (self->needs_user == needs_user)
    return;
  self->needs_user = needs_user;
  g_signal_emit (self, signals[ATTENTION], 0);
}

void
tdad_agent_terminal_finish (TdadAgentTerminal *self, TdadAnswerKind ending)
{
  tdad_agent_terminal_set_needs_user (self, FALSE);
  g_signal_emit (self, signals[FINISHED], 0, (guint)ending);
}

static void
on_attention (TdadAgentTerminal *self, TdadAgent *agent)
{
  tdad_agent_terminal_set_needs_user (self, tdad_agent_needs_user (agent));
}

static void
on_finished (TdadAgentTerminal *self, TdadAgent *agent)
{
  tdad_agent_terminal_finish (self, tdad_agent_get_answer (agent)->kind);
}

static void
on_keys (TdadAgent *agent, GBytes *keys)
{
  tdad_agent_send (agent, g_bytes_get_data (keys, NULL), g_bytes_get_size (keys));
}

TdadAgentTerminal *
tdad_agent_obtain_terminal (TdadAgent *agent)
{
  TdadAgentTerminal *self = g_object_get_data (G_OBJECT (agent), "terminal");
  TdadAgentInfo info = tdad_agent_describe (agent);

  if (self != NULL)
    return self;
  self = tdad_agent_terminal_new (&info);
  g_object_set_data_full (G_OBJECT (agent), "terminal", self, g_object_unref);
  g_signal_connect_swapped (agent, "output", G_CALLBACK (tdad_agent_terminal_feed), self);
  g_signal_connect_swapped (agent, "attention", G_CALLBACK (on_attention), self);
  g_signal_connect_swapped (agent, "finished", G_CALLBACK (on_finished), self);
  g_signal_connect_object (self, "keys", G_CALLBACK (on_keys), agent, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "resized", G_CALLBACK (tdad_agent_resize), agent,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
tdad_agent_terminal_finalize (GObject *object)
{
  TdadAgentTerminal *self = TDAD_AGENT_TERMINAL (object);

  g_free ((char *)self->info.key);
  g_free ((char *)self->info.title);
  g_free ((char *)self->info.label);
  g_free ((char *)self->info.folder);
  G_OBJECT_CLASS (tdad_agent_terminal_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters, GType first, GType second)
{
  return g_signal_new (name, TDAD_TYPE_AGENT_TERMINAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, n_parameters, first, second);
}

static void
tdad_agent_terminal_class_init (TdadAgentTerminalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_agent_terminal_finalize;
  signals[OUTPUT] = add_signal ("output", 1, G_TYPE_BYTES, 0);
  signals[ATTENTION] = add_signal ("attention", 0, 0, 0);
  signals[FINISHED] = add_signal ("finished", 1, G_TYPE_UINT, 0);
  signals[KEYS] = add_signal ("keys", 1, G_TYPE_BYTES, 0);
  signals[RESIZED] = add_signal ("resized", 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
tdad_agent_terminal_init (TdadAgentTerminal *self)
{
}
