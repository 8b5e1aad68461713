#pragma once
#include "project/tdad-project.h"
#include <glib-object.h>

/* Runs one blocking call in a thread, so that the window stays responsive.
 *
 * Fill in a TdadBackgroundCall on the stack, and pass it to tdad_background_call_start(), which
 * copies it. `work` runs in a thread. `done` then runs on the main thread, with `result` or
 * `error` set. If the owner has been finalized by then, `done` is skipped. The program does not
 * exit before every call has finished. */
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
