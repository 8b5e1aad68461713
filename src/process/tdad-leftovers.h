#pragma once
#include <glib.h>

/* Whatever TDAD starts has a variable of this name, which no other TDAD process shares. It is how
 * children are found when their supervisors were killed too, as `pkill -9 tdad` does. */
const char *tdad_leftovers_get_mark (void);

/* Blocks. If the process that has @mark is gone, ends all that it started. They get a few seconds
 * to end by themselves, so that git can finish. */
void tdad_leftovers_end (const char *mark);
