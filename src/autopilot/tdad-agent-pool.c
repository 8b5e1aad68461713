#include "autopilot/tdad-agent-pool.h"

#include "base/tdad-text.h"
#include "sandbox/tdad-agent-access.h"
#include <glib/gi18n.h>

/* The pause for a usage limit whose end the agent does not name. */
#define UNKNOWN_PAUSE_SECONDS 600
#define MAX_BACK_OFF_SECONDS 900
/* After this many tries at the longest back-off, an outage is treated as an error. */
#define MAX_LONG_OUTAGES 8

struct TdadAgentPool {
  TdadPreset *presets[TDAD_N_AGENT_STEPS];
  GHashTable *agents; /* feature key → TdadAgent working; main thread only */
  GMutex lock;        /* for all that follows */
  gint64 paused_until[TDAD_N_AGENT_STEPS];
  guint back_off_seconds;
  guint long_outages;
  GHashTable *messages; /* feature key → text */
  GHashTable *refused;
  gint64 input_tokens;
  gint64 output_tokens;
  double cost_usd;
  double budget_usd;
  guint n_uncounted;   /* steps that the budget could not count */
  GPtrArray *warnings; /* until they are taken */
  GCancellable *stop;
  char *stop_reason;
  gboolean has_fault;
};

TdadAgentPool *
tdad_agent_pool_new (const TdadProject *project, const TdadAutopilotOptions *options,
                     GCancellable *stop, GPtrArray *notices, GError **error)
{
  TdadAgentPool *self = g_new0 (TdadAgentPool, 1);
  TdadAgentChoice choice = { .id = options->agent,
                             .model = options->model,
                             .interactive = options->interactive,
                             .permissions = options->permissions };

  g_mutex_init (&self->lock);
  self->agents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->messages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->refused = tdad_text_set_new ();
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->budget_usd = options->budget_usd > 0 ? options->budget_usd : project->config->budget_usd;
  self->stop = g_object_ref (stop);
  for (guint step = 0; !options->only_lands && step < TDAD_N_AGENT_STEPS; step++) {
    self->presets[step] = tdad_preset_choose_for_step (project, &choice, step, error);
    if (self->presets[step] == NULL) {
      tdad_agent_pool_free (self);
      return NULL;
    }

    const char *billing = self->presets[step]->billing;
    if (billing != NULL && !g_ptr_array_find_with_equal_func (notices, billing, g_str_equal, NULL))
      g_ptr_array_add (notices, g_strdup (billing));
  }
  return self;
}

void
tdad_agent_pool_free (TdadAgentPool *self)
{
  for (guint step = 0; step < TDAD_N_AGENT_STEPS; step++)
    g_clear_pointer (&self->presets[step], tdad_preset_free);
  g_hash_table_unref (self->agents);
  g_hash_table_unref (self->messages);
  g_hash_table_unref (self->refused);
  g_ptr_array_unref (self->warnings);
  g_object_unref (self->stop);
  g_free (self->stop_reason);
  g_mutex_clear (&self->lock);
  g_free (self);
}

const TdadPreset *
tdad_agent_pool_get_preset (const TdadAgentPool *self, TdadStep step)
{
  return self->presets[step];
}

static gint64
get_now (void)
{
  return g_get_real_time () / G_USEC_PER_SEC;
}

gint64
tdad_agent_pool_get_pause (TdadAgentPool *self, TdadStep step)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->paused_until[step] > get_now () ? self->paused_until[step] : 0;
}

static void
on_agent_finished (TdadAgent *agent, TdadAgentPool *self)
{
  g_hash_table_remove (self->agents, tdad_agent_get_task (agent)->feature_key);
}

void
tdad_agent_pool_add (TdadAgentPool *self, TdadAgent *agent)
{
  g_hash_table_insert (self->agents, g_strdup (tdad_agent_get_task (agent)->feature_key), agent);
  g_signal_connect (agent, "finished", G_CALLBACK (on_agent_finished), self);
}

static void
pause_agent (TdadAgentPool *self, const char *id, gint64 resets_at)
{
  self->back_off_seconds = CLAMP (self->back_off_seconds * 2, 1, MAX_BACK_OFF_SECONDS);

  gint64 until = resets_at > 0 ? MAX (resets_at + 1, get_now () + self->back_off_seconds)
                               : get_now () + UNKNOWN_PAUSE_SECONDS;
  for (guint step = 0; step < TDAD_N_AGENT_STEPS; step++)
    if (g_str_equal (self->presets[step]->id, id))
      self->paused_until[step] = MAX (self->paused_until[step], until);
}

/* Takes @reason. */
static void
stop_run (TdadAgentPool *self, char *reason, gboolean is_fault)
{
  g_autofree char *owned = reason;

  if (self->stop_reason == NULL) {
    self->stop_reason = g_steal_pointer (&owned);
    self->has_fault = is_fault;
  }
  g_cancellable_cancel (self->stop);
}

/* An outage of the network or of the model's service is treated as a usage limit that has already
 * ended, so only the back-off delays the next try. */
