#include "ui/model/tdad-subject.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-navigator.h"

typedef struct {
  TdadStatus *status;
  const TdadNode *node;
} Place;

typedef struct {
  TdadExplanation *explanation;
  char *files[TDAD_N_FEATURE_FILES];
} Evidence;

struct _TdadSubject {
  GObject parent_instance;
  Place shown, loading, wanted;
  Evidence *evidence;
};

G_DEFINE_FINAL_TYPE (TdadSubject, tdad_subject, G_TYPE_OBJECT)

enum { LEAVING, CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
evidence_free (gpointer data)
{
  Evidence *evidence = data;

  g_clear_pointer (&evidence->explanation, tdad_explanation_free);
  for (guint i = 0; i < TDAD_N_FEATURE_FILES; i++)
    g_free (evidence->files[i]);
  g_free (evidence);
}

static void
move_place (Place *to, Place *from)
{
  g_clear_pointer (&to->status, tdad_status_unref);
  *to = *from;
  *from = (Place){ 0 };
}

static gpointer
gather (const TdadBackgroundCall *call, GError **error)
{
  Evidence *evidence = g_new0 (Evidence, 1);

  if (call->node->kind == TDAD_NODE_FOLDER)
    return evidence;
  evidence->explanation = tdad_explain (call->project, call->node, NULL);
  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++)
    evidence->files[role] = tdad_feature_find_file (call->project, call->node, role);
  return evidence;
}

static void load_wanted (TdadSubject *self);

static void
on_gathered (gpointer owner, TdadBackgroundCall *call)
{
  TdadSubject *self = owner;
  gboolean is_other
      = tdad_status_find_same (self->loading.status, self->shown.node) != self->loading.node;

  if (is_other)
    tdad_subject_leave (self);
  move_place (&self->shown, &self->loading);
  g_clear_pointer (&self->evidence, evidence_free);
  self->evidence = g_steal_pointer (&call->result);
  g_signal_emit (self, signals[CHANGED], 0, is_other);
  load_wanted (self);
}

static void
load_wanted (TdadSubject *self)
{
  if (self->loading.status || !self->wanted.status)
    return;
  move_place (&self->loading, &self->wanted);
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = gather,
                                                           .done = on_gathered,
                                                           .free_result = evidence_free,
                                                           .project = self->loading.status->project,
                                                           .node = self->loading.node });
}

void
tdad_subject_request (TdadSubject *self, TdadStatus *status, const TdadNode *node)
{
  move_place (&self->wanted, &(Place){ tdad_status_ref (status), node });
  load_wanted (self);
}

void
tdad_subject_leave (TdadSubject *self)
{
  if (self->shown.node)
    g_signal_emit (self, signals[LEAVING], 0);
}

TdadStatus *
tdad_subject_get_status (TdadSubject *self)
{
  return self->shown.status;
}

const TdadNode *
tdad_subject_get_node (TdadSubject *self)
{
  return self->shown.node;
}

const TdadNodeStatus *
tdad_subject_get_node_status (TdadSubject *self)
{
  return self->shown.node ? tdad_status_get (self->shown.status, self->shown.node) : NULL;
}

const TdadExplanation *
tdad_subject_get_explanation (TdadSubject *self)
{
  return self->evidence ? self->evidence->explanation : NULL;
}

const char *
tdad_subject_get_file (TdadSubject *self, TdadFeatureFile role)
{
  return self->evidence ? self->evidence->files[role] : NULL;
}

void
tdad_subject_watch (TdadSubject *self, gpointer widget, GCallback show)
{
  g_signal_connect_object (self, "changed", show, widget, G_CONNECT_SWAPPED);
  if (self->shown.node)
    ((void (*) (gpointer, gboolean))show) (widget, TRUE);
}

static void
tdad_subject_finalize (GObject *object)
{
  TdadSubject *self = TDAD_SUBJECT (object);

  g_clear_pointer (&self->shown.status, tdad_status_unref);
  g_clear_pointer (&self->loading.status, tdad_status_unref);
  g_clear_pointer (&self->wanted.status, tdad_status_unref);
  g_clear_pointer (&self->evidence, evidence_free);
  G_OBJECT_CLASS (tdad_subject_parent_class)->finalize (object);
}

static void
tdad_subject_class_init (TdadSubjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_subject_finalize;
  signals[LEAVING] = g_signal_new ("leaving", TDAD_TYPE_SUBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", TDAD_TYPE_SUBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
tdad_subject_init (TdadSubject *self)
{
}

TdadSubject *
tdad_subject_new (void)
{
  return g_object_new (TDAD_TYPE_SUBJECT, NULL);
}
