#pragma once
#include <glib.h>

/* Blocks. Keeps what TDAD stores in the user's checkout, @home, from growing without bound: logs,
 * the history, and copies of files. It removes no work that exists nowhere else. Call it as often
 * as you like, also while others work there. */
void tdad_prune (const char *home);
