#include "ops/tdad-status.h"

#include "base/tdad-lock.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-gherkin.h"
#include "proof/tdad-store.h"
#include <glib/gi18n.h>

static char *
read_real (TdadStatus *self, const TdadNode *feature, TdadFileRole role)
{
  g_autoptr (GError) error = NULL;
  char *text = tdad_feature_read_real (self->project, feature, role, &error);

  if (error != NULL) {
    g_autofree char *path = tdad_feature_find_file (self->project, feature, role);
    tdad_problems_add_unreadable (self->problems, path, error);
  }
  return text;
}

static void
read_files (TdadStatus *self, TdadNodeStatus *status)
{
  g_autofree char *spec = read_real (self, status->node, TDAD_FILE_SPEC);
  g_autofree char *test = read_real (self, status->node, TDAD_FILE_TEST);
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (spec != NULL ? spec : "");

  status->has_spec = spec != NULL;
  status->has_tests = test != NULL;
  status->scenarios = g_steal_pointer (&gherkin->scenarios);
}

static void
derive_state (TdadNodeStatus *status, const TdadRecord *record)
{
  gboolean has_run = record != NULL && record->state != TDAD_STATE_PENDING;

  status->state = TDAD_STATE_PENDING;
  if (has_run && status->has_tests) {
    status->state = record->state;
    status->reason = g_strdup (record->reason);
    status->n_tests = record->n_tests;
    status->n_passed = record->n_passed;
    status->seen_red = record->seen_red;
  } else if (has_run) {
    status->reason = g_strdup (_("its tests are gone"));
  } else if (status->node->stored_as_passed) {
    status->state = TDAD_STATE_STALE;
    status->reason = g_strdup (_("stored as passed, but not checked here yet"));
  } else if (status->node->stored_as_failed) {
    status->state = TDAD_STATE_RED;
    status->reason = g_strdup (_("stored as failed, but not checked here yet"));
  }
}

/* A killed Auto-Pilot leaves its activities behind; only a question to the user outlives it. */
static void
derive_activity (TdadStatus *self, TdadNodeStatus *status, const TdadRecord *record)
{
  if (record != NULL
      && (self->autopilot_is_running || record->activity == TDAD_ACTIVITY_NEEDS_YOU)) {
    status->activity = record->activity;
    status->activity_detail = g_strdup (record->activity_detail);
  }
}

static int
rank_activity (TdadActivity activity)
{
  switch (activity) {
  case TDAD_ACTIVITY_NONE:
    return 0;
  case TDAD_ACTIVITY_BLOCKED:
    return 1;
  case TDAD_ACTIVITY_QUEUED:
    return 2;
  case TDAD_ACTIVITY_NEEDS_YOU:
    return 3;
  default:
    return 4;
  }
}

static void
count_in_folders (TdadStatus *self, const TdadNodeStatus *feature)
{
  for (const TdadNode *above = feature->node->parent; above != NULL; above = above->parent) {
    TdadNodeStatus *folder = &self->nodes[above->index];

    folder->state = folder->n_features == 0 ? feature->state : MAX (folder->state, feature->state);
    folder->n_features++;
    folder->n_in_state[feature->state]++;
    if (rank_activity (feature->activity) > rank_activity (folder->activity))
      folder->activity = feature->activity;
  }
}

static GHashTable *
read_records (TdadStatus *self)
{
  g_autoptr (GError) error = NULL;
  GHashTable *records = tdad_store_read_records (self->project->root, &error);

  if (records != NULL)
    return records;
  tdad_problems_add_unreadable (self->problems, TDAD_STORE_FILE, error);
  return g_hash_table_new (g_str_hash, g_str_equal);
}

TdadStatus *
tdad_status_load (const char *root)
{
  TdadStatus *self = g_atomic_rc_box_new0 (TdadStatus);

  self->project = tdad_project_load (root);
  self->problems = tdad_problems_copy (self->project->problems);
  self->autopilot_is_running = tdad_lock_is_held (self->project->root, TDAD_AUTOPILOT_LOCK);

  GPtrArray *nodes = self->project->graph->nodes;
  g_autoptr (GHashTable) records = read_records (self);
  self->nodes = g_new0 (TdadNodeStatus, nodes->len);
  for (guint i = 0; i < nodes->len; i++) {
    TdadNodeStatus *status = &self->nodes[i];

    status->node = nodes->pdata[i];
    status->state = TDAD_STATE_PENDING;
    if (status->node->kind == TDAD_NODE_FEATURE) {
      const TdadRecord *record = g_hash_table_lookup (records, status->node->key);
      read_files (self, status);
      derive_state (status, record);
      derive_activity (self, status, record);
      count_in_folders (self, status);
    }
  }
  return self;
}

TdadStatus *
tdad_status_ref (TdadStatus *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_status (gpointer data)
{
  TdadStatus *self = data;

  for (guint i = 0; i < self->project->graph->nodes->len; i++) {
    g_free (self->nodes[i].reason);
    g_free (self->nodes[i].activity_detail);
    g_strfreev (self->nodes[i].scenarios);
  }
  g_free (self->nodes);
  g_ptr_array_unref (self->problems);
  tdad_project_unref (self->project);
}

void
tdad_status_unref (TdadStatus *self)
{
  g_atomic_rc_box_release_full (self, clear_status);
}

const TdadNodeStatus *
tdad_status_get (const TdadStatus *self, const TdadNode *node)
{
  return &self->nodes[node->index];
}
