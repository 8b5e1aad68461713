#pragma once
#include <glib.h>

void fuzz_diff (GBytes *bytes, const char *text);
