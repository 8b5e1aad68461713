#include "ui/welcome/tdad-survey-watch.h"
#include "project/tdad-watcher.h"
#include "ui/model/tdad-background-call.h"

struct _TdadSurveyWatch {
  GObject parent_instance;
  TdadNavigator *navigator;
  TdadWatcher *watcher;
  TdadKickoffSurvey *survey;
  gboolean is_surveying;
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (TdadSurveyWatch, tdad_survey_watch, G_TYPE_OBJECT)

static guint surveyed_signal;

static void refresh (TdadSurveyWatch *self);

static gpointer
survey (const TdadBackgroundCall *call, GError **error)
{
  return tdad_kickoff_survey (call->project);
}

static void
on_surveyed (gpointer owner, TdadBackgroundCall *call)
{
  TdadSurveyWatch *self = owner;

  g_clear_pointer (&self->survey, tdad_kickoff_survey_free);
  self->survey = g_steal_pointer (&call->result);
  tdad_watcher_set_folders (self->watcher, self->survey->folders);
  g_signal_emit (self, surveyed_signal, 0);
  self->is_surveying = FALSE;
  if (self->is_outdated)
    refresh (self);
}

static void
refresh (TdadSurveyWatch *self)
{
  self->is_outdated = self->is_surveying;
  if (self->is_surveying)
    return;
  self->is_surveying = TRUE;
  tdad_background_call_start (
      self,
      &(TdadBackgroundCall){ .work = survey,
                             .done = on_surveyed,
                             .free_result = (GDestroyNotify)tdad_kickoff_survey_free,
                             .project = tdad_navigator_get_status (self->navigator)->project });
}

static void
on_navigated (TdadSurveyWatch *self, TdadChange change)
{
  if (change & TDAD_CHANGE_STATUS)
    refresh (self);
}

TdadSurveyWatch *
tdad_survey_watch_new (TdadNavigator *navigator)
{
  TdadSurveyWatch *self = g_object_new (TDAD_TYPE_SURVEY_WATCH, NULL);

  self->navigator = g_object_ref (navigator);
  self->watcher = tdad_watcher_new ();
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->watcher, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
  return self;
}

const TdadKickoffSurvey *
tdad_survey_watch_get (TdadSurveyWatch *self)
{
  return self->survey;
}

static void
tdad_survey_watch_finalize (GObject *object)
{
  TdadSurveyWatch *self = TDAD_SURVEY_WATCH (object);

  g_object_unref (self->navigator);
  g_object_unref (self->watcher);
  g_clear_pointer (&self->survey, tdad_kickoff_survey_free);
  G_OBJECT_CLASS (tdad_survey_watch_parent_class)->finalize (object);
}

static void
tdad_survey_watch_class_init (TdadSurveyWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_survey_watch_finalize;
  surveyed_signal = g_signal_new ("surveyed", TDAD_TYPE_SURVEY_WATCH, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_survey_watch_init (TdadSurveyWatch *self)
{
}
