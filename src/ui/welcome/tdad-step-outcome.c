#include "ui/welcome/tdad-step-outcome.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

static TdadStepOutcome
say (const char *title, const char *detail, TdadNext next)
{
  return (TdadStepOutcome){ g_strdup (title), g_strdup (detail), next, FALSE };
}

static TdadStepOutcome
describe_documents (const TdadKickoffSurvey *survey)
{
  gboolean are_there = survey->awaited->len == 0;
  g_autofree char *list = tdad_text_list (are_there ? survey->documents : survey->awaited);

  return are_there ? say (_("The documents are here"), list, TDAD_NEXT_STEP)
                   : say (_("Waiting for the documents"), list, TDAD_NEXT_NOTHING);
}

static TdadStepOutcome
describe_scaffold (const TdadKickoffSurvey *survey)
{
  if (!survey->manifest)
    return say (_("Waiting for the app"), _("TDAD looks for a manifest, such as package.json."),
                TDAD_NEXT_NOTHING);
  return survey->can_run ? say (_("The app is here"), _("Its tests can run."), TDAD_NEXT_STEP)
                         : say (_("The app is here"), _("Try its servers and test runner next."),
                                TDAD_NEXT_DETECT);
}

static TdadStepOutcome
describe_faults (const TdadKickoffSurvey *survey, TdadKickoffStep step)
{
  guint count = survey->faults->len;

  return (TdadStepOutcome){
    g_strdup_printf (ngettext ("%u problem in the plan", "%u problems in the plan", count), count),
    g_strdup (step == TDAD_KICKOFF_MEND ? _("A problem leaves the list once it is fixed.")
                                        : _("An agent can fix them.")),
    step == TDAD_KICKOFF_MEND ? TDAD_NEXT_NOTHING : TDAD_NEXT_MEND, TRUE
  };
}

static TdadStepOutcome
describe_graph (const TdadKickoffSurvey *survey)
{
  guint count = survey->n_features;
  g_autofree char *title = g_strdup_printf (ngettext ("%u feature", "%u features", count), count);
  g_autofree char *linked = g_strdup_printf (
      ngettext ("%u has a test of yours.", "%u have a test of yours.", survey->n_attached),
      survey->n_attached);

  if (count == 0)
    return say (_("Waiting for features"), _("They show on the canvas as they are written."),
                TDAD_NEXT_NOTHING);
  if (!survey->can_run)
    return say (title, _("Try the servers and test runner next."), TDAD_NEXT_DETECT);
  return say (title,
              survey->n_attached > 0 ? linked : _("Select one, and take it from spec to green."),
              TDAD_NEXT_FINISH);
}

TdadStepOutcome
tdad_step_outcome_make (const TdadKickoffSurvey *survey, TdadKickoffStep step)
{
  if (step == TDAD_KICKOFF_DOCS)
    return describe_documents (survey);
  if (step == TDAD_KICKOFF_SCAFFOLD)
    return describe_scaffold (survey);
  return survey->faults->len > 0 ? describe_faults (survey, step) : describe_graph (survey);
}

void
tdad_step_outcome_clear (TdadStepOutcome *self)
{
  g_free (self->title);
  g_free (self->detail);
}

TdadKickoffStep
tdad_step_outcome_find_open_step (const TdadKickoffSurvey *survey)
{
  if (survey->awaited->len > 0)
    return TDAD_KICKOFF_DOCS;
  return survey->manifest ? TDAD_KICKOFF_BLUEPRINT : TDAD_KICKOFF_SCAFFOLD;
}
