#pragma once
#include "job/tdad-job.h"

/* The conventional commits in which work lands. */

/* Blocks. Call it before the green is recorded, which would make a new feature look like a mended
 * one. */
char *tdad_commit_message_for_feature (const TdadJob *job);

char *tdad_commit_message_for_refactor (const TdadJob *job);
