#pragma once
#include "job/tdad-job.h"

/* What the commit of a job's work says; project/tdad-commit-text.h lays it out. All calls block. */

/* Call it before the green is recorded, which would make a new feature look like a mended one. */
char *tdad_commit_message_for_feature (const TdadJob *job);

char *tdad_commit_message_for_refactor (const TdadJob *job);

/* These two are for work that waits for the user's decision. Both fail if @target has none. */

/* The message with which it would land, without TDAD's trailers. */
char *tdad_commit_message_preview (const char *root, const char *target, GError **error);

/* Has it land with @message instead. */
gboolean tdad_commit_message_set (const char *root, const char *target, const char *message,
                                  GError **error);
