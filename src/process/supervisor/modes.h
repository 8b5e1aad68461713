#pragma once
#include "process/tdad-supervisor.h"

#define CANNOT_START 127

/* Each returns the program's exit code. */
int supervise (const char *flags, char **command_line);
int end_leftovers (const char *mark);
int serve (void);
int serve_sandbox (void);
int run_with_network_owner (const char *pid, char **command_line);
int judge_peer (const char *ancestor);
