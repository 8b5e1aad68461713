#pragma once
#include "ui/canvas/tdad-geometry.h"

typedef struct {
  TdadViewport viewport;
  double fit_down_to; /* the least zoom while the view fits itself; 0 once the user has moved it */
} TdadView;

/* Where the user last looked in each folder of a project, from one launch to the next. */
typedef struct TdadViews TdadViews;

TdadViews *tdad_views_new (const char *root);

/* Saves them. */
void tdad_views_free (TdadViews *self);

/* To change in place. */
TdadView *tdad_views_get (TdadViews *self, const char *folder_key);
