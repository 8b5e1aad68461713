#pragma once
#include "runner/tdad-result.h"

/* Keeps what a build wrote out of a failure's executed files, since nobody should edit it. Where
 * the app ran from such files for want of source maps, the sources behind them are guessed. */
typedef struct TdadBuildOutput TdadBuildOutput;

/* Looks at the project only when it has to, and remembers what it found. */
TdadBuildOutput *tdad_build_output_new (const char *root);
void tdad_build_output_free (TdadBuildOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadBuildOutput, tdad_build_output_free)

/* Blocks. The files of @test must be ranked: a guess takes the rank of what was built from it. */
void tdad_build_output_replace (TdadBuildOutput *self, TdadTestResult *test);
