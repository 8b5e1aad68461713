#pragma once
#include "job/tdad-job.h"

/* Chooses the type, summary and body of the commit for a job's work. project/tdad-commit-text.h
 * formats them. All calls block. */

/* Call it before the feature is recorded as green. Afterwards a new feature would look like one
 * that had worked before. */
char *tdad_commit_message_for_feature (const TdadJob *job);

char *tdad_commit_message_for_refactor (const TdadJob *job);

/* The next two are for work that waits for the user's answer. Both fail if @target has no such
 * work. */

/* The message with which it would land, without TDAD's trailers. */
char *tdad_commit_message_preview (const char *root, const char *target, GError **error);

/* Makes the work land with @message instead. */
gboolean tdad_commit_message_set (const char *root, const char *target, const char *message,
                                  GError **error);
