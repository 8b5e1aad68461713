#pragma once
#include "ui/model/tdad-control.h"
#include <adwaita.h>

/* Shows a toast that opens the Agents view when a run ends, and when an agent asks a question in
 * its terminal. */
void tdad_run_news_follow (AdwToastOverlay *toasts, TdadControl *control);
