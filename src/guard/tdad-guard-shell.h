#pragma once
#include "guard/tdad-guard.h"

/* A shell command can write any file without naming it. The guard therefore notes when the command
 * began, and afterwards treats the files that changed as edits. Both calls block. */

void tdad_guard_begin_shell (TdadGuard *self);
void tdad_guard_follow_shell (TdadGuard *self);
