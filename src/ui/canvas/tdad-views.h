#pragma once
#include "ui/canvas/tdad-expansion.h"
#include "ui/canvas/tdad-geometry.h"

/* What a view does when the scene or its own size changes. */
typedef enum {
  TDAD_FIT_NONE,     /* stays, since the user has moved it */
  TDAD_FIT_READABLE, /* shows everything if that can be read, else the first cards */
  TDAD_FIT_ALL,
} TdadFit;

typedef struct {
  TdadViewport viewport;
  TdadFit fit;
} TdadFolderView;

/* Where the user last looked in each folder of a project, and which folders were expanded, from one
 * launch to the next. */
typedef struct TdadViews TdadViews;

TdadViews *tdad_views_new (const char *root);

/* Saves them. */
void tdad_views_free (TdadViews *self);

/* Both are to change in place. */
TdadExpansion *tdad_views_get_expansion (TdadViews *self);
TdadFolderView *tdad_views_get (TdadViews *self, const char *folder_key);
