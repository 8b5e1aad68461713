#pragma once

#include <glib.h>

/* Receives a program's output as it arrives, on the thread that runs the work. */
typedef void (*TdadOutputFunc) (GBytes *bytes, gpointer data);
