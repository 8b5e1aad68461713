#pragma once
#include <stdbool.h>
#include <sys/types.h>

bool descends_from (pid_t pid, pid_t ancestor);
