#pragma once
#include <stdbool.h>
#include <sys/types.h>

/* Signals every process that @is_wanted picks, and returns whether there were any. */
bool signal_processes (bool (*is_wanted) (pid_t pid), int number);
