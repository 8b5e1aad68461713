#pragma once
#include "ui/diff/tdad-patch.h"

/* Which removed line became which added line. Returns, for each line of @file, the index of its
 * partner or -1. Partners are in the same run of changes, and pairs never cross. */
int *tdad_line_pairs_new (const TdadPatchFile *file);
