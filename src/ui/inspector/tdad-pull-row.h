#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* A feature's pull request: its state, a link to it, and a way to fetch its merge. It is hidden for
 * a feature that has none. */
#define TDAD_TYPE_PULL_ROW (tdad_pull_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadPullRow, tdad_pull_row, TDAD, PULL_ROW, AdwBin)

void tdad_pull_row_bind (TdadPullRow *self, TdadSubject *subject);
