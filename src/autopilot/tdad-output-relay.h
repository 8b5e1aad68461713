#pragma once
#include "process/tdad-process.h"

/* A thread's result at this priority arrives after all of its output. */
#define TDAD_OUTPUT_RELAY_PRIORITY G_PRIORITY_DEFAULT_IDLE

/* Carries a thread's output to the main loop, where @deliver gets it with @owner as its data. */
typedef struct {
  TdadOutputFunc deliver;
  GObject *owner;
} TdadOutputRelay;

/* A TdadOutputFunc whose data is a relay. */
void tdad_output_relay_pass (GBytes *bytes, gpointer relay);
