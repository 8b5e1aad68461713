#include "autopilot/tdad-listener.h"

#include "process/tdad-relay.h"

typedef struct {
  const TdadListener *listener;
  const char *key;
  const char *line; /* NULL for test output */
  GBytes *bytes;
} News;

static void
tell (gpointer data)
{
  const News *news = data;
  const TdadListener *listener = news->listener;

  if (news->line != NULL)
    listener->progress (listener->data, news->key, news->line);
  else
    listener->test_output (listener->data, news->key, news->bytes);
}

void
tdad_listener_relay_progress (const TdadListener *self, const char *key, const char *line)
{
  tdad_relay_call (tell, &(News){ self, key, .line = line != NULL ? line : "" });
}

void
tdad_listener_relay_test_output (const TdadListener *self, const char *key, GBytes *bytes)
{
  tdad_relay_call (tell, &(News){ self, key, .bytes = bytes });
}
