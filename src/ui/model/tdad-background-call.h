#pragma once
#include "project/tdad-project.h"
#include <glib-object.h>

/* One blocking call that the window needs, made in a thread. The program does not end before it. */
typedef struct TdadBackgroundCall TdadBackgroundCall;
struct TdadBackgroundCall {
  gpointer (*work) (const TdadBackgroundCall *self, GError **error);
  void (*done) (gpointer owner,
                TdadBackgroundCall *self); /* on the main thread, unless the owner is gone */
  GDestroyNotify free_result;              /* may be NULL */
  gboolean is_in_turn; /* such calls run one at a time, in the order of their start */

  /* What the work needs, all optional. The project is kept alive and the texts are copied. */
  TdadProject *project;
  const TdadNode *node;
  const char *root;
  const char *name;
  const char *text;
  const char *detail;
  gpointer kept; /* a GObject, which is kept alive too */
  gconstpointer constant;
  int option;

  /* For `done`, which may steal the result. */
  gpointer result;
  GError *error;
};

void tdad_background_call_start (gpointer owner, const TdadBackgroundCall *call);
