#include "ui/agents/tdad-job-item.h"
#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (TdadJobItem, tdad_job_item, G_TYPE_OBJECT)

static guint changed_signal;

TdadAgentTerminal *
tdad_job_item_get_agent (TdadJobItem *self)
{
  return self->feed ? tdad_feed_get_agent (self->feed) : NULL;
}

/* NULL if it is not known when its step began. */
static char *
dup_clock (TdadJobItem *self)
{
  gint64 start = self->feed ? tdad_feed_get_step_start (self->feed) : 0;
  int seconds = (int)(MAX (g_get_real_time () / 1000 - start, 0) / 1000);

  if (start == 0)
    return NULL;
  return seconds < 3600
             ? g_strdup_printf ("%d:%02d", seconds / 60, seconds % 60)
             : g_strdup_printf ("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void
tdad_job_item_refresh (TdadJobItem *self)
{
  gboolean is_running = self->kind == TDAD_ROW_OF_JOB && self->stage == TDAD_JOB_STAGE_RUNNING;
  g_autofree char *clock = is_running ? dup_clock (self) : NULL;

  g_free (self->effort);
  g_free (self->action);
  self->effort = tdad_wording_dup_effort (clock, is_running ? 0 : self->seconds, self->cost_usd);
  self->action = tdad_job_item_get_agent (self) ? tdad_feed_dup_last_action (self->feed) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

char *
tdad_job_item_dup_files (TdadJobItem *self)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->files);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (paths->len == 0)
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (names, g_path_get_basename (paths->pdata[i]));

  g_autofree char *list = tdad_text_list (names);
  return g_strdup_printf (ngettext ("%u file: %s", "%u files: %s", paths->len), paths->len, list);
}

static void
tdad_job_item_finalize (GObject *object)
{
  TdadJobItem *self = TDAD_JOB_ITEM (object);

  g_clear_object (&self->feed);
  g_hash_table_unref (self->files);
  g_free (self->key);
  g_free (self->title);
  g_free (self->standing);
  g_free (self->effort);
  g_free (self->action);
  g_free (self->log_file);
  G_OBJECT_CLASS (tdad_job_item_parent_class)->finalize (object);
}

static void
tdad_job_item_class_init (TdadJobItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_job_item_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_JOB_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tdad_job_item_init (TdadJobItem *self)
{
  self->files = tdad_text_set_new ();
  self->stage = TDAD_JOB_STAGE_ABSENT;
}

TdadJobItem *
tdad_job_item_new (TdadJobItemKind kind, const char *key)
{
  TdadJobItem *self = g_object_new (TDAD_TYPE_JOB_ITEM, NULL);

  self->kind = kind;
  self->key = g_strdup (key);
  return self;
}
