#pragma once
#include "ui/model/tdad-background-call.h"

/* Reads the screenshot at @path below @root in a thread, and then calls @done with @widget. The
 * call's `name` is @path. Its `result` is a GdkTexture, or NULL if the file is gone or damaged. */
void tdad_screenshot_load (gpointer widget, const char *root, const char *path,
                           void (*done) (gpointer widget, TdadBackgroundCall *call));
