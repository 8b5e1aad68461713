#pragma once
#include "ui/canvas/tdad-expansion.h"
#include "ui/canvas/tdad-geometry.h"

/* Remembers the canvas's scroll position, zoom and expanded folders, in a file for each project
 * under the user's state folder. A missing or broken file gives the defaults. */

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

/* The caller changes both in place. They are saved when @self is freed. */
TdadExpansion *tdad_views_get_expansion (TdadViews *self);
TdadFolderView *tdad_views_get (TdadViews *self, const char *folder_key);
