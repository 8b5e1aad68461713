#include "setup/detect/tdad-detection.h"

static void
free_server (gpointer data)
{
  TdadDetectedServer *server = data;

  g_free (server->name);
  g_free (server->start);
  g_free (server->ready_path);
  g_free (server->origin);
  g_free (server);
}

TdadDetection *
tdad_detection_new (void)
{
  TdadDetection *self = g_new0 (TdadDetection, 1);

  self->servers = g_ptr_array_new_with_free_func (free_server);
  self->installs = g_ptr_array_new_with_free_func (g_free);
  self->notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
tdad_detection_free (TdadDetection *self)
{
  g_ptr_array_unref (self->servers);
  g_ptr_array_unref (self->installs);
  g_ptr_array_unref (self->notes);
  g_free (self->vite_config);
  g_free (self);
}

TdadDetectedServer *
tdad_detection_add_server (TdadDetection *self, const char *name, char *start, char *origin)
{
  TdadDetectedServer *server = g_new0 (TdadDetectedServer, 1);

  *server = (TdadDetectedServer){ g_strdup (name), start, NULL, origin };
  g_ptr_array_add (self->servers, server);
  return server;
}
