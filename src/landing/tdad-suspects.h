#pragma once
#include "workspace/tdad-repository.h"

/* Finds the features that a change is most likely to break: those whose own commits changed the
 * same files. These are tested early, at staging. A wrong guess does no harm, because the full run
 * tests every feature. */

/* @log has, for each commit from the newest, a line with U+0001 and its feature's key, and then a
 * line for each of its files. Returns up to @limit keys, the likeliest first, and never @own. A
 * file counts for less the more features have changed it. */
GStrv tdad_suspects_rank (const char *log, GPtrArray *changed, const char *own, guint limit);

/* Blocks. For what the feature @own has changed between two commits. */
GStrv tdad_suspects_find (const TdadRepository *repository, const char *parent, const char *commit,
                          const char *own);
