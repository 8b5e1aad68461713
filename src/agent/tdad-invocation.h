#pragma once
#include "agent/tdad-message-pipe.h"
#include "agent/tdad-preset.h"
#include "agent/tdad-task.h"
#include "process/tdad-process.h"

/* Turns a preset and a task into a running process: fills in the command line, sets the
 * variables, and connects stdin. Most code wants a TdadAgent, which calls this. */

/* Starts a preset's program on a task. If it reads lines of JSON, *@messages is set, and nothing
 * has been sent yet. */
TdadProcess *tdad_invocation_start (const TdadPreset *preset, const TdadTask *task,
                                    TdadMessagePipe **messages, GError **error);

/* Blocks. The task, for an agent that gets it as a message. */
char *tdad_invocation_read_prompt (const TdadPreset *preset, const TdadTask *task, GError **error);

/* The absolute path of the folder for the files that go with the task. git ignores it. */
char *tdad_invocation_dup_folder (const TdadTask *task);
