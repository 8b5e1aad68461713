#pragma once
#include "setup/tdad-kickoff-survey.h"
#include "setup/tdad-kickoff.h"
#include "ui/model/tdad-navigator.h"

/* Surveys the project in a thread, and again whenever the status, the top folder or the docs folder
 * changes. Signals:
 *
 *   surveyed ()
 */
#define TDAD_TYPE_SURVEY_WATCH (tdad_survey_watch_get_type ())
G_DECLARE_FINAL_TYPE (TdadSurveyWatch, tdad_survey_watch, TDAD, SURVEY_WATCH, GObject)

TdadSurveyWatch *tdad_survey_watch_new (TdadNavigator *navigator);

/* NULL before the first one. */
const TdadKickoffSurvey *tdad_survey_watch_get (TdadSurveyWatch *self);
