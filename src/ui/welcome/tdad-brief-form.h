#pragma once
#include "setup/tdad-kickoff-survey.h"
#include "setup/tdad-kickoff.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* What the guide asks of the user, a page for each step. */
#define TDAD_TYPE_BRIEF_FORM (tdad_brief_form_get_type ())
G_DECLARE_FINAL_TYPE (TdadBriefForm, tdad_brief_form, TDAD, BRIEF_FORM, AdwBin)

TdadBriefForm *tdad_brief_form_new (TdadNavigator *navigator, JsonObject *brief);

void tdad_brief_form_show_step (TdadBriefForm *self, const char *step_id);
void tdad_brief_form_show_survey (TdadBriefForm *self, const TdadKickoffSurvey *survey);

/* The brief as it is filled in now, as JSON. */
char *tdad_brief_form_format (TdadBriefForm *self);

/* Features are planned from @path alone, or with NULL from all documents. */
void tdad_brief_form_set_plan_file (TdadBriefForm *self, const char *path);
