#pragma once
#include "agent/tdad-task.h"

/* Adds files and options to a task before its agent starts. */

/* The path of @name in the task's folder, relative to the root. */
char *tdad_task_dup_path (const TdadTask *self, const char *name);

/* Blocks. Writes @name in the task's folder. Returns its absolute path, or NULL on failure. */
char *tdad_task_add_file (const TdadTask *self, const char *name, const char *text);

/* Appends to the agent's command line. */
void tdad_task_add_option (TdadTask *self, const char *option, const char *value);
