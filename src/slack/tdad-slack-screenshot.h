#pragma once
#include <glib.h>

/* Blocks. The PNG of the first test that failed with one in the feature's last run, or NULL. */
GBytes *tdad_slack_screenshot_read (const char *root, const char *key);
