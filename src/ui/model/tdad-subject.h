#pragma once
#include "project/tdad-feature-files.h"
#include "status/tdad-explain.h"
#include "status/tdad-status.h"
#include <glib-object.h>

/* The node that the inspector shows, with the evidence behind its state. That is read in a thread,
 * and all of it changes at once. Signals:
 *
 *   leaving ()                   another node is next, or none; this one is still there
 *   changed (gboolean is_other)  else it is the same node, of a newer status
 */
#define TDAD_TYPE_SUBJECT (tdad_subject_get_type ())
G_DECLARE_FINAL_TYPE (TdadSubject, tdad_subject, TDAD, SUBJECT, GObject)

TdadSubject *tdad_subject_new (void);

void tdad_subject_request (TdadSubject *self, TdadStatus *status, const TdadNode *node);
void tdad_subject_leave (TdadSubject *self);

/* These are NULL before the first change. */
TdadStatus *tdad_subject_get_status (TdadSubject *self);
const TdadNode *tdad_subject_get_node (TdadSubject *self);
const TdadNodeStatus *tdad_subject_get_node_status (TdadSubject *self);

/* NULL for a folder, and if the store cannot be read, which is among the status's problems. */
const TdadExplanation *tdad_subject_get_explanation (TdadSubject *self);

/* NULL for a folder. */
const char *tdad_subject_get_file (TdadSubject *self, TdadFeatureFile role);

/* Calls @show with @widget and whether the node is another, now and after each change. */
void tdad_subject_watch (TdadSubject *self, gpointer widget, GCallback show);
