#include "ui/agents/tdad-run-record.h"
#include "service/tdad-last-summary.h"

TdadRunRecord *
tdad_run_record_read (const TdadProject *project)
{
  TdadRunRecord *self = g_new0 (TdadRunRecord, 1);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  tdad_node_collect_features (project->graph->root, features);
  self->work = tdad_history_read_work (project->root, features, TDAD_WORK_OF_LAST_RUN, NULL);
  tdad_history_read_last_run (project->root, &self->totals);
  self->summary = tdad_last_summary_read (project->root, &self->summary_at);
  return self;
}

void
tdad_run_record_free (TdadRunRecord *self)
{
  g_clear_pointer (&self->work, g_hash_table_unref);
  g_clear_pointer (&self->summary, tdad_summary_free);
  g_free (self);
}
