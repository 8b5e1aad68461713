#pragma once
#include "agent/tdad-agent.h"

/* The callbacks through which a run reports its progress and output. Every callback is made on the
 * main loop. */
typedef struct {
  /* @key is NULL for a line about the whole run. */
  void (*progress) (gpointer data, const char *key, const char *line);
  /* With colours and LF line endings. @key is "" for the tests of the whole run. */
  void (*test_output) (gpointer data, const char *key, GBytes *bytes);
  /* Before any of the agent's output. */
  void (*agent_started) (gpointer data, TdadAgent *agent);
  gpointer data;
} TdadListener;

/* These two are for worker threads, and wait until the listener has been told. */
void tdad_listener_relay_progress (const TdadListener *self, const char *key, const char *line);
void tdad_listener_relay_test_output (const TdadListener *self, const char *key, GBytes *bytes);
