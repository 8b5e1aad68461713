#pragma once
#include <glib.h>

/* Takes a Socket Mode envelope through its command, on a scratch project, to what is sent back. */
void fuzz_slack (GBytes *bytes, const char *text);
