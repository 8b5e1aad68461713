#pragma once
#include <glib.h>

/* Blocks. If the process that has @mark (see tdad-child-environment.h) is gone, ends all that it
 * started. They get a few seconds to end by themselves, so that git can finish. */
void tdad_leftovers_end (const char *mark);
