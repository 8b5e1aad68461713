#pragma once
#include "setup/tdad-kickoff.h"
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* A pane beside the canvas that takes the user from an idea or a codebase to a plan. */
#define TDAD_TYPE_GUIDE (tdad_guide_get_type ())
G_DECLARE_FINAL_TYPE (TdadGuide, tdad_guide, TDAD, GUIDE, AdwBin)

/* @rival, the inspector, is hidden while the guide shows, to leave room for the canvas. */
void tdad_guide_bind (TdadGuide *self, TdadNavigator *navigator, TdadControl *control,
                      GtkWidget *rival);

/* With TDAD_KICKOFF_DOCS, it opens at the first step that is not done yet. */
void tdad_guide_open (TdadGuide *self, TdadKickoffStep step);

/* Opens the step that plans features, for @document alone, which is a path in the project.
 */
void tdad_guide_plan_from (TdadGuide *self, const char *document);

/* Keeps what was typed, for the next time. */
void tdad_guide_close (TdadGuide *self);
