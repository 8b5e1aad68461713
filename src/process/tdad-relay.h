#pragma once
#include "process/tdad-process.h"

/* Lets a worker thread do something on the main loop. The worker waits until that is done, so calls
 * arrive in order, need no copies of their arguments, and cannot pile up. Never use it on the main
 * thread, or on a thread that the main thread waits for. */

void tdad_relay_call (GSourceOnceFunc func, gpointer data);

typedef struct {
  TdadOutputFunc deliver;
  gpointer data;
} TdadOutputRelay;

/* A TdadOutputFunc whose data is a TdadOutputRelay. */
void tdad_relay_output (GBytes *bytes, gpointer relay);
