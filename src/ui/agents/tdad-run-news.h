#pragma once
#include "ui/model/tdad-control.h"
#include <adwaita.h>

/* Leads to the Agents view from the others: when a run ends, and when one of its agents asks a
 * question in its terminal. */
void tdad_run_news_follow (AdwToastOverlay *toasts, TdadControl *control);