static void
notice_outage (TdadAgentPool *self, TdadAnswer *answer)
{
  if (answer->kind != TDAD_ANSWER_OUTAGE) {
    self->long_outages = 0;
  } else if (self->back_off_seconds < MAX_BACK_OFF_SECONDS
             || self->long_outages++ < MAX_LONG_OUTAGES) {
    answer->kind = TDAD_ANSWER_LIMITED;
    answer->resets_at = 1;
  } else {
    answer->kind = TDAD_ANSWER_CRASHED;
  }
}

static char *
describe_missing_login (const TdadPreset *preset, const TdadAnswer *answer)
{
  g_autofree char *fault
      = g_strdup_printf (_("%s is not logged in: %s"), preset->label, answer->text);
  g_autofree char *cause = tdad_agent_access_explain_login ((const char *const *)preset->argv, "/");

  return g_strjoin ("\n", fault, cause, NULL);
}

/* No preset can promise a cost: it depends on the agent's version, its login and how the step ends.
 * So the user is told as soon as a step has come back without one. */
static void
check_budget_applies (TdadAgentPool *self, const TdadPreset *preset, const TdadAnswer *answer)
{
  if (self->budget_usd <= 0 || self->budget_usd == TDAD_NO_BUDGET || answer->cost_usd > 0
      || answer->kind == TDAD_ANSWER_STOPPED || tdad_answer_kind_is_unavailable (answer->kind))
    return;
  if (self->n_uncounted++ == 0)
    g_ptr_array_add (
        self->warnings,
        g_strdup_printf (
            _("%s reported no cost for a step, so the budget of $%.2f cannot limit such steps. To "
              "limit the run, use --stop-after, or Stop After in the window."),
            preset->label, self->budget_usd));
}

void
tdad_agent_pool_take_answer (TdadAgentPool *self, TdadStep step, TdadAnswer *answer)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const TdadPreset *preset = self->presets[step];

  self->input_tokens += answer->input_tokens;
  self->output_tokens += answer->output_tokens;
  self->cost_usd += answer->cost_usd;
  for (guint i = 0; answer->refused[i] != NULL; i++)
    g_hash_table_add (self->refused, g_strdup (answer->refused[i]));

  check_budget_applies (self, preset, answer);
  notice_outage (self, answer);
  if (answer->kind == TDAD_ANSWER_LIMITED)
    pause_agent (self, preset->id, answer->resets_at);
  else if (self->long_outages == 0)
    self->back_off_seconds = 0;
  if (answer->kind == TDAD_ANSWER_NOT_LOGGED_IN)
    stop_run (self, describe_missing_login (preset, answer), TRUE);
  else if (answer->kind == TDAD_ANSWER_NO_CREDIT)
    stop_run (self, g_strdup_printf (_("%s has no credit: %s"), preset->label, answer->text),
              TRUE);
  else if (self->budget_usd > 0 && self->cost_usd >= self->budget_usd)
    stop_run (self, g_strdup_printf (_("the budget of $%.2f is spent"), self->budget_usd), FALSE);
}

gboolean
tdad_agent_pool_say (TdadAgentPool *self, const char *key, const char *text)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  TdadAgent *agent = g_hash_table_lookup (self->agents, key);
  const char *earlier = g_hash_table_lookup (self->messages, key);

  if (agent != NULL && tdad_agent_say (agent, text))
    return TRUE;
  g_hash_table_insert (self->messages, g_strdup (key),
                       earlier != NULL ? g_strconcat (earlier, "\n\n", text, NULL)
                                       : g_strdup (text));
  return FALSE;
}

char *
tdad_agent_pool_steal_messages (TdadAgentPool *self, const char *key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  char *text = g_strdup (g_hash_table_lookup (self->messages, key));

  g_hash_table_remove (self->messages, key);
  return text;
}

void
tdad_agent_pool_take_warnings (TdadAgentPool *self, gboolean is_run_over, GPtrArray *warnings)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->warnings->len > 0)
    g_ptr_array_add (warnings, g_ptr_array_steal_index (self->warnings, 0));
  if (!is_run_over)
    return;

  g_autoptr (GPtrArray) unread = tdad_text_set_list (self->messages);
  for (guint i = 0; i < unread->len; i++)
    g_ptr_array_add (
        warnings,
        g_strdup_printf (_("No agent got your message for %s, since no further step began."),
                         (char *)unread->pdata[i]));
  if (self->n_uncounted > 0)
    g_ptr_array_add (
        warnings,
        g_strdup_printf (
            ngettext ("%u step reported no cost, so the run may have cost more than its budget.",
                      "%u steps reported no cost, so the run may have cost more than its budget.",
                      self->n_uncounted),
            self->n_uncounted));
}

void
tdad_agent_pool_report (const TdadAgentPool *self, TdadSummary *summary)
{
  summary->input_tokens = self->input_tokens;
  summary->output_tokens = self->output_tokens;
  summary->cost_usd = self->cost_usd;
  summary->stop_reason = g_strdup (self->stop_reason);
  summary->has_fault = self->has_fault;
  g_ptr_array_extend_and_steal (summary->refused, tdad_text_set_list (self->refused));
}
